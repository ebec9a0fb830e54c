// Asks the browser to keep this site's storage. The styles show a warning until it promises to.
export async function askToKeepStorage() {
  const page = document.documentElement;
  if (await navigator.storage?.persisted()) return;
  page.classList.add("may-be-cleared"); // before asking, since Firefox waits for the player's answer
  if (await navigator.storage?.persist()) page.classList.remove("may-be-cleared");
}
