// The study's unification grammar (section 3), by itself and bound to the script of events.
import script from "../../data/roles-script.fcfg" with { type: "text" };
import rules from "../../data/roles.fcfg" with { type: "text" };
import { type Grammar, readGrammar } from "../../grammar/mod.ts";

/**
 * The paper's 11 rules with its 29 words. It accepts any noun in any role.
 *
 * @example
 * ```ts
 * import { parse, roleGrammar } from "../../mod.ts";
 *
 * console.log(parse(roleGrammar(), ["the", "dog", "barked"]).parsed);
 * // true
 * ```
 */
export function roleGrammar(): Grammar {
  return readGrammar(rules, { file: "roles.fcfg" });
}

/** The same rules, held to the events of the script: its sentences are the study's corpus. */
export function scriptedRoleGrammar(): Grammar {
  return readGrammar(script, { file: "roles-script.fcfg", include: () => rules });
}
