// Makes labelled sentences of a corpus's rows, once it is known what each column means.
import type { BadRows } from "../../text/bad_rows.ts";
import { InputError, type Place } from "../../text/input_error.ts";
import { isRecord } from "../../text/json.ts";
import { segmentWords } from "../../text/segments.ts";
import { splitWords, wordKey } from "../../text/words.ts";
import {
  ACTION,
  allBindings,
  type Frame,
  type LabelledSentence,
  roleName,
  withActionOpened,
} from "../frame.ts";
import { entityRole } from "../entities.ts";
import { fromTags, isTag, startsWithInside } from "./bio.ts";
import { fromForm } from "./cogs.ts";
import { NAMES } from "./column_names.ts";
import { parseFrame } from "./frame_text.ts";
import { type Mark, readMarks, textOf } from "./marks.ts";
import { readMarkup } from "./markup.ts";
import type { Meaning } from "./assignment.ts";
import {
  type Counting,
  COUNTINGS,
  dependsOnCounting,
  likeliestCountings,
  type MarkedText,
  placeMarks,
} from "./offsets.ts";
import { countedFrom, isFilled, isTexts, type Source, type SourceRow } from "./source.ts";

/** A row's values by their meaning. What depends on the whole corpus is still open: IOB1, and what offsets count. */
interface Draft extends MarkedText, Pick<SourceRow, "tagPlace"> {
  words?: string[];
  tags?: string[];
  form?: string;
  /** Roles without offsets. */
  frame: Frame;
  intents: string[];
  group?: string;
  /** Whether the offsets are our own, found in the sentence's markup. */
  isMarkup?: boolean;
}

/** The sentences, what was found out about how they are written, and what else they held. */
export interface ReadSentences {
  sentences: LabelledSentence[];
  conventions: string[];
  unused: string[];
}

/** Reads each row, or notes it as bad. Fillers without offsets are not yet located. */
export function readSentences(
  source: Source,
  meanings: Meaning[],
  among: readonly Counting[],
  bad: BadRows,
): ReadSentences {
  const unusedKeys = new Set<string>();
  const rejected: Place[] = [];
  const answer = meanings.indexOf("answer");
  const hasLabels = meanings.some((meaning) => !["sentence", "words", "nothing"].includes(`${meaning}`)) ||
    source.names.some((name) => [...NAMES.roles, ...NAMES.intent].includes(name)) || source.kind === "table";
  const drafts = bad.map(source.rows, (row) => {
    if ((row.values[answer] ?? "accept") !== "accept") return void rejected.push(row.place);
    // Tools leave the key out where a sentence has no roles, but a line with nothing else was never labelled.
    const isBare = row.values.every((_, at) => meanings[at] === "sentence" || meanings[at] === "words");
    if (isBare || !hasLabels) throw new InputError('expected "roles", "tags" or an "intent"', row.place);
    return draftOf(row, meanings, unusedKeys, source.isRasa);
  });
  const iob1 = startsWithInside(drafts.map(({ tags = [] }) => tags));
  const withOffsets = drafts.filter(({ isMarkup }) => !isMarkup);
  const countings = likeliestCountings(withOffsets, among);
  const sentences = bad.map(drafts, (draft) => {
    const sentence = sentenceOf(draft, iob1, draft.isMarkup ? [COUNTINGS[0]] : countings);
    return {
      ...sentence,
      ...draft.group && { group: draft.group },
      ...source.lists && { lists: source.lists },
    };
  });
  return {
    sentences,
    conventions: [
      ...iob1 ? ["fillers start with I- (IOB1)"] : [],
      ...withOffsets.some(dependsOnCounting) ? [`offsets count ${countings[0].unit}`] : [],
    ],
    unused: [
      ...[...unusedKeys].map((key) => `a role's "${key}"`),
      ...countedFrom(rejected, "rejected or ignored row"),
    ],
  };
}

