// Which rules could express a part of the input, judged without unifying: by the roles and atoms that they
// state, and by whether their daughters could express the same part or the one in that role.
import type { Cell } from "../features/cell.ts";
import { type Atom, Kind, placeOfKey, type Term } from "../features/term.ts";
import { overlap } from "../features/unify.ts";
import type { Nonterminal, Rule } from "../rule.ts";
import { partOfCell } from "./coherence.ts";
import type { Input, Part } from "./input.ts";
import type { RuleIndex } from "./rule_index.ts";

/** Narrows a grammar's rules to those that one input could use. */
export class Candidates {
  readonly #guessed: Rule[];
  /** By part and category. It is null while being worked out, when the category is taken to be possible. */
  readonly #known: (readonly Rule[] | null | undefined)[][] = [];

  /** Without `looksAhead` the daughters are not considered, so the search goes as far as it can. */
  constructor(
    private readonly index: RuleIndex,
    private readonly input: Input,
    private readonly looksAhead = true,
  ) {
    const unknown = input.parts.flatMap(({ value }) =>
      typeof value === "string" && !index.symbols.has(value) ? [value] : []
    );
    this.#guessed = unknown.flatMap((word) => index.grammar.guessed(word));
  }

  /** The rules that are worth trying for a goal. */
  rulesFor(category: Nonterminal, goal: Term): readonly Rule[] {
    const carried = goal.get(this.index.carrier);
    const part = carried && this.input.partOf(carried);
    if (part || carried?.kind === Kind.Choice) return this.#rules(category, part)!;
    return this.index.fitting(category, goal).concat(
      this.#guessed.filter(({ mother }) => mother === category),
    );
  }

  /** Whether a phrase has said the head of its structure, and left out something that no rule around it can add. */
  isHopeless(category: Nonterminal, phrase: Cell): boolean {
    const { carrier, head } = this.index;
    const structure = this.looksAhead && phrase.get(carrier);
    const part = structure && placeOfKey(structure.keys, head) >= 0 && partOfCell(this.input, structure);
    if (!part) return false;
    for (const [key, given] of part.features!) {
      const value = structure.get(key);
      if (value && (value.term.kind !== Kind.OpenSet || value.parts.length >= (given.members?.length ?? 1))) {
        continue;
      }
      // A part that the input holds twice may be said in its other place.
      if (given.features && given.uses > 1) continue;
      if (!this.#mayBeGiven(category, phrase, structure, part, key)) return true;
    }
    return false;
  }

  #mayBeGiven(
    category: Nonterminal,
    { keys, parts }: Cell,
    structure: Cell,
    part: Part,
    key: number,
  ): boolean {
    const { surroundings, remote } = this.index;
    for (let i = 0; i < keys.length; i++) {
      if (parts[i].current !== structure) continue;
      for (const stated of surroundings.givers(category, keys[i], key)) if (agrees(stated, part)) return true;
    }
    for (const role of part.roles) {
      for (const stated of surroundings.giversApart(role, key)) if (agrees(stated, part)) return true;
    }
    return remote.get(key)?.some((stated) => agrees(stated, part)) ||
      this.#guessed.some(({ graph }) => graph.root().parts.some((value) => graph.resolve(value).get(key)));
  }

  /** With no part, the rules that add no structure. */
  #rules(category: Nonterminal, part: Part | undefined): readonly Rule[] | null {
    const { index } = this;
    const known = this.#known[part ? part.id + 1 : 0] ??= new Array(index.grammar.nonterminals.size);
    if (known[category.id] !== undefined) return known[category.id]!;
    known[category.id] = null;
    const head = part?.features?.get(index.head)?.term;
    const stating = head?.kind === Kind.Atom ? index.withHead(category, head.label as Atom) : [];
    const lists = part && head?.kind !== Kind.Atom
      ? [category.rules]
      : [stating, index.withHead(category, undefined)];
    const rules: Rule[] = [];
    for (const list of lists) for (const rule of list) if (this.#fits(rule, part)) rules.push(rule);
    for (const rule of this.#guessed) {
      if (rule.mother === category && this.#fits(rule, part)) rules.push(rule);
    }
    return known[category.id] = rules;
  }

  #fits(rule: Rule, part: Part | undefined): boolean {
    const { stated, links } = this.index.outlineOf(rule);
    if (stated && !agrees(stated, part)) return false;
    if (!this.looksAhead) return true;
    for (const { daughter, role, isMember } of links) {
      const given = role === undefined ? part : part?.features?.get(role);
      if (!given?.members) {
        if (!this.#isPossible(daughter, given)) return false;
      } else if (!isMember && !this.index.carriesSets) return false;
      else if (!given.members.some((member) => this.#isPossible(daughter, member))) return false;
    }
    return true;
  }

  #isPossible(category: Nonterminal, part: Part | undefined): boolean {
    return this.#rules(category, part?.features && part)?.length !== 0;
  }
}

/** Whether what a rule states of a value is in the input, or is an atom that it may supply. */
function agrees(stated: Term, given: Part | undefined): boolean {
  if (stated.kind === Kind.OpenSet) {
    const members = given?.members ?? (given ? [given] : []);
    return stated.parts.every((member) => members.some((part) => agrees(member, part)));
  }
  if (stated.kind === Kind.Atom || stated.kind === Kind.Choice) {
    return !given || (given.term !== undefined && overlap(stated, given.term));
  }
  if (stated.kind !== Kind.Structure) return true;
  if (!given?.features) return false;
  for (let i = 0; i < stated.keys.length; i++) {
    if (!agrees(stated.parts[i], given.features.get(stated.keys[i]))) return false;
  }
  return true;
}
