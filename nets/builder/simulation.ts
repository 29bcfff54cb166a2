// Runs batches of sequences through a network's groups, tick by tick, and records on the tape how to go back.
import { InputError } from "../../text/input_error.ts";
import type { Lstm } from "../layers/lstm.ts";
import type { Tape } from "../tape.ts";
import type { Assembly, Part } from "./assembly.ts";
import { type Code, writeCode } from "./coder.ts";
import { type Feed, Frame } from "./frames.ts";
import { clamp, DenseNode, type Node } from "./nodes.ts";
import type { Sequence } from "./patterns.ts";

/** The most numbers that the frames of one batch may hold. */
const MOST_NUMBERS = 250_000_000;
const MOST_ROWS = 256;
/** A batch is cut into runs of about so many numbers. */
const USUAL_NUMBERS = 8_000_000;

/** How a batch is run. */
export interface Pass {
  tape: Tape;
  /** Whether it starts from rest, where the last run ended, or where that one started. Only rest takes several rows. */
  start: "rest" | "carried" | "again";
  /** Whether the outputs are held at their targets. */
  clampsTargets?: boolean;
  /** Whether errors go back through time whatever the design says, as they must to match finite differences. */
  exact?: boolean;
}

/** One network's state, from one run until the next. */
export class Simulation {
  /** The state before the first tick, and then after each. Only the first `length` ticks are of this run. */
  readonly frames: Frame[] = [];
  length = 0;
  /** The sequences of this run by row, the longest first. */
  batch: readonly Sequence[] = [];
  readonly #stages: { forward(pass: Pass): void }[] = [];
  readonly #outputs: Part[];
  readonly #width: number;

  constructor(readonly assembly: Assembly) {
    this.#outputs = assembly.parts.filter(({ output }) => output);
    this.#width = assembly.layout.width;
    let ticking: Part[] | undefined;
    for (const part of assembly.parts) {
      const { work } = part;
      if ("cells" in work) {
        this.#stages.push({ forward: (pass) => this.#runLstm(pass, part, work.cells, work.feed) });
        ticking = undefined;
      } else if (ticking) ticking.push(part);
      else this.#stages.push(this.#tickingStage(ticking = [part]));
    }
  }

