// Reads a form as a request's JSON.
//
// A control's name is its key. "a.b" nests, "a[]" gathers a list, and "a.$b" takes its key from
// the control named "$b". A blank control is left out. A form marked data-changes sends only
// what has been changed, so that it cannot put back what someone else has changed meanwhile.

import { isEdited, labelOf } from "./controls.js";
import { Refusal } from "./server.js";

export async function bodyOf(form) {
  const body = Object.create(null);
  for (const control of controlsToSend(form)) {
    const [name, isList] = control.name.split(/(\[\])$/);
    const path = name.split(".").map((key) => (key[0] === "$" ? form.elements[key].value.trim() : key));
    const value = await valueOf(control);
    if (value !== undefined && path.includes("")) throw new Refusal(`Say what "${labelOf(control)}" is for.`, 0, control.name);
    if (control.type === "file" && name === "text") body.file = control.files[0].name;
    if ((isList && !path.includes("")) || value !== undefined) put(body, path, value, isList);
  }
  return body;
}

/** A form that would do nothing is told so. */
export function refuseIfEmpty(form, body) {
  const needed = form.dataset.needs?.split(" ");
  if (needed && !needed.some((name) => name in body)) {
    const offered = [...form.elements].filter(({ name }) => needed.includes(name.split(".")[0]));
    throw new Refusal(`Fill in ${offered.map((each) => `"${labelOf(each)}"`).join(" or ")}.`, 0, offered[0].name);
  }
  if ("changes" in form.dataset && Object.keys(body).length === 0) throw new Refusal("Nothing here is changed yet. Change a field first.");
}

export function without(body, names) {
  return Object.fromEntries(Object.entries(body).filter(([name]) => !names.includes(name)));
}

/** A form that keeps its values for the next roll still loses those that must not serve twice. */
export function clearUsed(form, unused) {
  if (!("keeps" in form.dataset)) return form.reset();
  for (const control of form.querySelectorAll("[data-once]")) {
    if (!unused.includes(control.name)) control.value = "";
  }
}

export function chosenFile(control) {
  const { files, name, dataset } = control;
  const [what, remedy] = files.length > 1 ? ["This set of files", "Send fewer at once."] : [files[0].name, "Is it the right file?"];
  if ([...files].reduce((sum, { size }) => sum + size, 0) > dataset.most) throw new Refusal(`${what} is over the limit of ${dataset.limit}. ${remedy}`, 0, name);
  return files[0];
}

function controlsToSend(form) {
  const named = [...form.elements].filter((each) => each.name && !each.disabled && each.name[0] !== "$");
  const groupOf = (control) => control.dataset.with ?? control.name;
  const edited = new Set(named.filter(isEdited).map(groupOf));
  return named.filter((each) => (each.type !== "radio" || each.checked) && (!("changes" in form.dataset) || edited.has(groupOf(each))));
}

async function valueOf(control) {
  const { dataset, type, form } = control;
  const changing = "changes" in form.dataset;
  if (type === "file") return "drop" in dataset ? contentsOf(control) : textOf(control);
  if (type === "checkbox") return control.checked ? (control.getAttribute("value") ?? true) : changing && !control.hasAttribute("value") ? false : undefined;
  const text = control.value.trim() || (changing ? dataset.cleared : dataset.blank);
  if (text === undefined) return undefined;
  return "json" in dataset ? JSON.parse(text) : "number" in dataset ? Number(text.replace(/[, ]/g, "")) : text;
}

function read(control, file, how) {
  return new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(reader.result);
    reader.onerror = () => fail(new Refusal(`${file.name} is a folder, or has changed since you chose it. Choose it again.`, 0, control.name));
    reader[how](file);
  });
}

function contentsOf(control) {
  chosenFile(control);
  const base64 = async (file) => (await read(control, file, "readAsDataURL")).split(";base64,")[1] ?? "";
  return Promise.all([...control.files].map(async (file) => ({ name: file.name, content: await base64(file) })));
}

async function textOf(control) {
  const file = chosenFile(control);
  const bytes = await read(control, file, "readAsArrayBuffer");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${file.name} is not UTF-8 text. Save it again, and choose UTF-8 as the encoding.`, 0, control.name);
  }
}

function put(target, [key, ...rest], value, isList) {
  if (rest.length > 0) put((target[key] ??= rest[0] === "0" ? [] : Object.create(null)), rest, value, isList);
  else if (!isList) target[key] = value;
  else (target[key] ??= []).push(...(value === undefined ? [] : [value]));
}
