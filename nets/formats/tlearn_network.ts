// A design from tlearn's .cf file. tlearn has single nodes, so those that follow each other and are alike make a group.
import type { Activation, DenseGroup, GraphDesign, Projection, Weighting } from "../builder/graph.ts";
import type { Words } from "./tlearn_words.ts";

/** What the file says of a connection. `shared` is the number of its weight group. */
type Rules = Pick<Weighting, "fixed" | "min" | "max" | "shared">;

/** What a .cf file says. Nodes and senders are places in a row of the bias, the inputs and the nodes. */
interface Configuration {
  inputs: number;
  nodes: number;
  outputs: Set<number>;
  /** By node, and then by sender. */
  connections: Map<number, Map<number, Rules>>;
  /** The places at which some list begins, or has just ended. */
  edges: Set<number>;
  activations: Map<number, Activation>;
  delayed: Set<number>;
  range: number;
}

const MOST_CONNECTIONS = 4_000_000;

/** The network of a .cf file, and how many inputs and outputs it has. */
export function readConfiguration(words: Words): GraphDesign {
  words.expect("nodes:");
  const sizes: Record<string, number> = {};
  for (
    let left = ["nodes", "inputs", "outputs"];
    left.length > 0;
    left = left.filter((key) => !(key in sizes))
  ) {
    const key = words.expect(...left);
    words.expect("=");
    if ((sizes[key] = words.whole()) === 0) words.fail(`there must be some ${key}`);
  }
  const { inputs, nodes } = sizes;
  if (nodes * (inputs + nodes) > MOST_CONNECTIONS) {
    words.fail(`so many nodes and inputs could have more than the limit of ${MOST_CONNECTIONS} connections`);
  }
  const file: Configuration = {
    inputs,
    nodes,
    outputs: new Set(),
    connections: new Map(),
    edges: new Set([inputs + 1, inputs + nodes + 1]),
    activations: new Map(),
    delayed: new Set(),
    range: 1,
  };
  words.expect("output");
  words.expect("nodes", "node");
  words.expect("are", "is");
  file.outputs = new Set(nodeList(words, file));
  if (file.outputs.size !== sizes.outputs) {
    words.fail(`this lists ${file.outputs.size} outputs, not ${sizes.outputs}`);
  }
  for (const word of ["connections:", "groups", "="]) words.expect(word);
  const weightGroups = words.whole();
  while (words.left > 0 && !words.take("special:")) {
    if (words.take("group")) readWeightGroup(words, file, weightGroups);
    else readConnections(words, file, weightGroups);
  }
  while (words.left > 0) readSpecial(words, file);
  return designOf(file);
}

function list(words: Words, { inputs, nodes, edges }: Configuration): number[] {
  const places = words.list(inputs, nodes);
  places.forEach((place, at) => {
    if (places[at - 1] !== place - 1) edges.add(place);
    if (places[at + 1] !== place + 1) edges.add(place + 1);
  });
  return places;
}

function nodeList(words: Words, file: Configuration): number[] {
  const places = list(words, file);
  return places[0] > file.inputs ? places : words.fail("only nodes can stand here, not the bias or an input");
}

/** `fixed`, or `MIN & MAX`, which `fixed` may follow. */
function readLimits(words: Words): Rules {
  if (words.take("fixed")) return { fixed: true };
  const [min, , max] = [words.number(), words.expect("&"), words.number()];
  if (max < min) words.fail(`the least weight, ${min}, is above the greatest`);
  return { min, max, ...words.take("fixed") && { fixed: true } };
}

function readWeightGroup(words: Words, { connections }: Configuration, count: number): void {
  const labels = words.list(0, count).map((number) => `group ${number}`);
  words.expect("=");
  const limits = readLimits(words);
  for (const senders of connections.values()) {
    for (const rules of senders.values()) if (labels.includes(rules.shared!)) Object.assign(rules, limits);
  }
}