  /** How many of these sequences to run at once. */
  rowsFor(sequences: readonly Sequence[]): number {
    const longest = sequences.reduce((most, { ticks }) => Math.max(most, ticks), 1);
    return Math.max(1, Math.min(MOST_ROWS, Math.floor(USUAL_NUMBERS / longest / this.#width)));
  }

  /** Runs sequences side by side. */
  run(pass: Pass, batch: readonly Sequence[]): this {
    const isInOrder = batch.every(({ ticks }, row) => row === 0 || ticks <= batch[row - 1].ticks);
    this.batch = isInOrder ? batch : [...batch].sort((a, b) => b.ticks - a.ticks);
    const { ticks } = this.batch[0];
    if (ticks * this.#width > MOST_NUMBERS) {
      throw new InputError(
        `a sequence of ${ticks} ticks is too long for this network, whose limit is ` +
          `${
            Math.floor(MOST_NUMBERS / this.#width)
          }; give its steps as patterns, with the setting reset: false`,
      );
    }
    this.#start(pass.start);
    this.length = ticks;
    this.#present(pass.tape.learning);
    for (const stage of this.#stages) stage.forward(pass);
    return this;
  }

  /** A view of a group's activations at a tick, from 1, which lasts until the next run. */
  activations({ own }: Part, tick: number, row = 0): Float32Array {
    return this.frames[tick].matrix(own.value).row(row);
  }

  /**
   * The summed loss of the run, with each sequence's multiplied by its weight. If `scale` is not 0, the gradient of
   * that times `scale` is added to the outputs. Outputs within `radius` of their targets have none.
   */
  loss(scale: number, radius = 0): number {
    // A finer grain of time does not make a network's errors larger.
    const duration = 1 / (this.assembly.design.settling?.timeConstant ?? 1);
    let sum = 0;
    for (let tick = 1; tick <= this.length; tick++) {
      const { data, rows, patterns, ticks } = this.frames[tick];
      for (let row = 0; row < rows; row++) {
        if (!patterns[row].target || ticks[row] < patterns[row].grace) continue;
        const weight = duration * this.batch[row].weight;
        for (const { own: { value, gradient, size }, output } of this.#outputs) {
          const { slot, width, offset, criterion } = output!;
          const from = row * width + offset;
          sum += weight *
            criterion.loss(
              data[value],
              row * size,
              data[slot],
              from,
              size,
              radius,
              data[gradient],
              weight * scale,
            );
        }
      }
    }
    return sum;
  }

  /** For each pattern that has a target, at its last tick: whether it is right, and its outputs' largest error. */
  judge(hear: (isRight: boolean, error: number) => void): void {
    for (let tick = 1; tick <= this.length; tick++) {
      const frame = this.frames[tick];
      for (let row = 0; row < frame.rows; row++) {
        if (!frame.patterns[row].target || !isLastTick(frame, row)) continue;
        let [isRight, error] = [true, 0];
        for (const part of this.#outputs) {
          const { slot, width, offset, criterion } = part.output!;
          const output = this.activations(part, tick, row);
          const target = frame.data[slot].subarray(
            row * width + offset,
            row * width + offset + output.length,
          );
          isRight &&= criterion.isRight(output, target);
          output.forEach((value, unit) => error = Math.max(error, Math.abs(value - target[unit]) || 0));
        }
        hear(isRight, error);
      }
    }
  }

  /** At each pattern's last tick, adds `scale` times the product of two units' activations to their weight's gradient. */
  correlate(scale: number, onlyWithTargets: boolean): void {
    const settles = this.assembly.design.settling !== undefined;
    const factors: number[] = [];
    for (let tick = 1; tick <= this.length; tick++) {
      const frame = this.frames[tick];
      let counts = false;
      for (let row = 0; row < frame.rows; row++) {
        const isUsed = isLastTick(frame, row) && !(onlyWithTargets && !frame.patterns[row].target);
        factors[row] = isUsed ? scale * this.batch[row].weight : 0;
        counts ||= isUsed;
      }
      for (const { work } of counts ? this.assembly.parts : []) {
        if (work instanceof DenseNode) {
          work.correlate(frame, settles ? frame : this.frames[tick - 1], factors);
        }
      }
    }
  }

  #frame(tick: number, rows: number): Frame {
    if (!(this.frames[tick]?.capacity >= rows)) {
      const { layout, parameters } = this.assembly;
      // Room to spare, or each batch that is a little larger would need new frames.
      this.frames[tick] = new Frame(layout, 2 ** Math.ceil(Math.log2(rows)), parameters.slab);
    }
    this.frames[tick].rows = rows;
    return this.frames[tick];
  }

  #start(start: Pass["start"]): void {
    const first = this.#frame(0, this.batch.length);
    if (start === "again" || !this.assembly.hasMemory) return;
    first.clearGradients();
    if (start === "carried") {
      const { slots } = this.assembly.layout;
      for (let slot = 0; slot < slots.length; slot++) {
        const from = this.frames[this.length].data[slot], to = first.data[slot];
        for (let unit = 0; unit < slots[slot].width && !slots[slot].isGradient; unit++) to[unit] = from[unit];
      }
      return;
    }
    for (const part of this.assembly.parts) {
      if ("start" in part.work) part.work.start!(first);
      else first.data[part.own.value].fill(0);
      silence(first, part, part.own.value);
    }
  }

  #present(isLearning: boolean): void {
    const { batch, assembly: { given } } = this;
    for (let tick = 1, rows = batch.length; tick <= this.length; tick++) {
      while (batch[rows - 1].ticks < tick) rows--;
      const frame = this.#frame(tick, rows);
      if (isLearning) frame.clearGradients();
    }
    for (let row = 0; row < batch.length; row++) {
      let tick = 1;
      for (const pattern of batch[row].steps) {
        for (let own = 0; own < pattern.ticks; own++) {
          const frame = this.frames[tick++];
          frame.patterns[row] = pattern;
          frame.ticks[row] = own;
          write(pattern.input, frame, given.input, row);
          write(pattern.target, frame, given.output, row);
        }
      }
    }
  }

  #tickingStage(parts: readonly Part[]): { forward(pass: Pass): void } {
    const { frames } = this;
    let exact = false;
    const backward = () => {
      for (let tick = this.length; tick > 0; tick--) {
        for (let at = parts.length - 1; at >= 0; at--) {
          silence(frames[tick], parts[at], parts[at].own.gradient);
          (parts[at].work as Node).backward(frames[tick], frames[tick - 1], exact);
        }
      }
    };
    return {
      forward: (pass) => {
        for (let tick = 1; tick <= this.length; tick++) {
          for (const part of parts) {
            (part.work as Node).forward(frames[tick], frames[tick - 1]);
            if (pass.clampsTargets && part.output) clamp(frames[tick], part.output, part.own);
            treat(frames[tick], part);
          }
        }
        exact = pass.exact === true;
        pass.tape.record(backward);
      },
    };
  }

