// What became of this device's taps. It lies on the dock, or at the head of an open drawer.
const SLOW_MS = 1500;
const HINT_MS = 3000;
const NAMED_TAPS = 3;

const trouble = document.getElementById("trouble");

let isReached = true;
let isSlow = false;
let slowing = null;
let hint = "";
let hinting = null;

function notice(template, title, detail) {
  const copy = document.getElementById(template).content.firstElementChild.cloneNode(true);
  copy.querySelector("b").textContent = title;
  copy.querySelector("small").textContent = detail;
  return copy;
}

// A page of no campaign, such as the one for a guest who was removed, shows every refusal.
const refusedHere = () => refusals.all().filter((each) => !campaign || each.campaign === campaign);

// Taps that were refused for one reason share a notice.
function refusedNotices() {
  const byReason = new Map();
  for (const each of refusedHere()) byReason.set(each.reason, [...(byReason.get(each.reason) ?? []), each]);
  return [...byReason].map(([reason, taps]) => {
    const names = taps.map(({ name }) => name).join(", ");
    const shown = notice("refused-notice", `Not saved: ${names}`, reason);
    shown.querySelector("button").dataset.dismisses = taps.map(({ id }) => id).join(" ");
    return shown;
  });
}

function waitingNotice(waiting) {
  if (isReached && !isSlow) return null;
  if (!waiting.length) return notice("waiting-notice", "Loremark is out of reach", "Taps are kept until it is back.");
  const names = waiting.slice(-NAMED_TAPS).map(({ name }) => name).join(", ");
  const more = waiting.length > NAMED_TAPS ? ` and ${waiting.length - NAMED_TAPS} more` : "";
  return notice("waiting-notice", "Waiting for the network", `Kept to send: ${names}${more}`);
}

// A tap that is answered at once needs no notice.
function timeTheWait(waiting) {
  if (waiting.some((tap) => tap.isSent)) {
    slowing ??= setTimeout(() => {
      isSlow = true;
      if (isReached) announce("Waiting for the network.");
      showNotices();
    }, SLOW_MS);
  } else {
    clearTimeout(slowing);
    [slowing, isSlow] = [null, false];
  }
}

function showNotices() {
  const waiting = outbox.all();
  timeTheWait(waiting);
  const hinted = hint && element("p", { className: "outcome hint", textContent: hint });
  const fresh = trouble.cloneNode();
  fresh.append(...[hinted, ...refusedNotices(), waitingNotice(waiting)].filter(Boolean));
  morph(trouble, fresh);
  const home = document.querySelector(".drawer") ?? document.getElementById("outcomes") ?? document.body;
  if (trouble.parentElement !== home) home.prepend(trouble);
}

function showReach(hasAnswered) {
  if (hasAnswered === isReached) return;
  isReached = hasAnswered;
  announce(isReached ? "Loremark is back." : "Loremark is out of reach. Taps are kept until it is back.");
  showNotices();
}

// For a tap that could change nothing, and so has lost nothing.
function showHint(text) {
  hint = text;
  announce(text);
  showNotices();
  clearTimeout(hinting);
  if (text) hinting = setTimeout(() => showHint(""), HINT_MS);
}

on("page:drawn", showNotices);
on("click", ({ target }) => {
  const ids = target.closest("[data-dismisses]")?.dataset.dismisses;
  if (!ids) return;
  for (const id of ids.split(" ")) refusals.remove({ id });
  showNotices();
  focusInPlace(document.querySelector("#drawer-name") ?? document.querySelector(".current > h2"));
  rest("visit"); // a double tap must not reach what lay beneath
});
