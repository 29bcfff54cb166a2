// Patterns in files: tables, LENS's examples and tlearn's projects.
import { Gunzip } from "npm:fflate@0.8.4";
import type { PatternSet } from "../nets/builder/patterns.ts";
import { parsePatterns, type PatternColumns } from "../nets/builder/table.ts";
import { type LensOptions, parseLensExamples } from "../nets/formats/lens.ts";
import { parseTlearn, type TlearnProject } from "../nets/formats/tlearn.ts";
import { InputError } from "../text/input_error.ts";
import { exists, MAX_FILE_BYTES, readBytes, readText, savedText } from "./files.ts";
import { readTableText } from "./tables.ts";

const TLEARN_FILE = /\.(cf|data|teach|reset)$/i;
/** Deflate unpacks this much to at most a thousand times as much. */
const PIECE_BYTES = 2 ** 14;

/**
 * Reads patterns from a file: LENS's examples if it ends in `.ex` or `.ex.gz`, those of a tlearn project if it is one of
 * its files, and otherwise a table in a text file or a workbook.
 *
 * @example
 * ```ts
 * import { readPatterns } from "../mod.ts";
 *
 * const path = Deno.makeTempFileSync();
 * Deno.writeTextFileSync(path, "Input;Target\n0 1;0,5\n");
 * console.log(readPatterns(path).patterns);
 * Deno.removeSync(path);
 * // [ { input: [ 0, 1 ], target: [ 0.5 ] } ]
 * ```
 */
export function readPatterns(
  path: string,
  options: Omit<PatternColumns & LensOptions, "file"> = {},
): PatternSet {
  if (/\.bex(\.gz)?$/i.test(path)) {
    throw new InputError("LENS's binary examples are not read; save them as text with saveExamples", {
      file: path,
    });
  }
  if (TLEARN_FILE.test(path) && projectFile(path.replace(TLEARN_FILE, ""), "cf")) return readTlearn(path);
  const isLens = /\.ex(\.gz)?$/i.test(path);
  const read = /\.gz$/i.test(path) ? readPacked : isLens ? readText : readTableText;
  return (isLens ? parseLensExamples : parsePatterns)(read(path), { ...options, file: path });
}

/**
 * Reads a tlearn project, given the path of one of its files or the part that they have in common. It needs a `.cf` and a
 * `.data` file, and uses a `.teach` and a `.reset` file where there is one.
 *
 * @example
 * ```ts
 * import { readTlearn } from "../mod.ts";
 *
 * const folder = Deno.makeTempDirSync();
 * const cf = "NODES: nodes = 1 inputs = 1 outputs = 1 output node is 1 CONNECTIONS: groups = 0 1 from i1 = 2 & 2";
 * Deno.writeTextFileSync(`${folder}/twice.cf`, `${cf} SPECIAL: linear = 1`);
 * Deno.writeTextFileSync(`${folder}/twice.data`, "distributed 1 3");
 * const { network, patterns } = readTlearn(`${folder}/twice`);
 * console.log(network.settle(patterns[0]).output);
 * Deno.removeSync(folder, { recursive: true });
 * // [ 6 ]
 * ```
 */
export function readTlearn(path: string): TlearnProject {
  const name = path.replace(TLEARN_FILE, "");
  const [cf, data] = ["cf", "data"].map((kind) => readText(projectFile(name, kind) ?? `${name}.${kind}`));
  const [teach, reset] = ["teach", "reset"].map((kind) => projectFile(name, kind)).map((file) =>
    file && readText(file)
  );
  return parseTlearn({ cf, data, teach, reset }, { name });
}

/** Old systems wrote names in capitals. */
function projectFile(name: string, extension: string): string | undefined {
  return [extension, extension.toUpperCase()].map((ending) => `${name}.${ending}`).find(exists);
}

/** Unpacks piece by piece, since a small file can hold more than fits into memory. */
function readPacked(file: string): string {
  const bytes = readBytes(file);
  const pieces: Uint8Array[] = [];
  let size = 0;
  const stream = new Gunzip((piece) => size += pieces[pieces.push(piece) - 1].length);
  try {
    for (let at = 0; at < bytes.length && size <= MAX_FILE_BYTES; at += PIECE_BYTES) {
      stream.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length);
    }
  } catch {
    throw new InputError("not a whole gzip file", { file });
  }
  if (size > MAX_FILE_BYTES) {
    throw new InputError(`unpacks to more than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`, { file });
  }
  const whole = new Uint8Array(size);
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return savedText(whole, file);
}
