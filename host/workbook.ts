// The first sheet of an Excel workbook, as the text of a table. The readers of tables do not wait, and the libraries for
// workbooks do, so the few parts that hold cells are read here with the libraries for ZIP and XML.
import { unzipSync } from "npm:fflate@0.8.4";
import { InputError, located } from "../text/input_error.ts";
import { childrenOf, rootOf, type XmlElement } from "../transfer/documents/xml.ts";

/** The most that a part may hold once it is unpacked. Its tree takes some twenty times as much. */
const MAX_PART_BYTES = 64 * 2 ** 20;
const [MOST_ROWS, MOST_COLUMNS] = [2 ** 20, 2 ** 14];
/** The formats of dates and times that a workbook need not spell out. */
const BUILT_IN: Record<string, string> = {
  14: "d",
  15: "d",
  16: "d",
  17: "d",
  18: "h",
  19: "h",
  20: "h",
  21: "h",
  22: "dh",
};

/** Whether some bytes start as a ZIP file does, which a workbook is. */
export function isWorkbook(bytes: Uint8Array): boolean {
  return [0x50, 0x4b, 3, 4].every((byte, at) => bytes[at] === byte);
}

/** The cells between tabs, with a line for each row. Throws an `InputError` if the bytes are no workbook. */
export function sheetText(bytes: Uint8Array, file: string, warn?: (message: string) => void): string {
  const part = (name: string | undefined) => name === undefined ? undefined : partOf(bytes, name, file);
  const workbook = part("xl/workbook.xml");
  const links = childrenOf(part("xl/_rels/workbook.xml.rels")).map(({ attributes }) => attributes);
  const linked = (isWanted: (link: Record<string, string>) => boolean) =>
    part(links.find(isWanted)?.Target?.replace(/^\/|^/, (root) => root ? "" : "xl/"));
  const [first, ...others] = childrenOf(childrenOf(workbook, "sheets")[0]).map(({ attributes }) => attributes)
    .filter(({ state = "visible" }) => state === "visible");
  const id = Object.entries(first ?? {}).find(([name]) => name.endsWith(":id"))?.[1];
  const sheet = linked(({ Id }) => Id === id);
  if (!sheet) throw new InputError("a ZIP file, but no Excel workbook; save it as .xlsx or CSV", { file });
  if (others.length > 0) {
    warn?.(located(`sheets not used: ${others.map(({ name }) => name).join(", ")}`, { file }));
  }
  const strings = childrenOf(linked(({ Type }) => Type?.endsWith("/sharedStrings"))).map(stringOf);
  const formats = formatsOf(linked(({ Type }) => Type?.endsWith("/styles")));
  const from1904 = ["1", "true"].includes(childrenOf(workbook, "workbookPr")[0]?.attributes.date1904);

  const rows: string[][] = [];
  let line = 0;
  for (const row of childrenOf(childrenOf(sheet, "sheetData")[0], "row")) {
    line = Number(row.attributes.r ?? line + 1);
    let column = 0;
    for (const cell of childrenOf(row, "c")) {
      const { r = "", t: type = "n", s: style = "0" } = cell.attributes;
      column = [...r.replace(/\d+$/, "")].reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0) ||
        column + 1;
      if (!(line >= 1 && line <= MOST_ROWS && column >= 1 && column <= MOST_COLUMNS)) throw damaged(file);
      const value = childrenOf(cell, "v")[0]?.text ?? "";
      if (type === "e") throw new InputError(`the cell ${r} holds the error ${value}`, { file, line });
      const text = type === "inlineStr"
        ? stringOf(childrenOf(cell, "is")[0])
        : value === ""
        ? ""
        : type === "s"
        ? strings[Number(value)]
        : type === "b"
        ? value === "1" ? "TRUE" : "FALSE"
        : type === "n"
        ? numberText(Number(value), formats[Number(style)] ?? "", from1904)
        : value;
      if (text) (rows[line - 1] ??= [])[column - 1] = text;
    }
  }
  // A table may start in any column.
  const left = rows.reduce((least, cells) => Math.min(least, cells.findIndex(Boolean)), MOST_COLUMNS);
  const width = rows.reduce((most, cells) => Math.max(most, cells.length), 0) - left;
  if (rows.length * width > MAX_PART_BYTES) throw new InputError("the sheet has too many cells", { file });
  const quoted = (cell = "") => /["\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return Array.from(
    rows,
    (cells) =>
      cells
        ? Array.from({ length: width }, (_, at) => quoted(cells[left + at]?.replaceAll("\t", " "))).join("\t")
        : "",
  )
    .join("\n");
}

function damaged(file: string): InputError {
  return new InputError("the workbook is damaged", { file });
}

function partOf(bytes: Uint8Array, wanted: string, file: string): XmlElement | undefined {
  let part: Uint8Array | undefined;
  let size = 0;
  try {
    part = unzipSync(bytes, {
      filter: ({ name, originalSize }) => name === wanted && (size = originalSize) <= MAX_PART_BYTES,
    })[wanted];
  } catch {
    throw damaged(file);
  }
  if (size > MAX_PART_BYTES) {
    throw new InputError(`unpacks to more than the limit of ${MAX_PART_BYTES / 2 ** 20} MB; save it as CSV`, {
      file,
    });
  }
  return part && rootOf({ text: new TextDecoder().decode(part), file: `${file} (${wanted})` });
}

/** A string, or its runs of different styles, without the reading aids of Japanese. */
function stringOf(holder: XmlElement | undefined): string {
  return childrenOf(holder, "t", "r").flatMap((own) => own.name.endsWith("r") ? childrenOf(own, "t") : own)
    .map(({ text }) => text).join("")
    .replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

/** The number format of each style, without its colours and literal text. */
function formatsOf(styles: XmlElement | undefined): string[] {
  const listed = (name: string) =>
    childrenOf(childrenOf(styles, name)[0]).map(({ attributes }) => attributes);
  const own = new Map(listed("numFmts").map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  return listed("cellXfs").map(({ numFmtId }) =>
    (own.get(numFmtId) ?? BUILT_IN[numFmtId] ?? "").replace(/"[^"]*"|\[[^\]]*\]|\\./g, "")
  );
}

/** A date is stored as a count of days, and `0011` as 11. Excel shows 15 digits. */
function numberText(value: number, format: string, from1904: boolean): string {
  const [hasDay, hasTime] = [/[dy]/i.test(format), /h/i.test(format)];
  const time = (hasDay || hasTime) &&
    new Date(Date.UTC(1899, 11, 30) + Math.round((value + (from1904 ? 1462 : 0)) * 86_400) * 1000).toJSON();
  if (time) return [hasDay && time.slice(0, 10), hasTime && time.slice(11, 16)].filter(Boolean).join(" ");
  const text = String(Number(value.toPrecision(15)));
  return /^0+$/.test(format) && /^\d+$/.test(text) ? text.padStart(format.length, "0") : text;
}
