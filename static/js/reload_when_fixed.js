// Mending a pack's files is no change to a campaign, so no stream tells of it. Its page has to ask.
const ASK_EVERY_MS = 3000;

setInterval(async () => {
  if (document.hidden) return;
  // While the pack is faulty, a request for part of the table is sent back to the whole page.
  const reply = await fetch(location.pathname, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (reply?.ok && !reply.headers.has("HX-Redirect")) location.reload();
}, ASK_EVERY_MS);
