// Checks that the names and sizes of a graph fit together, and works out what it leaves unsaid.
import { nearestWord } from "../../text/nearest.ts";
import { ModelError } from "../errors.ts";
import {
  type Activation,
  countOf,
  type GraphDesign,
  type Group,
  namesIn,
  type Projection,
  repeated,
  type Units,
  unitsIn,
} from "./graph.ts";

/** A group, with its place in the graph. */
export interface Site {
  name: string;
  group: Group;
  units: Units;
  size: number;
  /** That of a dense group which computes its activations. One that only takes the input has none. */
  activation?: Activation;
  /** The groups that one which is not dense takes. */
  from: Site[];
  /** The projections that reach a dense one. */
  links: Link[];
}

/** A projection, or the way back of a symmetric one. */
export interface Link {
  projection: Projection;
  from: Site[];
  to: Site;
  /** The name of the matrix that it declares, unless it is tied to another. */
  matrix: string;
  isWayBack: boolean;
}

/** A graph that can be built. */
export interface Plan {
  /** As the design lists them, which is also the order of the inputs and of the outputs. */
  sites: Site[];
  /** As a step updates them. */
  order: Site[];
}

/** Throws a `ModelError` that says what does not fit. */
export function planOf({ groups, projections, settling }: GraphDesign): Plan {
  const twice = repeated(groups.map(({ name }) => name));
  if (twice !== undefined) throw new ModelError(`two layers are called "${twice}"`);
  const sites = groups.map((group): Site => ({
    name: group.name,
    group,
    units: 0,
    size: 0,
    from: [],
    links: [],
  }));
  const byName = new Map(sites.map((site) => [site.name, site]));
  const find = (names: string | readonly string[]) =>
    [names].flat().map((name) => {
      if (byName.has(name)) return byName.get(name)!;
      const nearest = nearestWord(name, byName.keys());
      throw new ModelError(`there is no group "${name}"${nearest ? `; did you mean "${nearest}"?` : ""}`);
    });
  for (const site of sites) if ("from" in site.group) site.from = find(site.group.from);
  for (const site of sites) measure(site, new Set());
  for (const projection of projections) addLinks(projection, find(projection.from), find(projection.to)[0]);
  for (const site of sites) nameMatrices(site);
  for (const site of sites) site.activation = activationOf(site);
  if (!sites.some(({ group }) => "input" in group && group.input)) {
    throw new ModelError("no group has input: true, so a pattern could not reach the network");
  }
  if (!sites.some(({ group }) => group.output)) throw new ModelError("no group has output: true");
  // An input or a context needs nothing of this step, so it is ready for its first reader wherever it is listed.
  const isReady = (site: Site) => site.group.type === "context" || isDense(site) && !site.activation;
  const order = [...new Set(sites.flatMap((site) => [...sourcesOf(site).filter(isReady), site]))];
  if (!settling) checkOrder(order);
  checkLstms(order, settling !== undefined);
  return { sites, order };
}

/** The groups that feed one. */
export function sourcesOf({ from, links }: Site): Site[] {
  return [...from, ...links.flatMap((link) => link.from)];
}

/** Whether a group is of the usual type. */
export function isDense({ group }: Site): boolean {
  return (group.type ?? "dense") === "dense";
}

/** Finds units among some groups', by name or by number from 0. `what` starts the message if one is not there. */
export function unitFinder(groups: readonly Site[], what: string): (unit: string | number) => number {
  const names = namesIn(groups);
  const numbers = new Map(names.map((name, unit) => [name, unit]));
  return (unit) => {
    const number = typeof unit === "string" ? numbers.get(unit) : unit;
    if (number !== undefined && number in names) return number;
    throw new ModelError(`${what} has no unit ${JSON.stringify(unit)} among its ${names.length}`);
  };
}

