// The text of a file that a reader gives the playground.
import { decoderFor, encodingOf } from "../../text/encoding.ts";
import { InputError } from "../../text/input_error.ts";

/** A text area gets slow beyond this, and the command line is the better place. */
const MOST_BYTES = 5_000_000;

/** A file's name and text, both without gzip if it had that. Throws an `InputError` if it is too large, or no text. */
export async function unpacked(given: File): Promise<[name: string, text: string]> {
  const file = given.name;
  if (/\.(xlsx?|ods)$/i.test(file)) {
    throw new InputError("a workbook; save it as CSV, or paste its cells", { file });
  }
  const stream = /\.gz$/i.test(file)
    ? given.stream().pipeThrough(new DecompressionStream("gzip"))
    : given.stream();
  const reader = stream.getReader();
  const pieces: BlobPart[] = [];
  for (let size = 0;;) {
    const { value } = await reader.read().catch(() => {
      throw new InputError("cannot be read to its end", { file });
    });
    if (!value) break;
    pieces.push(value);
    if ((size += value.length) > MOST_BYTES) throw new InputError("larger than the limit of 5 MB", { file });
  }
  const bytes = new Uint8Array(await new Blob(pieces).arrayBuffer());
  // A text area has no other line ends, and what is kept must be what it shows.
  const text = decoderFor(encodingOf(bytes), file)(bytes).replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  return [file.replace(/\.gz$/i, ""), text];
}
