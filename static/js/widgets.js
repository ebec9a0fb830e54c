// The small things that HTML cannot do. Every page works without them.
const YEAR_S = 365 * 24 * 60 * 60;

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `loremark_zone=${timeZone}; path=/; max-age=${YEAR_S}; samesite=lax`;

// A timer keeps its deadline and not a count, so it outlasts a swap, a reload or a locked screen.
const deadlineKey = (timer) => `timer-${timer.dataset.key}`;

function startTimer(timer) {
  sessionStorage.setItem(deadlineKey(timer), Date.now() + timer.dataset.timer * 1000);
  drawTimer();
}

function drawTimer() {
  const timer = document.querySelector("[data-timer]");
  if (!timer) return;
  const [face, button] = [timer.querySelector("[role=timer]"), timer.querySelector("button")];
  const deadline = Number(sessionStorage.getItem(deadlineKey(timer)));
  const left = deadline ? Math.ceil((deadline - Date.now()) / 1000) : Number(timer.dataset.timer);
  const text = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time is up";
  // Only a timer that was seen running is heard to end.
  if (left <= 0 && face.textContent.includes(":")) announce(text);
  if (face.textContent !== text) face.textContent = text;
  if (deadline) button.lastChild.data = "Start again";
}

function prepare() {
  for (const button of document.querySelectorAll("[data-print], [data-timer] button")) button.hidden = false;
  drawTimer();
}

prepare();
setInterval(drawTimer, 250);
on("page:drawn", prepare);

// The address holds the search, so that Back and a reload keep it.
on("htmx:afterSwap", ({ target, detail }) => {
  if (target.id !== "results") return;
  history.replaceState(null, "", detail.xhr.responseURL);
  announce(news());
  showReach(true);
});
on("htmx:sendError", () => showReach(false));

on("keydown", ({ key }) => {
  const menu = document.querySelector("#menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

on("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-timer] button")) startTimer(target.closest("[data-timer]"));
  if (target.matches("[data-select]")) target.select();
});

// Work on a long journal takes a while. Its form says so until the next page comes.
function showWorking(form) {
  const doing = form.closest("[data-working]")?.dataset.working;
  if (!doing) return null;
  const textContent = `${doing} A long campaign can take a minute.`;
  const notice = element("p", { className: "notice", textContent });
  form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
  announce(textContent);
  return notice;
}

// A plain form is sent once, however often its button is tapped while the answer is on its way.
on("submit", (event) => {
  const { dataset } = event.target;
  if (event.defaultPrevented || !event.target.matches("[method=post]")) return;
  if ("sent" in dataset) return event.preventDefault();
  dataset.sent = "";
  const notice = showWorking(event.target);
  const allowAgain = () => {
    delete dataset.sent;
    notice?.remove();
  };
  if (!notice) setTimeout(allowAgain, PATIENCE_MS);
  addEventListener("pagehide", allowAgain, { once: true });
});
