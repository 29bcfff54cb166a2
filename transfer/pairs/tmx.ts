// Sentence pairs in a translation memory (TMX 1.4b). A segment keeps its inline codes, such as {0}, as text.
import { parseXml, XmlElement, XmlError } from "npm:@rgrove/parse-xml@5.0.0";
import { commonestFirst } from "../../text/counting.ts";
import { InputError, located } from "../../text/input_error.ts";
import { checkLengths } from "../../text/lines.ts";
import { languageCodeOf } from "../translator/plurals.ts";
import type { PairOptions, PairRows } from "./rows.ts";

/** Reads the units that have both languages: the header's `srclang` and the one other, unless `columns` names two. */
export function readTmx(text: string, file: string, { columns, onWarning }: PairOptions): PairRows {
  const root = rootOf(text, file);
  let [line, counted] = [1, 0];
  const units = childrenOf(root, "body").flatMap((body) => childrenOf(body, "tu")).map((unit) => {
    for (; counted < unit.start; counted++) if (text[counted] === "\n") line++;
    // Before version 1.3 the attribute was `lang`.
    const variants = childrenOf(unit, "tuv").map((variant) => ({
      language: (variant.attributes["xml:lang"] ?? variant.attributes.lang ?? "").toLowerCase(),
      text: childrenOf(variant, "seg")[0]?.text.trim() ?? "",
    }));
    checkLengths(variants.map(({ text }) => ({ text, line })), file, "segment");
    return { line, id: unit.attributes.tuid, variants };
  });
  if (units.length === 0) throw new InputError("holds no sentence pairs", { file });
  const languages = commonestFirst(units.flatMap(({ variants }) => variants.map(({ language }) => language)));
  const [from, to] = chooseLanguages(
    languages,
    childrenOf(root, "header")[0]?.attributes.srclang,
    file,
    columns,
  );
  const rows = units.flatMap(({ line, id, variants }) => {
    const textsIn = (code: string) =>
      variants.filter(({ language }) => isVariety(language, code)).map(({ text }) => text);
    const [source = ""] = textsIn(from);
    const targets = textsIn(to);
    return (targets.length > 0 ? targets : [""]).map((target) => ({ line, id, source, target }));
  });
  const unused = languages.filter((language) => !isVariety(language, from) && !isVariety(language, to));
  if (unused.length > 0) onWarning?.(located(`languages not used: ${unused.join(", ")}`, { file }));
  return {
    rows,
    file,
    format: "TMX",
    codes: { source: languageCodeOf(from), target: languageCodeOf(to) },
    understood: `a TMX file with ${from} as the source and ${to} as the target`,
  };
}

function rootOf(text: string, file: string): XmlElement {
  try {
    const { root } = parseXml(text, { includeOffsets: true });
    if (root?.name === "tmx") return root;
  } catch (error) {
    if (error instanceof RangeError) throw new InputError("its elements are nested too deeply", { file });
    if (!(error instanceof XmlError)) throw error;
    throw new InputError(`not well-formed XML: ${error.message.split(" (line")[0]}`, {
      file,
      line: error.line,
    });
  }
  throw new InputError("an XML file, but not TMX", { file });
}

function childrenOf({ children }: XmlElement, name: string): XmlElement[] {
  return children.filter((child): child is XmlElement => child instanceof XmlElement && child.name === name);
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
  const source = choices.find((code) => isVariety(declared.toLowerCase(), code)) ?? choices[0];
  const chosen = columns?.map((code) => code.trim().toLowerCase()) ??
    [source, ...choices.filter((code) => code !== source)];
  if (chosen.length === 2 && chosen[0] !== chosen[1] && chosen.every(has)) return chosen;
  const advice = languages.length > 1
    ? `name two, as in --columns ${choices.slice(0, 2)}`
    : "a pair needs two";
  throw new InputError(`its languages are ${languages.join(", ") || "not named"}; ${advice}`, { file });
}
