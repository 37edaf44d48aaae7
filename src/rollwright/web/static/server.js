// Talks to the table, with this tab's token.

const RETRY_MILLISECONDS = [300, 1000, 2000];
const PATIENCE_MILLISECONDS = 40_000;
const UNANSWERED_MILLISECONDS = 15 * 60_000;
const UNSURE = "The table cannot be reached, so this may not have gone through. Press again: it will not be done twice.";
const UNSURE_BUT_BACK = "The table is back, but this may not have gone through. Press again: it will not be done twice.";
const LONGEST_MARK = 2 ** 16;
const PROBE_MILLISECONDS = 2000;

let probing = false;

export class Refusal extends Error {
  constructor(message, status, field) {
    super(message);
    Object.assign(this, { status, field });
  }
}

/** Move a link's token out of the address bar, where it could be seen or shared by mistake. */
export async function takeSeat() {
  const link = new URLSearchParams(location.hash.slice(1));
  const given = link.has("pass") ? await redeem(link.get("pass")) : link.get("seat");
  // Each tab keeps its own seat. A new tab takes the one that was opened last.
  if (given) keepToken(given);
  else sessionStorage.seat ??= localStorage.seat ?? "";
  history.replaceState(null, "", location.pathname + location.search);
}

const redeem = (pass) => fetch("/pass", { method: "POST", body: pass }).then((answer) => answer.ok && answer.text(), () => null);

export function keepToken(token) {
  sessionStorage.seat = localStorage.seat = token;
}

/** The token that will replace this invitation. The tab makes it, so a lost answer cannot lose it. */
export function ownToken() {
  const name = `after ${sessionStorage.seat}`;
  sessionStorage[name] ??= randomText();
  localStorage[name] ??= sessionStorage[name];
  return sessionStorage[name];
}

/** Move from a used invitation to the link that it became, if that is in `storage` and works. */
export async function takeOwnSeat(storage) {
  const name = `after ${sessionStorage.seat}`;
  const own = storage[name];
  if (!own || !(await works(own))) return false;
  keepToken((localStorage[name] = own));
  return true;
}

export const works = (token) => fetch("/api/me", { headers: bearer(token) }).then((answer) => answer.ok, () => false);

const bearer = (token) => ({ Authorization: `Bearer ${encodeURIComponent(token)}` });

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

export async function call(address, { body, key, signal = AbortSignal.timeout(PATIENCE_MILLISECONDS) } = {}) {
  const headers = { ...bearer(sessionStorage.seat), "Rollwright-Page": "yes" }; // refusals then name our controls
  if (typeof body === "string") headers["Content-Type"] = "application/json";
  if (key) headers["Idempotency-Key"] = key;
  const response = await fetch(address, { method: body ? "POST" : "GET", headers, body, signal });
  if (response.ok) return response;
  // An answer with no error of ours came from a proxy, and the table may have acted.
  const { error, field } = await response.json();
  if (!error) throw new Error(response.statusText);
  if (response.status === 401) dispatchEvent(new CustomEvent("shut-out", { detail: error }));
  throw new Refusal(error, response.status, field);
}

export async function view(name, body) {
  return (await call(`/views/${name}`, { body })).text();
}

/**
 * Make a change exactly once, however the network behaves.
 *
 * A request whose fate is unknown keeps its key, so pressing again is safe too. After another of its
 * kind, or a long while, the same request is a new one.
 * `already` says that such an earlier press had gone through.
 */
export async function change(route, body) {
  const request = `unanswered ${route}`;
  const last = JSON.parse(sessionStorage[request] ?? "{}");
  const mark = body.length + body.slice(-LONGEST_MARK); // a whole file would not fit in the storage
  const earlier = last.mark === mark && Date.now() - last.at < UNANSWERED_MILLISECONDS ? last.key : null;
  const key = earlier ?? randomText();
  sessionStorage[request] = JSON.stringify({ mark, key, at: Date.now() });
  const answered = () => sessionStorage[request]?.includes(key) && sessionStorage.removeItem(request);
  for (const wait of [...RETRY_MILLISECONDS, null]) {
    try {
      const response = await call(`/api/${route}`, { body, key });
      const answer = await response.json();
      answered();
      return { answer, already: Boolean(earlier) && response.headers.has("Idempotent-Replayed") };
    } catch (error) {
      if (!isPassing(error)) answered();
      if (error instanceof Refusal) throw error;
      if (wait === null) throw Object.assign(new Refusal(UNSURE), { onceReached: UNSURE_BUT_BACK });
      await pause(wait);
    }
  }
}

/** Whether the trouble lies with the moment, and not with what was asked. */
export const isPassing = (error) => !(error instanceof Refusal) || error.status >= 429;

/** What to say of an error. If the table could not be reached, "reached" follows once it can. */
export function reason(error) {
  if (!(error instanceof Refusal) || error.onceReached) probe();
  return error instanceof Refusal ? error.message : "The table cannot be reached just now.";
}

async function probe() {
  if (probing) return;
  probing = true;
  do await pause(PROBE_MILLISECONDS);
  while (!(await works(sessionStorage.seat)));
  probing = false;
  dispatchEvent(new Event("reached"));
}

function randomText() {
  return [...crypto.getRandomValues(new Uint8Array(24))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
