// From offsets in a sentence to its words. Python counts code points and JavaScript UTF-16 units, which differ
// after an emoji; and a filler may end inside a word, as "Smith" does in "Smith's".
import { InputError, type Place } from "../../text/input_error.ts";
import { joinWords, segment, touchesUnspaced } from "../../text/segments.ts";
import { partOf } from "../../text/tokens.ts";
import { checkLength, type Token, wordKey } from "../../text/words.ts";
import type { Binding, Frame, LabelledSentence } from "../frame.ts";
import { placeOf } from "../typed_text.ts";
import type { Mark } from "./marks.ts";

/** A sentence as it was saved, and its marks. */
export interface MarkedText {
  text: string;
  marks: Mark[];
  place: Place;
}

/** What offsets count: which unit, and whether accents are as they were saved or composed with their letters. */
export interface Counting {
  unit: "UTF-16 units" | "code points";
  composed: boolean;
}

/** Every way of counting. */
export const COUNTINGS: readonly Counting[] = [false, true].flatMap((composed) => [
  { unit: "UTF-16 units", composed },
  { unit: "code points", composed },
]);

/** Whether the way of counting makes a difference to a sentence. */
export function dependsOnCounting({ text, marks }: MarkedText): boolean {
  return marks.length > 0 && (/[\uD800-\uDBFF]/.test(text) || text !== text.normalize("NFC"));
}

/** The countings under which the most offsets hold their fillers, or at least start and end where words do. */
export function likeliestCountings(sentences: readonly MarkedText[], among: readonly Counting[]): Counting[] {
  const telling = sentences.filter(dependsOnCounting);
  const fits = among.map((counting) => {
    let fit = 0;
    for (const sentence of telling) {
      const { text, marks } = recounted(sentence, counting);
      for (const { start, end, filler, text: quoted } of withOffsets(marks)) {
        const held = text.slice(start, end);
        if (!(end <= text.length)) fit -= 4;
        fit += 4 * +(held === (quoted ?? filler)) + +isEdge(text, start) + +isEdge(text, end) +
          +/^[\p{L}\p{N}]/u.test(held) +
          +/[\p{L}\p{N}]$/u.test(held);
      }
    }
    return fit;
  });
  return among.filter((_, i) => fits[i] === Math.max(...fits));
}

