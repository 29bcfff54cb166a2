// Words clustered by the vectors that a model has learned for them.
import { clusterVectors } from "../../nets/clustering.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import { wordKey } from "../../text/words.ts";
import { nodesOf, type StructurePair } from "../../languages/fstructure.ts";
import type { Mapper } from "../../transfer/mapper.ts";
import { chartFigure } from "../charts/chart.ts";
import { dendrogramChart } from "../charts/dendrogram.ts";
import { counted, type Markup, markup, shorten } from "../html.ts";
import { commonestWords } from "../sampling.ts";
import { type RoleAnatomy, several } from "./anatomy/anatomy.ts";

const MOST_WORDS = 50;
const MOST_LISTED = 2000;
/** A longer list waits until it is opened. */
const MOST_UNFOLDED = 200;
const MOST_CATEGORIES = 4;

/** A role network's words. Of a large vocabulary, those that are commonest in `sentences` come first. */
export function roleWords(
  { words, indexOf, vectorOf }: RoleAnatomy,
  sentences: readonly (readonly string[])[],
): Markup {
  const known = new Vocabulary(words);
  const unitOf = indexOf ?? ((word: string) => known.indexOf(word));
  const shown = commonestWords(
    [...sentences.flat().map(wordKey).filter((word) => unitOf(word) >= 0), ...words],
    MOST_WORDS,
  );
  if (indexOf && shown.length === 0) {
    return markup`<p>An export cannot list its words. Inspect it with a file of sentences to see those that they have.</p>`;
  }
  const part = indexOf
    ? "Words of the sentences above. An export cannot list its others."
    : shown.length < words.length
    ? `The ${shown.length} of ${counted(words.length)} words that are commonest in the sentences above.`
    : "";
  return markup`<p>Words are clustered by the weights that leave their input. The further right two words join, the more
alike their weights.</p>${wordFigure("Words", shown, shown.map((word) => vectorOf(unitOf(word))), part)}`;
}

/** The words that a model knows, in alphabetical order. An export has none to list. */
export function wordList({ words }: RoleAnatomy): Markup | undefined {
  if (words.length === 0) return undefined;
  const listed = words.slice(0, MOST_LISTED).toSorted(new Intl.Collator("en").compare);
  return markup`<details class="known"${words.length <= MOST_UNFOLDED && " open"}><summary>${
    listed.length < words.length ? `${counted(listed.length)} of the` : "The"
  } ${several(words.length, "word")} that it knows</summary><p>${
    listed.map((word) => shorten(word)).join(" · ")
  }</p></details>`;
}

/** The commonest source words of the categories that have the most words. */
export function mapperWords(mapper: Mapper, pairs: readonly StructurePair[]): Markup | undefined {
  if (pairs.length === 0) return undefined;
  const nodes = pairs.flatMap(({ source }) => nodesOf(source));
  const entries = new Map(nodes.map(({ head, category }) => [`${head}\t${category}`, category]));
  const figures = commonestWords(entries.values(), MOST_CATEGORIES).map((category) => {
    const heads = commonestWords(
      nodes.filter((node) => node.category === category).map(({ head }) => head),
      MOST_WORDS,
    );
    const words = heads.filter((head) => mapper.wordVector(head, category));
    const title = category ? `Source words of category ${shorten(category, 16)}` : "Source words";
    return wordFigure(
      title,
      words,
      words.map((word) => mapper.wordVector(word, category)!),
      `The ${words.length} commonest.`,
    );
  });
  return markup`<p>Source words are clustered by the vectors that the mapper has learned for them. The further right two words
join, the more alike it treats them.</p><div class="columns">${figures}</div>`;
}

function wordFigure(
  title: string,
  words: readonly string[],
  vectors: ArrayLike<number>[],
  caption: string,
): Markup {
  if (words.length === 0) return markup``;
  return chartFigure(
    dendrogramChart(title, clusterVectors(vectors), words.map((text) => ({ text }))),
    caption,
  );
}
