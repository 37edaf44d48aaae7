// What a form's controls hold, and what makes a control the same one in fresh HTML.

/** Make a form start from its data-values. Controls that share a name take a list's items in turn. */
export function fillIn(form) {
  for (const [name, given] of Object.entries(JSON.parse(form.dataset.values))) {
    const values = [given].flat().map(String);
    [...form.elements].filter((each) => each.name === name).forEach((control, place) => {
      const value = values[place] ?? "";
      if (isTicked(control)) control.defaultChecked = given === true || values.includes(control.value);
      else if (!control.options) control.defaultValue = value;
      else for (const option of control.options) option.defaultSelected = option.value === value;
    });
  }
}

/** Only what the person changed, since the rest may have changed on the server. */
export function editsIn(root, selector = "*") {
  return [...parts(root)].filter(([, part]) => part.matches(selector) && isEdited(part)).map(([which, part]) => [which, part[stateOf(part)]]);
}

export function applyEdits(root, edits) {
  const counterparts = parts(root);
  for (const [which, value] of edits) {
    const part = counterparts.get(which);
    const offered = !part?.options || [...part.options].some((each) => each.value === value);
    if (part && offered) part[stateOf(part)] = value;
  }
}

export function isEdited(part) {
  if (part.matches("details")) return part.open !== "opened" in part.dataset;
  if (part.matches("select")) return part.value !== (part.querySelector("[selected]") ?? part.options[0])?.value;
  return isTicked(part) ? part.checked !== part.defaultChecked : part.value !== part.defaultValue;
}

export const isTicked = ({ type }) => type === "checkbox" || type === "radio";
export const labelOf = (field) => field.closest("label")?.querySelector("span")?.textContent;

export function identity(element) {
  const { api, body, dialog } = element.dataset;
  const label = element.matches("details") ? element.firstElementChild.textContent : labelOf(element);
  const own = element.matches("input, select, details") ? label : body ?? dialog ?? element.textContent;
  return [element.tagName, element.name, api, own, element.closest("fieldset, details")?.firstElementChild.textContent].join("|");
}

const stateOf = (part) => (part.matches("details") ? "open" : isTicked(part) ? "checked" : "value");

function parts(root) {
  const all = [root, ...root.querySelectorAll("*")].filter((each) => each.matches("input:not([type=file]), select, details"));
  return new Map(all.map((each) => [identity(each), each]));
}
