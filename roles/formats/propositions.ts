// Treebanks with a column for each predicate: Universal Propositions in its two layouts, and CoNLL-2009.
import { type Block, blocksOf, readTree } from "../../languages/formats/conllu_reader.ts";
import { BLANK, type Row, STANDARD_COLUMNS } from "../../languages/formats/conllu_rows.ts";
import type { ParsedSentence } from "../../languages/formats/parsed_sentence.ts";
import { lengthProblem, withTokens } from "../../languages/formats/treebank.ts";
import { type BadRowHandling, BadRows } from "../../text/bad_rows.ts";
import { InputError, located } from "../../text/input_error.ts";
import type { Frame, LabelledSentence } from "../frame.ts";
import { frameOf, type Proposition, propositionsOf } from "../propositions/proposition.ts";
import { counted, countedFrom } from "./source.ts";

/** Where a file has its predicates. In each layout, a column for each predicate follows the named ones. */
interface PropositionLayout {
  name: string;
  /** Under the names that CoNLL-U has for them. */
  columns: string[];
  /** Whether the cells of a predicate's row look like this layout's. */
  fits(cells: string[]): boolean;
}

/** Those of a corpus's options that matter here. Whoever names a format or columns does not mean a treebank. */
type Options = BadRowHandling & { as?: string; columns?: unknown; onSummary?: (summary: string) => void };

const isNumber = (cell = "") => /^\d+$/.test(cell);

const LAYOUTS: PropositionLayout[] = [{
  name: "CoNLL-2009",
  columns: "ID FORM LEMMA PLEMMA UPOS PPOS FEATS PFEAT HEAD PHEAD DEPREL PDEPREL FILLPRED PRED".split(" "),
  fits: (cells) => cells.length >= 15 && isNumber(cells[8]) && cells[12] === "Y",
}, {
  name: "Universal Propositions, with the predicate in column 10",
  columns: [...STANDARD_COLUMNS.slice(0, 8), "FILLPRED", "PRED"],
  fits: (cells) => cells.length >= 11 && cells[8] === "Y",
}, {
  name: "Universal Propositions, with the predicate in column 11",
  columns: STANDARD_COLUMNS,
  fits: (cells) => cells.length >= 12 && (/\S\.\w+$/.test(cells[10]) || cells.includes("V", 11)),
}];

/** What marks the predicate's own words in its column. They are no arguments. */
const OWN_WORDS = ["V", "C-V"];
/** Marks a sentence of the English corpus that was never labelled. */
const UNLABELLED = /^#\s*propbank\s*=/;
const SAMPLED_CHARACTERS = 200_000;

/**
 * The sentences of a text with their trees, if it has propositions. Throws an `InputError` that lists the malformed ones, or
 * for a treebank that has none.
 */
export function readPropositions(
  text: string,
  file = "input",
  options: Options = {},
): LabelledSentence[] | undefined {
  if (options.as) return;
  // Other signs than tabs pass here, so that the reader can name that fault.
  const rows = text.slice(0, SAMPLED_CHARACTERS).split(/[\r\n]+/)
    .filter((line) => /^\uFEFF?"?\d+"?[\t,; ]/.test(line))
    .map((line) => line.split(line.includes("\t") ? "\t" : /[,;]| +/).map((cell) => cell.trim()))
    .filter((cells) => cells.includes(BLANK));
  const layout = LAYOUTS.find(({ columns, fits }) =>
    rows.some((cells) => isNumber(cells[columns.indexOf("HEAD")]) && fits(cells))
  );
  if (layout) return inThatLayout(text, layout, file, options);
  if (/^\uFEFF?#.*\bUP:PRED\b/.test(text)) {
    throw new InputError("is Universal Propositions 2.0, which has no words; use version 1.0", { file });
  }
  const isBare = (cells: string[]) =>
    cells.length === STANDARD_COLUMNS.length && isNumber(cells[6]) &&
    !cells.some((cell) => /^[BI]-/.test(cell));
  if (!options.columns && rows.length > 0 && rows.every(isBare)) {
    throw new InputError('is a treebank without predicates; to learn its trees, use "language train"', {
      file,
    });
  }
}

