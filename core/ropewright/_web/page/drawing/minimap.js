// A small map of a level that the stage cannot show whole.

import { contextOf, element, newPicture, place } from "../dom.js";
import { byAxis, isNear, plus, radians, sizeOf, times } from "../geometry.js";
import { glyphOf, kindOf, PACK } from "../pack.js";
import { Artist, ropeColour } from "./artist.js";
import { fitted } from "./pictures.js";

/**
 * @import { Camera } from "../../runtime/rules.js"
 * @import { Box, XY } from "../geometry.js"
 * @import { Scene } from "./scene.js"
 * @import { Session } from "../play/session.js"
 */

// All in CSS pixels.
const MARGIN = 8;
const MOST_SIDE = 200;
// It fades when the player is this near.
const CLEARANCE = 40;
const MARKER_RADIUS = 4;
// With more, it shows only the targets, or it would be a smudge that is slow to draw.
const MOST_THINGS = 200;

const { floor, ink } = PACK.palette;
const context = contextOf(element("#minimap"));

export class Minimap {
  #picture = newPicture(1, 1);
  #camera;
  #session;
  #scene;
  #artist;
  /** What it hides of the level, on the stage. @type {Box | null} */
  #box;

  /**
   * @param {Session} session
   * @param {Scene} scene
   * @param {Camera} camera
   */
  constructor(session, scene, camera) {
    const { area } = session.level;
    const { size: stage, ratio } = camera;
    const fit = (/** @type {XY} */ room) => Math.min(...byAxis((axis) => room[axis] / sizeOf(area)[axis]));
    const inCorner = fit([Math.min(stage[0] * 0.4, MOST_SIDE), Math.min(stage[1] * 0.25, MOST_SIDE)]);
    // A wide level on an upright phone leaves a band free above it.
    const inBand = fit([stage[0] - 2 * MARGIN, (stage[1] - sizeOf(area)[1] * camera.zoom) / 2 - 2 * MARGIN]);
    this.#camera = camera;
    this.#session = session;
    this.#scene = scene;
    const zoom = Math.max(inCorner, inBand);
    const size = times(sizeOf(area), zoom);
    /** @type {XY} */
    const corner = [Math.round(inBand > inCorner ? (stage[0] - size[0]) / 2 : stage[0] - size[0] - MARGIN), MARGIN];
    this.#box = inBand > inCorner ? null : [...corner, ...plus(corner, size)];
    scene.drawBackdrop(...fitted(this.#picture, size, area));
    place(context.canvas, times(corner, ratio), [this.#picture.canvas.width, this.#picture.canvas.height]);
    this.#artist = new Artist(context, zoom, ratio, [0, 0]);
  }

  draw() {
    const { ratio, view } = this.#camera;
    const { level, state, sprites, tension, moverCount, mustTouchCount } = this.#session;
    const artist = this.#artist;
    const { zoom } = artist;
    const isCrowded = sprites.length + moverCount + mustTouchCount > MOST_THINGS;
    const isInTheWay = this.#box !== null && isNear(this.#box, this.#camera.to_stage(state.player), CLEARANCE);
    context.canvas.classList.toggle("is-in-the-way", isInTheWay);
    context.resetTransform();
    context.drawImage(this.#picture.canvas, 0, 0);
    artist.shiftTo(times([level.area[0], level.area[1]], -zoom * ratio));
    if (!isCrowded) this.#scene.drawLively(artist, level.area);
    artist.box(view).stroke(`${floor}66`, 4).stroke(`${ink}aa`, 1.5);
    if (state.rope.length) artist.lines([state.rope]).stroke(ropeColour(tension), 2);
    const marked = sprites.filter(({ id }) => !isCrowded || kindOf(this.#session.thing(id)).isTarget);
    for (const { id, centre, isAlert, isDim, facing } of marked.slice(0, MOST_THINGS)) {
      const marker = this.#session.thing(id);
      context.globalAlpha = isDim && marker.terms ? 0.45 : 1;
      artist.glyph(glyphOf(marker, isAlert), centre, MARKER_RADIUS / zoom, radians(facing ?? 0));
    }
    context.globalAlpha = 1;
    artist
      .circle(state.player, 2.5 / zoom)
      .stroke(floor, 3)
      .fill(ink);
  }
}
