// What someone has chosen in a form. It is never lost by leaving the page, and never out of sight.

import { applyEdits, editsIn, isEdited, labelOf } from "./controls.js";

const keeping = () => [...document.querySelectorAll("main > [id]:has(form[data-keeps])")];

/** Dice rolled by hand are not kept, since they were for a roll of that moment. */
export function saveChoices() {
  for (const card of keeping()) sessionStorage[`choices ${card.id}`] = JSON.stringify(editsIn(card, ":not([name=faces])"));
}

export function restoreChoices() {
  for (const card of keeping()) applyEdits(card, JSON.parse(sessionStorage[`choices ${card.id}`] ?? "[]"));
}

/** A fold's heading lists what is set inside it. */
export function showFolded() {
  for (const fold of document.querySelectorAll("form details")) {
    fold.firstElementChild.dataset.chosen = fields(fold)
      .filter((field) => isEdited(field) || ("values" in field.form.dataset && isSet(field)))
      .map((field) => (field.type === "checkbox" ? labelOf(field) : `${labelOf(field)} ${field.value}`))
      .join(", ");
  }
}

/** One side's options were meant for whoever was on that side. */
export function onChoice({ target }) {
  for (const field of target.name?.endsWith(".who") ? fields(target.closest("fieldset").querySelector("details")) : []) {
    if (field.type === "checkbox") field.checked = false;
    else field.value = "";
  }
  showFolded();
}

const isSet = (field) => (field.type === "checkbox" ? field.checked : field.value !== "");
const fields = (fold) => [...fold.querySelectorAll("input, select")];
