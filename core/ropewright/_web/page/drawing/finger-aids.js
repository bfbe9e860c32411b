// Shows the stick under a finger. While the finger covers the player, a loupe beside it shows what it hides.

import { STICK_RADIUS } from "../../runtime/rules.js";
import { contextOf, element, place } from "../dom.js";
import { byAxis, clamp, distance, minus, plus, times } from "../geometry.js";

/**
 * @import { XY } from "../geometry.js"
 * @import { Session } from "../play/session.js"
 */

// These four are in CSS pixels. A fingertip that is this near the player would hide them.
const FINGER_REACH = 56;
// The rest of the finger hides what lies below its tip, this far to each side.
const HAND_REACH = 40;
const LOUPE_RADIUS = 46;
const LOUPE_DISTANCE = 112;

const loupe = contextOf(element("#loupe"));
const [stick, knob] = [element("#stick"), element("#knob")];
stick.style.width = `${2 * STICK_RADIUS}px`;
knob.style.width = `${STICK_RADIUS}px`;

/**
 * @param {XY} fingertip
 * @param {XY} stage The stage's size.
 */
function loupeCentre(fingertip, stage) {
  const isRoomAbove = fingertip[1] > LOUPE_DISTANCE + LOUPE_RADIUS;
  const aside = fingertip[0] > stage[0] / 2 ? -LOUPE_DISTANCE : LOUPE_DISTANCE;
  const wanted = plus(fingertip, isRoomAbove ? [0, -LOUPE_DISTANCE] : [aside, 0]);
  return byAxis((axis) => clamp(wanted[axis], LOUPE_RADIUS, stage[axis] - LOUPE_RADIUS));
}

/** @type {(fingertip: XY, player: XY, radius: number) => boolean} */
const covers = (fingertip, player, radius) =>
  distance(player, fingertip) < FINGER_REACH + radius ||
  (player[1] > fingertip[1] && Math.abs(player[0] - fingertip[0]) < HAND_REACH + radius);

/**
 * @param {Session} session
 * @param {[HTMLCanvasElement, XY, XY][]} layers They come lowest first, with corners and sizes in device pixels.
 */
export function showFinger({ state, level, steering, isCursor, isOver }, layers) {
  const { zoom, ratio, size } = steering.camera;
  const finger = isOver ? null : steering.finger;
  const player = steering.camera.to_stage(state.player);
  loupe.canvas.toggleAttribute("hidden", !finger || !covers(finger.position, player, level.radius * zoom));
  for (const part of [stick, knob]) part.toggleAttribute("hidden", !finger || isCursor);
  if (!finger) return;
  place(stick, times(finger.base, ratio));
  place(knob, times(finger.position, ratio));
  if (loupe.canvas.hidden) return;
  const side = Math.round(2 * LOUPE_RADIUS * ratio);
  const cornerAround = (/** @type {XY} */ centre) => byAxis((axis) => Math.round(centre[axis] * ratio - side / 2));
  place(loupe.canvas, cornerAround(loupeCentre(finger.position, size)), [side, side]);
  loupe.clearRect(0, 0, side, side);
  for (const [layer, corner, extent] of layers)
    loupe.drawImage(layer, ...minus(corner, cornerAround(player)), ...extent);
}
