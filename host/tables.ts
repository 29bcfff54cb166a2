// A file that may hold a table: text, or an Excel workbook.
import { readBytes, savedText } from "./files.ts";
import { isWorkbook, sheetText } from "./workbook.ts";

/** Like `readSavedText`, and gives a workbook's first sheet with tabs between its cells. `warn` hears of other sheets. */
export function readTableText(path: string, warn?: (message: string) => void): string {
  const bytes = readBytes(path);
  return isWorkbook(bytes) ? sheetText(bytes, path, warn) : savedText(bytes, path);
}
