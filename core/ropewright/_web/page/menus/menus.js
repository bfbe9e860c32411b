// Which screen is showing, and moving through its buttons by direction.

import { buttons, element } from "../dom.js";
import { minus } from "../geometry.js";

/**
 * @import { XY } from "../geometry.js"
 * @typedef {"title" | "levels" | "help" | "ending" | "play" | "paused" | "won" | "lost"} Screen
 */

const OVER_THE_LEVEL = ["play", "paused", "won", "lost"];

/** @param {Screen} screen */
export function showScreen(screen) {
  const play = element("#play");
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== screen;
  play.hidden = !OVER_THE_LEVEL.includes(screen);
  play.inert = screen === "paused" || screen === "won";
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  buttons(".first", element(`#${screen}`))[0]?.focus({ preventScroll: true });
}

/** @param {HTMLElement} button */
export function focusOn(button) {
  button.focus({ preventScroll: true });
  button.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Element} button
 * @returns {XY}
 */
function centreOf(button) {
  const { x, y, width, height } = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * Move the focus to the nearest button in a direction, or scroll if there is none.
 * @param {Screen} screen
 * @param {XY} way
 */
export function moveFocus(screen, way) {
  const section = element(`#${screen}`);
  const choices = buttons(":enabled:not([hidden])", section);
  const current = choices.find((button) => button === document.activeElement);
  if (!current) return focusOn(choices[0]);
  const axis = Math.abs(way[0]) > Math.abs(way[1]) ? 0 : 1;
  const ahead = choices.flatMap((button) => {
    const offset = minus(centreOf(button), centreOf(current));
    const along = offset[axis] * Math.sign(way[axis]);
    const across = Math.abs(offset[1 - axis]);
    // A sideways move stays in its row. A move up or down takes the nearest button of the next row.
    return along > 4 && (axis || across < 4) ? [{ button, cost: along * 10 + across }] : [];
  });
  const [nearest] = ahead.sort((a, b) => a.cost - b.cost);
  if (nearest) focusOn(nearest.button);
  else if (axis) section.scrollBy(0, (Math.sign(way[1]) * section.clientHeight) / 2);
}

/**
 * Press the button that has the focus, or else the screen's main one.
 * @param {Screen} screen
 */
export function confirm(screen) {
  const section = element(`#${screen}`);
  const focused = buttons("*", section).find((button) => button === document.activeElement);
  (focused ?? buttons(".first", section)[0])?.click();
}
