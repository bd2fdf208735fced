/** Makes the card that a sentence names look like its mark on the board. */

const SYMBOL = /((?:10|[2-9AJQK])[♣♦♥♠])/;

/**
 * Writes the sentence with its first card in a `<mark>`.
 * @param {HTMLElement} element @param {string} sentence @param {boolean} marked Whether the board marks that card.
 */
export function writeMarked(element, sentence, marked) {
  const [before, card, ...after] = sentence.split(SYMBOL);
  if (!marked || !card) return element.replaceChildren(sentence);
  const mark = Object.assign(document.createElement("mark"), { textContent: card });
  element.replaceChildren(before, mark, after.join(""));
}
