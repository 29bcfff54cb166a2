// Joins the direct path to the binding network: what it trains on, and how the two decide together.
import { Vocabulary } from "../../nets/vocabulary.ts";
import { InputError } from "../../text/input_error.ts";
import { wordKey } from "../../text/words.ts";
import { ACTION, type LabelledSentence, type TypedText } from "../frame.ts";
import { classChances, confidences } from "../intents/confidence.ts";
import type { DirectPath, IntentDetails, Margins } from "../intents/direct_path.ts";
import { hashOf } from "../intents/ngrams.ts";
import type { Message, Request } from "../intents/requests.ts";
import { lettersOf } from "../intents/slips.ts";
import { calibrate, type IntentExample, type PathSettings, trainPath } from "../intents/training.ts";
import type { RankedIntent } from "../role_model.ts";
import { clauseStarts } from "../typed_text.ts";
import { AND, type Layout } from "./layout.ts";
import type { Lists, Match } from "./lists.ts";

/** From this share of sentences with several intents, each is decided by itself. Rarer sets are labels of their own. */
const LEAST_WITH_SEVERAL = 0.05;
/** From this share of Actions that no word expresses, all are intents. */
const LEAST_LABELS = 0.1;
/** The recurrent network's say grows with the sentences that each intent has, from next to none with ten. */
const NETWORK_WEIGHT = { perDoubling: 0.13, fromSentences: 5, most: 0.45 };
/** The most by which the recurrent layers are apt to prefer the path's second choice, as a log of odds. */
const GREATEST_DISSENT = 4;
const LONGEST_RANKING = 10;
/**
 * Training takes time for each intent and sentence, and so many are rather a column of ids that was taken for intents.
 */
const MAX_INTENTS = 10_000;

/** A trained path and all that goes with it. */
export interface Intents {
  path: DirectPath;
  details: IntentDetails;
}

/** The sentences with their Actions as labels, unless words express nearly all of them or frames nest. */
export function withIntentsAsLabels(
  sentences: readonly LabelledSentence[],
  always = false,
): readonly LabelledSentence[] {
  const actions = sentences.flatMap(({ frame, entry }) =>
    entry ? [] : frame.filter(({ role }) => role === ACTION)
  );
  const labels = actions.filter(({ span }) => !span).length;
  const isNested = sentences.some(({ frame }) => frame.some(({ frame }) => frame));
  if (labels === actions.length || !always && (isNested || labels < LEAST_LABELS * actions.length)) {
    return sentences;
  }
  return sentences.map((sentence) => ({
    ...sentence,
    frame: sentence.frame.map((binding) =>
      binding.role === ACTION && !binding.frame ? { ...binding, span: undefined } : binding
    ),
  }));
}

/** Whether the sentences often have several intents. */
export function hasSeveralIntents(layouts: readonly Layout[]): boolean {
  return layouts.filter(({ label }) => label.includes(AND)).length >= LEAST_WITH_SEVERAL * layouts.length;
}

/** A sentence as the direct path takes it. */
export function messageOf(words: readonly string[], typed: TypedText | undefined, matches: Match[]): Message {
  return {
    words,
    clauses: clauseStarts(words, typed),
    matches: matches.map(({ start, end, list: { hash } }) => ({ start, end, hash })),
  };
}

/** Trains the direct path. A `former` one is kept if the sentences are its own, and otherwise adapted to them. */
export function trainIntents(
  layouts: readonly Layout[],
  { outOfScope, lists, ...settings }: PathSettings & { outOfScope: readonly TypedText[]; lists: Lists },
  former?: Intents,
): Intents {
  const corpus = layouts.reduce(
    (hash, { words, label }) => hashOf(`${words.join(" ")}\t${label}\n`, hash),
    0,
  );
  if (former?.details.corpus === corpus && outOfScope.length === 0) return former;
  const several = former?.details.several ?? hasSeveralIntents(layouts);
  const namesIn = (label: string) => several ? intentsIn(label) : [label];
  const classes = former?.details.classes ?? [...new Set(layouts.flatMap(({ label }) => namesIn(label)))];
  if (classes.length > MAX_INTENTS) {
    throw new InputError(`the corpus has ${classes.length} intents; the limit is ${MAX_INTENTS}`);
  }
  const numbers = new Vocabulary(classes);
  // A sentence counts once, or its copy would give it away when it is held out.
  const distinct = new Map<string, IntentExample>();
  const add = ({ words, typed }: Pick<Layout, "words" | "typed">, names: string[], isOutOfScope: boolean) => {
    const key = `${wordKey(words.join(" "))}\t${names.join(AND)}`;
    if (distinct.has(key)) return;
    const message = messageOf(words, typed, lists.matches(words, typed));
    distinct.set(key, { message, classes: names.map((name) => numbers.indexOf(name)), isOutOfScope });
  };
  for (const layout of layouts) add(layout, namesIn(layout.label), false);
  const doublings = Math.log2(distinct.size / classes.length / NETWORK_WEIGHT.fromSentences);
  for (const typed of outOfScope) add({ words: typed.tokens.map(({ word }) => word), typed }, [], true);
  const examples = [...distinct.values()];
  const kind = {
    several,
    classes,
    usualWords: layouts.map(({ words }) => words.length).sort((a, b) => a - b)[layouts.length >> 1],
    letters: lettersOf([...new Set(layouts.flatMap(({ words }) => words))].map(wordKey)),
  };
  const details = former?.details ?? {
    ...kind,
    mayBeNone: layouts.some(({ label }) => !label),
    networkWeight: Math.min(NETWORK_WEIGHT.most, Math.max(0.5, doublings) * NETWORK_WEIGHT.perDoubling),
    ...calibrate(examples, kind, settings),
  };
  return {
    path: trainPath(examples, classes.length, settings, former?.path),
    details: { ...details, corpus },
  };
}

