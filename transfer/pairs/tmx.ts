// Sentence pairs in a translation memory (TMX 1.4b). A segment keeps its inline codes, such as {0}, as text.
import { commonest, commonestFirst } from "../../text/counting.ts";
import { InputError, located } from "../../text/input_error.ts";
import { checkLengths } from "../../text/lines.ts";
import { lineFinder } from "../documents/edits.ts";
import { isSameLanguage } from "../documents/locales.ts";
import { childrenOf, rootOf, XmlElement, XmlText } from "../documents/xml.ts";
import { languageCodeOf } from "../translator/plurals.ts";
import type { PairOptions, PairRows } from "./rows.ts";

/** Reads the units that have both languages: the one that most have as `srclang` and the one other, unless `columns` names two. */
export function readTmx(text: string, file: string, { columns, onWarning }: PairOptions): PairRows {
  const [root, lineOf] = [rootOf({ text, file }), lineFinder(text)];
  if (root.name !== "tmx") throw new InputError("an XML file, but neither TMX nor XLIFF", { file });
  const usual = childrenOf(root, "header")[0]?.attributes.srclang;
  const units = childrenOf(root, "body").flatMap((body) => childrenOf(body, "tu")).map((unit) => {
    const line = lineOf(unit.start);
    // Before version 1.3 the attribute was `lang`.
    const variants = childrenOf(unit, "tuv").map((variant) => ({
      language: codeOf(variant.attributes["xml:lang"] ?? variant.attributes.lang),
      text: textOf(childrenOf(variant, "seg")[0]).replace(
        /(\s?)\0+(\s?)/g,
        (_, before, after) => before || after || " ",
      ).trim(),
    }));
    checkLengths(variants.map(({ text }) => ({ text, line })), file, "segment");
    return { line, id: unit.attributes.tuid, source: codeOf(unit.attributes.srclang ?? usual), variants };
  });
  if (units.length === 0) throw new InputError("holds no sentence pairs", { file });
  const languages = commonestFirst(units.flatMap(({ variants }) => variants.map(({ language }) => language)));
  const declared = commonest(
    units.map(({ source }) => source).filter((source) => source && source !== "*all*"),
  );
  const [from, to] = chooseLanguages(languages, declared, file, columns);
  for (const code of [from, to]) {
    const varieties = languages.filter((language) => isVariety(language, code));
    const named = varieties.filter((language) => language !== code);
    // Regions may be taken together, if that is asked for. Scripts may not.
    const areScripts = varieties.some((language) => !isSameLanguage(language, varieties[0]));
    if (!areScripts && (columns || code === from || named.length < 2)) continue;
    const example = [from, to].map((own) => own === code ? named[0] : own);
    throw new InputError(`it has ${varieties.join(" and ")}; say which, as in --columns ${example}`, {
      file,
    });
  }
  const rows = units.flatMap(({ line, id, variants }) => {
    const textsIn = (code: string) =>
      variants.filter(({ language }) => isVariety(language, code)).map(({ text }) => text);
    const [source = ""] = textsIn(from);
    const targets = textsIn(to);
    return (targets.length > 0 ? targets : [""]).map((target) => ({ line, id, source, target }));
  });
  // `zh` alone would stand for another script than `zh-tw`.
  const inFull = (code: string) =>
    languages.find((own) => isVariety(own, code) && !isSameLanguage(own, code)) ?? code;
  const unused = languages.filter((language) => !isVariety(language, from) && !isVariety(language, to));
  if (unused.length > 0) onWarning?.(located(`languages not used: ${unused.join(", ")}`, { file }));
  return {
    rows,
    file,
    format: "TMX",
    codes: { source: languageCodeOf(inFull(from)), target: languageCodeOf(inFull(to)) },
    understood: `a TMX file with ${from} as the source and ${to} as the target`,
  };
}

function codeOf(typed = ""): string {
  return typed.trim().toLowerCase().replaceAll("_", "-");
}

/** An empty placeholder, such as a line break, keeps words apart. A NUL marks its place. */
function textOf(element: XmlElement | undefined): string {
  if (element && ["ph", "ut"].includes(element.name) && !element.text) return "\0";
  return (element?.children ?? []).map((node) =>
    node instanceof XmlElement ? textOf(node) : node instanceof XmlText ? node.text : ""
  ).join("");
}

/** `en-gb` is a variety of `en`, and of itself. */
function isVariety(language: string, code: string): boolean {
  return language === code || language.startsWith(`${code}-`);
}

function chooseLanguages(
  languages: string[],
  declared = "",
  file: string,
  columns?: readonly string[],
): string[] {
  const has = (code: string) => languages.some((language) => isVariety(language, code));
  const bases = [...new Set(languages.map((language) => language.split("-")[0]))];
  // Two varieties of one language are a pair too.
  const choices = bases.length > 1 ? bases : languages;
  const source = choices.find((code) => isVariety(declared, code)) ?? choices[0];
  const chosen = columns?.map(codeOf) ??
    [source, ...choices.filter((code) => code !== source)];
  if (chosen.length === 2 && chosen[0] !== chosen[1] && chosen.every(has)) return chosen;
  const advice = languages.length > 1
    ? `name two, as in --columns ${choices.slice(0, 2)}`
    : "a pair needs two";
  throw new InputError(`its languages are ${languages.join(", ") || "not named"}; ${advice}`, { file });
}
