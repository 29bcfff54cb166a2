// Writes lambda expressions as NLTK does.
import { type Expression, isBinder } from "./expression.ts";

/** `name`, or else the first of name2, name3 and so on that is not taken. */
export function freshName(name: string, taken: (name: string) => boolean): string {
  let fresh = name;
  for (let n = 2; taken(fresh); n++) fresh = name.replace(/\d+$/, "") + n;
  return fresh;
}

/** The text of an expression whose holes have the given names. It reads back as the same expression. */
export function formatExpression(whole: Expression, holes: readonly string[]): string {
  const bound: string[] = [];

  /** Whether an expression uses a name that it does not bind, which a binder around it must not hide. */
  function uses({ operator, index, parts }: Expression, name: string): boolean {
    if (operator === "hole") return holes[index] === name;
    if (operator === "bound") return index < bound.length && bound[index] === name;
    return parts.some((part) => uses(part, name));
  }

  function binder(expression: Expression): string {
    const outer = bound.length;
    let body = expression;
    for (; body.operator === expression.operator; body = body.parts[0]) {
      bound.push(
        freshName(body.name, (name) => (bound.includes(name) || holes.includes(name)) && uses(body, name)),
      );
    }
    const text = `${bound.slice(outer).join(" ")}.${format(body)}`;
    bound.length = outer;
    return expression.operator === "\\" ? `\\${text}` : `${expression.operator} ${text}`;
  }

  function application(expression: Expression): string {
    const values: string[] = [];
    let callee = expression;
    for (; callee.operator === "apply"; callee = callee.parts[0]) values.unshift(format(callee.parts[1]));
    const given = `(${values.join(",")})`;
    return callee.parts.length === 0 ? format(callee) + given : `((${format(callee)})${given})`;
  }

  function format(expression: Expression): string {
    const { operator, name, index, parts } = expression;
    if (operator === "constant") return name;
    if (operator === "bound") return bound[index];
    if (operator === "hole") return holes[index];
    if (operator === "apply") return application(expression);
    if (operator === "-") return `-${format(parts[0])}`;
    if (isBinder(expression)) return binder(expression);
    let [left, right] = parts.map(format);
    const isChain = parts[0].operator === operator && (operator === "&" || operator === "|");
    if (isChain) left = left.slice(1, -1);
    else if (operator === "=" && endsInQuantifier(parts[0])) left = `(${left})`;
    return `(${left} ${operator} ${right})`;
  }

  return format(whole);
}

/** Whether its text ends in a quantifier's body, which would take in an "=" that follows. */
function endsInQuantifier(expression: Expression): boolean {
  const { operator, parts } = expression;
  return operator === "\\" || operator === "-" ? endsInQuantifier(parts[0]) : isBinder(expression);
}
