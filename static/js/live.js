// Listens to the campaign's stream, and has htmx fetch the page again whenever it is behind.
import { attribute, find, on } from "./dom.js";
import { holdingStill, isPressing, rest, restingAfter } from "./tap_guard.js";
import { identifyControls, typedFieldsIn } from "./morph.js";
import { show, shown } from "./screen.js";
import { hasPage, isLeaving, noteFetched, request } from "./swaps.js";
import { outbox, refuse, unshown, unshownMoves } from "./table.js";
import { isVisiting, onVisited } from "./visits.js";
import { announce, say, whatIsNew } from "./words.js";

const SILENCE_MS = 35000; // the server speaks every 15 seconds
const RETRY_MS = 1000;
const BUSY_MS = 50;

/** @type {EventSource | undefined} */
let stream;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let reconnection;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;
/** @type {{ history: string, updates: number } | null} The latest event that no refresh has answered. */
let heard = null;
let breaks = 0;
let isInDoubt = false;
let isRefreshing = false;

/** Refreshes the page as soon as that can be done, whatever the stream has said. */
export function checkPage() {
  isInDoubt = true;
  catchUp();
}

function isBehind() {
  const hasUpdates = heard && (heard.history !== shown("history") || heard.updates > Number(shown("updates")));
  return Boolean(hasUpdates) || isInDoubt || outbox.saved.length > 0;
}

const isOccupied = () => Boolean(outbox.sending) || isVisiting() || isPressing() || Boolean(find("form[data-sent]"));

async function catchUp() {
  clearTimeout(retry);
  if (isRefreshing || document.hidden || isLeaving() || !shown("address") || !isBehind()) return;
  if (isOccupied()) return void (retry = setTimeout(catchUp, BUSY_MS));
  isRefreshing = true;
  const xhr = await refresh();
  isRefreshing = false;
  noteFetched(xhr);
  if (hasPage(xhr)) catchUp();
  else retry = setTimeout(catchUp, RETRY_MS);
}

async function refresh() {
  const asked = { url: shown("address"), updates: shown("updates"), saved: [...outbox.saved], heard, isInDoubt };
  let isShown = false;
  isInDoubt = false;
  const xhr = await request("#refresher", { method: "GET", url: asked.url }, (fresh) => {
    const isOvertaken = shown("address") !== asked.url || shown("updates") !== asked.updates;
    if (isOvertaken || isOccupied()) return false;
    // A page fetched after an event is the last word on it, whatever their counts.
    if (heard === asked.heard) heard = null;
    const own = { hasMoved: unshownMoves().length > 0, hasMarked: unshown().length > 0 };
    outbox.noteShown(asked.saved);
    showUpdate(fresh, own);
    return (isShown = true);
  });
  if (!isShown) isInDoubt ||= asked.isInDoubt;
  return xhr;
}

/**
 * Shows a page that the player did not ask for, and says what is new in it.
 * @param {HTMLElement} fresh
 * @param {{ hasMoved: boolean, hasMarked: boolean }} own What this device may itself have brought about.
 */
function showUpdate(fresh, own) {
  const differs = (/** @type {string} */ name) => attribute(fresh, `data-${name}`) !== shown(name);
  const hasMoved = differs("last-move-revision") || differs("history");
  const hasMarked = differs("revision") && !own.hasMarked;
  nameLostTyping(fresh);
  holdingStill(() => show(fresh), { keepsReading: !hasMoved });
  if (hasMoved) rest(own.hasMoved ? "move" : "update");
  else if (hasMarked && !restingAfter()) rest("mark");
  if (hasMoved || hasMarked) announce(whatIsNew({ isMark: !hasMoved }) || say("updated"));
}

/**
 * A mark's text saves itself, but a half-typed answer cannot once its question has gone.
 * @param {HTMLElement} fresh
 */
function nameLostTyping(fresh) {
  identifyControls(fresh);
  for (const field of typedFieldsIn(document)) {
    const isLost = field.closest("form[data-move], [data-pad]") && !find(`#${CSS.escape(field.id)}`, fresh);
    const isSent = unshown().some(({ form }) => form === field.form?.getAttribute("id"));
    if (isLost && !isSent && field.value) refuse(say("quoted", { text: field.value }), say("changedWhileTyping"));
  }
}

function hangUp() {
  clearTimeout(reconnection);
  stream?.close();
}

/**
 * @param {number} ms
 * @param {() => void} next
 */
function after(ms, next) {
  clearTimeout(reconnection);
  reconnection = setTimeout(next, ms);
}

// One break is nothing to report: a server restarts, or ends each stream after its first event.
function onBreak() {
  hangUp();
  breaks += 1;
  if (breaks > 1) checkPage();
  after(Math.min(breaks, 5) * RETRY_MS, listen);
}

// A browser opens only six connections to a host, so a hidden tab gives its own up.
function listen() {
  hangUp();
  if (!shown("events") || document.hidden) return;
  let isFirst = true;
  stream = new EventSource(shown("events"));
  stream.onerror = onBreak;
  stream.onmessage = ({ data, lastEventId }) => {
    after(SILENCE_MS, onBreak);
    breaks = 0;
    heard = { history: lastEventId, updates: Number(data) };
    isInDoubt ||= isFirst && heard.updates < Number(shown("updates")); // an older copy of the data folder
    isFirst = false;
    catchUp();
  };
  after(SILENCE_MS, onBreak);
}

export function followTheCampaign() {
  outbox.onChange(() => queueMicrotask(catchUp));
  onVisited((isShown) => (isShown ? catchUp() : checkPage()));
  on("visibilitychange", listen);
  on("visibilitychange", catchUp);
  addEventListener("online", listen);
  addEventListener("offline", checkPage);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    checkPage();
    listen();
  });
  listen();
}
