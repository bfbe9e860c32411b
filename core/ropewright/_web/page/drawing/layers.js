// Stacks a level's primitives in two layers: the backdrop, which never changes, and the action over it.

import { box_corners, Group, Lines, Paint, UNITS_PER_PIXEL } from "../../runtime/rules.js";
import { PACK } from "../pack.js";

/**
 * @import { Box } from "../geometry.js"
 * @import { Painter } from "./painter.js"
 * @import { Session } from "../play/session.js"
 */

/** @type {(view: Box) => Box} Convert a box from pixels of the level to the whole units that cover it. */
export function inUnits(view) {
  const [left, top, right, bottom] = view.map((side) => side * UNITS_PER_PIXEL);
  return [Math.floor(left), Math.floor(top), Math.ceil(right), Math.ceil(bottom)];
}

/**
 * @param {Painter} painter
 * @param {Pick<Session, "scene" | "still" | "raised" | "simulation">} session
 * @param {Box} shown The part of the level to paint, in pixels.
 */
export function paintBackdrop(painter, { scene, still, simulation }, shown) {
  const [view, { area }] = [inUnits(shown), simulation.world];
  painter.paint([
    new Lines([box_corners(view)], new Paint(PACK.palette.void), true),
    new Lines([box_corners(area)], new Paint("", PACK.palette.frame, 3), true),
    new Group([...scene.ground(view, painter.zoom), ...painter.cull(still, view)], area),
  ]);
}

/** @type {typeof paintBackdrop} */
export function paintAction(painter, { scene, raised, simulation }, shown) {
  const view = inUnits(shown);
  painter.paint([new Group([...scene.bodies(view), ...painter.cull(raised, view)], simulation.world.area)]);
  painter.paint(scene.action(view, painter.zoom));
}
