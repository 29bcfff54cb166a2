// Finds the words that express each filler, in corpora that give fillers without positions.
import { distance as editDistance } from "npm:fastest-levenshtein@1.0.16";
import { countEach } from "../text/counting.ts";
import { InputError } from "../text/input_error.ts";
import { nearestWord } from "../text/nearest.ts";
import { segmentWords } from "../text/segments.ts";
import { typedWords, wordKey } from "../text/words.ts";
import { ACTION, allBindings, type Binding, type LabelledSentence, type Span } from "./frame.ts";
import { type Rivals, untangle } from "./untangle.ts";

/** A regular form is at most this many letters longer than its lemma. */
const LONGEST_ENDING = 3;
/** How a word may be a form of a lemma: with all its letters but a last vowel, or with any last letter replaced. */
const [REGULAR, LOOSE] = [2, 1];
/** An irregular form has its lemma among the fillers in at least this share of the sentences that hold it. */
const LEAST_AGREEMENT = 0.9;

/** The bindings of one sentence that have the same filler, and the places found for them so far. */
interface Search {
  filler: string;
  bindings: Binding[];
  places: Span[];
}

/** The searches of one sentence, and the `wordKey` of each of its words. */
interface Searches {
  sentence: LabelledSentence;
  keys: string[];
  /** For each word, whether a filler has it. */
  claimed: boolean[];
  searches: Search[];
}

/** What a reader of corpora may ask of `locateFillers`. */
export interface Locating {
  /** Is told of a filler that is not found, in place of the error. */
  onMissing?: (sentence: LabelledSentence, problem: string) => void;
  /** Whether the corpus says that its Actions are intents, which no word expresses. */
  hasIntents?: boolean;
}

/**
 * Gives a `span` to each binding that lacks one. A filler is found as it is written, then as a word with
 * another ending ("chased"), then as a word that goes with it throughout the corpus ("took"). Equal fillers
 * take their places from left to right, and share the last if there are too few, unless `untangle` knows better.
 * The filler `?` is the word that asks.
 *
 * An Action may be a label that no word expresses, and so may a filler with roles of its own. Any other
 * filler that is not found is an `InputError`.
 */
export function locateFillers(
  sentences: readonly LabelledSentence[],
  { onMissing, hasIntents = false }: Locating = {},
): void {
  const corpus = sentences.map(findWritten);
  // Each filler gets a word before any gets a second, and the closer forms go first.
  for (const least of [REGULAR, LOOSE]) {
    for (const row of corpus) findMore(row, 1, (word, { filler }) => +(inflection(word, filler) >= least));
  }
  const actions = corpus.flatMap(({ searches }) => searches.filter(isAction));
  const actionsAreLabels = hasIntents ||
    2 * actions.filter(({ places }) => places.length > 0).length < actions.length;
  // A label that happens to be a word of its sentence is a label all the same.
  if (actionsAreLabels) {
    for (const row of corpus) {
      row.searches = row.searches.filter((search) =>
        !isAction(search) || search.bindings.some(({ frame }) => frame)
      );
    }
    for (const action of actions) action.places = [];
  }
  const irregularity = irregularForms(corpus);
  const irregular = (word: string, search: Search) =>
    actionsAreLabels && isAction(search) ? 0 : irregularity(word, search);
  for (const row of corpus) findMore(row, 1, irregular);
  findSigned(corpus);
  for (const row of corpus) {
    findMore(row, Infinity, (word, { filler }) => +(inflection(word, filler) === REGULAR));
    findMore(row, Infinity, irregular);
    const { sentence, searches } = row;
    const problem = searches.map((search) => settle(search, sentence)).find(Boolean);
    if (problem && !onMissing) throw new InputError(problem, { file: sentence.file, line: sentence.line });
    if (problem) onMissing?.(sentence, problem);
  }
  untangle(corpus.map((row) => ({ frame: row.sentence.frame, rivals: rivalsIn(row) })));
}

/** The sentences as they are if their fillers have been located, and otherwise copies in which they are. */
export function withSpans(sentences: readonly LabelledSentence[]): readonly LabelledSentence[] {
  const bindings = sentences.flatMap(({ frame }) => allBindings(frame));
  if (bindings.every((binding) => binding.span || mayBeLabel(binding))) return sentences;
  const copies = structuredClone(sentences);
  locateFillers(copies);
  return copies;
}

/** Different fillers are rivals too if their words are the same, as `see` and the tool `saw` are. */
function rivalsIn({ keys, searches }: Searches): Rivals[] {
  const rivals = new Map<unknown, Rivals>();
  for (const search of searches.filter(({ places }) => places.length > 0)) {
    const [text, other] = new Set(search.places.map(({ start, end }) => keys.slice(start, end).join(" ")));
    const key = other ? search : text;
    const { bindings = [], places = [] } = rivals.get(key) ?? {};
    rivals.set(key, { bindings: [...bindings, ...search.bindings], places: [...places, ...search.places] });
  }
  return [...rivals.values()];
}

function isAction({ bindings }: Search): boolean {
  return bindings.every(({ role }) => role === ACTION);
}

