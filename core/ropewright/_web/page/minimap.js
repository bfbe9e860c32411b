// A small map of a level that the stage cannot show whole.

import { Artist, ropeColour } from "./artist.js";
import { newPicture } from "./dom.js";
import { byAxis, isNear, minus, plus, sizeOf, times } from "./geometry.js";
import { kindOf, PACK } from "./pack.js";
import { fitted } from "./pictures.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { XY } from "./geometry.js"
 * @import { Scene } from "./scene.js"
 * @import { Session } from "./session.js"
 */

// In CSS pixels.
const MARGIN = 8;
const MOST_SIDE = 200;

export class Minimap {
  #picture = newPicture(1, 1);
  #camera;
  #session;
  #zoom;
  #size;

  /**
   * @param {Session} session
   * @param {Scene} scene
   * @param {Camera} camera
   */
  constructor(session, scene, camera) {
    const { area } = session.level;
    const room = [Math.min(camera.size[0] * 0.4, MOST_SIDE), Math.min(camera.size[1] * 0.25, MOST_SIDE)];
    this.#camera = camera;
    this.#session = session;
    this.#zoom = Math.min(...byAxis((axis) => room[axis] / sizeOf(area)[axis]));
    this.#size = times(sizeOf(area), this.#zoom);
    scene.drawBackdrop(...fitted(this.#picture, this.#size, area));
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { ratio, size, view } = this.#camera;
    const { level, state, sprites, tension } = this.#session;
    const zoom = this.#zoom;
    /** @type {XY} */
    const corner = [Math.round(size[0] - this.#size[0] - MARGIN), MARGIN];
    const isInTheWay = isNear([...corner, ...plus(corner, this.#size)], this.#camera.toStage(state.player), 40);
    context.resetTransform();
    context.globalAlpha = isInTheWay ? 0.15 : 0.9;
    context.drawImage(this.#picture.canvas, ...times(corner, ratio));
    const origin = minus(corner, times([level.area[0], level.area[1]], zoom));
    const artist = new Artist(context, zoom, ratio, times(origin, ratio));
    artist.box(level.area).stroke(PACK.palette.wall, 1.5);
    artist.clip(() => {
      artist.box(view).stroke("#ffffff88", 1.5);
      if (state.rope.length) artist.lines([state.rope]).stroke(ropeColour(tension), 2);
      for (const { id, centre } of sprites) {
        const { isTarget, glyph } = kindOf(this.#session.thing(id));
        if (isTarget) artist.glyph(glyph, centre, 4.5 / zoom, 0);
      }
      artist.circle(state.player, 2.5 / zoom).fill("#ffffff");
    });
    context.globalAlpha = 1;
  }
}
