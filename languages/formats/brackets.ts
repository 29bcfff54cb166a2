// The bracket notation, after the paper's: [sentence:VP send (TENSE present) [subj:NP you]].
import { InputError, type Place } from "../../text/input_error.ts";
import { checkLengths } from "../../text/lines.ts";
import type { FStructure } from "../fstructure.ts";
import { bracketBoundary, checkSize, type Format, quoted } from "./sentence.ts";

/** How much of a structure to write, and how. */
export interface BracketStyle {
  /** Start each sub-structure on a line of its own. */
  indented?: boolean;
  /** Leave out categories and features, as the paper's abbreviation does (Figure 1b). */
  abbreviated?: boolean;
}

interface Token {
  /** A bracket, or `atom` for a name. */
  kind: string;
  /** An atom's parts: `subj:NP` has two. */
  parts: string[];
  place: Place;
}

/** A bracket; a quoted or bare name, and any colon after it; a comment; or a character that is none of these. */
const TOKEN = /([[\]()])|("[^"\\]*(?:\\.[^"\\]*)*"|[^\s[\]()":#]+)(:?)|#.*|(\S)/g;

/** Names that would be misread bare are written as JSON strings. */
function atom(name: string): string {
  return /^[^\s[\](){}":#\p{Cc}]+$/u.test(name) ? name : JSON.stringify(name);
}

/** Writes a structure in the bracket notation, by default whole and on one line. */
export function formatBrackets(structure: FStructure, style: BracketStyle = {}): string {
  const write = ({ role, category, head, features, children }: FStructure, depth: number): string => {
    const label = atom(role) + (category && !style.abbreviated ? `:${atom(category)}` : "");
    const terminal = style.abbreviated ? [] : [...features].map((pair) => ` (${pair.map(atom).join(" ")})`);
    const gap = style.indented ? "\n" + "  ".repeat(depth) : " ";
    const subs = children.map((child) => gap + write(child, depth + 1));
    return `[${label} ${atom(head)}${terminal.join("")}${subs.join("")}]`;
  };
  return write(structure, 1);
}

/** A file of structures. Each starts a line, and its further lines are indented. */
export function bracketFormat(): Format {
  return {
    boundary: bracketBoundary((text) => text.startsWith("[")),
    parse(lines, { file }) {
      const text = lines.map(({ text }) => text).join("\n");
      checkLengths([{ ...lines[0], text }], file, "structure");
      return [{ structure: parseBrackets(text, { file, line: lines[0].line }) }];
    },
  };
}

/** Reads one structure. `start` is where the text begins in its file, for messages. */
export function parseBrackets(text: string, start: Place = {}): FStructure {
  const tokens = tokenize(text, start);
  let token = tokens.next().value;
  let nodes = 0;
  const fail = (expected: string) => {
    const found = token.kind === "end" ? "the end" : quoted(token.parts.join(":") || token.kind);
    return new InputError(`expected ${expected}, found ${found}`, token.place);
  };
  const take = (kind: string, expected: string, mostParts = 1): string[] => {
    if (token.kind !== kind || token.parts.length > mostParts) throw fail(expected);
    const { parts } = token;
    token = tokens.next().value;
    return parts;
  };
  const readFeature = (features: Map<string, string>) => {
    const { place } = token;
    take("(", '"("');
    const [name] = take("atom", "a feature's name");
    if (features.has(name)) throw new InputError(`the feature ${quoted(name)} is given twice`, place);
    features.set(name, take("atom", `a value for ${quoted(name)}`)[0]);
    take(")", '")" after the value');
  };
  const readStructure = (depth: number): FStructure => {
    checkSize(++nodes, depth, token.place);
    take("[", '"[" to start a structure');
    const [role, category = ""] = take("atom", "a role, or role:category", 2);
    const node: FStructure = { role, head: "", category, features: new Map(), children: [] };
    // The paper writes the head among the sub-structures, so it may stand anywhere.
    let head: string | undefined;
    while (token.kind !== "]") {
      if (token.kind === "end") throw fail(`"]" or an indented line to go on with ${quoted(`[${role}`)}`);
      if (token.kind === "[") node.children.push(readStructure(depth + 1));
      else if (token.kind === "(") readFeature(node.features);
      else if (head === undefined) [head] = take("atom", "a head (in quotes if it has a colon)");
      else throw fail(`"]" to close ${quoted(`[${role} ${head}`)}`);
    }
    if (head === undefined) throw fail(`a head for ${quoted(role)}`);
    take("]", '"]"');
    return { ...node, head };
  };
  const structure = readStructure(1);
  if (token.kind !== "end") throw fail("one structure and no more");
  return structure;
}

/** Yields the tokens of a text, then `end` for ever. A `#` outside quotes starts a comment. */
function* tokenize(text: string, { file, line: firstLine = 1 }: Place): Generator<Token, never> {
  let place: Place = { file, line: firstLine };
  for (const [index, content] of text.split("\n").entries()) {
    let parts: string[] = [];
    for (const match of content.matchAll(TOKEN)) {
      const [, bracket, name, colon, stray] = match;
      if (parts.length === 0) place = { file, line: firstLine + index, column: match.index + 1 };
      if (stray) {
        throw new InputError(stray === '"' ? "a quotation is not closed" : `stray "${stray}"`, place);
      }
      if (!name && parts.length > 0) break;
      if (bracket) yield { kind: bracket, parts: [], place };
      if (!name) continue;
      parts.push(name.startsWith('"') ? unquote(name, place) : name);
      if (colon) continue;
      yield { kind: "atom", parts, place };
      parts = [];
    }
    if (parts.length > 0) throw new InputError("nothing follows the colon", place);
  }
  while (true) yield { kind: "end", parts: [], place };
}

function unquote(name: string, place: Place): string {
  try {
    return JSON.parse(name);
  } catch {
    throw new InputError(`${quoted(name)} has an escape that JSON does not allow`, place);
  }
}
