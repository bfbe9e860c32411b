// Plays level.game.json on a canvas. Arrows or the pointer steer, and R tries again.

import { Game, TICKS_PER_SECOND } from "ropewright";

const level = await (await fetch("level.game.json")).json();
const game = new Game(level);
const walls = game.state.solids; // all of them at tick 0, later only those that move or spin
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const [left, top] = level.origin;
[canvas.width, canvas.height] = level.size;
pen.translate(-left, -top);

const keys = new Set();
let pointer = game.state.player;
let played = 0; // ms
addEventListener("keydown", ({ key }) => (key === "r" ? game.retry() : keys.add(key)));
addEventListener("keyup", ({ key }) => keys.delete(key));
canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  pointer = [left + offsetX, top + offsetY];
});

/** @type {(less: string, more: string) => number} */
const axis = (less, more) => Number(keys.has(`Arrow${more}`)) - Number(keys.has(`Arrow${less}`));
/** @type {(...lines: number[][][]) => Path2D} */
const path = (...lines) => new Path2D(lines.map((points) => `M${points.join("L")}`).join(""));
/** @type {(centre: number[], radius: number, colour: string) => void} */
function disc([x, y], radius, colour) {
  pen.fillStyle = colour;
  pen.fill(new Path2D(`M${x - radius},${y} a1,1 0 0 0 ${2 * radius},0 a1,1 0 0 0 ${-2 * radius},0`));
}

requestAnimationFrame(function frame(now) {
  // Whole ticks, whatever the screen's rate. After a long pause, the lost time is dropped.
  for (played = Math.max(played, now - 100); played < now; played += 1000 / TICKS_PER_SECOND) {
    game.step(level.player.speed === null ? { to: pointer } : { move: [axis("Left", "Right"), axis("Up", "Down")] });
  }
  const { solids, open, rope, bullets, player, status } = game.state;
  pen.clearRect(left, top, canvas.width, canvas.height);
  pen.fillStyle = "slategray";
  const shut = Object.entries({ ...walls, ...solids }).filter(([piece]) => !open.includes(game.solidOf(piece)));
  pen.fill(path(...shut.map(([, outline]) => outline))); // as one path, so that no seam shows between pieces
  for (const { centre, radius, color } of game.entities) disc(centre, radius, color || "violet");
  for (const { type, centre, isAlert, isDim } of game.sprites) {
    const own = ["goal", "pickup", "receiver", "checkpoint"].includes(type) ? "green" : "red";
    disc(centre, 10, type === "switch" ? (isAlert ? "gold" : "olive") : isDim ? "silver" : own);
  }
  for (const bullet of bullets) disc(bullet, 4, "orange");
  pen.stroke(path(rope));
  disc(player, level.player.radius, "blue");
  document.title = status;
  requestAnimationFrame(frame);
});
