// A trained proposition network: from text to a frame for each predicate.
import * as v from "npm:valibot@1.6.0";
import type { WrittenToken } from "../../languages/formats/parsed_sentence.ts";
import { checkLength, Details, MOST_CHARACTERS, tidy } from "../../languages/learned/language.ts";
import { Memo } from "../../languages/learned/memo.ts";
import { Parts, type Sealing } from "../../languages/learned/parts.ts";
import { batchesOf } from "../../nets/descent.ts";
import { damagedModel, storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import { InputError } from "../../text/input_error.ts";
import type { Token } from "../../text/words.ts";
import type { LabelledSentence, TypedText } from "../frame.ts";
import type { Prediction, RoleModel, TraceStep } from "../role_model.ts";
import { SampleAnswersSchema, samplesOf } from "../samples.ts";
import { lookUpIn, sealOf } from "../seal.ts";
import { Labeller } from "./labeller.ts";
import { frameOf } from "./proposition.ts";

/** What a stored proposition network holds besides its tables. */
export const PropositionDetails = v.object({
  ...Details.entries,
  samples: v.array(v.string()),
  sampleAnswers: SampleAnswersSchema,
  /** What an export has in place of its lists of words. */
  sealed: v.optional(v.object({
    salt: v.string(),
    indexes: v.record(v.string(), v.array(v.strictTuple([v.string(), v.string()]))),
  })),
});

/** About so many words are read in one pass. */
const BATCH_WORDS = 500;
/** So many keys of each index of an export are kept open. */
const MOST_REMEMBERED = 20_000;

/** Sentences that show the network at work: those with arguments, and without a word that has a space in it. */
export function samplesOfTrees(sentences: readonly LabelledSentence[]): ReturnType<typeof samplesOf> {
  return samplesOf(
    sentences.filter(({ frame, words }) => frame.some(({ frame }) => frame) && !/\s/.test(words.join(""))),
  );
}

/** A proposition network that predicts. */
export class PropositionModel implements RoleModel {
  readonly kind = "roles/propositions";
  readonly net = "propositions";
  readonly samples: readonly string[];
  readonly #stored: StoredModel;
  readonly #labeller: Labeller;

  /** Throws a `ModelError` if the stored model is damaged. */
  constructor(stored: StoredModel) {
    const { settings, samples, sealed } = storedDetails(stored, PropositionDetails);
    this.samples = samples;
    this.#stored = stored;
    this.#labeller = new Labeller(new Parts(stored, sealed && opened(sealed, stored)), settings);
  }

  knows(word: string): boolean {
    const { byForm, letters } = this.#labeller.lexicon;
    return byForm.get(letters.key(word)) !== undefined;
  }

  /** The words of a contraction all have its place. */
  split(sentence: string): Token[] {
    const text = tidy(sentence);
    if (text.length > MOST_CHARACTERS) {
      throw new InputError(`the sentence has ${text.length} characters, and the limit is ${MOST_CHARACTERS}`);
    }
    const { boundaries, contractions } = this.#labeller;
    const forms = text ? boundaries.tokens(text, (word) => this.knows(word)).map(({ form }) => form) : [];
    // Tidying has changed spaces and composed accents, but not the number of the other characters once taken apart.
    const characters = /[^\s\p{Cc}]/gu;
    const sizeOf = (text: string) => text.replaceAll(" ", "").normalize("NFD").length;
    return contractions.expand(forms).flatMap((words, at) => {
      let start: number | undefined;
      for (let left = sizeOf(forms[at]); left > 0;) {
        const { index, 0: character } = characters.exec(sentence)!;
        start ??= index;
        left -= character < "À" ? 1 : sizeOf(character);
      }
      return words.map((word) => ({ word, start: start!, end: characters.lastIndex }));
    });
  }

  predict(words: readonly string[], typed?: TypedText, predicates?: readonly number[]): Prediction {
    return this.predictAll([{ words, typed, predicates }])[0];
  }

  predictAll(
    sentences: readonly { words: readonly string[]; typed?: TypedText; predicates?: readonly number[] }[],
  ): Prediction[] {
    for (const { words } of sentences) checkLength(words.length);
    return [...batchesOf(sentences, BATCH_WORDS, ({ words }) => words.length)].flatMap((batch) =>
      this.#labeller.read(batch.map(({ words }) => words)).map(({ words, propositions }, at) => {
        const { words: forms, typed, predicates } = batch[at];
        return {
          frame: frameOf(words, propositions()),
          unknown: forms.filter((form) => !this.knows(form)),
          tree: { tokens: writtenTokens(forms, typed), words },
          ...predicates && { given: frameOf(words, propositions(predicates)) },
        };
      })
    );
  }

  trace(forms: readonly string[]): TraceStep[] {
    checkLength(forms.length);
    const [{ states, propositions }] = this.#labeller.read([forms]);
    const steps = forms.map((word, at): TraceStep => (
      { word, known: this.knows(word), hidden: [...states[at]], outputs: [] }
    ));
    for (const { at, sense, confidence, args } of propositions()) {
      steps[at].outputs.push({ label: sense, activation: confidence! });
      for (const { at, role, confidence } of args) {
        steps[at].outputs.push({ label: `${role} of ${sense}`, activation: confidence! });
      }
    }
    for (const { outputs } of steps) outputs.sort((a, b) => b.activation - a.activation);
    return steps;
  }

  store(): StoredModel {
    const { probe: _, notices: __, details, tensors, ...rest } = this.#stored;
    const copies = new Map([...tensors].map(([name, tensor]) => [name, tensor.clone()]));
    return { ...rest, details: structuredClone(details), tensors: copies };
  }
}

function opened(
  { salt, indexes }: NonNullable<v.InferOutput<typeof PropositionDetails>["sealed"]>,
  stored: StoredModel,
): Sealing {
  const seal = sealOf(salt);
  return {
    salt,
    index(name) {
      if (!indexes[name]) throw damagedModel(stored, `the index "${name}" is missing`);
      const [lookUp, values] = [lookUpIn(indexes[name], name, seal), new Memo<unknown>(MOST_REMEMBERED)];
      const open = (key: string) => {
        try {
          return JSON.parse(lookUp(key) ?? "null");
        } catch {
          throw damagedModel(stored, `the index "${name}" cannot be read`);
        }
      };
      return { get: (key) => values.get(key, () => open(key)) ?? undefined };
    },
  };
}

function writtenTokens(forms: readonly string[], typed?: TypedText): WrittenToken[] {
  if (!typed) return forms.map((form) => ({ form, words: 1, spaceAfter: true }));
  const written: WrittenToken[] = [];
  typed.tokens.forEach(({ start, end }, at) => {
    if (start === typed.tokens[at - 1]?.start) return void written.at(-1)!.words++;
    const spaceAfter = !/[^\s\p{Cc}]/u.test(typed.text[end] ?? "");
    written.push({ form: tidy(typed.text.slice(start, end)), words: 1, spaceAfter });
  });
  return written;
}