function measure(site: Site, waiting: Set<Site>): void {
  const { group, from } = site;
  if (site.size > 0) return;
  if ("units" in group && group.units !== undefined) site.units = group.units;
  else if (waiting.has(site)) {
    throw new ModelError("a recurrent layer needs a layer that says how many units it has");
  } else if (group.type === "select") {
    // Its size is known at once, which may be all that a context among its sources waits for.
    site.units = site.size = group.picks.length;
    for (const source of from) measure(source, new Set());
    const [names, find] = [namesIn(from), unitFinder(from, "select: the layer before")];
    site.units = group.picks.map((unit) => names[find(unit)]);
  } else {
    for (const source of from) measure(source, new Set([...waiting, site]));
    site.units = group.type === "context" ? countOf(unitsIn(from)) : unitsIn(from);
  }
  site.size = countOf(site.units);
}

function addLinks(projection: Projection, from: Site[], to: Site): void {
  const links: Link[] = [{ projection, from, to, matrix: "", isWayBack: false }];
  if (projection.symmetric && from.length > 1) {
    throw new ModelError(`a symmetric projection to "${to.name}" can come from one group only`);
  }
  if (projection.symmetric && from[0] !== to) {
    links.push({ projection, from: [to], to: from[0], matrix: "", isWayBack: true });
  }
  for (const link of links) {
    if (!isDense(link.to)) {
      throw new ModelError(`"${link.to.name}" takes the groups in its "from", so no projection can reach it`);
    }
    link.to.links.push(link);
  }
}

function nameMatrices({ name, links }: Site): void {
  const own = links.filter(({ isWayBack }) => !isWayBack);
  for (const link of own) {
    const { projection, from } = link;
    const usual = own.length === 1 ? "weights" : from.map(({ name }) => name).join("+");
    link.matrix = projection.tied ?? `${name}.${projection.name ?? usual}`;
    const wayBack = from[0].links.find((other) => other.isWayBack && other.projection === projection);
    if (wayBack) wayBack.matrix = link.matrix;
  }
}

function activationOf(site: Site): Activation | undefined {
  const { group, name, links, size } = site;
  if ("from" in group) return undefined;
  if (links.length === 0 && group.input === true) return undefined;
  if (links.length === 0 && !group.input && group.bias === undefined) {
    throw new ModelError(`nothing feeds the group "${name}"; give it a projection, or input: true`);
  }
  const { activation = "logistic" } = group;
  if (activation === "softmax" && size === 1) {
    throw new ModelError(`the layer "${name}" has one softmax unit, which is always 1; make it logistic`);
  }
  const foreign = activation === "interactive" ? ["integrates", "initial"] : ["rest", "floor", "decay"];
  const stray = foreign.find((key) => key in group);
  if (stray) throw new ModelError(`the group "${name}" has ${activation} units, which take no "${stray}"`);
  return activation;
}

/** A group that is listed after its reader would come a step late, which outside a cycle is most likely a slip. */
function checkOrder(order: readonly Site[]): void {
  order.forEach((site, at) => {
    const prompt = site.links.filter(({ projection }) => !projection.delayed).flatMap(({ from }) => from);
    for (const source of site.group.type === "context" ? [] : [...site.from, ...prompt]) {
      if (order.indexOf(source) < at) continue;
      const upstream = new Set([source]);
      for (const found of upstream) for (const next of sourcesOf(found)) upstream.add(next);
      if (upstream.has(site)) continue;
      throw new ModelError(
        `"${source.name}" feeds "${site.name}" but is listed after it; list it first, or say delayed: true`,
      );
    }
  });
}

/** An LSTM takes whole sequences at once, so nothing after it can feed anything before it. */
function checkLstms(order: readonly Site[], settles: boolean): void {
  order.forEach(({ name, group }, at) => {
    if (group.type !== "lstm") return;
    if (settles) throw new ModelError(`the LSTM "${name}" cannot be part of a network that settles`);
    const later = new Set(order.slice(at));
    if (order.slice(0, at + 1).flatMap(sourcesOf).some((source) => later.has(source))) {
      throw new ModelError(
        `the LSTM "${name}" cannot stand inside a recurrent layer or another cycle; put one after the other`,
      );
    }
  });
}
