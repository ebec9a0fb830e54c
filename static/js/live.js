// Listens to the campaign's stream, and has the page refreshed when it is behind.
//
// It reads `data-news` (the stream's address) and `data-updates` (the count that the page shows),
// and calls `refreshPage()`. Other scripts may call `checkPage()`.
const SILENCE_MS = 35000; // the server speaks every 15 seconds
const RETRY_MS = 1000;
const BUSY_MS = 50;

let stream = null;
let reconnection = null;
let failures = 0;
let heard = 0; // the latest count on the stream
let inDoubt = false; // the page may be wrong, whatever its count
let isCatchingUp = false;

const shownUpdates = () => Number(page().dataset.updates);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function catchUp() {
  if (isCatchingUp) return;
  isCatchingUp = true;
  while (!document.hidden && (inDoubt || heard > shownUpdates())) {
    const [asked, doubted] = [heard, inDoubt];
    inDoubt = false;
    const outcome = await refreshPage();
    if (outcome === "leaving") return hangUp();
    if (outcome === "shown") {
      // A page fetched after the news is the last word on it, even if a restore lowered the count.
      if (heard === asked) heard = 0;
    } else {
      inDoubt ||= doubted;
      await pause(outcome === "busy" ? BUSY_MS : RETRY_MS);
    }
  }
  isCatchingUp = false;
}

// Refreshes the page as soon as that can be done. Its answer also tells one who is shut out why.
function checkPage() {
  if (!page().dataset.address) return;
  inDoubt = true;
  catchUp();
}

function hangUp() {
  clearTimeout(reconnection);
  stream?.close();
}

function after(ms, next) {
  clearTimeout(reconnection);
  reconnection = setTimeout(next, ms);
}

// One break is nothing to report: a server restarts, or ends each stream after its first event.
function onBreak() {
  hangUp();
  failures += 1;
  if (failures > 1) checkPage();
  after(Math.min(failures, 5) * RETRY_MS, listen);
}

// A browser opens only six connections to a host, so a hidden tab gives its own up.
function listen() {
  hangUp();
  const address = page().dataset.news;
  if (!address || document.hidden) return;
  let isFirst = true;
  stream = new EventSource(address);
  stream.onerror = onBreak;
  stream.onmessage = ({ data }) => {
    after(SILENCE_MS, onBreak);
    failures = 0;
    heard = Number(data);
    inDoubt ||= isFirst && heard < shownUpdates();
    isFirst = false;
    catchUp();
  };
  after(SILENCE_MS, onBreak);
}

on("visibilitychange", listen);
on("visibilitychange", catchUp);
addEventListener("online", listen);
addEventListener("offline", checkPage);
addEventListener("pagehide", hangUp);
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  isCatchingUp = false; // it may have been left on its way to another page
  checkPage();
  listen();
});
listen();
