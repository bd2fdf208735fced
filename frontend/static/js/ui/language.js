/**
 * Sentences in the page's language. The server writes a script for each page and language from the
 * `.po` files, and it runs before this one. An English page has none.
 */

/** @typedef {Record<string, string | number>} Values */
/** @typedef {{form: (count: number) => number | boolean, sentences: Record<string, string | string[]>}} Catalog */

/** @type {Catalog} */
const catalog = Reflect.get(globalThis, "solitaireCatalog") ?? {
  form: (/** @type {number} */ count) => count !== 1,
  sentences: {},
};

/** For `Intl`. */
export const LOCALE = globalThis.document?.documentElement.lang ?? "en-GB";

/** @param {string} sentence @param {Values} values */
const filled = (sentence, values) =>
  sentence.replace(/%\((\w+)\)s|%%/g, (_, name) => (name ? `${values[name]}` : "%"));

/** @param {string} sentence @param {Values} [values] */
export function gettext(sentence, values = {}) {
  return filled(`${catalog.sentences[sentence] ?? sentence}`, values);
}

/** @param {string} context @param {string} sentence @param {Values} [values] */
export function pgettext(context, sentence, values = {}) {
  return filled(`${catalog.sentences[`${context}\x04${sentence}`] ?? sentence}`, values);
}

/** @param {string} one @param {string} many @param {number} count @param {Values} [values] */
export function ngettext(one, many, count, values = {}) {
  const forms = catalog.sentences[one] ?? [one, many];
  return filled(forms[Number(catalog.form(count))] ?? many, { count, ...values });
}
