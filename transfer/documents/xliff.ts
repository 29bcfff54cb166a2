// Fills an XLIFF file. A draft gets the state of a translation that awaits review.
import {
  type Document,
  type Draft,
  type Message,
  type NamedText,
  remarkOn,
  type Surroundings,
} from "./document.ts";
import { breakBefore, type Edit, edited, insertion } from "./edits.ts";
import { hasWords } from "./inline.ts";
import { readUnits, type Segment } from "./xliff_units.ts";
import { childrenOf, contentOf, settingOf, tagsOf, withAttributes } from "./xml.ts";

/** In these states, a target that repeats its source only holds the place. */
const UNTRANSLATED = ["new", "needs-translation", "initial"];
/** In these, a person has decided that an empty target is right. */
const SETTLED = ["final", "signed-off", "reviewed"];
const OWN_STATE = "deepstruct:";

/** Reads an XLIFF 1.2 or 2 file. Its messages are the segments that have no target, or only a copy of the source. */
export function readXliff(document: NamedText, { locale }: Surroundings): Document {
  const { text } = document;
  const { isVersion2, codes, unnamed, segments } = readUnits(document);
  const gaps = segments.filter(isUntranslated).map((segment): [Segment, Message] => {
    const { line, context, form, parts } = segment;
    const texts = parts.map(({ source }) => ({ source, form }));
    return [segment, {
      line,
      context,
      texts,
      faultOf: (translation, at) => parts[at].codes.faultOf(translation),
    }];
  });
  return {
    codes,
    messages: gaps.map(([, message]) => message),
    filled(drafts) {
      const edits = gaps.flatMap(([segment, message]) =>
        drafts.has(message) ? editsFor(text, segment, drafts.get(message)!, isVersion2) : []
      );
      const language = codes.target ?? locale;
      const naming = language && edits.length > 0
        ? unnamed.map((element) =>
          settingOf(text, element, { [isVersion2 ? "trgLang" : "target-language"]: language })
        )
        : [];
      return edited(text, [...naming, ...edits]);
    },
  };
}

function isUntranslated({ element, state, parts }: Segment): boolean {
  const { approved, subState } = element.attributes;
  if (SETTLED.includes(state) || approved === "yes" || !parts.some(({ source }) => hasWords(source))) {
    return false;
  }
  const mayBeCopy = UNTRANSLATED.includes(state) && !subState?.startsWith(OWN_STATE);
  return parts.every(({ source, target }) => !target.trim() || (mayBeCopy && target === source));
}

function editsFor(
  text: string,
  { element, source, target, parts }: Segment,
  draft: Draft,
  isVersion2: boolean,
): Edit[] {
  const { start, end } = contentOf(text, source);
  const sentences = parts.map(({ holder, codes }, at) => ({
    ...contentOf(text, holder),
    text: codes.written(draft.texts[at]),
  }));
  const prefix = element.name.slice(0, element.name.indexOf(":") + 1);
  const space = source.attributes["xml:space"] ? ` xml:space="${source.attributes["xml:space"]}"` : "";
  const [open, close] = target ? tagsOf(text, target) : [`<${prefix}target${space}>`, `</${prefix}target>`];
  const states = {
    state: "needs-review-translation",
    "state-qualifier": draft.fromMemory ? "leveraged-tm" : "leveraged-mt",
  };
  const written = (isVersion2 ? open : withAttributes(open, states)) + edited(text, sentences, start, end) +
    close;
  const gap = breakBefore(text, source.start);
  const placed = target
    ? { start: target.start, end: target.end, text: written }
    : insertion(childrenOf(element, "source", "seg-source").at(-1)!.end, gap + written);
  if (!isVersion2) {
    const note = `<${prefix}note>${remarkOn(draft)}</${prefix}note>`;
    return [placed, insertion(placed.end, gap + note)];
  }
  // Version 2 has no state for "needs review", and a note belongs to a whole unit.
  const subState = `${OWN_STATE}${draft.fromMemory ? "memory" : "draft"}-${draft.confidence.toFixed(2)}`;
  return [settingOf(text, element, { state: "initial", subState }), placed];
}
