// Which sentence of one treebank translates which of the other, and how pairs divide into folds.
import { InputError, located } from "../../grammar/text/input_error.ts";
import type { StructurePair } from "../fstructure.ts";
import { quoted, type Sentence } from "./sentence.ts";

/** A pair, and the id that it was read with. */
export interface NamedPair extends StructurePair {
  /** Its `parallel_id`, else its `sent_id`, file name or a table's id. */
  id?: string;
  /** The source sentence as it was written, if known. */
  sourceText?: string;
  /** The target sentence as it was written, if known. */
  targetText?: string;
}

type IdKind = "parallelId" | "id";

/** UD marks several translations of one sentence as `cairo/3/alt1`, `cairo/3/alt2`. */
function withoutVariant(id: string): string {
  return id.replace(/\/alt\d*$/, "");
}

/**
 * Pairs sentences by `parallel_id` or else `sent_id`, where every sentence of both sides has one, and
 * otherwise by order. Throws an `InputError` that names the first sentence without a partner.
 */
export function pairSentences(sources: readonly Sentence[], targets: readonly Sentence[]): NamedPair[] {
  const all = [...sources, ...targets];
  const kinds = (["parallelId", "id"] as const).filter((kind) => all.every((sentence) => sentence[kind]));
  const attempts = kinds.map((kind) => pairById(sources, targets, kind));
  const partners = attempts.find(Array.isArray) ?? attempts[0] ?? pairByOrder(sources, targets);
  if (partners instanceof InputError) throw partners;
  return partners.map(([source, target]: Sentence[]) => ({
    id: source.parallelId ?? target.parallelId ?? source.id ?? target.id,
    source: source.structure,
    target: target.structure,
    sourceText: source.text,
    targetText: target.text,
  }));
}

function pairByOrder(sources: readonly Sentence[], targets: readonly Sentence[]): Sentence[][] | InputError {
  const shared = Math.min(sources.length, targets.length);
  const extra = sources[shared] ?? targets[shared];
  if (!extra) return sources.map((source, i) => [source, targets[i]]);
  const name = extra.id === undefined ? shared + 1 : quoted(extra.id);
  const counts = `the source has ${sources.length} sentences and the target ${targets.length}`;
  return new InputError(`sentence ${name} has no partner: ${counts}`, extra.place);
}

function pairById(
  sources: readonly Sentence[],
  targets: readonly Sentence[],
  kind: IdKind,
): Sentence[][] | InputError {
  if (
    sources.every((source, i) => source[kind] === targets[i]?.[kind]) && sources.length === targets.length
  ) {
    return pairByOrder(sources, targets);
  }
  const [sourceIndex, targetIndex] = [indexById(sources, kind), indexById(targets, kind)];
  if (sourceIndex instanceof InputError) return sourceIndex;
  if (targetIndex instanceof InputError) return targetIndex;
  const partner = (sentence: Sentence | undefined, index: Map<string, Sentence>) =>
    sentence && (index.get(sentence[kind]!) ?? index.get(withoutVariant(sentence[kind]!)));
  const pairs: Sentence[][] = [];
  const lone = (sentence: Sentence, side: string) =>
    new InputError(
      `sentence ${quoted(sentence[kind]!)} has no partner with that id in the ${side}`,
      sentence.place,
    );
  const partners = new Set(sources.map((source) => partner(source, targetIndex)));
  for (let i = 0; i < Math.max(sources.length, targets.length); i++) {
    const [itsTarget, itsSource] = [partner(sources[i], targetIndex), partner(targets[i], sourceIndex)];
    if (sources[i] && !itsTarget) return lone(sources[i], "target");
    if (targets[i] && !itsSource) return lone(targets[i], "source");
    if (itsTarget) pairs.push([sources[i], itsTarget]);
    // A variant that only the target has translates the source's sentence too.
    if (itsSource && !partners.has(targets[i])) pairs.push([itsSource, targets[i]]);
  }
  const order = new Map(sources.map((source, i) => [source, i]));
  return pairs.sort(([a], [b]) => order.get(a)! - order.get(b)!);
}

/** Besides its own id, a sentence's first variant answers to the id without the variant. */
function indexById(sentences: readonly Sentence[], kind: IdKind): Map<string, Sentence> | InputError {
  const index = new Map<string, Sentence>();
  for (const sentence of sentences) {
    const earlier = index.get(sentence[kind]!);
    if (earlier) {
      const there = located("", earlier.place).slice(0, -2);
      return new InputError(`the id ${quoted(sentence[kind]!)} was already used at ${there}`, sentence.place);
    }
    index.set(sentence[kind]!, sentence);
  }
  for (const sentence of sentences) {
    const plain = withoutVariant(sentence[kind]!);
    if (!index.has(plain)) index.set(plain, sentence);
  }
  return index;
}

/** Divides pairs into contiguous folds of nearly equal size. The variants of a sentence stay in one fold. */
export function contiguousFolds<Pair extends { id?: string }>(
  pairs: readonly Pair[],
  count: number,
): Pair[][] {
  const groups = new Map<string | number, Pair[]>();
  pairs.forEach((pair, i) => {
    const key = pair.id === undefined ? i : withoutVariant(pair.id);
    if (!groups.get(key)?.push(pair)) groups.set(key, [pair]);
  });
  if (groups.size < count) throw new InputError(`${count} folds need more sentences than ${groups.size}`);
  const folds = Array.from({ length: count }, (): Pair[] => []);
  [...groups.values()].forEach((group, i) => {
    for (const pair of group) folds[Math.floor(i * count / groups.size)].push(pair);
  });
  return folds;
}