function draftOf(
  { values, place, tagPlace }: SourceRow,
  meanings: Meaning[],
  unusedKeys: Set<string>,
  isRasa?: boolean,
): Draft {
  const draft: Draft = { text: "", marks: [], frame: [], intents: [], place, tagPlace };
  const text = (value: unknown, what: string) => {
    const read = textOf(value);
    if (read === undefined) {
      throw new InputError(`${JSON.stringify(value).slice(0, 60)} cannot be ${what}`, place);
    }
    return read;
  };
  meanings.forEach((meaning, at) => {
    const value = values[at];
    if (meaning === "form") draft.form ||= textOf(value) ?? "";
    if (!isFilled(value)) return;
    if (typeof meaning === "object") {
      for (const filler of [value].flat()) {
        const role = meanings.includes("intent")
          ? entityRole({ entity: meaning.role })
          : roleName(meaning.role);
        draft.frame.push({ role, filler: text(filler, "a filler") });
      }
    } else if (meaning === "sentence" && !draft.isMarkup) {
      draft.text ||= typeof value === "string"
        ? value
        : typeof value === "object"
        ? JSON.stringify(value)
        : `${value}`;
    } else if (meaning === "words") {
      draft.words ??= typeof value === "string"
        ? splitWords(value)
        : [value].flat().map((word) => text(word, "a word"));
    } else if (meaning === "markup") {
      Object.assign(draft, readMarkup(text(value, "a sentence"), place, unusedKeys, isRasa), {
        isMarkup: true,
      });
    } else if (meaning === "intent") {
      draft.intents.push(...intentsOf(value).map((intent) => text(intent, "an intent")));
    } else if (meaning === "case") draft.group = textOf(value);
    else if (meaning === "roles") addRoles(draft, value, unusedKeys);
  });
  draft.text ||= draft.words?.join(" ") ?? "";
  draft.marks = withRoleNames(draft.marks, draft.intents.length > 0);
  return draft;
}

/** Beside an intent, words that are marked as `action` are an entity like any other. */
function withRoleNames(marks: Mark[], hasIntent: boolean): Mark[] {
  return marks.map((mark) => ({
    ...mark,
    role: hasIntent && mark.start !== undefined ? entityRole({ entity: mark.role }) : roleName(mark.role),
    marks: mark.marks && withRoleNames(mark.marks, hasIntent),
  }));
}

/** An intent comes alone, in a list, under `name` or `choices`, or as spaCy's names with a 0 or 1 for each. */
function intentsOf(value: unknown): unknown[] {
  const scores = isRecord(value) ? Object.entries(value) : [];
  if (scores.length > 0 && scores.every(([, score]) => [0, 1, true, false].includes(score as number))) {
    return scores.filter(([, score]) => score).map(([name]) => name);
  }
  return [value].flat().flatMap((item) =>
    isRecord(item) ? item.name ?? item.choices ?? item.label ?? item : item
  ).filter(isFilled);
}

function addRoles(draft: Draft, value: unknown, unusedKeys: Set<string>): void {
  const { place } = draft;
  if (Array.isArray(value) && value.every(Number.isInteger)) {
    const advice =
      'export their names in their place (in Hugging Face datasets, with the feature\'s "int2str")';
    throw new InputError(
      `the tags are numbers, and the file does not say what they stand for; ${advice}`,
      place,
    );
  }
  if (isTexts(value)) draft.tags = value.map((tag) => tag.trim().normalize("NFC"));
  else if (typeof value === "object") {
    const known = new Set(draft.marks.map((mark) => JSON.stringify(mark)));
    draft.marks = draft.marks.concat(
      readMarks(value!, place, unusedKeys).filter((mark: Mark) => !known.has(JSON.stringify(mark))),
    );
  } else {
    const text = textOf(value)!;
    if (!text.includes("=") && splitWords(text).some(isTag)) draft.tags = splitWords(text);
    else draft.frame = draft.frame.concat(parseFrame(text, place));
  }
}

function sentenceOf(draft: Draft, iob1: boolean, countings: readonly Counting[]): LabelledSentence {
  const { text, tags, form, place } = draft;
  const withIntents = (frame: Frame): Frame => {
    const isNew = (intent: string) => !frame.some(({ role, filler }) => role === ACTION && filler === intent);
    return [
      ...[...new Set(draft.intents)].filter(isNew).map((filler) => ({ role: ACTION, filler })),
      ...frame,
    ];
  };
  if (form !== undefined) return fromForm(text, form, place);
  if (tags) {
    const words = draft.words ?? splitWords(text.normalize("NFC"));
    const sentence = fromTags({ words, tags, iob1 }, place, draft.tagPlace);
    if (draft.marks.length > 0 || draft.frame.some(({ role }) => role !== ACTION)) {
      throw new InputError(
        "the row has both tags and other roles; leave one out with --columns NAME=-",
        place,
      );
    }
    return { ...sentence, frame: withIntents([...draft.frame, ...sentence.frame]) };
  }
  const placed = placeMarks(draft, countings);
  const frame = withIntents(withActionOpened([...draft.frame, ...placed.frame]));
  // Offsets count as tags only if every filler is a copy of its words. A lemma is still scored by its text.
  const squeezed = (words: string[]) => wordKey(words.join(""));
  const bindings = allBindings(frame);
  const tagged = bindings.some(({ span }) => span) &&
    bindings.every(({ role, filler, span }) =>
      span
        ? squeezed(segmentWords(filler)) === squeezed(placed.words.slice(span.start, span.end))
        : role === ACTION
    );
  return { ...placed, frame, ...place, ...tagged && { tagged } };
}
