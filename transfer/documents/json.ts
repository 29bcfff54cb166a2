// Gives a JSON file of translations the keys that it lacks. A key without a draft is left out, so the program falls back.
import { InputError } from "../../text/input_error.ts";
import { pluralCategoriesOf } from "../translator/plurals.ts";
import type { Document, Draft, Message, NamedText, SourceText, Surroundings } from "./document.ts";
import { breakBefore, type Edit, edited, insertion, lineEndOf } from "./edits.ts";
import { hasWords } from "./inline.ts";
import {
  type MemberNode,
  membersOf,
  type ObjectNode,
  objectOf,
  pluralsIn,
  textNodeOf,
  textNodesOf,
  type ValueNode,
} from "./json_tree.ts";
import { categoryText } from "./locales.ts";

type Drafts = ReadonlyMap<Message, Draft>;

/** What the translations should have under a key. */
type Wanted =
  & { key: string; old?: MemberNode }
  & ({ inner: Wanted[] } | { written(drafts: Drafts): string | undefined });

/** Reads the source's messages. Those to fill are the ones that the `existing` translations lack, or have empty. */
export function readJson(document: NamedText, { locale, existing }: Surroundings): Document {
  const root = objectOf(document);
  const oldRoot = existing?.text.trim() ? objectOf(existing) : undefined;
  const messages: Message[] = [];

  function ask(context: string, { loc }: ValueNode, texts: SourceText[]): Message {
    // In an ICU message, an apostrophe before an argument makes text of it.
    const quotes = (text: string) => /(?<!')'\{(?!\{)/.test(text);
    const faultOf = (translation: string, at: number) =>
      quotes(translation) && !/'\{/.test(texts[at].source)
        ? "has an apostrophe before an argument"
        : undefined;
    messages.push({ line: loc.start.line, context, texts, faultOf });
    return messages.at(-1)!;
  }

  function wantedIn(source: ObjectNode, target: ValueNode | undefined, path: string): Wanted[] {
    const [members, olds] = [membersOf(source), membersOf(target)];
    const [plurals, done] = [pluralsIn(members), new Set<string>()];
    // FormatJS's translations may be bare strings where its source has descriptions.
    const isBare = [...olds].some(([key, { value }]) =>
      value.type === "String" && members.get(key)?.value.type === "Object"
    );
    const lacks = (key: string) => !olds.has(key) || textNodeOf(olds.get(key)!.value)?.value === "";
    return [...members].flatMap(([key, { value }]): Wanted[] => {
      const [plural, old] = [plurals.get(key), olds.get(key)];
      if (plural) {
        const { stem, type, texts } = plural;
        if (done.has(stem)) return [];
        done.add(stem);
        // In every language, i18next looks for a text for none.
        const categories = [
          ...new Set([
            ...texts.has("zero") ? ["zero"] : [],
            ...pluralCategoriesOf(locale, type) ?? texts.keys(),
          ]),
        ];
        const missing = categories.filter((own) => lacks(stem + own));
        const sources = missing.map((own) => categoryText(texts, own, locale, type));
        const message = sources.some(({ source }) => source) ? ask(path + stem, value, sources) : undefined;
        return categories.map((own) => ({
          key: stem + own,
          old: olds.get(stem + own),
          written: (drafts) => JSON.stringify(message && drafts.get(message)?.texts[missing.indexOf(own)]),
        }));
      }
      if (value.type === "Object" && !textNodeOf(value) && value.members.length > 0) {
        if (!old || old.value.type === "Object") {
          return [{ key, old, inner: wantedIn(value, old?.value, `${path}${key}.`) }];
        }
        throw new InputError(
          `"${path}${key}" has keys of its own in ${document.file}, and here it has none`,
          {
            file: existing!.file,
            line: old.loc.start.line,
          },
        );
      }
      if (!lacks(key)) return [{ key, old, written: () => undefined }];
      const nodes = key === "$schema" ? [] : textNodesOf(value).filter(({ value }) => hasWords(value));
      const message = nodes.length > 0 &&
        ask(path + key, value, nodes.map(({ value }) => ({ source: value })));
      const whole = (old || isBare) && textNodeOf(value) || value;
      const written = (drafts: Drafts) => {
        const texts = message ? drafts.get(message)?.texts : [];
        const edits = texts?.map((text, at) => ({ ...spanOf(nodes[at]), text: JSON.stringify(text) }));
        return edits && edited(document.text, edits, whole.loc.start.offset, whole.loc.end.offset);
      };
      return [{ key, old, written }];
    });
  }

  const wanted = wantedIn(root, oldRoot, "");
  const { text } = oldRoot ? existing! : document;
  const [first] = oldRoot?.members ?? [];
  const model = first
    ? breakBefore(text, first.loc.start.offset)
    : breakBefore(document.text, root.members[0]?.loc.start.offset ?? 0);
  const layout = { text, lineEnd: model && lineEndOf(model), step: model.replace(/[\r\n]/g, "") };
  return {
    codes: {},
    messages,
    filled: (drafts) =>
      edited(
        text,
        oldRoot
          ? editsIn(oldRoot, wanted, drafts, layout, layout.lineEnd)
          : [{ ...spanOf(root), text: objectText(wanted, drafts, layout, layout.lineEnd) ?? "{}" }],
      ),
  };
}

/** The text that is edited, and how it lays out its members. One on a single line has no `lineEnd` and no `step`. */
interface Layout {
  text: string;
  lineEnd: string;
  step: string;
}

function spanOf({ loc }: ValueNode | MemberNode): { start: number; end: number } {
  return { start: loc.start.offset, end: loc.end.offset };
}

/** `margin` is what starts the member's line. */
function memberText(wanted: Wanted, drafts: Drafts, layout: Layout, margin: string): string | undefined {
  const value = "inner" in wanted
    ? objectText(wanted.inner, drafts, layout, margin)
    : wanted.written(drafts)?.replace(/\r\n?|\n/g, layout.lineEnd || "\n");
  return value && `${margin}${JSON.stringify(wanted.key)}: ${value}`;
}

function objectText(all: Wanted[], drafts: Drafts, layout: Layout, margin: string): string | undefined {
  const members = all.flatMap((wanted) => memberText(wanted, drafts, layout, margin + layout.step) ?? []);
  return members.length > 0 ? `{${members.join(",")}${margin}}` : undefined;
}

/** A new member goes after the one that it follows in the source. */
function editsIn(object: ObjectNode, all: Wanted[], drafts: Drafts, layout: Layout, outer: string): Edit[] {
  const [first] = object.members;
  if (!first) {
    const text = objectText(all, drafts, layout, outer);
    return text ? [{ ...spanOf(object), text }] : [];
  }
  const margin = breakBefore(layout.text, first.loc.start.offset);
  const own = margin ? layout : { ...layout, lineEnd: "", step: "" };
  let before: MemberNode | undefined;
  return all.flatMap((wanted): Edit[] => {
    if (!wanted.old) {
      const text = memberText(wanted, drafts, own, margin);
      if (!text) return [];
      return [
        before
          ? insertion(before.loc.end.offset, `,${text}`)
          : insertion(object.loc.start.offset + 1, `${text},`),
      ];
    }
    before = wanted.old;
    if ("inner" in wanted) return editsIn(before.value as ObjectNode, wanted.inner, drafts, own, margin);
    const text = wanted.written(drafts);
    return text ? [{ ...spanOf(textNodeOf(before.value)!), text }] : [];
  });
}
