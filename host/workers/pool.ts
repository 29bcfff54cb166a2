// Workers that are set up once, and then take runs of one job from a queue.
import type { Job, JobRun } from "./job.ts";
import { Lane } from "./lane.ts";

/** How large a pool is, and what it bears. */
export interface PoolLimits {
  /** The workers that it starts with. */
  workers: number;
  /** It grows to so many while runs have to wait. */
  mostWorkers?: number;
  /** The milliseconds that a run may take, waiting included. With a deadline, the queue has a limit too. */
  deadline?: number;
}

/** How runs that have had to wait are made into one. */
export interface Batching<Input, Output> {
  /** Whether a run is so short that it cannot hold up the others. */
  isShort(input: Input): boolean;
  join(inputs: Input[]): Input;
  /** Each run's own output. */
  split(output: Output): Output[];
}

/** A run was refused or given up: the pool is `full`, or the run itself was too `slow`. */
export class Overload extends Error {
  constructor(readonly why: "full" | "slow") {
    super(why === "full" ? "no worker is free" : "the deadline has passed");
  }
}

/** The queue is full with so many runs, or once the first has waited so many milliseconds. */
const FULL = { runs: 512, waited: 1000 };
/** A run that has waited so many milliseconds gets a new worker, if the pool may grow. */
const PATIENCE = 150;
/** So many runs make a batch at most. */
const LARGEST_BATCH = 32;

interface Run<Input, Output> {
  input: Input;
  since: number;
  lane?: Lane;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

/** A pool of workers. Those that are idle do not keep the program from ending. */
export class Pool<Input, Output> {
  /** Settles when the first workers are set up. */
  readonly ready: Promise<unknown>;
  readonly #lanes = new Set<Lane>();
  readonly #idle: Lane[] = [];
  readonly #waiting: Run<Input, Output>[] = [];
  #starting = 0;
  #growth?: ReturnType<typeof setTimeout>;

  /** Every worker first runs `setUp`, a job of the same module as `job`. */
  constructor(
    private readonly job: Job<Input, Output>,
    private readonly setUp: JobRun<unknown>,
    private readonly limits: PoolLimits,
    private readonly batching?: Batching<Input, Output>,
  ) {
    this.ready = Promise.all(Array.from({ length: limits.workers }, () => this.#start()));
    this.ready.catch(() => {});
  }

  /** The job's output. Rejects with an `Overload` if the pool has a deadline and cannot keep it. */
  async run(input: Input): Promise<Output> {
    await this.ready;
    const { deadline } = this.limits;
    if (deadline !== undefined && (this.#waiting.length >= FULL.runs || this.#waited() > FULL.waited)) {
      throw new Overload("full");
    }
    let timer: ReturnType<typeof setTimeout> | undefined;
    return await new Promise<Output>((resolve, reject) => {
      const run = { input, since: performance.now(), resolve, reject };
      if (deadline !== undefined) timer = setTimeout(() => this.#giveUp(run), deadline);
      this.#waiting.push(run);
      this.#deal();
    }).finally(() => clearTimeout(timer));
  }

  /** Ends the workers. Runs that are still open are never answered. */
  close(): void {
    clearTimeout(this.#growth);
    for (const lane of this.#lanes) lane.close();
    this.#lanes.clear();
  }

  #waited(): number {
    return this.#waiting.length > 0 ? performance.now() - this.#waiting[0].since : 0;
  }

  async #start(): Promise<void> {
    const lane = new Lane();
    this.#lanes.add(lane);
    this.#starting++;
    try {
      await lane.run(this.setUp.job, this.setUp.input);
      this.#idle.push(lane);
    } catch (error) {
      this.#drop(lane);
      throw error;
    } finally {
      this.#starting--;
    }
    this.#deal();
  }

  #deal(): void {
    // The worker that was used last has its code compiled and its caches warm.
    while (this.#waiting.length > 0 && this.#idle.length > 0) {
      const first = this.#waiting.slice(0, LARGEST_BATCH);
      const long = first.findIndex(({ input }) => !this.batching?.isShort(input));
      this.#hand(this.#waiting.splice(0, long < 0 ? first.length : Math.max(1, long)), this.#idle.pop()!);
    }
    const { workers, mostWorkers = workers } = this.limits;
    if (this.#waiting.length === 0 || this.#growth !== undefined || this.#lanes.size >= mostWorkers) return;
    this.#growth = setTimeout(() => {
      this.#growth = undefined;
      if (this.#waited() >= PATIENCE && this.#starting === 0) this.#grow();
      this.#deal();
    }, PATIENCE / 3);
  }

  /** Without the new worker, the others go on, and a run that none takes meets its deadline. */
  #grow(): void {
    this.#start().catch(() => {});
  }

  #hand(runs: Run<Input, Output>[], lane: Lane): void {
    const [{ deadline }, [{ since, input }]] = [this.limits, runs];
    const batching = runs.length > 1 ? this.batching : undefined;
    for (const run of runs) run.lane = lane;
    // A little after the deadline, by when this side has dropped the worker.
    const timeout = deadline && Math.ceil(Math.max(0, since + deadline - performance.now())) + PATIENCE;
    lane.run(this.job, batching?.join(runs.map(({ input }) => input)) ?? input, timeout).then(
      (output) => (batching?.split(output) ?? [output]).forEach((own, at) => runs[at].resolve(own)),
      (error) => runs.forEach(({ reject }) => reject(error)),
    ).then(() => {
      if (this.#lanes.has(lane)) this.#idle.push(lane);
      this.#deal();
    });
  }

  #giveUp(run: Run<Input, Output>): void {
    if (run.lane) {
      this.#drop(run.lane);
      if (this.#lanes.size < this.limits.workers) this.#grow();
    } else this.#waiting.splice(this.#waiting.indexOf(run), 1);
    run.reject(new Overload(run.lane ? "slow" : "full"));
    this.#deal();
  }

  #drop(lane: Lane): void {
    lane.close();
    this.#lanes.delete(lane);
  }
}
