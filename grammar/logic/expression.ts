// Lambda expressions over first-order logic, and their beta reduction.
import { numberIn } from "../collections.ts";
import { WorkLimitError } from "../limits.ts";

type Binder = "\\" | "exists" | "all" | "iota";
type Connective = "=" | "&" | "|" | "->" | "<->";

/** What an expression is: `\` is lambda, and `-` is negation. */
export type Operator = Binder | "constant" | "bound" | "hole" | "apply" | "-" | Connective;

/** Bound variables are numbered, so that no substitution can capture one and their names do not matter. */
export interface Expression {
  operator: Operator;
  /** A constant's name, or the name that a binder's variable was written with. */
  name: string;
  /** For a bound variable, how many binders enclose its own. For a hole, which value fills it. */
  index: number;
  parts: readonly Expression[];
}

/** A reduced expression, with a key that it shares with exactly those that differ in bound names alone. */
export interface Lambda {
  expression: Expression;
  key: string;
  size: number;
}

/** An expression of any kind. All have the same fields, whichever they use. */
export function compound(operator: Operator, parts: readonly Expression[], name = "", index = 0): Expression {
  return { operator, name, index, parts };
}

/** A name that is no variable, such as `dog`. */
export function constant(name: string): Expression {
  return compound("constant", [], name);
}

/** A place for the value of a feature variable, or for a free variable. */
export function hole(index: number): Expression {
  return compound("hole", [], "", index);
}

/** Whether an expression is a lambda or a quantifier. */
export function isBinder({ operator }: Expression): boolean {
  return operator === "\\" || operator === "exists" || operator === "all" || operator === "iota";
}

/** The names of an expression's constants, once for each use. */
export function constantsOf({ operator, name, parts }: Expression): string[] {
  return operator === "constant" ? [name] : parts.flatMap(constantsOf);
}

/** An expression, and the holes that its own holes become. */
interface Filler {
  expression: Expression;
  holes: readonly Expression[];
}

/** An expression being reduced, in which a binder's body is a function of its variable. */
interface Value extends Expression {
  body?: (variable: Value) => Value;
}

const MAX_STEPS = 50_000;

/**
 * Fills the holes of an expression and reduces it, by evaluating it and reading the value back.
 * The holes that remain are numbered afresh; `holes` gives the fillers' number for each.
 */
export function fill(
  expression: Expression,
  fillers: readonly Filler[],
): { reduced: Lambda; holes: number[] } {
  let steps = 0;
  const step = () => {
    if (++steps > MAX_STEPS) throw new WorkLimitError("gave up at the work limit: a formula does not reduce");
  };

  function evaluate(from: Expression, bound: readonly Value[], filled: readonly Value[]): Value {
    step();
    const { operator, name, index, parts } = from;
    if (operator === "constant") return from;
    if (operator === "bound") return bound[index];
    if (operator === "hole") return filled[index];
    if (isBinder(from)) {
      return { operator, name, index, parts, body: (value) => evaluate(parts[0], [...bound, value], filled) };
    }
    const values = parts.map((part) => evaluate(part, bound, filled));
    const applied = operator === "apply" && values[0].operator === "\\";
    return applied ? values[0].body!(values[1]) : compound(operator, values);
  }

  const holes: number[] = [];
  let key = "";
  let size = 0;
  function readBack(value: Value, depth: number): Expression {
    step();
    size++;
    const { operator, name, index, parts, body } = value;
    if ((operator === "&" || operator === "|") && parts[1].operator === operator) {
      // Chains are written without brackets, so they are all grouped to the left.
      const [middle, right] = parts[1].parts;
      size--;
      return readBack(compound(operator, [compound(operator, [parts[0], middle]), right]), depth);
    }

    if (operator === "hole") {
      const renumbered = numberIn(holes, index);
      key += `?${renumbered} `;
      return hole(renumbered);
    }
    key += operator === "constant" ? `'${name} ` : operator === "bound" ? `${index} ` : `${operator} `;
    if (body) return compound(operator, [readBack(body(compound("bound", [], "", depth)), depth + 1)], name);
    return parts.length === 0 ? value : compound(operator, parts.map((part) => readBack(part, depth)));
  }

  const values = fillers.map((filler) => evaluate(filler.expression, [], filler.holes));
  const result = readBack(evaluate(expression, [], values), 0);
  return { reduced: { expression: result, key, size }, holes };
}
