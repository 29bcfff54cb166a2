// A text area with numbered lines, and mistakes that lead to theirs.
import { InputError } from "../../text/input_error.ts";
import { type Content, markup } from "../html.ts";
import { inPageTerms } from "../playground/messages.ts";
import { fill, find, messageOf } from "./dom.ts";

/** The `.editor` of a part of the playground. */
export class Editor {
  readonly area: HTMLTextAreaElement;
  readonly #numbers: HTMLElement;

  constructor(part: HTMLElement) {
    this.area = find(part, ".editor textarea");
    this.#numbers = find(part, ".editor pre");
    this.area.addEventListener("input", () => this.#number());
    this.area.addEventListener("scroll", () => this.#numbers.scrollTop = this.area.scrollTop);
    part.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.line) this.#select(Number(target.dataset.line));
    });
    this.#number();
  }

  get text(): string {
    return this.area.value;
  }

  set text(text: string) {
    this.area.value = text;
    this.#number();
  }

  /** A failure's message. If it has a line, that is marked, and a button goes there. */
  problem(error: unknown): Content {
    const { line } = error instanceof InputError ? error.place : { line: undefined };
    this.#number(line);
    // Messages call a text without a file "input".
    const message = inPageTerms(line ? (error as InputError).reason : messageOf(error)).replace(
      /^input:(\d+):/gm,
      "Line $1:",
    );
    return markup`<p class="warning" role="alert">${
      line && markup`<button type="button" data-line="${line}">Line ${line}</button> `
    }${message.replace(/^input: /, "The text ")}</p>`;
  }

  #number(wrong?: number): void {
    const lines = this.text.split("\n").map((_, i) =>
      i + 1 === wrong ? markup`<mark>${i + 1}</mark>\n` : `${i + 1}\n`
    );
    fill(this.#numbers, lines);
    this.#numbers.scrollTop = this.area.scrollTop;
  }

  #select(line: number): void {
    const lines = this.text.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    this.area.focus();
    this.area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.area.scrollTop = this.area.scrollHeight * (line - 3) / lines.length;
  }
}
