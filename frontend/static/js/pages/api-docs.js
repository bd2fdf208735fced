/** The API's reference, drawn by the Swagger UI that Django Ninja ships. */

import { csrfToken } from "../net/api.js";
import { byId } from "../ui/dom.js";

const root = byId("api-docs");

Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  domNode: root,
  url: root.dataset.schema,
  defaultModelsExpandDepth: -1,
  syntaxHighlight: false,
  requestInterceptor: (/** @type {{headers: Record<string, string>}} */ request) => {
    request.headers["X-CSRFToken"] = csrfToken();
    return request;
  },
});