function readConnections(words: Words, file: Configuration, weightGroups: number): void {
  const [nodes, , senders] = [nodeList(words, file), words.expect("from"), list(words, file)];
  let rules: Rules = {};
  if (words.take("=")) {
    const number = words.take("group") && words.whole();
    if (typeof number !== "number") rules = readLimits(words);
    else if (number < 1 || number > weightGroups) {
      words.fail(`there are ${weightGroups} groups, so no group ${number}`);
    } else rules = { shared: `group ${number}` };
  }
  if (words.take("fixed")) rules.fixed = true;
  const isOneToOne = words.take("one-to-one");
  if (isOneToOne && nodes.length !== senders.length) {
    words.fail(`${nodes.length} nodes cannot be one-to-one with ${senders.length}`);
  }
  // tlearn never trains a one-to-one connection.
  if (isOneToOne) rules.fixed = true;
  nodes.forEach((node, at) => {
    const known = file.connections.get(node) ?? file.connections.set(node, new Map()).get(node)!;
    for (const sender of isOneToOne ? [senders[at]] : senders) {
      known.set(sender, { ...known.get(sender), ...rules });
    }
  });
}

function readSpecial(words: Words, file: Configuration): void {
  const key = words.expect("linear", "bipolar", "delayed", "selected", "weight_limit");
  words.expect("=");
  if (key === "selected") words.list(0, file.nodes);
  else if (key === "weight_limit") file.range = Math.abs(words.number());
  else {
    for (const node of nodeList(words, file)) {
      if (key === "delayed") file.delayed.add(node);
      else file.activations.set(node, key as Activation);
    }
  }
}

/** A group, with the places of its units. */
interface Run {
  name: string;
  places: number[];
}

function designOf(file: Configuration): GraphDesign {
  const { inputs, connections, outputs, range } = file;
  const input = { name: "input", places: placesFrom(1, inputs + 1) };
  const runs = runsOf(file);
  const groups = runs.map(({ name, places: [first], places }): DenseGroup => {
    const bias = connections.get(first)?.get(0);
    return {
      name,
      units: places.map((place) => `node ${place - inputs}`),
      activation: file.activations.get(first) ?? "logistic",
      bias: bias ? { range, ...bias } : false,
      ...outputs.has(first) && { output: true, loss: "squared-error" },
    };
  });
  return {
    groups: [{ name: "input", units: input.places.map((place) => `i${place}`), input: true }, ...groups],
    projections: runs.flatMap((to) => [input, ...runs].flatMap((from) => projectionsOf(file, from, to))),
  };
}

function runsOf({ inputs, edges, connections }: Configuration): Run[] {
  const cuts = [...edges].filter((place) => place > inputs).sort((a, b) => a - b);
  return cuts.slice(1).flatMap((end, at) => {
    const places = placesFrom(cuts[at], end);
    // A node sees what a lower one has just become, which the units of one group do not.
    const feedsOnwards = places.some((node) =>
      [...connections.get(node)?.keys() ?? []].some((sender) => sender >= places[0] && sender < node)
    );
    return feedsOnwards ? places.map((place) => [place]) : [places];
  }).map((places) => {
    const [first, last] = [places[0] - inputs, places.at(-1)! - inputs];
    return { name: first === last ? `node ${first}` : `nodes ${first}-${last}`, places };
  });
}

/** One projection for each set of rules that connections between two groups have. */
function projectionsOf({ connections, delayed, range }: Configuration, from: Run, to: Run): Projection[] {
  const byRules = new Map<string, [number, number][]>();
  to.places.forEach((node, unit) =>
    from.places.forEach((sender, source) => {
      const rules = connections.get(node)?.get(sender);
      if (!rules) return;
      const key = JSON.stringify(rules);
      (byRules.get(key) ?? byRules.set(key, []).get(key)!).push([source, unit]);
    })
  );
  const [senders, units] = [from.places.length, to.places.length];
  return [...byRules].map(([rules, pairs], at) => {
    const isDiagonal = senders === units && pairs.length === units && pairs.every(([a, b]) => a === b);
    return {
      from: from.name,
      to: to.name,
      ...at > 0 && { name: `${from.name} (${at + 1})` },
      ...pairs.length < senders * units && { connect: isDiagonal ? "one-to-one" : pairs },
      ...(from.places[0] >= to.places[0] || delayed.has(from.places[0])) &&
        { delayed: true, throughTime: false },
      range,
      ...JSON.parse(rules),
    };
  });
}

function placesFrom(first: number, end: number): number[] {
  return Array.from({ length: end - first }, (_, at) => first + at);
}
