// How words are respelled from one language into another, learned from pairs of which only some are related.
// It assumes nothing about the scripts: "kitap" may become "kitab" or "китеп".

/** Longer words are no evidence of spelling, and are left as they are. */
const LONGEST_WORD = 40;
const ROUNDS = 8;

/** What a letter becomes, by the letter and its neighbours. See `contextsOf` for the keys. */
export type SpellingRules = ReadonlyMap<string, string>;

/** Expected counts of the pieces (of up to two letters) that each key becomes. */
type PieceCounts = Map<string, Map<string, number>>;

function addPiece(counts: PieceCounts, key: string, piece: string, amount: number): void {
  const pieces = counts.get(key) ?? counts.set(key, new Map()).get(key)!;
  pieces.set(piece, (pieces.get(piece) ?? 0) + amount);
}

/** A letter alone, with the one before, with the one after, and with both. A tab stands for "any". */
function contextsOf(letters: readonly string[], at: number): string[] {
  const [before, letter, after] = [letters[at - 1] ?? "\n", letters[at], letters[at + 1] ?? "\n"];
  return [`\t${letter}\t`, `${before}${letter}\t`, `\t${letter}${after}`, `${before}${letter}${after}`];
}

/** The word in lower case, with each letter replaced as its most specific rule says. */
export function respell(rules: SpellingRules, word: string): string {
  const letters = [...word.toLowerCase()];
  if (letters.length > LONGEST_WORD) return letters.join("");
  const pieces = letters.map((letter, at) =>
    contextsOf(letters, at).reduce((piece, context) => rules.get(context) ?? piece, letter)
  );
  return pieces.join("") || letters.join("");
}

/** Learns the rules by expectation-maximisation, over which pairs are related and how their letters line up. */
export function learnSpelling(wordPairs: Iterable<readonly [string, string]>): SpellingRules {
  const pairs = [...wordPairs]
    .map((pair) => pair.map((word) => [...word.toLowerCase()]))
    .filter((pair) => pair.every((letters) => letters.length > 0 && letters.length <= LONGEST_WORD));
  const chance = new Map<string, number>();
  const targetLetters = pairs.flatMap(([, target]) => target);
  for (const letter of targetLetters) {
    chance.set(letter, (chance.get(letter) ?? 0) + 1 / targetLetters.length);
  }

  let counts: PieceCounts = new Map();
  for (let round = 1; round <= ROUNDS; round++) {
    const odds = pieceOdds(counts, chance);
    const next: PieceCounts = new Map();
    for (const [source, target] of pairs) {
      lineUp(source, target, odds, (at, piece, amount) => {
        const keys = round < ROUNDS ? [source[at]] : contextsOf(source, at);
        for (const key of keys) addPiece(next, key, piece, amount);
      });
    }
    counts = next;
  }
  return chooseRules(counts);
}

/** Before any evidence: how often a letter gives no, one and two letters. */
const LENGTH_PRIOR = [0.08, 0.84, 0.08];
/** The weight of that prior, in letters. */
const PRIOR_WEIGHT = 4;

/** How much likelier a piece is as what a letter becomes than as letters drawn by chance. */
function pieceOdds(
  counts: PieceCounts,
  chance: Map<string, number>,
): (letter: string, piece: string[]) => number {
  const totals = new Map([...counts].map(([letter, pieces]) => [letter, sumOf(pieces)]));
  return (letter, piece) => {
    const text = piece.join("");
    const byChance = piece.reduce((product, each) => product * chance.get(each)!, 1);
    // A piece must recur to count, or every pair would explain itself.
    const seen = Math.max(0, (counts.get(letter)?.get(text) ?? 0) - 0.7) + (text === letter ? 1 : 0);
    return (seen / byChance + PRIOR_WEIGHT * LENGTH_PRIOR[piece.length]) /
      ((totals.get(letter) ?? 0) + PRIOR_WEIGHT);
  };
}

function sumOf(pieces: Map<string, number>): number {
  return [...pieces.values()].reduce((sum, count) => sum + count, 0);
}

/** Forward-backward over the ways to cut `target` into one piece for each letter of `source`. */
function lineUp(
  source: string[],
  target: string[],
  odds: (letter: string, piece: string[]) => number,
  count: (at: number, piece: string, amount: number) => void,
): void {
  const width = target.length + 1;
  const forward = new Float64Array((source.length + 1) * width);
  const backward = new Float64Array(forward.length);
  const steps: { at: number; from: number; to: number; piece: string[]; odds: number }[] = [];
  forward[0] = backward[backward.length - 1] = 1;
  for (let at = 0; at < source.length; at++) {
    for (let start = 0; start < width; start++) {
      const from = at * width + start;
      // Related words stay roughly in step.
      if (forward[from] === 0 || Math.abs(start - at) > 3) continue;
      for (let length = 0; length <= 2 && start + length < width; length++) {
        const piece = target.slice(start, start + length);
        const step = { at, from, to: from + width + length, piece, odds: odds(source[at], piece) };
        forward[step.to] += forward[from] * step.odds;
        steps.push(step);
      }
    }
  }
  // The pair's odds of being related are `forward`'s last entry, against 1 for chance.
  const total = forward[forward.length - 1] + 1;
  for (const step of steps.reverse()) {
    backward[step.from] += step.odds * backward[step.to];
    const amount = forward[step.from] * step.odds * backward[step.to] / total;
    if (amount > 0.01) count(step.at, step.piece.join(""), amount);
  }
}

/** Keeps a context's commonest piece where it has a clear majority that more than one word supports. */
function chooseRules(counts: PieceCounts): SpellingRules {
  const rules = new Map<string, string>();
  for (const [context, pieces] of counts) {
    const [piece, count] = [...pieces].reduce((best, next) => next[1] > best[1] ? next : best);
    const alone = context.startsWith("\t") && context.endsWith("\t");
    if (alone ? count > 0.5 : count > 1.5 && count > 0.6 * sumOf(pieces)) rules.set(context, piece);
  }
  return rules;
}

/** A word's pairs of neighbouring letters, its ends included, as sorted numbers. Case and accents are ignored. */
export function letterPairs(word: string): Int32Array {
  const plain = ` ${word.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "")} `;
  const pairs = new Int32Array(plain.length - 1);
  for (let i = 0; i < pairs.length; i++) pairs[i] = plain.charCodeAt(i) << 16 | plain.charCodeAt(i + 1);
  return pairs.sort();
}

/** Dice's coefficient of two words' `letterPairs`: 1 for the same spelling, 0 for nothing in common. */
export function likeness(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const difference = a[i] - b[j];
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return 2 * shared / (a.length + b.length);
}
