// Shows the figures and the charts for what the controls hold. All text is set as text.

const { stages, cells } = JSON.parse(document.getElementById("figures").textContent);
const form = document.getElementById("controls");
const now = document.getElementById("now");
const hasChange = now.querySelectorAll("th").length > 3;

function made(tag, attributes, ...children) {
  const element = document.createElementNS(`http://www.w3.org/${["svg", "rect"].includes(tag) ? "2000/svg" : "1999/xhtml"}`, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function stack(bands) {
  const rect = (kind, strength, x, width) => made("rect", { class: kind, "fill-opacity": strength, x, width, height: "100%" });
  const bar = made("svg", { class: "stack", "aria-hidden": true }, ...bands.map(([, , ...look]) => rect(...look)));
  const keys = bands.map(([words, chance, kind, strength]) =>
    made("li", {}, made("svg", { class: "swatch", "aria-hidden": true }, rect(kind, strength, 0, "100%")), `${words} ${chance}`));
  return bands.length > 2 ? [bar, made("ul", { class: "legend" }, ...keys)] : [bar];
}

function show() {
  const chosen = {};
  for (const input of form.querySelectorAll("input")) {
    const value = (chosen[input.name] = input.dataset.values.split(" ")[input.value]);
    input.closest("label").querySelector("b").textContent = value;
    input.setAttribute("aria-valuetext", value);
  }
  for (const view of document.querySelectorAll(".view")) {
    view.hidden = Object.entries(view.dataset).some(([name, value]) => chosen[name] !== value);
  }
  now.querySelector("h2").textContent = `Level ${chosen.level}${chosen.dc && `, DC ${chosen.dc}`}`;
  const rows = (stages[`${chosen.level} ${chosen.modifier}`] ?? []).flatMap(([rules, tier, place], at, all) => {
    const [chance, change, bands] = cells[place][form.elements.dc.value];
    const figures = (hasChange ? [chance, change] : [chance]).map((text) => made("td", { class: "r" }, text));
    const row = made("tr", {}, made("td", {}, tier), ...figures, made("td", { class: "outcomes" }, ...stack(bands)));
    return rules === all[at - 1]?.[0] ? [row] : [made("tr", {}, made("td", { class: "strong", colspan: 4 }, rules)), row];
  });
  now.querySelector("tbody").replaceChildren(...rows);
}

form.addEventListener("input", show);
form.hidden = now.hidden = false;
show();
