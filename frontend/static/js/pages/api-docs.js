/** The API's reference, drawn by the Swagger UI that Django Ninja ships. */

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
  // Trying out a sign-in changes the token, so it is read for each request.
  requestInterceptor: (/** @type {{headers: Record<string, string>}} */ request) => {
    request.headers["X-CSRFToken"] = /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";
    return request;
  },
});
