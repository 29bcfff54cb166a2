// Fills a gettext catalogue or template. A draft is fuzzy, so no program shows it before a person has accepted it.
import { getPluralFormsHeader, hasLang } from "npm:plural-forms@0.5.5";
import { formatKeyword } from "npm:pofile-ts@4.0.3";
import { languageCodeOf } from "../translator/plurals.ts";
import {
  type Document,
  type Draft,
  type Message,
  type NamedText,
  REMARK,
  remarkOn,
  type Surroundings,
} from "./document.ts";
import { type Edit, edited, insertion, lineEndOf } from "./edits.ts";
import { type Catalogue, type Entry, headerValue, readCatalogue } from "./gettext_entries.ts";
import { declaredForms, type Forms, formsOf, textOf } from "./gettext_plurals.ts";

const FOLDING = { foldLength: 79, compactMultiline: false };
/** `msgfmt` lets a plural form leave out the number only if fewer counts than this take it. */
const FEW_COUNTS = 5;
const DIRECTIVE = /%(\d+\$|\(\w+\))?[-+ #0']*[\d*$]*(?:\.[\d*$]*)?(<\w+>|[hlLqjzt]*[a-zA-Z@%])?/g;

/** Reads a catalogue. Its messages are the entries that lack a translation, or a plural form. */
export function readGettext(document: NamedText, { locale }: Surroundings): Document {
  const catalogue = readCatalogue(document);
  const target = languageCodeOf(headerValue(catalogue, "Language"));
  const declared = declaredForms(catalogue, document);
  const hasPlurals = catalogue.entries.some(({ plural }) => plural !== undefined);
  const rule = declared || !hasPlurals ? undefined : usualRule(target ?? locale);
  const forms = declared ?? formsOf(rule ?? "");
  const gaps = catalogue.entries.filter(({ translations }) => translations.includes("")).map((entry) => {
    const count = entry.plural === undefined ? 1 : forms?.length ?? 1;
    const missing = Array.from({ length: count }, (_, form) => form).filter((form) =>
      !entry.translations[form]
    );
    return { entry, count, missing, message: messageOf(entry, missing, forms) };
  }).filter(({ missing }) => missing.length > 0);
  const lineEnd = lineEndOf(document.text);
  return {
    codes: { target },
    messages: gaps.map(({ message }) => message),
    filled(drafts) {
      const edits = gaps.flatMap(({ entry, count, missing, message }) => {
        const draft = drafts.get(message);
        if (!draft) return [];
        const own = entry.fields.filter(({ keyword }) => keyword.startsWith("msgstr"));
        const lines = Array.from(
          { length: Math.max(count, entry.translations.findLastIndex(Boolean) + 1) },
          (_, form) =>
            missing.includes(form)
              ? formatKeyword(
                "msgstr",
                draft.texts[missing.indexOf(form)],
                entry.plural === undefined ? undefined : form,
                FOLDING,
              )
                .filter((line, at) => at === 0 || line !== '""')
              : document.text.slice(own[form].start, own[form].end),
        );
        const text = lines.flat().join(lineEnd);
        return [...marks(entry, draft, lineEnd), { start: own[0].start, end: own.at(-1)!.end, text }];
      });
      if (edits.length === 0) return document.text;
      return edited(document.text, [
        ...headerEdits(catalogue, target ? undefined : locale, rule, lineEnd),
        ...edits,
      ]);
    },
  };
}

/** The `Plural-Forms` that catalogues in a language usually have. */
export function usualRule(locale: string | undefined): string | undefined {
  if (!locale || !hasLang(locale)) return undefined;
  // The library's rules are JavaScript's, with negative counts and `!==`, which gettext's expressions lack.
  const rule = getPluralFormsHeader(locale).replace(/^nplurals = (\d+); plural = /, "nplurals=$1; plural=")
    .replace(/n <= -\d+ \|\| /, "").replace("!==", "!=");
  return formsOf(rule) && `${rule};`;
}

function messageOf(entry: Entry, missing: number[], forms: Forms | undefined): Message {
  const texts = missing.map((form) => textOf(entry, form, forms ?? []));
  const isPrintf = entry.flags.some((flag) => /^(c|objc|python|php|perl|javascript|awk)-format$/.test(flag));
  return {
    line: entry.fields[0].line,
    context: entry.context,
    texts,
    ...entry.plural !== undefined && !forms && { obstacle: "the header has no Plural-Forms" },
    faultOf(translation, at) {
      if (!isPrintf) return undefined;
      const [own, wanted] = [translation, texts[at].source].map(directivesOf);
      const mayOmit = entry.plural !== undefined && forms![missing[at]].length < FEW_COUNTS;
      const isRight = own.every((directive) => wanted.includes(directive)) &&
        (own.length === wanted.length || (mayOmit && own.length === 0));
      return isRight ? undefined : "does not keep the format's directives";
    },
  };
}

/** Each argument that a printf format takes, with its place or name and its type. */
function directivesOf(text: string): string[] {
  const taken = [...text.matchAll(DIRECTIVE)].filter(([, , type]) => type !== "%");
  return [...new Set(taken.map(([, name, type], at) => `${name ?? `${at + 1}$`}${type}`))];
}

/** The remark goes after the translators' comments, and the flag before the earlier `msgid`, as gettext orders them. */
function marks({ comments, fields, flags }: Entry, draft: Draft, lineEnd: string): Edit[] {
  const first = (pattern: RegExp) => comments.find(({ text }) => pattern.test(text));
  const remark = `# ${remarkOn(draft)}`;
  const earlier = comments.find(({ text }) => text.startsWith(`# ${REMARK}`));
  const flagged = comments.findLast(({ text }) => /^\s*#,/.test(text));
  const remarking = earlier
    ? { start: earlier.start, end: earlier.start + earlier.text.length, text: remark }
    : insertion((first(/^\s*#[.:,|]/) ?? fields[0]).start, remark + lineEnd);
  if (flags.includes("fuzzy")) return [remarking];
  return [
    remarking,
    flagged
      ? insertion(flagged.start + flagged.text.indexOf(",") + 1, " fuzzy,")
      : insertion((first(/^\s*#\|/) ?? fields[0]).start, `#, fuzzy${lineEnd}`),
  ];
}

/** A template's header lacks what its translations need: an encoding, a language and a rule for plurals. */
function headerEdits(
  { header }: Catalogue,
  locale: string | undefined,
  rule: string | undefined,
  lineEnd: string,
): Edit[] {
  const old = header?.translations[0] ?? "";
  const isTemplate = !header || /charset=(CHARSET|(US-)?ASCII)\b/i.test(old);
  const values = {
    "Content-Type": isTemplate && "text/plain; charset=UTF-8",
    "Language": isTemplate && locale?.replaceAll("-", "_"),
    "Plural-Forms": rule,
  };
  const lines = old.split("\n").filter(Boolean);
  for (const [name, value] of Object.entries(values).filter(([, value]) => value)) {
    const at = lines.findIndex((line) => line.toLowerCase().startsWith(`${name.toLowerCase()}:`));
    lines[at < 0 ? lines.length : at] = `${name}: ${value}`;
  }
  if (!isTemplate && !rule) return [];
  const text = formatKeyword("msgstr", `${lines.join("\n")}\n`, undefined, { ...FOLDING, foldLength: 0 })
    .filter((line) => line !== '""').join(lineEnd);
  const field = header?.fields.at(-1);
  return [field ? { ...field, text } : insertion(0, ['msgid ""', text, "", ""].join(lineEnd))];
}
