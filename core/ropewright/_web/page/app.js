// The way from screen to screen, and what each command does.

import { Clock } from "../runtime/rules.js";
import { buttons } from "./dom.js";
import { sharpness } from "./drawing/sharpness.js";
import { Controls } from "./menus/controls.js";
import { confirm, moveFocus, showScreen } from "./menus/menus.js";
import { fillEnding, fillHelp, fillLevels, fillLost, fillTitle, fillWon } from "./menus/screens.js";
import { PACK } from "./pack.js";
import { Play } from "./play/play.js";
import { sounds } from "./play/sounds.js";
import { Attempts } from "./storage/attempts.js";
import { bestTime, isWon, levelToPlay, recordWin, storeProgress, wonCount } from "./storage/progress.js";

/**
 * @import { XY } from "./geometry.js"
 * @import { Screen } from "./menus/menus.js"
 */

// For this long after a level ends, a direction is taken as late steering, and leaves the focus where it is.
const SETTLING_TICKS = 30;

function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // The browser may refuse, as it does when the request comes from a gamepad.
  change.catch(() => {});
}

export class App {
  #clock = new Clock();
  /** The time of the last frame, in ms. @type {number | null} */
  #lastFrame = null;
  #attempts = new Attempts();
  #controls = new Controls(this);
  /** @type {Screen} */
  #screen = "title";
  #settling = 0;
  /** Whether the latest win was at the last level, or at the only one that was still to be won. */
  #isEndingDue = false;
  /** Whether the page is being left, so that the attempt that is going on counts as a quit. */
  isClosing = false;
  /** @type {Play | null} */
  play = null;

  /** @type {Record<string, () => void>} */
  #commands = {
    begin: () => this.open(levelToPlay()),
    title: () => this.#leaveFor("title"),
    levels: () => this.#showLevels(),
    help: () => this.#show("help"),
    next: () => (this.#isEndingDue ? this.#leaveFor("ending") : this.open((this.play?.index ?? -1) + 1)),
    retry: () => this.#goBack(this.#screen === "won" ? "restart" : "retry"),
    insist: () => this.#goBack("insist"),
    restart: () => this.#goBack("restart"),
    rewind: () => this.#rewind(),
    pause: () => (this.#screen === "paused" ? this.#resume() : this.#pause()),
    back: () => this.#back(),
    confirm: () => confirm(this.#screen),
    mute: () => sounds.toggleMute(),
    fullScreen: () => document.fullscreenEnabled && toggleFullScreen(),
    saveAttempts: () => this.#attempts.download(this.play?.session.unfinishedAttempt),
  };

  constructor() {
    for (const button of buttons("[data-command=fullScreen]")) button.disabled = !document.fullscreenEnabled;
    this.#showMute();
    this.#show("title");
  }

  /** @param {number} index */
  open(index) {
    if (!Number.isInteger(index) || !PACK.levels[index]) throw new RangeError(`there is no level ${index}`);
    this.#leaveFor("play");
    this.play = new Play(index, this.#controls, this.#attempts);
    return this.play;
  }

  /** @param {number} now In ms. */
  frame(now) {
    this.#controls.gamepads.poll();
    const seconds = (now - (this.#lastFrame ?? now)) / 1000;
    this.#lastFrame = now;
    for (let ticks = this.#clock.ticks_due(seconds); ticks > 0; ticks--) {
      this.#settling--;
      if (this.#isLevelRunning) this.play?.tick();
      if (this.#screen === "play" && this.play?.session.isOver) this.#finish(this.play);
    }
    sharpness.watch(now, this.#screen === "play");
    this.play?.draw();
  }

  /** Stop time, since something has taken the player's hands or eyes off the game. */
  interrupt() {
    if (this.#screen === "play" && !this.play?.session.steering.is_waiting) this.#pause();
    this.play?.interrupt();
  }

  /** Stop time and store everything, since the player has gone to another window or tab and may not come back. */
  suspend() {
    this.interrupt();
    storeProgress();
    this.#attempts.store(this.play?.session.unfinishedAttempt, !this.isClosing);
  }

  /** @param {string} name */
  command(name) {
    const before = this.#screen;
    this.#commands[name]();
    if (name === "mute") this.#showMute();
    if (name === "mute" || (before !== this.#screen && this.#screen !== "ending")) sounds.play("choose");
  }

  /** @param {XY} way */
  navigate(way) {
    if (this.#screen !== "play" && this.#settling <= 0) moveFocus(this.#screen, way);
  }

  /** @param {string} device */
  used(device) {
    const { dataset } = document.body;
    if (dataset.device === device) return;
    dataset.device = device;
    if (device === "gamepad") sounds.wake();
  }

  get #isLevelRunning() {
    return ["play", "lost", "won"].includes(this.#screen);
  }

  /** @param {Screen} screen */
  #show(screen) {
    this.#screen = screen;
    this.#settling = screen === "won" || screen === "lost" ? SETTLING_TICKS : 0;
    showScreen(screen);
    if (screen === "title") fillTitle();
    if (screen === "help") fillHelp();
    if (screen === "ending") {
      fillEnding();
      sounds.play("ending");
    }
    if (screen === "play" || screen === "lost") return;
    const hasNone = this.#attempts.isEmpty && !this.play?.session.unfinishedAttempt;
    for (const button of buttons("[data-command=saveAttempts]")) button.disabled = hasNone;
  }

  /** @param {Screen} screen */
  #leaveFor(screen) {
    this.play?.close();
    this.play = null;
    this.#show(screen);
  }

  #showLevels() {
    const current = this.play?.index ?? levelToPlay();
    // A paused game is kept until another level is chosen.
    const isPaused = this.#screen === "paused";
    if (isPaused) this.#show("levels");
    else this.#leaveFor("levels");
    fillLevels(current, isPaused, (index) => (isPaused && index === current ? this.#resume() : this.open(index)));
  }

  #showMute() {
    const { isMuted } = sounds;
    document.body.classList.toggle("is-muted", isMuted);
    for (const button of buttons("nav [data-command=mute]")) button.setAttribute("aria-pressed", String(isMuted));
  }

  #back() {
    const screen = this.#screen;
    if (screen === "paused") this.#resume();
    else if (screen === "help" || screen === "levels") this.#show(this.play ? "paused" : "title");
    else if (screen === "won" || screen === "ending") this.#showLevels();
    else this.#pause();
  }

  #pause() {
    if (this.#screen !== "play" && this.#screen !== "lost") return;
    this.play?.interrupt();
    this.#show("paused");
  }

  #resume() {
    this.play?.interrupt();
    this.#show(this.play?.session.isOver ? "lost" : "play");
  }

  /** @param {"retry" | "insist" | "restart"} how */
  #goBack(how) {
    if (!this.play || this.#screen === "help" || this.#screen === "levels") return;
    this.play.goBack(how);
    this.#show("play");
  }

  #rewind() {
    if (this.#screen !== "play" && this.#screen !== "lost") return;
    this.play?.beginRewind();
    this.#show("play");
  }

  /** @param {Play} play */
  #finish({ session, index }) {
    const { level, state } = session;
    if (state.status === "lost") {
      fillLost(session);
      this.#show("lost");
      return;
    }
    const [best, wasWon] = [bestTime(level), isWon(level)];
    const count = PACK.levels.length;
    const isStored = recordWin(level, state.tick);
    this.#isEndingDue = index === count - 1 || (!wasWon && wonCount() === count);
    fillWon(state.tick, best, this.#isEndingDue, isStored);
    this.#show("won");
  }
}
