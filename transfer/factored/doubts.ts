// What speaks against a derivation: words that it leaves out or adds, choices that were close, and uses of a word that
// training never showed.
import { argmax } from "../../nets/layers/softmax.ts";
import type { Doubt } from "../mapper.ts";
import type { Candidates } from "./candidates.ts";
import { nameIn, NONE, type Tables } from "./draft.ts";
import { absorberOf, hasOneWord, isClosed, mayBring, occurrences, omitted } from "./experience.ts";
import { featuresOf, type Habit, hasUsualFeatures, isLink, surprise } from "./habits.ts";
import { translationCount } from "./heads.ts";
import type { Choice, Derivation, Fork } from "./search.ts";
import { doubtsAboutSense } from "./senses.ts";
import { childrenOf, siblingsOf, type SourceNode } from "./source.ts";

/** What an option that leaves a word out, or adds one, weighs beside its probability. */
const UNFAITHFUL = 0.003;
/** A word that training showed this often, and never left out, is never left out. */
const INDISPENSABLE = 8;

/** How much each kind of evidence lowers the log of the confidence. They were fitted on the conference dev rows. */
const WEIGHTS = {
  choice: 0.09,
  feature: 0.09,
  freeFeature: 0.09,
  category: 0.045,
  sourceFrame: 0.09,
  targetFrame: 0.09,
  features: 0.027,
  featuresInRole: 0.054,
  child: 0.09,
  sibling: 0.35,
  link: 0.09,
};
const TRUST = { unfaithful: 0.4 };
/** A choice with a higher probability raises no doubt. */
const CERTAIN = 0.995;

/** What each stage but the last decides, for people. */
const DECIDED = {
  head: "the translation",
  companion: "the words that go with the translation",
  category: "the part of speech",
  parent: "the place in the sentence",
  role: "the role",
};

/** The factor by which an answer is held back for leaving out a word, or adding one, as training never did. */
function faithfulness(
  { candidates }: Tables,
  fork: Fork,
  answer: string,
  earlier: readonly Choice[],
): number {
  const { stage, about: { source } } = fork;
  if (stage === "companion" && answer !== NONE) return mayBring(candidates, source, answer) ? 1 : UNFAITHFUL;
  if (stage !== "head" || answer !== NONE) return 1;
  const cases = occurrences(candidates, source);
  const habit = omitted(candidates, source, absorberOf(source, (above) => translationIn(earlier, above)));
  return cases === 0 || habit === "so" ? 1 : habit === "never" && cases >= INDISPENSABLE ? 0 : UNFAITHFUL;
}

function translationIn(choices: readonly Choice[], source: SourceNode): string | undefined {
  const { options, taken } = choices.find(({ about }) => about.source === source)!;
  return options[taken].answer === NONE ? undefined : nameIn(options[taken].answer);
}

/** A fork's probabilities, with unfaithful options held back, and only the best value left of a `free` feature. */
export function weighFork(
  tables: Tables,
  free: readonly string[],
  fork: Fork,
  earlier: readonly Choice[],
): Float32Array {
  const { stage, topic, options, probabilities } = fork;
  if (options.length === 1) return probabilities;
  if (stage === "features" && free.includes(topic)) {
    const best = argmax(probabilities);
    return probabilities.map((probability, option) => option === best ? probability : 0);
  }
  if (stage !== "head" && stage !== "companion") return probabilities;
  return probabilities.map((probability, option) =>
    probability * faithfulness(tables, fork, options[option].answer, earlier)
  );
}

/** The doubts about a derivation. The features that are `free` may still be put right by the grammar. */
export function doubtsAbout({ draft, choices }: Derivation, free: readonly string[]): Doubt[] {
  const doubts: Doubt[] = [
    ...choices.flatMap((choice) => doubtsAboutChoice(draft, choice, free, choices)),
    ...draft.source.nodes.flatMap((source) => doubtsAboutWord(draft, source)),
    ...draft.nodes.flatMap((target) => doubtsAboutSense(draft.candidates, target)),
    ...draft.nodes.map(({ node, source }) => ({
      trust: Math.exp(-WEIGHTS.targetFrame * surprise(draft.candidates, "target", "frame", node)),
      reason:
        `no training pair uses "${node.head}" in this way, so it may not be the word for "${source.node.head}"`,
    })),
  ];
  return doubts.filter(({ trust, sense }) => trust < 1 || sense);
}

