// The pages that need no Python.
import { SHELL } from "./contents.js";
import { ROOT } from "./files.js";

const FULL = "This browser has no room left. Free some space on the device, and try again.";
const HOME_LINK = `<a href="${ROOT}">My campaigns</a>`;

const escaped = (text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

// Python's last line is its error's class, and then the words. Those may lack a full stop.
export function reasonFor(error) {
  if (error.name === "QuotaExceededError") return FULL;
  const lastLine = String(error.message ?? error).trim().split("\n").at(-1);
  return lastLine.replace(/^[\w.]+Error: /, "").replace(/\.?$/, ".");
}

function page(content, status) {
  const html = SHELL.replace("$CONTENT", () => content).replaceAll("$ROOT", () => ROOT);
  return new Response(html, { status, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// It loads nothing else, since the worker answers nobody while Python starts.
export const wakingPage = () =>
  page(
    `<p role="status">Waking Loremark…</p><progress aria-label="Waking"></progress>
    <script>fetch("${ROOT}pocket/awake").finally(() => location.reload());</script>`,
    200,
  );

// The table's script shows the words in `[data-reason]` beside the tap's name.
export const notSavedPage = (error) =>
  page(
    `<p class="failure" role="alert"><b>Not saved.</b> <span data-reason>${escaped(reasonFor(error))}</span></p>
    <p>Your campaign has not changed, and you can still export it.</p><p>${HOME_LINK}</p>`,
    503,
  );

export const brokenPage = (error) =>
  page(
    `<p role="alert"><b>Loremark could not open.</b> ${escaped(reasonFor(error))}</p>
    <p>Nothing has been changed. Do not clear this site's data: your campaigns are in it.</p>
    <p><a href="">Try again</a></p>
    <p>Loremark on a computer can restore your campaigns from either of these files.</p>
    <p><a href="${ROOT}pocket/database">Download the database</a></p>
    <p><a href="${ROOT}pocket/copy">Download its copy from before the last upgrade</a></p>`,
    500,
  );

export function databaseFile(bytes, name) {
  if (!bytes?.length) return page(`<p>There is no such file on this device.</p><p>${HOME_LINK}</p>`, 404);
  const headers = {
    "Content-Type": "application/vnd.sqlite3",
    "Content-Disposition": `attachment; filename=${name}`,
    "Content-Length": bytes.length,
  };
  return new Response(bytes, { headers });
}
