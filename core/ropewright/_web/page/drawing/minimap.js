// A small map of a level that the stage cannot show whole.

import { box_corners, circle, DIM, EAST, Figure, Lines, Paint } from "../../runtime/rules.js";
import { contextOf, element, newPicture, place } from "../dom.js";
import { byAxis, isNear, plus, sizeOf, times } from "../geometry.js";
import { inUnits, paintBackdrop } from "./layers.js";
import { Painter } from "./painter.js";
import { fitted } from "./pictures.js";

/**
 * @import { Box, XY } from "../geometry.js"
 * @import { Session } from "../play/session.js"
 */

// These four are in CSS pixels.
const MARGIN = 8;
const MOST_SIDE = 200;
const MARKER_RADIUS = 4;
// The map fades when the player is this near it.
const CLEARANCE = 40;
// With more markers and bodies than this, the map shows only the targets, or it would be a smudge that is slow to draw.
const MOST_THINGS = 200;

const context = contextOf(element("#minimap"));

export class Minimap {
  #picture = newPicture(1, 1);
  #session;
  #painter;
  /** The part of the stage in which the map hides the level, if it does. @type {Box | null} */
  #box;

  /** @param {Session} session */
  constructor(session) {
    const { area } = session.level;
    const { size: stage, ratio, zoom: stageZoom } = session.steering.camera;
    const fit = (/** @type {XY} */ room) => Math.min(...byAxis((axis) => room[axis] / sizeOf(area)[axis]));
    const inCorner = fit([Math.min(stage[0] * 0.4, MOST_SIDE), Math.min(stage[1] * 0.25, MOST_SIDE)]);
    // A wide level on an upright phone leaves a band free above it.
    const inBand = fit([stage[0] - 2 * MARGIN, (stage[1] - sizeOf(area)[1] * stageZoom) / 2 - 2 * MARGIN]);
    this.#session = session;
    const zoom = Math.max(inCorner, inBand);
    const size = times(sizeOf(area), zoom);
    /** @type {XY} */
    const corner = [Math.round(inBand > inCorner ? (stage[0] - size[0]) / 2 : stage[0] - size[0] - MARGIN), MARGIN];
    this.#box = inBand > inCorner ? null : [...corner, ...plus(corner, size)];
    const [painter, view] = fitted(this.#picture, size, area);
    // Scenery would be taken for markers that matter.
    const still = session.still.filter((/** @type {unknown} */ primitive) => !(primitive instanceof Figure));
    paintBackdrop(painter, { ...session, still }, view);
    place(context.canvas, times(corner, ratio), [this.#picture.canvas.width, this.#picture.canvas.height]);
    this.#painter = new Painter(context, zoom, ratio, [0, 0]);
  }

  draw() {
    const { camera } = this.#session.steering;
    const { level, state, scene, targets, simulation } = this.#session;
    const { actors, bodies, colours } = scene.stage;
    const { area } = simulation.world;
    const isInTheWay = this.#box !== null && isNear(this.#box, camera.to_stage(state.player), CLEARANCE);
    context.canvas.classList.toggle("is-in-the-way", isInTheWay);
    context.resetTransform();
    context.drawImage(this.#picture.canvas, 0, 0);
    this.#painter.shiftTo(times([level.area[0], level.area[1]], -this.#painter.zoom * camera.ratio));
    const isCrowded = actors.length + bodies.length > MOST_THINGS;
    const marked = [...(isCrowded ? targets : actors)].filter(({ id }) => scene.moment.markers.has(id));
    const { rope, player } = simulation.state;
    const frame = [box_corners(inUnits(camera.view))];
    this.#painter.paint([
      ...(isCrowded ? [] : scene.bodies(area)),
      new Lines(frame, new Paint("", `${colours.floor}66`, 4), true),
      new Lines(frame, new Paint("", `${colours.ink}aa`, 1.5), true),
      new Lines(rope ? [rope.points()] : [], new Paint("", scene.rope_colour, 2)),
      ...marked.slice(0, MOST_THINGS).map((/** @type {any} */ actor) => this.#figureOf(actor)),
      circle(player, 0, new Paint(colours.ink, colours.floor, 1.5), 3),
    ]);
  }

  /**
   * Return a marker at the map's own size. A goal that is not yet open stays bright, so that it can be found.
   * @param {{id: string, glyphs: unknown[]}} actor
   */
  #figureOf({ id, glyphs }) {
    const { scene, simulation } = this.#session;
    const { centre, facing } = scene.moment.markers.at(id);
    const opacity = simulation.world.acts(simulation.state, id) ? 1 : DIM;
    return new Figure(glyphs[Number(scene.moment.sending.has(id))], centre, 0, facing ?? EAST, opacity, MARKER_RADIUS);
  }
}
