// Fetches this page again from its `data-address`, for live.js.

// Gives "shown", "busy" (ask again in a moment), "failed", or "leaving" for another page.
async function refreshPage() {
  const shown = page();
  const { address } = shown.dataset;
  // A tap's answer is newer than anything asked for before it, and says the last word.
  // A button that was swapped while pressed would never be clicked.
  const busy = ".htmx-request, form[data-sent], button:active";
  const isOvertaken = () => page() !== shown || shown.querySelector(busy);
  if (isOvertaken()) return "busy";
  const { html, elsewhere } = await fetchPage(address).catch(() => ({}));
  if (elsewhere) {
    location.assign(elsewhere);
    return "leaving";
  }
  if (isOvertaken()) return "busy";
  if (html) showUpdate(html);
  showReach(Boolean(html));
  return html ? "shown" : "failed";
}

async function fetchPage(address) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), htmx.config.timeout);
  const reply = await fetch(address, { headers: { "HX-Request": "true" }, signal: patience.signal });
  // A whole page says why a visitor is no longer let in.
  const elsewhere = [403, 404, 410].includes(reply.status) ? address : reply.headers.get("HX-Redirect");
  return { elsewhere, html: reply.ok && (await reply.text()) };
}
