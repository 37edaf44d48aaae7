// Shows the page that the address names, and keeps it current.

import { restoreChoices, saveChoices, showFolded } from "./choices.js";
import { forgetDialog } from "./dialogs.js";
import { keepDraft, offerDraft } from "./draft.js";
import { patch } from "./markup.js";
import { errorLine, placeRefusal } from "./messages.js";
import { previewAll } from "./previews.js";
import { isPassing, pause, view } from "./server.js";
import { AFTER_A_TAP, steadily, wasTappedIn } from "./steady.js";

const GAP_MILLISECONDS = 150;
const RETRY_MILLISECONDS = 1500;
const POLL_MILLISECONDS = 3000;

let visit = 0;
let refreshing = false;
let outdated = false;

const main = () => document.getElementById("main");

// Links are no part of the log, so nothing says when they change.
setInterval(() => !document.hidden && document.querySelector("[data-polled]") && refresh(), POLL_MILLISECONDS);

export function go(address, { answering = false } = {}) {
  forgetDialog();
  history.pushState(null, "", address);
  return show({ arriving: true, answering });
}

export async function show({ arriving = false, answering = false, keeping = false } = {}) {
  const thisVisit = ++visit;
  const { pathname, search } = location;
  const name = document.querySelector("[data-unstarted]") ? "start" : ["/", "/log"].includes(pathname) ? "home" : pathname.slice(1);
  if (!keeping) main().setAttribute("aria-busy", "true");
  keepDraft();
  const html = await view(name + search).catch((error) => {
    const passing = isPassing(error);
    if (passing) setTimeout(refresh, RETRY_MILLISECONDS);
    // A page that cannot be refreshed just now is better left as it is.
    return keeping && passing ? null : `<h1>Not available</h1>${errorLine(error).outerHTML}<p><a href="/">Go to the first page</a></p>`;
  });
  if (thisVisit !== visit || !main()) return;
  main().removeAttribute("aria-busy");
  if (html === null) return;
  if (keeping) steadily(() => update(html));
  else steadily(() => replace(html, arriving, answering), AFTER_A_TAP);
  previewAll(main());
  document.title = `${main().querySelector("h1").textContent} · Rollwright`;
}

function update(html) {
  const before = new Set([...main().children].map((card) => card.id));
  patch(main(), html);
  showFolded();
  // A card that comes of a tap in another one is brought into view.
  for (const card of main().querySelectorAll("[data-follows]")) {
    if (!before.has(card.id) && wasTappedIn(card.dataset.follows)) card.scrollIntoView({ block: "nearest" });
  }
}

function replace(html, arriving, answering) {
  const { pathname } = location;
  saveChoices();
  document.body.dataset.page = pathname; // first, since a hidden table cannot be fitted
  main().replaceChildren();
  patch(main(), html);
  restoreChoices();
  showFolded();
  offerDraft();
  for (const tab of document.querySelectorAll("[data-covers]")) {
    tab.setAttribute("aria-current", tab.dataset.covers.split(" ").includes(pathname) ? "page" : "false");
  }
  if (arriving) {
    const start = pathname === "/log" ? document.getElementById("log") : main().querySelector("[autofocus]");
    (start ?? main()).focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  const refusal = placeRefusal(main());
  refusal?.scrollIntoView({ block: "nearest" });
  if (answering && !refusal) main().querySelector("[data-answer]")?.scrollIntoView();
}

/** Bring the page up to date. A burst of changes costs two requests. */
export async function refresh() {
  outdated = true;
  if (refreshing) return;
  refreshing = true;
  while (outdated) {
    if (!document.querySelector("[aria-busy]")) {
      outdated = false;
      if (main() && !main().querySelector("[data-still]")) await show({ keeping: true });
    }
    await pause(GAP_MILLISECONDS);
  }
  refreshing = false;
}
