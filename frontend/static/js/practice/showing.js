/** Putting a game's practice over the page. It comes from that game's rules page. */

import { setCookie } from "../ui/cookies.js";
import { find, reveal, slot } from "../ui/dom.js";
import { gettext } from "../ui/language.js";

const ELEMENT = "guided-practice";
const PATIENCE_MS = 20_000;

/** The games whose practice this browser has finished, skipped, or left by its own button. */
export const offeredGames = () =>
  /(?:^|; )offered=([^;]+)/.exec(document.cookie)?.[1].split(".") ?? [];

/** @param {string} game */
export function noteOffered(game) {
  setCookie("offered", [...new Set([...offeredGames(), game])].join("."));
}

/** @param {Document} rulesPage */
const partsOf = (rulesPage) => find("#practice-parts", HTMLTemplateElement, rulesPage).content;

/** @param {Document} rulesPage @returns {HTMLElement} Removing it brings the page back. */
export function showPractice(rulesPage) {
  const practice = document.importNode(find(ELEMENT, HTMLElement, partsOf(rulesPage)), true);
  for (const id of ["sample", "variant-rules"])
    practice.setAttribute(`data-${id}`, rulesPage.getElementById(id)?.textContent ?? "");
  const note = () => noteOffered(practice.dataset.game ?? "");
  practice.addEventListener("finished", note);
  slot(practice, "leave").addEventListener("click", note);
  return document.body.appendChild(practice);
}

/**
 * What the history keeps of an open practice, so that a reload can open it again.
 * @typedef {{game: string, variant?: string, sent?: Sent}} Entry
 * @typedef {{button: number, name?: string}} Sent The press of a form that waits for the practice.
 * @returns {Entry | undefined}
 */
export const practiceInHistory = () => history.state?.practice;

/** Whether the history's latest entry is the practice's. Going back twice would leave the page. */
let inHistory = false;

/** Ends the practice that `practise` began, if there is one. */
export function leavePractice() {
  if (inHistory) history.back();
  inHistory = false;
}

/**
 * Runs the practice without leaving this page, so a typed name and a room's socket last.
 * @param {Entry} entry
 * @param {string} onward What the button at its end says.
 * @returns {Promise<boolean>} Whether they pressed that button, and did not close it or go Back.
 */
export async function practise(entry, onward) {
  /** @type {HTMLElement[]} */
  const added = [];
  const covered = [...document.querySelectorAll("dialog")].filter((each) => each.matches(":modal"));
  try {
    const rulesPage = await fetchPractice(entry.game, added).catch(() => {
      throw new Error(gettext("The server cannot be reached. Check your connection."));
    });
    // A modal dialog would block the practice.
    for (const dialog of covered) dialog.close();
    const practice = showPractice(rulesPage);
    added.push(practice);
    reveal(practice, { onward: true, solo: false });
    slot(practice, "onward").textContent = onward;
    return await untilLeft(practice, entry);
  } finally {
    for (const element of added) element.remove();
    for (const dialog of covered) dialog.showModal();
  }
}

/**
 * It has an entry in the history, so that Back closes it.
 * @param {HTMLElement} practice @param {Entry} entry @returns {Promise<boolean>}
 */
function untilLeft(practice, entry) {
  let finished = false;
  if (!practiceInHistory())
    history.pushState({ ...history.state, practice: entry }, "", "#practice");
  inHistory = true;
  slot(practice, "onward").onclick = () => {
    finished = true;
    leavePractice();
  };
  slot(practice, "leave").onclick = (event) => {
    event.preventDefault();
    leavePractice();
  };
  return new Promise((resolve) => {
    const left = () => {
      inHistory = false;
      resolve(finished);
    };
    window.addEventListener("popstate", left, { once: true });
  });
}

/**
 * Most visits need none of this, so no page carries it.
 * @param {string} game
 * @param {HTMLElement[]} added Gets the styles and scripts that were put in the page.
 */
async function fetchPractice(game, added) {
  const response = await fetch(`/rules/${game}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
  const rulesPage = new DOMParser().parseFromString(await response.text(), "text/html");
  const parts = partsOf(rulesPage);
  for (const link of parts.querySelectorAll("link")) added.push(document.importNode(link));
  for (const script of customElements.get(ELEMENT) ? [] : parts.querySelectorAll("script")) {
    const path = script.getAttribute("src");
    if (document.querySelector(`script[src="${path}"]`)) continue;
    // A parsed script never runs, and a module that failed is fetched again only at a new address.
    const src = `${path}#${Date.now()}`;
    const { type } = script;
    added.push(Object.assign(document.createElement("script"), { type, src, async: false }));
  }
  await Promise.all(added.map(load));
  return rulesPage;
}

/** @param {HTMLElement} element */
function load(element) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(element, { onload, onerror }));
    setTimeout(onerror, PATIENCE_MS);
  });
}
