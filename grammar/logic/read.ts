// Reads the logic between < and >, with the operators and precedence of NLTK's LogicParser.
import { numberIn } from "../collections.ts";
import { compound, constant, type Expression, hole, type Operator } from "./expression.ts";

const SPELLINGS: [Operator | "!=", number, string[]][] = [
  ["\\", 1, ["\\"]],
  ["-", 2, ["-", "!", "not"]],
  ["=", 4, ["=", "=="]],
  ["!=", 4, ["!="]],
  ["exists", 5, ["exists", "exist", "some"]],
  ["all", 5, ["all", "forall"]],
  ["iota", 5, ["iota"]],
  ["&", 6, ["&", "^", "and"]],
  ["|", 7, ["|", "or"]],
  ["->", 8, ["->", "=>", "implies"]],
  ["<->", 9, ["<->", "<=>", "iff"]],
];
/** Each operator's tokens. A lower level binds more tightly. */
const OPERATORS = new Map(
  SPELLINGS.flatMap(([operator, level, tokens]) =>
    tokens.map((token) => [token, { operator, level }] as const)
  ),
);
const APPLICATION = 3;
const LOOSEST = 10;
const INFIX = ["=", "!=", "&", "|", "->", "<->"];
const TOKEN = /<->|<=>|->|=>|==|!=|[\\.(),!^|=&-]|(?:<(?![=-]>)|[^\s\\.(),!^|=&<-])+/g;
const MAX_TOKENS = 2000;

/** An expression, and the names of its holes: feature variables such as `?x`, and free variables. */
export interface ReadExpression {
  expression: Expression;
  holes: string[];
}

/** Reads a whole expression. `fail` is told what is wrong and at which offset. */
export function readExpression(
  text: string,
  fail: (reason: string, offset: number) => never,
): ReadExpression {
  const tokens = [...text.matchAll(TOKEN)];
  const holes: string[] = [];
  const bound: string[] = [];
  let at = 0;
  if (tokens.length > MAX_TOKENS) fail(`a formula may have at most ${MAX_TOKENS} symbols`, 0);

  const peek = (): string => tokens[at]?.[0] ?? "";
  const take = (token: string) => peek() === token && ++at > 0;
  const isName = (token: string) => !OPERATORS.has(token) && !/^[.(),]?$/.test(token);
  const isVariable = (token: string) => /^[A-Za-z]\d*$/.test(token);

  function expected(what: string, hint = ""): never {
    const found = peek() ? `"${peek()}"` : "its end";
    return fail(`expected ${what} in the formula, found ${found}${hint}`, tokens[at]?.index ?? text.length);
  }

  function close(what: string, closed: boolean): void {
    const juxtaposed = isName(peek()) || peek() === "\\";
    if (!closed) {
      expected(what, juxtaposed ? "; application is written f(x), and the old form (f x) is not read" : "");
    }
  }

  function name(token: string): Expression {
    if (bound.includes(token)) return compound("bound", [], "", bound.lastIndexOf(token));
    if (!isVariable(token) && !/^[?@]/.test(token)) return constant(token);
    return hole(numberIn(holes, token));
  }

  function applied(callee: Expression): Expression {
    do callee = compound("apply", [callee, expression(APPLICATION, true)]); while (take(","));
    close('")"', take(")"));
    return callee;
  }

  function binder(operator: Operator, level: number): Expression {
    const outer = bound.length;
    do {
      if (!isVariable(peek())) expected("a variable such as x, e1 or P");
      bound.push(tokens[at++][0]);
    } while (isName(peek()));
    take(".");
    let body = expression(level);
    while (bound.length > outer) body = compound(operator, [body], bound.pop());
    return body;
  }

  function operand(): Expression {
    const token = peek();
    const prefix = OPERATORS.get(token);
    const canStart = prefix ? !INFIX.includes(prefix.operator) : isName(token) || token === "(";
    if (!canStart) expected("an expression");
    at++;
    if (prefix?.operator === "-") return compound("-", [expression(prefix.level)]);
    if (prefix) return binder(prefix.operator as Operator, prefix.level);
    if (token !== "(") return take("(") ? applied(name(token)) : name(token);
    const inner = expression(LOOSEST);
    close('")"', take(")"));
    return inner;
  }

  /** Reads operators tighter than `context`. An argument may be any expression, though NLTK asks for brackets. */
  function expression(context: number, isArgument = false): Expression {
    let left = operand();
    for (;;) {
      const { operator, level } = OPERATORS.get(peek()) ?? { operator: "", level: LOOSEST };
      if (context >= APPLICATION && take("(")) left = applied(left);
      else if (INFIX.includes(operator) && (level < context || isArgument)) {
        at++;
        const parts = [left, expression(level)];
        left = operator === "!="
          ? compound("-", [compound("=", parts)])
          : compound(operator as Operator, parts);
      } else return left;
    }
  }

  const whole = expression(LOOSEST);
  close("an operator or the end", at === tokens.length);
  return { expression: whole, holes };
}
