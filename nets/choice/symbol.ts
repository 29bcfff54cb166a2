// Joining and hashing the names of cues and traits would take half of a network's time. So a name is put together
// only when it is first met, and is known by a number from then on.

/** Stands for the name of a cue or a trait, until `forgetSymbols` next forgets. */
export type SymbolId = number;

/** Start the names that `aside` and `chief` give. */
export const [ASIDE, CHIEF] = ["~", "!"];

type Part = string | number | boolean;

/** Beyond this many steps all are forgotten, so that an endless stream of new words cannot fill the memory. */
const MOST_STEPS = 200_000;
/** A slot holds where a step starts, the part that it adds, and where it ends; 0 there if the slot is free. */
const SLOT = 3;

/** A tree in which each symbol lies at the end of a path: its template, and then each of its parts. */
class SymbolTree {
  readonly names: (string | undefined)[] = [undefined];
  readonly #parts = new Map<Part | TemplateStringsArray, number>();
  #slots = new Int32Array(SLOT << 10);
  #mask = (1 << 10) - 1;

  idOf(mark: string, template: TemplateStringsArray, parts: Part[]): SymbolId {
    let id = this.#number(template);
    for (let i = 0; i < parts.length; i++) id = this.#step(id, this.#number(parts[i]));
    this.names[id] ??= mark + String.raw({ raw: template }, ...parts);
    return id;
  }

  #number(part: Part | TemplateStringsArray): number {
    return this.#parts.get(part) ?? this.#parts.set(part, this.names.push(undefined) - 1).get(part)!;
  }

  #step(from: number, part: number): number {
    const at = this.#slotOf(from, part);
    return this.#slots[at + 2] || this.#addStep(at, from, part);
  }

  #slotOf(from: number, part: number): number {
    const slots = this.#slots;
    for (let slot = Math.imul(Math.imul(from, 0x2545f491) + part, 0x9e3779b1) >>> 8;; slot++) {
      const at = SLOT * (slot & this.#mask);
      if (slots[at + 2] === 0 || (slots[at] === from && slots[at + 1] === part)) return at;
    }
  }

  #addStep(at: number, from: number, part: number): number {
    const to = this.names.push(undefined) - 1;
    const old = this.#slots;
    old.set([from, part, to], at);
    if (2 * to < this.#mask) return to;
    this.#slots = new Int32Array(2 * old.length);
    this.#mask = 2 * this.#mask + 1;
    for (let i = 0; i < old.length; i += SLOT) {
      if (old[i + 2] > 0) this.#slots.set(old.subarray(i, i + SLOT), this.#slotOf(old[i], old[i + 1]));
    }
    return to;
  }
}

let tree = new SymbolTree();

/** How many times the symbols have been forgotten. Ids from an earlier era mean nothing. */
export let symbolEra = 0;

/** A template tag that gives the id of the name that the plain template would give. */
export function symbol(template: TemplateStringsArray, ...parts: Part[]): SymbolId {
  return tree.idOf("", template, parts);
}

/** Like `symbol`, for a trait that is judged by its bias and the hidden layer alone, which is far cheaper. */
export function aside(template: TemplateStringsArray, ...parts: Part[]): SymbolId {
  return tree.idOf(ASIDE, template, parts);
}

/** Like `symbol`, for a cue that is trusted above others and never hidden in training. Only these learn exceptions. */
export function chief(template: TemplateStringsArray, ...parts: Part[]): SymbolId {
  return tree.idOf(CHIEF, template, parts);
}

/** A template tag that gives what the plain template would, but as a string that has been hashed before. */
export function joined(template: TemplateStringsArray, ...parts: Part[]): string {
  return nameOf(tree.idOf("", template, parts));
}

/** The name that an id stands for. */
export function nameOf(id: SymbolId): string {
  return tree.names[id]!;
}

/** Forgets the symbols if they have become too many. Call it when no id is held. */
export function forgetSymbols(): void {
  if (tree.names.length < MOST_STEPS) return;
  tree = new SymbolTree();
  symbolEra++;
}
