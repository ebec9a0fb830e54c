// Reads counters, and the numbers that are typed for them.
import { attribute } from "./dom.js";

const DIGIT = /\p{Nd}/u;

/**
 * Returns a counter's number, which is null until it has one, and a way to keep a number within its ends.
 * @param {Element} counter It has `data-number`, and may have `data-low` and `data-high`.
 */
export function counterOf(counter) {
  const [number, low, high] = ["number", "low", "high"].map((name) => parseInt(attribute(counter, `data-${name}`), 10));
  const clamp = (/** @type {number} */ wanted) => (wanted < low ? low : wanted > high ? high : wanted);
  return { number: Number.isNaN(number) ? null : number, clamp };
}

/**
 * Returns a whole number in any keyboard's digits, as the server reads it, or else null.
 * @param {string} typed
 */
export function wholeNumber(typed) {
  const plain = typed.normalize("NFKC").trim().replace(/[−–]/, "-").replace(/\p{Nd}/gu, valueOfDigit);
  return /^[-+]?\d{1,9}$/.test(plain) ? Number(plain) : null;
}

/**
 * Unicode keeps each script's digits in a run of ten, from zero.
 * @param {string} digit
 */
function valueOfDigit(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (DIGIT.test(String.fromCodePoint(first - 1))) first -= 1;
  return String((code - first) % 10);
}

/**
 * Returns the change that the pad's Take or Add makes. The verb gives the direction, so "Take −3" takes 3.
 * @param {string} verb
 * @param {number} typed
 */
export const changeBy = (verb, typed) => (verb === "take" ? -1 : 1) * Math.abs(typed);
