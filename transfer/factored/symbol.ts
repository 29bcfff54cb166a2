// Joining and hashing the names of cues and traits would take a third of the mapper's time, so they are remembered.

/** The memory is emptied at this size, so that an endless stream of new words cannot fill the machine's. */
const MOST_SYMBOLS = 100_000;

type Part = string | number | boolean;
type Branch = Map<Part | TemplateStringsArray, Branch | string>;

const remembered: Branch = new Map();
let size = 0;

/** A template tag that gives what the plain template would, but the same string object each time. */
export function symbol(template: TemplateStringsArray, ...parts: Part[]): string {
  let branch = remembered;
  let key: Part | TemplateStringsArray = template;
  for (let i = 0; i < parts.length; key = parts[i++]) {
    branch = (branch.get(key) ?? branch.set(key, new Map()).get(key)) as Branch;
  }
  const known = branch.get(key);
  if (known !== undefined) return known as string;
  const text = String.raw({ raw: template }, ...parts);
  branch.set(key, text);
  if (++size % MOST_SYMBOLS === 0) remembered.clear();
  return text;
}
