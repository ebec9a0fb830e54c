// Turns a move, an Undo or a Redo into a tap, unless the finger cannot have meant it.
//
// A form with `data-repeats` is meant to be tapped in runs, and one with `data-undo` takes something back.
import { attribute, find } from "./dom.js";
import { isUpdateRecent, restingAfter } from "./tap_guard.js";
import { choiceOf, fieldOf, labelOf, tapFrom } from "./forms.js";
import { showHint } from "./notices.js";
import { outbox, refuse, unshown, unshownMoves } from "./table.js";
import { say } from "./words.js";

/** @import { NewTap } from "./forms.js" */
/** @import { Tap } from "./outbox.js" */

const DOUBLE_TAP_MS = 1500;

let lastMove = { choice: "", at: 0 };

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
export function move(form, button) {
  const kind = form.hasAttribute("data-undo") ? "undo" : "move";
  const repeats = kind === "undo" || form.hasAttribute("data-repeats");
  const tap = { ...tapFrom(kind, form, button), name: nameOfMove(form, button), repeats };
  const isOnASquare = Boolean(button?.dataset.square); // which the tap before it gave its meaning
  const earlier = unshownMoves();
  const hasJustMoved = restingAfter() === "move" && !isOnASquare;
  const isSecondTap = choiceOf(tap) === lastMove.choice && Date.now() < lastMove.at + DOUBLE_TAP_MS;
  if (!repeats && isSecondTap && (earlier.length || hasJustMoved)) {
    return showHint(say("countedOnce", { name: tap.name }));
  }
  const inTheWay = kind === "move" && earlier.find((each) => !repeats || !each.repeats || each.kind === "undo");
  if (inTheWay) return refuse(tap.name, say("oneMoveWaits", { name: inTheWay.name }));
  if (!repeats && hasJustMoved) return refuse(tap.name, say("pageChanged"));
  lastMove = { choice: choiceOf(tap), at: Date.now() };
  const aimed = kind === "undo" ? aimedUndo(tap) : { ...tap, after: earlier.at(-1)?.id };
  outbox.put({ ...aimed, question: isOnASquare ? "" : questionAbout(tap) });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
function nameOfMove(form, button) {
  const [name, choice] = [attribute(form, "data-move"), labelOf(button)];
  if (button?.dataset.square) return say("moveTo", { square: button.dataset.square });
  return name && button?.name && choice !== name ? say("chosen", { name, choice }) : name || choice;
}

/**
 * Returns why to ask before sending a move that may not have seen what another device just did, or "".
 * @param {NewTap} tap
 */
function questionAbout(tap) {
  const isUndo = tap.kind === "undo";
  const isSameMove = fieldOf(tap, "move") === find("[data-last-move]")?.dataset.lastMove;
  if (isUpdateRecent() && isSameMove && !tap.repeats) return say("justDone");
  const isUnseen = restingAfter() === "update" || (isUndo && (restingAfter() === "mark" || isUpdateRecent()));
  return isUnseen ? say("justChanged") : "";
}

/**
 * Returns the unshown taps that Undo could still take back, oldest first.
 * An Undo of something that the page shows is among them, since the next one goes on from it.
 */
export function undoable() {
  /** @type {Tap[]} */
  const left = [];
  for (const tap of unshown()) {
    const last = left.at(-1);
    if (tap.kind === "undo" && last && last.kind !== "undo" && last.id === tap.after) left.pop();
    else if (["mark", "move", "undo"].includes(tap.kind)) left.push(tap);
  }
  return left;
}

/**
 * An Undo names the tap that it follows. With none, its form names the entry that the page shows.
 * @param {NewTap} tap
 * @returns {NewTap}
 */
function aimedUndo(tap) {
  const last = undoable().at(-1);
  if (!last || last.kind === "undo") return { ...tap, after: last?.id };
  return { ...tap, after: last.id, name: say("undoOf", { name: last.name }), key: last.key, number: last.before };
}
