// Writes whole sentences as CoNLL-U.
import { BLANK } from "../formats/conllu_rows.ts";
import { type ParsedSentence, textOf, wordsByToken } from "./sentence.ts";

/**
 * A sentence in CoNLL-U, with the blank line that ends it. It keeps its comments, and gets the `id` and its text if they
 * do not give these.
 */
export function formatSentence(sentence: ParsedSentence, id = "1"): string {
  const comments = [...sentence.comments ?? []];
  for (const [name, value] of [["sent_id", id], ["text", textOf(sentence)]]) {
    if (!comments.some((comment) => new RegExp(`^#\\s*${name}\\s*=`).test(comment))) {
      comments.push(`# ${name} = ${value}`);
    }
  }
  const row = (...cells: string[]) => cells.map((cell) => cell || BLANK).join("\t");
  let count = 0;
  const rows = wordsByToken(sentence).flatMap(([token, words]) => {
    const first = count + 1;
    const own = words.map(({ form, lemma, upos, features, head, relation, misc }) => {
      const last = miscOf(misc, words.length > 1 || token.spaceAfter);
      return row(`${++count}`, form, lemma, upos, "", features, `${head}`, relation, "", last);
    });
    if (words.length === 1) return own;
    return [
      row(`${first}-${count}`, token.form, ...Array(7).fill(""), miscOf(token.misc, token.spaceAfter)),
      ...own,
    ];
  });
  return [...comments, ...rows, "", ""].join("\n");
}

function miscOf(given: string | undefined, spaceAfter: boolean): string {
  const others = given?.split("|").filter((entry) => !/^SpaceAfter=/i.test(entry)) ?? [];
  return [...others, ...spaceAfter ? [] : ["SpaceAfter=No"]].join("|");
}
