// What the steps around a translator learn from its pairs, and the pairs as the translator itself is to learn them.
import * as v from "npm:valibot@1.6.0";
import { keyOf } from "../../languages/plain/tokens.ts";
import type { PlainPair } from "../plain/corpus.ts";
import { KeyStyleSchema, learnKeyStyle, withoutTargetKey } from "./access_keys.ts";
import { bareOf, shielded } from "./bare.ts";
import { learnCommands } from "./commands.ts";
import { type IcuText, isIcu, rewriteIcu } from "./icu.ts";
import { MemorySchema, NO_MEMORY, remembering } from "./memory.ts";
import { languageCodeOf } from "./plurals.ts";
import { learnPolarity, PolaritySchema } from "./polarity.ts";
import { standInsOf } from "./syntax.ts";
import type { LanguageCodes, Term } from "./translation.ts";

const Code = v.optional(
  v.pipe(v.string(), v.check((code) => languageCodeOf(code) === code, "no language code")),
);

/** That knowledge, as a model file holds it. */
export const KnowledgeSchema = v.object({
  codes: v.object({ source: Code, target: Code }),
  memory: MemorySchema,
  polarity: PolaritySchema,
  keyStyle: KeyStyleSchema,
  /** The words that start commands. */
  commands: v.array(v.pipe(v.string(), v.regex(/^[\w-]+$/))),
  glossary: v.array(v.object({ source: v.string(), target: v.string() })),
});

/** What the steps around a translator know. */
export type Knowledge = v.InferOutput<typeof KnowledgeSchema>;

/** What any translator can be told beside its pairs. */
export interface KnowledgeSettings {
  /** The codes of its languages, which it remembers. */
  codes?: LanguageCodes;
  /** Terms that it must always use. */
  glossary?: readonly Term[];
}

/** A pair, or a run of text in one that is an ICU message, with stand-ins and without access keys and paired tags. */
export interface Lesson extends PlainPair {
  /** The place of its pair among those given. */
  index: number;
}

/** The knowledge of a translator that is going to learn from some pairs, and has yet to. */
export function newKnowledge(
  pairs: readonly PlainPair[],
  { codes = {}, glossary = [] }: KnowledgeSettings,
): Knowledge {
  const [source, target] = [codes.source, codes.target].map(languageCodeOf);
  return {
    codes: { ...source && { source }, ...target && { target } },
    memory: NO_MEMORY,
    polarity: learnPolarity([], { source, target }),
    keyStyle: learnKeyStyle(pairs),
    commands: learnCommands(
      pairs.filter(({ source }) => /^[a-z].* [[(]/.test(source)).map(({ source, target }) => ({
        source: shielded(source).text,
        target: shielded(target).text,
      })),
    ),
    glossary: glossary.map(({ source, target }) => ({ source, target })),
  };
}

/** The lessons in some pairs. */
export function lessonsOf(pairs: readonly PlainPair[], knowledge: Knowledge): Lesson[] {
  const { codes, commands } = knowledge;
  const words = new Set(
    pairs.flatMap(({ source }) => keyOf(source).match(/(?<![\p{L}_&])\p{L}+(?![\p{L}_&])/gu) ?? []),
  );
  return pairs.flatMap((pair, index) =>
    textsOf(pair, codes.target).map(({ source, target, context, form }) => {
      const { text, syntax, key } = bareOf(source.trim(), knowledge, (word) => words.has(word));
      const translation = shielded(
        key ? withoutTargetKey(target.trim(), key) : target.trim(),
        commands,
        syntax,
      );
      return { index, source: text, target: translation.text, context, form };
    })
  );
}

/** The knowledge after some pairs and their lessons. Negation is learned afresh, from those and the `earlier` lessons. */
export function learnKnowledge(
  knowledge: Knowledge,
  pairs: readonly PlainPair[],
  lessons: readonly PlainPair[],
  earlier: readonly PlainPair[] = [],
): Knowledge {
  const isWhole = ({ source, target }: PlainPair) => source.trim() !== "" && target.trim() !== "";
  // A lesson serves for a message with other syntax only if its translation has just that of its source.
  const isReusable = ({ source, target }: PlainPair) =>
    `${standInsOf(source).sort()}` === `${standInsOf(target).sort()}`;
  return {
    ...knowledge,
    memory: remembering(knowledge.memory, pairs.filter(isWhole), lessons.filter(isWhole).filter(isReusable)),
    polarity: learnPolarity([...earlier, ...lessons], knowledge.codes),
  };
}

/** A pair itself, or the runs of text that its two ICU messages have in the same branches. */
function textsOf(pair: PlainPair, locale?: string): PlainPair[] {
  if (!isIcu(pair.source)) return [pair];
  const [sources, targets] = [pair.source, pair.target].map((message) => {
    const texts = new Map<string, IcuText>();
    rewriteIcu(message, locale, (own) => (texts.set(own.path, own), own.text));
    return texts;
  });
  return [...sources].flatMap(([path, { text, form }]) =>
    targets.has(path) ? [{ source: text, target: targets.get(path)!.text, context: pair.context, form }] : []
  );
}
