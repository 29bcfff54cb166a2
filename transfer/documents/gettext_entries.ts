// The entries of a gettext catalogue, each with its place. The library reads an entry, but says neither where one stands
// nor that one is malformed, so the lines are first sorted into entries here.
import { createPoFile, parseItems } from "npm:pofile-ts@4.0.3";
import { type BadRowHandling, BadRows } from "../../text/bad_rows.ts";
import { InputError } from "../../text/input_error.ts";
import { checkLengths, type Line } from "../../text/lines.ts";
import type { NamedText } from "./document.ts";

/** A line without its line end, and the offset at which it starts. */
export interface PlacedLine extends Line {
  start: number;
}

/** A keyword, and the stretch of text that it and its strings take up. */
export interface Field {
  keyword: string;
  line: number;
  start: number;
  end: number;
}

/** An entry that is not obsolete. */
export interface Entry {
  context?: string;
  id: string;
  plural?: string;
  /** One for each `msgstr`. */
  translations: string[];
  flags: string[];
  comments: PlacedLine[];
  fields: Field[];
}

/** A catalogue, read. */
export interface Catalogue {
  header?: Entry;
  /** Without the header, and without those in which translators name themselves. */
  entries: Entry[];
  obsolete: number;
}

const STRING = /"([^"\\]*(?:\\.[^"\\]*)*)"/g;
const KEYWORD = /^\s*(msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d{1,2}\s*\])?)(?![\w[])/;
const CREDITS = /^(translator[-_ ]credits|(NAME|EMAIL) OF TRANSLATORS)$/;

/** Reads a catalogue. Throws an `InputError` that lists the malformed entries. */
export function readCatalogue({ text, file }: NamedText, handling?: BadRowHandling): Catalogue {
  const lines = Array.from(
    text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g),
    ({ 1: text, index }, at): PlacedLine => ({ text, line: at + 1, start: index }),
  );
  checkLengths(lines, file);
  const charset = /^"Content-Type:.*charset=([\w-]+)/im.exec(text)?.[1];
  const read = (block: PlacedLine[]) => entryOf(block, file, charset);
  const bad = new BadRows();
  const all = handling ? bad.map(blocksOf(lines), read) : blocksOf(lines).map(read);
  bad.settle(all.length, handling);
  const isHeader = ({ id, context }: Entry) => id === "" && context === undefined;
  return {
    header: all.find(isHeader),
    entries: all.filter(({ id, context = "" }) => id !== "" && !CREDITS.test(id) && !CREDITS.test(context)),
    obsolete: lines.filter(({ text }) => /^\s*#~\s*msgid\s/.test(text)).length,
  };
}

/** What the header says under a name. */
export function headerValue({ header }: Catalogue, name: string): string | undefined {
  return new RegExp(`^${name}:(.*)`, "im").exec(header?.translations[0] ?? "")?.[1].trim();
}

/** The lines of each entry. Blank lines mean nothing, and the comments before an obsolete entry are its own. */
function blocksOf(lines: readonly PlacedLine[]): PlacedLine[][] {
  const blocks: PlacedLine[][] = [];
  let [block, last]: [PlacedLine[], string] = [[], ""];
  for (const line of lines) {
    const start = /^\s*(#~?|msgctxt|msgid(?!_)|msg|\S)/.exec(line.text)?.[1];
    if (!start) continue;
    const isNext = start[0] === "#" || start === "msgctxt" || (start === "msgid" && last !== "msgctxt");
    if (isNext && last) [block, last] = [[], ""];
    if (start === "#~") block = [];
    else block.push(line);
    if (start[0] === "#") continue;
    if (!last) blocks.push(block);
    if (!last || start.startsWith("msg")) last = start;
  }
  return blocks;
}

function entryOf(lines: PlacedLine[], file: string, charset = "utf-8"): Entry {
  const comments = lines.filter(({ text }) => /^\s*#/.test(text));
  const fields: (Field & { typed: string; hasString?: boolean })[] = [];
  for (const { text, line, start } of lines.slice(comments.length)) {
    const { 0: before = "", 1: keyword } = KEYWORD.exec(text) ?? [];
    if (keyword) fields.push({ keyword: keyword.replace(/\s/g, ""), line, start, end: start, typed: "" });
    const [field, rest] = [fields.at(-1), text.slice(before.length)];
    if (!field || !/^\s*(#.*)?$/.test(rest.replace(STRING, ""))) {
      throw new InputError("expected msgid, msgstr or a string in quotes", { file, line });
    }
    field.typed += Array.from(rest.matchAll(STRING), ([, inside]) => inside).join("");
    field.end = start + text.length;
    field.hasString ||= rest.includes('"');
  }
  const bare = fields.find(({ hasString }) => !hasString);
  if (bare) {
    throw new InputError(`expected a string in quotes after ${bare.keyword}`, { file, line: bare.line });
  }
  checkOrder(fields, file);
  const catalogue = createPoFile();
  parseItems(
    [
      ...comments.map(({ text }) => text).filter((text) => /^\s*#,/.test(text)),
      // The library passes over an entry without an id, such as the header.
      ...fields.map(({ keyword, typed, line }) =>
        `${keyword} "${keyword === "msgid" ? "-" : ""}${withBytesDecoded(typed, charset, { file, line })}"`
      ),
    ],
    catalogue,
    undefined,
  );
  const [{ msgctxt, msgid, msgid_plural, msgstr, flags }] = catalogue.items;
  return {
    context: msgctxt ?? undefined,
    id: msgid.slice(1),
    plural: msgid_plural ?? undefined,
    translations: msgstr,
    flags: Object.keys(flags).map((flag) => flag.trim()),
    comments,
    fields,
  };
}

function checkOrder(fields: readonly Field[], file: string): void {
  const has = (name: string) => fields.some(({ keyword }) => keyword === name);
  const expected = [
    ...has("msgctxt") ? ["msgctxt"] : [],
    "msgid",
    ...has("msgid_plural") ? ["msgid_plural", ...fields.map((_, form) => `msgstr[${form}]`)] : ["msgstr"],
  ];
  const wrong = fields.findIndex(({ keyword }, at) => keyword !== expected[at]);
  if (wrong < 0 && fields.at(-1)!.keyword.startsWith("msgstr")) return;
  const reason = wrong < 0
    ? `expected ${expected[fields.length]} after this`
    : `expected ${expected[wrong] ?? "msgid"}, and not ${fields[wrong].keyword}`;
  throw new InputError(reason, { file, line: fields.at(wrong)!.line });
}

/** An escape such as `\303` is a byte in the catalogue's encoding, where the library would take it for a character. */
function withBytesDecoded(typed: string, charset: string, place: { file: string; line: number }): string {
  return typed.replace(/((?:\\[23][0-7]{2}|\\x[89a-f][\da-f])+)|\\./gi, (escape, run?: string) => {
    if (!run) return escape;
    const bytes = run.split("\\").slice(1).map((byte) => Number(`0${/^x/i.test(byte) ? "" : "o"}${byte}`));
    try {
      return new TextDecoder(charset.replace(/^CHARSET$/, "utf-8"), { fatal: true }).decode(
        Uint8Array.from(bytes),
      );
    } catch {
      throw new InputError(`${run} is no character in ${charset}`, place);
    }
  });
}
