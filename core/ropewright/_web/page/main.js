// Starts the game, and offers it to other scripts as `window.ropewright`.

import { App } from "./app.js";
import { element } from "./dom.js";
import { plus } from "./geometry.js";
import { IMAGES_LOADED } from "./images.js";

/**
 * @import { XY } from "./geometry.js"
 * @import { HeldInput } from "./recording.js"
 */

const stage = element("#stage");
document.body.dataset.device = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";

function start() {
  const app = new App();
  new ResizeObserver(() => app.play?.resize()).observe(stage);
  addEventListener("blur", () => app.suspend());
  addEventListener("pagehide", () => app.suspend());
  document.addEventListener("visibilitychange", () => document.hidden && app.suspend());

  /** @param {number} now */
  function onFrame(now) {
    requestAnimationFrame(onFrame);
    app.frame(now);
  }
  requestAnimationFrame(onFrame);

  Object.assign(window, {
    ropewright: {
      /** @param {number} index */
      open(index) {
        app.open(index);
      },
      get state() {
        return app.play?.session.state ?? null;
      },
      // The rest is for tests and benchmarks.
      /** @type {(inputs: HeldInput[]) => void} */
      _replay: (inputs) => app.play?.replay(inputs),
      /** @param {XY} point */
      _toScreen(point) {
        const { x, y } = stage.getBoundingClientRect();
        return app.play && plus(app.play.camera.toStage(point), [x, y]);
      },
    },
  });
}

IMAGES_LOADED.then(start);
