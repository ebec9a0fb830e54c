// Sends the outbox's taps one at a time, in order, until each has an answer.
const RESEND_MS = 1000;
const MAX_RESEND_MS = 3000;
const TRY_LATER = [408, 429, 502, 503, 504];

const TURNED_AWAY = "The table was no longer open to this device.";
const FAILED = "Loremark could not finish that. See where the game stands.";
const REASONS = { 403: "You may only watch, or this browser blocks cookies.", 404: TURNED_AWAY };

let isSending = false;
let resending = null;
let silences = 0; // tries in a row that had no answer

// A run of taps may still grow, unless something waits behind it or this page is being left.
function sendAll({ isLeaving = false } = {}) {
  if (isSending) return;
  clearTimeout(resending);
  const [tap, next] = outbox.all();
  if (!tap) return;
  const wait = tap.sendAt - Date.now();
  const mayGrow = wait > 0 && wait <= RUN_MS && !next && !isLeaving;
  if (mayGrow) resending = setTimeout(sendAll, wait);
  else sendNow(tap);
}

async function sendNow(tap) {
  outbox.put({ ...tap, isSent: true });
  isSending = true;
  showNotices();
  const reply = await post(tap).catch(() => null);
  isSending = false;
  const isAnswered = Boolean(reply) && isAnswer(reply);
  showReach(isAnswered);
  if (isAnswered) {
    silences = 0;
    settle(tap, reply);
    sendAll();
  } else {
    silences += 1;
    resending = setTimeout(sendAll, Math.min(silences * RESEND_MS, MAX_RESEND_MS));
  }
  emit("taps:tried", isAnswered && reply.status === 200);
}

// A tap keeps no CSRF token, since it may outlive one. If the page's will not do, the table has a new one.
async function post(tap) {
  const tokenIn = (root) => root.querySelector("[name=csrfmiddlewaretoken]")?.value;
  const body = new URLSearchParams(tap.fields);
  if (!body.has("tap")) body.set("tap", tap.id);
  const send = (token) => ask(tap.action, { method: "POST", body, keepalive: true }, { "X-CSRFToken": token });
  const reply = tokenIn(served) && (await send(tokenIn(served)));
  if (reply && reply.status !== 403) return reply;
  const table = await ask(campaign);
  return table.page ? send(tokenIn(table.html)) : table;
}

// A proxy or a Wi-Fi's sign-in page may speak in Loremark's place.
function isAnswer({ status, html, page, isJson, elsewhere }) {
  if (TRY_LATER.includes(status)) return Boolean(html.querySelector(".failure"));
  return status !== 200 || Boolean(page || isJson || elsewhere);
}

function settle(tap, reply) {
  if (reply.elsewhere) return turnAway(reply.elsewhere);
  const isSaved = reply.status === 200;
  outbox.remove(tap);
  if (isSaved) saved.push(tap);
  else refuseWithItsUndo(tap, takeReason(reply));
  version += 1;
  if (tap.isMove && reply.page && tap.from === served.dataset.address) {
    saved = [];
    if (isSaved) showResult(reply.html);
    else showRefused(reply.html);
  } else {
    showTaps();
    checkPage();
  }
}

// The notice says it from now on, and outlasts the page.
function takeReason({ html, status }) {
  const failure = html.querySelector(".failure");
  failure?.remove();
  const reason = words(failure?.querySelector("small") ?? failure).replace(/^Not saved\. /, "");
  return reason || REASONS[status] || FAILED;
}

function showRefused(reply) {
  show(reply);
  rest("move");
}

function refuseWithItsUndo(tap, reason) {
  refuse(tap, reason);
  const undo = waitingMove();
  if (undo?.undoes === tap.id) outbox.remove(undo);
}

// The page that it leads to says why, and shows these notices.
function turnAway(address) {
  for (const tap of outbox.all()) {
    refuse(tap, TURNED_AWAY);
    outbox.remove(tap);
  }
  location.assign(address);
}

on("DOMContentLoaded", () => {
  showTaps();
  sendAll();
});
on("visibilitychange", () => sendAll({ isLeaving: document.hidden }));
addEventListener("online", sendAll);
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  showTaps();
  sendAll();
});
