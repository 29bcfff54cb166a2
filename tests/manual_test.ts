// The manual's examples run, and what it points to exists.
import { assert, assertEquals } from "@std/assert";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import readme from "../README.md" with { type: "text" };
import graphsPage from "../docs/graphs.md" with { type: "text" };
import simulatorsPage from "../docs/lens-and-tlearn.md" with { type: "text" };
import cataloguesPage from "../docs/catalogues.md" with { type: "text" };
import lessons from "../docs/lessons.md" with { type: "text" };
import modelsPage from "../docs/models.md" with { type: "text" };
import networksPage from "../docs/networks.md" with { type: "text" };
import { blocksOf } from "./support/pages.ts";
import { denoRunArgs, inFolder, projectPath, run, runScript, runScripts } from "./support/program.ts";
import { withTranslator } from "./support/shared.ts";
import { systemTest } from "./support/system.ts";

/** What a block says that it prints: its lines that are only a comment. */
function promisedOutput(block: string) {
  return [...block.matchAll(/^(?:#|\/\/) (.*\n)/gm)].map((match) => match[1]).join("");
}

const runModule = (block: string) => runScript(block.replace('"./mod.ts"', '"@/mod.ts"'));

systemTest("the README's commands print what it says", async () => {
  const blocks = blocksOf(readme.slice(readme.indexOf("## Uses")), "sh");
  assert(blocks.length >= 5);
  await inFolder({}, async (cwd) => {
    Deno.symlinkSync(projectPath("examples"), `${cwd}/examples`);
    for (const block of blocks) {
      const script = `set -e\n${block.replaceAll("deno task", '"$0" "$@"')}`;
      const args = ["-c", script, Deno.execPath(), ...denoRunArgs(projectPath("tasks/main.ts"))];
      const { code, stdout, stderr } = await run("sh", args, { cwd, env: await withTranslator() });
      assertEquals([code, stdout], [0, promisedOutput(block)], `${block}\n${stderr}`);
    }
  });
}, Deno.build.os !== "windows");

systemTest("the README's script prints what it says", async () => {
  const [block] = blocksOf(readme, "ts");
  const { stdout, stderr } = await runModule(block);
  assertEquals(stdout, promisedOutput(block), stderr);
});

systemTest("the script that fills a document prints what it says", async () => {
  const [block] = blocksOf(cataloguesPage, "ts");
  const script = block.replace('"./mod.ts"', '"@/mod.ts"');
  const { stdout, stderr } = await runScript(script, ["-A"], { env: await withTranslator() });
  assertEquals(stdout, promisedOutput(block), stderr);
});

systemTest("the script for parallel seeds gives a figure for each", async () => {
  const { stdout, stderr } = await runModule(blocksOf(modelsPage, "ts")[0]);
  assertEquals(JSON.parse(stdout).map((errors: number) => errors >= 0), [true, true, true, true], stderr);
});

systemTest("the scripts of the lessons and of the networks' page print what they say", async () => {
  const blocks = [lessons, networksPage, graphsPage, simulatorsPage].flatMap((page) => blocksOf(page, "ts"));
  const { outputs, stderr } = await runScripts(
    blocks.map((block) => block.replace('"./mod.ts"', '"@/mod.ts"')),
  );
  assert(blocks.length >= 6);
  assertEquals(outputs, [...blocks.map(promisedOutput), ""], stderr);
});

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page: string) {
  return [...Deno.readTextFileSync(projectPath(page)).replace(/```[^]*?```/g, "").matchAll(/^#+ (.*)/gm)]
    .map(([, heading]) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

systemTest("every page, heading and source file that the manual names exists", () => {
  const docs = readdirSync(projectPath("docs")).filter((name) => name.endsWith(".md"));
  const pages = [
    "README.md",
    "CHANGELOG.md",
    "examples/README.md",
    "data/conference/README.md",
    ...docs.map((name) => `docs/${name}`),
    ...readdirSync(projectPath("docs/lessons")).map((name) => `docs/lessons/${name}`),
  ];
  const missing = pages.flatMap((page) => {
    const text = Deno.readTextFileSync(projectPath(page));
    const links = [...text.replace(/```[^]*?```|`[^`\n]*`/g, "").matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)/g)]
      .map(([, path, anchor]) => [path ? join(dirname(page), path) : page, anchor]);
    const files = [
      ...text.matchAll(
        /`((?:text|views|host|blas|nets|grammar|languages|roles|transfer|models|tasks|tests|data|examples)\/[\w/-]*(?:\.\w+|\/))`/g,
      ),
    ];
    return [...links, ...files.map((match) => [match[1]])]
      .filter(([path, anchor]) =>
        !existsSync(projectPath(path)) || anchor && !anchorsOf(path).includes(anchor)
      )
      .map((target) => `${page}: ${target.join("#")}`);
  });
  assertEquals(missing, []);
  assertEquals(docs.filter((name) => !readme.includes(`docs/${name}`)), []);
});
