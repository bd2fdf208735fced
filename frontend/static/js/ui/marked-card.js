/** Makes the cards that a sentence names look like their marks on the board. */

const SYMBOL = /((?:10|[2-9AJQK])[♣♦♥♠])/;

/**
 * @param {HTMLElement} element @param {string} sentence
 * @param {{moved?: boolean, aim?: boolean}} marks Whether the board marks its first card as the one
 *   to move, and its last as the one that the plan is after.
 */
export function writeMarked(element, sentence, { moved, aim }) {
  const pieces = sentence.split(SYMBOL);
  element.replaceChildren(
    ...pieces.map((textContent, index) => {
      const className =
        (moved && index === 1 && "moved") || (aim && index === pieces.length - 2 && "aim");
      return className
        ? Object.assign(document.createElement("mark"), { textContent, className })
        : textContent;
    }),
  );
}
