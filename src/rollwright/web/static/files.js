// Files that go to the table, or come from it. They can be large, so these wait as long as it takes.

import { chosenFile } from "./forms.js";
import { call } from "./server.js";

const KEPT_MILLISECONDS = 60_000;

export async function download({ download: route, file: given }) {
  const answer = await call(`/api/${route}`, { signal: null });
  const { name, text, content } = given ? { name: given } : await answer.json();
  const bytes = () => text ?? Uint8Array.from(atob(content), (letter) => letter.charCodeAt());
  const href = URL.createObjectURL(given ? await answer.blob() : new Blob([bytes()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS); // Safari reads it after the click
  return name;
}

export async function upload(form) {
  const file = chosenFile(form.elements.file);
  const answer = await call(`/api/${form.dataset.api}?file=${encodeURIComponent(file.name)}`, { body: file, signal: null });
  return answer.json();
}

/** Files that are dropped anywhere on a page go to its field. The browser would leave for them. */
export function onDrag(event) {
  const field = document.querySelector("[data-drop]");
  if (!field || !event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  if (event.type !== "drop") return;
  field.files = event.dataTransfer.files;
  field.form.querySelector("button").click();
}
