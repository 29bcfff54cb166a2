// The rows of a file that cannot be used, reported together so that one pass of mending is enough.
import { InputError, type Place } from "./input_error.ts";

const MOST_SHOWN = 20;

/** What a reader does about rows that it cannot use. */
export interface BadRowHandling {
  /** Go on without them, in place of throwing an `InputError`. */
  skipBad?: boolean;
  /** Is told which rows were left out, and of anything else in the file that was not used. */
  onWarning?: (message: string) => void;
}

/** Collects the faults of a file's rows. */
export class BadRows {
  #count = 0;
  #first: InputError[] = [];

  /** `unit` is what messages call a row. */
  constructor(private readonly unit = "row") {}

  /** How many rows are bad. */
  get count(): number {
    return this.#count;
  }

  /** Notes a bad row. */
  add(reason: string, place: Place): void {
    this.#keep(new InputError(reason, place));
  }

  /** What `read` makes of each row, without the rows for which it throws an `InputError` or gives nothing. */
  map<Row, Value>(rows: Iterable<Row>, read: (row: Row) => Value | undefined): Value[] {
    const values: Value[] = [];
    for (const row of rows) {
      try {
        const value = read(row);
        if (value !== undefined) values.push(value);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.#keep(error);
      }
    }
    return values;
  }

  /**
   * Throws one `InputError` that lists the first twenty faults and counts them all. Under `skipBad` that list is
   * a warning, as long as there are `goodRows` to go on with.
   */
  settle(goodRows: number, { skipBad, onWarning }: BadRowHandling = {}): void {
    if (this.#count === 0) return;
    const [first, ...others] = this.#first;
    const count = `${this.#count} of ${this.#count + goodRows} ${this.unit}s`;
    const shown = this.#count > MOST_SHOWN ? ` (the first ${MOST_SHOWN} are shown)` : "";
    const list = others.map(({ message }) => message);
    if (skipBad && goodRows > 0) {
      return onWarning?.([`left out ${count}${shown}:`, first.message, ...list].join("\n"));
    }
    if (this.#count === 1) {
      throw new InputError(
        first.reason + (goodRows > 0 ? ` (--skip-bad leaves this ${this.unit} out)` : ""),
        first.place,
      );
    }
    const summary = `${count} cannot be used${shown}${
      goodRows > 0 ? "; --skip-bad goes on without them" : ""
    }`;
    throw new InputError([first.reason, ...list, summary].join("\n"), first.place);
  }

  /** Readers find faults in several passes, so the first by line need not be the first found. */
  #keep(fault: InputError): void {
    this.#count++;
    const { file, line = 0 } = fault.place;
    const at = this.#first.findIndex(({ place }) => place.file === file && (place.line ?? 0) > line);
    this.#first.splice(at < 0 ? this.#first.length : at, 0, fault);
    this.#first.splice(MOST_SHOWN);
  }
}
