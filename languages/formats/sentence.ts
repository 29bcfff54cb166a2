// What every reader of structures gives, and the limits that all of them keep.
import { InputError, type Place } from "../../text/input_error.ts";
import type { Line } from "../../text/lines.ts";
import type { FStructure } from "../fstructure.ts";

/** The most nodes in one structure. */
export const MAX_NODES = 1000;

/** The most levels in one structure. */
export const MAX_DEPTH = 100;

/** The most lines above a file's first sentence that are taken for a title or a header. */
export const MOST_TITLE_LINES = 3;

/** What a file says of a sentence besides its structure. */
export interface SentenceLabels {
  /** Its `sent_id`; for an XLE export in a folder, the file's name. */
  id?: string;
  /** Its `parallel_id`, which its translations share. */
  parallelId?: string;
  /** Its words, as written. */
  text?: string;
  /** The `newdoc` and `newpar` comments above it, as written. */
  breaks?: string[];
}

/** A structure, with what its own text says of its sentence. */
export type LabelledStructure = SentenceLabels & { structure: FStructure };

/** A sentence's structure as it was read. */
export interface Sentence extends SentenceLabels {
  /** The structure itself. */
  structure: FStructure;
  /** Where it starts. */
  place: Place;
}

/** Hears of a problem that does not stop the reading. The message starts with its place. */
export type Warn = (message: string) => void;

/** A file format, as the state of one pass through one file. */
export interface Format {
  /** Hears each line in turn, and says whether one sentence's lines end before it or with it. */
  boundary(text: string, line: number): { before?: boolean; after?: boolean };
  /** Reads the lines between two boundaries, `#` comments among them. */
  parse(lines: Line[], place: Place, warn: Warn): LabelledStructure[];
}

/**
 * The boundaries of a format whose sentences end where their brackets close. So that one unclosed bracket cannot
 * swallow the rest of the file, `startsAfresh` says which lines begin a new sentence all the same. It is also
 * given the line that opened the outermost bracket.
 */
export function bracketBoundary(
  startsAfresh: (text: string, opening: string) => boolean,
): Format["boundary"] {
  let open = 0;
  let opening = "";
  return (text) => {
    if (open === 0) opening = text;
    const before = open > 0 && startsAfresh(text, opening);
    open = Math.max(0, (before ? 0 : open) + bracketBalance(text));
    return { before, after: open === 0 && !isBlankOrComment(text) };
  };
}

/** Whether a line holds nothing but white space or a `#` comment. */
export function isBlankOrComment(text: string): boolean {
  return /^\s*(#|$)/.test(text);
}

/** How many more brackets a line opens than it closes, outside JSON strings and `#` comments. */
function bracketBalance(text: string): number {
  let balance = 0;
  let inString = false;
  for (let i = 0; i < text.length; i++) {
    if (text[i] === '"') inString = !inString;
    else if (inString) i += text[i] === "\\" ? 1 : 0;
    else if (text[i] === "#") break;
    else if (text[i] === "[" || text[i] === "{") balance++;
    else if (text[i] === "]" || text[i] === "}") balance--;
  }
  return balance;
}

/** Refuses a structure that has grown to `nodes` nodes or `depth` levels, if either is past its limit. */
export function checkSize(nodes: number, depth: number, place: Place): void {
  if (nodes > MAX_NODES) {
    throw new InputError(`the structure has more than the limit of ${MAX_NODES} nodes`, place);
  }
  if (depth > MAX_DEPTH) {
    throw new InputError(`the structure is deeper than the limit of ${MAX_DEPTH} levels`, place);
  }
}

/** Part of a user's text, short enough to quote in a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}...` : text);
}
