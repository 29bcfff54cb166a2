// Two parallel toy treebanks. The first is a little English, with a contraction and with arcs that cross. The second is
// invented: it puts its verb last, has no articles, and marks case, number and denial with endings.
import { Random } from "../../../nets/random.ts";
import type { LearnedLanguage } from "../../../languages/learned/language.ts";
import { trainLanguage } from "../../../models/kinds/language.ts";
import { parseTreebank } from "../../../languages/formats/treebank.ts";

const wordsOf = (list: string) => list.split(" ").map((entry) => entry.split(":"));
const NOUNS = wordsOf(
  "dog:kuri teacher:malimo horse:farasu farmer:kulima bird:dege king:falme goat:buzi sailor:baharia cook:pishi " +
    "poet:shairi lion:simba baker:woka",
);
const VERBS = wordsOf("see:ona follow:fuata call:ita feed:lisha help:saidia");
const ADJECTIVES = wordsOf("small:dogo old:zee happy:furahi");

interface Word {
  form: string;
  lemma: string;
  upos: string;
  features: string;
  relation: string;
  head?: Word;
  /** The token that this word and the next are written as. */
  contraction?: string;
}

const word = (
  form: string,
  lemma: string,
  upos: string,
  features: string,
  relation: string,
  head?: Word,
): Word => (
  { form, lemma, upos, features, relation, head }
);

function sentencePair(random: Random): Word[][] {
  const pick = (words: string[][]) => words[random.below(words.length)];
  const [[verb, own], isDenied, isSingle] = [pick(VERBS), random.below(4) === 0, random.below(2) === 0];
  const roots = [
    isSingle && !isDenied
      ? word(`${verb}s`, verb, "VERB", "Number=Sing", "root")
      : word(verb, verb, "VERB", "_", "root"),
    word(own + (isDenied ? "si" : "ka"), own, "VERB", isDenied ? "Polarity=Neg" : "Polarity=Pos", "root"),
  ];
  const phrase = (
    relation: string,
    heads: Word[],
    ending: string,
    grammaticalCase: string,
    single = !random.below(2),
  ) => {
    const [[noun, other], adjective] = [pick(NOUNS), random.below(3) === 0 && pick(ADJECTIVES)];
    const number = single ? "Number=Sing" : "Number=Plur";
    const nouns = [
      word(noun + (single ? "" : "s"), noun, "NOUN", number, relation, heads[0]),
      word(
        other + (single ? "" : "t") + ending,
        other,
        "NOUN",
        `Case=${grammaticalCase}|${number}`,
        relation,
        heads[1],
      ),
    ];
    const [before, after] = [0, 1].map((side) =>
      adjective ? [word(adjective[side], adjective[side], "ADJ", "_", "amod", nouns[side])] : []
    );
    return {
      nouns,
      words: [[word("the", "the", "DET", "_", "det", nouns[0]), ...before, nouns[0]], [nouns[1], ...after]],
    };
  };
  const [subject, object] = [phrase("nsubj", roots, "", "Nom", isSingle), phrase("obj", roots, "em", "Acc")];
  const owner = random.below(3) === 0 ? phrase("nmod", object.nouns, "un", "Gen") : undefined;
  const today = random.below(3) === 0
    ? ["today", "leo"].map((form, side) => [word(form, form, "ADV", "_", "advmod", roots[side])])
    : [[], []];
  const denial = [
    { ...word("will", "will", "AUX", "_", "aux", roots[0]), contraction: "won't" },
    word("not", "not", "PART", "_", "advmod", roots[0]),
  ];
  const stops = roots.map((root) => word(".", ".", "PUNCT", "_", "punct", root));
  return [
    [
      ...subject.words[0],
      ...isDenied ? denial : [],
      roots[0],
      ...object.words[0],
      ...today[0],
      ...owner ? [word("of", "of", "ADP", "_", "case", owner.nouns[0]), ...owner.words[0]] : [],
      stops[0],
    ],
    [...today[1], ...subject.words[1], ...owner?.words[1] ?? [], ...object.words[1], roots[1], stops[1]],
  ];
}

function conllu(words: Word[], id: number): string {
  const rows = words.flatMap(({ form, lemma, upos, features, relation, head, contraction }, at) => [
    ...contraction ? [[`${at + 1}-${at + 2}`, contraction, ...Array(8).fill("_")]] : [],
    [
      at + 1,
      at === 0 ? form[0].toUpperCase() + form.slice(1) : form,
      ...[lemma, upos, "_", features, words.indexOf(head!) + 1, relation, "_"],
      at === words.length - 2 ? "SpaceAfter=No" : "_",
    ],
  ]);
  return `# sent_id = ${id}\n${rows.map((row) => `${row.join("\t")}\n`).join("")}\n`;
}

/** The two treebanks' files, with the sentences from `first` on. They are the same each time. */
export function toyFiles(count: number, first = 0) {
  const pairs = Array.from({ length: count }, (_, at) => sentencePair(new Random(1, first + at)));
  const [source, target] = [0, 1].map((side) =>
    pairs.map((pair, at) => conllu(pair[side], first + at)).join("")
  );
  return { source, target };
}

/** The same, read. */
export function toyTreebanks(count: number, first = 0) {
  const { source, target } = toyFiles(count, first);
  return { source: parseTreebank(source), target: parseTreebank(target) };
}

/** Settings that train in about a second. */
export const QUICK = { hidden: 16, epochs: 4, rate: 0.02 };

const trained: Record<string, Promise<LearnedLanguage>> = {};

/** A side's language, learned from the first 150 sentences. */
export function toyLanguage(side: "source" | "target"): Promise<LearnedLanguage> {
  return trained[side] ??= trainLanguage(toyTreebanks(150)[side], QUICK);
}
