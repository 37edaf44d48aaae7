// What buttons and forms do, by their data- attributes.

import { showFolded } from "./choices.js";
import { closeDialog, forgetDialog, openDialog } from "./dialogs.js";
import { finishDraft } from "./draft.js";
import { download, upload } from "./files.js";
import { bodyOf, clearUsed, refuseIfEmpty, without } from "./forms.js";
import { expectResult } from "./latest.js";
import { holdReload, showEarlier } from "./log.js";
import { parse } from "./markup.js";
import { clearMessage, errorLine, messageLine, tell, tellAfterReload } from "./messages.js";
import { go, refresh } from "./pages.js";
import { change, keepToken, ownToken, Refusal, takeOwnSeat, view } from "./server.js";
import { isSecondPress } from "./steady.js";

const ALREADY = "That had already gone through, and was not done a second time.";

const underWay = new Set();
/** For the form of a dialog that confirms another form: what to tidy in that one. */
const confirming = new WeakMap();

/** What follows some changes, beyond the entry that the log will bring. Any text is shown. */
const AFTERWARDS = {
  campaign: () => location.replace("/"),
  "campaign/rename": () => (refresh(), "It is renamed."),
  "campaign/restore": ({ kept }) => {
    tellAfterReload(`The campaign is restored.${kept ? ` What it replaced is kept as ${kept}, in the same folder.` : ""}`);
    location.assign("/");
  },
  "links/invite": async ({ handle }) => {
    refresh();
    await openDialog(`link?handle=${handle}`);
  },
  "links/revoke": ({ renewed }) => {
    const own = renewed.find((link) => link.role === "gm");
    if (!own) return refresh(), renewed.length ? "That link no longer works. The new one's code is here." : "That invitation no longer works.";
    keepToken(own.token);
    location.reload();
  },
  network: ({ url }) => (refresh(), `Phones on this network can now reach the table, at ${url}. Each needs its link.`),
  "party/import": async () => {
    if (await takeOwnSeat(sessionStorage)) location.replace("/");
  },
  "party/join": async ({ who }) => {
    finishDraft(who);
    await takeOwnSeat(sessionStorage);
    location.replace("/");
  },
  "party/remove": () => go("/party"),
  "sheet/level-up": () => scrollTo(0, 0),
};

const BUTTONS = {
  api: (button) => confirmed(button) && send(button, button.dataset.api, given(button)),
  submit: (button) => submit(button.form, button),
  dialog: (button) => confirmed(button) && openDialog(button.dataset.dialog + ofEntry(button)),
  earlier: (button) => showEarlier(button.dataset.earlier),
  print: () => print(),
  copy: (button) => {
    // The clipboard's own interface is missing on a plain-HTTP home network.
    button.closest(".code").querySelector("input").select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  },
  download: async (button) => tell(button, messageLine(`Your browser is saving ${await download(button.dataset)}.`)),
};

export function onClick(event) {
  const link = event.target.closest("a[href^='/']");
  const button = event.target.closest("button");
  if (event.target.matches("dialog") && event.offsetY < 0) event.target.close();
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(link.getAttribute("href"));
  } else if (button?.closest("[data-api], [data-download]") && isSecondPress(button)) {
    event.preventDefault();
  } else if (button?.type === "button") {
    forgetDialog();
    const kind = Object.keys(BUTTONS).find((name) => name in button.dataset);
    working(button, () => BUTTONS[kind](button));
  }
}

export function onSubmit(event) {
  const { target: form, submitter: button } = event;
  if ((button?.getAttribute("formmethod") ?? form.getAttribute("method")) === "dialog") return;
  event.preventDefault();
  if (form.dataset.api) return working(button, () => submit(form, button));
  const fields = [...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])];
  go(`${form.getAttribute("action")}?${new URLSearchParams(fields)}`, { answering: true });
}

async function submit(form, button) {
  const route = button.dataset.api ?? form.dataset.api;
  if ("raw" in form.dataset) return confirmed(button) && holdReload(async () => AFTERWARDS[route](await upload(form)));
  const unused = button.dataset.without?.split(" ") ?? [];
  const fields = without(await bodyOf(form), unused);
  const unwanted = button.dataset.refuses?.split(" ").find((name) => name in fields);
  if (unwanted) throw new Refusal(button.dataset.why, 0, unwanted);
  refuseIfEmpty(form, fields);
  if (!confirmed(button)) return;
  const body = { ...given(form), ...fields, ...given(button) };
  const tidy = () => {
    confirming.get(form)?.();
    clearUsed(form, unused);
    showFolded();
    if (form.closest("dialog")) closeDialog();
  };
  const review = button.dataset.review ?? form.dataset.review;
  if (!review) return send(button, route, body, tidy);
  const confirmation = (await openDialog(`reviews/${review}`, JSON.stringify(body)))?.querySelector("[data-api]");
  if (!confirmation) return;
  confirmation.dataset.body = JSON.stringify({ ...body, ...given(confirmation) });
  confirming.set(confirmation, tidy);
}

export function onKey({ key, target }) {
  if (key !== "Enter" || !target.matches("input") || !target.form?.querySelector(".no-enter")) return;
  clearMessage();
  tell(target.form.querySelector(".buttons button"), messageLine("Press one of these, so that nothing secret goes out by accident."));
}

export function onToggle({ target }) {
  const place = target.open && target.querySelector("[data-load]:not(:has(.chart))");
  if (!place) return;
  view(place.dataset.load)
    .then(parse, (error) => [errorLine(error)])
    .then((shown) => place.replaceChildren(...shown));
}

const ofEntry = (button) => ("ofEntry" in button.dataset ? `&entry=${button.closest(".entry").dataset.id}` : "");
const confirmed = (button) => !button.dataset.confirm || confirm(button.dataset.confirm);
const given = ({ dataset }) => ({ ...JSON.parse(dataset.body ?? "{}"), ...("ownLink" in dataset && { token: ownToken() }) });

async function send(button, route, body, tidy = () => {}) {
  const text = JSON.stringify(body);
  const request = `${route} ${text}`;
  if (underWay.has(request)) return;
  underWay.add(request);
  expectResult();
  try {
    const { answer, already } = await change(route, text);
    tidy();
    const news = await AFTERWARDS[route]?.(answer);
    if (already || typeof news === "string") tell(button, messageLine(already ? ALREADY : news));
  } finally {
    underWay.delete(request);
  }
}

/** Show that a button is at work, and then any refusal. */
async function working(button, act) {
  clearMessage();
  button.setAttribute("aria-busy", "true");
  try {
    await act();
  } catch (error) {
    // A dialog that was refused for being out of date is drawn afresh.
    const again = error.status === 422 && button.form?.dataset.reopens;
    const redrawn = again && (await openDialog(again).catch(() => null));
    if (error.status !== 401) tell(redrawn ? redrawn.querySelector(".buttons button") : button, errorLine(error));
  } finally {
    button.removeAttribute("aria-busy");
  }
}
