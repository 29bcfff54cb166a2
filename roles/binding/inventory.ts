// All that a binding network takes from its corpus before it trains: vocabularies and phrases.
import * as v from "npm:valibot@1.6.0";
import { NOWHERE } from "../../nets/layers/pointer.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import { countEach } from "../../text/counting.ts";
import { InputError } from "../../text/input_error.ts";
import { wordKey } from "../../text/words.ts";
import { ACTION, type LabelledSentence } from "../frame.ts";
import { actionOf, AND, type Layout } from "./layout.ts";
import { countPhrases } from "./phrases.ts";
import { spelling } from "./spelling.ts";

/** The most roles that a corpus may have. Tagging costs the square of their number. */
const MAX_ROLES = 300;

/** A feature of spelling that fewer words have would only name those words again. */
const LEAST_WORDS_PER_SPELLING = 5;

const names = v.pipe(
  v.array(v.string()),
  v.check((all) => new Set(all).size === all.length, "a name occurs twice"),
);
const classes = v.pipe(names, v.minLength(1));
const count = v.pipe(v.number(), v.integer(), v.minValue(0));

/** The form of an inventory in a model file. In a list of classes, the empty name means "none". */
export const InventorySchema = v.pipe(
  v.object({
    words: names,
    spellings: names,
    roles: v.pipe(names, v.maxLength(MAX_ROLES)),
    labels: classes,
    /** For each label, how many sentences had it, and which roles they had. */
    labelUses: v.array(v.strictTuple([count, v.array(count)])),
    markers: classes,
    borrowedRoles: classes,
    /** Whether any frame borrows more than one filler. */
    borrowsSeveral: v.boolean(),
    /** The roles after which a nested corpus writes a filler out of the order of its sentence. */
    follows: classes,
    /** Whether frames nest, and yet each sentence has just one Action, which lies in no frame. */
    hasOneAction: v.boolean(),
    /** Whether any frame lies in another. */
    nested: v.boolean(),
    /** Words that stood alone, each as its key, its kind of entry, and its filler. */
    entries: v.array(v.strictTuple([v.string(), v.string(), v.string()])),
    phrases: v.array(v.strictTuple([v.string(), count, count])),
  }),
  v.check(({ phrases, roles }) => phrases.every(([, role]) => role < roles.length), "a phrase has no role"),
  v.check(({ labels, labelUses }) => labels.length === labelUses.length, "a label has no count"),
);

/** What a network knows of its corpus, apart from its weights. */
export type Inventory = v.InferOutput<typeof InventorySchema>;

/** Takes stock of a corpus. `layouts` are those of its sentences that are not entries. */
export function takeInventory(sentences: readonly LabelledSentence[], layouts: readonly Layout[]): Inventory {
  const fillers = layouts.flatMap(({ fillers }) => fillers);
  const classesOf = (names: string[]) => [...new Set(["", ...names])];
  const borrowed = fillers.flatMap(({ borrowed }) => borrowed);
  const nested = layouts.some(({ fillers }) => {
    const action = actionOf(fillers);
    return fillers.some(({ head, borrowed }) => head !== NOWHERE && head !== action || borrowed.length > 0);
  });
  const roles = new Vocabulary(fillers.map(({ role }) => role));
  if (roles.size > MAX_ROLES) {
    throw new InputError(`the corpus has ${roles.size} roles; the limit is ${MAX_ROLES}`, {
      file: sentences[0].file,
    });
  }
  const uses = new Map<string, { count: number; roles: Set<number> }>();
  for (const { label, fillers } of layouts) {
    const use = uses.get(label) ?? { count: 0, roles: new Set() };
    uses.set(label, use);
    use.count++;
    for (const { role } of fillers) use.roles.add(roles.indexOf(role));
  }
  const typed = new Set(layouts.flatMap(({ words }) => words));
  return {
    words: [...new Set([...typed].map(wordKey))],
    spellings: sharedSpellings(typed),
    roles: [...roles.items],
    labels: [...uses.keys()],
    labelUses: [...uses.values()].map(({ count, roles }) => [count, [...roles]]),
    markers: classesOf(fillers.map(({ marker }) => marker)),
    borrowedRoles: classesOf(borrowed.map(({ role }) => role)),
    borrowsSeveral: fillers.some(({ borrowed }) => borrowed.length > 1),
    follows: classesOf(nested ? [...fillers, ...borrowed].map(({ follows }) => follows) : []),
    hasOneAction: nested && layouts.every(({ fillers }) => {
      const [action, another] = fillers.filter(({ role }) => role.split(AND).includes(ACTION));
      return !another && action?.role === ACTION && action.head === NOWHERE;
    }),
    nested,
    entries: sentences.flatMap(({ frame, entry }) =>
      entry ? [[wordKey(frame[0].filler), entry, frame[0].filler] as [string, string, string]] : []
    ),
    phrases: countPhrases(layouts, ({ role }) => roles.indexOf(role)),
  };
}

function sharedSpellings(words: Iterable<string>): string[] {
  const counts = countEach([...words].flatMap(spelling));
  return [...counts].filter(([, count]) => count >= LEAST_WORDS_PER_SPELLING).map(([name]) => name);
}
