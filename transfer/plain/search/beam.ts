// The search for a sentence's best translations. It writes from left to right, a phrase at a time, and takes the source
// in any order (Koehn 2004). Paths that have translated equally many source words compete in one stack.
import { EDGE } from "../near_matches.ts";
import type { Breadth } from "./breadth.ts";
import { type Enclosed, enclosedIn, respectsBrackets } from "./enclosed.ts";
import type { Guidance } from "./guidance.ts";
import type { Follower, Prefix } from "../network/follower.ts";
import { lettersOf, type Option } from "./options.ts";
import type { PhraseBook } from "./phrase_book.ts";
import { isPositional, isWall, type Read } from "./reading.ts";
import type { ContextScores } from "./weights.ts";

/** What a thorough search gives for each negation that is due, and takes for each that is too many. */
const NEGATION = 5;

/** An option, with what the search needs of it again and again. */
interface Move {
  option: Option;
  words: readonly number[];
  /** The origin of its first word, and whether a near match has that word. */
  origin: number;
  isNear: boolean;
  /** The weighted scores that do not depend on the context, and the share of its promise that the network decides. */
  own: number;
  guess: number;
  /** Its promise, and the best of those from it on among the moves of its stretch. */
  promise: number;
  ceiling: number;
  negations: number;
  /** Whether it ends with a full stop that belongs at the end. */
  stops: boolean;
}

/** The beginning of a translation. */
export interface Path {
  parent: Path | undefined;
  option: Option | undefined;
  /** The scores of its last phrase in its context. */
  context: ContextScores;
  score: number;
  /** Worse paths that end alike, and so go on as this one does. */
  rivals: readonly Path[];
}

interface Open extends Path {
  parent: Open | undefined;
  /** Which source words it has translated. That is filled in only if it goes on. */
  covered: readonly boolean[];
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

const NONE: readonly never[] = [];

/** The best candidates so far, in order. */
class Stack {
  /** What a candidate must beat. It rises with the best, and now and then to the first that will not be judged. */
  floor = -Infinity;
  readonly #candidates: Candidate[] = [];
  #added = 0;

  constructor(readonly size: number, readonly margin: number) {}

  add(parent: Open, move: Move, future: number, estimate: number): void {
    const candidates = this.#candidates;
    this.floor = Math.max(this.floor, estimate - this.margin);
    let at = Math.min(candidates.length, this.size);
    if (at === candidates.length || candidates[at].estimate < estimate) {
      for (; at > 0 && candidates[at - 1].estimate < estimate; at--) candidates[at] = candidates[at - 1];
      candidates[at] = { parent, move, future, estimate };
    }
    if (++this.#added < 2 * this.size) return;
    this.floor = Math.max(this.floor, candidates[this.size].estimate);
    this.#added = this.size;
  }

  best(): Candidate[] {
    return this.#candidates.filter(({ estimate }, at) => at < this.size && estimate >= this.floor);
  }
}

/** The complete paths through a sentence's options. There is at least one, unless a term has half a pair of brackets. */
export function search(
  sentence: readonly Read[],
  options: Option[][][],
  book: PhraseBook,
  follower: Follower,
  guidance: Guidance,
  breadth: Breadth,
): Path[] {
  return new Search(sentence, options, book, follower, guidance, breadth).run();
}

class Search {
  /** The places of the tokens that nothing may cross, and of those that must not cross each other. */
  readonly #walls: number[];
  readonly #positional: number[];
  readonly #enclosed: Enclosed[] | undefined;
  readonly #length: number;
  readonly #moves: Move[][][];
  /** The best promise of the source words from one place up to another. */
  readonly #futures: number[][];
  /** The weighted score of going on from each place, for the path that is being expanded. */
  readonly #orders: Float64Array;
  readonly #stacks: Stack[];

  constructor(
    readonly sentence: readonly Read[],
    options: Option[][][],
    readonly book: PhraseBook,
    readonly follower: Follower,
    readonly guidance: Guidance,
    readonly breadth: Breadth,
  ) {
    const length = this.#length = options.length;
    [this.#walls, this.#positional] = [isWall, isPositional].map((is) =>
      [...sentence.keys()].filter((at) => is(sentence[at]))
    );
    const enclosed = enclosedIn(sentence, this.#walls, this.#positional);
    this.#enclosed = enclosed.length > 0 ? enclosed : undefined;
    this.#moves = listOf(options, (byLength) => listOf(byLength, (each) => this.#movesOf(each)));
    this.#orders = new Float64Array(length);
    this.#stacks = Array.from({ length: length + 1 }, () => new Stack(breadth.judged, breadth.margin));
    const futures = this.#futures = this.#stacks.map((_, start) =>
      this.#stacks.map((_, end) => end > start ? -Infinity : 0)
    );
    for (let start = length - 1; start >= 0; start--) {
      this.#moves[start].forEach((moves, further) => {
        const end = start + further + 1;
        const promise = moves.reduce(
          (best, { promise }, at) => at < 3 ? Math.max(best, promise) : best,
          -Infinity,
        );
        for (let to = end; to <= length; to++) {
          futures[start][to] = Math.max(futures[start][to], promise + futures[end][to]);
        }
      });
    }
  }

