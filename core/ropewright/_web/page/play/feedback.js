// Finds what a tick changed, and lets it be seen and heard.

import { distance } from "../geometry.js";
import { colourOf, kindOf, PACK } from "../pack.js";

/**
 * @import { Effects } from "../drawing/effects.js"
 * @import { XY } from "../geometry.js"
 * @import { Session } from "./session.js"
 * @import { Sounds } from "./sounds.js"
 */

// The share of the rope from which it is taut.
export const TAUT = 0.9995;
// In px. A bend that has shifted by less is the same one, on a moving solid.
const DRIFT = 5;

/**
 * @param {readonly XY[]} earlier
 * @param {readonly XY[]} rope It has more points.
 */
function newBend(earlier, rope) {
  return rope[
    earlier.findIndex((point, index) => index === earlier.length - 1 || distance(point, rope[index]) > DRIFT)
  ];
}

/** @typedef {Pick<Session, "state" | "sprites" | "tension"> & Pick<Session["circuit"], "sending" | "open">} Moment */

/**
 * @param {Moment} before
 * @param {Session} session
 * @param {Effects} effects
 * @param {Sounds} sounds
 */
function reactToWiring(before, session, effects, sounds) {
  const { circuit } = session;
  for (const thing of circuit.things) {
    const { id, radius = 10 } = thing;
    const [isOn, isOpen] = [circuit.sending.has(id), circuit.open.has(id)];
    if (isOn !== before.sending.has(id) && !before.state.pickups.includes(id)) {
      effects.add(session.spotOf(thing), circuit.colourOf(thing), radius * 1.5 + (isOn ? 26 : 12), isOn ? 6 : 0);
      sounds.play(isOn ? "switchOn" : "switchOff");
    }
    if (isOpen !== before.open.has(id)) {
      effects.flash(session.outlines(thing), circuit.colourOf(thing));
      sounds.play(isOpen ? "doorOpen" : "doorShut");
    }
  }
}

/**
 * @param {Moment} before
 * @param {Session} session
 * @param {Effects} effects
 * @param {Sounds} sounds
 */
export function react(before, session, effects, sounds) {
  const { state, sprites, tension } = session;
  const { palette } = PACK;
  const now = new Map(sprites.map((sprite) => [sprite.id, sprite]));
  for (const earlier of before.sprites) {
    const sprite = now.get(earlier.id);
    const marker = session.thing(earlier.id);
    if (!sprite || (earlier.isDim && !sprite.isDim)) {
      effects.add(earlier.centre, session.circuit.colourOf(marker), (marker.radius ?? 0) * 1.5 + 22, sprite ? 0 : 12);
      const isHazard = marker.terms && !kindOf(marker).isTarget;
      sounds.play(isHazard ? "alert" : sprite ? "open" : "collect");
    } else if (sprite.isAlert && !earlier.isAlert && !marker.signal) sounds.play("alert");
  }
  reactToWiring(before, session, effects, sounds);

  const { rope, touched, bullets, blocked, out_of_order: wrong } = before.state;
  if (state.rope.length > rope.length) {
    effects.add(newBend(rope, state.rope), palette.rope, 16, 4);
    sounds.play("wrap");
  } else if (state.rope.length < rope.length) sounds.play("unwrap");
  if (tension >= TAUT && before.tension < TAUT) sounds.play("taut");
  if (state.blocked.length && !blocked.length) sounds.play("blocked");
  if (state.out_of_order.length > wrong.length) sounds.play("wrong");
  else if (state.touched.length > touched.length) sounds.play("touch");
  if (state.bullets.length > bullets.length) sounds.play("shot");

  if (state.status === "playing") return;
  sounds.play(state.status);
  effects.add(state.player, session.level.player.colour, 55, 16);
  effects.add(state.player, state.goal === null ? palette.deadly : colourOf(session.thing(state.goal)), 95, 30);
}
