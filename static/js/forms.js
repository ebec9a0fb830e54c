// Reads a submitted form as a tap.
import { attribute, copyOf, find, findAll, textOf } from "./dom.js";
import { newId } from "./outbox.js";
import { place, shown } from "./screen.js";

/** @import { Tap } from "./outbox.js" */
/** @typedef {Omit<Tap, "order">} NewTap */

/**
 * @param {Tap["kind"]} kind
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 * @returns {NewTap}
 */
export function tapFrom(kind, form, button) {
  const sent = [...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])];
  const fields = sent.filter(([name, value]) => name !== "csrfmiddlewaretoken" && typeof value === "string");
  return {
    id: newId(),
    kind,
    name: attribute(form, "data-name"),
    action: attribute(form, "action"),
    fields: /** @type {[string, string][]} */ (fields),
    form: attribute(form, "id"),
    history: shown("history"),
    author: shown("author"),
    packUps: shown("pack-ups"),
    lastMoveRevision: shown("last-move-revision"),
    madeAt: Date.now(),
    place: place(),
    isSent: false,
    hasInput: Boolean(find("input:not([type=hidden], [type=file]), select, textarea", form)),
    pressed: { name: button?.name ?? "", value: button?.value ?? "" },
  };
}

/**
 * @param {NewTap} tap
 * @param {string} name
 */
export const fieldOf = (tap, name) => new URLSearchParams(tap.fields).get(name);

/**
 * Returns what a tap chooses, so that two which choose the same can be told.
 * @param {NewTap} tap
 */
export function choiceOf({ action, fields }) {
  return JSON.stringify([action.split("?")[0], fields.filter(([name]) => !["revision", "back"].includes(name))]);
}

/**
 * Returns a button's words, without its hint.
 * @param {HTMLElement | null} button
 */
export function labelOf(button) {
  if (!button) return "";
  const copy = copyOf(button);
  for (const aside of findAll("small, .unseen, [aria-hidden]", copy)) aside.remove();
  return button.getAttribute("aria-label") ?? textOf(copy);
}
