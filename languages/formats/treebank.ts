// CoNLL-U as whole sentences, with their forms, contractions and spaces.
import { type BadRowHandling, BadRows } from "../../text/bad_rows.ts";
import { InputError, located } from "../../text/input_error.ts";
import { type Block, blocksOf, readTree, type Words } from "./conllu_reader.ts";
import { BLANK, formatFeatures, readFeatures, type Row } from "./conllu_rows.ts";
import { MOST_WORDS, type ParsedSentence, type WrittenToken } from "./parsed_sentence.ts";

/**
 * The sentences of a treebank in CoNLL-U, which messages call `file`. Throws an `InputError` that lists the malformed
 * ones, unless `skipBad` is set. One of more than 500 words is left out with a warning.
 *
 * @example
 * ```ts
 * import { parseTreebank } from "../../core.ts";
 *
 * const [{ words }] = parseTreebank("1\tRun\trun\tVERB\t_\tMood=Imp\t0\troot\t_\t_\n");
 * console.log(words[0].lemma);
 * // run
 * ```
 */
export function parseTreebank(
  text: string,
  file = "treebank",
  handling: BadRowHandling = {},
): ParsedSentence[] {
  const bad = new BadRows("sentence");
  const sentences = bad.map(blocksOf(text, file, handling.onWarning), (block) => {
    const problem = lengthProblem(block);
    if (problem) handling.onWarning?.(located(`left out: ${problem}`, block.place));
    return problem ? undefined : readSentence(block);
  });
  bad.settle(sentences.length, handling);
  if (sentences.length === 0) throw new InputError("holds no sentences in CoNLL-U", { file });
  return sentences;
}

/** Why a sentence is too long, if it is. */
export function lengthProblem({ lines }: Block): string | undefined {
  const count = lines.filter(({ text }) => /^\s*\d+\s/.test(text)).length;
  if (count > MOST_WORDS) return `the sentence has ${count} words, and the limit is ${MOST_WORDS}`;
}

/** The words that were read from a block, with the tokens that they are written as. */
export function withTokens({ comments }: Block, { rows, words }: Words): ParsedSentence {
  const tokens = tokensOf(rows, words.length);
  const text = comments.map((comment) => /^#\s*text\s*=(.*)/i.exec(comment)?.[1]).find(Boolean);
  return { tokens: (text && spacedAs(text, tokens)) || tokens, words, comments };
}

/** Features are put in order, since a learned language takes them as one text. */
function readSentence(block: Block): ParsedSentence {
  const tree = readTree(block);
  tree.words.forEach((word, at) =>
    word.features = formatFeatures(readFeatures(word.features, tree.places[at]))
  );
  return withTokens(block, tree);
}

function tokensOf(rows: readonly Row[], wordCount: number): WrittenToken[] {
  const tokens: WrittenToken[] = [];
  let covered = 0;
  for (const { kind, cell, place } of rows) {
    const [first, last = first] = cell("ID")!.split("-").map(Number);
    if (kind === "empty node" || (kind === "word" && first <= covered)) continue;
    if (first !== covered + 1 || last < first || last > wordCount) {
      throw new InputError(`the token ${cell("ID")} does not stand for the words that follow it`, place);
    }
    const misc = cell("MISC");
    const spaceAfter = !/(^|\|)SpaceAfter=No(\||$)/i.test(misc ?? "");
    tokens.push({ form: cell("FORM") ?? BLANK, words: last - first + 1, spaceAfter, misc });
    covered = last;
  }
  return tokens;
}

/** Some treebanks show their spaces only in the `text` comment. Gives nothing if that has other tokens. */
function spacedAs(text: string, tokens: readonly WrittenToken[]): WrittenToken[] | undefined {
  let rest = text.trim();
  const spaced: WrittenToken[] = [];
  for (const token of tokens) {
    if (!rest.startsWith(token.form)) return;
    rest = rest.slice(token.form.length);
    spaced.push(rest ? { ...token, spaceAfter: /^\s/.test(rest) } : token);
    rest = rest.trimStart();
  }
  return spaced;
}
