// Finds what a tick changed, and lets it be seen and heard.

import { distance } from "./geometry.js";
import { kindOf, PACK } from "./pack.js";

/**
 * @import { Effects } from "./effects.js"
 * @import { XY } from "./geometry.js"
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

/**
 * @param {Pick<Session, "state" | "sprites" | "tension">} before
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
      effects.add(earlier.centre, kindOf(marker).colour, (marker.radius ?? 0) * 1.5 + 22, sprite ? 0 : 12);
      sounds.play(sprite ? "open" : "collect");
    } else if (sprite.isAlert && !earlier.isAlert) sounds.play("alert");
  }

  const { rope, touched, bullets } = before.state;
  if (state.rope.length > rope.length) {
    effects.add(newBend(rope, state.rope), palette.rope, 16, 4);
    sounds.play("wrap");
  } else if (state.rope.length < rope.length) sounds.play("unwrap");
  if (tension >= TAUT && before.tension < TAUT) sounds.play("taut");
  if (state.touched.length > touched.length) sounds.play("touch");
  if (state.bullets.length > bullets.length) sounds.play("shot");

  if (state.status === "playing") return;
  sounds.play(state.status);
  effects.add(state.player, palette.player, 55, 16);
  effects.add(state.player, state.goal === null ? palette.deadly : kindOf(session.thing(state.goal)).colour, 95, 30);
}
