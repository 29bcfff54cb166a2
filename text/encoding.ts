// From a file's bytes to its text, in the encoding that it declares, and otherwise in UTF-8. Nothing is guessed.
import { InputError } from "./input_error.ts";

/** A catalogue's header may follow a long list of its translators. */
const HEAD_BYTES = 65_536;

const DECLARATIONS = [
  /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)/,
  /^(?=\s*<)[^]{0,1024}?<meta\s[^>]{0,200}?charset\s*=\s*["']?([\w.:-]+)/i,
  /^msgstr\s(?:.*[\r\n]+(?=[ \t]*")){0,100}?.{0,20}"Content-Type:[^"]*charset=([\w.:-]+)/im,
];

/** What is written in bytes that could be read as ASCII is not UTF-16, and `CHARSET` is a template's blank. */
const SAYS_NOTHING = /^(charset|(us-)?ascii|utf-?16.*|unicode)$/i;

/** The encoding that some bytes declare by a BOM, an XML declaration, a page's `meta` or a gettext header, or UTF-8. */
export function encodingOf(bytes: Uint8Array): string {
  const head = new TextDecoder("latin1").decode(bytes.subarray(0, HEAD_BYTES));
  if (head.startsWith("ÿþ") || head.startsWith("<\0?\0")) return "UTF-16LE";
  if (head.startsWith("þÿ") || head.startsWith("\0<\0?")) return "UTF-16BE";
  const declared = head.startsWith("ï»¿")
    ? undefined
    : DECLARATIONS.map((own) => own.exec(head)?.[1]).find(Boolean);
  return !declared || SAYS_NOTHING.test(declared) ? "UTF-8" : declared;
}

/**
 * Gives the text of a file's bytes, whole or chunk by chunk, with its BOM. It throws an `InputError` if they are not in
 * that encoding.
 */
export function decoderFor(encoding: string, file: string): (bytes: Uint8Array, stream?: boolean) => string {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  } catch {
    throw new InputError(`its encoding, ${encoding}, is not known; save it with the UTF-8 encoding`, {
      file,
    });
  }
  return (bytes, stream = false) => {
    try {
      const text = decoder.decode(bytes, { stream });
      // UTF-16 without a BOM is valid UTF-8 full of NULs, which no text has.
      if (!text.includes("\0")) return text;
    } catch { /* Reported below. */ }
    throw new InputError(`not ${encoding} text; save it with the UTF-8 encoding`, { file });
  };
}
