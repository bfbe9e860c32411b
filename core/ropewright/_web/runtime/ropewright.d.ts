/** A place or a direction in pixels, with y down. */
export type XY = [x: number, y: number];

export type Status = "playing" | "won" | "lost";
export type Cause =
  "wall" | "orb" | "chaser" | "bullet" | "crushed" | "cut" | "pinched" | "snapped" | "crossed" | "time";

/** Head for the point `to`, or in the direction `move`, or with neither wait. */
export interface Input {
  to?: Readonly<XY> | null;
  move?: Readonly<XY> | null;
}

/** One tick of a game. `ropewright replay --trace` prints the same. */
export interface State {
  tick: number;
  status: Status;
  /** Of a loss. */
  cause: Cause | null;
  /** The id of what caused the loss. It is null when time ran out. */
  by: string | null;
  /** The id of the goal that won. */
  goal: string | null;
  player: XY;
  /** From the anchor to the player; empty without an anchor. */
  rope: XY[];
  rope_length: number;
  /** The most that it may be, once a pickup or a socket has changed that. Until then the level's length holds. */
  rope_limit: number | null;
  /**
   * Clockwise outlines by id: all at tick 0, later those that move or spin. Draw none whose solid is in `open`.
   * A carved or hollow solid may have several pieces here, such as `rock` and `rock#2`; see `Game.solidOf`.
   */
  solids: Record<string, XY[]>;
  orbs: Record<string, XY>;
  chasers: Record<string, XY>;
  /** Each one's aim in degrees, from 0 up to 360. */
  turrets: Record<string, number>;
  bullets: XY[];
  bullet_radii: number[];
  /** The ids still to collect, optional ones too. */
  pickups: string[];
  /** The ids of the must-touch and ordered solids that the rope is on. */
  touched: string[];
  /** The id of the one that a retry goes back to. */
  checkpoint: string | null;
  /** Those that are on, sorted. */
  signals: string[];
  /** The ids of the doors that are gone, sorted. */
  open: string[];
  /** The ids of the solids that the rope meets before their turn. */
  out_of_order: string[];
  /** The ids of the must-avoid solids that the rope is on. */
  forbidden: string[];
  /** What stopped the player in this tick: the two ends of a stretch of rope, the anchor alone, or nothing. */
  blocked: XY[];
  /** The id of the piece of cargo that the player holds. */
  carrying: string | null;
  /** The ids of the receivers that are filled, sorted. */
  delivered: string[];
  /** The centre of each marker that has a path or a spin, but for the orbs. */
  markers: Record<string, XY>;
  /** The clockwise outline of each of those that has an area. */
  areas: Record<string, XY[]>;
}

/** How a goal, a pickup, an enemy or any other marker with rules looks at one tick. */
export interface Sprite {
  id: string;
  /** As in the level file. */
  type: string;
  centre: XY;
  /** Of the circle within which it minds the player. */
  zoneCentre: XY;
  /** It minds the player now, or it is a switch that is on, or a receiver that is filled. */
  isAlert: boolean;
  /** It is switched off, or does not count yet, like a goal while pickups are left. */
  isDim: boolean;
  /** A turret's aim in degrees, from 0 up to 360. The others have none, and may be drawn facing the player. */
  facing: number | null;
  /** Of a timed switch that is on: the share of its time that is left, from 1 to 0. */
  timeLeft: number | null;
}

/** Where a solid is, for drawing a picture in its place: turn that about the spin's pivot, and then shift it. */
export interface Pose {
  /** From its place in the level file. */
  offset: XY;
  /** In degrees clockwise, from 0 up to 360. */
  angle: number;
}

/** An object of a kind that the project declares. The rules take no notice of it. */
export interface Entity {
  /** Inside a prefab it is `INSTANCE/ID`. */
  id: string;
  name: string;
  kind: string;
  centre: XY;
  radius: number;
  /** As `#rrggbb`: its own, or else its kind's, or else empty. */
  color: string;
  /** The path of its image from the `.game.json`: its own, or else its kind's icon, or else empty. */
  sprite: string;
  /** Every field of its kind, with the default where it has no value, and any other properties of its own. */
  values: Record<string, unknown>;
}

/** Opaque. Any game of the same level can restore it, any number of times. */
export type Snapshot = object;

export const TICKS_PER_SECOND: number;

/** Plays a level. The same level and inputs always give the same states, here and in Python. */
export class Game {
  /** Takes a parsed `.game.json`. Throws if the level has errors. */
  constructor(gameJson: unknown);
  readonly tick: number;
  readonly status: Status;
  /** Built anew on each use. */
  readonly state: State;
  /** Built anew on each use. A collected pickup has none. */
  readonly sprites: Sprite[];
  /** Of the solids that move, spin or can be pushed, by id. Built anew on each use. */
  readonly poses: Record<string, Pose>;
  /** The ids of the switches, keys and solids that are sending their signal. Built anew on each use. */
  readonly sending: string[];
  /** In the order of the level, with those of its prefabs. They never change. */
  readonly entities: Entity[];
  /** For a key of `state.solids`, the id of its solid, which is what `open`, `touched`, `by` and `poses` use. */
  solidOf(piece: string): string;
  /** Plays one tick. Does nothing once the game is over. */
  step(input?: Input): void;
  /** Goes back to the end of the tick in which `state.checkpoint` was set, or to tick 0. */
  retry(): void;
  /** Goes back to tick 0. */
  restart(): void;
  /** Cheap: its cost grows with the number of moving solids alone. */
  snapshot(): Snapshot;
  restore(snapshot: Snapshot): void;
}
