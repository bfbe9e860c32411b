// The words and counters round the stage.

import { holds, LENGTH_PER_PIXEL, out_of_order } from "../../runtime/rules.js";
import { element, setText } from "../dom.js";
import { drawIcon } from "../drawing/pictures.js";
import { distance } from "../geometry.js";
import { readRecords } from "../pack.js";
import { TAUT } from "../play/feedback.js";
import { invitation, timeLeftText, timeText } from "./wording.js";

/** @import { Session } from "../play/session.js" */

/**
 * @param {Session} session
 * @param {string} title
 */
export function setUpHud(session, title) {
  const { level, simulation, counters, mustTouchCount } = session;
  setText("#level-name", title);
  setText("#hint", level.hint);
  setText("#paused-hint", level.hint);
  element("#touched").hidden = !mustTouchCount;
  element("#rope").hidden = !simulation.state.rope;
  element("#rope b").style.width = "";
  updateRope(session);
  element("#time").classList.toggle("countdown", session.scene.ticks_left !== null);
  for (const earlier of document.querySelectorAll("#counters .counter")) earlier.remove();
  for (const { name, icon } of counters) {
    const counter = Object.assign(document.createElement("span"), { id: name, className: "counter" });
    counter.append(document.createElement("canvas"), document.createElement("b"));
    element("#touched").before(counter);
    drawIcon(element("canvas", counter), readRecords(icon));
  }
  if (mustTouchCount) drawIcon(element("#touched canvas"), readRecords(level.touchIcon));
}

/**
 * Say what stopped the player, that the rope is out of order, or why the target that the player is on does not count.
 * @param {Session} session
 */
function obstacleText({ simulation: { world, state }, scene, targets, counters, mustTouchCount }) {
  const { moment } = scene;
  if (state.blocker)
    return `The rope cannot ${distance(state.blocker[0], state.blocker[1]) ? "cross itself" : "pass over its anchor"}`;
  if (moment.out_of_order.length) {
    return `Out of order: the rope meets ${world.orders.at(out_of_order(world, state.rope)[0])} too soon`;
  }
  const underfoot = new Set(scene.under_player());
  const touched = [...targets].filter(({ id }) => underfoot.has(id));
  for (const { id } of touched) {
    const refusal = world.active.map((/** @type {any} */ system) => system.refusal(world, state, id)).find(Boolean);
    if (refusal) return refusal;
  }
  const target = touched.find(({ id }) => moment.markers.get(id).is_dim);
  if (!target) return "";
  const untouched = mustTouchCount - moment.touched.length;
  const lacks = counters.filter(({ left }) => left()).map(({ lack, left }) => lack.replace("{}", String(left())));
  if (lacks.length) return `Not open yet: ${lacks.join(" and ")}`;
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

/** @type {(length: number | bigint) => number} */
const inPixels = (length) => Number(length) / Number(LENGTH_PER_PIXEL);

/**
 * Show the rope's length, or what is left of its present limit.
 * @param {Session} session
 */
function updateRope({ simulation: { world, state }, scene, tension }) {
  const [length, limit] = [state.rope?.length ?? 0, world.rope_limit];
  const text = limit === null ? Math.round(inPixels(length)) : `${Math.ceil(inPixels(limit) - inPixels(length))} left`;
  setText("#rope b", `Rope ${tension >= TAUT ? "taut" : text}`);
  // The counter only ever widens during a level, so that its neighbours stay put.
  const [counter, gauge] = [element("#rope b").style, element("#gauge")];
  const width = "Rope  left".length + String(Math.ceil(inPixels(limit ?? 0))).length;
  if (width > (Number.parseInt(counter.width, 10) || 0)) counter.width = `${width}ch`;
  if (gauge.hidden !== (limit === null)) gauge.hidden = limit === null;
  const { style } = element("#gauge i");
  style.transform = `scaleX(${(1 - tension).toFixed(2)})`;
  style.background = scene.rope_colour;
}

/** @param {Session} session */
export function updateHud(session) {
  const { state, scene, counters } = session;
  for (const { name, left, total } of counters) setText(`#${name} b`, `${total - left()}/${total}`);
  setText("#touched b", `${scene.moment.touched.length}/${session.mustTouchCount}`);
  updateRope(session);
  setText("#time", scene.ticks_left === null ? timeText(state.tick, 1) : timeLeftText(scene.ticks_left));
  element("#time").classList.toggle("urgent", scene.is_short_of_time);
  setText("#prompt", promptText(session));
}
