// Draws a level as its session now has it.

import { bearing, boxOf, distance, isNear, middleOf, overlaps, radians, sizeOf, TURN } from "../geometry.js";
import { colourOf, glyphOf, kindOf, PACK, playerGlyph } from "../pack.js";
import { drawBackground, drawDecorations } from "./art.js";
import { edgeColour, mixed, ropeColour } from "./artist.js";
import { Sight } from "./sight.js";
import { drawPivot, drawTags, drawTimeLeft } from "./tags.js";
import { drawWires } from "./wires.js";

/**
 * @import { Sprite } from "../../runtime/ropewright.js"
 * @import { Artist } from "./artist.js"
 * @import { Box, XY } from "../geometry.js"
 * @import { Thing } from "../pack.js"
 * @import { Session } from "../play/session.js"
 */

const GRID = 60;
// Bullets in one path, since a very long path is slow to fill.
const BATCH = 100;
// In CSS pixels, by which an edge may pass its solid.
const OVERHANG = 10;
// In CSS pixels, the radius of the ring round a small player.
const HALO = 11;
const { palette } = PACK;

/**
 * One for each route or circle. A ring of orbs would otherwise pile its circles up into a line that looks deadly.
 * @param {Thing[]} things
 */
function withDistinctWays(things) {
  const movers = things.filter(({ route, pivot }) => route || pivot);
  /** @type {(thing: Thing) => string} */
  const wayOf = ({ route, pivot = [], orbit = 0 }) => String((route?.flat() ?? [...pivot, orbit]).map(Math.round));
  return new Map(movers.map((thing) => [wayOf(thing), thing])).values();
}

/**
 * Those with the same key, in the order in which each key first comes.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => unknown} keyOf
 */
