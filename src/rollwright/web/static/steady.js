// Holds a control for a moment when it has just been pressed, or has just come under the finger.

import { identity } from "./controls.js";

const CONTROLS = "a, button, summary, .chip";
const NEAR_PIXELS = 8;
const DOUBLE_PRESS = 500;
const JUST_NOW = 5000;

/** After a tap of one's own, only its double is to be feared. News takes longer to notice. */
export const AFTER_A_TAP = 400;
const AFTER_NEWS = 700;
const AFTER_NEWS_IF_COSTLY = 1500;

/** By aim, so that a hold outlasts a second redrawing. */
const heldUntil = new Map();
const releases = new WeakMap();
let lastPress = {};

/** Change the page. Whatever is new or has moved takes no taps for a moment. */
export function steadily(change, milliseconds) {
  const before = new Map();
  for (const [aim, , place] of survey()) before.set(aim, [...(before.get(aim) ?? []), place]);
  change();
  const now = performance.now();
  for (const [aim, until] of heldUntil) if (until <= now) heldUntil.delete(aim);
  for (const [aim, control, { x, y }] of survey()) {
    if (!before.get(aim)?.some((old) => Math.hypot(old.x - x, old.y - y) < NEAR_PIXELS)) {
      const pause = milliseconds ?? (control.matches(".costly") ? AFTER_NEWS_IF_COSTLY : AFTER_NEWS);
      heldUntil.set(aim, Math.max(now + pause, heldUntil.get(aim) ?? 0));
    }
    // After news, dimming says why a tap did nothing. On every new page it would only flicker.
    if (heldUntil.has(aim)) hold(control, heldUntil.get(aim) - now, milliseconds ? "" : "dimmed");
  }
}

/** A hold keeps off a second tap. A second press of a key is known only by its time. */
export function isSecondPress(button) {
  const [aim, now] = [aimOf(button), performance.now()];
  if (aim === lastPress.aim && now - lastPress.at < DOUBLE_PRESS) return true;
  lastPress = { aim, at: now, card: button.closest("main > [id]")?.id };
  heldUntil.set(aim, now + DOUBLE_PRESS);
  hold(button, DOUBLE_PRESS);
  return false;
}

export const wasTappedIn = (card) => lastPress.card === card && performance.now() - lastPress.at < JUST_NOW;

/** Not an animation, after which Chromium can leave a page deaf to taps if a dialog was open. */
export function hold(element, milliseconds, look = "") {
  clearTimeout(releases.get(element));
  element.dataset.held = look;
  releases.set(element, setTimeout(() => delete element.dataset.held, milliseconds));
}

/** All that decides what a control does. */
const aimOf = (control) => [identity(control), control.getAttribute("href"), control.form?.dataset.body].join("|");

function survey() {
  const controls = document.querySelectorAll(`:is(main, dialog[open]) :is(${CONTROLS})`);
  return [...controls].map((control) => [aimOf(control), control, control.getBoundingClientRect()]);
}
