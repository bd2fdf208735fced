/** The shapes of a review's arrows, as SVG paths. */

/** @typedef {[number, number]} Point */
/** @typedef {[Point, Point]} Span From one pile to another. */

/** How far an arrow's ends stand to one side, and how far its middle is pulled, in pixels. */
const ASIDE = 7;
const BOW = { share: 0.18, least: 14, most: 48 };
const BARB = { length: 11, angle: 0.5 };

/**
 * Each arrow bends away from the other, so both show even between the same two piles.
 * @param {Span | null} first @param {Span | null} second
 * @returns {[string, string]}
 */
export function arrowsApart(first, second) {
  const fromOther = first && second ? minus(middle(first), middle(second)) : null;
  const side = first && sideOf(first, fromOther ?? [0, 1]);
  const opposite = second && sideOf(second, side ? minus([0, 0], side) : [0, 1]);
  return [
    first && side ? arrow(first, side) : "",
    second && opposite ? arrow(second, opposite) : "",
  ];
}

/** @param {Point} a @param {Point} b @returns {Point} */
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

/** @param {Span} span @returns {Point} */
const middle = ([from, to]) => [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];

/** One pixel at a right angle to the span, on the side nearer to `towards`. @param {Span} span @param {Point} towards @returns {Point} */
function sideOf([from, to], towards) {
  const [dx, dy] = minus(to, from);
  const scale = (dx * towards[1] - dy * towards[0] < 0 ? -1 : 1) / (Math.hypot(dx, dy) || 1);
  return [-dy * scale, dx * scale];
}

/** @param {Span} span @param {Point} side */
function arrow(span, side) {
  /** @param {Point} point @param {number} pixels */
  const aside = ([x, y], pixels) => [x + side[0] * pixels, y + side[1] * pixels];
  const length = Math.hypot(...minus(...span));
  const bow = Math.min(Math.max(length * BOW.share, BOW.least), BOW.most);
  const [[x1, y1], [x2, y2]] = span.map((end) => aside(end, ASIDE));
  const [cx, cy] = aside(middle(span), ASIDE + bow);
  const back = Math.atan2(cy - y2, cx - x2);
  /** @param {number} turn */
  const barb = (turn) =>
    `${x2 + BARB.length * Math.cos(back + turn)} ${y2 + BARB.length * Math.sin(back + turn)}`;
  return `M${x1} ${y1}Q${cx} ${cy} ${x2} ${y2}M${barb(BARB.angle)}L${x2} ${y2}L${barb(-BARB.angle)}`;
}
