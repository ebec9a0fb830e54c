// Says when a tap was not saved, or Loremark is out of reach. It builds on swap.js.
const SLOW_MS = 1500;

const TROUBLES = {
  none: "",
  away: "Loremark is out of reach, so taps are not saved.",
  slow: "Not saved yet. Waiting for Loremark…",
  // With no answer, there is no telling whether the tap arrived.
  lost: "Not saved. Loremark is out of reach. When it is back, see where the game stands.",
  back: "Loremark is back. Check whether your last tap counted.",
  crossed: "Not saved. The page changed as you tapped. See where the game stands.",
  403: "Not saved. This page has expired, or you may only watch. Reload it.",
  404: "Not saved. This campaign is no longer here.",
  failed: "Not saved. Loremark could not store that. Try again.",
};

const banner = document.getElementById("trouble");
let trouble = "none";

function showTrouble(kind, reason) {
  if (kind !== trouble || reason) banner.textContent = reason || TROUBLES[kind];
  trouble = kind;
}

// An answer that is not swapped in may still say why, such as that the disk is full.
const reasonIn = (html) => words(new DOMParser().parseFromString(html, "text/html").querySelector(".failure"));

banner.addEventListener("click", () => showTrouble("none"));

// The second half of a double tap is dropped in silence, but not a tap that crossed an update.
document.addEventListener("click", ({ target, defaultPrevented }) => {
  if (defaultPrevented && target.closest("[data-resting=update] button")) showTrouble("crossed");
}, true);

// This device's own requests.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const saves = requestConfig.verb === "post";
  const slow = saves && setTimeout(() => showTrouble("slow"), SLOW_MS);
  const unanswered = () => {
    showTrouble(saves ? "lost" : "away");
    checkPage();
  };
  xhr.addEventListener("loadend", () => clearTimeout(slow));
  xhr.addEventListener("error", unanswered);
  xhr.addEventListener("timeout", unanswered);
  xhr.addEventListener("load", () => {
    if ([200, 409, 422].includes(xhr.status)) showTrouble("none");
    else if (!saves || [502, 504].includes(xhr.status)) unanswered();
    else showTrouble(xhr.status in TROUBLES ? xhr.status : "failed", reasonIn(xhr.responseText));
  });
});

// Called after each try at refreshing the page.
function showReach(isReached) {
  const next = isReached ? { away: "none", lost: "back" } : { none: "away", back: "lost" };
  showTrouble(next[trouble] ?? trouble);
}
