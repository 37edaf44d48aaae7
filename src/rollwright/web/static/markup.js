// Puts the server's HTML on the page, without disturbing what someone is in the middle of.

import { applyEdits, editsIn, fillIn, identity } from "./controls.js";
import { placeOf, putBack } from "./messages.js";
import { fitTables, markCells } from "./tables.js";

const sources = new WeakMap();

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const time of template.content.querySelectorAll("time")) {
    time.textContent = localTime(new Date(time.dateTime));
  }
  template.content.querySelectorAll("form[data-values]").forEach(fillIn);
  markCells(template.content);
  return [...template.content.children];
}

/** Replace only the children whose HTML has changed. They are matched by id. */
export function patch(container, html) {
  const focused = container.contains(document.activeElement) && identity(document.activeElement);
  const present = new Map([...container.children].map((child) => [child.id, child]));
  const wanted = parse(html).map((fresh) => {
    const source = fresh.outerHTML;
    const old = fresh.id && present.get(fresh.id);
    if (old && sources.get(old) === source) return old;
    sources.set(fresh, source);
    if (old) applyEdits(fresh, editsIn(old));
    return fresh;
  });
  // A message about the last tap stays until the next one.
  const message = container.querySelector(".passing");
  const itsCard = wanted.find((each) => each.id && present.get(each.id)?.contains(message));
  const itsPlace = message && placeOf(message);
  // One card at a time, or the page would be short for a moment and lose its place.
  for (const fresh of wanted) if (fresh.id && !fresh.isConnected) present.get(fresh.id)?.replaceWith(fresh);
  for (const child of [...container.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, place) => {
    if (container.children[place] !== child) {
      container.insertBefore(child, container.children[place] ?? null);
    }
  });
  fitTables();
  if (message && !message.isConnected) putBack(message, itsPlace, itsCard);
  if (focused && !container.contains(document.activeElement)) {
    const controls = [...container.querySelectorAll("a, button, input, select, summary")];
    (controls.find((each) => identity(each) === focused) ?? container).focus({ preventScroll: true });
  }
}

function localTime(at) {
  const today = at.toDateString() === new Date().toDateString();
  return at.toLocaleString([], { timeStyle: "short", dateStyle: today ? undefined : "medium" });
}
