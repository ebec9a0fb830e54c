// Fetches pages: this one again from its `data-address`, or another place on the same screen.
const PATIENCE_MS = 10000;

let version = 0; // grows whenever a page that was asked for earlier may be out of date
let destination = null; // of the visit that is under way

// Rejects if there is no answer in time. The header asks for the page without its surroundings.
async function ask(address, options = {}, headers = {}) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const request = { ...options, headers: { "HX-Request": "true", ...headers }, signal: patience.signal };
  const reply = await fetch(address, request);
  const html = parse(await reply.text());
  clearTimeout(timer);
  const { status } = reply;
  const isJson = reply.headers.get("Content-Type") === "application/json";
  const hasPage = [200, 409, 422].includes(status) && Boolean(html.getElementById("page"));
  return { status, html, isJson, page: hasPage, elsewhere: reply.headers.get("HX-Redirect") };
}

// Gives a reply with a page, or else "failed", or "leaving" for a whole page that says what is wrong.
async function fetchPage(address) {
  const reply = await ask(address).catch(() => ({}));
  const elsewhere = [403, 404, 410].includes(reply.status) ? address : reply.elsewhere;
  if (elsewhere) {
    turnAway(elsewhere);
    return "leaving";
  }
  showReach(Boolean(reply.page) && !silences); // not while a tap goes unanswered
  return reply.page ? reply : "failed";
}

// Gives "shown", "busy" (ask again in a moment), "failed" or "leaving".
async function refreshPage() {
  const asked = version;
  const isOvertaken = () =>
    version !== asked || isSending || destination || isPressing || document.querySelector("form[data-sent]");
  if (isOvertaken()) return "busy";
  const reply = await fetchPage(served.dataset.address);
  if (!reply.page) return reply;
  if (isOvertaken()) return "busy";
  const isOwn = saved.length > 0;
  saved = [];
  version += 1;
  showUpdate(reply.html, { isOwn });
  return "shown";
}

// Gives the page at `address`, for the caller to show, or null if it failed or a later visit has begun.
async function fetchVisit(address) {
  const visit = { address };
  destination = visit;
  let asked, reply;
  do {
    asked = version;
    reply = await fetchPage(address);
  } while (reply.page && destination === visit && version !== asked);
  if (destination !== visit) return null;
  destination = null;
  if (reply === "failed") showHint("That cannot be opened until Loremark is back.");
  if (!reply.page) {
    checkPage();
    return null;
  }
  saved = [];
  version += 1;
  return reply.html;
}
