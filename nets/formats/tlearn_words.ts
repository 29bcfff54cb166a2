// The words of tlearn's files, in which line ends mean no more than spaces.
import { InputError } from "../../text/input_error.ts";
import { cleanText } from "../../text/lines.ts";

/** A file, read word by word. Letter case does not matter. */
export class Words {
  readonly #words: string[] = [];
  readonly #lines: number[] = [];
  #at = 0;

  constructor(text: string, readonly file: string) {
    // DOS ended a file with Ctrl-Z.
    cleanText(text).replaceAll("\x1a", "").toLowerCase().split("\n").forEach((line, at) => {
      for (const [word] of line.replace(/,[ \t]+/g, ",").matchAll(/[=&]|[^\s=&]+/g)) {
        this.#words.push(word);
        this.#lines.push(at + 1);
      }
    });
  }

  /** How many words are still to come. */
  get left(): number {
    return this.#words.length - this.#at;
  }

  /** Takes the next word if it is one of these. */
  take(...words: string[]): string | undefined {
    return words.includes(this.#words[this.#at]) ? this.#words[this.#at++] : undefined;
  }

  /** Takes the next word, which must be one of these. */
  expect(...words: string[]): string {
    const what = words.map((word) => `"${word}"`).join(" or ");
    return this.#next(what, (word) => words.includes(word));
  }

  number(): number {
    return Number(this.#next("a number", (word) => Number.isFinite(Math.fround(Number(word)))));
  }

  whole(): number {
    return Number(this.#next("a whole number", (word) => /^\d{1,9}$/.test(word)));
  }

  /**
   * A list such as `0,i1-i4,7`, as places in a row of the bias, the `inputs` and the `nodes`, in rising order. With no
   * inputs, a node's place is its number.
   */
  list(inputs: number, nodes: number): number[] {
    const item = "(?:i\\d+(?:-i\\d+)?|\\d+(?:-\\d+)?)";
    const list = this.#next(
      "a list such as 1-3,5",
      (word) => word.split(",").every((part) => RegExp(`^${item}$`).test(part)),
    );
    const places = new Set<number>();
    for (const part of list.split(",")) {
      const isInput = part.startsWith("i");
      const [first, last = first] = part.replaceAll("i", "").split("-").map(Number);
      if (last < first || last > (isInput ? inputs : nodes) || isInput && first === 0) {
        this.fail(`"${part}" is not among ${isInput ? `the ${inputs} inputs` : `1 to ${nodes}`}`);
      }
      for (let number = first; number <= last; number++) {
        places.add(isInput || number === 0 ? number : inputs + number);
      }
    }
    return [...places].sort((a, b) => a - b);
  }

  /** Throws an `InputError` with the line of the last word that was taken. */
  fail(why: string): never {
    throw new InputError(why, { file: this.file, line: this.#lines[Math.max(0, this.#at - 1)] });
  }

  #next(what: string, fits: (word: string) => boolean): string {
    if (this.left === 0) this.fail(`expected ${what}, not the end of the file`);
    const word = this.#words[this.#at++];
    return fits(word) ? word : this.fail(`expected ${what}, not "${word.slice(0, 20)}"`);
  }
}
