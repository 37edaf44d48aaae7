// On a phone the log is a page of its own, so its newest entry is repeated above the tabs.
// The result of one's own tap stays there too for a while, whatever follows it.

const KEPT_MILLISECONDS = 20_000;
const EXPECTED_MILLISECONDS = 10_000;

let expectedUntil = 0;
let own = { entry: null, until: 0 };

const me = () => document.querySelector(".seat").dataset.who;

export function expectResult() {
  expectedUntil = Date.now() + EXPECTED_MILLISECONDS;
}

export function showLatest(entry) {
  const strip = document.getElementById("latest");
  strip.hidden = !entry;
  if (!entry) return;
  if (Date.now() < expectedUntil && (!me() || JSON.parse(entry.dataset.people).includes(me()))) {
    own = { entry, until: Date.now() + KEPT_MILLISECONDS };
    expectedUntil = 0;
    entry.parentElement.scrollTo(0, 0); // beside the page, the log may have been scrolled away
  }
  const isKept = own.entry !== entry && entry.dataset.kind !== "downtime" && Date.now() < own.until && !own.entry.matches(".undone");
  const shown = isKept ? [gist(own.entry).at(-1), gist(entry)[0]] : gist(entry);
  strip.replaceChildren(...shown.map((each) => each.cloneNode(true)));
  strip.setAttribute("href", entry.dataset.kind === "request" ? "/" : "/log");
}

/** Its first line, and one's own roll in it. A downtime's news is in its other lines. */
function gist(entry) {
  if (entry.dataset.kind === "downtime") return [...entry.querySelectorAll(".lead, .aside")];
  const mine = [...entry.querySelectorAll(".check")].find((each) => each.dataset.who === me());
  return [...new Set([entry.querySelector(".lead, .head"), mine?.querySelector(".head")])].filter(Boolean);
}
