// Finds what a tick changed, and lets it be seen and heard.

import { place_of, UNITS_PER_PIXEL } from "../../runtime/rules.js";
import { distance } from "../geometry.js";
import { sounds } from "./sounds.js";

/**
 * @import { Effects } from "../drawing/effects.js"
 * @import { XY } from "../geometry.js"
 * @import { Session } from "./session.js"
 *
 * @typedef {ReturnType<typeof impressionOf>} Impression
 * @typedef {(before: Impression, session: Session, effects: Effects) => void} Reaction
 */

// The rope is taut once this share of it is paid out.
export const TAUT = 0.9995;
// A bend that has shifted by less than this is the same one, on a moving solid.
const DRIFT = 5 * UNITS_PER_PIXEL;

/**
 * Return what is needed of a session before a tick to tell afterwards what has changed.
 * @param {Session} session
 */
export function impressionOf({ scene: { moment }, simulation: { state }, tension }) {
  return { moment, rope: state.rope, blocker: state.blocker, tension };
}

/** @type {(earlier: XY[], rope: XY[]) => XY} Return the first bend of a rope that an earlier, shorter one lacks. */
function newBend(earlier, rope) {
  return rope[
    earlier.findIndex((point, index) => index === earlier.length - 1 || distance(point, rope[index]) > DRIFT)
  ];
}

/** @type {Reaction} */
function reactToMarkers(before, { scene: { stage, moment }, simulation, targets }, effects) {
  for (const actor of stage.actors) {
    const { id, colour, radius } = actor;
    const [earlier, marker] = [before.moment.markers.get(id), moment.markers.get(id)];
    if (!earlier) continue;
    const reach = (1.5 * radius) / UNITS_PER_PIXEL;
    const isOn = moment.sending.has(id);
    if (!marker || (earlier.is_dim && !marker.is_dim)) {
      effects.add(earlier.centre, colour, reach + 22, marker ? 0 : 12);
      const isHazard = simulation.world.wiring.conditions.has(id) && !targets.has(actor);
      sounds.play(isHazard ? "alert" : marker ? "open" : "collect");
    } else if (isOn !== before.moment.sending.has(id)) reactToSender(marker.centre, colour, reach, isOn, effects);
    else if (marker.is_alert && !earlier.is_alert) {
      if (targets.has(actor)) reactToSender(marker.centre, colour, reach, true, effects);
      else sounds.play("alert");
    }
  }
}

/** @type {(centre: XY, colour: string, reach: number, isOn: boolean, effects: Effects) => void} */
function reactToSender(centre, colour, reach, isOn, effects) {
  effects.add(centre, colour, reach + (isOn ? 26 : 12), isOn ? 6 : 0);
  sounds.play(isOn ? "switchOn" : "switchOff");
}

/** @type {Reaction} */
function reactToBodies(before, { scene: { stage, moment } }, effects) {
  for (const body of stage.bodies) {
    const { id, colour } = body;
    const [isOn, isOpen] = [moment.sending.has(id), moment.open.has(id)];
    if (isOn !== before.moment.sending.has(id)) {
      const { spot } = stage.labels.find((/** @type {any} */ label) => label.spot.id === id);
      reactToSender(place_of(spot, moment), colour, 15, isOn, effects);
    }
    if (isOpen !== before.moment.open.has(id)) {
      effects.flash(body, moment.placements.get(id));
      sounds.play(isOpen ? "doorOpen" : "doorShut");
    }
  }
}

/** @type {Reaction} */
function reactToRope(before, { scene: { stage, moment }, simulation: { state }, tension }, effects) {
  if (state.rope.count > before.rope.count) {
    effects.add(newBend(before.rope.points(), state.rope.points()), stage.colours.rope[0], 16, 4);
    sounds.play("wrap");
  } else if (state.rope.count < before.rope.count) sounds.play("unwrap");
  if (tension >= TAUT && before.tension < TAUT) sounds.play("taut");
  if (state.blocker && !before.blocker) sounds.play("blocked");
  if (moment.out_of_order.length > before.moment.out_of_order.length) sounds.play("wrong");
  else if (moment.touched.length > before.moment.touched.length) sounds.play("touch");
}

/** @type {Reaction} */
export function react(before, session, effects) {
  const { stage, moment } = session.scene;
  const { rope, ending, player, status, jump } = session.simulation.state;
  reactToMarkers(before, session, effects);
  reactToBodies(before, session, effects);
  if (jump.some(Boolean)) {
    effects.add(player, stage.colours.player, 70, 8);
    sounds.play("jump");
  } else if (rope) reactToRope(before, session, effects);
  if (moment.bullet_count > before.moment.bullet_count) sounds.play("shot");
  if (!ending) return;
  const goal = ending.cause ? null : [...session.targets].find(({ id }) => id === ending.by);
  sounds.play(status);
  effects.add(player, stage.colours.player, 55, 16);
  effects.add(player, goal?.colour ?? stage.colours.danger, 95, 30);
}
