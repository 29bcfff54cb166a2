// How a plain translator does on the seventh of a corpus that it was not trained on, and whether it knows how well.
import { basename } from "node:path";
import { readSentenceRows } from "../../host/pairs.ts";
import { scoreTranslations } from "../../languages/text_scores.ts";
import { trainPlainModel } from "../../models/kinds/plain.ts";
import { formatTable } from "../../tasks/terminal.ts";
import { translate } from "../../transfer/translator/translate.ts";
import type { Benchmark } from "./measure.ts";

const mean = (numbers: number[]) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;

function correlation(one: number[], other: number[]): number {
  const [a, b] = [one, other].map((own) => {
    const centre = mean(own);
    return own.map((each) => each - centre);
  });
  const product = (x: number[], y: number[]) => mean(x.map((each, at) => each * y[at]));
  return product(a, b) / Math.sqrt(product(a, a) * product(b, b));
}

const benchmark: Benchmark = {
  operands: "PAIRS...",
  description:
    "The plain translator's chrF, withholding and confidence on every seventh message of each file",
  async run(files) {
    const table = [["", "messages", "chrF", "withheld", "from memory", "correlation", "confidence - chrF"]];
    for (const file of files) {
      const { rows, codes } = readSentenceRows([file]);
      // The plural forms of a message share its line.
      const messages = [...Map.groupBy(rows, ({ line }) => line).values()];
      const model = await trainPlainModel(messages.filter((_, at) => at % 7 !== 3).flat(), { codes });
      const results = messages.filter((_, at) => at % 7 === 3).flat()
        .filter(({ source, target, form }) => form === undefined && !/[\n\t]/.test(source + target))
        .map(({ source, target, context }) => {
          const translation = translate(model, source, { context });
          return { ...translation, output: translation.text, reference: target };
        });
      const drafts = results.filter(({ text, fromMemory }) => text && !fromMemory);
      const confidences = drafts.map(({ confidence }) => confidence);
      const scores = drafts.map((draft) => scoreTranslations([draft]).chrF / 100);
      table.push([
        basename(file),
        `${results.length}`,
        scoreTranslations(results).chrF.toFixed(1),
        `${results.filter(({ text }) => !text).length}`,
        `${results.filter(({ fromMemory }) => fromMemory).length}`,
        correlation(confidences, scores).toFixed(2),
        (mean(confidences) - mean(scores)).toFixed(2),
      ]);
    }
    console.log(formatTable(table));
  },
};

export default benchmark;
