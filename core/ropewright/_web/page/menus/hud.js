// The words and counters round the stage.

import { hindrance, LENGTH_PER_PIXEL } from "../../runtime/rules.js";
import { element, setText } from "../dom.js";
import { drawIcon } from "../drawing/pictures.js";
import { PACK, readRecords } from "../pack.js";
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

/** @param {Session} session */
function obstacleText({ simulation: { world, state }, scene, counters }) {
  const lacks = counters.filter(({ left }) => left()).map(({ lack, left }) => lack.replace("{}", String(left())));
  const [text, number] = hindrance(world, state, scene.moment, PACK.targets, lacks.join(" and "));
  return number === null ? text : text.replace("{}", number);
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