function grouped(items, keyOf) {
  /** @type {Map<unknown, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

export class Scene {
  #session;
  /** The pieces of the solids that never change. */
  #walls;
  /** The same, by their turn and their look. */
  #strata;
  /** The other solids, with those that look alike and move as one together. */
  #lively;
  /** The markers that have no rules. */
  #fixtures;
  /** All that wears a badge or a number. */
  #tagged;
  #sight;
  /** Where the player looks, in radians. */
  facing = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#fixtures = session.level.objects.filter((thing) => thing.place);
    this.#tagged = session.level.objects.filter((thing) => thing.spot || thing.signal || thing.terms);
    this.#sight = new Sight(session, (centre, reach) => this.#solidsNear(centre, reach));
    const solids = session.level.objects.filter((thing) => !thing.type);
    this.#walls = solids
      .filter((thing) => !thing.isLively)
      .flatMap((thing) => session.outlines(thing).map((outline) => ({ thing, outline, box: boxOf(outline) })));
    const paintings = this.#walls.flatMap((wall) =>
      (wall.thing.turns ?? [wall.thing.flags ? 1 : 0]).map((turn, again) => ({ ...wall, turn, again })),
    );
    this.#strata = grouped(paintings, ({ thing, turn }) => `${turn} ${thing.flags}`).sort(
      ([a], [b]) => a.turn - b.turn,
    );
    this.#lively = grouped(
      solids.filter((thing) => thing.isLively),
      (thing) => `${thing.coat} ${thing.flags} ${thing.gang} ${session.circuit.colourOf(thing)}`,
    );
  }

  /**
   * All that never changes.
   * @param {Artist} artist
   * @param {Box} view
   */
  drawBackdrop(artist, view) {
    const { area, objects, art } = this.#session.level;
    const [left, top, right, bottom] = view;
    const reach = OVERHANG / artist.zoom;
    /** @type {Box} */
    const shown = [left - reach, top - reach, right + reach, bottom + reach];
    artist.box(shown).fill(palette.void);
    artist
      .box(area)
      .stroke(mixed(palette.void, palette.wall, 0.35), 3)
      .fill(palette.floor);
    artist.clip(() => {
      drawBackground(artist, art.background);
      if (PACK.hasGrid && artist.zoom > 0.3) this.#drawGrid(artist, view);
      drawDecorations(artist, shown, art.floor);
      for (const thing of withDistinctWays(objects)) this.#drawWay(artist, thing);
      for (const alike of this.#strata) {
        const outlines = alike.filter(({ box }) => overlaps(box, shown)).map(({ outline }) => outline);
        if (outlines.length) artist.solids(outlines, { ...alike[0].thing, isRimless: alike[0].again > 0 });
      }
      drawDecorations(artist, shown, art.front);
    });
  }

  /**
   * All the rest.
   * @param {Artist} artist
   * @param {Box} view
   */
  drawAction(artist, view) {
    const { level, state, sprites } = this.#session;
    artist.box(level.area).clip(() => {
      this.#drawZones(artist, view);
      drawWires(artist, view, this.#session);
      this.drawLively(artist, view);
      drawDecorations(artist, view, level.art.raised);
    });
    this.#drawRope(artist, view);
    for (const thing of this.#fixtures) this.#drawMarker(artist, view, thing, { centre: thing.place ?? [0, 0] });
    for (const sprite of sprites) this.#drawMarker(artist, view, this.#session.thing(sprite.id), sprite);
    for (const thing of this.#tagged) drawTags(artist, view, this.#session, thing);
    if (state.blocked.length) this.#drawBlocked(artist);
    this.#drawBullets(artist, view);
    // A halo, since a cursor may be a mere point.
    if (level.radius * artist.zoom < HALO / 2) {
      artist
        .circle(state.player, HALO / artist.zoom)
        .fill(`${level.player.colour}30`)
        .stroke(`${level.player.colour}aa`, 1.2);
    }
    artist.glyph(playerGlyph(level), state.player, level.radius, this.facing);
    if (state.status === "lost") this.#drawLoss(artist);
  }

  /** @type {(centre: XY, reach: number) => (readonly XY[])[]} The outlines that may be that near, without open doors. */
  #solidsNear(centre, reach) {
    const session = this.#session;
    const walls = this.#walls.filter(({ box }) => isNear(box, centre, reach));
    const lively = this.#lively
      .flat()
      .flatMap((solid) => (session.circuit.open.has(solid.id) ? [] : session.outlines(solid)));
    return [...walls.map(({ outline }) => outline), ...lively.filter((each) => isNear(boxOf(each), centre, reach))];
  }

  /**
   * The line that it follows, or the circle that it sweeps.
   * @param {Artist} artist
   * @param {Thing} thing
   */
  #drawWay(artist, thing) {
    const { type, flags, route, pivot, orbit, coat = -1 } = thing;
    const colour = `${type ? colourOf(thing) : (PACK.coats[coat]?.[0] ?? edgeColour(flags))}55`;
    if (route) artist.lines([route]).stroke(colour, 1.3, [4, 5]);
    else if (pivot && orbit) {
      artist.circle(pivot, orbit).stroke(colour, 1.3, [4, 5]);
      if (type) drawPivot(artist, pivot);
    }
  }

  /**
   * @param {Artist} artist
   * @param {Box} view
   */
  #drawGrid(artist, [left, top, right, bottom]) {
    const { context } = artist;
    context.beginPath();
    for (let x = Math.floor(left / GRID) * GRID; x <= right; x += GRID) context.rect(x, top, 1, bottom - top);
    for (let y = Math.floor(top / GRID) * GRID; y <= bottom; y += GRID) context.rect(left, y, right - left, 1);
    artist.fill(`${palette.wall}10`);
  }

  /**
   * @param {Artist} artist
   * @param {Box} view
   */
  #drawZones(artist, view) {
    for (const sprite of this.#session.sprites) {
      const { id, zoneCentre, isAlert, isDim } = sprite;
      const marker = this.#session.thing(id);
      if (marker.needsSight || marker.fan) this.#sight.draw(artist, view, sprite);
      if (!marker.zone || !isNear(view, zoneCentre, marker.zone)) continue;
      const [colour, { isZoneDashed }] = [colourOf(marker), kindOf(marker)];
      if (isDim) artist.ring(zoneCentre, marker.zone, `${colour}44`, 1, [2, 5]);
      if (isDim || marker.needsSight) continue;
      if (!isZoneDashed) artist.circle(zoneCentre, marker.zone).fill(colour + (isAlert ? "1c" : "0c"));
      const dashes = isZoneDashed ? [7, 6] : [];
      artist.ring(zoneCentre, marker.zone, colour + (isAlert ? "ee" : "77"), isAlert ? 2 : 1, dashes);
    }
  }

  /**
   * The solids that move, open or light up.
   * @param {Artist} artist
   * @param {Box} view
   */
  drawLively(artist, view) {
    const session = this.#session;
    const { circuit, state } = session;
    /** @type {(solid: Thing) => boolean} */
    const isLit = ({ id }) => state.touched.includes(id) || circuit.sending.has(id);
    for (const gang of this.#lively) {
      const shown = gang.filter((solid) => session.outlines(solid).some((each) => overlaps(boxOf(each), view)));
      for (const alike of grouped(shown, (solid) => (circuit.open.has(solid.id) ? solid : isLit(solid)))) {
        const [first] = alike;
        const [outlines, colour] = [alike.flatMap((solid) => session.outlines(solid)), circuit.colourOf(first)];
        if (!circuit.open.has(first.id)) artist.solids(outlines, first, isLit(first), colour);
        else artist.lines(outlines, true).fill(`${colour}10`).rim(outlines, `${colour}88`, 1, [4, 4]);
      }
      for (const solid of shown.filter(({ flags, spot }) => flags?.includes("must_touch") && !spot)) {
        const box = boxOf(session.outlines(solid)[0]);
        artist.badge(middleOf(box), Math.min(...sizeOf(box), 60) * 0.22, isLit(solid));
      }
      for (const solid of gang) if (solid.pivot) drawPivot(artist, session.carried(solid, solid.pivot));
    }
  }

  /**
   * With a bead on each bend but the slight ones, of which a curve has many.
   * @param {Artist} artist
   * @param {Box} view
   */
  #drawRope(artist, view) {
    const { state, tension } = this.#session;
    if (!state.rope.length) return;
    const colour = ropeColour(tension);
    artist.lines([state.rope]).stroke(colour, 2.6);
    for (let place = 1; place < state.rope.length - 1; place++) {
      const [a, bend, c] = state.rope.slice(place - 1, place + 2);
      const isSharp = distance(a, c) < 0.99 * (distance(a, bend) + distance(bend, c));
      if (isSharp && isNear(view, bend, 0)) artist.circle(bend, (2.8 * artist.weight) / artist.zoom).fill(colour);
    }
  }

  /**
   * The stretch of rope that stops the player, or the anchor.
   * @param {Artist} artist
   */
  #drawBlocked(artist) {
    const { blocked } = this.#session.state;
    if (blocked.length > 1) artist.lines([blocked]);
    else artist.circle(blocked[0], 12 + 5 / artist.zoom);
    artist.stroke(`${palette.deadly}88`, 8).stroke(palette.ink, 2.6);
  }

  /**
   * One that is switched off or does not count yet is faint, and has a broken ring.
   * @param {Artist} artist
   * @param {Box} view
   * @param {Thing} marker
   * @param {Partial<Omit<Sprite, "centre">> & {centre: XY}} sprite
   */
  #drawMarker(artist, view, marker, { centre, isDim, isAlert, facing = null, timeLeft }) {
    const { radius = 0 } = marker;
    const { circuit, state } = this.#session;
    if (!isNear(view, centre, 2 * radius + OVERHANG / artist.zoom)) return;
    artist.context.globalAlpha = isDim ? 0.45 : 1;
    artist.glyph(
      glyphOf(marker, isAlert),
      centre,
      radius,
      facing === null ? bearing(centre, state.player) : radians(facing),
    );
    if (timeLeft) drawTimeLeft(artist, centre, radius, circuit.colourOf(marker), timeLeft);
    if (isDim) artist.circle(centre, radius + (4 * artist.weight) / artist.zoom).stroke(colourOf(marker), 1.5, [3, 4]);
    artist.context.globalAlpha = 1;
  }

  /**
   * @param {Artist} artist
   * @param {Box} view
   */
  #drawBullets(artist, view) {
    const { bullets, bullet_radii: radii } = this.#session.state;
    const { context } = artist;
    for (let first = 0; first < bullets.length; first += BATCH) {
      context.beginPath();
      bullets.slice(first, first + BATCH).forEach(([x, y], index) => {
        const radius = Math.max(radii[first + index], 1.5 / artist.zoom);
        if (!isNear(view, [x, y], radius)) return;
        context.moveTo(x + radius, y);
        context.arc(x, y, radius, 0, TURN);
      });
      artist.fill("#ffe9d6").stroke(palette.deadly, 1.6);
    }
  }

  /**
   * Ring the player, and what beat them.
   * @param {Artist} artist
   */
  #drawLoss(artist) {
    const { state, sprites, things, level } = this.#session;
    const culprit = things.get(state.by ?? "");
    const gap = 8 / artist.zoom;
    const sprite = sprites.find(({ id }) => id === state.by);
    if (sprite) artist.circle(sprite.centre, (culprit?.radius ?? 0) + gap).stroke(palette.ink, 2);
    else if (culprit && !culprit.type) {
      artist.box(level.area).clip(() => artist.rim(this.#session.outlines(culprit), palette.ink, 2));
    }
    artist
      .circle(state.player, level.radius + gap)
      .fill(`${palette.deadly}44`)
      .stroke(palette.deadly, 2.5);
  }
}
