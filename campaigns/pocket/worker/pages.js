// The pages that need no Python.
import { SHELL, WORDS } from "./contents.js";
import { ROOT } from "./files.js";

const LANGUAGE = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in WORDS) ?? "en";

const escaped = (text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
const say = (name) => escaped(WORDS[LANGUAGE][name]);

const HOME_LINK = `<a href="${ROOT}">${say("home")}</a>`;

// Python's last line is its error's class, and then the words. Those may lack a full stop.
export function reasonFor(error) {
  if (error.name === "QuotaExceededError") return WORDS[LANGUAGE].full;
  const lastLine = String(error.message ?? error).trim().split("\n").at(-1);
  return lastLine.replace(/^[\w.]+Error: /, "").replace(/\.?$/, ".");
}

function page(content, status) {
  const shell = SHELL.replace('lang="en"', `lang="${LANGUAGE}"`);
  const html = shell.replace("$CONTENT", () => content).replaceAll("$ROOT", () => ROOT);
  return new Response(html, { status, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// It loads nothing else, since the worker answers nobody while Python starts.
export const wakingPage = () =>
  page(
    `<p id="step" role="status">${say("waking")}</p><progress aria-labelledby="step"></progress>
    <script>fetch("${ROOT}pocket/awake").finally(() => location.reload());</script>`,
    200,
  );

// The table's script shows the words in `[data-reason]` beside the tap's name.
export const notSavedPage = (error) =>
  page(
    `<p class="failure" role="alert"><b>${say("notSaved")}</b>
    <span data-reason>${escaped(reasonFor(error))}</span></p>
    <p>${say("unchanged")}</p><p>${HOME_LINK}</p>`,
    503,
  );

export const brokenPage = (error) =>
  page(
    `<p role="alert"><b>${say("notOpened")}</b> ${escaped(reasonFor(error))}</p>
    <p>${say("doNotClear")}</p>
    <p><a href="">${say("tryAgain")}</a></p>
    <p>${say("restore")}</p>
    <p><a href="${ROOT}pocket/database">${say("database")}</a></p>
    <p><a href="${ROOT}pocket/copy">${say("copy")}</a></p>`,
    500,
  );

export function databaseFile(bytes, name) {
  if (!bytes?.length) return page(`<p>${say("noFile")}</p><p>${HOME_LINK}</p>`, 404);
  const headers = {
    "Content-Type": "application/vnd.sqlite3",
    "Content-Disposition": `attachment; filename=${name}`,
    "Content-Length": bytes.length,
  };
  return new Response(bytes, { headers });
}
