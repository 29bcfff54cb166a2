// The search for a sentence's best translations. It writes from left to right, a phrase at a time, and takes the source
// in any order (Koehn 2004). Paths that have translated equally many source words compete in one stack.
import { marksOf, pairsOf } from "../../../languages/plain/brackets.ts";
import { EDGE } from "../near_matches.ts";
import type { Guidance } from "./guidance.ts";
import type { Follower, Prefix } from "../network/follower.ts";
import { lettersOf, type Option } from "./options.ts";
import type { PhraseBook } from "./phrase_book.ts";
import { isPositional, isWall, type Read } from "./reading.ts";
import { type ContextScores, weighPhrase } from "./weights.ts";

/** Of each stack, so many paths are shown to the network, and so many go on. */
const MOST_JUDGED = 30;
const BEAM = 8;
/** As a rule, a path that is this far behind the best of its stack is given up. */
const MARGIN = 4;
/** How much better than its promise a phrase may be hoped to do in its context. */
const HOPE = 1;
/** What a thorough search gives for each negation that is due, and takes for each that is too many. */
const NEGATION = 5;

/** An option, with what the search needs of it again and again. */
interface Move {
  option: Option;
  /** The weighted scores that do not depend on the context, and the share of its promise that the network decides. */
  own: number;
  guess: number;
  columns: number[];
  negations: number;
  /** Whether it ends with a full stop that belongs at the end. */
  stops: boolean;
}

/** The beginning of a translation. */
export interface Path {
  parent?: Path;
  option?: Option;
  /** The scores of its last phrase in its context. */
  context: ContextScores;
  score: number;
  /** Worse paths that end alike, and so go on as this one does. */
  rivals: Path[];
}

interface Open extends Path {
  covered: Uint8Array;
  /** What the source words that are left may be expected to score. */
  future: number;
  /** What the n-grams and the network remember of its words. */
  fluency: number;
  prefix: Prefix;
  negations: number;
}

/** A path and a move that the network has yet to judge. */
interface Candidate {
  parent: Open;
  move: Move;
  future: number;
  estimate: number;
}

/** The best candidates so far. It sorts only now and then. */
class Stack {
  floor = -Infinity;
  readonly #candidates: Candidate[] = [];

  constructor(readonly margin: number) {}

  add(candidate: Candidate): void {
    if (candidate.estimate <= this.floor) return;
    this.floor = Math.max(this.floor, candidate.estimate - this.margin);
    if (this.#candidates.push(candidate) >= 2 * MOST_JUDGED) this.best();
  }

  best(): Candidate[] {
    const candidates = this.#candidates.sort((a, b) => b.estimate - a.estimate);
    if (candidates.length > MOST_JUDGED) {
      this.floor = Math.max(this.floor, candidates.splice(MOST_JUDGED)[0].estimate);
    }
    return candidates.filter(({ estimate }) => estimate >= this.floor);
  }
}

/** The complete paths through a sentence's options. There is at least one, unless a term has half a pair of brackets. */
export function search(
  sentence: readonly Read[],
  options: Option[][][],
  book: PhraseBook,
  follower: Follower,
  guidance: Guidance,
  margin = MARGIN,
): Path[] {
  return new Search(sentence, options, book, follower, guidance, margin).run();
}

class Search {
  /** The places of the tokens that nothing may cross, and of those that must not cross each other. */
  readonly #walls: number[];
  readonly #positional: number[];
  /** What stands in brackets or quotation marks is translated in one go, once the words that it waits for are. */
  readonly #enclosed: { open: number; close: number; waitsFor: number[] }[];
  readonly #length: number;
  readonly #moves: Move[][][];
  /** The best promise of the source words from one place up to another. */
  readonly #futures: Float64Array[];
  readonly #stacks: Stack[];

