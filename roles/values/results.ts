// What Recognizers-Text finds, and what is made of it.

/** Recognizers-Text. */
export type Library = typeof import("npm:@microsoft/recognizers-text-suite@1.3.1");

/** One reading, as the library gives it. */
export type Resolution = Partial<Record<"value" | "unit" | "isoCurrency" | "type" | "start" | "end", string>>;

/** What the library finds. `end` is its last letter. */
export interface Result {
  start: number;
  end: number;
  typeName: string;
  resolution?: Resolution & { values?: Resolution[] };
}

/** What some words stand for. There is no `value` if that is in doubt. */
export interface Value {
  type: string;
  value?: string | number;
  unit?: string;
}

/** A value and its place in the message. */
export interface Found extends Value {
  start: number;
  end: number;
  /** Whether it is a date, a time or a duration. */
  isMoment?: boolean;
  /** What it is for a role that looks back. */
  past?: Value;
}
