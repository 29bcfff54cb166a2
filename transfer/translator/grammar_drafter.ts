// A mapper and its two grammars as a drafter.
import { guesses } from "../../languages/grammars/names.ts";
import { isCountStandIn } from "../../languages/plain/tokens.ts";
import type { LanguagePair } from "../corpus.ts";
import { storedKnowledge, type TransferModel } from "../models.ts";
import { parseLine, translateStructure } from "./by_grammar.ts";
import type { Drafter } from "./drafter.ts";
import { guesserOf } from "./guess.ts";
import { restore, standInsOf } from "./syntax.ts";

/** When the first candidates fail the checks, so many times as many are looked at. */
const THOROUGH = 4;
/** Counts are spelled as numbers that a sentence is unlikely to have. */
const FIRST_COUNT = 70_913;

/** The drafter of a model that has these grammars. */
export function grammarDrafter(model: TransferModel, languages: LanguagePair): Drafter {
  const { grammar } = languages.source;
  return {
    knowledge: storedKnowledge(model.stored),
    endings: [],
    hasPassages: true,
    knows: (word) => grammar.knows(word),
    link: (source, target) => guesserOf(model).link(source, target),
    guesser: (onEpoch) => guesserOf(model, onEpoch),
    sentences(line, syntax) {
      // A grammar copies names, so syntax is given a name unless the grammar reads it as it is: as an address or an amount.
      const spellings = new Map(
        standInsOf(line).map((standIn, at) => {
          if (isCountStandIn(standIn)) return [standIn, `${FIRST_COUNT + at}`];
          const typed = syntax.get(standIn)!;
          return [
            standIn,
            standIn[1] === "c" && (guesses(grammar, typed) || /^\d/.test(typed)) ? typed : nameOf(at),
          ];
        }),
      );
      const longestFirst = [...spellings].sort(([, a], [, b]) => b.length - a.length);
      const shielded = (text: string, own: typeof longestFirst) =>
        own.reduce((rest, [standIn, spelling]) => rest.replace(spelling, standIn), text);
      let left = longestFirst;
      return parseLine(languages.source, restore(line, spellings)).map(({ text: spelled, parsed }) => {
        const text = shielded(spelled, left);
        const own = left.filter(([standIn]) => text.includes(standIn));
        left = left.filter((each) => !own.includes(each));
        return {
          text,
          draft({ best, thorough }) {
            const { wordings, warnings, passage } = "failure" in parsed
              ? { wordings: [], warnings: [`parse: ${parsed.failure}`], passage: undefined }
              : translateStructure(
                model.mapper,
                languages,
                parsed.structures[0],
                thorough ? THOROUGH * best : best,
              );
            return {
              candidates: wordings.map((wording) => ({ ...wording, text: shielded(wording.text, own) })),
              warnings: warnings.map((warning) => shielded(warning, own)),
              passages: passage ? [passage] : [],
            };
          },
        };
      });
    },
  };
}

/** A name that nobody has. */
function nameOf(number: number): string {
  return `Xq${String(number).replace(/\d/g, (digit) => "abcdefghik"[Number(digit)])}x`;
}
