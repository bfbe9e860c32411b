// What the page says about a game.

import { TICKS_PER_SECOND } from "../../runtime/ropewright.js";
import { PACK } from "../pack.js";

/** @import { Session } from "../play/session.js" */

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");

/** @type {(index: number) => string} */
export const levelTitle = (index) =>
  PACK.levels[index].name ? `${index + 1}. ${PACK.levels[index].name}` : `Level ${index + 1}`;

/**
 * Return a time as "7.25 s" or "1:07.25".
 * @param {number} ticks
 */
export function timeText(ticks, decimals = 2) {
  const seconds = Math.floor((ticks * 10 ** decimals) / TICKS_PER_SECOND) / 10 ** decimals;
  const rest = (seconds % 60).toFixed(decimals);
  return seconds < 60 ? `${rest} s` : `${Math.floor(seconds / 60)}:${rest.padStart(decimals + 3, "0")}`;
}

/** @param {number} ticks They are rounded up to a tenth of a second, so that 0 is shown only at the end. */
export const timeLeftText = (ticks) => `${timeText(ticks + TICKS_PER_SECOND / 10 - 1, 1)} left`;

/** @param {Session} session */
export function lossText({ state, level }) {
  const called = level.names.find(([id]) => id === state.by)?.[1] ?? "wall";
  // The replacement is a function, since a string would give meaning to a dollar sign.
  return capitalised(PACK.losses[state.cause ?? ""] ?? "lost to {}").replace("{}", () => called);
}

/**
 * Return the words that tell the player how to set a waiting game going.
 * @param {Session} session
 * @param {string | undefined} device The device that was last used.
 */
export function invitation({ state, isCursor, steering }, device) {
  const aim = state.tick ? "go on" : "begin";
  if (device === "touch") return `Drag anywhere to ${aim}`;
  if (device === "gamepad") return `Push the stick to ${aim}`;
  if (!isCursor) return `Steer to ${aim}: arrows, WASD, or hold the mouse button`;
  // A maze that scrolls locks the pointer, which browsers allow only after a click.
  return `${steering.camera.shows_all ? "Point at" : "Click"} the player to ${aim}`;
}
