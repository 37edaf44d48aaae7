// Talks to the table, with this tab's token.

const RETRY_MILLISECONDS = [300, 1000, 2000];
const PATIENCE_MILLISECONDS = 40_000;

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Move a link's token out of the address bar, where it could be seen or shared by mistake. */
export function takeSeat() {
  const given = new URLSearchParams(location.hash.slice(1)).get("seat");
  // Each tab keeps its own seat. A new tab takes the one that was opened last.
  if (given) keepToken(given);
  else sessionStorage.seat ??= localStorage.seat ?? "";
  history.replaceState(null, "", location.pathname + location.search);
}

export function keepToken(token) {
  sessionStorage.seat = localStorage.seat = token;
}

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

export async function call(address, { body, key, signal } = {}) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(sessionStorage.seat)}` };
  if (body) headers["Content-Type"] = "application/json";
  if (key) headers["Idempotency-Key"] = key;
  const response = await fetch(address, {
    method: body ? "POST" : "GET",
    headers,
    body,
    signal: signal ?? AbortSignal.timeout(PATIENCE_MILLISECONDS),
  });
  if (response.ok) return response;
  // An answer with no error of ours came from a proxy, and the table may have acted.
  const { error } = await response.json();
  if (!error) throw new Error(response.statusText);
  if (response.status === 401) dispatchEvent(new CustomEvent("shut-out", { detail: error }));
  throw new Refusal(error, response.status);
}

export async function view(name, body) {
  return (await call(`/views/${name}`, { body })).text();
}

// A request whose fate is unknown keeps its key, so trying again by hand is safe too. Once the log
// has moved on, it shows what happened, and the same request is a new one.
const unanswered = new Map();

/** Make a change exactly once, however the network behaves. */
export async function change(route, body, newestEntry) {
  const request = `${route} ${body} ${newestEntry}`;
  const key = unanswered.get(request) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  unanswered.set(request, key);
  for (const wait of [...RETRY_MILLISECONDS, null]) {
    try {
      const answer = await (await call(`/api/${route}`, { body, key })).json();
      unanswered.delete(request);
      return answer;
    } catch (error) {
      if (error instanceof Refusal) unanswered.delete(request);
      if (error instanceof Refusal || wait === null) throw error;
      await pause(wait);
    }
  }
}

export function reason(error) {
  return error instanceof Refusal ? error.message : "The table cannot be reached just now.";
}
