// A second thread that shares the chores of a slab. How work is cut into chores never depends on whether there is one,
// and a chore gives the same bytes whoever does it, so a network learns the same on any number of cores.
import { backend } from "./backend.ts";
import { type Chore, CHORES, doChore } from "./chores.ts";
import { Slab } from "./simd/memory.ts";

/** What a partner needs. It must reach the other thread by `postMessage`, and be given to `assist` there. */
export interface Invitation {
  memory: WebAssembly.Memory;
  board: SharedArrayBuffer;
}

/** In multiplications: the work that is worth sharing, and how much of it must be done before a thread is started. */
const WORTH = { sharing: 200_000, inviting: 2e9 };
/** So many chores fit on a board, each with so many numbers. */
const [MOST_CHORES, CHORE_NUMBERS] = [128, 16];
/** Waking a thread takes longer than many a chore, so one that waits first looks so many times. */
const LOOKS = 100_000;
/** A partner that has had nothing to do for so many milliseconds leaves. */
const PATIENCE = 1000;
/**
 * On a busy machine a partner is held up in the middle of a chore. Once that has cost more milliseconds than it lately
 * saved, which count up to `credit`, it gets none for a `rest`. It saves about a millisecond in so much `work`.
 */
const BUSY = { credit: 20, rest: 400, work: 6e7 };

// The signals at the top of a board. `OPEN` has the first round that nobody has taken, and in its high half the end of
// those. `LEFT` counts the unfinished ones, and `SIZE` the numbers that the slab has grown to.
const [OPEN, LEFT, STATE, SIZE] = [0, 16, 32, 33];
const SIGNAL_BYTES = 192;
const [ABSENT, INVITED, PRESENT, FAILED] = [0, 1, 2, 3];
const HIGH = 2 ** 16;
const NAMES = Object.keys(CHORES) as Chore[0][];

/** Where the chores of a slab are posted. */
class Board {
  readonly signals: Int32Array;
  /** Where each round starts among them, and where the last ends, and then the rounds' chores. */
  readonly #numbers: Float64Array;
  /** The work that was done alone since a partner was last invited. */
  alone = 0;
  credit = BUSY.credit;
  restsUntil = 0;

  constructor(
    readonly buffer = new SharedArrayBuffer(SIGNAL_BYTES + 8 * (MOST_CHORES + 1) * (CHORE_NUMBERS + 1)),
  ) {
    this.signals = new Int32Array(buffer, 0, SIGNAL_BYTES / 4);
    this.#numbers = new Float64Array(buffer, SIGNAL_BYTES);
  }

  post(rounds: readonly (readonly Chore[])[]): void {
    const numbers = this.#numbers;
    let start = numbers[0] = rounds.length + 1;
    rounds.forEach((round, nth) => {
      for (const chore of round) {
        numbers[start] = NAMES.indexOf(chore[0]);
        for (let at = 1; at < chore.length; at++) numbers[start + at] = chore[at] as number;
        start += CHORE_NUMBERS;
      }
      numbers[nth + 1] = start;
    });
  }

