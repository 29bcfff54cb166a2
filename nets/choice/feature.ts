// Features, such as "word<TAB>dog". Joining their names would take half of a network's time, so a feature is known
// by a hash that is taken straight from its parts. Its name is joined only when training first meets it.

/** Start the names that `indirect` and `primary` give. */
export const [INDIRECT, PRIMARY] = ["~", "!"];

type Part = string | number | boolean;

/** Two 32-bit hashes of a text. Together they make it safe to take equal hashes for equal texts. */
export interface Hashes {
  low: number;
  high: number;
}

/** The fixed texts of a feature's name, with the hashes of the first, which is most of the name. */
interface Template extends Hashes {
  texts: readonly string[];
}

/** Goes on to the hashes of the same text with `more` after it. */
function append(hashes: Hashes, more: string): void {
  let { low, high } = hashes;
  for (let i = 0; i < more.length; i++) {
    const code = more.charCodeAt(i);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul((high << 5 | high >>> 27) ^ code, 0x9e3779b1);
  }
  hashes.low = low;
  hashes.high = high;
}

function newTemplate(texts: readonly string[]): Template {
  const template = { low: 0x811c9dc5 | 0, high: 0x2545f491, texts };
  append(template, texts[0]);
  return template;
}

/** Something that holds of a question or an option. Its name has the form `KIND<TAB>VALUE`. */
export class Feature implements Hashes {
  low = 0;
  high = 0;

  /** The feature whose name is the template's texts with `parts` between them. */
  constructor(private readonly template: Template, private readonly parts: readonly Part[]) {
    this.low = template.low;
    this.high = template.high;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      append(this, typeof part === "string" ? part : String(part));
      append(this, template.texts[i + 1]);
    }
  }

  /** The feature with this name. */
  static named(name: string): Feature {
    return new Feature(newTemplate([name]), []);
  }

  get name(): string {
    return String.raw({ raw: this.template.texts }, ...this.parts);
  }
}

/** One for each place in the code that names a feature. */
const templates = new Map<TemplateStringsArray, Template>();

function templateOf(mark: string, texts: TemplateStringsArray): Template {
  return templates.get(texts) ??
    templates.set(texts, newTemplate([mark + texts[0], ...texts.slice(1)])).get(texts)!;
}

/** A template tag that gives the feature whose name the plain template would give. */
export function feature(texts: TemplateStringsArray, ...parts: Part[]): Feature {
  return new Feature(templateOf("", texts), parts);
}

/**
 * Like `feature`, for an output feature that is scored by its bias and the hidden layer alone, which is far cheaper.
 */
export function indirect(texts: TemplateStringsArray, ...parts: Part[]): Feature {
  return new Feature(templateOf(INDIRECT, texts), parts);
}

/**
 * Like `feature`, for an input feature that is trusted above others and never dropped out. Only these learn exceptions.
 */
export function primary(texts: TemplateStringsArray, ...parts: Part[]): Feature {
  return new Feature(templateOf(PRIMARY, texts), parts);
}
