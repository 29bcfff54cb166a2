// Compares predicted frames with right ones. Shares are in percent.
import { percent } from "../nets/statistics.ts";
import { ACTION, type Binding, type Frame, type LabelledSentence, type Span } from "./frame.ts";
import type { Prediction, RoleModel } from "./role_model.ts";
import { Tally } from "./tally.ts";
import { typedWords, wordKey } from "./words.ts";

/** How well fillers were found. */
export interface FillerScores {
  /** The share of predicted fillers that are right. */
  precision: number;
  /** The share of right fillers that were predicted. */
  recall: number;
  /** Their harmonic mean. */
  f1: number;
  /** How many right fillers there are. */
  support: number;
}

/** A kind of mistake, and how often it was made. */
export interface Confusion {
  /** The right role, `Action=FILLER` for an Action, or `(none)`. */
  expected: string;
  /** What was predicted for the same words. */
  predicted: string;
  /** How many times. */
  count: number;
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
  /** The whole-frame accuracy of each group of sentences, such as a case of COGS. */
  groups: Map<string, number>;
  /** The mistakes, the commonest first. */
  confusions: Confusion[];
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

/** Predicts each sentence and scores the result. */
export function scoreRoles(
  model: Pick<RoleModel, "predict">,
  sentences: readonly LabelledSentence[],
): RoleScores {
  const [right, found, shared] = [new Tally(), new Tally(), new Tally()];
  const [groupSizes, groupHits] = [new Tally(), new Tally()];
  const mistakes = new Tally();
  let rightFrames = 0;
  for (const sentence of sentences) {
    const prediction = model.predict(sentence.words);
    const [expected, predicted] = [sentence, prediction].map(({ frame }) => items(frame, sentence, ""));
    for (const { role } of expected) right.add(role);
    for (const { role } of predicted) found.add(role);
    const { matched, missed, spurious } = compare(expected, predicted);
    for (const { role } of matched) shared.add(role);
    for (const pair of confusions(missed, spurious)) mistakes.add(JSON.stringify(pair));
    const hit = +isWhollyRight(prediction, sentence);
    rightFrames += hit;
    if (sentence.group) {
      groupSizes.add(sentence.group);
      groupHits.add(sentence.group, hit);
    }
  }
  const scoresOf = (roles: string[]) => fillerScores(shared.sum(roles), found.sum(roles), right.sum(roles));
  const roles = [...new Set([...right.commonestFirst(), ...found.commonestFirst()])];
  return {
    ...scoresOf(roles.filter((role) => role !== ACTION)),
    sentences: sentences.length,
    frameAccuracy: percent(rightFrames, sentences.length),
    actionAccuracy: right.has(ACTION) ? scoresOf([ACTION]).recall : undefined,
    roles: new Map(roles.map((role) => [role, scoresOf([role])])),
    groups: new Map([...groupSizes].map(([group, size]) => [group, percent(groupHits.count(group), size)])),
    confusions: mistakes.commonestFirst().map((key) => {
      const [expected, predicted] = JSON.parse(key);
      return { expected, predicted, count: mistakes.count(key) };
    }),
  };
}

function fillerScores(shared: number, found: number, support: number): FillerScores {
  const f1 = percent(2 * shared, found + support);
  return { precision: percent(shared, found), recall: percent(shared, support), f1, support };
}

function identity({ role, filler, span, marker = "" }: Binding, { tagged }: LabelledSentence): string {
  if (tagged && span && role !== ACTION) return `${marker}${span.start}-${span.end}`;
  return marker + (typedWords(wordKey(filler).replaceAll("_", " ")).join(" ") || filler);
}

function items(frame: Frame, sentence: LabelledSentence, head: string): Item[] {
  return frame.flatMap((binding) => {
    const { role, span } = binding;
    const filler = identity(binding, sentence);
    const label = role === ACTION ? `${ACTION}=${binding.filler}` : role;
    return [{ role, filler, head, label, span }, ...items(binding.frame ?? [], sentence, filler)];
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
