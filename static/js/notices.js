// Shows what became of this device's taps: on the dock, or at the head of an open drawer.
import { element, find, focusInPlace, fromTemplate, get, on, within } from "./dom.js";
import { rest } from "./tap_guard.js";
import { morph } from "./morph.js";
import { forgetPhoto } from "./photos.js";
import { onDrawn, shown } from "./screen.js";
import { outbox } from "./table.js";
import { announce, say } from "./words.js";

/** @import { Refusal, Tap } from "./outbox.js" */

const SLOW_MS = 1500;
const HINT_MS = 3000;
const NAMED_TAPS = 3;
const TRIES_BEFORE_DISCARD = 3;

const trouble = get("#trouble");
const announced = new Set(outbox.refusals.all().map(({ id }) => id));
let isReached = true;
let isSlow = false;
let hint = "";
/** @type {ReturnType<typeof setTimeout> | undefined} */
let slowing;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let hinting;

export const isInReach = () => isReached && !outbox.failures.length;

/** @param {boolean} hasAnswered Whether Loremark answered the latest request. */
export function showReach(hasAnswered) {
  if (hasAnswered === isReached) return;
  isReached = hasAnswered;
  announce(isReached ? say("back") : say("notice", { title: say("outOfReach"), detail: say("tapsAreKept") }));
  showNotices();
}

/** @param {string} text About a tap that has changed nothing, and lost nothing. */
export function showHint(text) {
  showNotices(); // moves them to where the tap was
  hint = text;
  announce(text);
  showNotices();
  clearTimeout(hinting);
  if (text) hinting = setTimeout(() => showHint(""), HINT_MS);
}

/** @param {{ name: string }[]} taps */
const namesOf = (taps) => taps.map(({ name }) => name).join(", ");

/**
 * @param {string} template
 * @param {string} title
 * @param {string} detail
 * @param {{ id: string }[]} taps Those that its buttons act on.
 */
function notice(template, title, detail, taps = []) {
  const copy = fromTemplate(template);
  copy.id = `${template}-${taps[0]?.id ?? "all"}`;
  copy.dataset.taps = taps.map(({ id }) => id).join(" ");
  get("b", copy).textContent = title;
  get("small", copy).textContent = detail;
  return copy;
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} reasonOf
 * @returns {[string, Item[]][]}
 */
function byReason(items, reasonOf) {
  return [...new Set(items.map(reasonOf))].map((reason) => [reason, items.filter((item) => reasonOf(item) === reason)]);
}

/**
 * A page of no campaign, such as the one for a guest who was removed, shows the refusals that led to it.
 * @param {Refusal} refusal
 */
function isForThisPage({ table, author, path }) {
  return shown("table") ? table === shown("table") && author === shown("author") : path === location.pathname;
}

function refusedNotices() {
  return byReason(outbox.refusals.all().filter(isForThisPage), ({ reason }) => reason).map(([reason, taps]) =>
    notice("refused-notice", say("notSaved", { names: namesOf(taps) }), reason, taps),
  );
}

function heldNotices() {
  return byReason(outbox.held(), ({ question }) => question ?? "").map(([question, taps]) =>
    notice("held-notice", say("stillSend", { names: namesOf(taps) }), question, taps),
  );
}

/** @param {Tap[]} waiting */
function waitingNotices(waiting) {
  if (isInReach() && !isSlow) return [];
  if (!waiting.length) return isReached ? [] : [notice("waiting-notice", say("outOfReach"), say("tapsAreKept"))];
  const unstored = waiting.filter(({ id }) => outbox.taps.unstored.has(id));
  const full = notice("storage-notice", say("notStored", { names: namesOf(unstored) }), say("storageIsFull"));
  const [names, count] = [namesOf(waiting.slice(-NAMED_TAPS)), waiting.length - NAMED_TAPS];
  const kept = notice("waiting-notice", say("waiting"), say(count > 0 ? "keptAndMore" : "kept", { names, count }));
  return [...(unstored.length ? [full] : []), ...stuckNotices(waiting[0]), kept];
}

/**
 * A tap that the server fails again and again would hold up all the others.
 * @param {Tap} tap
 */
function stuckNotices(tap) {
  const errors = outbox.failures.filter(({ isError }) => isError);
  const reason = errors.at(-1)?.reason;
  if (!reason && errors.length < TRIES_BEFORE_DISCARD) return [];
  return [notice("stuck-notice", say("notSavedYet", { name: tap.name }), reason || say("serverFails"), [tap])];
}

/**
 * A tap that is answered at once needs no notice.
 * @param {Tap[]} waiting
 */
function timeTheWait(waiting) {
  if (waiting.some(({ isSent }) => isSent)) {
    slowing ??= setTimeout(() => {
      isSlow = true;
      if (isReached) announce(say("waiting"));
      showNotices();
    }, SLOW_MS);
  } else {
    clearTimeout(slowing);
    [slowing, isSlow] = [undefined, false];
  }
}

/** @param {HTMLElement[]} notices */
function announceNew(notices) {
  for (const each of notices) {
    const ids = each.dataset.taps?.split(" ") ?? [];
    if (ids.every((id) => announced.has(id))) continue;
    for (const id of ids) announced.add(id);
    announce(say("notice", { title: get("b", each).textContent ?? "", detail: get("small", each).textContent ?? "" }));
  }
}

function showNotices() {
  const waiting = outbox.waiting();
  timeTheWait(waiting);
  const loud = [...refusedNotices(), ...heldNotices()];
  announceNew(loud);
  const drawer = find(".drawer, .sheet-body");
  const home = drawer ?? find("#outcomes") ?? document.body;
  if (trouble.parentElement !== home) {
    if (drawer) hint = ""; // it was about a tap beneath this drawer
    home.prepend(trouble);
  }
  const fresh = /** @type {HTMLElement} */ (trouble.cloneNode());
  if (hint) fresh.append(element("p", { className: "outcome hint", textContent: hint }));
  fresh.append(...loud, ...waitingNotices(waiting));
  morph(trouble, fresh);
}

outbox.onChange(showNotices);
onDrawn(showNotices);

on("click", (event) => {
  const action = within(event, "#trouble [data-does]")?.dataset.does;
  if (!action) return;
  const ids = within(event, "[data-taps]")?.dataset.taps?.split(" ") ?? [];
  const taps = outbox.taps.all().filter(({ id }) => ids.includes(id));
  for (const id of ids) announced.delete(id);
  if (action === "send") outbox.confirm(taps);
  if (action === "discard") outbox.discard(taps);
  if (action === "discard") taps.filter(({ kind }) => kind === "photo").forEach(forgetPhoto);
  if (action === "dismiss") outbox.dismiss(outbox.refusals.all().filter(({ id }) => ids.includes(id)));
  focusInPlace(find("#drawer-name") ?? find(".current > h2"));
  rest("visit"); // a double tap must not reach what lay beneath
});

// The view's foot grows with the notices, so that its last control can be scrolled clear of them.
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--notices", `${trouble.offsetHeight}px`);
}).observe(trouble);
