// Turns a form with `data-mark` into a tap that holds what to show until it is saved.
import { changeBy, counterOf, wholeNumber } from "./counters.js";
import { attribute, find } from "./dom.js";
import { fieldOf, labelOf, tapFrom } from "./forms.js";
import { textFieldsIn, typedFieldsIn } from "./morph.js";
import { showHint } from "./notices.js";
import { RUN_MS } from "./outbox.js";
import { outbox } from "./table.js";
import { announce, numeral, say, signed } from "./words.js";

/** @import { NewTap } from "./forms.js" */

const RUN_MARGIN_MS = 100; // a run stops growing this long before any tab may send it

/**
 * Puts a form's mark in the outbox, and returns whether the form is finished with.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
export function mark(form, button) {
  const tap = { ...tapFrom("mark", form, button), key: attribute(form, "data-mark") };
  if (form.matches("[data-pad], [data-hit]")) return markFromPad(tap, form);
  if (button?.name === "by") nudge(tap, Number(button.value), form);
  else if (textFieldsIn(form).length && !form.matches("[data-give]")) markText(tap, form);
  else markChoice(tap, button);
  return true;
}

/**
 * Taps on − and + in quick succession make one mark.
 * @param {NewTap} tap
 * @param {number} by
 * @param {HTMLFormElement} form
 */
function nudge(tap, by, form) {
  const { number, clamp } = counterOf(form);
  if (number === null && by < 0) return find("[data-opens-pad]", form)?.click(); // it asks for the start
  const after = number === null ? null : clamp(number + by);
  if (number !== null && after === number) {
    return showHint(say(by < 0 ? "atLowest" : "atHighest", { name: tap.name, number: numeral(number) }));
  }
  const run = openRun(tap);
  const total = by + Number(run ? fieldOf(run, "by") : 0);
  announce(say("counter", { name: tap.name, number: after === null ? signed(by) : numeral(after) }));
  if (run && total === 0) return outbox.discard([run]);
  outbox.put({
    ...(run ?? { ...tap, before: number }),
    name: say("counter", { name: tap.name, number: signed(total) }),
    fields: tap.fields.map(([name, value]) => [name, name === "by" ? String(total) : value]),
    number: after,
    sendAt: Date.now() + RUN_MS,
  });
}

/**
 * Returns the last tap, if this one may join it. A move since then may have begun another battle.
 * @param {NewTap} tap
 */
function openRun(tap) {
  const last = outbox.waiting().at(-1);
  if (!last?.sendAt || last.isSent || Date.now() >= last.sendAt - RUN_MARGIN_MS) return null;
  const isSamePosition = last.history === tap.history && last.lastMoveRevision === tap.lastMoveRevision;
  return isSamePosition && last.key === tap.key ? last : null;
}

/**
 * Sends the number as it was typed, since the counter on this page may be out of date.
 * @param {NewTap} tap
 * @param {HTMLFormElement} pad
 */
function markFromPad(tap, pad) {
  const [verb, typed] = [fieldOf(tap, "how"), wholeNumber(fieldOf(tap, "number") ?? "")];
  const { number, clamp } = counterOf(pad);
  if (typed === null) return refuseOnPad(say("typeANumber"));
  if (!verb) return refuseOnPad(say("chooseAVerb"));
  if (verb === "set" && clamp(typed) !== typed) {
    return refuseOnPad(say(typed < clamp(typed) ? "noLowerThan" : "noHigherThan", { number: numeral(clamp(typed)) }));
  }
  const by = changeBy(verb, typed);
  const after = verb === "set" ? typed : number === null ? null : clamp(number + by);
  const name = verb === "set"
    ? say("counterSet", { name: tap.name, number: numeral(typed) })
    : say("counter", { name: tap.name, number: signed(by) });
  announce(after === null ? name : say("counter", { name: tap.name, number: numeral(after) }));
  outbox.put({ ...tap, name, before: number, number: after });
  return true;
}

/** @param {string} problem */
function refuseOnPad(problem) {
  showHint(problem);
  return false;
}

/**
 * @param {NewTap} tap
 * @param {HTMLFormElement} form
 */
function markText(tap, form) {
  const fields = textFieldsIn(form);
  const text = fields.map(({ value }) => value).join(" ").trim();
  const isSetting = fieldOf(tap, "to") !== null;
  const isAdding = !isSetting && fieldOf(tap, "name") === null && fieldOf(tap, "note") === null;
  if (!isAdding && !typedFieldsIn(form).length) return; // nothing is new, or leaving the box has saved it
  if (isAdding) HTMLFormElement.prototype.reset.call(form);
  for (const field of fields) field.defaultValue = field.value; // it is no longer half-typed
  const name = say("typed", { name: tap.name, text });
  announce(name);
  outbox.put({ ...tap, name, pressed: undefined, ...(!isAdding && { text }) });
}

/**
 * @param {NewTap} tap
 * @param {HTMLButtonElement | null} button
 */
function markChoice(tap, button) {
  const choice = labelOf(button);
  const name = choice === tap.name ? choice : say("chosen", { name: tap.name, choice });
  if (!button?.matches("[aria-checked], [aria-pressed]")) announce(name);
  outbox.put({ ...tap, name });
}
