// Fills a document that is in a file, on several cores if it is long.
import { InputError } from "../text/input_error.ts";
import { cleanText } from "../text/lines.ts";
import type { Answer, DraftOptions, Question } from "../transfer/documents/drafts.ts";
import { type DocumentOptions, formatOf } from "../transfer/documents/fill.ts";
import { languageOfPath } from "../transfer/documents/locales.ts";
import { readPo } from "../transfer/pairs/po.ts";
import { readXliffPairs } from "../transfer/pairs/xliff.ts";
import { isMapper, type Translator } from "../transfer/translator/translate.ts";
import type { FilledFile, NamedBytes } from "./document_bytes.ts";
import { draftJob } from "./document_job.ts";
import { exists, readBytes, savedText } from "./files.ts";
import { poolFor } from "./workers/model_jobs.ts";
import { usableWorkers } from "./workers/parallel.ts";

/** What `translateFile` takes. */
export interface FileOptions extends Omit<DocumentOptions, "file" | "existing"> {
  /** Where the result is meant to go. For JSON and Android, the translations that are there are kept. */
  out?: string;
  /** The most threads, this one included; by default one for each core, up to eight. */
  workers?: number;
  /** Is told how many of the messages are done. */
  onProgress?: (done: number, total: number) => void;
}

/** A worker takes about as long to load the model and warm up as to translate so many characters. */
const CHARACTERS_FOR_A_WORKER = 16_000;
const MOST_WORKERS = 8;
/** How many messages are taken at a time. While this thread is at work, a worker that is done must wait for more. */
const AT_A_TIME = { here: 4, worker: 25 };

/**
 * As `translateDocument`, for a file in any encoding that it declares. It writes nothing. Rejects with an `InputError` if
 * saving the result as `out` would lose a translation that is there.
 */
export async function translateFile(
  model: { readonly kind: string },
  file: string,
  { out, workers = Math.min(usableWorkers(), MOST_WORKERS), onProgress, ...options }: FileOptions = {},
): Promise<FilledFile> {
  const { startFillingBytes } = await import("./document_bytes.ts");
  const document = { file, bytes: readBytes(file) };
  const existing = out !== undefined && exists(out) ? { file: out, bytes: readBytes(out) } : undefined;
  const locale = options.locale ?? languageOfPath(out ?? "");
  const { questions, options: drafting, finish } = startFillingBytes(model, document, {
    ...options,
    locale,
    existing,
  });
  if (existing && out !== file) checkNothingLost(document, existing);
  const characters = questions.flatMap(({ texts }) => texts).reduce(
    (sum, { source }) => sum + source.length,
    0,
  );
  // Each worker would train a guesser of its own.
  const worth = options.guess && isMapper(model as Translator)
    ? 1
    : Math.floor(characters / CHARACTERS_FOR_A_WORKER);
  return finish(
    await answersTo(model as Translator, questions, drafting, Math.min(workers, worth), onProgress),
  );
}

/** This thread has the model already, so it starts while the workers load theirs. */
async function answersTo(
  model: Translator,
  questions: readonly Question[],
  options: DraftOptions,
  threads: number,
  onProgress: FileOptions["onProgress"],
): Promise<Answer[]> {
  const answers = new Array<Answer>(questions.length);
  let [taken, done] = [0, 0];
  async function work(count: number, run: (some: Question[]) => Promise<Answer[]>): Promise<void> {
    while (taken < questions.length) {
      const from = taken;
      const own = await run(questions.slice(from, taken += count));
      own.forEach((answer, at) => answers[from + at] = answer);
      onProgress?.(done += own.length, questions.length);
    }
  }
  const answer = await draftJob.prepare(model, options);
  const pool = threads > 1 ? poolFor(draftJob, model, options, { workers: threads - 1 }) : undefined;
  try {
    await Promise.all([
      ...Array.from({ length: threads - 1 }, () => work(AT_A_TIME.worker, (some) => pool!.run(some))),
      work(AT_A_TIME.here, async (some) => {
        if (pool) await new Promise((resolve) => setTimeout(resolve));
        return some.map(answer);
      }),
    ]);
    return answers;
  } finally {
    taken = questions.length;
    pool?.close();
  }
}

/** A catalogue takes the place of the one that was there, so it must have all of that one's finished translations. */
function checkNothingLost(document: NamedBytes, existing: NamedBytes): void {
  const textOf = ({ file, bytes }: NamedBytes) => ({ file, text: cleanText(savedText(bytes, file)) });
  const source = textOf(document);
  const format = formatOf(source);
  if ((format !== "gettext" && format !== "xliff") || existing.bytes.length === 0) return;
  const [own, old] = [source, textOf(existing)].map(({ text, file }) =>
    (format === "gettext" ? readPo : readXliffPairs)(text, file, {}).rows
  );
  const kept = new Set(own.map(({ source, target }) => `${source}\0${target}`));
  const lost = old.find(({ source, target }) => !kept.has(`${source}\0${target}`));
  if (!lost) return;
  const merge = format === "gettext" ? " with msgmerge" : "";
  throw new InputError(
    `this translation is not in ${document.file}, and would be lost; merge the two${merge} and fill that, or name another --out`,
    { file: existing.file, line: lost.line },
  );
}
