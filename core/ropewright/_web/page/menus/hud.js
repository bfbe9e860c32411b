// The words and counters round the stage.

import { element, setText } from "../dom.js";
import { ropeColour } from "../drawing/artist.js";
import { drawIcon } from "../drawing/pictures.js";
import { distance } from "../geometry.js";
import { glyphOf, kindOf } from "../pack.js";
import { TAUT } from "../play/feedback.js";
import { invitation, timeText } from "./wording.js";

/** @import { Session } from "../play/session.js" */

/**
 * @param {Session} session
 * @param {string} title
 */
export function setUpHud(session, title) {
  const { level, beginning, pickupCount, mustTouchCount } = session;
  const counted = beginning.pickups.map((id) => session.thing(id)).filter((pickup) => !pickup.isOptional);
  setText("#level-name", title);
  setText("#hint", level.hint);
  setText("#paused-hint", level.hint);
  element("#pickups").hidden = !pickupCount;
  element("#touched").hidden = !mustTouchCount;
  element("#rope").hidden = !beginning.rope.length;
  element("#rope b").style.width = `${"Rope  left".length + String(Math.ceil(level.ropeLength ?? 0)).length}ch`;
  element("#gauge").hidden = level.ropeLength === null;
  if (pickupCount)
    drawIcon(element("#pickups canvas"), glyphOf(counted.find((pickup) => !pickup.signal) ?? counted[0]));
  if (mustTouchCount) drawIcon(element("#touched canvas"), "must_touch");
}

/**
 * What stopped the player, that the rope is out of order, or why the target that the player is on does not count.
 * @param {Session} session
 */
function obstacleText(session) {
  const { state, sprites, level } = session;
  const target = sprites.find(({ id, centre, isDim }) => {
    const marker = session.thing(id);
    return isDim && kindOf(marker).isTarget && distance(centre, state.player) < (marker.radius ?? 0) + level.radius;
  });
  const untouched = session.mustTouchCount - state.touched.length;
  if (state.blocked.length)
    return `The rope cannot ${state.blocked.length > 1 ? "cross itself" : "pass over its anchor"}`;
  const [early] = state.out_of_order;
  if (early !== undefined) return `Out of order: the rope meets ${session.thing(early).order} too soon`;
  if (!target) return "";
  if (session.pickupsLeft) return `Not open yet: collect ${session.pickupsLeft} more`;
  if (untouched) return `Not open yet: the rope must touch ${untouched} more`;
  const unmet = session.thing(target.id).terms?.find((term) => !session.circuit.holds(term));
  if (!unmet) return "";
  return `Not open yet: ${unmet[0] === "not" ? "turn off what its struck badge shows" : "light all its badges"}`;
}

/**
 * @param {Session} session
 * @param {boolean} isRewinding
 */
function promptText(session, isRewinding) {
  if (isRewinding) return session.isAtRewindStop ? "Keep holding to rewind past the checkpoint" : "Rewinding";
  if (session.isOver) return "";
  return session.steering.is_waiting ? invitation(session, document.body.dataset.device) : obstacleText(session);
}

/**
 * @param {Session} session
 * @param {boolean} isRewinding
 */
export function updateHud(session, isRewinding) {
  const { state, level, tension, pickupCount } = session;
  const left = (level.ropeLength ?? 0) - state.rope_length;
  const ropeText = level.ropeLength === null ? Math.round(state.rope_length) : `${Math.ceil(left)} left`;
  setText("#pickups b", `${pickupCount - session.pickupsLeft}/${pickupCount}`);
  setText("#touched b", `${state.touched.length}/${session.mustTouchCount}`);
  setText("#rope b", `Rope ${tension >= TAUT ? "taut" : ropeText}`);
  setText("#time", timeText(state.tick, 1));
  setText("#prompt", promptText(session, isRewinding));
  const { style } = element("#gauge i");
  style.transform = `scaleX(${(1 - tension).toFixed(2)})`;
  style.background = ropeColour(tension);
}
