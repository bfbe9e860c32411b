// What each menu says. A screen must be showing before it is filled, so that its pictures have a size.

import { element, setText } from "../dom.js";
import { drawIcon, drawLevel } from "../drawing/pictures.js";
import { PACK, readRecords } from "../pack.js";
import { Session } from "../play/session.js";
import { bestTime, isWon, levelToPlay, wonCount } from "../storage/progress.js";
import { focusOn } from "./menus.js";
import { capitalised, levelTitle, lossText, timeText } from "./wording.js";

/** @import { Level } from "../pack.js" */

// The panel of a loss wants this much height, and keeps this far from the player. Both are in CSS pixels.
const PANEL_ROOM = 240;
const PLAYER_CLEARANCE = 24;

const { levels } = PACK;

/** A card's level is drawn once it is in sight, since a game may have hundreds. */
const thumbnails = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting || !(target instanceof HTMLElement)) continue;
    thumbnails.unobserve(target);
    drawLevel(element("canvas", target), new Session(levels[Number(target.dataset.index)]));
  }
});

function tally() {
  const times = levels.filter(isWon).map(bestTime);
  // A sum that left out an edited level would look better than it is.
  const total = times.includes(null) ? 0 : times.map(Number).reduce((sum, ticks) => sum + ticks, 0);
  return `${times.length} of ${levels.length} won${total ? `, in ${timeText(total)}` : ""}`;
}

export function fillTitle() {
  const won = wonCount();
  setText("#game-title", PACK.title);
  // No word should break, and about three lines should hold them all.
  const letters = PACK.title.split(/\s/).reduce((most, word) => Math.max(most, word.length), PACK.title.length / 3);
  element("#game-title").style.setProperty("--letters", String(letters));
  setText("#author", PACK.author && `by ${PACK.author}`);
  setText("#begin", won === 0 ? "Play" : won < levels.length ? "Continue" : "Play again");
  drawLevel(element("#cover-picture"), new Session(levels[levelToPlay()]));
}

/** @param {Level} level */
function standing(level) {
  const best = bestTime(level);
  if (isWon(level)) return best ? `✓ Best ${timeText(best)}` : "✓ Won, and changed since";
  return level.isProved ? "Not won yet" : "Not known to be winnable";
}

/**
 * @param {number} current The level whose card takes the focus.
 * @param {boolean} isPaused Whether that level has a game to go back to.
 * @param {(index: number) => void} open
 */
export function fillLevels(current, isPaused, open) {
  const template = /** @type {HTMLTemplateElement} */ (element("#card"));
  const cards = levels.map((level, index) => {
    const card = element("button", document.importNode(template.content, true));
    element("b", card).textContent = levelTitle(index);
    element("span", card).textContent = standing(level);
    element("em", card).hidden = !(isPaused && index === current);
    card.classList.toggle("is-won", isWon(level));
    card.dataset.index = String(index);
    card.addEventListener("click", () => open(index));
    return card;
  });
  setText("#progress", tally());
  element("#cards").replaceChildren(...cards);
  thumbnails.disconnect();
  for (const card of cards) thumbnails.observe(card);
  focusOn(cards[current]);
}

export function fillHelp() {
  const legend = element("#legend");
  legend.replaceChildren();
  for (const { name, about, icon } of PACK.legend) {
    const [item, picture, words, heading] = ["li", "canvas", "p", "b"].map((tag) => document.createElement(tag));
    heading.textContent = capitalised(name);
    words.append(heading, about);
    item.append(picture, words);
    legend.append(item);
    drawIcon(picture, readRecords(icon));
  }
  element("#cursor-help").hidden = levels.every((level) => level.speed !== null);
}

/** @param {Session} session */
export function fillLost(session) {
  const [offered, last] = [session.retryMoment(false), session.retryMoment(true)];
  const usual = offered ? "Back to checkpoint" : "Try again";
  setText("#cause", lossText(session));
  setText("#retry span", offered === last ? usual : offered ? "Earlier checkpoint" : "Restart level");
  element("#insist").hidden = offered === last;
  element("#restart").hidden = !offered;
}

/**
 * Keep the panel of a loss above or below the player, wherever there is more room.
 * @param {number} depth The player's distance from the top of the stage.
 * @param {number} radius The player's radius on the stage.
 */
export function placeLossPanel(depth, radius) {
  const above = element("#stage").getBoundingClientRect().top + depth;
  const below = window.innerHeight - above;
  // The panel prefers the foot, where a thumb can reach it.
  const isAbove = below < Math.min(above, PANEL_ROOM + radius);
  element("#lost").classList.toggle("is-above", isAbove);
  element("#lost").style.setProperty("--room", `${(isAbove ? above : below) - radius - PLAYER_CLEARANCE}px`);
}

/**
 * @param {number} ticks
 * @param {number | null} best The best time before this win.
 * @param {boolean} isLast
 * @param {boolean} isStored Whether the win will outlast the visit.
 */
export function fillWon(ticks, best, isLast, isStored) {
  setText("#won-time", timeText(ticks));
  setText("#won-best", best ? `${ticks < best ? "A new best! It was" : "Your best is"} ${timeText(best)}` : "");
  element("#won-unstored").hidden = isStored;
  setText("#next", isLast ? "Finish" : "Next level");
}

export function fillEnding() {
  const isComplete = wonCount() === levels.length;
  setText("#ending-title", isComplete ? "You did it!" : "Nearly there");
  setText("#ending-words", `${tally()}. ${isComplete ? "Thank you for playing." : "The rest are waiting."}`);
  setText("#credit", PACK.author ? `${PACK.title}, by ${PACK.author}` : PACK.title);
  drawIcon(element("#ending-picture"), readRecords(PACK.legend[0].icon));
}
