/** A variant's rules: its pictures, and its guided practice. */

import "../practice/practice.js";
import { showPractice } from "../practice/showing.js";
import { layOut, viewOf } from "../rules/position.js";
import { drawCard } from "../table/art.js";
import { Board } from "../table/board.js";
import { byId, pageData } from "../ui/dom.js";

for (const card of document.querySelectorAll('[data-face]:not([data-face="_"])'))
  card.replaceChildren(drawCard(card.getAttribute("data-face") ?? ""));

const { opening, steps } = pageData("sample");
const dealt = layOut(pageData("variant-rules"), opening);
const frame = byId("sample-table");
const board = new Board(frame, dealt.rules);
board.show(viewOf(dealt));
// A board leaves room for its piles to grow, which a picture of it can do without.
new ResizeObserver(() => {
  const bottoms = [...board.piles.values()].map(({ box }) => box.y + box.height);
  frame.style.height = `${Math.max(...bottoms)}px`;
}).observe(board.element);

function followAddress() {
  document.getElementById("practice")?.remove();
  if (steps.length && location.hash === "#practice") showPractice(document);
}

window.addEventListener("hashchange", followAddress);
followAddress();
