// What the library's functions check of their arguments, for callers that no compiler checks.
import { nearest, ToolfitError } from "./errors.ts";
import { isObject } from "./json.ts";

/** What a value must be: in words that follow "Pass", and as a test. */
export type Shape = readonly [words: string, fits: (value: unknown) => boolean];

/** A shape for every option, so that the compiler asks for one when an option is added. */
export type Shapes<Options> = { readonly [Name in keyof Options]-?: Shape };

export const TEXT: Shape = ["a string", (value) => typeof value === "string"];
export const SWITCH: Shape = ["true or false", (value) => typeof value === "boolean"];
export const FUNCTION: Shape = ["a function", (value) => typeof value === "function"];
export const OBJECT: Shape = ["a plain object", isPlain];
export const TOOL: Shape = [
  "one tool: an object with a name",
  (value) => isObject(value) && typeof value.name === "string",
];
export const TEXTS: Shape = arrayOf("an array of strings", TEXT);

/** A whole number, `least` or more. */
export function wholeFrom(least: number): Shape {
  return [
    `a whole number, ${least} or more`,
    (value) => Number.isSafeInteger(value) && value as number >= least,
  ];
}

/** An array whose members all have one shape. */
export function arrayOf(words: string, [, fits]: Shape): Shape {
  return [words, (value) => Array.isArray(value) && value.every(fits)];
}

/** An object whose values all have one shape. */
export function recordOf(words: string, [, fits]: Shape): Shape {
  return [words, (value) => isPlain(value) && Object.values(value).every(fits)];
}

/** Refuses a value of another shape. `role` names the argument, as in "the pack". */
export function checkArgument(role: string, value: unknown, [words, fits]: Shape): void {
  if (!fits(value)) throw wrongArgument(role, value, `Pass ${words}`);
}

/** Refuses options of another shape, and unknown ones: a misspelt limit would be no limit. */
export function checkOptions(options: unknown, shapes: Readonly<Record<string, Shape>>): void {
  const known = Object.keys(shapes);
  const all = known.join(", ");
  checkArgument("the options", options, [`an object with any of: ${all}`, isPlain]);
  for (const [name, value] of Object.entries(options as object)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(shapes, name)) {
      const guess = nearest(name, known);
      throw new ToolfitError(`There is no option ${JSON.stringify(name)}`, {
        code: "invalid-option",
        remedy: guess === undefined ? `Use any of: ${all}` : `Did you mean "${guess}"?`,
      });
    }
    const [words, fits] = shapes[name];
    if (fits(value)) continue;
    throw new ToolfitError(`Cannot use ${kindOf(value)} for the option "${name}"`, {
      code: "invalid-option",
      remedy: `Pass ${words}`,
    });
  }
}

/** The error for an argument of the wrong kind. */
export function wrongArgument(role: string, value: unknown, remedy: string): ToolfitError {
  return new ToolfitError(`Cannot use ${kindOf(value)} as ${role}`, {
    code: "invalid-argument",
    remedy: value instanceof Promise ? "Await it first" : remedy,
  });
}

/** Not a Map, a Promise or the like, whose content `Object.entries` would miss. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  return isObject(value) && classOf(value) === "Object";
}

/** A string is never quoted: it may be a whole file, or a secret. */
function kindOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (typeof value !== "object") return `a ${typeof value}`;
  if (Array.isArray(value)) return "this array";
  return isPlain(value) ? "this object" : `this ${classOf(value)}`;
}

function classOf(value: object): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
