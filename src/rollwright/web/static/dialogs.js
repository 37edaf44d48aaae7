// The one dialog, and what it shows.

import { parse } from "./markup.js";
import { previewAll } from "./previews.js";
import { view } from "./server.js";
import { AFTER_A_TAP, steadily } from "./steady.js";
import { fitTables } from "./tables.js";

let asked = 0;

const dialog = () => document.querySelector("dialog");

/** It gives the dialog, unless something else has been asked for meanwhile. */
export async function openDialog(name, body) {
  const turn = ++asked;
  const content = parse(await view(name, body));
  if (turn !== asked) return null;
  steadily(() => {
    dialog().replaceChildren(...content);
    if (!dialog().open) dialog().showModal();
    fitTables();
  }, AFTER_A_TAP);
  previewAll(dialog());
  return dialog();
}

/** A dialog that is still on its way is no longer wanted. */
export function forgetDialog() {
  asked += 1;
}

export function closeDialog() {
  forgetDialog();
  dialog()?.close();
}
