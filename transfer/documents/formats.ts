// Which format a file's name stands for. This loads no parser.

/** The sorts of document that can be filled. */
export type DocumentFormat = "gettext" | "xliff" | "json" | "android" | "html";

/** The format of each extension. An `.xml` file may also prove to be XLIFF. */
export const EXTENSIONS: ReadonlyMap<string, DocumentFormat> = new Map([
  [".po", "gettext"],
  [".pot", "gettext"],
  [".xlf", "xliff"],
  [".xliff", "xliff"],
  [".json", "json"],
  [".xml", "android"],
  [".html", "html"],
  [".htm", "html"],
]);

/** The format that a file's name says, if it is a document's. */
export function formatOfName(file: string): DocumentFormat | undefined {
  return EXTENSIONS.get(/\.\w+$/.exec(file)?.[0].toLowerCase() ?? "");
}
