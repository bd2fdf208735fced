// Finds what is wrong with a page's text, when the page is in the pseudo-language.
// Evaluates to a function that returns a line for each fault.
(width) => {
  const ATTRIBUTES = `aria-label aria-description aria-roledescription aria-valuetext
    aria-placeholder title alt placeholder label data-share data-copy data-done`.split(/\s+/);
  const PREVIEWS = `meta[name="description"], meta[property="og:title"],
    meta[property="og:description"], meta[property="og:image:alt"]`;
  const SAME_IN_EVERY_LANGUAGE = /Solitaire Race|https?:\S+|\bUTC\b|(?<!\p{L})[AJQK](?!\p{L})/gu;
  /** Cards cover one another by design. */
  const PICTURES = ".card, .fan, .qr-code";
  const SLACK_PX = 1;

  const faults = new Set();
  const style = (element) => getComputedStyle(element);
  const ancestry = (element) => (element ? [element, ...ancestry(element.parentElement)] : []);
  const isName = (element) => element.closest("[translate=no]");

  function nameOf({ id, localName, classList, dataset }) {
    if (id) return `#${id}`;
    return [localName, ...classList].join(".") + (dataset?.slot ? `[${dataset.slot}]` : "");
  }

  function report(kind, element, text, detail = "") {
    const path = ancestry(element).slice(0, 3).reverse().map(nameOf).join(" > ");
    faults.add(`${kind}: "${text.trim().replace(/\s+/g, " ").slice(0, 70)}" in ${path} ${detail}`);
  }

  function textsIn(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    return texts.filter(
      ({ data, parentElement }) =>
        data.trim() && parentElement && !parentElement.closest("script, style, noscript"),
    );
  }

  function mustBeMarked(element, text) {
    const [latin] = /\S*[A-Za-z].*/s.exec(text.replace(SAME_IN_EVERY_LANGUAGE, "")) ?? [];
    if (latin) report("unmarked", element, latin);
  }

  /** Hidden parts and templates too, as some state will show them. */
  function findUnmarked(root) {
    for (const { parentElement: element, data } of textsIn(root)) {
      const isLetterKey = element.closest("kbd") && data.trim().length === 1;
      if (!isName(element) && !isLetterKey) mustBeMarked(element, data);
    }
    for (const element of root.querySelectorAll("*")) {
      for (const name of ATTRIBUTES) mustBeMarked(element, element.getAttribute(name) ?? "");
      if (element.matches(PREVIEWS)) mustBeMarked(element, element.content);
      if (element.matches("input:is([type=submit], [type=button])"))
        mustBeMarked(element, element.value);
      if (element instanceof HTMLTemplateElement) findUnmarked(element.content);
      if (element.closest(PICTURES)) continue;
      for (const part of ["::before", "::after"])
        for (const [quoted] of getComputedStyle(element, part).content.matchAll(/(?<!\()"[^"]*"/g))
          mustBeMarked(element, quoted);
    }
  }

  function isSeen(element) {
    const drawn = ancestry(element).find((each) => style(each).display !== "contents");
    if (!drawn.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    const forListeners = (each) => style(each).clipPath === "inset(50%)";
    return !element.closest(PICTURES) && !ancestry(element).some(forListeners);
  }

  /** A box for each line, without the room that a font keeps above and below its letters. */
  function linesOf(text) {
    const range = new Range();
    range.selectNodeContents(text);
    return [...range.getClientRects()]
      .filter((line) => line.width > SLACK_PX)
      .map(({ x, y, width, height }) => new DOMRect(x, y + height / 5, width, height * 0.6));
  }

  const sticksOutSideways = (line, box) =>
    line.left < box.left - SLACK_PX || line.right > box.right + SLACK_PX;
  const sticksOutUpOrDown = (line, box) =>
    line.top < box.top - SLACK_PX || line.bottom > box.bottom + SLACK_PX;
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const clips = (overflow) => overflow === "hidden" || overflow === "clip";
  const isFloating = (element) => ["absolute", "fixed"].includes(style(element).position);
  const isPainted = (element) => style(element).backgroundColor !== "rgba(0, 0, 0, 0)";

  function isBox(element) {
    if (["inline", "contents"].includes(style(element).display)) return false;
    const framed = Number.parseFloat(style(element).borderRightWidth) > 0;
    return framed || isPainted(element) || element.matches("button, .button, td, th");
  }

  function intersection(one, other) {
    const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
    const [right, bottom] = [Math.min(one.right, other.right), Math.min(one.bottom, other.bottom)];
    const large = right - left > SLACK_PX && bottom - top > SLACK_PX;
    return large ? new DOMRect(left, top, right - left, bottom - top) : null;
  }

  /** Reports a line that leaves a box around it. Returns the part of it that shows. */
  function followOutwards(line, { parentElement: element, data }) {
    let floats = false;
    for (const around of ancestry(element)) {
      if (around === document.body) break;
      const { overflowX, overflowY, textOverflow, position } = style(around);
      const box = around.getBoundingClientRect();
      const [sideways, upOrDown] = [sticksOutSideways(line, box), sticksOutUpOrDown(line, box)];
      const where = `by ${nameOf(around)}`;
      if ((sideways && clips(overflowX)) || (upOrDown && clips(overflowY))) {
        const shortenedName = isName(element) && textOverflow === "ellipsis" && !upOrDown;
        if (!shortenedName) report("cut off", element, data, where);
      } else if (sideways && scrolls(overflowX)) report("scrolls sideways", element, data, where);
      else if ((sideways || (upOrDown && !scrolls(overflowY))) && !floats && isBox(around))
        report("spills", element, data, `from ${nameOf(around)}`);
      const shown =
        overflowX === "visible" && overflowY === "visible" ? line : intersection(line, box);
      if (!shown) return null;
      line = shown;
      floats ||= isFloating(around);
      if (position === "fixed") break;
    }
    if (sticksOutSideways(line, { left: 0, right: width })) report("off the page", element, data);
    return line;
  }

  /** Whether it is on a sheet of its own, such as a message, that hides the other on purpose. */
  function liesOver(element, other) {
    const own = ancestry(element).filter((each) => !each.contains(other));
    const lifted = (each) =>
      isFloating(each) || style(each).position === "sticky" || style(each).zIndex !== "auto";
    return own.some(isPainted) && own.some(lifted);
  }

  /** Where a style asks for hyphens, a real language gets them. A name may be of any length. */
  function findBrokenWords(text) {
    const element = text.parentElement;
    if (isName(element) || style(element).hyphens === "auto") return;
    for (const { 0: word, index } of text.data.matchAll(/[\p{Script=Latin}\p{Script=Greek}]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const tops = new Set([...range.getClientRects()].map(({ top }) => top));
      if (tops.size > 1) report("broken in two", element, word);
    }
  }

  function findOverlaps(lines) {
    for (const [index, [line, text]] of lines.entries()) {
      for (const [otherLine, other] of lines.slice(index + 1)) {
        if (text === other || !intersection(line, otherLine)) continue;
        const [one, two] = [text.parentElement, other.parentElement];
        if (!liesOver(one, two) && !liesOver(two, one))
          report("overlaps", one, text.data, `and ${nameOf(two)}`);
      }
    }
  }

  /** A field's words are in no text node that is drawn, so they are measured. */
  function findCutFields(root) {
    const ruler = document.createElement("canvas").getContext("2d");
    const ARROW_PX = 16;
    for (const field of [...root.querySelectorAll("select, [placeholder]")].filter(isSeen)) {
      const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = style(field);
      ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
      ruler.letterSpacing = style(field).letterSpacing.replace("normal", "0px");
      const padding = Number.parseFloat(paddingLeft) + Number.parseFloat(paddingRight);
      const room = field.clientWidth - padding - (field.options ? ARROW_PX : 0);
      const options = [...(field.options ?? [])].filter((option) => !isName(option));
      for (const text of [field.placeholder ?? "", ...options.map((option) => option.text)]) {
        const excess = Math.round(ruler.measureText(text).width - room);
        if (excess > SLACK_PX) report("cut off", field, text, `by ${excess} px`);
      }
    }
  }

  for (const animation of document.getAnimations())
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
  findUnmarked(document);
  const front = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  const seen = textsIn(front).filter((text) => isSeen(text.parentElement));
  seen.forEach(findBrokenWords);
  const lines = seen.flatMap((text) =>
    linesOf(text).map((line) => [followOutwards(line, text), text]),
  );
  findOverlaps(lines.filter(([line]) => line));
  findCutFields(front);
  if (document.documentElement.scrollWidth > width) faults.add("widens the page");
  return [...faults];
};
