// A message's whole way through the steps around a drafter.
import type { PlainPassage } from "../plain/passage.ts";
import { withKey } from "./access_keys.ts";
import { type Bare, bareOf, inCapitals, inSentenceCase, isInCapitals, wrappedAs } from "./bare.ts";
import type { Drafter } from "./drafter.ts";
import { type Link, placeOf } from "./places.ts";
import { Glossary } from "./glossary.ts";
import { isIcu, rewriteIcu } from "./icu.ts";
import { Memory } from "./memory.ts";
import { languageCodeOf } from "./plurals.ts";
import { choicesOf, type Job, type Part, rememberedOr, translateParts } from "./sentences.ts";
import { restore } from "./syntax.ts";
import { withTags } from "./tags.ts";
import type { Term, TranslateOptions, Translation, Wording } from "./translation.ts";

/** What takes time to set up is kept for each drafter, and for each list of terms that it is given. */
const prepared = new WeakMap<Drafter, { memory: Memory; glossaries: WeakMap<readonly Term[], Glossary> }>();
const NO_TERMS: readonly Term[] = [];

/**
 * Translates a message. `onPassage` hears how each sentence came about that was translated phrase by phrase. With
 * `wantsPassages: false`, what is in memory has no passages, and so takes no time.
 */
export function translateMessage(
  drafter: Drafter,
  message: string,
  options: TranslateOptions & { wantsPassages?: boolean } = {},
  onPassage?: (passage: PlainPassage) => void,
): Translation {
  const { best = 1, glossary: terms = NO_TERMS, wantsPassages = true } = options;
  if (!Number.isInteger(best) || best < 1) {
    throw new RangeError(`best must be a whole number of 1 or more, not ${best}`);
  }
  const { knowledge } = drafter;
  if (!prepared.has(drafter)) {
    prepared.set(drafter, { memory: new Memory(knowledge.memory), glossaries: new WeakMap() });
  }
  const { memory, glossaries } = prepared.get(drafter)!;
  if (!glossaries.has(terms)) glossaries.set(terms, new Glossary([...knowledge.glossary, ...terms]));
  const { wordings: [first = { text: "", confidence: 0 }, ...alternatives], warnings, fromMemory, passages } =
    withEdges({
      ...options,
      drafter,
      best,
      wantsPassages: wantsPassages && drafter.hasPassages,
      locale: languageCodeOf(options.locale) ?? knowledge.codes.target,
      glossary: glossaries.get(terms)!,
      memory: options.memory === false ? undefined : memory,
      onChoice: onPassage && (({ trace }, syntax) => trace && onPassage(restoredIn(trace(), syntax))),
    }, message);
  return {
    ...first,
    ...best > 1 && { alternatives },
    warnings: [...new Set(warnings)],
    fromMemory,
    passages,
  };
}

/** The spaces at a message's edges stay as they are. */
function withEdges(job: Job, message: string): Part {
  const core = message.trim();
  if (!core) return joined([], core, []);
  const [part] = rememberedOr(job, core, (own) => [isIcu(core) ? inBranches(own, core) : whole(own, core)]);
  const start = message.indexOf(core);
  const [before, after] = [message.slice(0, start), message.slice(start + core.length)];
  return {
    ...part,
    wordings: part.wordings.map(({ text, confidence }) => ({ text: before + text + after, confidence })),
  };
}

function inBranches(job: Job, message: string): Part {
  const parts: Part[] = [];
  const text = rewriteIcu(message, job.locale, ({ text, form }) => {
    parts.push(withEdges({ ...job, form, best: 1 }, text));
    return parts.at(-1)!.wordings[0]?.text ?? "";
  });
  if (text === undefined) {
    return { ...joined([], message, []), warnings: ["parse: the ICU message is malformed"] };
  }
  const choices = parts.length === 0 ? [[]] : choicesOf(parts, 1);
  return joined(parts, message, choices.map((own) => ({ text, confidence: meanConfidence(own) })));
}

function whole(job: Job, message: string): Part {
  const { drafter, locale } = job;
  const { keyStyle } = drafter.knowledge;
  const bare = bareOf(message, drafter.knowledge, (word) => drafter.knows(word));
  const isLoud = isInCapitals(bare.text);
  const parts = translateParts(job, {
    ...bare,
    text: (isLoud ? inSentenceCase(bare.text) : bare.text).trim(),
  });
  const wordings = choicesOf(parts, job.best).map((choice) => {
    const texts = choice.map(({ text }) => isLoud ? inCapitals(text, locale) : text);
    const tagged = tagsPlaced(drafter, bare, parts, texts);
    const keyed = bare.key ? withKey(tagged, bare.key, keyStyle) : tagged;
    return {
      text: wrappedAs(message, restore(keyed, bare.syntax)),
      confidence: meanConfidence(choice.map((own) => ({ ...own, text: restore(own.text, bare.syntax) }))),
    };
  });
  const result = joined(parts, message, wordings);
  return { ...result, warnings: result.warnings.map((warning) => restore(warning, bare.syntax)) };
}

/** The translations of the parts as one text, with the message's tags. */
function tagsPlaced(
  drafter: Drafter,
  { marked }: Bare,
  parts: readonly Part[],
  texts: readonly string[],
): string {
  // A mark of full width has its own space.
  const gap = (at: number) =>
    at === 0 ? "" : parts[at].before ?? (/[。！？，]$/.test(texts[at - 1]) ? "" : " ");
  const text = texts.map((own, at) => gap(at) + own).join("");
  if (marked.length === 0) return text;
  let [read, written] = [0, 0];
  const links = parts.flatMap((part, at) => {
    const own = drafter.link(part.source, texts[at]).map(({ source, target }): Link => ({
      source: source && [read + source[0], read + source[1]],
      target: [written + target[0], written + target[1]],
    }));
    [read, written] = [read + placeOf(part.source), written + placeOf(texts[at])];
    return own;
  });
  return withTags(text, marked, links, read);
}

/** Some parts as one. Of one that is withheld, only the warnings of the parts that are to blame are of use. */
function joined(parts: readonly Part[], source: string, wordings: Wording[]): Part {
  const withheld = parts.filter(({ wordings }) => wordings.length === 0);
  return {
    source,
    wordings,
    warnings: (withheld.length > 0 ? withheld : parts).flatMap(({ warnings }) => warnings),
    passages: parts.flatMap(({ passages }) => passages),
    fromMemory: parts.length > 0 && parts.every(({ fromMemory }) => fromMemory),
  };
}

/** Each counts by its length, as it does for chrF. */
function meanConfidence(wordings: readonly Wording[]): number {
  if (wordings.length <= 1) return wordings[0]?.confidence ?? 1;
  const length = wordings.reduce((sum, { text }) => sum + text.length, 0);
  return wordings.reduce((sum, { text, confidence }) => sum + confidence * text.length, 0) / length;
}

function restoredIn(passage: PlainPassage, syntax: Bare["syntax"]): PlainPassage {
  const walk = (value: unknown): unknown =>
    typeof value === "string"
      ? restore(value, syntax)
      : Array.isArray(value)
      ? value.map(walk)
      : value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).map(([name, own]) => [name, walk(own)]))
      : value;
  return walk(passage) as PlainPassage;
}
