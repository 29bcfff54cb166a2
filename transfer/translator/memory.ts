// The sentences that training had, each of which comes back as it was translated there. An exported model must give
// the same answers and yet list no sentence, so a translation is sealed with its source: only asking for it opens it.
import { shake256 } from "npm:@noble/hashes@2.5.1/sha3.js";
import { fromUint8Array, toUint8Array } from "npm:js-base64@3.9.11";
import * as v from "npm:valibot@1.6.0";
import { append } from "../../grammar/collections.ts";
import { commonest } from "../../text/counting.ts";
import { Tokeniser, TokeniserSchema } from "../../text/tokeniser.ts";

const LABEL_BYTES = 12;

/** A memory as a model file holds it. */
export const MemorySchema = v.object({
  /** Two sources are the same if this cuts them alike. */
  tokeniser: TokeniserSchema,
  /** The label by which a source finds its translation, and that translation sealed. */
  entries: v.array(v.tuple([v.string(), v.string()])),
});

/** A memory in its stored form. */
export type StoredMemory = v.InferOutput<typeof MemorySchema>;

/** What tells apart the translations of one source. */
export interface Usage {
  context?: string;
  form?: number;
}

type Remembered = Usage & { source: string; target: string };

/** A memory of nothing. */
export const NO_MEMORY: StoredMemory = {
  tokeniser: { composes: true, rules: [["word", "\\S+|\\n"]] },
  entries: [],
};

/**
 * A memory that has also the `written` pairs, in the place of what it had for their sources, and the `derived` ones
 * where no written one has their source. Of several translations, that of the same usage is kept, then the commonest.
 */
export function remembering(
  { tokeniser, entries }: StoredMemory,
  written: readonly Remembered[],
  derived: readonly Remembered[],
): StoredMemory {
  const cutter = new Tokeniser(tokeniser);
  const chosen = new Map<string, string>();
  for (const pairs of [derived, written]) {
    const [own, general] = [new Map<string, string[]>(), new Map<string, string[]>()];
    for (const pair of pairs) {
      keysOf(cutter, pair.source, pair).forEach((key, at) =>
        append(at === 0 ? own : general, key, pair.target.trim())
      );
    }
    for (const [key, targets] of [...general, ...own]) chosen.set(key, commonest(targets)!);
  }
  const sealed = [...chosen].map(([key, target]): [string, string] => {
    const bytes = new TextEncoder().encode(target);
    const stream = streamOf(key, bytes.length);
    return [fromUint8Array(stream.subarray(0, LABEL_BYTES)), fromUint8Array(masked(bytes, stream))];
  });
  return { tokeniser, entries: [...new Map([...entries, ...sealed])].sort(([a], [b]) => a < b ? -1 : 1) };
}

/** Looks sources up. */
export class Memory {
  readonly #cutter: Tokeniser;
  readonly #entries: ReadonlyMap<string, string>;
  /** The last key that it did not have. A message of one line is asked for as both, and hashing takes long. */
  #missed?: string;

  constructor({ tokeniser, entries }: StoredMemory) {
    this.#cutter = new Tokeniser(tokeniser);
    this.#entries = new Map(entries);
  }

  /** The translation that training had for a text, if any. */
  recall(source: string, usage: Usage): string | undefined {
    for (const key of keysOf(this.#cutter, source, usage)) {
      const sealed = key !== this.#missed && this.#entries.get(fromUint8Array(streamOf(key, 0)));
      if (!sealed) {
        this.#missed = key;
        continue;
      }
      const bytes = toUint8Array(sealed);
      return new TextDecoder().decode(masked(bytes, streamOf(key, bytes.length)));
    }
  }
}

/** What a source is filed under, from the most particular to the source alone. */
function keysOf(cutter: Tokeniser, source: string, { context, form }: Usage): string[] {
  const words = cutter.cut(source.trim()).map(({ word }) => word).join(" ");
  const forms = form === undefined ? [words] : [`${words}\0${form}`, words];
  return forms.flatMap((key) => context ? [`${context}\x04${key}`, key] : [key]);
}

/** A label, and then as many bytes as are to be masked. */
function streamOf(key: string, length: number): Uint8Array {
  return shake256(new TextEncoder().encode(key), { dkLen: LABEL_BYTES + length });
}

function masked(bytes: Uint8Array, stream: Uint8Array): Uint8Array {
  return bytes.map((byte, at) => byte ^ stream[LABEL_BYTES + at]);
}
