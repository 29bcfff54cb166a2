// A mapper on its page.
import { FactoredMapper } from "../../../transfer/factored/mapper.ts";
import { formatBrackets } from "../../../languages/formats/brackets.ts";
import type { NamedPair } from "../../../transfer/pairs/pairing.ts";
import { nodesOf, sameStructure } from "../../../languages/fstructure.ts";
import type { TransferModel } from "../../../transfer/models.ts";
import { evenlySpaced } from "../../sampling.ts";
import { factoredAnatomy } from "../anatomy/factored.ts";
import { paperAnatomy } from "../anatomy/paper.ts";
import { withRoomForWrong } from "../explorer.ts";
import { mapperExplorer } from "../transfers.ts";
import { mapperWords } from "../words.ts";
import { typedExamples, type View } from "./view.ts";

/** Pairs with about this many source nodes are tried, in search of wrong answers. */
const NODES_TRIED = 2000;
/** A larger source structure is passed over unless all are, since its steps alone could fill the page. */
const MOST_NODES = 100;

/** How a mapper is shown. */
export function mapperView(model: TransferModel): View {
  const { mapper, languages, stored } = model;
  return {
    name: "a mapper",
    takes: languages ? ["pairs", "sentences"] : ["pairs"],
    material({ pairs: given, sentences }) {
      if (sentences) return typedExamples(sentences);
      const pairs = given ?? model.pairs();
      if (pairs.length === 0) return { examples: [] };
      const sizeOf = ({ source }: NamedPair) => nodesOf(source).length;
      const small = pairs.filter((pair) => sizeOf(pair) <= MOST_NODES);
      const meanSize = small.reduce((sum, pair) => sum + sizeOf(pair), 0) / small.length;
      const { chosen, origin } = withRoomForWrong(
        small.length > 0 ? evenlySpaced(small, Math.ceil(NODES_TRIED / meanSize)) : pairs.slice(0, 1),
        ({ source, target }) => sameStructure(mapper.map(source), target),
        given ? "given pairs" : "training pairs",
      );
      const examples = chosen.map(({ source, target, sourceText, targetText }) => ({
        text: sourceText ?? formatBrackets(source, { abbreviated: true }),
        pair: { source, target },
        reference: targetText,
      }));
      return { examples, origin };
    },
    explorer: () => mapperExplorer(model),
    anatomy: () => mapper instanceof FactoredMapper ? factoredAnatomy(mapper) : paperAnatomy(stored),
    words: ({ examples }) =>
      mapperWords(mapper, stored.exported ? examples.flatMap(({ pair }) => pair ?? []) : model.pairs()),
  };
}
