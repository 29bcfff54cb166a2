// Compares predicted frames with right ones. Shares are in percent.
// @ts-types="npm:@types/d3-array@3.2.2"
import { rollup, sum } from "npm:d3-array@3.2.5";
import { calibrationError } from "../nets/calibration.ts";
import { percent } from "../nets/statistics.ts";
import { commonestFirst, countEach } from "../text/counting.ts";
import { joinWords } from "../text/segments.ts";
import { wordKey } from "../text/words.ts";
import { formatFrame } from "./formats/frame_text.ts";
import { ACTION, type Binding, type Frame, type LabelledSentence, type Span } from "./frame.ts";
import { predictLabelled } from "./predict.ts";
import {
  type FillerScores,
  fillerScores,
  type PropositionScores,
  scorePropositions,
} from "./propositions/scores.ts";
import type { Prediction, RoleModel } from "./role_model.ts";

export type { FillerScores };

/** A kind of mistake, and how often it was made. */
export interface Confusion {
  /** The right role, `Action=FILLER` for an Action, or `(none)`. */
  expected: string;
  /** What was predicted for the same words. */
  predicted: string;
  /** How many times. */
  count: number;
}

/** A sentence whose frame was not wholly right. */
export interface WrongSentence {
  /** Its words. */
  sentence: string;
  /** Its file. */
  file?: string;
  /** Its line. */
  line?: number;
  /** Its right frame, as the role table writes it. */
  expected: string;
  /** What was predicted. */
  predicted: string;
}

/** The scores of a model on a corpus. Its own precision, recall and F1 are over every role but the Action. */
export interface RoleScores extends FillerScores {
  /** How many sentences were scored. */
  sentences: number;
  /** The share of sentences whose whole frame is right. */
  frameAccuracy: number;
  /** The share of right Actions, which are the intents, if the corpus has any. */
  actionAccuracy?: number;
  /** The scores of each role, the commonest first. */
  roles: Map<string, FillerScores>;
  /** The scores of each Action that no word expresses, the commonest first. */
  intents: Map<string, FillerScores>;
  /** How far the likeliest intent's confidence is from its accuracy, on average, if the model ranks intents. */
  calibrationError?: number;
  /** The sentences that were not wholly right, in their order. */
  wrong: WrongSentence[];
  /** The whole-frame accuracy of each group of sentences, such as a case of COGS. */
  groups: Map<string, number>;
  /** The mistakes, the commonest first. */
  confusions: Confusion[];
  /** For propositions: the field's usual scores, with the predicates that the model found and with the corpus's. */
  propositions?: Record<"found" | "given", PropositionScores>;
}

/** A binding, as it is compared. */
interface Item {
  role: string;
  /** What identifies the filler: its position in a tagged sentence, otherwise its text. */
  filler: string;
  /** The filler whose frame this binding is in. */
  head: string;
  /** What a confusion calls it. */
  label: string;
  span?: Span;
}

const NONE = "(none)";

/**
 * Predicts each sentence and scores the result.
 *
 * @example
 * ```ts
 * import { parseRoleCorpus, scoreRoles, trainRoleModel } from "../core.ts";
 *
 * const corpus = parseRoleCorpus("dogs bark\tAgent=dogs\nwatch dogs\tTheme=dogs");
 * console.log(scoreRoles(await trainRoleModel(corpus, { net: "modified" }), corpus).frameAccuracy);
 * // 100
 * ```
 */
export function scoreRoles(
  model: Pick<RoleModel, "predict">,
  sentences: readonly LabelledSentence[],
): RoleScores {
  return scorePredictions(sentences.map((sentence) => predictLabelled(model, sentence)), sentences);
}

/** Scores a prediction for each sentence. */
export function scorePredictions(
  predictions: readonly Prediction[],
  sentences: readonly LabelledSentence[],
): RoleScores {
  const results = sentences.map((sentence, at) => {
    const prediction = predictions[at];
    const [expected, predicted] = [sentence, prediction].map(({ frame }) => items(frame, sentence, ""));
    const { matched, missed, spurious } = compare(expected, predicted);
    const rolesOf = (some: Item[]) => some.map(({ role }) => role);
    return {
      right: rolesOf(expected),
      found: rolesOf(predicted),
      shared: rolesOf(matched),
      mistakes: confusions(missed, spurious).map((pair) => JSON.stringify(pair)),
      group: sentence.group,
      isRight: isWhollyRight(prediction, sentence),
    };
  });
  const all = (part: "right" | "found" | "shared" | "mistakes") => results.flatMap((result) => result[part]);
  const [right, found, shared, mistakes] = [all("right"), all("found"), all("shared"), all("mistakes")].map(
    countEach,
  );
  const scoresOf = (roles: string[]) => {
    const total = (counts: Map<string, number>) => sum(roles, (role) => counts.get(role));
    return fillerScores(total(shared), total(found), total(right));
  };
  const accuracy = (some: typeof results) => percent(sum(some, ({ isRight }) => +isRight), some.length);
  const roles = [...new Set([...commonestFirst(all("right")), ...commonestFirst(all("found"))])];
  return {
    ...scoresOf(roles.filter((role) => role !== ACTION)),
    sentences: sentences.length,
    frameAccuracy: accuracy(results),
    actionAccuracy: right.has(ACTION) ? scoresOf([ACTION]).recall : undefined,
    roles: new Map(roles.map((role) => [role, scoresOf([role])])),
    ...scoreIntents(predictions, sentences),
    ...predictions[0]?.given && { propositions: scorePropositions(predictions, sentences) },
    wrong: sentences.flatMap(({ words, typed, frame, file, line }, at) =>
      results[at].isRight ? [] : {
        sentence: typed?.text ?? joinWords(words),
        file,
        line,
        expected: formatFrame(frame),
        predicted: formatFrame(predictions[at].frame),
      }
    ),
    groups: new Map(rollup(results.filter(({ group }) => group), accuracy, ({ group }) => group!)),
    confusions: commonestFirst(all("mistakes")).map((key) => {
      const [expected, predicted] = JSON.parse(key);
      return { expected, predicted, count: mistakes.get(key)! };
    }),
  };
}