function inThatLayout(
  text: string,
  layout: PropositionLayout,
  file: string,
  options: Options,
): LabelledSentence[] {
  const bad = new BadRows("sentence");
  const sentences = bad.map(blocksOf(text, file, options.onWarning), (block) => {
    const problem = lengthProblem(block);
    if (problem) options.onWarning?.(located(`left out: ${problem}`, block.place));
    return problem ? undefined : readSentence(inLayout(block, layout));
  });
  bad.settle(sentences.length, options);
  const predicates = sentences.flatMap(({ frame }) => frame);
  if (predicates.length === 0) throw new InputError("holds no predicates", { file });
  const args = predicates.flatMap(({ frame = [] }) => frame);
  const counts = [
    counted(sentences.length, "sentence"),
    counted(predicates.length, "predicate"),
    `${counted(args.length, "argument")} in ${counted(new Set(args.map(({ role }) => role)).size, "role")}`,
    ...countedFrom(sentences.filter(isUnlabelled), "sentence").map((some) => `${some} with a tree alone`),
  ];
  options.onSummary?.(`Read ${file} as ${layout.name}\n  ${counts.join(", ")}`);
  return sentences;
}

/** Whether a corpus says that it has no propositions for a sentence, which may have predicates all the same. */
export function isUnlabelled({ tree, frame }: LabelledSentence): boolean {
  return frame.length === 0 && !!tree?.comments?.some((comment) => UNLABELLED.test(comment));
}

/** A tree with each predicate's sense in column 11, and then a column for each, as `formatSentence` takes it. */
export function withPropositions(tree: ParsedSentence, frame: Frame): ParsedSentence {
  const propositions = propositionsOf(frame);
  const extras = tree.words.map(() => Array<string>(1 + propositions.length).fill(BLANK));
  propositions.forEach(({ at, sense, args }, column) => {
    [extras[at][0], extras[at][1 + column]] = [sense, OWN_WORDS[0]];
    for (const { at, role } of args) extras[at][1 + column] = role;
  });
  const words = tree.words.map((word, at) => ({ ...word, extra: extras[at] }));
  return { ...tree, words, comments: tree.comments?.filter((one) => !UNLABELLED.test(one)) };
}

/** CoNLL-2009 may have spaces for tabs, and several roots, of which the later ones are hung on the first. */
function inLayout(block: Block, { columns }: PropositionLayout): Block {
  const column = columns.indexOf("HEAD");
  let root: string | undefined;
  const lines = block.lines.map(({ text, line }) => {
    const cells = text.includes("\t") ? text.split("\t") : text.trim().split(/ +/);
    if (cells[column] === "0" && isNumber(cells[0])) [cells[column], root] = [root ?? "0", root ?? cells[0]];
    // The row of a contraction need not have the predicates' columns.
    while (/^\d+[-.]\d+$/.test(cells[0]) && cells.length < columns.length) cells.push(BLANK);
    return { text: cells.join("\t"), line };
  });
  return { ...block, lines, columns };
}

function readSentence(block: Block): LabelledSentence {
  const read = readTree(block);
  const propositions = propositionsIn(read.rows.filter(({ kind }) => kind === "word"), block.columns);
  for (const word of read.words) delete word.extra;
  const tree = withTokens(block, read);
  const words = tree.words.map(({ form }) => form);
  return { words, frame: frameOf(tree.words, propositions), tree, tagged: true, ...block.place };
}

function propositionsIn(rows: readonly Row[], columns: readonly string[]): Proposition[] {
  const isFilled = (cell = "") => cell !== "" && cell !== BLANK;
  const cells = rows.map(({ cell, extra }) =>
    columns.includes("PRED") ? [cell("PRED") ?? "", ...extra] : extra
  );
  const places = [...rows.keys()].filter((at) => isFilled(cells[at][0]) || rows[at].cell("FILLPRED") === "Y");
  const has = `the sentence has ${counted(places.length, "predicate")}`;
  if (places.length > 0 && cells[0].length <= places.length) {
    throw new InputError(`${has}, but ${counted(cells[0].length - 1, "column")} of arguments`, rows[0].place);
  }
  const stray = cells.findIndex((own) => own.slice(1 + places.length).some(isFilled));
  if (stray >= 0) throw new InputError(`${has}, but this word has a role for another`, rows[stray].place);
  return places.map((at, column) => ({
    at,
    sense: isFilled(cells[at][0]) ? cells[at][0] : rows[at].cell("LEMMA") ?? BLANK,
    args: cells.flatMap(({ [1 + column]: role }, at) =>
      isFilled(role) && !OWN_WORDS.includes(role) ? { at, role } : []
    ),
  }));
}
