// Sentence pairs in two JSON or Android files, of which one translates the other under the same keys.
import { InputError } from "../../text/input_error.ts";
import { readResources, textOf } from "../documents/android_strings.ts";
import type { NamedText } from "../documents/document.ts";
import { Codes, hasWords } from "../documents/inline.ts";
import {
  membersOf,
  objectOf,
  pluralsIn,
  textNodeOf,
  textNodesOf,
  type ValueNode,
} from "../documents/json_tree.ts";
import { categoryText, languageOfPath } from "../documents/locales.ts";
import { rootNameOf } from "../documents/xml.ts";
import { type PairOptions, type PairRows, reportUnused, type SentenceRow } from "./rows.ts";

const CATEGORIES = ["zero", "one", "two", "few", "many", "other"];
const ONLY_SOURCE = "untranslated";
const ONLY_TARGET = "not in the source";
const UNEQUAL = "with lists of unequal length";

/** Which sort of file of messages in one language a text is, if any. A structure in JSON has a role and a head. */
export function keyedFormatOf({ text, file }: NamedText): "JSON" | "Android" | undefined {
  if (rootNameOf(text) === "resources") return "Android";
  const isStructure =
    /^\s*\{\s*"(id|parallelId|text|role|head|category|features|children|position)"/.test(text) &&
    /"role"\s*:/.test(text) && /"head"\s*:/.test(text);
  return /\.json$/i.test(file) && /^\s*[{/]/.test(text) && !isStructure ? "JSON" : undefined;
}

/** Pairs the messages of two such files. Their paths may name their languages. Throws an `InputError` if they share none. */
export function pairKeys(
  source: NamedText,
  target: NamedText | undefined,
  options: PairOptions = {},
): PairRows {
  const format = keyedFormatOf(source)!;
  if (!target || keyedFormatOf(target) !== format) {
    throw new InputError(
      `holds one language; name after it the ${format} file that has its translations`,
      source,
    );
  }
  if (options.columns) throw new InputError("a file of keys has no columns to name", { file: source.file });
  const codes = { source: languageOfPath(source.file), target: languageOfPath(target.file) };
  if (codes.source === codes.target) codes.source = codes.target = undefined;
  const unused: string[] = [];
  const rows = (format === "JSON" ? jsonRows : androidRows)(source, target, codes.target, unused)
    .filter((row) => hasWords(row.source) && row.target.trim())
    .map((row) => ({ ...row, source: row.source.trim(), target: row.target.trim() }));
  if (rows.length === 0) {
    throw new InputError(`shares no translated key with ${target.file}`, { file: source.file });
  }
  reportUnused("keys", unused, source.file, options);
  const understood = `${format} messages, paired by their keys with ${target.file}${
    codes.target ? ` (${codes.target})` : ""
  }`;
  return { rows, file: source.file, format: "keys", codes, understood };
}

function jsonRows(
  source: NamedText,
  target: NamedText,
  locale: string | undefined,
  unused: string[],
): SentenceRow[] {
  function rowsIn(own: ValueNode, other: ValueNode, path: string): SentenceRow[] {
    const [members, others] = [membersOf(own), membersOf(other)];
    const plurals = pluralsIn(members);
    const rows = [...members].flatMap(([key, { value }]): SentenceRow[] => {
      const [plural, line] = [plurals.get(key), value.loc.start.line];
      if (plural) {
        const { stem, texts, type } = plural;
        return key !== `${stem}other` ? [] : CATEGORIES.flatMap((category) => {
          const target = textNodeOf(others.get(stem + category)?.value)?.value ?? "";
          others.delete(stem + category);
          const { source, form } = categoryText(texts, category, locale, type);
          return { line, context: path + stem, source, target, form };
        });
      }
      const partner = others.get(key)?.value;
      others.delete(key);
      if (partner && value.type === "Object" && !textNodeOf(value)) {
        return rowsIn(value, partner, `${path}${key}.`);
      }
      const [sources, targets] = [textNodesOf(value), partner ? textNodesOf(partner) : []];
      if (sources.length === targets.length) {
        return sources.map((node, at) => ({
          line,
          context: path + key,
          source: node.value,
          target: targets[at].value,
        }));
      }
      unused.push(partner ? UNEQUAL : ONLY_SOURCE);
      return [];
    });
    others.forEach(() => unused.push(ONLY_TARGET));
    return rows;
  }
  return rowsIn(objectOf(source), objectOf(target), "");
}

function androidRows(
  source: NamedText,
  target: NamedText,
  locale: string | undefined,
  unused: string[],
): SentenceRow[] {
  const [sources, targets] = [source, target].map((document) => readResources(document).resources);
  for (const key of targets.keys()) if (!sources.has(key)) unused.push(ONLY_TARGET);
  return [...sources.values()].filter(({ isTranslatable }) => isTranslatable).flatMap(
    ({ element, key, line, items }) => {
      const partner = targets.get(key);
      const isPlural = element.name === "plurals" && items.length > 0;
      if (!partner || partner.isDraft || (!isPlural && partner.items.length !== items.length)) {
        unused.push(!partner ? ONLY_SOURCE : partner.isDraft ? "marked as drafts" : UNEQUAL);
        return [];
      }
      const read = items.map((item) => {
        const codes = new Codes();
        return { quantity: item.attributes.quantity, source: textOf(source.text, item, codes), codes };
      });
      const texts = new Map(read.map(({ quantity, source }) => [quantity, source]));
      return partner.items.map((item, at): SentenceRow => {
        const plural = isPlural ? categoryText(texts, item.attributes.quantity, locale) : undefined;
        const { source, codes } = plural
          ? read.findLast(({ quantity }) => quantity === plural.from)!
          : read[at];
        const translation = textOf(target.text, item, new Codes(codes));
        return { line, context: element.attributes.name, source, target: translation, form: plural?.form };
      });
    },
  );
}
