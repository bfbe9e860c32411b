// Sounds, made by oscillators.

import { recall, remember, SCOPE, TITLE_SCOPE } from "../storage/storage.js";

/**
 * The notes follow one another. Each lasts `seconds`, and slides to `bend` times its pitch.
 * @typedef {[wave: OscillatorType, volume: number, seconds: number, bend: number, ...hertz: number[]]} Tune
 */

/** @satisfies {Record<string, Tune>} */
const TUNES = {
  choose: ["triangle", 0.1, 0.05, 1, 660],
  wrap: ["triangle", 0.14, 0.09, 1.15, 330],
  unwrap: ["triangle", 0.08, 0.08, 0.8, 290],
  taut: ["sawtooth", 0.06, 0.16, 0.85, 110],
  touch: ["sine", 0.16, 0.16, 1, 784],
  collect: ["sine", 0.18, 0.08, 1, 988, 1319],
  open: ["triangle", 0.14, 0.09, 1, 523, 659, 784],
  switchOn: ["square", 0.05, 0.035, 1, 587, 880],
  switchOff: ["square", 0.04, 0.035, 1, 587, 392],
  doorOpen: ["triangle", 0.2, 0.2, 2, 130],
  doorShut: ["triangle", 0.22, 0.12, 0.5, 180],
  blocked: ["triangle", 0.16, 0.06, 0.7, 150],
  wrong: ["sawtooth", 0.06, 0.08, 1, 196, 147],
  alert: ["square", 0.03, 0.06, 1, 440, 587],
  shot: ["square", 0.035, 0.09, 0.35, 520],
  jump: ["sine", 0.16, 0.18, 4, 260],
  rewind: ["sine", 0.05, 0.07, 1.8, 240],
  lost: ["sawtooth", 0.14, 0.4, 0.2, 240],
  won: ["triangle", 0.18, 0.11, 1, 523, 659, 784, 1047],
  ending: ["triangle", 0.18, 0.17, 1, 523, 659, 784, 1047, 784, 1047, 1319],
};
// A tune rests this long before it is played again, so that a crowd of enemies is no louder than one.
const REST_SECONDS = 0.08;

/** @typedef {keyof typeof TUNES} Sound */

class Sounds {
  /** @type {AudioContext | null} */
  #audio = null;
  /** @type {Map<Sound, number>} */
  #lastPlayed = new Map();
  isMuted = (recall([...SCOPE, "muted"]) ?? recall([...TITLE_SCOPE, "muted"])) === true;

  constructor() {
    // A browser allows sound only after one of these events.
    for (const type of ["keydown", "mousedown", "touchend"]) addEventListener(type, () => this.wake(), true);
  }

  wake() {
    if (this.isMuted || !window.AudioContext) return;
    this.#audio ??= new AudioContext();
    if (this.#audio.state !== "running") this.#audio.resume().catch(() => {});
  }

  toggleMute() {
    this.isMuted = !this.isMuted;
    remember([...SCOPE, "muted"], this.isMuted);
    this.wake();
  }

  /** @param {Sound} sound */
  play(sound) {
    const audio = this.#audio;
    if (this.isMuted || audio?.state !== "running") return;
    if (audio.currentTime < (this.#lastPlayed.get(sound) ?? -1) + REST_SECONDS) return;
    this.#lastPlayed.set(sound, audio.currentTime);
    const [type, volume, seconds, bend, ...notes] = TUNES[sound];
    notes.forEach((hertz, index) => {
      const start = audio.currentTime + index * seconds;
      const end = start + 2 * seconds;
      const oscillator = new OscillatorNode(audio, { type });
      const envelope = new GainNode(audio, { gain: 0 });
      oscillator.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(hertz * bend, start + seconds);
      envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005);
      envelope.gain.exponentialRampToValueAtTime(0.001, end);
      oscillator.connect(envelope).connect(audio.destination);
      oscillator.start(start);
      oscillator.stop(end);
    });
  }
}

export const sounds = new Sounds();
