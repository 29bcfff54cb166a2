// The paper's mapper for others to have. Its lexicons are filled as the words first come, and so read like its training
// pairs. An export numbers their rows and columns afresh. Words that shared a unit still do, so no answer changes.
import type * as v from "npm:valibot@1.6.0";
import type { Cooccurrence } from "../../nets/information_network.ts";
import { reorderedRows, sortedApartFromRivals, sortedOrder } from "../../nets/reordering.ts";
import { storedDetails, type StoredModel, storedTensor } from "../../nets/stored_model.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import { append } from "../../grammar/collections.ts";
import { Details } from "./model.ts";
import { MOST_HEADS } from "./network.ts";
import { cellOf, lexicalUnits, NIL } from "./representation.ts";

/** Fills a cell that has no word, with the cell's number after it. */
const VACANT = `${NIL}vacant `;

/** A lexicon in another order, and for each of its units the one whose weights it takes over. */
interface Rearranged {
  words: string[];
  formerUnits: ReadonlyMap<string, string>;
}

/** A mapper that gives the same answers, and has no words in the order of its training. */
export function packMapper(stored: StoredModel): StoredModel {
  const details = storedDetails(stored, Details);
  const { lexicons, settings } = details;
  const isLocal = settings.wordCode === "local";
  const source = isLocal
    ? { words: lexicons.source.toSorted(), formerUnits: new Map() }
    : rearranged(lexicons.source);
  const target = rearranged(lexicons.target);
  const tensors = new Map(stored.tensors);
  const networks = details.networks.map((network): v.InferOutput<typeof Details>["networks"][number] => {
    const { category, directUnits, outputs, heads, headCounts } = network;
    const slotUnits = isLocal ? network.slotUnits.toSorted() : network.slotUnits;
    const move = (connection: string, before: string[], after: string[], { formerUnits }: Rearranged) => {
      const name = `${category}.${connection}.weights`;
      const weights = storedTensor(stored, name, before.length, tensors.get(name)?.columns ?? 0);
      const rows = new Vocabulary(before);
      tensors.set(
        name,
        reorderedRows(weights, after.map((unit) => rows.indexOf(formerUnits.get(unit) ?? unit))),
      );
    };
    move("inputToFeature", network.slotUnits, slotUnits, source);
    move("directToHidden", ["bias", ...directUnits], ["bias", ...directUnits], target);
    move("hiddenToOutput", outputs, outputs, target);
    return {
      ...network,
      slotUnits,
      heads: headCounts ? sortedCountedHeads(heads, headCounts) : heads.toSorted(),
      headCounts: headCounts?.toSorted(),
    };
  });
  const sorted = { lexicons: { source: source.words, target: target.words }, networks };
  return { ...stored, details: { ...stored.details as object, ...sorted }, tensors };
}

/** Numbers the rows and columns of a lexicon as its sorted words first have them. */
function rearranged(lexicon: readonly string[]): Rearranged {
  const side = Math.ceil(Math.sqrt(lexicon.length));
  const wordAt = new Map(lexicon.map((word, index) => [String(cellOf(index)), word]));
  const cells = sortedOrder(lexicon).filter((index) => !lexicon[index].startsWith(VACANT)).map(cellOf);
  const [rows, columns] = [0, 1].map((axis) => [
    ...new Set([...cells.map((cell) => cell[axis]), ...Array(side).keys()]),
  ]);
  const words = Array.from({ length: side * side }, (_, index) => {
    const [row, column] = cellOf(index);
    return wordAt.get(String([rows[row], columns[column]])) ?? VACANT + index;
  });
  const formerUnits = new Map<string, string>();
  for (let line = 0; line < side; line++) {
    const former = lexicalUnits(rows[line], columns[line]);
    lexicalUnits(line, line).forEach((unit, axis) => formerUnits.set(unit, former[axis]));
  }
  return { words, formerUnits };
}

/**
 * Of heads with one score the earlier wins, and counts do tie: between equally common heads that share an input, and
 * among the commonest, which any input falls back on. Only those keep their order.
 */
function sortedCountedHeads(heads: readonly string[], counts: readonly Cooccurrence[]): string[] {
  const [frequencies, inputs] = [new Map<string, number>(), new Map<string, string[]>()];
  for (const [input, head, count] of counts) {
    if (input) append(inputs, head, input);
    else frequencies.set(head, count);
  }
  const frequencyOf = (head: string) => frequencies.get(head) ?? 0;
  const commonestFirst = heads.toSorted((a, b) => frequencyOf(b) - frequencyOf(a));
  const others = sortedApartFromRivals(
    commonestFirst.slice(MOST_HEADS),
    (head) => [`head ${head}`, ...inputs.get(head)?.map((input) => `${frequencyOf(head)} ${input}`) ?? []],
  );
  return [...commonestFirst.slice(0, MOST_HEADS), ...others];
}
