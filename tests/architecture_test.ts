import { assert, assertEquals } from "@std/assert";
import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { projectPath, runScript } from "./support/program.ts";
import { systemTest } from "./support/system.ts";

const BASE = ["text", "blas"];
const BELOW_SORTS = ["languages", "nets", "grammar", ...BASE, "data"];
const LIBRARY = ["models", "roles", "transfer", ...BELOW_SORTS];
const MAY_IMPORT = new Map([
  ["text", []],
  ["blas", []],
  ["nets", BASE],
  ["grammar", BASE],
  ["languages", BELOW_SORTS],
  ["roles", BELOW_SORTS],
  ["transfer", BELOW_SORTS],
  ["models", LIBRARY],
  ["views", LIBRARY],
  ["host", ["views", ...LIBRARY]],
  ["tasks", ["host", "views", ...LIBRARY, "deno.json", "package.json"]],
  ["examples", ["mod.ts", "core.ts"]],
]);

const ANY_IMPORT = /(?:\bfrom |^import |\bimport\()"([^"\s]+)"/gm;
/** An import that runs as soon as its module loads: neither `import()` nor `import type`. */
const EAGER_IMPORT = /^(?:import|export) (?!type )(?:[^;"]*\bfrom )?"([^"\s]+)"/gm;

/** Each TypeScript file of a folder, with its text and what it imports: paths from the project's root, or packages. */
function modulesIn(folder: string) {
  const names = readdirSync(projectPath(folder), { recursive: true }) as string[];
  return names.filter((name) => name.endsWith(".ts")).map((name) =>
    moduleAt(posix.join(folder, name.replaceAll("\\", "/")))
  );
}

function moduleAt(path: string) {
  const text = Deno.readTextFileSync(projectPath(path)).replace(/^\s*(\/?\*|\/\/).*/gm, "");
  const imported = (pattern: RegExp) =>
    [...text.matchAll(pattern)].map(([, name]) =>
      name.startsWith(".") ? `./${posix.join(path, "..", name)}` : name
    );
  return { path, text, imports: imported(ANY_IMPORT), eagerImports: imported(EAGER_IMPORT) };
}

const sources = () => [...MAY_IMPORT.keys()].flatMap(modulesIn);

/** A module, and all that its imports of one kind lead to. */
function reachedFrom(start: string, kind: "imports" | "eagerImports"): string[] {
  const modules = new Map([...sources(), moduleAt("core.ts")].map((module) => [`./${module.path}`, module]));
  const reached = new Set([start]);
  for (const path of reached) for (const name of modules.get(path)?.[kind] ?? []) reached.add(name);
  return [...reached];
}

systemTest("imports point one way", () => {
  const wrong = sources().flatMap(({ path, imports }) => {
    const [folder] = path.split("/");
    const allowed = [folder, ...MAY_IMPORT.get(folder)!];
    return imports.filter((name) => name.startsWith(".") && !allowed.includes(name.split("/")[1]))
      .map((name) => `${path} imports ${name}`);
  });
  assertEquals(wrong, []);
});

systemTest("no module imports itself, even through others or for a type", () => {
  const modules = new Map(sources().map(({ path, imports }) => [`./${path}`, imports]));
  const [circles, done] = [[] as string[], new Set<string>()];
  const visit = (path: string, above: string[]) => {
    if (above.includes(path)) circles.push([...above.slice(above.indexOf(path)), path].join(" -> "));
    else if (!done.has(path)) { for (const name of modules.get(path) ?? []) visit(name, [...above, path]); }
    done.add(path);
  };
  for (const path of modules.keys()) visit(path, []);
  assertEquals(circles, []);
});

systemTest("only tasks/, host/ and the OpenBLAS loader touch Deno or a node: module", () => {
  const portable = sources().filter(({ path }) => !/^(tasks|host|examples|blas\/openblas)\//.test(path));
  assert(portable.length > 150);
  assertEquals(
    portable.filter(({ text }) => /\bDeno\b|"node:|\bBuffer\b/.test(text)).map(({ path }) => path),
    [],
  );
});

systemTest("core.ts leads to no file, worker, native library or bundled data", () => {
  const reached = reachedFrom("./core.ts", "imports");
  assert(reached.includes("./transfer/translator/translate.ts"));
  assertEquals(reached.filter((name) => /^node:|^\.\/(host|tasks|data|blas\/openblas)\//.test(name)), []);
});

systemTest("packages are named in full, each in one version, so that mod.ts needs no import map", () => {
  const imported = [...sources(), ...modulesIn("tests")].flatMap(({ imports }) => imports);
  const versions = new Set(imported.flatMap((name) => /^npm:@?[^@]+@[^/]+/.exec(name) ?? []));
  assert(versions.size > 5);
  assertEquals(new Set([...versions].map((name) => name.replace(/@[^@]+$/, ""))).size, versions.size);
});

systemTest("only tasks/ prints or exits, and nothing asks Math.random", () => {
  // The playground writes scripts that print.
  const library = sources().filter(({ path }) =>
    !/^(tasks\/|examples\/|views\/playground\/script\.ts)/.test(path)
  );
  assert(library.length > 50);
  const offenders = library.filter(({ text }) =>
    /console\.|Deno\.(exit|stdout|stderr)|Math\.random/.test(text)
  );
  assertEquals(offenders.map(({ path }) => path), []);
});

systemTest("a bundle's workers can find every job", () => {
  const reached = reachedFrom("./tasks/jobs.ts", "imports");
  const defining = sources().filter(({ path, text }) =>
    /define(Model)?Job\(\s*import/.test(text) && !path.startsWith("examples/")
  );
  assert(defining.length > 0);
  assertEquals(defining.map(({ path }) => `./${path}`).filter((path) => !reached.includes(path)), []);
});

systemTest("help and a bad call load few modules: no command's code, large package or bundled data", () => {
  const loaded = reachedFrom("./tasks/main.ts", "eagerImports");
  assert(loaded.includes("./tasks/declarations/transfer.ts"));
  assertEquals(
    loaded.filter((name) =>
      /^npm:(?!fastest-levenshtein)|^\.\/(data\/|tasks\/commands\/(?!index))/.test(name)
    ),
    [],
  );
  assert(loaded.length <= 35, `${loaded.length} modules load at the start:\n${loaded.join("\n")}`);
});

systemTest("predicting, translating lines and starting a server load no parser of documents", () => {
  const parsersOf = (command: string) =>
    reachedFrom(`./tasks/commands/${command}.ts`, "eagerImports")
      .filter((name) => /^npm:(pofile|plural-forms|parse5|iconv|@rgrove|@humanwhocodes)/.test(name));
  assertEquals(["roles_predict", "translate", "serve"].flatMap(parsersOf), []);
  assertEquals(parsersOf("translate_document").length, 5);
});

systemTest("a command that uses a model loads no other sort of model before it has read the file", () => {
  for (const command of ["translate", "roles_predict", "language_parse"]) {
    const loaded = reachedFrom(`./tasks/commands/${command}.ts`, "eagerImports");
    assertEquals(loaded.filter((name) => /^\.\/models\/(kinds|migration)\//.test(name)), [], command);
  }
});

systemTest("another project, with no import map and no permission, parses and trains", async () => {
  const { stdout, stderr } = await runScript(
    `
    import { backend, parse, parseRoleCorpus, predictRoles, readGrammar, trainRoleModel } from "@/mod.ts";
    const model = await trainRoleModel(parseRoleCorpus("dogs bark\\tAgent=dogs"), { net: "modified" });
    const parses = parse(readGrammar("S -> 'a' | S S"), ["a", "a", "a"]).count();
    console.log(backend().name, String(parses), predictRoles(model, "Dogs bark.").roles[0].filler);`,
    ["--no-config"],
  );
  assertEquals(stdout, "portable 2 dogs\n", stderr);
});
