// The table's views and drawers, without a full load. Each has an address, so Back and a reload work.
const CONTROLS = "a[href], button, input, select, textarea, summary";

const drawer = () => document.querySelector(".drawer");
const partOf = (address, name) => new URL(address, location).searchParams.get(name) ?? "";
const drawerAt = (address) => `${partOf(address, "open")}|${partOf(address, "key")}`;
const shownAddress = () => served.dataset.address;

const scrolls = new Map(); // how far down each view was left
let wayIn = null;
let lastAddress = shownAddress();

// A drawer's step in the history is used again once it has shut, so that Back never wades through old ones.
function addStep(address, isDrawer) {
  const step = history.state?.isDrawer ? "replaceState" : "pushState";
  history[step]({ isDrawer }, "", address);
}

// `shut` is the address of a drawer that has just gone from over the one to be shown.
async function visit(address, { isNewStep, shut }) {
  const reply = await fetchVisit(address);
  if (!reply) return;
  const from = shownAddress();
  const to = reply.getElementById("page").dataset.address;
  const isOtherView = partOf(to, "view") !== partOf(from, "view");
  const isOtherDrawer = drawerAt(to) !== drawerAt(from);
  const hasDrawer = Boolean(reply.querySelector(".drawer"));
  if (isNewStep && (isOtherView || (isOtherDrawer && hasDrawer))) addStep(to, hasDrawer);
  scrolls.set(partOf(from, "view"), scrollY);
  const { movedAt } = page().dataset;
  show(reply);
  rest(movedAt === page().dataset.movedAt ? "visit" : "update");
  if (isOtherView) scrollTo(0, scrolls.get(partOf(to, "view")) ?? 0);
  if (isOtherDrawer) focusAfterDrawer(shut ?? from);
  document.getElementById(new URL(address, location).hash.slice(1))?.scrollIntoView();
}

// Focus goes back to what opened the drawer that has gone, or else into the one that has come.
function focusAfterDrawer(from) {
  const links = [wayIn, ...(drawer() ?? page()).querySelectorAll("[data-opens]")];
  const inSight = links.filter((each) => each?.offsetParent && !each.closest("[inert], #menu"));
  const link = inSight.find((each) => drawerAt(each.href) === drawerAt(from));
  drawer()?.scrollTo(0, 0);
  if (drawer()) (link ?? document.getElementById("drawer-name")).focus();
  else focusInPlace(link ?? document.querySelector("#menu > summary"));
}

// What lies beneath is in the page already, so this needs no network. A drawer beneath is then fetched.
function shutDrawer() {
  const from = shownAddress();
  const beneath = served.querySelector("a[data-shuts]").getAttribute("href");
  served.querySelector("#drawer").remove();
  for (const each of served.querySelectorAll("[inert]")) each.removeAttribute("inert");
  served.dataset.address = withoutDrawer(beneath);
  destination = null;
  version += 1;
  draw();
  rest("visit");
  if (partOf(beneath, "open")) visit(beneath, { isNewStep: false, shut: from });
  else focusAfterDrawer(from);
}

function withoutDrawer(address) {
  const url = new URL(address, location);
  url.searchParams.delete("open");
  return url.pathname + url.search;
}

function trapFocus(event) {
  const controls = [...drawer().querySelectorAll(CONTROLS)].filter(isTabStop);
  const [first, last] = [controls[0], controls.at(-1)];
  const focused = document.activeElement;
  const isAtTheEnd = event.shiftKey ? focused === first || focused.id === "drawer-name" : focused === last;
  if (!isAtTheEnd && drawer().contains(focused)) return;
  event.preventDefault();
  (event.shiftKey ? last : first).focus();
}

function isTabStop(control) {
  const isFoldedAway = control.closest("details:not([open])") && !control.matches("summary");
  return control.tabIndex >= 0 && !control.disabled && control.offsetParent && !isFoldedAway;
}

on("click", (event) => {
  const link = event.target.closest("a[href]");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !isPlain || !isTable() || link.pathname !== location.pathname) return;
  if (link.getAttribute("href").startsWith("#")) return;
  event.preventDefault();
  if (link.hasAttribute("data-shuts")) return shutDrawer();
  const menu = link.closest("#menu");
  if (menu) menu.open = false;
  if (!drawer()) wayIn = link;
  visit(link.href, { isNewStep: true });
});

on("keydown", (event) => {
  if (event.key === "Tab" && drawer()) trapFocus(event);
  if (event.key === "Escape" && drawer()) shutDrawer();
});

on("page:drawing", ({ detail: root }) => root.querySelector(".drawer")?.setAttribute("aria-modal", true));

on("page:drawn", () => {
  if (!isTable() || shownAddress() === lastAddress) return;
  lastAddress = shownAddress();
  history.replaceState(history.state, "", lastAddress);
});

addEventListener("popstate", () => {
  if (!isTable()) return;
  const address = location.href;
  const isOtherView = partOf(address, "view") !== partOf(shownAddress(), "view");
  if (isOtherView || drawerAt(address) !== drawerAt(shownAddress())) {
    if (drawer() && !isOtherView && drawerAt(address) === "|") shutDrawer();
    else visit(address, { isNewStep: false });
  }
});
