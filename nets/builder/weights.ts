// The matrices of a graph's projections and biases, and what keeps them tied, sparse or within limits.
import { ModelError } from "../errors.ts";
import { glorot, type Parameter, type Parameters, uniform, zeros } from "../parameters.ts";
import { Random } from "../random.ts";
import { countOf, type Projection, unitsIn, type Weighting } from "./graph.ts";
import { type Link, type Site, unitFinder } from "./plan.ts";

const MOST_WEIGHTS = 20_000_000;

/** A matrix with its rules. */
interface Ruled {
  parameter: Parameter;
  weighting: Weighting;
  /** 1 for each connection that exists, if some do not. */
  mask?: Uint8Array;
  /** Whether it joins a group to itself with the same weight both ways. */
  isMirrored: boolean;
}

/** The weights of one network's dense groups. */
export class Weights {
  readonly #all = new Map<string, Ruled>();
  readonly #constrained: Ruled[] = [];
  readonly #shared = new Map<string, { data: Float32Array; places: number[] }[]>();
  #count = 0;

  /** New weights are set as the design says, and stored ones are left. The `seed` picks sparse connections. */
  constructor(readonly parameters: Parameters, readonly isNew: boolean, readonly seed: number) {}

  /** Counts a group's weights before they take any memory. Throws a `ModelError` if there are now too many. */
  reserve(name: string, count: number): void {
    if ((this.#count += count) <= MOST_WEIGHTS) return;
    throw new ModelError(
      `with the layer "${name}" there are ${this.#count} weights; the limit is ${MOST_WEIGHTS}`,
    );
  }

  /** Declares the matrices of a dense group, apart from those that it takes from elsewhere. */
  declare(site: Site): void {
    for (const link of site.links) {
      const { projection, from, matrix, isWayBack } = link;
      if (isWayBack) continue;
      if (projection.transposed && !projection.tied) {
        throw new ModelError(`"${matrix}" is transposed, but tied to no other matrix`);
      }
      if (projection.tied) checkOnlyTied(projection, site);
      else this.#declare(matrix, site, countOf(unitsIn(from)), projection, link);
    }
    const bias = biasOf(site);
    if (bias?.tied) checkOnlyTied(bias, site);
    else if (bias) this.#declare(`${site.name}.bias`, site, 1, bias);
  }

  /** The matrix of a link, and whether it is read with rows and columns swapped. */
  of({ projection, from, to, matrix, isWayBack }: Link): { parameter: Parameter; transposed: boolean } {
    const transposed = isWayBack !== (projection.transposed ?? false);
    const shape = [to.size, countOf(unitsIn(from))];
    return { parameter: this.#find(matrix, to, transposed ? shape.reverse() : shape), transposed };
  }

  /** The biases of a group, if it has any. */
  biasOf(site: Site): Parameter | undefined {
    const bias = biasOf(site);
    return bias && this.#find(bias.tied ?? `${site.name}.bias`, site, [1, site.size]);
  }

  /** Whether training changes a matrix. */
  learns({ name }: Parameter): boolean {
    return !this.#all.get(name)?.weighting.fixed;
  }

  /** How many connections a matrix stands for. */
  countOf({ name, value }: Parameter): number {
    return this.#all.get(name)?.mask?.reduce((sum, exists) => sum + exists, 0) ?? value.data.length;
  }

  /** Sets the weights of the connections that do not exist to 0. */
  clearGaps(): void {
    for (const { parameter: { value: { data } }, mask } of this.#constrained) {
      if (mask) { for (let i = 0; i < data.length; i++) if (mask[i] === 0) data[i] = 0; }
    }
  }

  /** Makes the weights obey their rules again, after anything has moved them. */
  constrain(): void {
    if (this.#constrained.length === 0) return;
    for (const parts of this.#shared.values()) {
      let [sum, count] = [0, 0];
      for (const { data, places } of parts) for (const at of places) sum += data[at], count++;
      for (const { data, places } of parts) for (const at of places) data[at] = sum / count;
    }
    for (const { parameter, weighting: { min, max }, isMirrored } of this.#constrained) {
      const { data, columns } = parameter.value;
      if (isMirrored) mirror(data, columns, (a, b) => (a + b) / 2);
      if (min !== undefined) { for (let i = 0; i < data.length; i++) data[i] = Math.max(min, data[i]); }
      if (max !== undefined) { for (let i = 0; i < data.length; i++) data[i] = Math.min(max, data[i]); }
      parameter.hold();
    }
    this.clearGaps();
  }

  #declare(name: string, site: Site, senders: number, weighting: Weighting, link?: Link): void {
    if (this.#all.has(name)) {
      throw new ModelError(`two matrices are called "${name}"; give a projection a name`);
    }
    const { weights, range, min, max, shared } = weighting;
    if (min! > max!) throw new ModelError(`"${name}" has a min above its max`);
    this.reserve(site.name, site.size * senders);
    const drawn = range !== undefined ? uniform(range) : link ? glorot : zeros;
    const [rows, columns] = link ? [site.size, senders] : [1, site.size];
    const parameter = this.parameters.dense(name, rows, columns, weights === undefined ? drawn : zeros);
    const { data } = parameter.value;
    if (this.isNew && weights !== undefined) setByHand(data, weights, name, site.size);
    const isMirrored = link?.projection.symmetric === true && link.from[0] === site;
    const mask = link && maskOf(link, senders, isMirrored, new Random(this.seed, 0, this.#all.size));
    const ruled = { parameter, weighting, mask, isMirrored };
    this.#all.set(name, ruled);
    if (mask || isMirrored || (min ?? max ?? shared) !== undefined) this.#constrained.push(ruled);
    if (shared === undefined) return;
    const places = [...data.keys()].filter((at) => mask?.[at] !== 0);
    this.#shared.set(shared, [...this.#shared.get(shared) ?? [], { data, places }]);
  }

  #find(name: string, user: Site, shape: number[]): Parameter {
    const { parameter } = this.#all.get(name) ?? {};
    if (!parameter) {
      throw new ModelError(
        `"${user.name}" is tied to "${name}", but the matrices are ${[...this.#all.keys()].join(", ")}`,
      );
    }
    if (parameter.value.shape === shape.join("x")) return parameter;
    throw misfit(user.name, name, `${parameter.value.shape} weights where it needs ${shape.join("x")}`);
  }
}

/** The error for a group that cannot use the weights that it is tied to. */
export function misfit(user: string, owner: string, what: string): ModelError {
  return new ModelError(
    `"${user}" is tied to "${owner}", which has ${what}; a layer that is used twice has one set of weights, ` +
      "so for two sets make two layers",
  );
}

function biasOf({ group, activation }: Site): Weighting | undefined {
  if (!activation || "from" in group) return undefined;
  const { bias = activation !== "interactive" } = group;
  return bias === true ? {} : bias || undefined;
}

function checkOnlyTied(weighting: Weighting | Projection, { name }: Site): void {
  const stray = ["weights", "range", "fixed", "min", "max", "shared", "connect", "density"].find((key) =>
    key in weighting
  );
  if (stray) throw new ModelError(`"${name}" is tied to "${weighting.tied}", so give "${stray}" there`);
}

function setByHand(
  data: Float32Array,
  weights: NonNullable<Weighting["weights"]>,
  name: string,
  rows: number,
): void {
  const columns = data.length / rows;
  if (typeof weights === "number") return void data.fill(weights);
  if (weights.length !== rows || weights.some((row) => typeof row !== "number" && row.length !== columns)) {
    throw new ModelError(
      `the weights of "${name}" must be ${rows} rows of ${columns}: one for each receiving unit`,
    );
  }
  weights.forEach((row, at) =>
    typeof row === "number" ? data.fill(row, at * columns, (at + 1) * columns) : data.set(row, at * columns)
  );
}

function maskOf(link: Link, senders: number, isMirrored: boolean, random: Random): Uint8Array | undefined {
  const { projection: { connect = "all", density = 1 }, from, to, matrix } = link;
  if (connect === "all" && density === 1) return undefined;
  const mask = new Uint8Array(to.size * senders).fill(+(connect === "all" || connect === "others"));
  if (typeof connect !== "string") {
    const sender = unitFinder(from, `the group that sends "${matrix}"`);
    const receiver = unitFinder([to], `the group "${to.name}"`);
    for (const [source, unit] of connect) mask[receiver(unit) * senders + sender(source)] = 1;
  } else if (connect !== "all") {
    if (senders !== to.size) {
      throw new ModelError(`"${matrix}" cannot connect ${senders} units to ${to.size} as "${connect}"`);
    }
    for (let unit = 0; unit < senders; unit++) mask[unit * senders + unit] = +(connect === "one-to-one");
  }
  if (isMirrored) mirror(mask, senders, Math.max);
  if (density === 1) return mask;
  const isChosenFrom = (at: number) => mask[at] === 1 && (!isMirrored || at % senders <= at / senders);
  const places = random.order(mask.length).filter(isChosenFrom);
  for (const at of places.subarray(Math.round(density * places.length))) mask[at] = 0;
  if (isMirrored) mirror(mask, senders, Math.min);
  return mask;
}

/** Gives each pair of places across a square matrix's diagonal one value. */
function mirror(
  data: Float32Array | Uint8Array,
  size: number,
  merge: (a: number, b: number) => number,
): void {
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < row; column++) {
      data[row * size + column] = data[column * size + row] = merge(
        data[row * size + column],
        data[column * size + row],
      );
    }
  }
}
