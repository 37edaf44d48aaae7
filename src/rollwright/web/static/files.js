// Files that go to the table, or come from it. They can be large, so these wait as long as it takes.

import { chosenFile } from "./forms.js";
import { call } from "./server.js";

const KEPT_MILLISECONDS = 60_000;

export async function download({ download: route, file: given }) {
  const answer = await call(`/api/${route}`, { signal: null });
  const { name, text } = given ? { name: given } : await answer.json();
  const href = URL.createObjectURL(given ? await answer.blob() : new Blob([text], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS); // Safari reads it after the click
  return name;
}

export async function upload(form) {
  const file = chosenFile(form.elements.file);
  const answer = await call(`/api/${form.dataset.api}?file=${encodeURIComponent(file.name)}`, { body: file, signal: null });
  return answer.json();
}
