// A folder with one sentence a line in `seq.in`, its tags in `seq.out`, and perhaps its intent in `label`.
import { Memo } from "../../languages/learned/memo.ts";
import { InputError } from "../../text/input_error.ts";
import { splitLines } from "../../text/lines.ts";
import { splitWords } from "../../text/words.ts";
import type { Source } from "./source.ts";

/** The files of the folder, any of which may be named in its place. */
export const SEQ_FILES = ["seq.in", "seq.out", "label"];

/** Reads the folder's files, given in the order of `SEQ_FILES`. Blank lines are passed over. */
export function seqSource(files: { file: string; text: string }[]): Source {
  const columns = files.map(({ text }) => splitLines(text).filter(({ text }) => text.trim()));
  const [texts, tags, intents] = columns;
  columns.forEach((lines, at) => {
    if (lines.length === texts.length) return;
    // The first pair of lines that do not fit shows where one went missing.
    const misfit = lines === tags &&
      tags.find(({ text }, i) => splitWords(text).length !== splitWords(texts[i]?.text ?? "").length);
    const line = (misfit || lines[texts.length])?.line ?? (lines.at(-1)?.line ?? 0) + 1;
    throw new InputError(`has ${lines.length} lines for the ${texts.length} sentences of seq.in`, {
      file: files[at].file,
      line,
    });
  });
  // A corpus repeats its words and tags, and one copy of each takes far less memory.
  const copies = new Memo<string>();
  const wordsIn = (text: string) => splitWords(text).map((word) => copies.get(word, String));
  const rows = texts.map(({ text, line }, i) => ({
    values: [wordsIn(text), wordsIn(tags[i].text), intents?.[i].text],
    place: { file: files[0].file, line },
    tagPlace: () => ({ file: files[1].file, line: tags[i].line }),
  }));
  const layout = `words in seq.in, tags in seq.out${intents ? ", intents in label" : ""}`;
  return { format: "a folder", kind: "keys", names: ["words", "tags", "intent"], rows, unused: [], layout };
}