  /** A round that was posted. */
  read(nth: number): Chore[] {
    const [numbers, round] = [this.#numbers, [] as Chore[]];
    for (let start = numbers[nth]; start < numbers[nth + 1]; start += CHORE_NUMBERS) {
      const chore: unknown[] = [NAMES[numbers[start]]];
      for (let at = 1; at < CHORE_NUMBERS; at++) chore.push(numbers[start + at]);
      round.push(chore as Chore);
    }
    return round;
  }

  /** Takes the first or the last open round, and gives its number, or -1. Each thread so keeps to the same weights. */
  take(which: "first" | "last"): number {
    for (;;) {
      const open = Atomics.load(this.signals, OPEN);
      if (open === 0) return -1;
      const [first, end] = [open % HIGH, open >> 16];
      const rest = end - first === 1 ? 0 : which === "first" ? open + 1 : open - HIGH;
      if (Atomics.compareExchange(this.signals, OPEN, open, rest) === open) {
        return which === "first" ? first : end - 1;
      }
    }
  }

  /** Waits while a signal has a value. False if that is still so after `patience` milliseconds. */
  wait(signal: number, value: number, patience = Infinity): boolean {
    for (let look = 0; look < LOOKS; look++) if (Atomics.load(this.signals, signal) !== value) return true;
    return Atomics.wait(this.signals, signal, value, patience) !== "timed-out";
  }
}

const boards = new WeakMap<Slab, Board>();
let invite: ((invitation: Invitation) => void) | undefined;

/** Lets `starter` start a partner whenever a slab has had enough work for one. Without it, there are no new ones. */
export function offerPartner(starter?: (invitation: Invitation) => void): void {
  invite = starter;
}

/**
 * Does rounds of chores, each in its order and by one thread. No round may write what another uses. `work` is about how
 * many multiplications they take.
 */
export function together(slab: Slab, rounds: readonly (readonly Chore[])[], work: number): void {
  const board = invite && rounds.length > 1 && work >= WORTH.sharing &&
    rounds.reduce((sum, { length }) => sum + length, 0) <= MOST_CHORES && attendedBoard(slab, work);
  if (!board) return rounds.forEach((round) => doRound(slab, round));
  const { signals } = board;
  board.post(rounds);
  signals[SIZE] = slab.floats.length;
  Atomics.store(signals, LEFT, rounds.length);
  Atomics.store(signals, OPEN, rounds.length * HIGH);
  Atomics.notify(signals, OPEN);
  // What a busy partner does not get to is done here.
  let own = 0;
  for (let nth; (nth = board.take("first")) >= 0; own++) doRound(slab, rounds[nth]);
  Atomics.sub(signals, LEFT, own);
  const idleFrom = performance.now();
  for (let left; (left = Atomics.load(signals, LEFT)) > 0;) board.wait(LEFT, left);
  const [now, saved] = [performance.now(), (own < rounds.length ? work : -work) / BUSY.work];
  board.credit = Math.min(BUSY.credit, board.credit + saved - (now - idleFrom));
  if (board.credit < 0) [board.credit, board.restsUntil] = [BUSY.credit / 2, now + BUSY.rest];
  if (Atomics.load(signals, STATE) === FAILED) throw new Error("the second thread failed in a chore");
}

function doRound(slab: Slab, round: readonly Chore[]): void {
  for (const chore of round) doChore(slab, chore);
}

function attendedBoard(slab: Slab, work: number): Board | undefined {
  // The portable products of two threads would get in each other's way in the scratch area.
  if (backend().name !== "openblas" || !backend().threadSafe) return;
  let board = boards.get(slab);
  if (!board) boards.set(slab, board = new Board());
  const state = Atomics.load(board.signals, STATE);
  if (state === ABSENT && (board.alone += work) >= WORTH.inviting) {
    board.alone = 0;
    Atomics.store(board.signals, STATE, INVITED);
    invite!({ memory: slab.memory, board: board.buffer });
  }
  return state === PRESENT && performance.now() >= board.restsUntil ? board : undefined;
}

/** In the second thread: does rounds of chores until none has come for a while, and gives their number. */
export function assist(invitation: Invitation): number {
  const [slab, board] = [new Slab(invitation.memory), new Board(invitation.board)];
  const { signals } = board;
  let done = 0;
  Atomics.store(signals, STATE, PRESENT);
  while (board.wait(OPEN, 0, PATIENCE)) {
    for (let nth; (nth = board.take("last")) >= 0; done++) {
      try {
        if (signals[SIZE] > slab.floats.length) slab.catchUp();
        doRound(slab, board.read(nth));
      } catch (error) {
        Atomics.store(signals, STATE, FAILED);
        throw error;
      } finally {
        Atomics.sub(signals, LEFT, 1);
        Atomics.notify(signals, LEFT);
      }
    }
  }
  Atomics.store(signals, STATE, ABSENT);
  return done;
}
