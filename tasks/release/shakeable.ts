// Lets an app's bundler leave out what the app does not use of dist/core.js. In one file, it must keep every top-level
// value that is made by a call, such as a schema or a CommonJS package, with all that this mentions. No module of the
// core is loaded for an effect, so each such value is marked as one that may be dropped.
import { parseAst } from "npm:rollup@4.52.5/parseAst";

const FILE = "dist/core.js";
const WITHOUT_CALLS = [
  "Literal",
  "Identifier",
  "ArrowFunctionExpression",
  "FunctionExpression",
  "ClassExpression",
];

const code = Deno.readTextFileSync(FILE);
const values = parseAst(code).body
  .flatMap((statement) => statement.type === "VariableDeclaration" ? statement.declarations : [])
  .flatMap(({ init }) =>
    init && !WITHOUT_CALLS.includes(init.type) ? [init as unknown as { start: number; end: number }] : []
  );
const marked = values.map(({ start, end }, at) =>
  `${code.slice(values[at - 1]?.end ?? 0, start)}/* @__PURE__ */ (() => (${code.slice(start, end)}))()`
);
Deno.writeTextFileSync(FILE, marked.join("") + code.slice(values.at(-1)!.end));
