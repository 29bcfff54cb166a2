// The variable-free notation of COGS: `want ( agent = * cat , xcomp = eat ( agent = * cat ) )`.
import { InputError, type Place } from "../../text/input_error.ts";
import { checkLength, splitWords, typedWords, wordKey } from "../../text/words.ts";
import {
  ACTION,
  type Binding,
  type Frame,
  type LabelledSentence,
  MAX_DEPTH,
  withActionOpened,
} from "../frame.ts";

/** Stands for the word in the `entry` of a primitive row. */
const ENTRY_WORD = "@";
const SIGNS = new Set("()=,*");

/** Whether a text is a logical form. */
export function looksLikeForm(text: string): boolean {
  return /^[^=(]*\([^()=]*=|^LAMBDA |\bx _ \d/.test(text);
}

/** Reads a sentence and its form. A sentence of one word, a primitive, is an entry. */
export function fromForm(sentence: string, form: string, place: Place): LabelledSentence {
  if (!form) throw new InputError("expected a sentence, a tab, and a logical form", place);
  // A full stop typed against the last word must not hide that word.
  const words = splitWords(sentence).flatMap((piece) => typedWords(piece)[0] ?? piece);
  checkLength(words, place);
  if (words.length > 1 || form.includes("=")) return { words, frame: parseForm(form, place), ...place };
  return { words, ...parsePrimitive(words[0], form, place), ...place };
}

/** The form of a primitive, with its word taken out, is the kind of entry that the word is. */
function parsePrimitive(word: string, form: string, place: Place): { frame: Frame; entry: string } {
  const symbols = splitWords(form);
  const filler = symbols.find((symbol, i) =>
    symbols[i - 1] !== "LAMBDA" && wordKey(symbol) === wordKey(word)
  );
  if (!filler) throw new InputError(`the form does not hold the word "${word}"`, place);
  const entry = symbols.map((symbol) => symbol === filler ? ENTRY_WORD : symbol).join(" ");
  return { frame: [{ role: ACTION, filler }], entry };
}

/** Reads a logical form. Its outermost head becomes the Action, and that head's arguments the other roles. */
export function parseForm(form: string, place: Place = {}): Frame {
  if (/\bx _ \d/.test(form)) {
    throw new InputError("the form has variables; use the variable-free version of COGS", place);
  }
  const symbols = form.match(/[()=,*]|[^\s()=,*]+/g) ?? [];
  let at = 0;
  const accept = (sign: string) => symbols[at] === sign && ++at > 0;
  const unexpected = (wanted: string) =>
    new InputError(
      `expected ${wanted} in the form, but found ${at < symbols.length ? `"${symbols[at]}"` : "its end"}`,
      place,
    );
  const name = (wanted: string) => {
    const start = at;
    while (at < symbols.length && !SIGNS.has(symbols[at])) at++;
    if (at === start) throw unexpected(wanted);
    return symbols.slice(start, at).join(" ");
  };
  const term = (role: string, depth: number): Binding => {
    if (depth > MAX_DEPTH) throw new InputError(`frames nest deeper than ${MAX_DEPTH}`, place);
    const marker = accept("*") ? { marker: "*" } : {};
    const binding: Binding = { role, filler: name("a filler"), ...marker };
    if (!accept("(")) return binding;
    binding.frame = [];
    do {
      const role = name("a role").replace(/ ?\. ?/g, ".");
      if (!accept("=")) throw unexpected('"="');
      binding.frame.push(term(role, depth + 1));
    } while (accept(","));
    if (!accept(")")) throw unexpected('"," or ")"');
    return binding;
  };
  const head = term(ACTION, 0);
  if (at < symbols.length) throw unexpected("nothing more");
  return withActionOpened([head]);
}

/**
 * Writes a frame as a logical form, with arguments in its order, or else an entry's form. A form has
 * one head, so of several Actions only the surest is written.
 */
export function formatForm(frame: Frame, entry?: string): string {
  const [head] = frame.filter(({ role }) => role === ACTION)
    .sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0));
  if (head && entry) return entry.replaceAll(ENTRY_WORD, () => head.filler);
  if (frame.length === 0) return "";
  return formatTerm({ ...head ?? { role: ACTION, filler: "_" }, frame: [...head?.frame ?? [], ...frame] });
}

function formatTerm({ filler, marker, frame = [] }: Binding): string {
  const roles = frame.filter(({ role }) => role !== ACTION).map((part) =>
    `${part.role.replaceAll(".", " . ")} = ${formatTerm(part)}`
  );
  return `${marker ? `${marker} ` : ""}${filler}${roles.length > 0 ? ` ( ${roles.join(" , ")} )` : ""}`;
}
