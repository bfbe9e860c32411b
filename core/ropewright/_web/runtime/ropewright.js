// The public face of the rules. ropewright.d.ts documents it.

import { Dict } from "./containers.js";
import { mod } from "./numbers.js";
import { decode } from "./records.js";
import {
  COMPILED_VERSION,
  compile_input,
  LevelData,
  MAX_INPUT,
  PickupData,
  TICKS_PER_SECOND as RULES_TICKS_PER_SECOND,
  Simulation,
  SYSTEM_TYPES,
  TURN,
  to_pixels,
  World,
} from "./rules.js";

export const TICKS_PER_SECOND = RULES_TICKS_PER_SECOND;

/** @type {(value: any) => any} */
function plain(value) {
  if (value instanceof Dict) return Object.fromEntries(Array.from(value.items(), plain));
  return Array.isArray(value) ? Array.from(value, plain) : value;
}

/** @type {(direction: any[]) => number} In degrees, from 0 up to 360. */
const bearing = ([x, y]) => ((Math.atan2(Number(y), Number(x)) * 180) / Math.PI + 360) % 360;

/** @param {any} gameJson */
function compiledLevel(gameJson) {
  const compiled = gameJson?.compiled;
  if (typeof compiled?.rules !== "number") {
    throw new TypeError("this is not a parsed .game.json with compiled data; export the level as one again");
  }
  if (compiled.rules > COMPILED_VERSION) throw new RangeError("this level needs a newer runtime; write that again");
  if (compiled.error) throw new Error(compiled.error);
  const solids = gameJson.objects.flatMap((/** @type {any} */ each) =>
    each.compiled?.SolidData ? [each.compiled] : [],
  );
  const setup = decode(compiled.setup);
  // The first version of the rules stored a pickup as a Disc, which has its first three fields.
  const pickups = setup.tables.get("pickup", []);
  for (const [place, row] of pickups.entries()) pickups[place] = new PickupData(...row);
  return new LevelData(setup, decode(solids));
}

/** @type {(name: string, value: any) => number[] | null} */
function pair(name, value) {
  if (value === undefined || value === null) return null;
  const isInRange = (/** @type {any} */ part) => typeof part === "number" && Math.abs(part) <= MAX_INPUT;
  if (value.length === 2 && isInRange(value[0]) && isInRange(value[1])) return [value[0], value[1]];
  throw new TypeError(`"${name}" must be [x, y], two numbers within ±${MAX_INPUT}`);
}

/** @type {WeakMap<object, {level: string, saved: any}>} */
const snapshots = new WeakMap();

export class Game {
  #simulation;
  #fingerprint;
  /** @type {Map<string, string>} */
  #wholes = new Map();

  /** @param {any} gameJson */
  constructor(gameJson) {
    this.#simulation = new Simulation(new World(compiledLevel(gameJson), SYSTEM_TYPES));
    this.#fingerprint = gameJson.compiled.fingerprint;
    /** @type {any[]} */
    const objects = gameJson.objects;
    for (const { id, part_of: whole } of objects) if (whole) this.#wholes.set(id, whole);
    this.entities = objects
      .filter(({ type }) => type === "entity")
      .map(({ id, name, kind, x, y, radius, color, sprite, properties }) => ({
        id,
        name,
        kind,
        centre: [x, y],
        radius,
        color,
        sprite,
        values: properties,
      }));
  }

  /** @param {string} piece */
  solidOf(piece) {
    return this.#wholes.get(piece) ?? piece;
  }

  /** The exported page steers and draws from the rules' own objects. It is no part of the public interface. */
  get _simulation() {
    return this.#simulation;
  }

  get tick() {
    return this.#simulation.state.tick;
  }

  get status() {
    return this.#simulation.state.status;
  }

  get state() {
    return plain(this.#simulation.describe(false));
  }

  get sprites() {
    const { world, state } = this.#simulation;
    return [...world.systems.items()].flatMap((/** @type {any[]} */ [type, system]) =>
      system.markers(world, state).map((/** @type {any} */ sprite) => ({
        id: sprite.id,
        type,
        centre: to_pixels(sprite.centre),
        zoneCentre: to_pixels(sprite.zone_centre),
        isAlert: sprite.is_alert,
        isDim: sprite.is_dim,
        facing: sprite.facing && bearing(sprite.facing),
        timeLeft: sprite.time_left,
      })),
    );
  }

  get poses() {
    const { poses, solids } = this.#simulation.world;
    return Object.fromEntries(
      [...poses.items()].map((/** @type {any[]} */ [key, [offset, angle]]) => [
        solids.at(key).id,
        { offset: to_pixels(offset), angle: (Number(mod(angle, TURN)) / Number(TURN)) * 360 },
      ]),
    );
  }

  get sending() {
    const { world, state } = this.#simulation;
    const senders = world.wiring.senders.flatMap((/** @type {any[]} */ [, ids]) => ids);
    return senders.filter((/** @type {string} */ id) => state.sending.has(id));
  }

  /** @param {{to?: any, move?: any}} input */
  step({ to, move } = {}) {
    if (to && move) throw new TypeError('an input has "to" or "move", not both');
    this.#simulation.step(...compile_input(pair("to", to), pair("move", move)));
  }

  retry() {
    this.#simulation.retry();
  }

  restart() {
    this.#simulation.restart();
  }

  snapshot() {
    const snapshot = {};
    snapshots.set(snapshot, { level: this.#fingerprint, saved: this.#simulation.snapshot() });
    return snapshot;
  }

  /** @param {object} snapshot */
  restore(snapshot) {
    const kept = snapshots.get(snapshot);
    if (!kept || kept.level !== this.#fingerprint) throw new TypeError("this is not a snapshot of this level");
    this.#simulation.restore(kept.saved);
  }
}
