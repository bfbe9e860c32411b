// Draws the wires from senders to receivers.

import { bearing, boxOf, distance, meanOf, minus, overlaps, plus, polar } from "../geometry.js";

/**
 * @import { Artist } from "./artist.js"
 * @import { Box, XY } from "../geometry.js"
 * @import { Session } from "../play/session.js"
 *
 * @typedef {{at: XY, radius: number, isOn: boolean}} End
 */

// Of its length, by which a wire's middle sags, so that it is not taken for a rope or a path.
const BOW = 0.12;
// In px, or a long wire would leave the level.
const MOST_SAG = 35;

/**
 * Add it to the path, from rim to rim.
 * @param {Artist} artist
 * @param {Box} view
 * @param {End} from
 * @param {End} to
 */
function trace({ context }, view, from, to) {
  const [dx, dy] = minus(to.at, from.at);
  const bow = 2 * Math.min(BOW, MOST_SAG / Math.hypot(dx, dy)) * (dx < 0 ? -1 : 1);
  const handle = plus(meanOf([from.at, to.at]), [-dy * bow, dx * bow]);
  if (distance(from.at, to.at) <= from.radius + to.radius || !overlaps(boxOf([from.at, handle, to.at]), view)) return;
  const [start, end] = [from, to].map(({ at, radius }) => plus(at, polar(radius, bearing(at, handle))));
  context.moveTo(...start);
  context.quadraticCurveTo(...handle, ...end);
}

/**
 * A signal with several senders and several receivers has a junction, so that each of them needs one wire.
 * @param {Artist} artist
 * @param {Box} view
 * @param {Session} session
 */
export function drawWires(artist, view, session) {
  const { circuit } = session;
  for (const { colour, senders, receivers } of circuit.signals.values()) {
    if (!senders.length || !receivers.length) continue;
    const [starts, ends] = [senders, receivers].map((side) =>
      side.map((each) => ({ at: session.spotOf(each), radius: each.radius ?? 0, isOn: circuit.sending.has(each.id) })),
    );
    const at = meanOf([starts, ends].map((side) => meanOf(side.map((end) => end.at))));
    const junction = { at, radius: 0, isOn: starts.some(({ isOn }) => isOn) };
    const hasJunction = starts.length > 1 && ends.length > 1;
    const wires = hasJunction
      ? [...starts.map((start) => [start, junction]), ...ends.map((end) => [junction, end])]
      : starts.flatMap((start) => ends.map((end) => [start, end]));
    for (const isLit of [false, true]) {
      artist.context.beginPath();
      for (const [from, to] of wires) if (from.isOn === isLit) trace(artist, view, from, to);
      // A whole yellow line would pass for the rope.
      if (isLit) artist.stroke(`${colour}dd`, 1.8, [7, 4]);
      else artist.strokeThinly(`${colour}88`);
    }
    if (hasJunction) artist.circle(at, (2.5 * artist.weight) / artist.zoom).fill(colour + (junction.isOn ? "" : "88"));
  }
}
