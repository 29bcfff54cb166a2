// Which sentence of one treebank translates which of the other.
import { InputError, located } from "../../text/input_error.ts";
import type { StructurePair } from "../../languages/fstructure.ts";
import { quoted, type Sentence, type Warn } from "../../languages/formats/sentence.ts";

/** A pair, and the id that it was read with. */
export interface NamedPair extends StructurePair {
  /** Its `parallel_id`, else its `sent_id`, file name or a table's id. */
  id?: string;
  /** The source sentence as it was written, if known. */
  sourceText?: string;
  /** The target sentence as it was written, if known. */
  targetText?: string;
  /** Where the sentence is used, if its file says. */
  context?: string;
  /** Which plural form the target sentence is, if its file has several. */
  form?: number;
}

type IdKind = "parallelId" | "id";

/** One way of pairing. Its error is returned and not thrown, because another way may yet succeed. */
type Attempt = [source: Sentence, target: Sentence][] | InputError;

/** UD marks several translations of one sentence as `cairo/3/alt1`, `cairo/3/alt2`. */
export function withoutVariant(id: string): string {
  return id.replace(/\/alt\d*$/, "");
}

/**
 * Pairs sentences by `parallel_id` or else `sent_id`, where every sentence of both sides has one, and otherwise by
 * order, as also where the sides share no id. Throws an `InputError` that names the first sentence without a partner.
 */
export function pairSentences(
  sources: readonly Sentence[],
  targets: readonly Sentence[],
  warn?: Warn,
): NamedPair[] {
  const all = [...sources, ...targets];
  const kinds = (["parallelId", "id"] as const).filter((kind) => all.every((sentence) => sentence[kind]));
  const shared = kinds.filter((kind) => {
    const ids = new Set(sources.map((source) => withoutVariant(source[kind]!)));
    return targets.some((target) => ids.has(withoutVariant(target[kind]!)));
  });
  if (kinds.length > 0 && shared.length === 0 && sources.length === targets.length) {
    warn?.(
      located("no id is shared with the source, so the sentences are paired by order", {
        file: targets[0]?.place.file,
      }),
    );
  }
  const attempts = shared.map((kind) => pairById(sources, targets, kind));
  const succeeded = attempts.find((attempt) => !(attempt instanceof InputError));
  const partners = succeeded ?? attempts.at(0) ?? pairByOrder(sources, targets);
  if (partners instanceof InputError) throw partners;
  return partners.map(([source, target]) => ({
    id: source.parallelId ?? target.parallelId ?? source.id ?? target.id,
    source: source.structure,
    target: target.structure,
    sourceText: source.text,
    targetText: target.text,
  }));
}

function pairByOrder(sources: readonly Sentence[], targets: readonly Sentence[]): Attempt {
  const shared = Math.min(sources.length, targets.length);
  const extra = sources[shared] ?? targets[shared];
  if (!extra) return sources.map((source, i) => [source, targets[i]]);
  const name = extra.id === undefined ? shared + 1 : quoted(extra.id);
  const counts = `the source has ${sources.length} sentences and the target ${targets.length}`;
  return new InputError(`sentence ${name} has no partner: ${counts}`, extra.place);
}

function pairById(sources: readonly Sentence[], targets: readonly Sentence[], kind: IdKind): Attempt {
  // Ids that run in step need not be unique, as in files that were joined end to end.
  const inStep = sources.length === targets.length &&
    sources.every((source, i) => source[kind] === targets[i][kind]);
  if (inStep) return pairByOrder(sources, targets);
  const [sourceIndex, targetIndex] = [indexById(sources, kind), indexById(targets, kind)];
  if (sourceIndex instanceof InputError) return sourceIndex;
  if (targetIndex instanceof InputError) return targetIndex;
  const partner = (sentence: Sentence | undefined, index: Map<string, Sentence>) =>
    sentence && (index.get(sentence[kind]!) ?? index.get(withoutVariant(sentence[kind]!)));
  const lone = (sentence: Sentence, side: string) =>
    new InputError(
      `sentence ${quoted(sentence[kind]!)} has no partner with that id in the ${side}`,
      sentence.place,
    );
  const partners = new Set(sources.map((source) => partner(source, targetIndex)));
  const pairs: [Sentence, Sentence][] = [];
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
