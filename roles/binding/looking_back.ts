// Which roles are about the past, so that a reader of values takes their "Monday" for the last one.
import { wordKey } from "../../text/words.ts";
import type { Layout } from "./layout.ts";

/** In the languages that values are read in. */
const BACK =
  /\b(yesterday|last|ago|past|previous|since|ayer|anoche|pasad[oa]s?(?! mañana)|hace|hier|derni\S+|depuis|il y a|ontem|passad[oa])\b|昨|前 ?天|上 ?[周个]|去 ?年/;
const AHEAD =
  /\b(tomorrow|tonight|next|coming|ma[ñn]ana|pr[oó]xim[oa]s?|demain|prochaine?|amanh)|明|后 ?天|下 ?[周个]/;
/** So many times as many examples must look back as ahead. */
const MAJORITY = 3;

/** Each label with a role that looks back under it: by that label's examples or, if they do not say, by all. */
export function rolesLookingBack(layouts: readonly Layout[]): [label: string, role: string][] {
  const leads = new Map<string, number>();
  const pairs = new Map<string, [string, string]>();
  for (const { words, label, fillers } of layouts) {
    for (const { start, end, role } of fillers) {
      const text = wordKey(words.slice(Math.max(0, start - 1), end).join(" "));
      const [pair, lead] = [`${label}\t${role}`, +BACK.test(text) - MAJORITY * +AHEAD.test(text)];
      pairs.set(pair, [label, role]);
      for (const key of lead === 0 ? [] : [pair, role]) leads.set(key, (leads.get(key) ?? 0) + lead);
    }
  }
  return [...pairs].filter(([pair, [, role]]) => (leads.get(pair) ?? leads.get(role) ?? 0) > 0).map((
    [, pair],
  ) => pair);
}