function findWritten(sentence: LabelledSentence): Searches {
  const keys = sentence.words.map(wordKey);
  const claimed = keys.map(() => false);
  const byFiller = new Map<string, Search>();
  for (const binding of allBindings(sentence.frame)) {
    const filler = wordKey(binding.filler);
    if (binding.span) claimed.fill(true, binding.span.start, binding.span.end);
    else if (byFiller.has(filler)) byFiller.get(filler)!.bindings.push(binding);
    else byFiller.set(filler, { filler, bindings: [binding], places: [] });
  }
  // Long fillers go first, so that "York" does not take a word of "New York"; the Action yields to all.
  const searches = [...byFiller.values()]
    .sort((a, b) => +isAction(a) - +isAction(b) || b.filler.length - a.filler.length);
  for (const search of searches.filter((one) => !isSign(one))) {
    const spellings = new Set([search.filler, search.filler.replaceAll("_", " ")]);
    for (
      const parts of [
        [search.filler],
        ...[...spellings].flatMap((text) => [typedWords(text), segmentWords(text)]),
      ]
    ) {
      for (let start = 0; start < keys.length && isOpen(search) && parts.length > 0; start++) {
        if (!parts.every((part, i) => keys[start + i] === part && !claimed[start + i])) continue;
        search.places.push({ start, end: start + parts.length });
        claimed.fill(true, start, start + parts.length);
      }
    }
  }
  return { sentence, keys, claimed, searches };
}

function isOpen({ bindings, places }: Search): boolean {
  return places.length < bindings.length;
}

/** Gives each search that still lacks places the free words with the best `fit` above 0, up to `most` in all. */
function findMore(
  { keys, claimed, searches }: Searches,
  most: number,
  fit: (word: string, search: Search) => number,
): void {
  for (const search of searches) {
    while (isOpen(search) && search.places.length < most) {
      const found = search.places.map(({ start, end }) => keys.slice(start, end).join(" "));
      const fits = keys.map((word, at) =>
        claimed[at] ? 0 : found.includes(word) ? Infinity : fit(word, search)
      );
      const start = fits.indexOf(Math.max(...fits));
      if (!(fits[start] > 0)) break;
      search.places.push({ start, end: start + 1 });
      claimed[start] = true;
    }
  }
}

/** How closely `word` is `lemma` with an ending, which may replace the last letter of a lemma that is not short; or 0. */
function inflection(word: string, lemma: string): number {
  const added = word.length - lemma.length;
  if (added < 1 || added > LONGEST_ENDING || lemma.length < 2 || /\d/.test(word)) return 0;
  if (!word.startsWith(lemma.length > 3 ? lemma.slice(0, -1) : lemma)) return 0;
  return word.startsWith(lemma) || /[aeiouy]$/.test(lemma) ? REGULAR : LOOSE;
}

/** Whether a filler is the sign that logical forms have for what is asked. The sentence's own mark fills no role. */
function isSign({ filler }: Search): boolean {
  return filler === "?";
}

/** A sign stands for the first free word that hardly comes without it, as "Who" at the start of a sentence does not. */
function findSigned(corpus: Searches[]): void {
  const asking = corpus.filter(({ searches }) => searches.some(isSign));
  if (asking.length === 0) return;
  const usesOf = ({ keys }: Searches) => keys.map((key, at) => at === 0 ? `^${key}` : key);
  const [all, signed] = [corpus, asking].map((rows) => countEach(rows.flatMap(usesOf)));
  for (const row of asking) {
    const fits = usesOf(row).map((use, at) =>
      row.claimed[at] || !/\p{L}/u.test(use) ? 0 : Math.min(LEAST_AGREEMENT, signed.get(use)! / all.get(use)!)
    );
    const best = Math.max(...fits);
    const start = best > 0 ? fits.indexOf(best) : row.keys.indexOf("?");
    if (start < 0) continue;
    row.searches.find(isSign)!.places = [{ start, end: start + 1 }];
    row.claimed[start] = true;
  }
}

/** Rates a word as an irregular form of a filler by how faithfully it comes with it, and by its spelling. */
function irregularForms(corpus: Searches[]): (word: string, search: Search) => number {
  // The sentences that hold each word, and those in which it is free while a filler still lacks a place.
  const sentencesWith = countEach(corpus.flatMap(({ keys }) => [...new Set(keys)]));
  const meetings = countEach(corpus.flatMap(({ keys, claimed, searches }) => {
    const isFree = (word: string) => !claimed[keys.lastIndexOf(word)] || !claimed[keys.indexOf(word)];
    return searches.filter(isOpen).flatMap(({ filler }) =>
      [...new Set(keys)].filter(isFree).map((word) => `${word}\n${filler}`)
    );
  }));
  return (word, search) => {
    const [together, sentences] = [meetings.get(`${word}\n${search.filler}`) ?? 0, sentencesWith.get(word)!];
    if (together < LEAST_AGREEMENT * sentences || search.filler.includes(" ") || isSign(search)) return 0;
    const likeness = 1 - editDistance(word, search.filler) / Math.max(word.length, search.filler.length);
    // One sentence is too little to tell an irregular form from a slip, unless the filler heads a frame:
    // then any two of the three signs will do.
    const [isFirst, recurs] = [search.places.length === 0, together > 1];
    const plausible = search.bindings.every(mayBeLabel)
      ? [isFirst, recurs, likeness > 0.2].filter(Boolean).length >= 2
      : isFirst && recurs && likeness > 0.3;
    return plausible ? together / (sentences + 1) + likeness / 2 : 0;
  };
}

function mayBeLabel({ role, frame }: Binding): boolean {
  return role === ACTION || frame !== undefined;
}

/** Gives the bindings their places, or says why not. */
function settle({ bindings, places }: Search, { words }: LabelledSentence): string | undefined {
  places.sort((a, b) => a.start - b.start);
  if (places.length > 0) {
    bindings.forEach((binding, i) => binding.span = places[Math.min(i, places.length - 1)]);
  }
  const missing = bindings.find((binding) => !binding.span && !mayBeLabel(binding));
  if (!missing) return;
  const nearest = nearestWord(missing.filler, words);
  return `the filler "${missing.filler}" of ${missing.role} is not in its sentence` +
    (nearest ? `; did you mean "${nearest}"?` : "");
}
