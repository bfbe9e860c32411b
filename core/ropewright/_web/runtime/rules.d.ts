// rules.js is translated from Python when it is needed, and is never a file. `_web/rules.py` exports these names.

// biome-ignore lint/suspicious/noExplicitAny: mypy checks these classes, in Python
type Class = new (...values: any[]) => any;

export const Ballistics: Class;
export const LevelData: Class;
export const Simulation: Class;
export const World: Class;
export const RECORDS: Record<string, Class>;
export const SYSTEM_TYPES: unknown;
export const COMPILED_VERSION: number;
export const MAX_INPUT: number;
export const TICKS_PER_SECOND: number;
export const TURN: number;
export function compile_input(to: number[] | null, move: number[] | null): [unknown, unknown];
export function to_pixels(point: unknown): [number, number];
