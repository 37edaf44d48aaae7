// A character in the making stays on the device, so it outlives the link that it was begun with.

export function keepDraft() {
  const query = new URLSearchParams(location.search);
  if (location.pathname === "/build" && (query.has("answer") || query.has("given"))) localStorage.draft = location.search;
}

export function offerDraft() {
  const offer = document.querySelector("[data-draft]");
  if (!offer || !draftName()) return;
  offer.setAttribute("href", `/build${localStorage.draft}`);
  offer.textContent = `Carry on with ${draftName()}`;
  offer.hidden = false;
}

export const draftName = () => new URLSearchParams(localStorage.draft).get("name");

export function dropDraft(joined) {
  if (draftName()?.trim() === joined) localStorage.removeItem("draft");
}

export function finishDraft(joined) {
  dropDraft(joined);
  sessionStorage.built = joined;
}

/** Going back to the builder's pages for someone who has joined leads to the table. */
export function leaveFinishedBuild() {
  const isPlayer = Boolean(document.querySelector(".seat")?.dataset.who);
  const isBuilt = new URLSearchParams(location.search).get("name")?.trim() === (sessionStorage.built ?? null);
  if (location.pathname === "/build" && (isPlayer || isBuilt)) history.replaceState(null, "", "/");
}
