// Starts the game, and offers it to other scripts as `window.ropewright`.

import { App } from "./app.js";
import { element } from "./dom.js";
import { IMAGES_LOADED } from "./drawing/images.js";
import { plus } from "./geometry.js";
import { loadProgress } from "./storage/progress.js";

/**
 * @import { XY } from "./geometry.js"
 * @import { HeldInput } from "./play/recording.js"
 */

const stage = element("#stage");
document.body.dataset.device = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";

/**
 * Call back when the phone is turned, full screen begins or ends, or the window changes much in size.
 * @param {() => void} callback
 */
function watchScreen(callback) {
  window.screen.orientation?.addEventListener("change", callback);
  document.addEventListener("fullscreenchange", callback);
  matchMedia("(display-mode: fullscreen)").addEventListener("change", callback);
  // In a frame, a new size may be the only sign. A phone's address bar changes only the height, and by little.
  let [width, height] = [window.innerWidth, window.innerHeight];
  addEventListener("resize", () => {
    if (window.innerWidth !== width || Math.abs(window.innerHeight - height) > height / 4) callback();
    [width, height] = [window.innerWidth, window.innerHeight];
  });
}

function start() {
  loadProgress();
  const app = new App();
  new ResizeObserver(() => app.play?.resize()).observe(stage);
  addEventListener("blur", () => app.suspend());
  addEventListener("pagehide", () => {
    app.isClosing = true;
    app.suspend();
  });
  // The browser may bring a page back as it was, and its attempt then goes on after all.
  addEventListener("pageshow", ({ persisted }) => {
    app.isClosing = false;
    if (persisted) app.suspend();
  });
  watchScreen(() => app.interrupt());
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
        return app.play?.session.publicState ?? null;
      },
      // The rest is for tests and benchmarks.
      /** @type {(inputs: HeldInput[]) => void} */
      _replay: (inputs) => app.play?.replay(inputs),
      /** @param {XY} point */
      _toScreen(point) {
        const { x, y } = stage.getBoundingClientRect();
        return app.play && plus(app.play.camera.to_stage(point), [x, y]);
      },
    },
  });
}

IMAGES_LOADED.then(start);
