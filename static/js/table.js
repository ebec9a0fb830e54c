// This campaign's outbox, in this browser's storage.
import { leavingGuard, on, setBusy } from "./dom.js";
import { Outbox, isMove, newId } from "./outbox.js";
import { drawSoon, shown } from "./screen.js";
import { Store } from "./store.js";

const tapsPrefix = `tap:${shown("table") || "none:"}`;
export const outbox = new Outbox(new Store(localStorage, tapsPrefix), new Store(localStorage, "refused:"));

/** Returns who is to be shown a refusal that is made now, and on which page. */
export const readersHere = () => ({ table: shown("table"), author: shown("author"), path: location.pathname });

/** Returns this person's taps on this history that the page does not show yet. */
export function unshown() {
  return outbox.unshown().filter(({ history, author }) => history === shown("history") && author === shown("author"));
}

export const unshownMoves = () => unshown().filter(isMove);

/**
 * Says on the dock that something was not saved.
 * @param {string} name
 * @param {string} reason
 */
export const refuse = (name, reason) => outbox.refuse({ id: newId(), name }, reason, readersHere());

const guardLeaving = leavingGuard();

outbox.onChange(() => {
  guardLeaving(outbox.taps.unstored.size > 0);
  setBusy("taps", outbox.unshown().length > 0);
  if (shown("address")) drawSoon();
});

// Another tab has made a tap, had its answer, or dismissed a notice.
addEventListener("storage", ({ key, oldValue, newValue }) => {
  if (!key?.startsWith(tapsPrefix)) return outbox.notify();
  if (oldValue && !newValue && shown("address")) outbox.noteEndedElsewhere(JSON.parse(oldValue));
  // A tap that is being tried again is no news, and two tabs must not spur each other on.
  if (oldValue && newValue && outbox.failures.length) outbox.notify();
  else outbox.update();
});
on("visibilitychange", () => outbox.update({ atOnce: document.hidden }));
addEventListener("online", () => outbox.update());
addEventListener("pageshow", ({ persisted }) => persisted && outbox.update());
