// The syntax of LENS's text example files (Rohde 1999). Tcl in them is passed over, and never run.
import { InputError } from "../../text/input_error.ts";

/** Some units of a group, or of all inputs or outputs. A value may be NaN, which LENS writes as "-". */
export type Range =
  & { group?: string; line: number }
  & ({ first: number; values: number[] } | { value: number; spans: [first: number, last: number][] | "all" });

/** Times in intervals, and the default and active values of inputs and targets. */
export type Header =
  & Partial<Record<"max" | "min" | "grace", number>>
  & Record<"defI" | "actI" | "defT" | "actT", number>;

/** One step of an example. */
export interface Event extends Header {
  input?: Range[];
  target?: Range[];
}

/** A pattern or sequence. */
export interface Example {
  name?: string;
  frequency?: number;
  events: Event[];
}

type Side = "input" | "target";

const MOST_EVENTS = 2_000_000;
const SETTING = /(max|min|grace|defI|actI|defT|actT):/y;
const REAL = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|-(?=[\s,;{}()[\]]|$)/iy;
const WHOLE = /\d+(?![\d.])/y;
const CLOSERS: Record<string, string> = { "{": "}", "(": ")", "[": "]", '"': '"' };

/** The examples of a file. `skip` hears of each piece of Tcl. Throws an `InputError` with the line of a mistake. */
export function readExamples(
  text: string,
  file: string | undefined,
  skip: (line: number) => void,
): Example[] {
  const scanner = new Scanner(text.replace(/^[^\S\n]*#.*/gm, ""), file, skip);
  // Early files began with the numbers of inputs and targets.
  scanner.match(/\d+(\s+\d+)?/y);
  const header: Header = { defI: 0, actI: 1, defT: 0, actT: 1 };
  while (!scanner.match(/;/y) && (scanner.procedure() || scanner.setting([header])));
  const examples: Example[] = [];
  for (let room = MOST_EVENTS; !scanner.isDone(); room -= examples.at(-1)!.events.length) {
    examples.push(readExample(scanner, header, room));
  }
  if (examples.length === 0) throw new InputError("there are no examples", { file });
  return examples;
}

function readExample(scanner: Scanner, header: Header, room: number): Example {
  const example: Omit<Example, "events"> = {};
  let count = 1;
  for (;;) {
    if (scanner.match(/name:/y)) example.name = scanner.block();
    else if (scanner.match(/freq:/y)) {
      example.frequency = scanner.real();
      if (!(example.frequency >= 0)) scanner.fail("a frequency is a number from 0 up");
    } else if (scanner.sees(WHOLE)) count = Number(scanner.match(WHOLE));
    else if (!scanner.procedure()) break;
  }
  if (count === 0) scanner.fail("an example needs at least one event");
  if (count > room) scanner.fail(`there are more than the limit of ${MOST_EVENTS} events`);
  const events = Array.from({ length: count }, (): Event => ({ ...header }));
  // Values go to the events of the last list in brackets, once for each side, and after that to the next event.
  const next = { input: 0, target: 0 };
  const listed: Partial<Record<Side, number[]>> = {};
  const claim = (side: Side): Event[] => {
    const numbers = listed[side] ?? [next[side]];
    delete listed[side];
    next[side] = Math.max(next[side], numbers.at(-1)! + 1);
    return numbers.map((number) => {
      if (number >= count) {
        scanner.fail(`there are more ${side}s than the ${count} events; is a ";" missing?`);
      }
      if (events[number][side]) scanner.fail(`event ${number} is given a second ${side}`);
      return events[number];
    });
  };
  while (!scanner.match(/;/y)) {
    if (scanner.match(/\[/y)) {
      const numbers = listed.input = listed.target = readEventList(scanner, count);
      const chosen = numbers.map((number) => events[number]);
      while (!scanner.match(/]/y)) {
        if (!scanner.procedure() && !scanner.setting(chosen)) {
          scanner.expected('a setting such as "max:", or "]"');
        }
      }
      continue;
    }
    const [letter] = scanner.match(/[itb]:/iy) ?? scanner.expected('"I:", "T:", "B:", "[" or ";"');
    const [inputs, targets] = [
      /t/i.test(letter) ? [] : claim("input"),
      /i/i.test(letter) ? [] : claim("target"),
    ];
    const ranges = readRanges(scanner, /[itb]/.test(letter), inputs[0]?.actI ?? targets[0].actT);
    for (const event of inputs) event.input = ranges;
    for (const event of targets) event.target = ranges;
  }
  return { ...example, events };
}

function readEventList(scanner: Scanner, count: number): number[] {
  const numbers = new Set<number>();
  for (let item; (item = scanner.match(/\*|\d+(\s*-\s*\d+)?/y));) {
    const [first, last = first] = item === "*" ? [0, count - 1] : item.split("-").map(Number);
    if (last < first || last >= count) scanner.fail(`the events are 0 to ${count - 1}, not ${item}`);
    for (let number = first; number <= last; number++) numbers.add(number);
  }
  return numbers.size > 0 ? [...numbers].sort((a, b) => a - b) : [...Array(count).keys()];
}

function readRanges(scanner: Scanner, isSparse: boolean, active: number): Range[] {
  const ranges: Range[] = [];
  for (let opener: string | undefined = isSparse ? "{" : "(", isImplied = true; opener; isImplied = false) {
    let [group, number]: [string?, number?] = [];
    while (!isImplied && !scanner.match(opener === "{" ? /}/y : /\)/y)) {
      if (scanner.sees(REAL)) number = scanner.real();
      else group = scanner.block() || undefined;
    }
    const { line } = scanner;
    if (opener === "(") {
      const [first, values] = [number ?? 0, [] as number[]];
      if (!(Number.isInteger(first) && first >= 0)) scanner.fail(`there is no unit ${first}`);
      while (scanner.sees(REAL)) values.push(scanner.real());
      if (values.length > 0) ranges.push({ group, line, first, values });
    } else {
      const spans = scanner.match(/\*/y) ? "all" : readSpans(scanner);
      if (spans.length > 0) ranges.push({ group, line, value: number ?? active, spans });
    }
    opener = scanner.match(/[{(]/y);
  }
  return ranges;
}

function readSpans(scanner: Scanner): [number, number][] {
  const spans: [number, number][] = [];
  for (let span; (span = scanner.match(/\d+(\s*-\d+)?(?![\d.])/y));) {
    const [first, last = first] = span.split("-").map(Number);
    if (last < first) scanner.fail(`the units ${span} run backwards`);
    spans.push([first, last]);
  }
  return spans;
}

class Scanner {
  line = 1;
  #at = 0;

  constructor(
    readonly text: string,
    readonly file: string | undefined,
    readonly skip: (line: number) => void,
  ) {}

  isDone(): boolean {
    for (; /\s/.test(this.text[this.#at] ?? ""); this.#at++) if (this.text[this.#at] === "\n") this.line++;
    return this.#at >= this.text.length;
  }

  sees(pattern: RegExp): string | undefined {
    if (this.isDone()) return undefined;
    pattern.lastIndex = this.#at;
    return pattern.exec(this.text)?.[0];
  }

  match(pattern: RegExp): string | undefined {
    const found = this.sees(pattern);
    if (found !== undefined) this.#pass(found.length);
    return found;
  }

  real(): number {
    const written = this.match(REAL) ?? this.expected("a number");
    if (written !== "-" && !Number.isFinite(Math.fround(Number(written)))) {
      this.fail(`${written} is too large`);
    }
    return Number(written);
  }

  /** Reads a setting, if one comes next, into each of the headers. */
  setting(headers: readonly Header[]): boolean {
    const key = this.match(SETTING)?.slice(0, -1) as keyof Header | undefined;
    if (!key) return false;
    const value = this.real();
    // A time that is "-" is left to the set.
    if (!Number.isNaN(value) || /^(def|act)/.test(key)) { for (const header of headers) header[key] = value; }
    return true;
  }

  /** Passes over a piece of Tcl, if one comes next. */
  procedure(): boolean {
    if (!this.match(/proc:/y)) return false;
    this.skip(this.line);
    this.block();
    return true;
  }

  /** A word, or what stands between brackets or quotes, which may hold others. */
  block(): string {
    if (!this.sees(/[{(["]/y)) return this.match(/[^\s{}()[\]"]+/y) ?? this.expected("a name");
    const { text } = this;
    const open = [CLOSERS[text[this.#at]]];
    let end = this.#at + 1;
    for (; open.length > 0; end++) {
      if (end >= text.length) this.fail(`this ${text[this.#at]} is never closed`);
      if (text[end] === "\\") end++;
      else if (text[end] === open.at(-1)) open.pop();
      else if (text[end] in CLOSERS) open.push(CLOSERS[text[end]]);
    }
    const inside = text.slice(this.#at + 1, end - 1);
    this.#pass(end - this.#at);
    return inside;
  }

  expected(what: string): never {
    const found = this.sees(/\S{1,20}/y);
    this.fail(`expected ${what}, not ${found === undefined ? "the end of the file" : `"${found}"`}`);
  }

  fail(why: string): never {
    throw new InputError(why, { file: this.file, line: this.line });
  }

  #pass(length: number): void {
    for (const end = this.#at + length; this.#at < end; this.#at++) {
      if (this.text[this.#at] === "\n") this.line++;
    }
  }
}
