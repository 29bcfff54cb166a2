// Translators and languages of formats 1 and 2 did not say how they cut text, so they are given the settings that their
// releases had. Those are still today's, and a test pins them: before changing one, copy it here as it is.
import { GRAMMAR_TEXT } from "../../languages/grammars/spelling.ts";
import { LEARNED_TEXT } from "../../languages/learned/analysis/boundaries.ts";
import { USUAL_RULES } from "../../languages/learned/analysis/usual_tokens.ts";
import { PLAIN_TEXT } from "../../languages/plain/tokens.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { isRecord } from "../../text/json.ts";

/** A plain language of format 2 found placeholders by itself. */
export const UNSHIELDED_TEXT = { ...PLAIN_TEXT, rules: USUAL_RULES };

/** The names under which a model's details hold other models, and languages. */
const PARTS = [
  "plain",
  "guesser",
  "mapper",
  "corpus",
  "languages",
  "grammars",
  "analysis",
  "source",
  "target",
];

/** The model with a tokeniser's settings in each of its languages, however deep they lie. */
export function withTokenisers(stored: StoredModel): StoredModel {
  return { ...stored, details: withSettings(stored.details) };
}

function withSettings(part: unknown): unknown {
  if (!isRecord(part)) return part;
  if (Array.isArray(part.files)) return { ...part, tokeniser: GRAMMAR_TEXT };
  if (Array.isArray(part.joins)) return { tokeniser: UNSHIELDED_TEXT, ...part, hasTitles: false };
  if (isRecord(part.tables) && "tokenizer.gaps" in part.tables) {
    return { ...part, tables: { ...part.tables, "tokenizer.settings": { ...LEARNED_TEXT, preceding: "" } } };
  }
  const inner = PARTS.filter((name) => name in part).map((name) => [name, withSettings(part[name])]);
  return { ...part, ...Object.fromEntries(inner) };
}
