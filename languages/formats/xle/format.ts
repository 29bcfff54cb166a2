// XLE's Prolog exports as f-structures in the paper's sense: trees of heads, features and roles.
import { InputError, located, type Place } from "../../../text/input_error.ts";
import { checkLengths } from "../../../text/lines.ts";
import type { FStructure } from "../../fstructure.ts";
import { checkSize, type Format, MAX_NODES } from "../sentence.ts";
import { chooseReading } from "./choices.ts";
import { buildGraph, type Cell, resolve } from "./graph.ts";
import { parseProlog } from "./prolog.ts";

/** The head of a coordination without a `COORD-FORM`, or of a root without a `PRED`. */
const NO_PREDICATE = "null";

/** The most attribute values that are visited in writing shared structure out. */
const MAX_VALUES = 100 * MAX_NODES;

/** A file of one or more `fstructure(...)` terms. */
export function xleFormat(): Format {
  return {
    boundary: (text) => ({ before: /^\s*fstructure\(/.test(text), after: /\]\s*\)\.\s*$/.test(text) }),
    parse(lines, place, warn) {
      // Exports saved from a web page end with its footer.
      if (!lines.some(({ text }) => /\b(fstructure|cf)\(/.test(text))) {
        warn(located("skipped text that is no f-structure", place));
        return [];
      }
      checkLengths(lines, place.file);
      const text = lines.map(({ text }) => text).join("\n");
      const { name, args } = parseProlog(text, { ...place, line: lines[0].line });
      const [sentence, , choices, equivalences, constraints] = args;
      if (name !== "fstructure" || !constraints) {
        throw new InputError("expected fstructure(sentence, properties, choices, equivalences, ...)", place);
      }
      const reading = chooseReading(choices.args, equivalences.args, place.file);
      const facts = constraints.args.flatMap(({ name, args, line }) => {
        if (name !== "cf" || args.length !== 2) {
          throw new InputError("expected cf(context, fact)", { ...place, line });
        }
        return reading.holds(args[0]) ? [args[1]] : [];
      });
      const root = buildGraph(facts, place.file);
      if (root.attributes.size + root.members.length === 0) {
        throw new InputError("var(0) is empty, so the sentence has no f-structure", place);
      }
      if (reading.openChoices > 0) warn(located("several readings and no select; took the first", place));
      return [{ structure: unfold(root, place), text: sentence.name }];
    },
  };
}

function attribute(cell: Cell, name: string): Cell | undefined {
  const value = cell.attributes.get(name);
  return value && resolve(value);
}

/** A coordination is a set with attributes of its own. */
function isPhrase(cell: Cell): boolean {
  return attribute(cell, "PRED")?.atom !== undefined || (cell.members.length > 0 && cell.attributes.size > 0);
}

/** By ParGram's convention these hold a grammar's own bookkeeping. */
function isInternal(name: string): boolean {
  return name === "CHECK" || name.startsWith("_");
}

/** Writes shared structure out at each place. Where a cycle closes, the head stands alone. */
function unfold(root: Cell, place: Place): FStructure {
  const above = new Set<Cell>();
  let nodes = 0;
  let values = 0;

  const phrase = (cell: Cell, role: string): FStructure => {
    checkSize(++nodes, above.size + 1, place);
    const predicate = attribute(cell, "PRED");
    const head = predicate?.atom ?? attribute(cell, "COORD-FORM")?.atom ?? NO_PREDICATE;
    const node: FStructure = { role, head, category: "", features: new Map(), children: [] };
    if (above.has(cell)) return node;
    above.add(cell);
    addContent(node, cell, "", "CONJ");
    // An argument that is no grammatical function's value would otherwise be lost.
    const governed = new Set([...cell.attributes.values()].map(resolve));
    predicate?.args?.map(resolve).forEach((argument, i) => {
      if (isPhrase(argument) && !governed.has(argument)) addValue(node, `ARG${i + 1}`, argument);
    });
    above.delete(cell);
    return node;
  };

  const addContent = (node: FStructure, cell: Cell, prefix: string, memberRole: string) => {
    for (const [name, value] of cell.attributes) {
      count();
      if (name !== "PRED" && !isInternal(name)) addValue(node, prefix + name, resolve(value));
    }
    for (const member of new Set(cell.members.map(resolve))) addValue(node, memberRole, member);
  };

  /** What has no head of its own is flattened into the phrase that holds it: `TNS-ASP.TENSE`, `SPEC.DET`. */
  const addValue = (node: FStructure, path: string, value: Cell) => {
    count();
    if (value.atom !== undefined) {
      const others = node.features.get(path)?.split(",") ?? [];
      count(others.length);
      node.features.set(path, [...new Set([...others, value.atom])].sort().join(","));
    } else if (isPhrase(value)) {
      node.children.push(phrase(value, path));
    } else if (!above.has(value)) {
      checkSize(nodes, above.add(value).size, place);
      addContent(node, value, `${path}.`, path);
      above.delete(value);
    }
  };

  const count = (visited = 1) => {
    values += visited;
    if (values > MAX_VALUES) throw new InputError(`the structure has more than ${MAX_VALUES} values`, place);
  };

  return phrase(root, "root");
}
