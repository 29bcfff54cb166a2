// The last stage: tokens as text, with the capitals and the spaces that the target side of the pairs has.
import * as v from "npm:valibot@1.6.0";
import { textHash } from "../../nets/hashing.ts";
import { commonest } from "../../text/counting.ts";
import { marksOf, pairsOf } from "./brackets.ts";
import { isCapitalised, isUnspaced, keyOf, type PlainToken } from "./tokens.ts";

const Table = v.array(v.tuple([v.string(), v.string()]));

/** What a writer has learned, as a model file holds it. */
export const WritingSchema = v.object({
  /** How a key is written where that is not as it stands: alone, or after another key (`pairKey`). */
  forms: Table,
  /** The capital of each letter that words start with. */
  capitals: Table,
  /** The contexts after which any word gets a capital: marks, and the kinds of `Opening`. */
  capitalAfter: v.array(v.string()),
  /** Where a script without spaces meets itself or something else, the meetings that have no space. */
  unspaced: v.array(v.string()),
});

/** What a writer has learned. */
export type Writing = v.InferOutput<typeof WritingSchema>;

/** Finds the form of the second of two keys with a space between them. In clear, such pairs would make chains. */
export function pairKey(pair: string): string {
  return ` ${textHash(pair, 12)}`;
}

/** How the source sentence starts, which often decides how its translation does. */
export type Opening = "a capital" | "a small letter" | "no case";

const SMALL: Opening = "a small letter";

/** How a sentence starts. */
export function openingOf(tokens: readonly PlainToken[]): Opening {
  const text = tokens.find(({ kind }) => kind === "word")?.text ?? "";
  return isCapitalised(text) ? "a capital" : /^\p{Ll}/u.test(text) ? "a small letter" : "no case";
}

/** Collects votes on several questions, and gives the commonest answer to each. */
class Poll<Answer> {
  readonly #votes = new Map<string, Answer[]>();

