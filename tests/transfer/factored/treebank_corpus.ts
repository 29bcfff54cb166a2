// A made-up parallel treebank, for what the factored mapper does only where words have positions.
import { formatBrackets, parseBrackets } from "../../../languages/formats/brackets.ts";
import { type FStructure, nodesOf, type StructurePair } from "../../../languages/fstructure.ts";

import type { Mapper } from "../../../transfer/mapper.ts";

function placed(text: string): FStructure {
  const structure = parseBrackets(text);
  nodesOf(structure).forEach((node, at) => node.position = at + 1);
  return structure;
}

const TOWNS = ["oslo", "bergen", "molde", "bodo", "hamar", "alta"];

/** A preposition becomes a case. "Leave" is "kalk" only under a train, which no routine's situation shows. */
export function trip(number: number, town = TOWNS[number % TOWNS.length]): StructurePair {
  const [preposition, Case] = number % 5 < 2 ? ["from", "Abl"] : ["to", "Dat"];
  const [noun, isim, fiil] = number % 7 < 2 ? ["train", "tren", "kalk"] : ["guest", "konuk", "ayrıl"];
  return {
    source: placed(`[root:VERB leave [nsubj:NOUN ${noun}] [obl:PROPN ${town} [case:ADP ${preposition}]]]`),
    target: placed(`[root:VERB ${fiil} [nsubj:NOUN ${isim} (Case Nom)] [obl:PROPN ${town} (Case ${Case})]]`),
  };
}

export const TRIPS = Array.from({ length: 70 }, (_, number) => trip(number));
export const NEW_TRIPS = [0, 2, 8, 10].map((number) => trip(number, "narvik"));

/** A mapper's best two candidates for each new trip, as a fixture keeps them. */
export function answersFor(mapper: Mapper): [string, number][] {
  return NEW_TRIPS.flatMap(({ source }) => {
    const [first, second] = mapper.scoredCandidates!(source);
    return [first, second].map((
      { structure, logProbability },
    ): [string, number] => [formatBrackets(structure), logProbability]);
  });
}