/** The probability of each class by the direct path alone, if that leaves the network nothing to decide. */
export function settledChances(details: IntentDetails, margins: Margins): Float32Array | undefined {
  const chances = classChances(details, margins);
  let [first, second] = [0, 0];
  for (let at = 0; at < chances.length; at++) {
    if (!(chances[at] > second)) continue;
    second = Math.min(first, chances[at]);
    first = Math.max(first, chances[at]);
  }
  const lead = Math.log(first / second);
  return details.several || lead > GREATEST_DISSENT * details.networkWeight ? chances : undefined;
}

/** Turns the network's score of each label into that of both, in place. */
export function blend(
  { sharpness, networkWeight }: IntentDetails,
  { scores }: Margins,
  labelScores: Float32Array,
): void {
  // The two mostly agree, so their plain sum would be too sure.
  const tempering = 1 / (1 + networkWeight);
  scores.forEach((score, at) =>
    labelScores[at] = tempering * (sharpness * score + networkWeight * labelScores[at])
  );
}

/**
 * The likeliest intents, and those that are the answer. `labelChances` are the decoder's, where one label is chosen.
 */
export function rankIntents(
  details: IntentDetails,
  margins: Request,
  labelChances: Float32Array,
): { chosen: RankedIntent[]; ranking: RankedIntent[] } {
  const { several, classes, leastChosen, mayBeNone } = details;
  const chances = several ? classChances(details, margins) : labelChances;
  const likeliest = likeliestOf(chances, margins.scores, several ? classes.length : LONGEST_RANKING + 1);
  const sure = confidences(details, likeliest.map((at) => chances[at]), margins);
  const [chosen, ranking]: RankedIntent[][] = [[], []];
  // Only labels that join intents can have one in common.
  const haveJoined = likeliest.some((at) => classes[at].includes(AND));
  likeliest.forEach((at, place) => {
    const isChosen = place === 0 && !(several && mayBeNone) || several && chances[at] >= leastChosen;
    for (const intent of intentsIn(classes[at])) {
      let ranked = haveJoined && ranking.find((other) => other.intent === intent);
      if (!ranked) ranking.push(ranked = { intent, confidence: 0 });
      ranked.confidence = Math.min(1, ranked.confidence + sure[place]);
      if (isChosen) chosen.push(ranked);
    }
  });
  if (ranking.some(({ confidence }, at) => at > 0 && confidence > ranking[at - 1].confidence)) {
    ranking.sort((a, b) => b.confidence - a.confidence);
  }
  return { chosen, ranking: ranking.slice(0, Math.max(LONGEST_RANKING, chosen.length)) };
}

/** The intents that a label joins. */
export function intentsIn(label: string): string[] {
  return label.includes(AND) ? label.split(AND) : label ? [label] : [];
}

/** The first few classes, without sorting them all. Scores order those whose chances are too small to tell. */
function likeliestOf(chances: Float32Array, scores: Float32Array, count: number): number[] {
  const best: number[] = [];
  for (let at = 0; at < chances.length; at++) {
    let place = best.length;
    if (place === count && chances[at] < chances[best[count - 1]]) continue;
    while (
      place > 0 && (chances[at] - chances[best[place - 1]] || scores[at] - scores[best[place - 1]]) > 0
    ) place--;
    if (place === count) continue;
    for (let to = Math.min(best.length, count - 1); to > place; to--) best[to] = best[to - 1];
    best[place] = at;
  }
  return best;
}
