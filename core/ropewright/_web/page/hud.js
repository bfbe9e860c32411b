// The words and counters round the stage.

import { ropeColour } from "./artist.js";
import { element, setText } from "./dom.js";
import { TAUT } from "./feedback.js";
import { distance } from "./geometry.js";
import { kindOf } from "./pack.js";
import { drawIcon } from "./pictures.js";
import { invitation, timeText } from "./wording.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {string} title
 */
export function setUpHud(session, title) {
  const { level, beginning, mustTouchCount } = session;
  const [pickup] = beginning.pickups;
  setText("#level-name", title);
  setText("#hint", level.hint);
  setText("#paused-hint", level.hint);
  element("#pickups").hidden = !beginning.pickups.length;
  element("#touched").hidden = !mustTouchCount;
  element("#rope").hidden = !beginning.rope.length;
  element("#rope b").style.width = `${"Rope  left".length + String(Math.ceil(level.ropeLength ?? 0)).length}ch`;
  element("#gauge").hidden = level.ropeLength === null;
  if (beginning.pickups.length) drawIcon(element("#pickups canvas"), kindOf(session.thing(pickup)).glyph);
  if (mustTouchCount) drawIcon(element("#touched canvas"), "must_touch");
}

/**
 * Why the target that the player is on does not count.
 * @param {Session} session
 */
function obstacleText(session) {
  const { state, sprites, level } = session;
  const isOnShutTarget = sprites.some(({ id, centre, isDim }) => {
    const marker = session.thing(id);
    return isDim && kindOf(marker).isTarget && distance(centre, state.player) < (marker.radius ?? 0) + level.radius;
  });
  const untouched = session.mustTouchCount - state.touched.length;
  if (isOnShutTarget && state.pickups.length) return `Not open yet: collect ${state.pickups.length} more`;
  return isOnShutTarget && untouched ? `Not open yet: the rope must touch ${untouched} more` : "";
}

/**
 * @param {Session} session
 * @param {boolean} isRewinding
 */
function promptText(session, isRewinding) {
  if (isRewinding) return "Rewinding";
  if (session.isOver) return "";
  return session.isWaiting ? invitation(session, document.body.dataset.device) : obstacleText(session);
}

/**
 * @param {Session} session
 * @param {boolean} isRewinding
 */
export function updateHud(session, isRewinding) {
  const { state, level, tension, beginning } = session;
  const left = (level.ropeLength ?? 0) - state.rope_length;
  const ropeText = level.ropeLength === null ? Math.round(state.rope_length) : `${Math.ceil(left)} left`;
  setText("#pickups b", `${beginning.pickups.length - state.pickups.length}/${beginning.pickups.length}`);
  setText("#touched b", `${state.touched.length}/${session.mustTouchCount}`);
  setText("#rope b", `Rope ${tension >= TAUT ? "taut" : ropeText}`);
  setText("#time", timeText(state.tick, 1));
  setText("#prompt", promptText(session, isRewinding));
  const { style } = element("#gauge i");
  style.transform = `scaleX(${(1 - tension).toFixed(2)})`;
  style.background = ropeColour(tension);
}
