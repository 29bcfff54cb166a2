// A network that a user has built.
import { namesIn } from "../../../nets/builder/graph.ts";
import type { BuiltNetwork } from "../../../nets/builder/network.ts";
import { type Link, type Site, sourcesOf } from "../../../nets/builder/plan.ts";
import type { Layer } from "../../charts/diagram.ts";
import { type Anatomy, several, type Units, type Weights } from "./anatomy.ts";

const GATES = ["input gate", "forget gate", "output gate", "new value"];
const LOSSES = { "cross-entropy": "Cross-entropy", "squared-error": "Squared error" };

/** Describes a network from `createNetwork`. */
export function builtAnatomy({ assembly, weights, settling }: BuiltNetwork): Anatomy {
  const { groups, parts } = assembly;
  const matrices = [...weights].map(([title, matrix]): Weights => {
    const [rows, columns] = unitsOf(groups.find(({ name }) => name === title.split(".")[0])!, title);
    return { title, matrix, rows, columns };
  });
  const losses = new Set(parts.flatMap(({ output }) => output ? LOSSES[output.criterion.name] : []));
  const fixed = new Set(
    assembly.parameters.all.filter((one) => !assembly.weights.learns(one)).map(({ name }) => name),
  );
  const timing = settling
    ? [
      `It settles for ${several(settling.ticks, "tick")}, with a time constant of ${
        settling.timeConstant ?? 1
      }.`,
    ]
    : [];
  return {
    title: "A network of your own",
    loss: losses.size === 1 ? [...losses][0] : "Loss",
    networks: [{
      name: "The network",
      about: [...groups.flatMap(describe), ...timing].join(" "),
      layers: layersOf(groups, settling !== undefined, ({ matrix }) => fixed.has(matrix)),
      weights: matrices,
      size: assembly.parameters.all.filter(({ name }) => !fixed.has(name)).reduce(
        (sum, one) => sum + assembly.weights.countOf(one),
        0,
      ),
    }],
  };
}

/** What each matrix joins, as in "input → hidden", by its name. */
export function matrixTitles({ assembly, weights }: BuiltNetwork): Map<string, string> {
  return new Map([...weights.keys()].map((name) => {
    const site = assembly.groups.find((group) => group.name === name.split(".")[0])!;
    const link = site.links.find(({ matrix, isWayBack }) => matrix === name && !isWayBack);
    const from = name.endsWith(".bias") ? "bias" : link?.from.map(({ name }) => name).join(" + ");
    return [name, from ? `${from} ${link?.projection.symmetric ? "↔" : "→"} ${site.name}` : name];
  }));
}

/** What the rows and the columns of one of a group's matrices stand for. */
function unitsOf(site: Site, title: string): [rows: Units, columns: Units] {
  const { group: { type }, links, from } = site;
  if (type === "own") return [["Row"], ["Column"]];
  const own = namesIn([site]);
  const to: Units = [
    "To",
    type === "lstm" ? GATES.flatMap((gate) => own.map((unit) => `${unit}, ${gate}`)) : own,
  ];
  if (title.endsWith(".bias")) return [["", ["bias"]], to];
  const link = links.find(({ matrix, projection, isWayBack }) =>
    matrix === title && !projection.tied && !isWayBack
  );
  return [to, ["From", title.endsWith(".recurrent") ? own : namesIn(link?.from ?? from)]];
}

function isContext({ group }: Site): boolean {
  return group.type === "context";
}

function describe(site: Site): string[] {
  const { name, group, activation } = site;
  const sources = [...new Set(sourcesOf(site))].map((source) =>
    source === site ? "itself" : `“${source.name}”`
  );
  const fed = sources.join(" and ");
  if (group.type === "context") {
    const kept = group.decay ? `, and keeps ${group.decay} of what it held` : "";
    return [`“${name}” copies ${fed} from the step before${kept}.`];
  }
  if (group.type === "select") return [`“${name}” passes on some units of ${fed}.`];
  if (group.type === "lstm") return [`“${name}” is fed by ${fed}, and is an LSTM, which also feeds itself.`];
  if (group.type === "own") {
    return [`“${name}” is fed by ${fed}, and is a layer of your own, “${group.definition}”.`];
  }
  if (!activation) return [];
  if (group.input) sources.push("the pattern");
  return [`“${name}” is fed by ${sources.join(" and ") || "nothing"}, and has ${activation} units.`];
}

/**
 * A group stands a level above all that are listed before it and feed it, and a context beside what else feeds its
 * reader. Where a network settles, the level is the shortest way from an input.
 */
function levelsOf(groups: readonly Site[], settles: boolean): Map<Site, number> {
  const levels = new Map<Site, number>();
  if (settles) {
    for (const site of groups) if ("input" in site.group && site.group.input) levels.set(site, 0);
    for (const [reached, level] of levels) {
      for (const site of groups) {
        if (!levels.has(site) && sourcesOf(site).includes(reached)) levels.set(site, level + 1);
      }
    }
  }
  for (const site of groups.filter((site) => !isContext(site))) {
    const level = levels.get(site) ??
      Math.max(-1, ...sourcesOf(site).map((source) => levels.get(source) ?? -1)) + 1;
    levels.set(site, level);
    for (const context of sourcesOf(site).filter(isContext)) {
      levels.set(context, levels.get(context) ?? Math.max(0, level - 1));
    }
  }
  for (const site of groups) levels.set(site, levels.get(site) ?? 0);
  return levels;
}

function layersOf(groups: readonly Site[], settles: boolean, isFixed: (link: Link) => boolean): Layer[] {
  const levels = levelsOf(groups, settles);
  const rowOf = (site: Site) => groups.filter((other) => levels.get(other) === levels.get(site));
  const widest = Math.max(3, ...groups.map((site) => rowOf(site).length));
  const namesOf = (sites: readonly Site[]) => sites.map(({ name }) => name);
  return groups.map((site) => {
    const { name, size, group: { type }, from, links } = site;
    const row = rowOf(site);
    const place = row.indexOf(site) - (row.length - 1) / 2;
    const alone = groups.some(isContext) ? 0.3 : (widest - 1) / 2;
    const passesOn = type === "context" || type === "select";
    const copies = namesOf(passesOn ? from : links.filter(isFixed).flatMap(({ from }) => from));
    return {
      name,
      size: several(size, type === "lstm" ? "LSTM cell" : "unit"),
      at: [
        row.length === 1 ? alone : (widest - 1) / 2 + place * (row.length === 2 ? 1.5 : 1),
        levels.get(site)!,
      ],
      learnsFrom: namesOf([
        ...passesOn ? [] : from,
        ...links.filter((link) => !isFixed(link)).flatMap(({ from }) => from),
      ]),
      ...copies.length > 0 && { copies },
    };
  });
}