  run(): Path[] {
    let paths: Open[] = [{
      parent: undefined,
      option: undefined,
      context: { fluency: 0, choice: 0, order: 0, jumped: 0, nearJoints: 0, stopped: 0 },
      score: 0,
      rivals: NONE,
      covered: NONE,
      future: this.#futures[0][this.#length],
      fluency: this.book.fluency.start,
      prefix: this.follower.start,
      negations: 0,
    }];
    for (let done = 0; done < this.#length; done++) {
      for (const path of paths.slice(0, this.breadth.beam)) {
        if (path.score + path.future > paths[0].score + paths[0].future - this.breadth.margin) {
          this.#expand(path, done);
        }
      }
      const isLast = done + 1 === this.#length;
      paths = recombined(
        listOf(this.#stacks[done + 1].best(), (candidate) => this.#judge(candidate, isLast)),
      );
    }
    return paths;
  }

  #movesOf(options: readonly Option[]): Move[] {
    const moves = listOf(options, (option) => this.#moveOf(option));
    for (let at = moves.length - 2; at >= 0; at--) {
      moves[at].ceiling = Math.max(moves[at].promise, moves[at + 1].ceiling);
    }
    return moves;
  }

  #moveOf(option: Option): Move {
    const { entry, entry: { words, origins }, tokens } = option;
    let voiced = 0;
    for (let at = 0; at < origins.length; at++) {
      if (origins.indexOf(origins[at]) === at) voiced += this.follower.voiced[option.originOf(at)];
    }
    option.voiced = voiced;
    const promise = option.promise + this.book.weights.voiced * voiced;
    return {
      option,
      words,
      origin: option.originOf(0),
      isNear: this.guidance.near.word(words[0]) > 0,
      own: entry.own + (promise - entry.promise),
      guess: entry.guess,
      promise,
      ceiling: promise,
      negations: this.guidance.negations?.count(lettersOf(tokens)) ?? 0,
      stops: isStop(tokens[tokens.length - 1]) && tokens.at(-2)?.kind !== "number" &&
        !this.sentence.slice(option.start, Math.min(option.end, this.#length - 1)).some(({ token }) =>
          token.kind === "symbol"
        ),
    };
  }

  /** Offers every move that `parent` can make to its stack, by an estimate that needs no step of the network. */
  #expand(parent: Open, done: number): void {
    const { weights } = this.book, { hope } = this.breadth, futures = this.#futures, length = this.#length;
    const covered: boolean[] = [];
    for (let place = 0; place < length; place++) {
      covered.push(covers(parent, place));
      if (!covered[place]) this.#orders[place] = weights.order * this.follower.order(parent.prefix, place);
    }
    parent.covered = covered;
    const firstOpen = covered.indexOf(false), reached = parent.option?.end ?? 0;
    const wall = firstLeft(this.#walls, covered, 0), due = firstLeft(this.#positional, covered, 0);
    for (let from = firstOpen, to = 0; from >= 0; from = covered.indexOf(false, to)) {
      for (to = from; to < length && !covered[to];) to++;
      for (let start = from; start < to; start++) {
        const byLength = this.#moves[start];
        const before = parent.score + weights.jumped * Math.abs(start - reached);
        // A phrase stops before a placeholder whose turn has not come, and before a wall with open words behind it.
        const waits = start > due ? firstLeft(this.#positional, covered, start) : length;
        const last = Math.min(to, start + byLength.length, waits, start === firstOpen ? length : wall);
        for (let end = start + 1, order = -Infinity; end <= last; end++) {
          order = Math.max(order, this.#orders[end - 1]);
          const moves = byLength[end - start - 1], stack = this.#stacks[done + end - start];
          if (moves.length === 0) continue;
          const future = parent.future - futures[from][to] + futures[from][start] + futures[end][to];
          // No move whose ceiling is below this could be offered.
          const least = this.guidance.negations || weights.stopped > 0
            ? -Infinity
            : stack.floor - hope - before - future - order;
          if (moves[0].ceiling < least) continue;
          if (this.#enclosed && !respectsBrackets(this.#enclosed, covered, start, end)) continue;
          const stopped = done + end - start < length ? weights.stopped : 0;
          for (let nth = 0; nth < moves.length && !(moves[nth].ceiling < least); nth++) {
            const move = moves[nth];
            const known = before + future + this.#orders[move.origin] + this.#steering(parent, move) +
              (move.stops ? stopped : 0);
            if (known + move.promise + hope < stack.floor) continue;
            const estimate = known + move.own + move.guess + weights.nearJoints * this.#joint(parent, move) +
              weights.fluency * this.book.fluency.scoreAll(parent.fluency, move.words);
            if (estimate > stack.floor) stack.add(parent, move, future, estimate);
          }
        }
      }
    }
  }

  /** How far near matches speak for a move's first word after a path's last. */
  #joint({ option, prefix }: Open, { isNear, words }: Move): number {
    return isNear ? this.guidance.near.pair(option ? prefix.word : EDGE, words[0]) : 0;
  }

  #steering(parent: Open, move: Move): number {
    if (move.negations === 0) return 0;
    const { least, most } = this.guidance.negations!;
    const merit = (count: number) => Math.min(count, least) - 2 * Math.max(0, count - most);
    return NEGATION * (merit(parent.negations + move.negations) - merit(parent.negations));
  }

  #judge({ parent, move, future }: Candidate, isLast: boolean): Open {
    const { follower, book: { weights, fluency }, guidance: { near } } = this;
    const { option, words } = move;
    let { prefix } = parent, order = 0, choice = 0;
    for (let at = 0; at < words.length; at++) {
      const origin = option.originOf(at);
      order += follower.order(prefix, origin);
      choice += follower.choice(prefix, origin, words[at]);
      prefix = follower.after(prefix, origin, words[at]);
    }
    const context = {
      fluency: fluency.scoreAll(parent.fluency, words, isLast),
      choice,
      order: order + (isLast ? follower.order(prefix, this.#length) : 0),
      jumped: Math.abs(option.start - (parent.option?.end ?? 0)),
      nearJoints: this.#joint(parent, move) + (isLast ? near.pair(prefix.word, EDGE) : 0),
      stopped: +(move.stops && !isLast),
    };
    const score = parent.score + move.own + weights.fluency * context.fluency +
      weights.choice * context.choice + weights.order * context.order + weights.jumped * context.jumped +
      weights.nearJoints * context.nearJoints + weights.stopped * context.stopped +
      this.#steering(parent, move);
    return {
      parent,
      option,
      context,
      score,
      rivals: NONE,
      covered: NONE,
      future,
      fluency: fluency.after,
      prefix,
      negations: parent.negations + move.negations,
    };
  }
}

/** As `map`, whose arrays change their kind once V8 has compiled it, after which it compiles their readers anew. */
function listOf<From, To>(items: readonly From[], change: (item: From) => To): To[] {
  const changed: To[] = [];
  for (let at = 0; at < items.length; at++) changed.push(change(items[at]));
  return changed;
}

function isStop({ key }: { key: string }): boolean {
  return key === "." || key === "。";
}

function covers({ parent, option }: Open, place: number): boolean {
  return option !== undefined && (parent!.covered[place] || (place >= option.start && place < option.end));
}

/** The first of some places, from `least` on, that is not covered, or else the sentence's length. */
function firstLeft(places: readonly number[], covered: readonly boolean[], least: number): number {
  for (const place of places) if (place >= least && !covered[place]) return place;
  return covered.length;
}

/** The paths, best first. One that covers the same words as a better one, and ends alike, becomes its rival. */
function recombined(paths: Open[]): Open[] {
  // They are few, and nearly in order.
  for (let next = 1; next < paths.length; next++) {
    const path = paths[next], hope = path.score + path.future;
    let at = next;
    for (; at > 0 && paths[at - 1].score + paths[at - 1].future < hope; at--) paths[at] = paths[at - 1];
    paths[at] = path;
  }
  const kept: Open[] = [];
  for (const path of paths) {
    const better = kept.find((other) => goOnAlike(path, other));
    if (better) better.rivals = [...better.rivals, path];
    else kept.push(path);
  }
  return kept;
}

function goOnAlike(one: Open, other: Open): boolean {
  const { prefix } = one;
  return other.prefix.word === prefix.word && other.prefix.origin === prefix.origin &&
    other.prefix.parent!.word === prefix.parent!.word && other.negations === one.negations &&
    one.parent!.covered.every((_, place) => covers(one, place) === covers(other, place));
}