  constructor(
    readonly sentence: readonly Read[],
    options: Option[][][],
    readonly book: PhraseBook,
    readonly follower: Follower,
    readonly guidance: Guidance,
    readonly margin: number,
  ) {
    const length = this.#length = options.length;
    [this.#walls, this.#positional] = [isWall, isPositional].map((is) =>
      [...sentence.keys()].filter((at) => is(sentence[at]))
    );
    this.#enclosed = pairsOf(marksOf(sentence.map(({ token }) => token))).map(([open, close]) => {
      const has = (places: number[]) => places.some((place) => place > open && place <= close);
      const earlier = has(this.#walls) ? [...sentence.keys()] : has(this.#positional) ? this.#positional : [];
      return { open, close, waitsFor: earlier.filter((place) => place < open) };
    });
    this.#moves = options.map((byLength) =>
      byLength.map((each) => each.map((option) => this.#moveOf(option)))
    );
    this.#stacks = Array.from({ length: length + 1 }, () => new Stack(margin));
    this.#futures = this.#stacks.map((_, start) => new Float64Array(length + 1).fill(-Infinity, start + 1));
    for (let start = length - 1; start >= 0; start--) {
      for (const { option: { end, promise } } of this.#moves[start].flatMap((moves) => moves.slice(0, 3))) {
        for (let to = end; to <= length; to++) {
          this.#futures[start][to] = Math.max(this.#futures[start][to], promise + this.#futures[end][to]);
        }
      }
    }
  }

