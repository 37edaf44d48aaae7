// A table that is too wide for its place shows each row as a block, so nothing scrolls sideways.

const LONG_TEXT = 28;

export function fitTables() {
  const tables = [...document.querySelectorAll(".report table")];
  for (const table of tables) table.classList.remove("stacked");
  // In WebKit the table keeps to its place, and only its rows spill out.
  const tooWide = tables.filter((table) => Math.max(table.offsetWidth, table.scrollWidth) > table.parentElement.offsetWidth);
  for (const table of tooWide) table.classList.add("stacked");
}

/** A sentence needs room, and a cell with nothing to say is left out of a block. */
export function markCells(root) {
  for (const cell of root.querySelectorAll(".report td")) {
    if (cell.textContent.length > LONG_TEXT) cell.classList.add("long");
    if (cell.textContent === "-" && cell.dataset.label) cell.classList.add("blank");
  }
}
