// A page that has just changed rests for a moment, so that a tap meant for the old one answers nothing.
//
// `data-resting` says what changed it: this device's "move" or "visit", or another's "mark" or other "update".
const REST_MS = 350;
const DOUBLE_TAP_MS = 450;
const FINGER_PX = 30;

const restingAfter = () => document.documentElement.dataset.resting;

let waking = null;
let lastClick = null;
let clickOnOldPage = null; // the last one before the page changed
let isPressing = false;

function rest(after) {
  const { dataset } = document.documentElement;
  dataset.resting = after;
  clickOnOldPage = lastClick;
  clearTimeout(waking);
  waking = setTimeout(() => delete dataset.resting, REST_MS);
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The second half of a double tap whose first changed the page is the only tap that is dropped in silence.
on("click", (event) => {
  if (!event.detail) return; // it came from a key or a script
  const [first, second] = [clickOnOldPage, { x: event.clientX, y: event.clientY, at: Date.now() }];
  lastClick = second;
  if (!first || !["move", "visit"].includes(restingAfter())) return;
  const isClose = Math.hypot(second.x - first.x, second.y - first.y) < FINGER_PX;
  if (isClose && second.at - first.at < DOUBLE_TAP_MS) swallow(event);
}, true);

// A button that went while it was pressed would never be clicked, so updates wait for the finger.
on("pointerdown", ({ target }) => (isPressing = Boolean(target.closest("button"))));
for (const type of ["pointerup", "pointercancel", "contextmenu", "visibilitychange"]) {
  on(type, () => (isPressing = false));
}
