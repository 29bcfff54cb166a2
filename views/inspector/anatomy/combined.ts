// The networks of a combined translator: those of the models that it holds.
import { isLearned } from "../../../transfer/combined/languages.ts";
import { storedPaths } from "../../../transfer/combined/stored.ts";
import type { CombinedModel } from "../../../transfer/combined/translator.ts";
import { FactoredMapper } from "../../../transfer/factored/mapper.ts";
import type { Anatomy, RoleAnatomy } from "./anatomy.ts";
import { factoredAnatomy } from "./factored.ts";
import { languageAnatomy } from "./language.ts";
import { paperAnatomy } from "./paper.ts";
import { plainAnatomy } from "./plain.ts";

/** Describes a combined translator. Its loss and its words are its plain translator's. */
export function combinedAnatomy(
  { stored, sides: { source, target }, treeMapper }: CombinedModel,
): RoleAnatomy {
  const paths = storedPaths(stored);
  const plain = plainAnatomy(paths.plain);
  const parts: Record<string, Anatomy | false | undefined> = {
    "Plain translator": plain,
    "Source language": isLearned(source) && languageAnatomy(source.stored),
    "Mapper": treeMapper instanceof FactoredMapper
      ? factoredAnatomy(treeMapper)
      : paths.mapper && paperAnatomy(paths.mapper),
    "Target language": isLearned(target) && languageAnatomy(target.stored),
  };
  const networks = Object.entries(parts).flatMap(([part, anatomy]) =>
    anatomy
      ? anatomy.networks.map((network) => ({
        ...network,
        name: `${part}, ${network.name.replace(/^The/, "the")}`,
      }))
      : []
  );
  return {
    ...plain,
    title: "A combined translator",
    loss: "The plain translator's loss for each word",
    networks,
  };
}