/** The words and frame of a sentence. Throws an `InputError` if offsets are wrong, or `countings` disagree on them. */
export function placeMarks(
  sentence: MarkedText,
  countings: readonly Counting[],
): Pick<LabelledSentence, "words" | "frame" | "glued" | "typed"> {
  const { place } = sentence;
  const [{ text, marks }, ...rivals] = dependsOnCounting(sentence)
    ? countings.map((counting) => recounted(sentence, counting))
    : [{ ...sentence, text: sentence.text.normalize("NFC") }];
  if (rivals.some((rival) => JSON.stringify(rival.marks) !== JSON.stringify(marks))) {
    const flags = "--as json-code-points (from Python) or --as json-utf16 (from JavaScript)";
    throw new InputError(`the offsets can be counted in two ways; say which with ${flags}`, place);
  }
  const placed = withOffsets(marks);
  for (const mark of placed) checkOffsets(text, mark, place);
  const edges = [...new Set(placed.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  const whole = segment(text);
  checkLength(whole.map(({ word }) => word), place);
  const tokens: Token[] = [];
  const glued: number[] = [];
  for (const token of whole) {
    const cuts = edges.filter((edge) => token.start < edge && edge < token.end).map((edge) =>
      edge - token.start
    );
    [0, ...cuts].forEach((from, i) => {
      if (i > 0) glued.push(tokens.length);
      tokens.push(partOf(token, from, cuts[i]));
    });
  }
  const toFrame = (marks: Mark[]): Frame =>
    marks.map(({ role, filler, text: quoted, start, end, marker, marks }): Binding => {
      const rest = { ...marker && { marker }, ...marks && { frame: toFrame(marks) } };
      if (start === undefined || end === undefined) return { role, filler: (filler ?? quoted)!, ...rest };
      const held = text.slice(start, end).trim();
      const from = text.indexOf(held, start);
      const own = held && placeOf([from, from + held.length], { tokens });
      if (!own) throw noWord(start, end, place);
      return { role, filler: filler ?? quoted ?? held, ...own, ...rest };
    });
  const words = tokens.map(({ word }) => word);
  return {
    words,
    frame: toFrame(marks),
    ...glued.length > 0 && { glued },
    ...text !== joinWords(words) && { typed: { text, tokens } },
  };
}

type PlacedMark = Mark & { start: number; end: number };

function withOffsets(marks: readonly Mark[]): PlacedMark[] {
  return marks.flatMap((
    mark,
  ) => [...mark.start === undefined ? [] : [mark as PlacedMark], ...withOffsets(mark.marks ?? [])]);
}

/** The sentence in its composed form, with offsets in its UTF-16 units. */
function recounted({ text, marks, place }: MarkedText, { unit, composed }: Counting): MarkedText {
  const counted = composed ? text.normalize("NFC") : text;
  const units = unit === "code points" ? [...counted] : counted.split("");
  const move = (offset?: number) =>
    offset === undefined || offset < 0
      ? offset
      : units.slice(0, offset).join("").normalize("NFC").length + Math.max(0, offset - units.length);
  const moved = (marks: Mark[]): Mark[] =>
    marks.map((mark) => ({
      ...mark,
      start: move(mark.start),
      end: move(mark.end),
      marks: mark.marks && moved(mark.marks),
    }));
  return { text: text.normalize("NFC"), marks: moved(marks), place };
}

/** Whether a word may start or end at a place. */
function isEdge(text: string, at: number): boolean {
  const [before, after] = [text.slice(Math.max(0, at - 4), at), text.slice(at, at + 2)];
  if (/^[\uDC00-\uDFFF\p{M}]/u.test(after)) return false;
  const joins = (kind: string) =>
    new RegExp(`${kind}$`, "u").test(before) && new RegExp(`^${kind}`, "u").test(after);
  return !(joins("\\p{L}") || joins("\\d")) || touchesUnspaced(before, after);
}

/**
 * Offsets that are off by one look like a cut that leaves one letter over, so such a cut needs the filler's word for
 * it.
 */
function checkOffsets(text: string, { start, end, filler, text: quoted }: PlacedMark, place: Place): void {
  if (start < 0 || end <= start || end > text.length) throw noWord(start, end, place);
  const held = text.slice(start, end).trim();
  const squeezed = (text: string) => wordKey(text).replace(/\s|\\n/g, "");
  const isHeld = (said?: string) => said !== undefined && squeezed(said) === squeezed(held);
  if (isHeld(quoted) || isHeld(filler)) return;
  const offsets = `the offsets ${start} to ${end}`;
  const said = quoted ?? filler;
  const cuts = !isEdge(text, start) || !isEdge(text, end);
  if (
    quoted !== undefined || cuts && filler !== undefined && text.includes(filler) && !held.includes(filler)
  ) {
    throw new InputError(`${offsets} hold "${held}", not "${said}"`, place);
  }
  // Korean particles and the s of a plural or a genitive are single letters that do stand after a filler.
  const leavesLetter = !isEdge(text, start) && isEdge(text, start - 1) ||
    !isEdge(text, end) && isEdge(text, end + 1) && !/[s\p{sc=Hangul}]/u.test(text[end]);
  if (leavesLetter) {
    throw new InputError(`${offsets} cut a word: "${held}"; if that is meant, give it as "text" too`, place);
  }
}

function noWord(start: number, end: number, place: Place): InputError {
  return new InputError(`the offsets ${start} to ${end} hold no word of the sentence`, place);
}
