// The changes that a reader makes to a graph with one press. Each keeps it connected where it can.
import type { DenseGroup, GraphDesign, Group, Projection } from "../../nets/builder/graph.ts";
import { InputError } from "../../text/input_error.ts";

const NEW_UNITS = 5;

/** Whether patterns name a group, which therefore stays as it is called. */
export function isOuter(group: Group): boolean {
  return Boolean(group.output || (group as DenseGroup).input);
}

/** A new hidden group in front of the first output, which takes over what fed that from the groups before it. */
export function withGroup(graph: GraphDesign): GraphDesign {
  const { groups, projections } = graph;
  const name = freeName(graph, "hidden");
  const at = groups.findIndex(({ output }) => output);
  const [earlier, output] = [groups.slice(0, at).map(({ name }) => name), groups[at]?.name];
  const feeding = projections.filter(({ from, to }) =>
    to === output && [from].flat().every((one) => earlier.includes(one))
  );
  return {
    ...graph,
    groups: groups.toSpliced(at, 0, { name, units: NEW_UNITS }),
    projections: [
      ...projections.filter((one) => !feeding.includes(one)),
      ...(feeding.length > 0 ? feeding : [{ from: output }]).map(({ from }) => ({ from, to: name })),
      { from: name, to: output },
    ],
  };
}

/** A new context, through which the first hidden group, or else the output, sees its own last state. */
export function withContext(graph: GraphDesign): GraphDesign {
  const { groups, projections } = graph;
  const name = freeName(graph, "context");
  const { name: partner } = groups.find((group) => !isOuter(group) && "units" in group) ?? groups.at(-1)!;
  return {
    ...graph,
    groups: [...groups, { name, type: "context", from: partner }],
    projections: [...projections, { from: name, to: partner }],
  };
}

/** A new projection between two groups that have none: one that skips a group if there is such a pair. */
export function withProjection(graph: GraphDesign): GraphDesign {
  const { groups, projections } = graph;
  const pairs = groups.flatMap(({ name: from }, first) =>
    groups.flatMap((group, second) =>
      "from" in group || group.input === true ? [] : { from, to: group.name, isForward: first < second }
    )
  ).filter(({ from, to }) => !projections.some((one) => one.from === from && one.to === to));
  const pair = pairs.find(({ isForward }) => isForward) ?? pairs[0];
  if (!pair) throw new InputError("every group already feeds every other");
  return { ...graph, projections: [...projections, { from: pair.from, to: pair.to }] };
}

/** A graph without a group and its contexts. What only that group fed is fed by what fed it. */
export function withoutGroup(graph: GraphDesign, name: string): GraphDesign {
  const gone = graph.groups.filter((group) => group.name === name || "from" in group && group.from === name)
    .map(({ name }) => name);
  const isGone = (one: string) => gone.includes(one);
  const left = graph.projections.flatMap((one) => {
    const from = [one.from].flat().filter((own) => !isGone(own));
    return from.length === 0 ? [] : { ...one, from: from.length > 1 ? from : from[0] };
  });
  const kept = left.filter(({ to }) => !isGone(to));
  const place = (names: Projection["from"]) =>
    graph.groups.findIndex((group) => group.name === [names].flat()[0]);
  const sources = left.filter(({ to }) => to === name);
  const orphans = graph.projections.filter(({ from, to }) =>
    [from].flat().includes(name) && !isGone(to) &&
    (from !== name || !kept.some((other) => other.to === to && place(other.from) < place(to)))
  );
  return {
    ...graph,
    groups: graph.groups.filter((group) => !isGone(group.name)),
    projections: [
      ...kept,
      ...orphans.flatMap(({ to }) => sources.flatMap(({ from }) => from === to ? [] : { from, to })),
    ],
  };
}

/** A graph in which a group has another name, wherever it is named. */
export function withName(graph: GraphDesign, old: string, name: string): GraphDesign {
  if (name !== old && graph.groups.some((group) => group.name === name)) {
    throw new InputError(`there is already a group called "${name}"`);
  }
  const one = (given: string) => given === old ? name : given;
  const all = (given: Projection["from"]) => typeof given === "string" ? one(given) : given.map(one);
  return {
    ...graph,
    groups: graph.groups.map((group) => ({
      ...group,
      name: one(group.name),
      ..."from" in group && { from: all(group.from) },
    })),
    projections: graph.projections.map((each) => ({ ...each, from: all(each.from), to: one(each.to) })),
  };
}

function freeName({ groups }: GraphDesign, stem: string): string {
  const names = [stem, ...groups.map((_, at) => `${stem}${at + 2}`)];
  return names.find((name) => !groups.some((group) => group.name === name))!;
}
