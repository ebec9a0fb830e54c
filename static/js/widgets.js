// The small things that HTML cannot do. Every page works without them.
document.cookie = `loremark_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

function drawTimer() {
  const timer = document.querySelector("[data-timer]");
  if (!timer) return;
  const deadline = Number(sessionStorage.getItem(`timer-${timer.dataset.key}`));
  const left = deadline ? Math.max(0, Math.ceil((deadline - Date.now()) / 1000)) : Number(timer.dataset.timer);
  const [face, button] = timer.children;
  const text = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time is up";
  if (face.textContent !== text && !left) document.getElementById("announcer").textContent = text;
  face.textContent = text;
  button.hidden = false;
  button.lastChild.textContent = deadline ? "Start again" : "Start the timer";
}
setInterval(drawTimer, 250);

// A grid is one stop for the Tab key, and the arrow keys move within it.
function rove(square) {
  for (const each of document.querySelectorAll("[data-square]")) each.tabIndex = each === square ? 0 : -1;
}

function stepFrom(square, key) {
  const turned = getComputedStyle(square.closest(".log")).writingMode !== "horizontal-tb";
  const [right, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
  const [rows, columns] = turned ? [-right, down] : [down, right];
  const [row, column] = square.dataset.square.split("-");
  const name = `${String.fromCharCode(row.charCodeAt(0) + rows)}-${Number(column) + columns}`;
  return document.querySelector(`[data-square="${CSS.escape(name)}"]`);
}

function prepare() {
  for (const button of document.querySelectorAll("[data-print]")) button.hidden = false;
  rove(["[data-square]:focus", "[data-square][aria-pressed]", "[data-square]"].map((each) => document.querySelector(each)).find(Boolean));
  drawTimer();
}
prepare();
document.addEventListener("htmx:afterSwap", prepare);

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    document.querySelector(".dock details[open] > summary")?.focus();
    document.querySelector(".dock details[open]")?.removeAttribute("open");
    document.querySelector(".dock button[form=let-go]")?.click();
  } else if (event.target.dataset.square && event.key.startsWith("Arrow")) {
    event.preventDefault();
    const next = stepFrom(event.target, event.key) ?? event.target;
    rove(next);
    next.focus();
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  if (target.matches("[data-select]")) target.select();
  if (!target.closest(".dock")) document.querySelector(".dock details[open]")?.removeAttribute("open");
  const timer = target.closest("[data-timer] button")?.parentElement;
  if (timer) sessionStorage.setItem(`timer-${timer.dataset.key}`, Date.now() + timer.dataset.timer * 1000);
});
