// Role networks of formats 1 and 2. What their releases did by rule, they are given as data.
import * as v from "npm:valibot@1.6.0";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import type { Details } from "../../roles/binding/details.ts";
import { copiedFillers, lemmaTables } from "../../roles/binding/lemmas.ts";
import { ACTION } from "../../roles/frame.ts";
import { hashOf } from "../../roles/intents/ngrams.ts";
import { roleKindOf } from "../../roles/role_model.ts";
import { TYPED_WORDS } from "../../text/segments.ts";
import { MAX_WORDS, SPACED_WORDS, wordKey } from "../../text/words.ts";
import { linearPattern } from "./patterns.ts";

const Texts = v.array(v.string());
const Pairs = v.array(v.strictTuple([v.string(), v.string()]));

/** Only what changes is checked here. The rest is when the model is restored. */
const OldRoleNetwork = v.looseObject({ sampleAnswers: v.optional(v.unknown(), []) });

const OldBinding = v.looseObject({
  ...OldRoleNetwork.entries,
  /** Format 1 did not round. 16 bits keep its confidences to about four decimals. */
  precision: v.optional(v.number(), 16),
  inventory: v.looseObject({
    roles: Texts,
    entries: Pairs,
    phrases: v.array(v.strictTuple([v.string(), v.number(), v.number()])),
    lemmas: v.array(v.strictTuple([v.string(), v.string(), v.string()])),
  }),
  intents: v.optional(v.looseObject({})),
  /** Format 1 had none. It cut text as the study's networks do, and rewrote any role's new words by analogy. */
  typed: v.optional(v.object({
    affixes: v.object({ prefixes: Texts, suffixes: Texts, infixes: Texts }),
    synonyms: Pairs,
    lists: v.array(v.looseObject({ name: v.string(), patterns: Texts })),
  })),
});

/**
 * A role network of format 1 or 2, in today's format. The tokenisers' settings of those releases are still today's, and
 * a test pins them: before changing one, copy it here as it is.
 */
export function migrateRoleNetwork(stored: StoredModel): StoredModel {
  if (stored.kind === roleKindOf("binding")) return migrateBinding(stored);
  return { ...stored, details: { ...storedDetails(stored, OldRoleNetwork), tokeniser: SPACED_WORDS } };
}

function migrateBinding(stored: StoredModel): StoredModel {
  const { typed, intents, inventory: { lemmas, ...inventory }, ...kept } = storedDetails(stored, OldBinding);
  const entries = inventory.entries.map(([text, kind]) => [wordKey(text), kind, text]);
  const measured = (pieces: string[] = []) => pieces.map((piece): [string, number] => [piece, piece.length]);
  const { prefixes, suffixes, infixes } = typed?.affixes ?? {};
  const affixes: Details["affixes"] = {
    prefixes: measured(prefixes),
    suffixes: measured(suffixes),
    infixes: measured(infixes),
  };
  const details = {
    ...kept,
    tokeniser: typed ? TYPED_WORDS : SPACED_WORDS,
    inventory: { ...inventory, entries, borrowsSeveral: false, follows: [""], hasOneAction: false },
    affixes,
    // They read a message whole and as it was spelled, saw no punctuation, and took a list's matches only as evidence.
    intents: intents && { ...intents, usualWords: MAX_WORDS, letters: "" },
    lookingBack: [],
    punctuation: { unbroken: [], edges: [] },
    lemmas: lemmaTables(lemmas, {
      fillers: [...entries.map(([key]) => key), ...typed ? copiedFillers(inventory, lemmas) : []],
      synonyms: typed?.synonyms,
      guessed: typed ? [ACTION] : [...new Set(lemmas.map(([role]) => role))],
    }),
    lists: (typed?.lists ?? []).map(({ name, patterns, ...list }) => (
      {
        ...list,
        hash: hashOf(name),
        patterns: patterns.flatMap((source) => linearPattern(source) ?? []),
        longWords: [],
        letters: "",
        entity: "",
        defines: false,
      }
    )),
  };
  const notices = (typed?.lists ?? []).flatMap(({ name, patterns }) =>
    patterns.filter((source) => !linearPattern(source)).map((source) =>
      `the pattern ${JSON.stringify(source)} of ${
        JSON.stringify(name)
      } cannot be run in linear time, so it is not used; ` +
      "rewrite it, and train the model again"
    )
  );
  return { ...stored, details, ...notices.length > 0 && { notices } };
}
