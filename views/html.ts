// Markup built from templates in which every interpolated string is escaped, so that users' words stay text.

/** Text that is already HTML or SVG. */
export class Markup {
  constructor(readonly text: string) {}
}

/** What a template may hold. `false` and `undefined` leave nothing. */
export type Content = Markup | string | number | false | undefined | readonly Content[];

/** Controls, lone surrogates and the like, which XML forbids even when they are escaped. */
const UNPRINTABLE = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** The tag of templates. Attribute values must stand in double quotes. */
export function markup(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(literals.reduce((text, literal, i) => text + render(values[i - 1]) + literal));
}

/** A word as a label: printable, on one line, and cut to `most` characters. */
export function shorten(word: string, most = 40): string {
  const letters = [...word.slice(0, 2 * most + 2).replace(UNPRINTABLE, "\uFFFD").replace(/[\t\n\r]/g, " ")];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : letters.join("");
}

/** A number with commas between its thousands. */
export function counted(count: number): string {
  return count.toLocaleString("en");
}

/** Wraps what may be wider than a phone, so that it scrolls by itself, by keyboard too. */
export function scrolling(name: string, content: Content): Markup {
  return markup`<div class="scroll" tabindex="0" role="group" aria-label="${name}">${content}</div>`;
}

/** A table whose first row and first column are headings. On a phone, the rows of a wide one become lists. */
export function table(name: string, [headings, ...rows]: readonly (readonly (string | number)[])[]): Markup {
  const head = headings.map((cell) => markup`<th scope="col">${cell}</th>`);
  const cell = (content: Content, i: number) => markup`<td data-heading="${headings[i + 1]}">${content}</td>`;
  const body = rows.map(([first, ...cells]) =>
    markup`<tr><th scope="row" data-heading="${headings[0]}">${first}</th>${cells.map(cell)}</tr>\n`
  );
  return scrolling(
    name,
    markup`<table${
      headings.length > 3 && markup` class="many-columns"`
    }><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`,
  );
}

/** A list of names and their values. */
export function facts(entries: readonly (readonly [name: string, value: Content])[]): Markup {
  const items = entries.map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  return markup`<dl class="facts">${items}</dl>`;
}

/** A score from 0 to 1, on a bar of that length. */
export function scored(label: Content, score: number): Markup {
  const shown = score.toFixed(2);
  return markup`<p class="scored" style="--level:${shown}">${label} <small>${shown}</small></p>`;
}

/** Says that something is right or wrong, by a sign as well as a colour. */
export function verdict(isGood: boolean, text: Content): Markup {
  return markup`<span class="verdict ${isGood ? "good" : "bad"}">${text}</span>`;
}

/** A chart or a table, above the words that say how to read it. */
export function figure(content: Content, caption: Content): Markup {
  return markup`<figure>${content}<figcaption>${caption}</figcaption></figure>\n`;
}

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === undefined) return "";
  return String(content).replace(UNPRINTABLE, "\uFFFD").replace(
    /[&<>"]/g,
    (sign) => `&#${sign.charCodeAt(0)};`,
  );
}
