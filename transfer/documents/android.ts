// Gives an Android file of translations the resources that it lacks. One without a draft is left out, so the app falls back.
import { pluralCategoriesOf } from "../translator/plurals.ts";
import { contentFor, readResources, type Resource, textOf } from "./android_strings.ts";
import {
  type Document,
  type Draft,
  type Message,
  type NamedText,
  remarkOn,
  type Surroundings,
} from "./document.ts";
import { breakBefore, type Edit, edited, insertion, lineEndOf } from "./edits.ts";
import { Codes, escapeMarkup, hasWords } from "./inline.ts";
import { categoryText } from "./locales.ts";
import { contentOf, tagsOf, withAttributes } from "./xml.ts";

/** A resource that the translations lack. One with nothing to translate has no message. */
interface Gap {
  message?: Message;
  /** Its element, on one line or several. */
  lines(draft?: Draft): string[];
}

/** Reads the source's resources. Those to fill are the translatable ones that the `existing` translations lack. */
export function readAndroid(document: NamedText, { locale, existing }: Surroundings): Document {
  const source = readResources(document);
  const old = existing?.text.trim() ? readResources(existing) : undefined;
  const { text } = old ? existing! : document;
  const { root, resources } = old ?? source;
  const wanted = [...source.resources.values()].filter(({ isTranslatable }) => isTranslatable);
  const gaps = new Map(
    wanted.filter(({ key }) => !old?.resources.has(key)).map((
      own,
    ) => [own.key, gapOf(document.text, own, locale)]),
  );
  const lineEnd = lineEndOf(text);
  const margin = breakBefore(text, [...resources.values()][0]?.element.start ?? 0) || `${lineEnd}    `;
  const step = margin.replace(/[\r\n]/g, "");
  return {
    codes: {},
    messages: [...gaps.values()].flatMap(({ message }) => message ?? []),
    filled(drafts) {
      const content = contentOf(text, root);
      let after = content.start;
      const added = wanted.flatMap(({ key }): Edit[] => {
        const gap = gaps.get(key);
        if (!gap) after = endOfLine(text, resources.get(key)!.element.end);
        const draft = gap?.message && drafts.get(gap.message);
        if (!gap || (gap.message && !draft)) return [];
        const lines = gap.lines(draft).map((line, at, all) =>
          at === 0 || at === all.length - 1 ? line : step + line
        );
        const remark = draft ? [`<!-- ${remarkOn(draft)} -->`] : [];
        return [insertion(after, [...remark, ...lines].map((line) => margin + line).join(""))];
      });
      if (old && added.length === 0) return text;
      const all = added.map(({ text }) => text).join("");
      const namespaces = Object.entries(source.root.attributes).filter(([name]) =>
        name.startsWith("xmlns:") && !root.attributes[name] && all.includes(`${name.slice("xmlns:".length)}:`)
      ).map(([name, value]) => [name, escapeMarkup(value).replaceAll('"', "&quot;")]);
      const [typed, close] = tagsOf(text, root);
      const open = withAttributes(typed, Object.fromEntries(namespaces));
      const inside = old && content.start < content.end
        ? edited(text, added, content.start, content.end)
        : all + lineEnd;
      return text.slice(0, root.start) + open + inside + close + text.slice(root.end);
    },
  };
}

/** A comment on the same line stays with its resource. */
function endOfLine(text: string, offset: number): number {
  const comment = /[ \t]*<!--(?:(?!-->).)*-->(?=[ \t]*[\r\n])/y;
  comment.lastIndex = offset;
  return comment.test(text) ? comment.lastIndex : offset;
}

function gapOf(text: string, { element, line, items }: Resource, locale: string | undefined): Gap {
  const read = items.map((item) => {
    const codes = new Codes();
    return { item, codes, source: textOf(text, item, codes), quantity: item.attributes.quantity };
  });
  const sources = new Map(read.map(({ quantity, source }) => [quantity, source]));
  const isPlural = element.name === "plurals" && read.length > 0;
  const wanted = !isPlural
    ? read.map((own) => ({ ...own, form: undefined }))
    : (pluralCategoriesOf(locale) ?? [...sources.keys()]).map((quantity) => {
      const { from, form } = categoryText(sources, quantity, locale);
      return { ...read.findLast((own) => own.quantity === from)!, quantity, form };
    });
  const asked = wanted.filter(({ source }) => hasWords(source));
  return {
    message: asked.length === 0 ? undefined : {
      line,
      context: element.attributes.name,
      texts: asked.map(({ source, form }) => ({ source, form })),
      faultOf: (translation, at) => asked[at].codes.faultOf(translation),
    },
    lines(draft) {
      const translations = new Map(asked.map((own, at) => [own, draft!.texts[at]]));
      const written = wanted.map((own) => {
        const { item, codes, quantity } = own;
        const [[open, close], { start, end }] = [tagsOf(text, item), contentOf(text, item)];
        const content = translations.has(own)
          ? contentFor(text, item, codes, translations.get(own)!)
          : text.slice(start, end);
        return (isPlural && quantity !== item.attributes.quantity
          ? withAttributes(open, { quantity })
          : open) + content + close;
      });
      const [open, close] = tagsOf(text, element);
      return element.name === "string" ? written : [open, ...written, close];
    },
  };
}
