// What moves is drawn at the screen's density, or at less on a machine that then misses frames.

// Of so many frames in a row, so many may be late.
const WINDOW = 30;
const MOST_LATE = 3;
// In ms. A screen may be slower than 60 Hz, so a frame is late only against the quickest.
const LEAST_FRAME = 1000 / 60;

export class Sharpness {
  #last = 0;
  #quickest = Number.POSITIVE_INFINITY;
  #frames = 0;
  #late = 0;
  #share = 1;

  /** Pixels of the canvas in a CSS pixel. */
  get density() {
    return Math.max(devicePixelRatio * this.#share, Math.min(devicePixelRatio, 1));
  }

  /**
   * @param {number} now The frame's time, in ms.
   * @param {boolean} isPlaying Other frames may be late for other reasons, such as a level that opens.
   */
  watch(now, isPlaying) {
    const frame = Math.max(now - this.#last, LEAST_FRAME);
    this.#last = now;
    this.#quickest = Math.min(this.#quickest, frame);
    if (isPlaying && frame > 1.6 * this.#quickest) this.#late++;
    if (++this.#frames < WINDOW) return;
    if (this.#late > MOST_LATE) this.#share = Math.max(this.#share / 1.5, 1 / 3);
    this.#frames = 0;
    this.#late = 0;
  }
}
