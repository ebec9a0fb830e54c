// The small things that HTML cannot do. Every page works without them. It builds on swap.js.
const YEAR_S = 365 * 24 * 60 * 60;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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

// A grid is one stop for the Tab key, and the arrow keys move within it.
function rove(square) {
  for (const each of document.querySelectorAll("[data-square]")) each.tabIndex = each === square ? 0 : -1;
}

function stepFrom(square, [right, down]) {
  const turned = getComputedStyle(square.closest(".log")).writingMode !== "horizontal-tb";
  const [rows, columns] = turned ? [-right, down] : [down, right];
  const [row, column] = square.dataset.square.split("-");
  const name = `${String.fromCharCode(row.charCodeAt(0) + rows)}-${Number(column) + columns}`;
  return document.querySelector(`[data-square="${CSS.escape(name)}"]`);
}

function prepare() {
  for (const button of document.querySelectorAll("[data-print], [data-timer] button")) button.hidden = false;
  rove(document.querySelector("[data-square][aria-pressed]") ?? document.querySelector("[data-square]"));
  drawTimer();
}

const closePanel = () => openPanel()?.parentElement.removeAttribute("open");

prepare();
setInterval(drawTimer, 250);
document.addEventListener("htmx:afterSwap", prepare);

// The address holds the search, so that Back, a reload and a live update all keep it.
document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target.id === "results") history.replaceState(null, "", detail.xhr.responseURL);
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-square]")) rove(target);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") {
    openPanel()?.previousElementSibling.focus();
    closePanel();
    document.querySelector(".dock button[form=let-go]")?.click();
  } else if (key in ARROWS && target.matches("[data-square]")) {
    event.preventDefault();
    stepFrom(target, ARROWS[key])?.focus();
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-timer] button")) startTimer(target.closest("[data-timer]"));
  if (target.matches("[data-select]")) target.select();
  if (!target.closest(".dock")) closePanel();
});
