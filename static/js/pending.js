// Paints on each page the taps that it does not show yet.
//
// A tap holds the value to show and not a difference, so a page that has counted it already looks the same.
import { attribute, element, find, findAll } from "./dom.js";
import { textFieldsIn } from "./morph.js";
import { undoable } from "./moves.js";
import { outbox, unshown } from "./table.js";
import { numeral, signed } from "./words.js";

/** @import { Tap } from "./outbox.js" */

/** @type {Record<string, string>} A button sends what a tap makes of its fact, so a tapped one sends the opposite. */
const OPPOSITES = { yes: "no", no: "yes", struck: "listed", listed: "struck", add: "remove", remove: "add" };

/** @param {HTMLElement} copy */
export function paintPending(copy) {
  const taps = unshown();
  const waiting = new Set(outbox.waiting().map(({ id }) => id));
  const undone = new Set(taps.map((tap) => tap.kind === "undo" && tap.after));
  /** @type {Map<string, number>} How far each counter has been changed by taps that wait. */
  const changes = new Map();
  for (const tap of taps.filter(({ id }) => !undone.has(id))) {
    const isWaiting = waiting.has(tap.id);
    if (isWaiting && tap.kind !== "mark" && tap.kind !== "tick") paintSent(copy, tap);
    if (!tap.key) continue;
    const by = isWaiting ? (tap.number ?? 0) - (tap.before ?? tap.number ?? 0) : 0;
    changes.set(tap.key, (changes.get(tap.key) ?? 0) + by);
    const key = CSS.escape(tap.key);
    for (const holder of findAll(`[data-mark="${key}"], [data-tick="${key}"], [data-numeral-of="${key}"]`, copy)) {
      if (tap.number !== undefined) paintNumber(holder, tap.number, isWaiting, changes.get(tap.key) ?? 0);
      else if (tap.text !== undefined) paintText(holder, tap.text, isWaiting);
      else if (tap.pressed && tap.kind !== "undo") paintPressed(holder, tap.pressed, isWaiting);
    }
  }
  paintUndo(copy);
}

/**
 * @param {HTMLElement} holder
 * @param {number | null} number
 * @param {boolean} isWaiting
 * @param {number} change
 */
function paintNumber(holder, number, isWaiting, change) {
  const amount = find(".amount", holder);
  if (number !== null) {
    if (holder.hasAttribute("data-number")) holder.setAttribute("data-number", String(number));
    (holder.matches("[data-numeral-of]") ? holder : find("b.numeral", holder))?.replaceChildren(numeral(number));
    amount?.classList.remove("untouched");
    const picture = amount && holder.parentElement?.nextElementSibling;
    if (picture instanceof HTMLProgressElement) picture.value = number;
  }
  if (!amount) return;
  amount.classList.toggle("pending", isWaiting);
  find(".badge", amount)?.remove();
  if (isWaiting && change) amount.append(element("span", { className: "badge", textContent: signed(change) }));
}

/**
 * @param {HTMLElement} form
 * @param {string} text
 * @param {boolean} isWaiting
 */
function paintText(form, text, isWaiting) {
  find("[name=seen]", form)?.setAttribute("value", text);
  for (const field of form.hasAttribute("data-pad") ? [] : textFieldsIn(form)) {
    field.defaultValue = text;
    field.classList.toggle("pending", isWaiting);
  }
}

/**
 * @param {HTMLElement} form
 * @param {{ name: string, value: string }} pressed
 * @param {boolean} isWaiting
 */
function paintPressed(form, { name, value }, isWaiting) {
  const buttons = [...form.querySelectorAll("button")];
  const isSwitch = buttons.length === 1 && buttons[0].matches("[aria-checked], .entry");
  const button = isSwitch ? buttons[0] : buttons.find((each) => each.value === value);
  if (!button) return;
  button.classList.toggle("pending", isWaiting);
  if (isSwitch && value in OPPOSITES) {
    const state = button.hasAttribute("aria-checked") ? "aria-checked" : "aria-pressed";
    button.setAttribute(state, String(["yes", "struck"].includes(value)));
    button.value = OPPOSITES[value];
  } else if (button.hasAttribute("aria-pressed")) {
    if (name === "to") for (const each of buttons) each.setAttribute("aria-pressed", "false");
    else button.name = OPPOSITES[name];
    button.setAttribute("aria-pressed", String(name !== "remove"));
  }
}

/**
 * Marks the button of a move or a form that is on its way.
 * @param {HTMLElement} copy
 * @param {Tap} tap
 */
function paintSent(copy, { form, pressed }) {
  const id = CSS.escape(form);
  const buttons = form ? findAll(`#${id} button, button[form="${id}"]`, copy) : [];
  buttons.find((each) => attribute(each, "value") === pressed?.value)?.classList.add("pending");
}

/** @param {HTMLElement} copy */
function paintUndo(copy) {
  const [button, last] = [find("#undo button", copy), undoable().at(-1)];
  if (!button || !last || last.kind === "undo") return;
  button.removeAttribute("disabled");
  find("small", button)?.remove();
  button.append(element("small", { textContent: last.name }));
}
