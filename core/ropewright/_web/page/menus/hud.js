// The words and counters round the stage.

import { holds, LENGTH_PER_PIXEL, out_of_order } from "../../runtime/rules.js";
import { element, setText } from "../dom.js";
import { drawIcon } from "../drawing/pictures.js";
import { distance } from "../geometry.js";
import { readRecords } from "../pack.js";
import { TAUT } from "../play/feedback.js";
import { invitation, timeText } from "./wording.js";

/** @import { Session } from "../play/session.js" */

/**
 * @param {Session} session
 * @param {string} title
 */
export function setUpHud(session, title) {
  const { level, simulation, pickupCount, mustTouchCount } = session;
  const [pickupIcon, touchIcon] = readRecords(level.icons);
  setText("#level-name", title);
  setText("#hint", level.hint);
  setText("#paused-hint", level.hint);
  element("#pickups").hidden = !pickupCount;
  element("#touched").hidden = !mustTouchCount;
  element("#rope").hidden = !simulation.state.rope;
  element("#rope b").style.width = `${"Rope  left".length + String(Math.ceil(level.ropeLength ?? 0)).length}ch`;
  element("#gauge").hidden = level.ropeLength === null;
  if (pickupCount) drawIcon(element("#pickups canvas"), pickupIcon);
  if (mustTouchCount) drawIcon(element("#touched canvas"), touchIcon);
}

/**
 * Say what stopped the player, that the rope is out of order, or why the target that the player is on does not count.
 * @param {Session} session
 */
function obstacleText({ simulation: { world, state }, scene: { moment }, targets, pickupsLeft, mustTouchCount }) {
  if (state.blocker)
    return `The rope cannot ${distance(state.blocker[0], state.blocker[1]) ? "cross itself" : "pass over its anchor"}`;
  if (moment.out_of_order.length) {
    return `Out of order: the rope meets ${world.orders.at(out_of_order(world, state.rope)[0])} too soon`;
  }
  const target = [...targets].find(({ id, radius }) => {
    const marker = moment.markers.get(id);
    return marker?.is_dim && distance(marker.centre, state.player) < radius + world.radius;
  });
  if (!target) return "";
  const untouched = mustTouchCount - moment.touched.length;
  if (pickupsLeft) return `Not open yet: collect ${pickupsLeft} more`;
  if (untouched) return `Not open yet: the rope must touch ${untouched} more`;
  /** @type {[fact: string, isWanted: boolean][]} */
  const terms = world.wiring.conditions.get(target.id, []);
  const unmet = terms.find((term) => !holds([term], state.signals));
  if (!unmet) return "";
  return `Not open yet: ${unmet[1] ? "light all its badges" : "turn off what its struck badge shows"}`;
}

/** @param {Session} session */
function promptText(session) {
  const { is_rewinding: isRewinding, barrier } = session.history;
  if (isRewinding)
    return barrier?.tick === session.state.tick ? "Keep holding to rewind past the checkpoint" : "Rewinding";
  if (session.isOver) return "";
  return session.steering.is_waiting ? invitation(session, document.body.dataset.device) : obstacleText(session);
}

/** @param {Session} session */
export function updateHud(session) {
  const { state, level, scene, tension, pickupCount } = session;
  const length = Number(session.simulation.state.rope?.length ?? 0) / Number(LENGTH_PER_PIXEL);
  const ropeText = level.ropeLength === null ? Math.round(length) : `${Math.ceil(level.ropeLength - length)} left`;
  setText("#pickups b", `${pickupCount - session.pickupsLeft}/${pickupCount}`);
  setText("#touched b", `${scene.moment.touched.length}/${session.mustTouchCount}`);
  setText("#rope b", `Rope ${tension >= TAUT ? "taut" : ropeText}`);
  setText("#time", timeText(state.tick, 1));
  setText("#prompt", promptText(session));
  const { style } = element("#gauge i");
  style.transform = `scaleX(${(1 - tension).toFixed(2)})`;
  style.background = scene.rope_colour;
}
