// All that the scripts show or say. The sentences come from the server, in the page's language.
import { attribute, element, findAll, get, page, textOf } from "./dom.js";

/** @type {Record<string, string>} See campaigns/templatetags/scripts.py. */
const SENTENCES = JSON.parse(attribute(get("meta[name=script-words]"), "content"));

/**
 * Returns a sentence with its placeholders filled in.
 * @param {string} name
 * @param {Record<string, string | number>} values
 */
export const say = (name, values = {}) => SENTENCES[name].replace(/%\((\w+)\)s/g, (_, key) => String(values[key]));

/** @param {number} number */
export const numeral = (number) => String(number).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number < 0 ? numeral(number) : `+${number}`);

/**
 * Tells a screen reader. A new node is spoken even when it says what the last one said.
 * @param {string} textContent
 */
export function announce(textContent) {
  if (textContent) get("#announcer").replaceChildren(element("span", { textContent }));
}

/** Returns what the page marks as new. A mark reads no passage, so one that still shows is left out. */
export function whatIsNew({ isMark = false } = {}) {
  const passages = isMark ? "" : ", .latest:not([data-announce]) h3";
  return [...new Set(findAll(`[data-announce]${passages}`, page()).map(textOf))].join(". ");
}