function doubtsAboutChoice(
  tables: Tables,
  choice: Choice,
  free: readonly string[],
  all: readonly Choice[],
): Doubt[] {
  const { stage, topic, about: { source }, options, probabilities, taken } = choice;
  const [word, { answer }] = [source.node.head, options[taken]];
  if (faithfulness(tables, choice, answer, all) < 1) {
    const reason = stage === "head" ? `"${word}" is left out` : `"${nameIn(answer)}" is added to "${word}"`;
    return [{ trust: TRUST.unfaithful, reason }];
  }
  // An option that was held back as unfaithful is no rival.
  const rivals = stage === "features" ? probabilities : choice.weights;
  const probability = rivals[taken] / rivals.reduce((sum, weight) => sum + weight);
  if (probability > CERTAIN) return [];
  const isFree = stage === "features" && free.includes(topic);
  const weight = WEIGHTS[isFree ? "freeFeature" : stage === "features" ? "feature" : "choice"];
  const what = stage === "features" ? `the ${topic}` : DECIDED[stage];
  return [{ trust: probability ** weight, reason: `the mapper is unsure of ${what} for "${word}"` }];
}

function doubtsAboutWord({ candidates }: Tables, source: SourceNode): Doubt[] {
  if (occurrences(candidates, source) === 0) return [];
  const { node } = source;
  const surpriseAt = (habit: Habit, value?: string) => surprise(candidates, "source", habit, node, value);
  const doubt = (amount: number, use: string) => ({
    trust: Math.exp(-amount),
    reason: `no training pair has "${node.head}" ${use}, so its sense may be another`,
  });
  const features = [...node.features].map((feature) => feature.join(" ")).join(", ");
  // Only a word with several translations is known to depend on the words below it.
  const newChild = translationCount(candidates, source) > 1
    ? childrenOf(source).find((child) => surpriseAt("children", child.node.head) > 0)
    : undefined;
  // Two function words can make a new meaning, as "must" and "not" do.
  const newSibling = isClosed(candidates, "source", node.role)
    ? siblingsOf(source).find(({ node: { role } }) =>
      hasOneWord(candidates, role) && surpriseAt("siblings", role) > 0
    )
    : undefined;
  return [
    doubt(surpriseAt("category") > 0 ? WEIGHTS.category : 0, `as ${node.category}`),
    doubt(WEIGHTS.sourceFrame * surpriseAt("frame"), "in this construction"),
    doubt(WEIGHTS.features * surpriseAt("features") ** 2, `with ${features}`),
    doubt(WEIGHTS.featuresInRole * surpriseAt("features in its role"), `as ${node.role} with ${features}`),
    ...newChild ? [doubt(WEIGHTS.child, `with "${newChild.node.head}"`)] : [],
    ...newSibling ? [doubt(WEIGHTS.sibling, `with "${newSibling.node.head}"`)] : [],
    ...joinsAnew(candidates, source)
      ? [doubt(WEIGHTS.link, `between "${source.parent!.node.head}" and "${node.children[0].head}"`)]
      : [],
  ];
}

/** Whether a link has met neither of the words that it joins. Its translation usually hangs on one of them. */
function joinsAnew(candidates: Candidates, { node, parent }: SourceNode): boolean {
  if (!parent || !isLink(node)) return false;
  const isNew = (habit: Habit, value: string) => surprise(candidates, "source", habit, node, value) > 0;
  const [below] = node.children;
  // Features other than the usual ones mark a class, such as the days of the week, and one member speaks for all.
  const isOfKnownClass = !hasUsualFeatures(candidates, below) &&
    !isNew("children's features", featuresOf(below));
  return isNew("parent", parent.node.head) && isNew("children", below.head) && !isOfKnownClass;
}
