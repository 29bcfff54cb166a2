// Reads categories and the values of their features.
import { Cell, freeze } from "../features/cell.ts";
import { collection, formula } from "../features/compute.ts";
import { featureKey, featureName, Kind, SLASH, Term, TYPE } from "../features/term.ts";
import { unify } from "../features/unify.ts";
import { withinStack, WorkLimitError } from "../limits.ts";
import { readExpression } from "../logic/read.ts";
import { readAtom } from "./atoms.ts";
import { joinLines, type Scanner } from "./scanner.ts";

/** A category's name, or a variable in its place. A hyphen belongs to it unless it starts an arrow. */
const NAME = /\??(?:[\p{L}\p{M}\p{N}_]|-(?!>))(?:[\p{L}\p{M}\p{N}_^]|-(?!>)|<[\p{L}\p{N}_-]*>)*/uy;
const NAMED_BRACKET = /\??[\p{L}\p{M}\p{N}_-]*\[/uy;
const FEATURE = /[^\s()<>"'\-=[\],]+/y;
/** What tells the inside of a structure from that of a list: `]`, `+F`, `-F`, `F=` or `F->`. */
const FEATURES_FOLLOW = /[\]+-](?![>\d])|[^\s()<>"'\-=[\],]+[\s\\]*(?:=|->)/y;
const VARIABLE = /\?[\p{L}_][\p{L}\p{N}_]*/uy;
const TAG = /\(\d+\)/y;
/** A tag is followed by its value; otherwise `(1)` is a tuple. */
const TAGGED_VALUE = /\(\d+\)\s*(?=[\p{L}\p{N}_?[({-])/uy;
/** Up to the first `>` that does not end an arrow. */
const FORMULA = /<(?:.|(?<=\\[^\S\n]*)\n)*?(?<!-)>/y;
const OLD_APPLICATION = /^app\((\?[a-z]+)\s*,\s*(\?[a-z]+)\)$/;
const DISCOURSE_STRUCTURE = /\bDRS\(\s*\[|\(\s*\[[\w\s,]*\]\s*,\s*\[/;
const MAX_NESTING = 100;

/** A feature with only atoms in it, such as `NUM=sg` or `AGR=[NUM=sg, PER=1|2]`. */
const PLAIN_FEATURE = /\w+=(?:[\w|]+|\[[\w=|, ]*\])(?=[,\]])/y;
/** A lexicon repeats a few plain features thousands of times, so each is read once and its term is shared. */
const plainFeatures = new Map<string, [key: number, value: Term]>();
const MOST_PLAIN_FEATURES = 10_000;

const STRUCTURE = new Term(Kind.Structure);
const LIST = new Term(Kind.List);
const OPEN_SET = new Term(Kind.OpenSet);

/** Reads the categories of one rule, which have their variables in common. */
export class CategoryReader {
  readonly #variables = new Map<string, Cell>();
  readonly #tags = new Map<string, Cell>();
  #nesting = 0;

  constructor(private readonly scanner: Scanner) {}

  /** Reads `NP`, `NP[...]`, `S/NP` or `[...]`. Its tags are its own. */
  category(): Cell {
    this.#tags.clear();
    return this.#tagged(this.scanner.match(TAG), () => this.#structure(true));
  }

  /** Inside brackets a value may go on over several lines. */
  #skip(): void {
    this.scanner.skip(this.#nesting > 0);
  }

  #takeAfterSpace(literal: string): boolean {
    return this.scanner.takeAfterSpace(literal, this.#nesting > 0);
  }

  #variable(name: string): Cell {
    if (!this.#variables.has(name)) this.#variables.set(name, new Cell(new Term(Kind.Variable, name)));
    return this.#variables.get(name)!;
  }

  #tagged(tag: string | undefined, read: () => Cell): Cell {
    if (!tag) return read();
    if (this.#tags.has(tag)) this.scanner.fail(`the tag ${tag} is given twice`, this.scanner.at - tag.length);
    // The value may refer to its own tag, so a variable stands in for it until it has been read.
    const placeholder = new Cell(new Term(Kind.Variable, "?x"));
    this.#tags.set(tag, placeholder);
    this.#skip();
    const value = read();
    unify(value, placeholder);
    return value;
  }

  #structure(isCategory: boolean): Cell {
    const { scanner } = this;
    const features = new Map<number, Cell>();
    const name = scanner.match(NAME);
    if (name) {
      features.set(TYPE, name[0] === "?" ? this.#variable(name) : new Cell(new Term(Kind.Atom, name)));
    }
    const open = scanner.at;
    if (scanner.take("[")) {
      scanner.skip(true);
      if (!name && !isCategory && !scanner.sees(FEATURES_FOLLOW)) {
        const items: Cell[] = [];
        this.#items(open, "]", () => items.push(this.#value()));
        return Cell.of(LIST, items);
      }
      this.#items(open, "]", () => this.#feature(features));
    } else if (!name) scanner.expected("a category");
    if (this.#takeAfterSpace("/")) features.set(SLASH, this.#slash());
    const keys = [...features.keys()].sort((a, b) => a - b);
    return Cell.of(STRUCTURE, keys.map((key) => features.get(key)!), keys);
  }

  #slash(): Cell {
    this.#skip();
    if (this.scanner.take("->")) return this.#reference();
    return this.#tagged(this.scanner.match(TAG), () => this.#structure(true));
  }

  /** Reads items up to the closing bracket, and says whether a plus stood between any. */
  #items(open: number, close: string, readItem: () => void): boolean {
    const { scanner } = this;
    if (++this.#nesting > MAX_NESTING) scanner.fail(`values may be nested at most ${MAX_NESTING} deep`);
    let joined = false;
    for (this.#skip(); !scanner.take(close); this.#skip()) {
      if (scanner.next !== "") readItem();
      const end = scanner.at;
      this.#skip();
      if (close !== "]" && scanner.take("+")) joined = true;
      else if (!scanner.take(",") && scanner.next !== close) {
        const onOneLine = scanner.next !== "" && !scanner.text.slice(end, scanner.at).includes("\n");
        if (onOneLine) scanner.expected(`"," or "${close}"`);
        scanner.fail(`this "${scanner.text[open]}" is never closed`, open);
      }
    }
    this.#nesting--;
    return joined;
  }

  #feature(features: Map<number, Cell>): void {
    const start = this.scanner.at;
    const text = this.scanner.match(PLAIN_FEATURE);
    const known = text && plainFeatures.get(text);
    if (known && !features.has(known[0])) {
      features.set(known[0], new Cell(known[1]));
      return;
    }
    this.scanner.at = start;
    const [key, value] = this.#newFeature();
    if (features.has(key)) this.scanner.fail(`the feature ${featureName(key)} is given twice`, start);
    features.set(key, value);
    if (plainFeatures.size === MOST_PLAIN_FEATURES) plainFeatures.clear();
    if (text) plainFeatures.set(text, [key, freeze([value]).roots[0]]);
  }

  #newFeature(): [key: number, value: Cell] {
    const { scanner } = this;
    const sign = scanner.take("+") ? true : scanner.take("-") ? false : undefined;
    const name = scanner.match(FEATURE) ?? scanner.expected("a feature's name");
    const key = featureKey(name);
    if (sign !== undefined) return [key, new Cell(new Term(Kind.Atom, sign))];
    this.#skip();
    if (scanner.take("->")) return [key, this.#reference()];
    if (!scanner.take("=")) scanner.expected(`"=" after the feature ${name}`);
    this.#skip();
    return [key, key === SLASH ? this.#slash() : this.#value()];
  }

  #reference(): Cell {
    const { scanner } = this;
    this.#skip();
    const tag = scanner.match(TAG) ?? scanner.expected("a tag such as (1)");
    return this.#tags.get(tag) ?? scanner.fail(`the tag ${tag} is not given before`, scanner.at - tag.length);
  }

  /** Reads a value, or several that `&` makes one. */
  #value(): Cell {
    const { scanner } = this;
    const value = this.#single();
    for (let end = scanner.at; this.#takeAfterSpace("&"); end = scanner.at) {
      this.#skip();
      if (unify(value, this.#single())) scanner.fail('the values on the two sides of "&" do not unify', end);
    }
    return value;
  }

  #single(): Cell {
    const { scanner } = this;
    if (scanner.take("->")) return this.#reference();
    if (scanner.sees(TAGGED_VALUE)) return this.#tagged(scanner.match(TAG), () => this.#single());
    if (scanner.sees(NAMED_BRACKET)) return this.#structure(false);
    if (scanner.next === "?") {
      return this.#variable(scanner.match(VARIABLE) ?? scanner.expected("a variable such as ?x"));
    }
    if (scanner.next === "<") return this.#formula();
    if (scanner.next === "{") return this.#collection("}", Kind.Set, Kind.Union);
    if (scanner.next === "(") return this.#collection(")", Kind.Tuple, Kind.Concatenation);
    return this.#atoms();
  }

  #atoms(): Cell {
    const { scanner } = this;
    const atoms: Term[] = [];
    for (;;) {
      const atom = readAtom(scanner);
      if (atom === undefined) scanner.expected("a value");
      if (!atoms.some(({ label }) => label === atom)) atoms.push(new Term(Kind.Atom, atom));
      if (!scanner.takeAfterSpace("|")) break;
      this.#skip();
    }
    atoms.sort((a, b) => String(a.label) < String(b.label) ? -1 : 1);
    return new Cell(atoms.length > 1 ? new Term(Kind.Choice, null, atoms) : atoms[0]);
  }

  #collection(close: string, plain: Kind, join: Kind): Cell {
    const { scanner } = this;
    const open = scanner.at++;
    const items: Cell[] = [];
    let isOpen = false;
    const joined = this.#items(open, close, () => {
      // NLTK writes an empty set as {/}, and an empty tuple as (/).
      if (plain === Kind.Set && scanner.take("...")) isOpen = true;
      else if (items.length > 0 || !scanner.take("/")) items.push(this.#value());
    });
    if (isOpen && joined) scanner.fail('an open set takes commas, not "+"', open);
    return isOpen ? Cell.of(OPEN_SET, items) : collection(joined ? join : plain, items);
  }

  #formula(): Cell {
    const { scanner } = this;
    const open = scanner.at;
    const written = scanner.match(FORMULA) ?? scanner.fail('this "<" is never closed');
    const text = joinLines(written.slice(1, -1)).replace(OLD_APPLICATION, "$1($2)");
    if (DISCOURSE_STRUCTURE.test(text)) {
      scanner.fail(
        "this is a discourse representation structure, which needs NLTK's DRT parser; only lambda calculus over first-order logic is read",
        open,
      );
    }
    try {
      return withinStack(() => {
        const { expression, holes } = readExpression(
          text,
          (reason, at) => scanner.fail(reason, open + 1 + at),
        );
        return formula({ expression, key: "", size: 0 }, holes.map((name) => this.#variable(name)));
      });
    } catch (error) {
      if (error instanceof WorkLimitError) scanner.fail("this formula never finishes reducing", open);
      throw error;
    }
  }
}
