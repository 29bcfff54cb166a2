// Reads roles off the tree. A small network sees the path from a predicate to a word, and what stands at its two ends.
// It learns from the corpus's own trees, where a few examples are enough to show what a relation means.
import type { Attachment } from "../../languages/learned/analysis/parser.ts";
import { type Parts, type Question, Texts, type Treebank } from "../../languages/learned/parts.ts";
import type { Classifier } from "../../nets/classifier.ts";
import type { Vocabulary } from "../../nets/vocabulary.ts";
import { countEach } from "../../text/counting.ts";
import { certainAttachments, kindOfPath, type Path, pathFinder } from "./paths.ts";
import { labelledTrees } from "./proposition.ts";
import { rootOf } from "./senses.ts";
import type { TreeView } from "./tree_view.ts";

/** A kind of path is followed if it led to an argument this often. */
const LEAST_YIELD = 0.02;
/** Attachments and paths that are less likely than this are not followed. */
export const LEAST_CHANCE = 0.04;

/** Gives roles by paths. */
export class TreeRoles {
  readonly #kinds: Set<string>;
  readonly #classifier: Classifier;
  /** Every role, and then none. */
  readonly #options: Int32Array;

  constructor(
    parts: Parts,
    private readonly roles: Vocabulary,
    viewOf: (tree: Treebank[number]) => TreeView,
  ) {
    this.#kinds = new Set(parts.table("paths.kinds", Texts, fruitfulKinds));
    this.#options = Int32Array.from({ length: roles.size + 1 }, (_, at) => at);
    const size = { hidden: 96, classes: roles.size + 1, passes: 8 };
    this.#classifier = parts.classifier("paths", size, (sample) => this.#questions(sample, viewOf));
  }

  /** For a predicate, the probability of each role at each word that a path reaches. */
  reader(
    tree: TreeView,
    attachments: readonly Attachment[][],
  ): (at: number, sense: string) => Map<number, Float32Array> {
    const pathsFrom = pathFinder(attachments, LEAST_CHANCE);
    return (at, sense) => {
      const chances = new Map<number, Float32Array>();
      for (const path of pathsFrom(at)) {
        if (!this.#kinds.has(kindOfPath(path))) continue;
        const own = this.#classifier.probabilities(featuresOf(tree, sense, path), this.#options);
        if (!chances.has(path.at)) chances.set(path.at, new Float32Array(this.roles.size));
        const sums = chances.get(path.at)!;
        for (let role = 0; role < sums.length; role++) sums[role] += path.probability * own[role];
      }
      return chances;
    };
  }

  *#questions(sample: Treebank, viewOf: (tree: Treebank[number]) => TreeView): Generator<Question> {
    for (const { tree, sense, path, role } of answeredPaths(sample)) {
      if (!this.#kinds.has(kindOfPath(path))) continue;
      const answer = role === undefined ? this.roles.size : this.roles.indexOf(role);
      yield { features: featuresOf(viewOf(tree), sense, path), options: this.#options, answer };
    }
  }
}

function* answeredPaths(treebank: Treebank) {
  for (const tree of labelledTrees(treebank)) {
    const pathsFrom = pathFinder(certainAttachments(tree.words), 1);
    for (const { at, sense, args } of tree.propositions) {
      for (const path of pathsFrom(at)) {
        yield {
          tree,
          sense,
          path,
          role: args.find(({ at }) => at === path.at)?.role,
        };
      }
    }
  }
}

function fruitfulKinds(treebank: Treebank): string[] {
  const paths = Array.from(answeredPaths(treebank), ({ path, role }) => ({ kind: kindOfPath(path), role }));
  const all = countEach(paths.map(({ kind }) => kind));
  return [...countEach(paths.filter(({ role }) => role).map(({ kind }) => kind))]
    .filter(([kind, count]) => count >= LEAST_YIELD * all.get(kind)!).map(([kind]) => kind).sort();
}

/**
 * The path may not be the likeliest tree's, so the words on it are left out of what that tree says of their dependents.
 * Features that name two words start with "both", and are kept as hashes.
 */
function featuresOf(tree: TreeView, sense: string, { at, climbed, up, down }: Path): string[] {
  const [from, top] = [climbed[0], climbed.at(-1)!];
  const [predicate, word] = [tree.words[from], tree.words[at]];
  const others = (of: number) => tree.dependents[of].filter((one) => one !== at && !climbed.includes(one));
  const relationsOf = (places: number[]) => [...new Set(places.map((one) => tree.words[one].relation))];
  const side = at < from ? "before" : "after";
  const path = `${up.join(" ")}/${down ?? ""}`;
  const end = `${down ?? `^${up.at(-1)}`} ${side}`;
  const [root, lemma] = [rootOf(sense), tree.lemmas[at]];
  const [beside, below] = [others(from), others(at)];
  const opening = below[0] < at ? tree.lemmas[below[0]] : "";
  return [
    `path ${path}`,
    `path ${path} ${side} ${predicate.upos}`,
    `path ${path} from ${predicate.upos} ${predicate.features}`,
    `path ${path} to ${word.upos} from ${predicate.upos}`,
    `climbs ${up.length} ${end}`,
    `distance ${side} ${Math.floor(Math.log2(Math.abs(at - from) + 1))}`,
    `end ${end}`,
    `end ${end} of ${root}`,
    `end ${end} at ${lemma}`,
    `end ${end} opened by ${opening}`,
    `end ${end} from ${predicate.upos} ${predicate.features}`,
    `predicate ${root}`,
    `sense ${sense}`,
    `predicate is ${predicate.upos} ${predicate.features}`,
    `predicate as ${up[0] ?? predicate.relation}`,
    `predicate ends ${tree.forms[from].slice(-3)}`,
    `word ${lemma}`,
    `word is ${word.upos}`,
    `word is ${word.upos} ${word.features}`,
    `word ends ${tree.forms[at].slice(-2)}`,
    `word after ${tree.forms[at - 1]}`,
    ...opening ? [`both ${root} ${end} ${opening}`] : [],
    ...relationsOf(beside).flatMap((
      relation,
    ) => [`predicate has ${relation}`, `end ${end} beside ${relation}`]),
    ...relationsOf(below).map((relation) => `word has ${relation}`),
    ...below.filter((one) => tree.dependents[one].length === 0).map((one) =>
      `word has ${tree.words[one].relation} ${tree.lemmas[one]}`
    ),
    ...up.length === 0 ? [] : [
      ...beside.filter((one) => one < from).map((one) =>
        `climbs past ${tree.words[one].relation} ${tree.lemmas[one]}`
      ),
      ...relationsOf(beside).map((relation) => `climbs past ${relation} to ${down}`),
      ...relationsOf(others(top)).map((relation) => `top has ${relation} beside ${down}`),
      ...climbed.slice(1, -1).flatMap((one) => relationsOf(others(one))).map((relation) =>
        `passes ${relation}`
      ),
      `top ${tree.lemmas[top]} ${down}`,
      `top is ${tree.words[top].upos} ${down}`,
    ],
  ];
}