function scoreIntents(
  predictions: readonly Prediction[],
  sentences: readonly LabelledSentence[],
): Pick<RoleScores, "intents" | "calibrationError"> {
  const actionsOf = ({ frame }: { frame: Frame }) => frame.filter(({ role }) => role === ACTION);
  if (!predictions.some((prediction) => actionsOf(prediction).some(({ span }) => !span))) {
    return { intents: new Map() };
  }
  const [right, found] = [sentences, predictions].map((all) =>
    all.map((one) => actionsOf(one).map(({ filler }) => filler))
  );
  const shared = countEach(
    right.flatMap((intents, at) => intents.filter((intent) => found[at].includes(intent))),
  );
  const [supports, finds] = [right.flat(), found.flat()].map(countEach);
  const answers = predictions.flatMap(({ ranking = [] }, at) =>
    ranking.slice(0, 1).map(({ intent, confidence }) => ({ confidence, isRight: right[at].includes(intent) }))
  );
  return {
    intents: new Map([...commonestFirst(right.flat()), ...finds.keys()].map((intent) => [
      intent,
      fillerScores(shared.get(intent) ?? 0, finds.get(intent) ?? 0, supports.get(intent) ?? 0),
    ])),
    ...answers.length > 0 && { calibrationError: 100 * calibrationError(answers) },
  };
}

/** A comma too many or a stop too few is a mistake. Letter case and spaces are none. */
function identity(
  { role, filler, span, offsets, head, marker = "" }: Binding,
  { tagged, typed }: LabelledSentence,
): string {
  if (head !== undefined) return role === ACTION ? `${head} ${filler}` : `${head}`;
  if (tagged && span && role !== ACTION) return `${marker}${span.start}-${span.end} ${typed && offsets}`;
  return marker + (wordKey(filler).replace(/[\s_]/g, "") || filler);
}

function items(frame: Frame, sentence: LabelledSentence, head: string): Item[] {
  return frame.flatMap((binding) => {
    const { role, span } = binding;
    const filler = identity(binding, sentence);
    const label = role === ACTION ? `${ACTION}=${binding.filler}` : role;
    // A wrong sense does not lose a predicate its arguments.
    const own = items(binding.frame ?? [], sentence, binding.head?.toString() ?? filler);
    return [{ role, filler, head, label, span }, ...own];
  });
}

function isWhollyRight({ frame, entry }: Prediction, sentence: LabelledSentence): boolean {
  const canonical = (frame: Frame): string =>
    frame.map((part) =>
      `${JSON.stringify([part.role, identity(part, sentence)])}(${canonical(part.frame ?? [])})`
    )
      .sort().join();
  return entry === sentence.entry && canonical(frame) === canonical(sentence.frame);
}

/** Matches each right item with a predicted one, which then cannot match another. */
function compare(expected: Item[], predicted: Item[]): Record<"matched" | "missed" | "spurious", Item[]> {
  const matched: Item[] = [];
  const missed: Item[] = [];
  const spurious = [...predicted];
  for (const item of expected) {
    const isSame = ({ role, filler, head }: Item) =>
      role === item.role && filler === item.filler && head === item.head;
    if (take(spurious, isSame)) matched.push(item);
    else missed.push(item);
  }
  return { matched, missed, spurious };
}

/** Removes and returns the first item that passes a test. */
function take(items: Item[], test: (item: Item) => boolean): Item | undefined {
  const at = items.findIndex(test);
  return at < 0 ? undefined : items.splice(at, 1)[0];
}

/** Pairs each missed filler with the spurious one that took its place, if any did. */
function confusions(missed: Item[], spurious: Item[]): [string, string][] {
  const overlap = (a?: Span, b?: Span) =>
    a !== undefined && b !== undefined && a.start < b.end && b.start < a.end;
  const pairs = missed.map(({ role, filler, span, label }): [string, string] => {
    const isCounterpart = (other: Item) => role === ACTION ? other.role === role : other.filler === filler;
    const rival = take(spurious, isCounterpart) ??
      take(spurious, (other) => overlap(other.span, span)) ??
      take(spurious, (other) => other.role === role);
    if (rival?.label !== label) return [label, rival?.label ?? NONE];
    return [label, `${label} (${rival.filler === filler ? "another head" : "other words"})`];
  });
  return [...pairs, ...spurious.map(({ label }): [string, string] => [NONE, label])];
}
