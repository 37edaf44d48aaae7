// What the page says about a tap. It goes beside the field at fault, or else by the button.

import { identity } from "./controls.js";
import { reason, Refusal } from "./server.js";
import { AFTER_A_TAP, steadily } from "./steady.js";

const ROWS = ".buttons, .title, .tiles, .choices, .dice, .split, .rows > li";
const anchors = new WeakMap();

export function messageLine(text, className = "done") {
  const line = Object.assign(document.createElement("p"), { className, textContent: text });
  line.setAttribute("role", "alert");
  return line;
}

export function errorLine(error) {
  const line = messageLine(reason(error), "error");
  if (error.field) line.dataset.field = error.field;
  if (!(error instanceof Refusal) || error.onceReached) line.dataset.onceReached = error.onceReached ?? "";
  return line;
}

export function tell(button, line, field = fieldAtFault(button?.form, line)) {
  line.classList.add("passing");
  steadily(() => {
    for (const twin of button?.form?.querySelectorAll(".preview .error") ?? []) twin.remove();
    place(line, field ?? button);
    if (field) field.focus({ preventScroll: true });
    for (const each of [field, line]) each?.scrollIntoView({ block: "nearest" });
  }, AFTER_A_TAP);
}

/** What the browser itself finds wrong with a field is told like any other refusal. */
export function onInvalid(event) {
  event.preventDefault();
  const field = event.target;
  if (field !== field.form.querySelector(":is(input, select):invalid")) return;
  clearMessage();
  const missing = field.matches("input:not([type=radio], [type=file])") ? "Fill this in." : "Choose one.";
  const text = field.validity.valueMissing ? missing : field.title ? `Give ${field.title}` : field.validationMessage;
  tell(null, messageLine(text, "error"), field);
}

export function clearMessage() {
  for (const field of document.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  const message = document.querySelector(".passing, #fault");
  if (message) steadily(() => message.remove(), AFTER_A_TAP);
}

/** For a refusal that came with the page. It gives the line, if there is one. */
export function placeRefusal(root) {
  const line = root.querySelector("form .error");
  const field = line && fieldAtFault(line.closest("form"), line);
  if (field) place(line, field);
  return line;
}

/** Word that the table could not be reached must not outlast the trouble. */
export function onReached() {
  for (const line of document.querySelectorAll("[data-once-reached]")) {
    const { onceReached } = line.dataset;
    delete line.dataset.onceReached;
    steadily(() => (onceReached ? Object.assign(line, { textContent: onceReached }) : line.remove()));
  }
}

/** The next page shows it, after a reload. */
export function tellAfterReload(text) {
  sessionStorage.news = text;
}

export function tellNews() {
  if (sessionStorage.news) tell(null, messageLine(sessionStorage.news));
  sessionStorage.removeItem("news");
}

export const placeOf = (line) => anchors.has(line) && identity(anchors.get(line));

/** After its card has been drawn afresh. */
export function putBack(line, which, card) {
  const anchor = [...(card?.querySelectorAll("button, input, select") ?? [])].find((each) => identity(each) === which);
  if (anchor || !card) place(line, anchor);
  else card.append(line);
  if (anchor?.matches("input, select")) anchor.setAttribute("aria-invalid", "true");
}

function place(line, anchor) {
  if (!anchor?.isConnected || anchor.closest("dialog:not([open])")) {
    const main = document.getElementById("main");
    return main?.firstElementChild ? main.firstElementChild.after(line) : main?.append(line);
  }
  anchors.set(line, anchor);
  if (anchor.matches("button")) return (anchor.closest(".heading") ?? anchor.closest(ROWS) ?? anchor).after(line);
  for (let fold = anchor.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  anchor.setAttribute("aria-invalid", "true");
  anchor.setAttribute("aria-errormessage", (line.id = "fault"));
  // After the last field of its row, so that the others stay where they are.
  let last = anchor.closest(".chips, .systems") ?? anchor.closest("label");
  const foot = (element) => Math.round(element?.getBoundingClientRect().bottom);
  while (foot(last.nextElementSibling) === foot(last)) last = last.nextElementSibling;
  last.after(line);
}

/** `roll#1` is the second control of that name. A form with one file blames that. */
function fieldAtFault(form, line) {
  const [wanted, place = 0] = (line.dataset.field ?? "").split("#");
  const fields = [...(form?.querySelectorAll("label :is(input, select)") ?? [])];
  const named = fields.filter(({ name }) => wanted && [name, name.replace(/(\[\]|\.\$.*)$/, "")].includes(wanted));
  const isFault = line.matches(".error:not([data-once-reached])");
  return named[place] ?? fields.find(({ type, name }) => isFault && (type === "file" || name === "$name"));
}
