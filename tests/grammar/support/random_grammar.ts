// Random grammars that use every part of NLTK's notation, and sentences to try on them.
import type { Random } from "../../../nets/random.ts";

export interface RandomGrammar {
  text: string;
  sentences: string[];
}

const NAMES = ["S", "NP", "V-P", "Det_1", "X"];
const WORDS = ["a", "b", "c", "d'", "ü"];
// deno-fmt-ignore
const ATOMS = ["sg", "pl", "sg", "pl", "'sg'", '"pl"', "1", "'1'", "-2", "0", "True", "None", "'a\\tb'", "r'a\\tb'"];
// deno-fmt-ignore
const FORMULAS = [
  "john", "\\x.bark(x)", "\\y.bark(y)", "\\x y.see(y,x)", "\\P.P(john)", "\\P Q.all x.(P(x) -> Q(x))",
  "\\P.exists x.(dog(x) and P(x))", "\\x.-(x = mary)", "\\x.(red(x) | big(x) & old(x))", "\\e x.(x != e iff !red(e))",
  "(\\x.walk(x))(mary)", "\\x.some y.near(x)(y)", "walk(x)", "@x", "\\X y.X(\\x.like(y,x))",
];
const COMBINATIONS = [
  "<?s0(?s1)>",
  "<?s1(?s0)>",
  "<app(?s,?t)>",
  "<(?s0 & ?s1)>",
  "<\\x.(?s0(x) -> ?s1(x))>",
  "?s0",
];

/** With `cycles`, a phrase may lie inside another of the same name and words. */
export function randomGrammar(random: Random, cycles = false): RandomGrammar {
  const pick = <T>(items: readonly T[]) => items[random.below(items.length)];
  const chance = (probability: number) => random.uniform() < probability;
  const some = <T>(least: number, most: number, make: (i: number) => T) =>
    Array.from({ length: least + random.below(most - least + 1) }, (_, i) => make(i));
  const names = NAMES.slice(0, 2 + random.below(4));
  const [density, slashes] = [pick([0, 0.2, 0.4, 0.7]), pick([0, 0, 0.15])];
  const meaning = pick(["", "", "", "formula", "tuple", "set"]);
  const exotic = pick([0, 0, 0.1, 0.3]);

  function value(depth: number): string {
    if (chance(0.45)) return pick(["?x", "?y", "?x", "?z1"]);
    if (depth > 0 && chance(0.3)) {
      return `${chance(exotic) ? pick(names) : ""}[${features(depth - 1).join(", ")}]`;
    }
    if (!chance(exotic)) return pick(["sg", "pl"]);
    const items = () => some(1, 2, () => pick(["sg", "pl", "?x"])).join(", ");
    return pick([
      pick(ATOMS),
      pick(ATOMS),
      `(${items()})`,
      `{${items()}}`,
      `[${items()}]`,
      `<${pick(FORMULAS)}>`,
    ]);
  }

  function features(depth: number): string[] {
    const plain = ["F", "G", "agr"].filter(() => chance(density));
    return [
      ...plain.map((name) => `${name}${pick(["=", "=", " = "])}${value(depth)}`),
      ...chance(density / 2) ? [pick(["+B", "-B", "B=?x", "B=1"])] : [],
    ];
  }

  function category(name: string, semantics?: string): string {
    const written = features(2);
    if (chance(exotic) && !written.some((feature) => /^[FG]/.test(feature))) {
      written.push(`F=(1)[${features(0).join(",")}]`, "G->(1)");
    }
    if (semantics) written.push(`SEM=${semantics}`);
    const slash = chance(slashes) ? `/${pick(["?g", "NP", "NP[F=?x]"])}` : "";
    return name + (written.length > 0 || chance(0.1) ? `[${written.join(pick([", ", ","]))}]` : "") + slash;
  }

  function semantics(phrases: number): string | undefined {
    if (meaning === "") return undefined;
    const parts = [
      ...some(phrases, phrases, (i) => `?s${"abc"[i]}`),
      ...chance(0.3) ? [pick(["k", "'m n'"])] : [],
    ];
    if (meaning === "tuple") {
      return parts.length > 0 ? `(${parts.join(pick([" + ", "+", ", "]))})` : pick(["(/)", "w"]);
    }
    if (meaning === "set") {
      return parts.length > 0 ? `{${parts.join(pick([" + ", ", "]))}}` : pick(["{/}", "{w}"]);
    }
    if (phrases === 0) return `<${pick(FORMULAS)}>`;
    return pick(COMBINATIONS).replace(/\?s0|\?s\b/g, "?sa").replace(
      /\?s1|\?t\b/g,
      phrases > 1 ? "?sb" : "?sa",
    );
  }

  const quoted = (word: string) => word.includes("'") || chance(0.3) ? `"${word}"` : `'${word}'`;
  const lines: string[] = [];
  const rules = new Map<string, string[][]>(names.map((name) => [name, []]));
  // Without cycles only the last name may be empty, and a rule with one other name leads to a later one.
  const isAcyclic = (mother: string, parts: string[]) => {
    const solid = parts.filter((part) => part !== names.at(-1));
    return solid.length > 1 || WORDS.includes(solid[0]) ||
      names.indexOf(solid[0] ?? names.at(-1)) > names.indexOf(mother) && solid.length > 0;
  };
  const addRule = (mother: string, alternatives: string[][]) => {
    const phrases = Math.min(
      ...alternatives.map((parts) => parts.filter((part) => names.includes(part)).length),
    );
    const sides = alternatives.map((parts) => {
      let seen = 0;
      return parts.map((part) =>
        names.includes(part) ? category(part, meaning && `?s${"abc"[seen++]}`) : quoted(part)
      );
    });
    const right = sides.map((parts) => parts.join(" ")).join(pick([" | ", " | \\\n   ", "|"]));
    const line = `${category(mother, semantics(phrases))} -> ${right}`;
    lines.push(line);
    // The same rule again: as it is, with another variable, or with a value in a variable's place.
    if (chance(0.15)) {
      lines.push(line.replaceAll("?y", pick(["?y", "?w"])).replace(/=\?x/g, pick(["=?x", "=sg"])));
    }
    if (chance(0.1)) lines.push(pick(["", "  # a comment -> 'x' \\"]));
    rules.get(mother)!.push(...alternatives);
  };
  for (const name of [...names, ...some(1, 5, () => pick(names))]) {
    const alternatives = some(1, 2, () => some(1, 3, () => chance(0.15) ? pick(WORDS) : pick(names)))
      .filter((parts) => cycles || isAcyclic(name, parts));
    if (alternatives.length > 0) addRule(name, alternatives);
  }
  for (const name of [...names, ...some(1, 5, () => pick(names))]) {
    addRule(name, some(1, 2, () => [pick(WORDS)]));
  }
  if (chance(0.4)) addRule(names.at(-1)!, [[]]);
  if (chance(0.9)) {
    lines.splice(
      random.below(lines.length),
      0,
      `%${pick([" ", ""])}start ${chance(0.8) ? "S" : category("S")}`,
    );
  }

  const draw = (symbol: string, depth: number): string[] =>
    depth > 5
      ? WORDS.concat(WORDS)
      : rules.has(symbol)
      ? pick(rules.get(symbol)!).flatMap((part) => draw(part, depth + 1))
      : [symbol];
  const drawn = some(40, 40, () => draw("S", 0)).filter(({ length }) => length > 0 && length <= 5);
  return {
    text: lines.join("\n") + "\n",
    sentences: [...new Set(drawn.map((words) => words.join(" ")))].slice(0, 8),
  };
}
