// Goes to the views, drawers and picks that `hx-boost` fetches. Each has an address, so Back and a reload work.
import { attribute, find, findAll, focusInPlace, get, on, page, setBusy, within } from "./dom.js";
import { rest, scrollAfresh } from "./tap_guard.js";
import { showHint } from "./notices.js";
import { onDrawn, partOf, show, shown } from "./screen.js";
import { hasPage, isLeaving, noteFetched, receive } from "./swaps.js";
import { outbox } from "./table.js";
import { say } from "./words.js";

/** @type {Map<string, number>} How far down each view was left. */
const scrolls = new Map();
/** @type {((isShown: boolean) => void)[]} */
const watchers = [];
/** @type {XMLHttpRequest | null} */
let underWay = null;
/** @type {HTMLElement | null} The link that opened the drawer. */
let opener = null;
let lastAddress = shown("address");

export const isVisiting = () => Boolean(underWay);

/** @param {(isShown: boolean) => void} watcher */
export const onVisited = (watcher) => watchers.push(watcher);

/** @param {string} address */
export const drawerAt = (address) => partOf(address, "open") + (partOf(address, "key") && `|${partOf(address, "key")}`);

/**
 * Goes to an address without adding a step to the browser's history.
 * @param {string} address
 */
export const revisit = (address) => htmx.ajax("GET", address, { source: page() }).catch(() => {});

/**
 * Shows another place on the same screen. Any visit that is under way is given up.
 * @param {HTMLElement} fresh
 * @param {{ isNewStep: boolean }} options
 */
export function arrive(fresh, { isNewStep }) {
  const [from, to] = [shown("address"), attribute(fresh, "data-address")];
  const isOtherView = partOf(to, "view") !== partOf(from, "view");
  const isOtherDrawer = drawerAt(to) !== drawerAt(from);
  const hasMoved = attribute(fresh, "data-last-move-revision") !== shown("last-move-revision");
  if (isNewStep && (isOtherView || (isOtherDrawer && drawerAt(to)))) addStep(to);
  scrolls.set(partOf(from, "view"), scrollY);
  if (underWay?.readyState !== XMLHttpRequest.DONE) underWay?.abort();
  show(fresh);
  rest(hasMoved ? "update" : "visit");
  if (isOtherView) scrollAfresh(scrolls.get(partOf(to, "view")) ?? 0);
  if (isOtherDrawer) focusAfterDrawer(from);
}

/**
 * A drawer's step is used again once it has shut, so that Back never wades through old ones.
 * @param {string} address
 */
function addStep(address) {
  const step = history.state?.isDrawer ? "replaceState" : "pushState";
  history[step]({ isDrawer: Boolean(drawerAt(address)) }, "", address);
}

/**
 * Focus goes back to what opened the drawer that has gone, or else into the one that has come.
 * @param {string} from
 */
function focusAfterDrawer(from) {
  const drawer = find(".drawer");
  const link = drawerAt(from) ? linkTo(drawerAt(from), drawer ?? page()) : null;
  drawer?.scrollTo(0, 0);
  if (drawer) (link ?? get("#drawer-name")).focus();
  else focusInPlace(link ?? find("#menu > summary"));
}

/**
 * Returns a link in sight that opens this drawer: the one that did, if it is still there.
 * @param {string} drawer
 * @param {HTMLElement} root
 */
function linkTo(drawer, root) {
  const links = [...(opener ? [opener] : []), ...findAll("a[hx-boost]", root)];
  const inSight = links.filter((each) => each.offsetParent && !each.closest("[inert], #menu"));
  return inSight.find((each) => drawerAt(attribute(each, "href")) === drawer);
}

/**
 * @param {XMLHttpRequest} xhr
 * @param {{ url: string, isNewStep: boolean }} asked
 */
async function follow(xhr, { url, isNewStep }) {
  const [saved, updates] = [[...outbox.saved], shown("updates")];
  let [isAborted, isOvertaken] = [false, false];
  xhr.addEventListener("abort", () => (isAborted = true));
  underWay = xhr;
  setBusy("page", true);
  await receive(xhr, (fresh) => {
    isOvertaken = shown("updates") !== updates && Number(fresh.dataset.updates) < Number(shown("updates"));
    if (isOvertaken) return false;
    outbox.noteShown(saved);
    arrive(fresh, { isNewStep });
    return true;
  });
  if (underWay !== xhr) return;
  underWay = null;
  if (isOvertaken) return void revisit(url);
  if (!isAborted) noteFetched(xhr);
  if (isLeaving()) return;
  if (!isAborted && !hasPage(xhr)) showHint(say("cannotOpen"));
  setBusy("page", false);
  for (const watcher of watchers) watcher(hasPage(xhr));
}

on("htmx:beforeSend", ({ detail: { xhr, elt, boosted, pathInfo } }) => {
  if (boosted || elt === page()) follow(xhr, { url: pathInfo.finalRequestPath, isNewStep: Boolean(boosted) });
});

/** @param {MouseEvent} event */
function noteOpener(event) {
  const link = within(event, "a[hx-boost]");
  link?.closest("#menu")?.removeAttribute("open");
  if (link && !find(".drawer")) opener = link;
}

on("click", noteOpener, { capture: true });

onDrawn(() => {
  if (!find("#dock") || !shown("address") || shown("address") === lastAddress) return;
  lastAddress = shown("address");
  if (lastAddress !== location.pathname + location.search) history.replaceState(history.state, "", lastAddress);
});