  vote(question: string, answer: Answer): void {
    if (!this.#votes.get(question)?.push(answer)) this.#votes.set(question, [answer]);
  }

  results(leastVotes = 1): Map<string, Answer> {
    const asked = [...this.#votes].filter(([, votes]) => votes.length >= leastVotes);
    return new Map(asked.map(([question, votes]) => [question, commonest(votes)!]));
  }

  /** The questions to which most said yes. */
  carried(): string[] {
    return [...this.results()].filter(([, answer]) => answer).map(([question]) => question);
  }
}

/** Learns how the target side is written. */
export function learnWriting(pairs: readonly { source: PlainToken[]; target: PlainToken[] }[]): Writing {
  const [inside, inContext, capitals] = [new Poll<string>(), new Poll<string>(), new Poll<string>()];
  const [capitalAfter, unspaced] = [new Poll<boolean>(), new Poll<boolean>()];
  const opening: [context: string, word: PlainToken][] = [];
  for (const { source, target } of pairs) {
    const contexts = contextsOf(target, openingOf(source));
    target.forEach((token, at) => {
      const { key, text, kind } = token;
      const meeting = at > 0 && meetingOf(target[at - 1], token);
      if (meeting) unspaced.vote(meeting, token.joinsLeft || target[at - 1].joinsRight);
      if (kind !== "word" || continuesWord(target[at - 1])) return;
      if (isCapitalised(text)) capitals.vote(key[0], text[0]);
      if (contexts[at]) opening.push([contexts[at], token]);
      if (contexts[at] === SMALL) inContext.vote(`${SMALL} ${key}`, text);
      if (contexts[at] && !/[,-]$/.test(contexts[at])) return;
      inside.vote(key, text);
      inContext.vote(`${target[at - 1].key} ${key}`, text);
    });
  }
  const forms = inside.results();
  const atOpenings = new Poll<string>();
  for (const [context, { key, text }] of opening) {
    const usual = forms.get(key);
    if (!usual) atOpenings.vote(key, text);
    if (!isCapitalised(usual ?? key)) capitalAfter.vote(context, isCapitalised(text));
  }
  const forcing = capitalAfter.carried();
  const unforced = new Set(
    opening.filter(([context]) => !forcing.includes(context)).map(([, { key }]) => key),
  );
  // A word that only stood where any gets a capital is taken to have a small first letter, unless it has more capitals.
  for (const [key, text] of atOpenings.results()) {
    forms.set(key, /^.+\p{Lu}/u.test(text) || unforced.has(key) ? text : key[0] + text.slice(1));
  }
  const exceptions = [...inContext.results(2)].filter(([, text]) => forms.get(keyOf(text)) !== text)
    .map(([pair, text]): [string, string] => [pairKey(pair), text]);
  return {
    forms: [...[...forms].filter(([key, text]) => key !== text), ...exceptions].sort(),
    capitals: [...capitals.results()],
    capitalAfter: forcing,
    unspaced: unspaced.carried(),
  };
}

/** Puts tokens into text. */
export class Writer {
  readonly #forms: Map<string, string>;
  readonly #capitals: Map<string, string>;

  /** Takes what was learned. */
  constructor(readonly writing: Writing) {
    this.#forms = new Map(writing.forms);
    this.#capitals = new Map(writing.capitals);
  }

  /** The text of a sentence. A token that has a `text` is a copy, and stays as it is. */
  write(given: readonly PlainToken[], opening: Opening): string {
    const tokens = withQuotesTurned(given);
    const contexts = contextsOf(tokens, opening);
    return tokens.map((token, at) => {
      const previous = tokens[at - 1];
      const form = token.text || this.#form(token, previous, contexts[at]);
      return previous && this.#isSpaced(previous, token) ? ` ${form}` : form;
    }).join("");
  }

  #form({ key, kind }: PlainToken, previous: PlainToken | undefined, context: string): string {
    if (kind !== "word" || continuesWord(previous)) return key;
    const form = this.#forms.get(pairKey(`${context === SMALL ? SMALL : previous?.key} ${key}`)) ??
      this.#forms.get(key) ?? key;
    if (!this.writing.capitalAfter.includes(context) || isCapitalised(form)) return form;
    return (this.#capitals.get(form[0]) ?? form[0].toUpperCase()) + form.slice(1);
  }

  #isSpaced(left: PlainToken, right: PlainToken): boolean {
    const meeting = meetingOf(left, right);
    return meeting ? !this.writing.unspaced.includes(meeting) : !left.joinsRight && !right.joinsLeft;
  }
}

/** Names the meeting of two tokens if their scripts decide on the space between them, and they do not. */
export function meetingOf(left: PlainToken, right: PlainToken): string | undefined {
  if (left.kind === "symbol" || right.kind === "symbol") return;
  const kinds = [left, right].map(({ key, kind }) => isUnspaced(key) ? "unspaced" : kind);
  return kinds.includes("unspaced") ? kinds.join(" ") : undefined;
}

/** A straight quotation mark opens or closes by its place, whatever it did in the phrase that brought it. */
function withQuotesTurned(tokens: readonly PlainToken[]): PlainToken[] {
  const turned = [...tokens];
  for (const pair of pairsOf(marksOf(tokens)).filter(([open]) => /^['"]$/.test(tokens[open].key))) {
    pair.forEach((at, closes) => {
      const { joinsLeft, joinsRight } = tokens[at];
      if (joinsLeft !== joinsRight) {
        turned[at] = { ...tokens[at], joinsLeft: closes === 1, joinsRight: closes === 0 };
      }
    });
  }
  return turned;
}

/** For each token, what may give it a capital: the sentence's opening, or the mark before it. Else nothing. */
function contextsOf(tokens: readonly PlainToken[], opening: Opening): string[] {
  let context: string = opening;
  return tokens.map(({ kind, key }) => {
    const own = context;
    context = kind !== "symbol" ? "" : context === opening ? opening : key;
    return own;
  });
}

function continuesWord(previous?: PlainToken): boolean {
  return previous?.kind === "word" && previous.joinsRight && !/[-']$/.test(previous.key);
}
