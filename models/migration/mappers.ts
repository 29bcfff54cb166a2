// The mappers of formats 1 and 2.
import * as v from "npm:valibot@1.6.0";
import { ModelError } from "../../nets/errors.ts";
import { textHash } from "../../nets/hashing.ts";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import type { BundledName, LanguageSource } from "../../languages/grammars/source.ts";
import type { Method } from "../../transfer/factored/method.ts";

/** Gives the grammars that a translator of format 1 only names. See `format1.ts`. */
export type NamedLanguages = (name: BundledName, words?: string) => LanguageSource;

const FIRST_METHOD: Method = {
  alignment: "strict",
  followsChangesOfHead: false,
  seesFineContexts: false,
  leavesOutWideContexts: false,
  weighsWordPairs: false,
  countsHabits: false,
  learnsRoutines: false,
  inputDropout: 0.2,
};

/** What each `revision` of the factored mapper stood for. */
const METHODS: Record<1 | 2 | 3, Method> = {
  1: FIRST_METHOD,
  2: {
    ...FIRST_METHOD,
    alignment: "mended",
    followsChangesOfHead: true,
    seesFineContexts: true,
    countsHabits: true,
  },
  3: {
    ...FIRST_METHOD,
    leavesOutWideContexts: true,
    weighsWordPairs: true,
    learnsRoutines: true,
    inputDropout: 0.1,
  },
};

const Factored = v.looseObject({ revision: v.optional(v.picklist([1, 2, 3]), 1) });

/** A factored mapper with its method spelled out. */
export function migrateFactored(stored: StoredModel): StoredModel {
  const { revision, ...details } = storedDetails(stored, Factored);
  return { ...stored, details: { ...details, method: METHODS[revision] } };
}

/** What the paper's mapper did before it had these settings. */
const FIRST_SETTINGS = { initialWeights: "even", thresholds: "half", wordCode: "grid", slotDropout: 0 };

const Paper = v.looseObject({
  settings: v.looseObject({}),
  networks: v.array(v.looseObject({ headCounts: v.optional(v.array(v.looseTuple([v.string()]))) })),
});

/** The paper's mapper with all its settings, and with hashes for the inputs of its information-theoretic networks. */
export function migratePaper(stored: StoredModel): StoredModel {
  const details = storedDetails(stored, Paper);
  const networks = details.networks.map((network) => ({
    ...network,
    // The bias unit has no name.
    headCounts: network.headCounts?.map(([input, ...rest]) => [input && textHash(input), ...rest]),
  }));
  return {
    ...stored,
    details: { ...details, settings: { ...FIRST_SETTINGS, ...details.settings }, networks },
  };
}

const Named = v.strictObject({ bundled: v.picklist(["english", "german"]), words: v.optional(v.string()) });
const WithLanguages = v.object({
  corpus: v.object({ languages: v.object({ source: v.unknown(), target: v.unknown() }) }),
});

/** A mapper with the grammars that it only names put into it. Throws a `ModelError` if they are not at hand. */
export function withNamedLanguages(stored: StoredModel, named?: NamedLanguages): StoredModel {
  const { details, file = "model" } = stored;
  if (!v.is(WithLanguages, details)) return stored;
  const whole = (language: unknown) => {
    if (!v.is(Named, language)) return language;
    if (named) return named(language.bundled, language.words);
    throw new ModelError(
      `${file}: a translator of model format 1 only names its grammars; put them into it with "deepstruct export"`,
    );
  };
  const { source, target } = details.corpus.languages;
  const languages = { source: whole(source), target: whole(target) };
  return { ...stored, details: { ...details, corpus: { ...details.corpus, languages } } };
}