  /** The LSTM's rows are the steps of one sequence after another. */
  #runLstm({ tape, exact = false }: Pass, part: Part, cells: Lstm, feed: Feed): void {
    const lengths = this.batch.map(({ ticks }) => ticks);
    let total = 0;
    const firsts = lengths.map((length) => (total += length) - length);
    const eachTick = (action: (now: Frame, before: Frame, rows: number[]) => void) => {
      for (let tick = 1; tick <= this.length; tick++) {
        const now = this.frames[tick];
        action(now, this.frames[tick - 1], firsts.slice(0, now.rows).map((first) => first + tick - 1));
      }
    };
    const input = tape.tensor(total, feed.size);
    eachTick((now, before, rows) => {
      feed.gather(now, before);
      rows.forEach((at, row) => input.value.row(at).set(now.matrix(feed.value).row(row)));
    });
    tape.record(() =>
      eachTick((now, before, rows) => {
        rows.forEach((at, row) => {
          const sums = now.matrix(feed.gradient).row(row);
          input.gradient.row(at).forEach((gradient, unit) => sums[unit] += gradient);
        });
        feed.scatter(now, before, exact);
      })
    );
    const output = cells.forward(tape, input, lengths, "forwards");
    eachTick((now, _, rows) => {
      rows.forEach((at, row) => now.matrix(part.own.value).row(row).set(output.value.row(at)));
      treat(now, part);
    });
    tape.record(() =>
      eachTick((now, _, rows) => {
        silence(now, part, part.own.gradient);
        rows.forEach((at, row) => output.gradient.row(at).set(now.matrix(part.own.gradient).row(row)));
      })
    );
  }
}

function isLastTick({ patterns, ticks }: Frame, row: number): boolean {
  return ticks[row] === patterns[row].ticks - 1;
}

function write(
  code: Code | undefined,
  { data }: Frame,
  side: { slot: number; width: number },
  row: number,
): void {
  if (code) writeCode(code, data[side.slot], row * side.width, side.width);
  else data[side.slot].fill(NaN, row * side.width, (row + 1) * side.width);
}

function treat(frame: Frame, { treatment, own }: Part): void {
  for (let row = 0; treatment && row < frame.rows; row++) treatment.apply(frame.matrix(own.value).row(row));
}

/** Sets a slot to 0 for the units that an experiment has switched off. */
function silence({ data, rows }: Frame, { treatment, own }: Part, slot: number): void {
  if (!treatment) return;
  for (const unit of treatment.off) {
    for (let row = 0; row < rows; row++) data[slot][row * own.size + unit] = 0;
  }
}
