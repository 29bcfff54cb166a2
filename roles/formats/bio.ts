// BIO tags: `B-city` begins a filler, `I-city` continues it, and `O` is outside every filler.
import { Memo } from "../../languages/learned/memo.ts";
import { InputError, type Place } from "../../text/input_error.ts";
import { checkLength } from "../../text/words.ts";
import { ACTION, allBindings, type Frame, type LabelledSentence } from "../frame.ts";

/** `S` and `U` (single), and `E` and `L` (last), come from the BIOES and BILOU schemes. */
const TAG = /^(?:O|([BIESUL])[-_]([^\s=]+))$/i;

/** A corpus has few tags, so its fillers share their roles' names. */
const readTags = new Memo<RegExpExecArray | null>(2000);

/** Whether a text has the form of a tag. */
export function isTag(text: string): boolean {
  return TAG.test(text);
}

/** Whether a corpus starts its fillers with `I-`, as IOB1 and IO do, and not just by a slip here and there. */
export function startsWithInside(corpus: Iterable<readonly string[]>): boolean {
  const starts = { inside: 0, other: 0 };
  for (const tags of corpus) {
    tags.forEach((tag, at) => {
      if (tag.length < 3 || tags[at - 1]?.slice(2) === tag.slice(2)) return;
      starts[/^[IE]/i.test(tag) ? "inside" : "other"]++;
    });
  }
  return starts.inside > 9 * starts.other;
}

/** A sentence as the tagged formats give it. */
export interface TaggedWords {
  words: string[];
  tags: string[];
  intent?: string;
  /** Whether `I-` may start a filler. */
  iob1?: boolean;
}

/** Turns tags into a frame whose Action is the intent. `placeOf` says where the tag of each word stands. */
export function fromTags(
  { words, tags, intent, iob1 }: TaggedWords,
  place: Place,
  placeOf: (word: number) => Place = () => place,
): LabelledSentence {
  checkLength(words, place);
  if (words.length !== tags.length) {
    throw new InputError(`the sentence has ${words.length} words but ${tags.length} tags`, placeOf(0));
  }
  const frame: Frame = intent ? [{ role: ACTION, filler: intent }] : [];
  let openRole: string | undefined;
  tags.forEach((tag, at) => {
    const match = readTags.get(tag, (tag) => TAG.exec(tag));
    if (!match) {
      throw new InputError(
        `"${tag}", on "${words[at]}", is not a tag such as O, B-city or I-city`,
        placeOf(at),
      );
    }
    const [position, role] = [match[1]?.toUpperCase(), match[2]];
    if (position && "IEL".includes(position) && !(iob1 && role !== openRole)) {
      if (role !== openRole) {
        throw new InputError(`stray ${tag} on "${words[at]}": a filler starts with B-${role}`, placeOf(at));
      }
      frame.at(-1)!.filler += ` ${words[at]}`;
      frame.at(-1)!.span!.end++;
    } else if (position) frame.push({ role, filler: words[at], span: { start: at, end: at + 1 } });
    openRole = position === "B" || position === "I" ? role : undefined;
  });
  return { words, frame, tagged: true, ...place };
}

/** One tag for each of `length` words. A word in two roles shows the first, and an intent is left out. */
export function toTags(frame: Frame, length: number): string[] {
  const tags: string[] = new Array(length).fill("O");
  for (const { role, span } of allBindings(frame)) {
    if (!span || tags.slice(span.start, span.end).some((tag) => tag !== "O")) continue;
    const name = role.replace(/\s/g, "_");
    tags.fill(`I-${name}`, span.start, span.end);
    tags[span.start] = `B-${name}`;
  }
  return tags;
}
