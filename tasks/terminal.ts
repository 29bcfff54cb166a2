// Results go to standard output; notes, warnings and progress to standard error.
const encoder = new TextEncoder();
const CLEAR_LINE = "\r\x1b[K";
const BAR_WIDTH = 24;
let barShown = false;

function write(stream: typeof Deno.stdout, contents: string | Uint8Array): void {
  let bytes = typeof contents === "string" ? encoder.encode(contents) : contents;
  while (bytes.length > 0) bytes = bytes.subarray(stream.writeSync(bytes));
}

/** Users' text must not steer the terminal. The escapes are JSON's, so a line of JSON stays valid. */
function visible(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function clearBar(): void {
  if (barShown) write(Deno.stderr, CLEAR_LINE);
  barShown = false;
}

/** Writes one line of results. Throws `Deno.errors.BrokenPipe` once nobody reads them. */
export function print(line = ""): void {
  clearBar();
  write(Deno.stdout, visible(line) + "\n");
}

/** Writes a document byte for byte, unless a terminal is to show it. */
export function printDocument({ text, bytes }: { text: string; bytes: Uint8Array }): void {
  clearBar();
  write(Deno.stdout, Deno.stdout.isTerminal() ? visible(text.replace(/\r\n?/g, "\n")) : bytes);
}

/** Tells the user something that is not a result. */
export function note(message: string): void {
  clearBar();
  write(Deno.stderr, visible(message) + "\n");
}

/** Reports a problem that does not stop the command. */
export function warn(message: string): void {
  note(`warning: ${message}`);
}

/** Returns a function that shows how far a job is: a bar on a terminal, otherwise a line every few seconds. */
export function progress(label: string): (done: number, total: number, detail?: string) => void {
  const live = Deno.stderr.isTerminal();
  let shownAt = live ? -Infinity : performance.now();
  return (done, total, detail = "") => {
    if (done >= total) return clearBar();
    if (performance.now() - shownAt < (live ? 100 : 5000)) return;
    shownAt = performance.now();
    const count = `${done}/${total} ${detail}`.trimEnd();
    if (!live) return note(`${label}: ${count}`);
    const bar = "#".repeat(Math.round(BAR_WIDTH * done / total)).padEnd(BAR_WIDTH, "-");
    write(Deno.stderr, CLEAR_LINE + `${label} [${bar}] ${count}`.slice(0, Deno.consoleSize().columns - 1));
    barShown = true;
  };
}

/** Lays rows out in columns; the first `textColumns` are flush left and the rest flush right. */
export function formatTable(rows: readonly (readonly string[])[], textColumns = 1): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, i) => widths[i] = Math.max(widths[i] ?? 0, cell.length));
  const pad = (cell: string, i: number) =>
    i < textColumns ? cell.padEnd(widths[i]) : cell.padStart(widths[i]);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
