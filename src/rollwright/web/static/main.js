// Sits down at the table.

import { onClick, onSubmit, onToggle } from "./actions.js";
import * as log from "./log.js";
import { parse } from "./markup.js";
import { show } from "./pages.js";
import { onInput } from "./previews.js";
import { reason, takeSeat, view } from "./server.js";

const RETRY_MILLISECONDS = 2000;

const table = document.getElementById("table");

function shutOut(why, heading = "No seat at this table") {
  table.replaceChildren(document.getElementById("shut-out").content.cloneNode(true));
  document.title = "Rollwright";
  table.querySelector("h1").textContent = heading;
  table.querySelector("p").textContent = why;
  document.getElementById("announcer").replaceChildren();
}

async function sitDown() {
  try {
    table.replaceChildren(...parse(await view("frame")));
    // The log comes first, so that no change can fall between the page and the stream.
    if (document.getElementById("log")) await log.start();
    await show();
  } catch (error) {
    if (error.status === 401) return;
    shutOut(reason(error), "Waiting for the table");
    setTimeout(sitDown, RETRY_MILLISECONDS);
  }
}

addEventListener("shut-out", ({ detail }) => shutOut(detail));
addEventListener("popstate", () => {
  // Opening another link in this tab changes only what follows the #.
  if (location.hash.startsWith("#seat=")) location.reload();
  else if (!location.hash) show({ arriving: true });
});
document.addEventListener("click", onClick);
document.addEventListener("submit", onSubmit);
document.addEventListener("input", onInput);
document.addEventListener("toggle", onToggle, true);

takeSeat();
sitDown();
