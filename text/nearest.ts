import { distance as editDistance } from "npm:fastest-levenshtein@1.0.16";

/** In a longer word, a swap is found as two slips. */
const LONGEST_SWAPPED = 8;

interface Spelling {
  word: string;
  lowerCase: string;
  /** A bit for each letter that it has. */
  letters: number;
}

/** A frozen list, such as a large grammar's words, is prepared only once. */
const prepared = new WeakMap<Iterable<string>, Spelling[]>();

/** The candidate that `word` is most likely a misspelling of, if any is within so many `slips`. Case costs nothing. */
export function nearestWord(
  word: string,
  candidates: Iterable<string>,
  slips = Math.min(4, Math.max(1, Math.floor(word.length / 2))),
): string | undefined {
  const spellings = prepared.get(candidates) ?? Array.from(candidates, spellingOf);
  if (Object.isFrozen(candidates)) prepared.set(candidates, spellings);
  const { lowerCase: wanted, letters } = spellingOf(word);
  const swaps = new Set(
    [...wanted.slice(1, LONGEST_SWAPPED)].map((letter, i) =>
      wanted.slice(0, i) + letter + wanted[i] + wanted.slice(i + 2)
    ),
  );
  swaps.delete(wanted);
  let nearest: string | undefined;
  let limit = slips + 1;
  for (const candidate of spellings) {
    // Each letter that only one of the two has takes a slip, which rules most candidates out at once.
    if (hasBits(letters & ~candidate.letters, limit) || hasBits(candidate.letters & ~letters, limit)) {
      continue;
    }
    if (Math.abs(candidate.word.length - word.length) >= limit) continue;
    const distance = candidate.letters === letters && swaps.has(candidate.lowerCase)
      ? 1
      : editDistance(wanted, candidate.lowerCase);
    if (distance < limit) [nearest, limit] = [candidate.word, distance];
  }
  return nearest;
}

function spellingOf(word: string): Spelling {
  const lowerCase = word.toLowerCase();
  let letters = 0;
  for (let i = 0; i < lowerCase.length; i++) letters |= 1 << lowerCase.charCodeAt(i);
  return { word, lowerCase, letters };
}

/** Whether at least `count` bits are set. */
function hasBits(bits: number, count: number): boolean {
  for (; count > 1; count--) bits &= bits - 1;
  return bits !== 0;
}
