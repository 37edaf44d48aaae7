// The live log. It asks for what follows the last entry that it has, so nothing is missed or doubled.

import { showLatest } from "./latest.js";
import { parse } from "./markup.js";
import { refresh } from "./pages.js";
import { call, pause, view } from "./server.js";

const SILENCE_MILLISECONDS = 25_000; // the server speaks at least every ten seconds
const RETRY_MILLISECONDS = 1000;
const MOST_SHOWN = 300;
const RESTORED = 409;

let newest = 0;
let askings = 0;
let restoring = false;
let connection = new AbortController();

const list = () => document.getElementById("log");

export async function start() {
  await showEarlier();
  newest = Number(list().firstElementChild?.dataset.id ?? 0);
  showLatest(list().querySelector(".entry"));
  // A hidden tab lets go, since a browser allows only six connections to one server.
  document.addEventListener("visibilitychange", () => connection.abort());
  addEventListener("online", () => connection.abort());
  keepFollowing();
}

/** The page that restores the campaign must hear the answer before it loads again. */
export async function holdReload(restore) {
  restoring = true;
  await restore().finally(() => (restoring = false));
}

export async function showEarlier(before = "") {
  const entries = parse(await view(`entries?before=${before}`));
  if (([...list().querySelectorAll(".entry")].at(-1)?.dataset.id ?? "") !== before) return;
  list().querySelector(".earlier")?.remove();
  list().append(...entries);
}

async function keepFollowing() {
  for (let first = true; list(); first = false) {
    if (!document.hidden) await follow(first).catch(() => {});
    report(document.hidden ? "" : "Reconnecting…");
    await pause(RETRY_MILLISECONDS);
  }
}

async function follow(first) {
  const own = (connection = new AbortController());
  let watchdog = setTimeout(() => own.abort(), SILENCE_MILLISECONDS);
  const loggedAt = encodeURIComponent(list().querySelector("time")?.dateTime ?? "");
  const response = await call(`/views/events?after=${newest}&logged_at=${loggedAt}`, { signal: own.signal }).catch((error) => {
    if (error.status === RESTORED && !restoring) location.reload();
    throw error;
  });
  report("");
  showAsked();
  if (!first) refresh();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => own.abort(), SILENCE_MILLISECONDS);
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop();
    for (const line of lines) if (line.startsWith("data: ")) receive(JSON.parse(line.slice(6)));
  }
}

function receive({ id, html, said, reverses, changes, asks }) {
  newest = id;
  const [entry] = parse(html);
  entry.dataset.id = id;
  entry.classList.add("new");
  list().prepend(entry);
  for (const each of reverses ? document.querySelectorAll(".entry") : []) {
    if (reverses[0] <= each.dataset.id && each.dataset.id <= reverses[1]) each.classList.toggle("undone", entry.dataset.kind === "undo");
  }
  trim();
  showLatest(entry);
  announce(said);
  if (changes || isAwaited(entry)) refresh();
  if (asks) showAsked();
}

/** A player who holds an optional effect is offered it after each of their rolls. */
function isAwaited(entry) {
  const who = document.querySelector("[data-awaits-rolls]")?.dataset.awaitsRolls;
  return JSON.parse(entry.dataset.people).includes(who);
}

function trim() {
  const entries = [...list().children];
  if (entries.length <= MOST_SHOWN) return;
  for (const entry of entries.splice(MOST_SHOWN / 2)) entry.remove();
  showEarlier(entries.at(-1).dataset.id).catch(() => {});
}

/** Marks the first tab while the GM is waiting for this player. */
async function showAsked() {
  const badge = document.getElementById("asked");
  const turn = ++askings;
  const open = badge && (await call("/api/requests").then((answer) => answer.json(), () => null));
  if (open && turn === askings) badge.hidden = !open.requests.some((each) => each.waiting.includes(badge.dataset.who));
}

function announce(said) {
  const announcer = document.getElementById("announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: said }));
  if (announcer.children.length > 10) announcer.firstChild.remove();
}

function report(trouble) {
  const status = document.getElementById("connection");
  if (status) status.textContent = trouble;
}
