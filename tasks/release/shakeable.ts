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

/** The parsers of YAML and of documents fill their tables by statements, which no mark covers. */
const WITH_STATEMENTS = /^\/\/ \S*\/(js-yaml|parse5|entities|@rgrove\/parse-xml|@tannin)\//;

/** Such a module becomes one call, and each of its names a part of that call's value. */
function asOneValue(module: string, at: number): string {
  const statements = WITH_STATEMENTS.test(module) ? parseAst(module).body : [];
  if (statements.every(({ type }) => type.endsWith("Declaration"))) return module;
  const names = new Set(
    statements.flatMap((own): { id: unknown }[] =>
      own.type === "VariableDeclaration" ? own.declarations : "id" in own ? [own] : []
    )
      .map(({ id }) => (id as { name: string }).name),
  );
  const parts = [...names].map((name) => `var ${name} = module$${at}.${name};\n`);
  return `var module$${at} = (() => {\n${module}\nreturn { ${[...names]} };\n})();\n${parts.join("")}`;
}

// The bundler starts each module with its path.
const code = Deno.readTextFileSync(FILE).split(/^(?=\/\/ \S+\.[mc]?[jt]s$)/m).map(asOneValue).join("");
const values = parseAst(code).body
  .flatMap((statement) => statement.type === "VariableDeclaration" ? statement.declarations : [])
  .flatMap(({ init }) =>
    init && !WITHOUT_CALLS.includes(init.type) ? [init as unknown as { start: number; end: number }] : []
  );
const marked = values.map(({ start, end }, at) =>
  `${code.slice(values[at - 1]?.end ?? 0, start)}/* @__PURE__ */ (() => (${code.slice(start, end)}))()`
);
Deno.writeTextFileSync(FILE, marked.join("") + code.slice(values.at(-1)!.end));
