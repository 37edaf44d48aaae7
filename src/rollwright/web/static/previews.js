// Shows the chances in a form while it is being filled in.

import { bodyOf, without } from "./forms.js";
import { parse } from "./markup.js";
import { errorLine } from "./messages.js";
import { pause, view } from "./server.js";
import { AFTER_A_TAP, steadily } from "./steady.js";

const NOT_FOR_ODDS = ["faces", "note", "blind"];
const GAP_MILLISECONDS = 120;

const running = new WeakSet();
const outdated = new WeakSet();

export function previewAll(root) {
  root.querySelectorAll("form[data-preview]").forEach(preview);
}

export function onInput({ target }) {
  const form = target.form;
  const slider = form?.querySelector("[data-mirrors]");
  if (slider) {
    const field = form.elements[slider.dataset.mirrors];
    if (target === slider) field.value = slider.value;
    else if (target === field && /^\d+$/.test(field.value)) slider.value = field.value;
  }
  if (form?.dataset.preview) preview(form);
}

/** One request at a time, and always a last one for what the form holds in the end. */
async function preview(form) {
  for (const who of form.querySelectorAll("[name$='.who']")) {
    // A bare bonus is all that is added.
    for (const menu of who.closest("fieldset").querySelectorAll("[name$=skill], [name$=ability]")) {
      menu.disabled = /^[+-]\d+$/.test(who.value);
    }
  }
  if (form.querySelector("select:invalid")) return;
  outdated.add(form);
  if (running.has(form)) return;
  running.add(form);
  while (outdated.delete(form)) {
    const body = JSON.parse(form.dataset.trial ?? "{}");
    for (const [name, value] of Object.entries(without(await bodyOf(form), NOT_FOR_ODDS))) {
      body[name] = Array.isArray(body[name]) ? body[name].concat(value) : value;
    }
    const shown = await view(`previews/${form.dataset.preview}`, JSON.stringify(body)).then(parse, (error) => {
      const line = errorLine(error);
      line.removeAttribute("role"); // half-typed dice are no cause to interrupt a screen reader
      return form.querySelector(".passing")?.textContent === line.textContent ? [] : [line];
    });
    steadily(() => form.querySelector(".preview").replaceChildren(...shown), AFTER_A_TAP);
    await pause(GAP_MILLISECONDS);
  }
  running.delete(form);
}
