// The small things that HTML cannot do. Every page works without them.
import { attribute, element, find, findAll, get, on, setBusy, within } from "./dom.js";
import { showReach } from "./notices.js";
import { onDrawn } from "./screen.js";
import { announce, say, whatIsNew } from "./words.js";

const YEAR_S = 365 * 24 * 60 * 60;
const TICK_MS = 250;
const PATIENCE_MS = 10000;

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `loremark_zone=${timeZone}; path=/; max-age=${YEAR_S}; samesite=lax`;

let wasTimerRunning = false;

// A timer keeps its deadline and not a count, so it outlasts a swap, a reload or a locked screen.
const deadlineKey = (/** @type {HTMLElement} */ timer) => `timer-${timer.dataset.key}`;

/** @param {HTMLElement} timer */
function startTimer(timer) {
  sessionStorage.setItem(deadlineKey(timer), String(Date.now() + Number(timer.dataset.timer) * 1000));
  drawTimer();
}

function drawTimer() {
  const timer = find("[data-timer]");
  if (!timer) return;
  const deadline = Number(sessionStorage.getItem(deadlineKey(timer)));
  const left = deadline ? Math.ceil((deadline - Date.now()) / 1000) : Number(timer.dataset.timer);
  const text = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : say("timeIsUp");
  if (left <= 0 && wasTimerRunning) announce(text);
  wasTimerRunning = left > 0;
  setText(get("[role=timer]", timer), text);
  if (deadline) setText(get("button", timer).lastChild, say("startAgain"));
}

/**
 * @param {Node | null} node
 * @param {string} text
 */
function setText(node, text) {
  if (node && node.textContent !== text) node.textContent = text;
}

function prepare() {
  for (const button of findAll("[data-print], [data-timer] button")) button.hidden = false;
  drawTimer();
}

prepare();
setInterval(drawTimer, TICK_MS);
onDrawn(prepare);

// The address holds the search, so that Back and a reload keep it.
on("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id !== "results") return;
  history.replaceState(null, "", detail.xhr.responseURL);
  announce(whatIsNew());
  showReach(true);
});
on("htmx:sendError", ({ detail }) => detail.target.id === "results" && showReach(false));

on("keydown", ({ key }) => {
  const menu = find("#menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.removeAttribute("open");
  get("summary", menu).focus();
});

on("click", (event) => {
  const [timer, field] = [within(event, "[data-timer]"), within(event, "[data-select]")];
  if (within(event, "[data-print]")) print();
  if (timer && within(event, "button")) startTimer(timer);
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
});

/**
 * Work on a long journal takes a while. Its form says so until the next page comes.
 * @param {HTMLElement} form
 */
function showWorking(form) {
  const worker = form.closest("[data-working]");
  if (!worker) return null;
  const textContent = say("longWork", { doing: attribute(worker, "data-working") });
  const notice = element("p", { className: "notice", textContent });
  form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
  announce(textContent);
  return notice;
}

// A plain form is sent once, however often its button is tapped while the answer is on its way.
on("submit", (event) => {
  const form = within(event, "form[method=post]");
  if (event.defaultPrevented || !form) return;
  if (form.hasAttribute("data-sent")) return event.preventDefault();
  form.setAttribute("data-sent", "");
  setBusy("page", true);
  const notice = showWorking(form);
  const allowAgain = () => {
    form.removeAttribute("data-sent");
    setBusy("page", false);
    notice?.remove();
  };
  if (!notice) setTimeout(allowAgain, PATIENCE_MS);
  addEventListener("pagehide", allowAgain, { once: true });
});
