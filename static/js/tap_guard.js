// Keeps a changing page from tricking a finger: it holds what was tapped still, and rests after a change.
//
// The root's `data-resting` says what changed the page: this device's "move" or "visit", or another's
// "mark" or "update". After an update it says "recent" for a little longer.
import { find, on, within } from "./dom.js";

/** @typedef {"move" | "visit" | "mark" | "update" | "recent"} Change */
/** @typedef {{ control: HTMLElement | null, x: number, y: number, at: number }} Click */

const REST_MS = 350;
const RECENT_MS = 2000;
const DOUBLE_TAP_MS = 450;
const NEXT_TAP_MS = 2000;
const FINGER_PX = 30;
const CONTROLS = "a, button, input, label, summary";

const root = document.documentElement;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let waking;
let recentUntil = 0;
/** @type {Click | null} */
let lastClick = null;
/** @type {Click | null} */
let clickOnOldPage = null;
let isFingerDown = false;

export const restingAfter = () => /** @type {Change | undefined} */ (root.dataset.resting);

/** Has another device made a move too lately for this player to have noticed? */
export const isUpdateRecent = () => Date.now() < recentUntil;

/** A button that went while it was pressed would never be clicked, so updates wait for the finger. */
export const isPressing = () => isFingerDown;

/** @param {Change} after */
export function rest(after) {
  if (after === "update") recentUntil = Date.now() + RECENT_MS;
  if (after === "move") recentUntil = 0;
  root.dataset.resting = after;
  clickOnOldPage = lastClick;
  clearTimeout(waking);
  waking = setTimeout(wake, REST_MS);
}

function wake() {
  if (!isUpdateRecent()) return void delete root.dataset.resting;
  root.dataset.resting = "recent";
  waking = setTimeout(wake, recentUntil - Date.now());
}

/**
 * Makes a change, and scrolls so that what was just tapped, or else what is being read, stays where it is.
 * @param {() => void} change
 * @param {{ keepsReading: boolean }} options
 */
export function holdingStill(change, { keepsReading }) {
  const isTapping = lastClick && Date.now() < lastClick.at + NEXT_TAP_MS;
  const tapped = isTapping && lastClick?.control?.closest(".view") ? lastClick.control : null;
  const read = keepsReading && scrollY > 0 ? document.elementFromPoint(innerWidth / 2, innerHeight / 4) : null;
  const anchor = tapped?.isConnected ? tapped : read;
  const top = anchor?.getBoundingClientRect().top ?? 0;
  change();
  if (!anchor?.getClientRects().length) return;
  const wanted = scrollY + anchor.getBoundingClientRect().top - top;
  const lacking = wanted + innerHeight - root.scrollHeight;
  const view = find(".view.current");
  if (anchor === tapped && view && lacking > 0) root.style.setProperty("--room", `${view.offsetHeight + lacking}px`);
  scrollTo(scrollX, wanted);
}

/**
 * Scrolls, and gives up the room that was added to hold a control still.
 * @param {number} top
 */
export function scrollAfresh(top) {
  root.style.removeProperty("--room");
  scrollTo(0, top);
}

/**
 * Drops the second half of a double tap whose first half put another control in its place.
 * @param {(after: Change) => void} onDropped
 */
export function guardAgainstDoubleTaps(onDropped) {
  /** @param {MouseEvent} event */
  function check(event) {
    if (!event.detail) return; // it came from a key or a script
    const [first, after] = [clickOnOldPage, restingAfter()];
    const second = { control: within(event, CONTROLS), x: event.clientX, y: event.clientY, at: Date.now() };
    lastClick = second;
    if (!first || second.control === first.control || (after !== "move" && after !== "visit")) return;
    const isClose = Math.hypot(second.x - first.x, second.y - first.y) < FINGER_PX;
    if (!isClose || second.at - first.at >= DOUBLE_TAP_MS) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    onDropped(after);
  }
  on("click", check, { capture: true });
}

on("pointerdown", (event) => (isFingerDown = Boolean(within(event, "a, button"))));
for (const type of /** @type {const} */ (["pointerup", "pointercancel", "contextmenu", "visibilitychange"])) {
  on(type, () => (isFingerDown = false));
}
