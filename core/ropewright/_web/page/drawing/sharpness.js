// What moves is drawn at the screen's density, or at less on a machine that then misses frames.

// The picture gets coarser when more than MOST_LATE of WINDOW frames in a row are late.
const WINDOW = 60;
const MOST_LATE = 3;
// After this many frames with none late, a finer picture is tried again.
const CALM = 900;
// This is in ms. A screen may be slower than 60 Hz, so a frame is judged against the quickest one so far.
const LEAST_FRAME = 1000 / 60;
// The density changes by this factor, and may go one such step below a pixel for each CSS pixel.
const STEP = 1.5;

class Sharpness {
  #last = 0;
  #quickest = Number.POSITIVE_INFINITY;
  #frames = 0;
  #late = 0;
  #calm = 0;
  #steps = 0;

  /** The number of the canvas's pixels in a CSS pixel. */
  get density() {
    return devicePixelRatio / STEP ** this.#steps;
  }

  /**
   * @param {number} now The frame's time, in ms.
   * @param {boolean} isPlaying Under a menu, frames may be late for other reasons.
   */
  watch(now, isPlaying) {
    const frame = Math.max(now - this.#last, LEAST_FRAME);
    this.#last = now;
    this.#quickest = Math.min(this.#quickest, frame);
    if (!isPlaying) return;
    const isLate = frame > 1.6 * this.#quickest;
    this.#calm = isLate ? 0 : this.#calm + 1;
    if (isLate) this.#late++;
    if (this.#late > MOST_LATE) this.#change(this.density > 0.95 ? 1 : 0);
    else if (this.#calm >= CALM) this.#change(this.#steps ? -1 : 0);
    else if (++this.#frames >= WINDOW) this.#frames = this.#late = 0;
  }

  /** @param {number} steps */
  #change(steps) {
    this.#steps += steps;
    this.#frames = this.#late = this.#calm = 0;
  }
}

export const sharpness = new Sharpness();
