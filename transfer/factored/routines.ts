// Routine decisions. Much of a corpus on one subject repeats itself: "from" is dropped, and the name after it gets the
// ablative. Where a frequent situation's usual answer was right as often as the network in training, the counts of its
// answers stand in for the network, at a small part of the cost.
import * as v from "npm:valibot@1.6.0";
import { type Feature, feature } from "../../nets/choice/feature.ts";
import { FeatureSet } from "../../nets/choice/feature_set.ts";
import { countEach } from "../../text/counting.ts";
import { kinship, markersOf, openParents } from "./attachment.ts";
import {
  addressOf,
  type Draft,
  NONE,
  type Origin,
  type Query,
  type Routine,
  type Routines,
  type Stage,
  type TargetNode,
} from "./draft.ts";
import { featureText } from "./source.ts";

/** A routine's usual answer needs this share of its cases, counting a few more cases that went another way. */
const LEAST_SHARE = 0.65;
const SMOOTHING = 4;

const StoredShares = v.pipe(
  v.array(v.tuple([v.string(), v.pipe(v.number(), v.gtValue(0), v.maxValue(1))])),
  v.nonEmpty(),
);

/** Routines as they are stored: each situation with its topics, and each of those with its answers' shares. */
export const StoredRoutines = v.array(v.tuple([v.string(), v.array(v.tuple([v.string(), StoredShares]))]));
export type StoredRoutines = v.InferOutput<typeof StoredRoutines>;

/** The situation that a question is in, in terms of its word. */
function wordsSituation(draft: Draft, stage: Stage, { source, turn }: Origin): Feature {
  const given = draft.yields[source.index];
  const { word, node: { role, category } } = source;
  if (stage === "head") return feature`head\t${word}\t${role}`;
  if (stage === "companion") return feature`companion\t${word}\t${headsOf(given)}`;
  const { node, parent } = given[turn];
  if (stage === "category") return feature`category\t${node.head}\t${category}\t${role}`;
  if (stage === "role") return feature`role\t${node.head}\t${+!parent}\t${parent?.node.head ?? ""}`;
  const markers = markersOf(draft, source);
  return stage === "parent"
    ? feature`parent\t${node.head}\t${turn}\t${role}\t${markers}`
    : feature`features\t${node.head}\t${node.category}\t${node.role}\t${markers}\t${
      featureText(source.node)
    }`;
}

/** The situation that a question is in whatever its word, for the stages that do not hang on the word alone. */
function generalSituation(draft: Draft, stage: Stage, { source, turn }: Origin): Feature | undefined {
  const { node: { role, category }, parent: above } = source;
  if (stage === "head" || stage === "category") return undefined;
  if (stage === "companion") return feature`any companion\t${category}\t${role}\t${turn}`;
  const { node, parent, children } = draft.yields[source.index][turn];
  const markers = markersOf(draft, source);
  if (stage === "parent") {
    const [heads, its] = above ? [headsOf(draft.yields[above.index]), markersOf(draft, above)] : ["", ""];
    return feature`any parent\t${node.category}\t${turn}\t${role}\t${markers}\t${its}\t${heads}`;
  }
  if (!parent) return undefined;
  const { head } = parent.node;
  if (stage === "role") return feature`any role\t${node.category}\t${turn}\t${role}\t${markers}\t${head}`;
  const [isLeaf, features] = [+(children.length === 0), featureText(source.node)];
  return feature`any features\t${node.category}\t${node.role}\t${markers}\t${head}\t${isLeaf}\t${features}`;
}

const SITUATIONS = [wordsSituation, generalSituation];

function headsOf(nodes: readonly TargetNode[]): string {
  return nodes.length === 1 ? nodes[0].node.head : nodes.map(({ node }) => node.head).join("\t");
}

/** The routine that settles a question, if there is one. */
export function routineFor(draft: Draft, stage: Stage, about: Origin): Routine | undefined {
  if (!draft.routines) return undefined;
  const { situations, list } = draft.routines;
  for (const situationOf of SITUATIONS) {
    const situation = situationOf(draft, stage, about);
    const number = situation ? situations.find(situation) : -1;
    if (number < 0) continue;
    const routine = list[number];
    const fitted = stage === "parent" ? withAddresses(draft, about, routine) : routine;
    if (fitted) return fitted;
  }
}

