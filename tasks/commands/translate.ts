import { type Line, readLines, readText, splitLines, STANDARD_INPUT } from "../../grammar/text/files.ts";
import { InputError, located } from "../../grammar/text/input_error.ts";
import { loadTransferModel, type TransferModel } from "../../transfer/models.ts";
import { conferenceModel } from "../../transfer/translator/default_model.ts";
import { formatPassage } from "../../transfer/translator/passage_text.ts";
import { scoreTranslations } from "../../transfer/translator/scores.ts";
import { languagesOf, translate } from "../../transfer/translator/translate.ts";
import { announceFallback } from "../backend_notice.ts";
import { command } from "../command.ts";
import { text, toggle } from "../flags.ts";
import { note, print, progress, warn } from "../terminal.ts";

export default command({
  operands: "[FILE]",
  description:
    "Translates each line of FILE or standard input: it is parsed, mapped and generated. Without --model\n" +
    "that is from English into German, by a mapper that is trained on the bundled corpus on first use.",
  flags: {
    model: text("MODEL", 'A mapper that "transfer train" made from a table of sentence pairs'),
    reference: text("FILE", "The right translations, one a line; prints exact match and chrF at the end"),
    trace: toggle("Show the parse, each transfer step and the generation before each result"),
  },
  async run([file], { model: path, reference, trace }) {
    const name = file === undefined || file === "-" ? STANDARD_INPUT : file;
    const scored = reference === undefined ? undefined : await readAligned(file, name, reference);
    announceFallback();
    let model = path === undefined ? undefined : loadTransferModel(path);
    if (model) languagesOf(model);
    const outputs: string[] = [];
    for await (const { text, line } of scored?.lines ?? readLines(file)) {
      // Only now, so that a file that cannot be read is reported before any training.
      model ??= await bundledModel();
      const { text: output, warnings, passages } = translate(model, text);
      for (const passage of trace ? passages : []) print(formatPassage(model.mapper, passage));
      for (const warning of warnings) warn(located(warning, { file: name, line }));
      print(output);
      if (scored && text.trim()) outputs.push(output);
    }
    if (!scored) return;
    const scores = scoreTranslations(
      outputs.map((output, i) => ({ output, reference: scored.references[i] })),
    );
    print(`\nsentences    ${scores.sentences}`);
    print(`exact match  ${scores.exact.toFixed(1)}%`);
    print(`chrF         ${scores.chrF.toFixed(1)}`);
  },
});

function bundledModel(): Promise<TransferModel> {
  const show = progress("training");
  return conferenceModel({
    onEpoch({ epoch, lastEpoch }) {
      if (epoch === 1) note("Training the translator on the bundled corpus; it is cached for the next time.");
      show(epoch, lastEpoch);
    },
  });
}

/** Blank lines count on neither side. */
async function readAligned(file: string | undefined, name: string, reference: string) {
  const references = splitLines(readText(reference)).map(({ text }) => text).filter((text) => text.trim());
  const lines: Line[] = [];
  for await (const line of readLines(file)) lines.push(line);
  const sentences = lines.filter(({ text }) => text.trim()).length;
  if (sentences === 0) throw new InputError("holds no sentences to score", { file: name });
  if (sentences !== references.length) {
    throw new InputError(
      `needs one line for each sentence of ${name}: it has ${references.length} for ${sentences}`,
      {
        file: reference,
      },
    );
  }
  return { lines, references };
}
