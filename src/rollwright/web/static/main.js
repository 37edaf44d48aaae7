// Sits down at the table.

import { onClick, onKey, onSubmit, onToggle } from "./actions.js";
import { onChoice, saveChoices } from "./choices.js";
import { closeDialog } from "./dialogs.js";
import { draftName, dropDraft, leaveFinishedBuild } from "./draft.js";
import { onDrag } from "./files.js";
import * as log from "./log.js";
import { parse } from "./markup.js";
import { onInvalid, onReached, tellNews } from "./messages.js";
import { refresh, show } from "./pages.js";
import { onInput, previewAll } from "./previews.js";
import { pause, reason, takeOwnSeat, takeSeat, view, works } from "./server.js";
import { AFTER_A_TAP, hold } from "./steady.js";
import { fitTables } from "./tables.js";

const RETRY_MILLISECONDS = 2000;

const table = document.getElementById("table");
let waiting = false;

function shutOut(why, heading = "No seat at this table") {
  table.replaceChildren(document.getElementById("shut-out").content.cloneNode(true));
  document.title = "Rollwright";
  table.querySelector("h1").textContent = heading;
  table.querySelector("p").textContent = why;
  document.getElementById("announcer").replaceChildren();
}

/** A link can come back, as when the GM undoes a character's removal. */
async function awaitSeat(why) {
  if (waiting) return;
  waiting = true;
  // Another tab's character is taken up only by opening the invitation afresh, never in mid-build.
  const storage = document.getElementById("main") ? sessionStorage : localStorage;
  while (!(await takeOwnSeat(storage))) {
    shutOut(draftName() ? `${why} Your answers for ${draftName()} are kept on this device.` : why);
    do await pause(RETRY_MILLISECONDS);
    while (document.hidden);
    if (await works(sessionStorage.seat)) return location.reload();
  }
  location.replace("/");
}

/** On a phone, whatever stays in view must clear the tabs and the newest entry. */
function keepClearOfFooter() {
  const footer = table.querySelector("footer");
  const measure = () => footer.offsetHeight && footer.offsetHeight + table.querySelector("header nav").offsetHeight;
  if (footer) new ResizeObserver(() => table.style.setProperty("--below", `${measure()}px`)).observe(footer);
}

/** It can also be started from another tab, or by a command. */
async function awaitCampaign() {
  do await pause(RETRY_MILLISECONDS);
  while (document.querySelector("[aria-busy]") || !(await works(sessionStorage.seat)));
  location.replace("/");
}

async function sitDown() {
  try {
    table.replaceChildren(...parse(await view("frame")));
    dropDraft(table.querySelector(".seat").dataset.who);
    // The log comes first, so that no change can fall between the page and the stream.
    if (document.getElementById("log")) await log.start();
    keepClearOfFooter();
    leaveFinishedBuild();
    await show();
    tellNews();
    if (table.querySelector("[data-unstarted]")) awaitCampaign();
  } catch (error) {
    if (error.status === 401) return;
    shutOut(reason(error), "Waiting for the table");
    setTimeout(sitDown, RETRY_MILLISECONDS);
  } finally {
    table.removeAttribute("aria-busy");
  }
}

addEventListener("shut-out", ({ detail }) => awaitSeat(detail));
addEventListener("pagehide", saveChoices);
addEventListener("popstate", () => {
  // Opening another link in this tab changes only what follows the #.
  if (/^#(seat|pass)=/.test(location.hash)) location.reload();
  if (location.hash) return;
  closeDialog();
  leaveFinishedBuild();
  show({ arriving: true });
});
addEventListener("reached", () => {
  onReached();
  previewAll(table);
  refresh();
});
document.addEventListener("click", onClick);
document.addEventListener("dragover", onDrag);
document.addEventListener("drop", onDrag);
document.addEventListener("keydown", onKey);
document.addEventListener("submit", onSubmit);
document.addEventListener("invalid", onInvalid, true);
document.addEventListener("input", onChoice);
document.addEventListener("input", onInput);
document.addEventListener("close", () => hold(table, AFTER_A_TAP), true);
document.addEventListener("toggle", onToggle, true);
document.addEventListener("toggle", fitTables, true);
addEventListener("resize", fitTables);

takeSeat().then(sitDown);
