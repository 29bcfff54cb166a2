// Tables of patterns in files.
import type { PatternSet } from "../nets/builder/patterns.ts";
import { parsePatterns, type PatternColumns } from "../nets/builder/table.ts";
import { readTableText } from "./tables.ts";

/**
 * Reads a table of patterns from a text file or a workbook, as `parsePatterns` does from a text.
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
export function readPatterns(path: string, options: Omit<PatternColumns, "file"> = {}): PatternSet {
  return parsePatterns(readTableText(path), { ...options, file: path });
}
