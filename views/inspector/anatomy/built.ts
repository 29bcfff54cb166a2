// A network that a user has built.
import { type Group, namesIn } from "../../../nets/builder/assembly.ts";
import { countOf } from "../../../nets/builder/design.ts";
import type { BuiltNetwork } from "../../../nets/builder/network.ts";
import type { Layer } from "../../charts/diagram.ts";
import { type Anatomy, several, sizeOf, type Units, type Weights } from "./anatomy.ts";

const GATES = ["input gate", "forget gate", "output gate", "new value"];

/** Describes a network from `createNetwork`. */
export function builtAnatomy({ assembly: { groups }, weights, loss }: BuiltNetwork): Anatomy {
  const matrices = [...weights].map(([title, matrix]): Weights => {
    const [name, ...part] = title.split(".");
    const [rows, columns] = unitsOf(groups.find((group) => group.name === name)!, part.join("."));
    return { title, matrix, rows, columns };
  });
  return {
    title: "A network of your own",
    loss: loss === "cross-entropy" ? "Cross-entropy" : "Squared error",
    networks: [{
      name: "The network",
      about: groups.flatMap(describe).join(" "),
      layers: layersOf(groups),
      weights: matrices,
      size: sizeOf(matrices),
    }],
  };
}

/** What the rows and the columns of one of a group's matrices stand for. */
function unitsOf(group: Group, part: string): [rows: Units, columns: Units] {
  if (group.layer?.type === "own") return [["Row"], ["Column"]];
  const own = namesIn([group]);
  const to: Units = [
    "To",
    group.layer?.type === "lstm" ? GATES.flatMap((gate) => own.map((unit) => `${unit}, ${gate}`)) : own,
  ];
  if (part.endsWith("bias")) return [["", ["bias"]], to];
  return [to, ["From", part === "recurrent" ? own : namesIn(group.from)]];
}

function isContext({ layer }: Group): boolean {
  return layer?.type === "recurrent";
}

function describe({ name, layer, from }: Group): string[] {
  const sources = from.map((group) => `“${group.name}”`).join(" and ");
  if (!layer || layer.type === "beside") return [];
  if (layer.type === "recurrent") {
    const kept = layer.decay > 0 ? `, and keeps ${layer.decay} of what it held` : "";
    return [`“${name}” copies ${sources} from the step before${kept}.`];
  }
  if (layer.type === "select") return [`“${name}” passes on some units of ${sources}.`];
  const what = layer.type === "dense"
    ? `has ${layer.activation} units`
    : layer.type === "lstm"
    ? "is an LSTM, which also feeds itself"
    : `is a layer of your own, “${layer.definition}”`;
  return [`“${name}” is fed by ${sources}, and ${what}.`];
}

/** Each group stands a level above all that feed it, and a context beside what else feeds its layer. */
function layersOf(groups: readonly Group[]): Layer[] {
  const levels = new Map<Group, number>();
  for (const group of groups.filter((group) => !isContext(group))) {
    const level = Math.max(-1, ...group.from.map((source) => levels.get(source) ?? -1)) + 1;
    levels.set(group, level);
    for (const context of group.from.filter(isContext)) levels.set(context, levels.get(context) ?? level - 1);
  }
  const first = groups.some(isContext) ? 0.3 : 1;
  return groups.map((group) => {
    const row = groups.filter((other) => levels.get(other) === levels.get(group));
    const place = row.indexOf(group);
    const sources = group.from.map(({ name }) => name);
    const isFixed = isContext(group) || group.layer?.type === "select";
    return {
      name: group.name,
      size: group.layer?.type === "lstm"
        ? several(countOf(group.units), "LSTM cell")
        : several(countOf(group.units)),
      at: [row.length === 1 ? first : row.length === 2 ? 0.3 + 1.5 * place : place, levels.get(group)!],
      ...isFixed ? { copies: sources } : { learnsFrom: sources },
    };
  });
}
