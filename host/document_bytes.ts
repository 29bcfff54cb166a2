// A document's way from bytes and back, in its own encoding.
// Version 1 needs more of node:buffer than Deno 1.41 has, which the binary may run on.
import iconv from "npm:iconv-lite@0.7.4";
import { decoderFor, encodingOf } from "../text/encoding.ts";
import { InputError } from "../text/input_error.ts";
import type { Answer } from "../transfer/documents/drafts.ts";
import {
  type DocumentOptions,
  type FilledDocument,
  type Filling,
  formatOf,
  hasOwnFile,
  startFilling,
} from "../transfer/documents/fill.ts";

/** A file's contents, and what messages call it. */
export interface NamedBytes {
  file: string;
  bytes: Uint8Array;
}

/** A filled document, with its bytes. */
export interface FilledFile extends FilledDocument {
  /** In the encoding that the document came in. */
  bytes: Uint8Array;
}

/** As `startFilling`, for bytes. Markup writes by its number a character that its encoding lacks; other drafts with one are left out. */
export function startFillingBytes(
  model: { readonly kind: string },
  document: NamedBytes,
  { existing: old, ...options }: Omit<DocumentOptions, "file" | "existing"> & { existing?: NamedBytes },
): Omit<Filling, "finish"> & { finish(answers: readonly Answer[]): FilledFile } {
  const source = decoded(document);
  const format = formatOf(source);
  const existing = old && hasOwnFile(format) ? decoded(old) : undefined;
  const { text, bytes, file, encoding } = existing?.text.trim() ? existing : source;
  const filling = startFilling(model, source.text, { ...options, file: source.file, existing });
  // The web reads Latin-1 as Windows-1252, so what was read is written back as that.
  const read = new TextDecoder(encoding).encoding;
  const encode = (own: string) =>
    read === "utf-8" ? new TextEncoder().encode(own) : new Uint8Array(iconv.encode(own, read));
  if (!read.startsWith("utf-")) {
    const again = iconv.encodingExists(read) ? encode(text) : undefined;
    if (again?.length !== bytes.length || again.some((byte, at) => byte !== bytes[at])) {
      throw new InputError(`cannot be written again in ${encoding}; save it with the UTF-8 encoding`, {
        file,
      });
    }
  }
  const lacks = (sign: string) => {
    const own = encode(sign);
    const isOnlyWindows = /^(iso|latin)/i.test(encoding) && own[0] >= 0x80 && own[0] < 0xa0;
    return isOnlyWindows || new TextDecoder(read).decode(own) !== sign;
  };
  const lacking = (own: string) =>
    read.startsWith("utf-") ? [] : [...new Set(own.match(/[^\0-~]/gu))].filter(lacks);
  return {
    ...filling,
    finish(answers) {
      const isMarkup = format !== "gettext";
      const filled = filling.finish(answers, (translation) => {
        const [sign] = isMarkup ? [] : lacking(translation);
        return sign && `has "${sign}", which ${encoding} lacks; save the file with the UTF-8 encoding`;
      });
      const numbered = new Set(isMarkup ? lacking(filled.text).filter((sign) => !text.includes(sign)) : []);
      const written = filled.text.replace(
        /[^\0-~]/gu,
        (sign) => numbered.has(sign) ? `&#${sign.codePointAt(0)};` : sign,
      );
      return { ...filled, text: written, bytes: encode(written) };
    },
  };
}

function decoded({ file, bytes }: NamedBytes): NamedBytes & { text: string; encoding: string } {
  const encoding = encodingOf(bytes);
  return { file, bytes, encoding, text: decoderFor(encoding, file)(bytes) };
}
