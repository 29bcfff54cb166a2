// German conjugation: weak and strong verbs, separable and inseparable prefixes, and modals.
import { type Entry, quoteAtom } from "../../grammar/mod.ts";
import { entry, type Irregulars, type Word, yesOrNo } from "./word_list.ts";

const INSEPARABLE = /^(be|emp|ent|er|ge(?!hen|ben|lten)|ver|zer|über|unter|wieder|um(?=fass))/;

/** The past tense in one word. It is marked, as the perfect is the usual past in speech. */
const PRETERITE = "past, preterite=yes";
const PRETERITE_COST = 0.3;

interface Conjugation {
  first: string;
  third: string;
  plural: string;
  past: string;
  participle: string;
}

/** The entries of a main verb. `an|rufen` has a separable prefix; `es_geben` has "es" for its subject. */
export function verb(word: Word, irregulars: Irregulars): Entry[] {
  const { lemma, flags, options } = word;
  const head = lemma.replace("|", "");
  const [infinitive, prefix = ""] = lemma.replace(/^es_/, "").split("|").reverse();
  const forms = conjugate(infinitive, flags.includes("regular") ? new Map() : irregulars);
  const participle = prefix + (options.get("participle") ?? forms.participle);
  const reflexive = options.get("reflexive") ?? (flags.includes("reflexive") ? "acc" : "no");
  const frame = frameFeatures(word, reflexive);
  // A verb with a separable prefix takes no further one.
  const own = `reflexive=${reflexive === "no" ? "none" : "yes"}${prefix ? ", particle=none" : ""}` +
    (flags.includes("no_clause") ? ", comp=none, xcomp=none" : "");
  const form = (text: string, inside: string, outside: string, agreement = "") =>
    entry(
      "V",
      [head, "VP", `${own}, ${inside}`],
      `${outside}, C=[${agreement}${frame}]`,
      text,
      (flags.includes("rare") ? 0.05 : 0) + (inside.endsWith(PRETERITE) ? PRETERITE_COST : 0),
    );
  const finite = ([tense, agreement, text]: string[]) => {
    const inside = `voice=active, tense=${tense}`;
    const agrees = `AGR=${agreement}, `;
    if (!prefix) return [form(text, inside, "FORM=fin|final, TAKES=none", agrees)];
    // A separable prefix is joined to its verb only at the end of a clause.
    return [
      form(text, inside, `FORM=fin, TAKES=${quoteAtom(prefix)}`, agrees),
      form(prefix + text, inside, "FORM=final, TAKES=none", agrees),
    ];
  };
  const withZu = prefix ? `${prefix}zu${infinitive}` : `zu_${infinitive}`;
  const hasPassive = reflexive === "no" && options.get("obj") !== "none";
  return [
    ...finiteForms(forms).flatMap(finite),
    form(prefix + infinitive, "voice=active", "FORM=inf, TAKES=none"),
    form(withZu, "voice=active", "FORM=with_zu, TAKES=none"),
    form(participle, "voice=active", `FORM=with_${flags.includes("sein") ? "sein" : "haben"}, TAKES=none`),
    ...hasPassive ? [form(participle, "voice=passive", "FORM=passive, TAKES=none")] : [],
    ...prefix ? [{ category: `Prefix[FORM=${quoteAtom(prefix)}]`, words: [prefix] }] : [],
  ];
}

/** The entries of a modal. Its subjunctive, such as "könnte", is a feature of the modal and not of the clause. */
export function modal({ lemma, flags: [present, past, subjunctive] }: Word): Entry[] {
  const form = (mood: string, text: string, inside: string, outside: string, cost = 0): Entry => ({
    category: `V[F=[modal=[head=${
      quoteAtom(lemma)
    }, cat=VP, subjunctive=${mood}]${inside}], TAKES=inf, ${outside}]`,
    words: text.split("_"),
    cost,
  });
  const finite = (mood: string, tense: string, singular: string, plural: string, cost = 0) => [
    form(mood, singular, `, tense=${tense}`, "FORM=fin|final, C=[AGR=1sg|3sg]", cost),
    form(mood, plural, `, tense=${tense}`, "FORM=fin|final, C=[AGR=1pl|3pl]", cost),
  ];
  return [
    ...finite("none", "present", present, lemma),
    ...finite("yes", "present", subjunctive, `${subjunctive}n`),
    ...finite("none", PRETERITE, past, `${past}n`, PRETERITE_COST),
    form("none", lemma, "", "FORM=modal"),
    form("none", `zu_${lemma}`, "", "FORM=with_zu"),
  ];
}

/** Each as its tense, the subjects that it agrees with, and its text. */
function finiteForms({ first, third, plural, past }: Conjugation): string[][] {
  return [
    ["present", "1sg", first],
    ["present", "3sg", third],
    ["present", "1pl|3pl", plural],
    [PRETERITE, "1sg|3sg", past],
    [PRETERITE, "1pl|3pl", past.replace(/e?$/, "en")],
  ];
}

function frameFeatures({ lemma, flags, options }: Word, reflexive: string): string {
  const choice = (name: string, usual: string) => (options.get(name) ?? usual).replaceAll(",", "|");
  const has = (flag: string) => yesOrNo(flags.includes(flag));
  return `SUBJ=${lemma.startsWith("es_") ? "es" : "np"}, REFL=${reflexive}, OBJ=${choice("obj", "acc")}, ` +
    `OBL=${choice("obl", "none")}, IOBJ=${has("iobj")}, PRED=${choice("pred", has("pred"))}`;
}

/** A verb with an inseparable prefix, such as "beschreiben", follows the irregular verb that it is made from. */
function conjugate(infinitive: string, irregulars: Irregulars): Conjugation {
  const stem = infinitive.replace(/e?n$/, "");
  // An e keeps the ending pronounceable: "arbeitet", "öffnet", but "wohnt".
  const joined = /([dt]|[^lrhmnaeiouäöü][mn]|ch[mn])$/.test(stem) ? `${stem}e` : stem;
  const prefix = irregulars.has(infinitive) ? "" : INSEPARABLE.exec(infinitive)?.[0] ?? "";
  const irregular = irregulars.get(infinitive.slice(prefix.length));
  const given = (name: string) =>
    irregular?.options.has(name) ? prefix + irregular.options.get(name) : undefined;
  const weakParticiple = `${prefix || infinitive.endsWith("ieren") ? "" : "ge"}${joined}t`;
  const [past, participle] = irregular?.flags ?? [];
  return {
    // Only verbs in -eln drop their e: "ich sammle", but "ich spiele".
    first: given("first") ?? `${infinitive.endsWith("eln") ? stem.replace(/el$/, "l") : stem}e`,
    third: given("third") ?? `${joined}t`,
    plural: given("plural") ?? infinitive,
    past: past ? prefix + past : `${joined}te`,
    participle: participle ? (prefix ? prefix + participle.replace(/^ge/, "") : participle) : weakParticiple,
  };
}