/** A routine names parents by their kinship. It serves only if its usual one fits exactly one node that is open. */
function withAddresses(draft: Draft, { source, turn }: Origin, routine: Routine): Routine | undefined {
  const target = draft.yields[source.index][turn];
  const parents = openParents(draft, target);
  const kinships = parents.map((parent) => kinship(draft, target, parent));
  const [options, shares]: [Routine["groups"][0], number[]] = [[], []];
  for (const [option, { answer: kin }] of routine.groups[0].entries()) {
    const at = kinships.indexOf(kin);
    if (kin === NONE ? !draft.root : at >= 0 && at === kinships.lastIndexOf(kin)) {
      options.push({ answer: kin === NONE ? NONE : addressOf(parents[at]) });
      shares.push(routine.probabilities[0][option]);
    } else if (option === 0) return undefined;
  }
  return { topics: routine.topics, groups: [options], probabilities: [Float32Array.from(shares)] };
}

/** Stored routines, ready for use. */
export function readRoutines(stored: StoredRoutines): Routines {
  return {
    situations: new FeatureSet({ names: stored.map(([situation]) => situation), embedded: [] }),
    list: stored.map(([, topics]) => ({
      topics: topics.map(([topic]) => topic),
      groups: topics.map(([, shares]) => shares.map(([answer]) => ({ answer }))),
      probabilities: topics.map(([, shares]) => Float32Array.from(shares, ([, share]) => share)),
    })),
  };
}

/** Undoes `readRoutines`. */
export function storeRoutines({ situations, list }: Routines): StoredRoutines {
  return list.map(({ topics, groups, probabilities }, number) => [
    situations.names[number],
    topics.map((
      topic,
      group,
    ) => [topic, groups[group].map(({ answer }, at) => [answer, probabilities[group][at]])]),
  ]);
}

/** A question of training. */
interface Case {
  stage: Stage;
  /** Its number among its network's questions, or -1 if it left nothing to choose. */
  question: number;
  /** The topics with their right answers, as JSON. */
  answers: string;
}

/** Gathers the questions of training by their situations. */
export class Situations {
  readonly #situations = new FeatureSet({ names: [], embedded: [] });
  readonly #cases: Case[][] = [];
  readonly #answers = new Map<string, string>();

  /** Notes a question as it is asked, with its right answers. */
  add(draft: Draft, stage: Stage, about: Origin, { topics }: Query, right: string[], question: number): void {
    if (stage === "parent" && right[0] !== NONE) {
      const parent = draft.nodes.find((node) => addressOf(node) === right[0])!;
      right = [kinship(draft, draft.yields[about.source.index][about.turn], parent)];
    }
    const text = JSON.stringify(
      right.map((answer, group) => [topics[group], answer])
        .filter(([, answer]) => stage !== "features" || answer !== NONE),
    );
    // Few texts differ, so one copy of each is kept.
    const answers = this.#answers.get(text) ?? this.#answers.set(text, text).get(text)!;
    const asked = { stage, question, answers };
    for (const situationOf of SITUATIONS) {
      const situation = situationOf(draft, stage, about);
      if (situation) (this.#cases[this.#situations.add(situation)] ??= []).push(asked);
    }
  }

  /** The routines, given which questions the networks have just answered rightly. */
  routines(wasRight: (stage: Stage, question: number) => boolean): StoredRoutines {
    const routines: StoredRoutines = [];
    for (const [situation, cases] of this.#cases.entries()) {
      const least = LEAST_SHARE * (cases.length + SMOOTHING);
      if (cases.length < least) continue;
      const counts = [...countEach(cases.map(({ answers }) => answers))].sort(([, a], [, b]) => b - a);
      const right = cases.filter(({ stage, question }) => question < 0 || wasRight(stage, question)).length;
      if (counts[0][1] >= Math.max(least, right)) {
        routines.push([this.#situations.names[situation], sharesByTopic(counts, cases.length)]);
      }
    }
    return routines;
  }
}

/** For each topic, the share of each answer, the usual one first. A feature that is not named is left out. */
function sharesByTopic(counts: [answers: string, count: number][], cases: number): StoredRoutines[0][1] {
  const outcomes = counts.map(([answers, count]) => ({
    answers: new Map<string, string>(JSON.parse(answers)),
    count,
  }));
  return [...new Set(outcomes.flatMap(({ answers }) => [...answers.keys()]))].map((topic) => {
    const sums = new Map<string, number>();
    for (const { answers, count } of outcomes) {
      const answer = answers.get(topic) ?? NONE;
      sums.set(answer, (sums.get(answer) ?? 0) + count);
    }
    return [topic, [...sums].map(([answer, sum]) => [answer, sum / cases])];
  });
}
