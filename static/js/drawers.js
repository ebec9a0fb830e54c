// Opens the number pad, and shuts any drawer, without the network. Keeps the focus inside an open one.
import { attribute, find, findAll, fromTemplate, get, on, textOf, within } from "./dom.js";
import { checkPage } from "./live.js";
import { onDrawing, partOf, servedCopy, shown } from "./screen.js";
import { arrive, drawerAt, revisit } from "./visits.js";

const CONTROLS = "a[href], button, input, select, textarea, summary";
const COUNTER_ATTRIBUTES = ["data-mark", "data-name", "data-number", "data-low", "data-high"];

/** @type {{ drawer: HTMLElement, lastMoveRevision: string } | null} What the pad was opened over. */
let covered = null;

/**
 * Returns the served page with this drawer over it, or with none.
 * @param {HTMLElement | null} drawer
 * @param {string} address
 */
function pageWith(drawer, address) {
  const fresh = servedCopy();
  find("#drawer", fresh)?.remove();
  for (const each of findAll(":scope > :not(main), main > *", fresh)) each.toggleAttribute("inert", Boolean(drawer));
  if (drawer) get("main", fresh).append(drawer);
  fresh.dataset.address = address;
  return fresh;
}

/**
 * @param {HTMLElement} counter It has the `COUNTER_ATTRIBUTES`.
 * @param {string} address The pad's own, from which the server then fills in its hint and its link.
 */
function openPad(counter, address) {
  const [drawer, key] = [fromTemplate("blank-pad"), attribute(counter, "data-mark")];
  get("[data-pad]", drawer).setAttribute("id", `pad-${key}`);
  get("[data-numeral-of]", drawer).textContent = textOf(find(".numeral", counter));
  get("[data-numeral-of]", drawer).dataset.numeralOf = key;
  openOverCounter(drawer, counter, { address, part: "key" });
}

/**
 * Aims a blank drawer's form at a counter, and opens the drawer.
 * @param {HTMLElement} drawer
 * @param {HTMLElement} counter It has the `COUNTER_ATTRIBUTES`.
 * @param {{ address: string, part: string }} place The drawer's address, and the part of it that names the drawer.
 */
export function openOverCounter(drawer, counter, { address, part }) {
  const form = get("form", drawer);
  for (const name of COUNTER_ATTRIBUTES) form.setAttribute(name, attribute(counter, name));
  get("[name=key]", form).setAttribute("value", attribute(counter, "data-mark"));
  get("[name=revision]", form).setAttribute("value", shown("revision"));
  get("#drawer-name bdi", drawer).textContent = attribute(counter, "data-name");
  for (const link of findAll("a[data-shuts]", drawer)) link.setAttribute("href", without(part, address));
  const beneath = find("#drawer") && find("#drawer", servedCopy());
  covered = beneath && { drawer: beneath, lastMoveRevision: shown("last-move-revision") };
  arrive(pageWith(drawer, address), { isNewStep: true });
  checkPage();
}

export function shutDrawer() {
  const beneath = attribute(get("a[data-shuts]"), "href");
  const isOverAnother = Boolean(partOf(beneath, "open"));
  const drawer = isOverAnother && covered?.lastMoveRevision === shown("last-move-revision") ? covered.drawer : null;
  covered = null;
  arrive(pageWith(drawer, drawer ? beneath : without("open", beneath)), { isNewStep: false });
  if (drawer) checkPage();
  else if (isOverAnother) revisit(beneath);
}

/**
 * @param {string} part
 * @param {string} address
 */
function without(part, address) {
  const url = new URL(address, location.href);
  url.searchParams.delete(part);
  return `${url.pathname}?${url.searchParams}`;
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement} drawer
 */
function trapFocus(event, drawer) {
  const controls = findAll(CONTROLS, drawer).filter(isTabStop);
  const [first, last, focused] = [controls[0], controls[controls.length - 1], document.activeElement];
  const isAtTheEnd = event.shiftKey ? focused === first || focused?.id === "drawer-name" : focused === last;
  if (!isAtTheEnd && drawer.contains(focused)) return;
  event.preventDefault();
  (event.shiftKey ? last : first).focus();
}

/** @param {HTMLElement} control */
function isTabStop(control) {
  const isFoldedAway = control.closest("details:not([open])") && !control.matches("summary");
  return control.tabIndex >= 0 && !control.matches(":disabled") && control.offsetParent && !isFoldedAway;
}

on("htmx:confirm", (event) => {
  const { elt } = event.detail;
  const counter = elt.matches("a[data-opens-pad]") && elt.closest("[data-number]");
  if (!(counter instanceof HTMLElement)) return;
  event.preventDefault();
  openPad(counter, attribute(elt, "href"));
});

on("click", (event) => {
  if (!within(event, "a[data-shuts]")) return;
  event.preventDefault();
  shutDrawer();
});

on("keydown", (event) => {
  const drawer = find(".drawer");
  if (drawer && event.key === "Tab") trapFocus(event, drawer);
  if (drawer && event.key === "Escape") shutDrawer();
  if (event.key === "Escape") find("#line-drawer > .shade")?.click(); // the server shuts that one
});

onDrawing((copy) => find(".drawer", copy)?.setAttribute("aria-modal", "true"));

addEventListener("popstate", () => {
  if (!find("#dock")) return;
  const [from, to] = [shown("address"), location.href];
  const isOtherView = partOf(to, "view") !== partOf(from, "view");
  if (!isOtherView && drawerAt(to) === drawerAt(from)) return;
  if (find(".drawer") && !isOtherView && !drawerAt(to)) shutDrawer();
  else revisit(to);
});