  run(): Path[] {
    let paths: Open[] = [{
      context: { fluency: 0, choice: 0, order: 0, jumped: 0, nearJoints: 0, stopped: 0 },
      score: 0,
      rivals: [],
      covered: new Uint8Array(this.#length),
      future: this.#futures[0][this.#length],
      fluency: this.book.fluency.start,
      prefix: this.follower.start,
      negations: 0,
    }];
    for (let done = 0; done < this.#length; done++) {
      for (const path of paths.slice(0, BEAM)) {
        if (path.score + path.future > paths[0].score + paths[0].future - this.margin) {
          this.#expand(path, done);
        }
      }
      const isLast = done + 1 === this.#length;
      paths = recombined(this.#stacks[done + 1].best().map((candidate) => this.#judge(candidate, isLast)));
    }
    return paths;
  }

  #moveOf(option: Option): Move {
    const { book: { lexicon, weights }, follower: { source, choices, voiced } } = this;
    const { words, origins } = option;
    const scores = {
      ...option.scores,
      voiced: [...new Set(origins)].reduce((sum, place) => sum + voiced[place], 0),
    };
    const lexical = words.reduce(
      (sum, word, at) => sum + lexicon.logProbability(source[origins[at]], word),
      0,
    );
    return {
      option: { ...option, scores, promise: option.promise + weights.voiced * scores.voiced },
      own: weighPhrase(scores, weights),
      guess: weights.choice * lexical,
      columns: words.map((word) => choices.columnOf(word)),
      negations: this.guidance.negations?.count(lettersOf(option.tokens)) ?? 0,
      stops: isStop(option.tokens.at(-1)!) && option.tokens.at(-2)?.kind !== "number" &&
        !this.sentence.slice(option.start, Math.min(option.end, this.#length - 1)).some(({ token }) =>
          token.kind === "symbol"
        ),
    };
  }

  /** Offers every move that `parent` can make to its stack, by an estimate that needs no step of the network. */
  #expand(parent: Open, done: number): void {
    const { weights, fluency } = this.book;
    const { covered } = parent;
    const places = this.follower.places(parent.prefix);
    const futures = this.#futures;
    const lastWord = parent.option?.words.at(-1) ?? EDGE;
    const firstOpen = covered.indexOf(0);
    const wall = this.#walls.find((place) => !covered[place]) ?? Infinity;
    const [due, ...waiting] = this.#positional.filter((place) => !covered[place]);
    for (let from = firstOpen, to = 0; from >= 0; from = covered.indexOf(0, to)) {
      for (to = from; to < covered.length && !covered[to];) to++;
      for (let start = from; start < to; start++) {
        const byLength = this.#moves[start];
        const jump = weights.jumped * Math.abs(start - (parent.option?.end ?? 0));
        // A phrase stops before a placeholder whose turn has not come, and before a wall with open words behind it.
        const waits = (start > due ? waiting.find((place) => place >= start) : undefined) ?? Infinity;
        const last = Math.min(to, start + byLength.length, waits, start === firstOpen ? Infinity : wall);
        for (let end = start + 1; end <= last; end++) {
          if (!this.#respectsBrackets(covered, start, end)) continue;
          const stack = this.#stacks[done + end - start];
          const future = parent.future - futures[from][to] + futures[from][start] + futures[end][to];
          for (const move of byLength[end - start - 1]) {
            const { origins, words, promise } = move.option;
            const before = parent.score + future + jump + weights.order * places[origins[0]] +
              this.#steering(parent, move) +
              (move.stops && done + end - start < this.#length ? weights.stopped : 0);
            if (before + promise + HOPE < stack.floor) continue;
            const estimate = before + move.own + move.guess +
              weights.fluency * fluency.scoreAll(parent.fluency, words) +
              weights.nearJoints * this.guidance.near.pair(lastWord, words[0]);
            if (estimate > stack.floor) stack.add({ parent, move, future, estimate });
          }
        }
      }
    }
  }

  #respectsBrackets(covered: Uint8Array, start: number, end: number): boolean {
    for (const { open, close, waitsFor } of this.#enclosed) {
      if (covered[close]) continue;
      if (covered[open]) {
        if (start < open || start > close || (end > close && covered.indexOf(0, open) < start)) return false;
      } else if (start <= close && end > open) {
        if (start > open || waitsFor.some((place) => place < start && !covered[place])) return false;
      }
    }
    return true;
  }

  #steering(parent: Open, move: Move): number {
    if (move.negations === 0) return 0;
    const { least, most } = this.guidance.negations!;
    const merit = (count: number) => Math.min(count, least) - 2 * Math.max(0, count - most);
    return NEGATION * (merit(parent.negations + move.negations) - merit(parent.negations));
  }

  #judge({ parent, move, future }: Candidate, isLast: boolean): Open {
    const { follower, book: { weights, fluency }, guidance: { near } } = this;
    const { option, columns } = move;
    const context = {
      fluency: fluency.scoreAll(parent.fluency, option.words, isLast),
      choice: 0,
      order: 0,
      jumped: Math.abs(option.start - (parent.option?.end ?? 0)),
      stopped: +(move.stops && !isLast),
      nearJoints: near.pair(parent.option?.words.at(-1) ?? EDGE, option.words[0]) +
        (isLast ? near.pair(option.words.at(-1)!, EDGE) : 0),
    };
    let { prefix } = parent;
    option.origins.forEach((origin, at) => {
      context.order += follower.places(prefix)[origin];
      context.choice += follower.words(prefix, origin)[columns[at]];
      prefix = follower.after(prefix, origin, columns[at]);
    });
    if (isLast) context.order += follower.places(prefix)[this.#length];
    const score = parent.score + move.own + weights.fluency * context.fluency +
      weights.choice * context.choice + weights.order * context.order + weights.jumped * context.jumped +
      weights.nearJoints * context.nearJoints + weights.stopped * context.stopped +
      this.#steering(parent, move);
    const covered = parent.covered.slice().fill(1, option.start, option.end);
    return {
      parent,
      option,
      context,
      score,
      rivals: [],
      covered,
      future,
      fluency: fluency.after,
      prefix,
      negations: parent.negations + move.negations,
    };
  }
}

function isStop({ key }: { key: string }): boolean {
  return key === "." || key === "。";
}

/** The paths, best first. One that covers the same words as a better one, and ends alike, becomes its rival. */
function recombined(paths: Open[]): Open[] {
  const kept: Open[] = [];
  for (const path of paths.sort((a, b) => b.score + b.future - a.score - a.future)) {
    const { prefix, covered } = path;
    const better = kept.find((other) =>
      other.negations === path.negations && other.prefix.column === prefix.column &&
      other.prefix.origin === prefix.origin &&
      other.prefix.parent!.column === prefix.parent!.column && other.covered.every((is, place) =>
        is === covered[place]
      )
    );
    if (better) better.rivals.push(path);
    else kept.push(path);
  }
  return kept;
}
