// Checks of the caller's values. Each error names the argument.

export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return "an array";
  const name = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return name === "Object" ? "an object" : `${/^[AEIO]/.test(name) ? "an" : "a"} ${name}`;
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, not ${describe(value)}`);
}

export function needs(option: string, lacking: string): TypeError {
  return new TypeError(`${option} needs ${lacking}`);
}

export function wrongInteger(value: unknown, name: string, min: number, max: number): Error {
  const message = `${name} must be an integer from ${min} to ${max}, not ${describe(value)}`;
  return typeof value === "number" ? new RangeError(message) : new TypeError(message);
}

export function isInt32(value: unknown): value is number {
  return typeof value === "number" && (value | 0) === value;
}

export function int32(value: unknown, name: string): number {
  if (isInt32(value)) return value;
  throw wrongInteger(value, name, -(2 ** 31), 2 ** 31 - 1);
}

export function uint32(value: unknown, name: string, min = 0, max = 0xffffffff): number {
  if (typeof value === "number" && value >>> 0 === value && value >= min && value <= max)
    return value;
  throw wrongInteger(value, name, min, max);
}

/** For a member of a C struct whose 0 stands for its default. */
export function positive(value: unknown, name: string): number {
  return value === undefined ? 0 : uint32(value, name, 1);
}

export function flag(value: unknown, name: string, bit: number): number {
  if (value === undefined || value === false) return 0;
  if (value === true) return bit;
  throw wrongType(name, "true or false", value);
}

export function choice(value: unknown, name: string, choices: ReadonlyMap<string, number>): number {
  const chosen = choices.get(value as string);
  if (chosen !== undefined) return chosen;
  throw wrongType(name, `one of ${[...choices.keys()].map(describe).join(", ")}`, value);
}

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function isArray(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

export function lengthOfArray(value: unknown, name: string, wanted = "an array"): number {
  if (!isArray(value)) throw wrongType(name, wanted, value);
  return uint32(value.length, "an array's length");
}

export const NO_OPTIONS = Object.freeze({});

/** The names that one call's options may have. */
export class OptionNames<Options extends object> {
  readonly #owner: string;
  readonly #names: readonly string[];
  // A caller gives the same names in the same order each time, so most need no search.
  readonly #lastSeen: string[];

  constructor(owner: string, names: readonly (keyof Options & string)[]) {
    this.#owner = owner;
    this.#names = names;
    this.#lastSeen = [...names];
  }

  /** For a class whose options are the properties that this instance has so far. */
  static of<Options extends object>(
    owner: string,
    instance: Options,
  ): OptionNames<Partial<Options>> {
    return new OptionNames(owner, Object.keys(instance) as (keyof Options & string)[]);
  }

  /** Gives such an instance its options, and seals it so that a misspelt property is an error. */
  assign(instance: Options, options: Options): void {
    for (const name in this.check(options)) {
      const value = options[name];
      if (value !== undefined) instance[name] = value;
    }
    Object.seal(instance);
  }

  check(options: Options): Options {
    if (options === NO_OPTIONS) return options;
    if (!isObject(options)) throw wrongType(`the options of ${this.#owner}`, "an object", options);
    let index = 0;
    for (const name in options) {
      if (name !== this.#lastSeen[index]) this.#lastSeen[index] = this.#known(name);
      index++;
    }
    return options;
  }

  #known(name: string): string {
    if (this.#names.includes(name)) return name;
    throw new TypeError(`${this.#owner} has no option "${name}"; it has ${this.#names.join(", ")}`);
  }
}
