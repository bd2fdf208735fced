import { highlightLine } from "../room/highlights.js";
import { pageData } from "../ui/dom.js";

const highlights = pageData("highlights");

for (const line of document.querySelectorAll("[data-highlight-of]")) {
  line.textContent = highlightLine(highlights[line.getAttribute("data-highlight-of") ?? ""]);
}
