// The manual's page for assistants runs, from a Rasa file to Node, a web page and HTTP.
import { assertEquals, assertMatch } from "@std/assert";
import page from "../docs/assistants.md" with { type: "text" };
import { NLU } from "./roles/assistant.ts";
import { browserTest } from "./support/browser.ts";
import { bundleForBrowser, installPackage, succeed } from "./support/package.ts";
import { blocksOf } from "./support/pages.ts";
import { denoRunArgs, inFolder, projectPath } from "./support/program.ts";
import { whileServing } from "./support/server.ts";

/** What a block says that it prints: its lines that are only a comment. */
const promised = (block: string) =>
  [...block.matchAll(/^(?:#|\/\/) (.*\n)/gm)].map((match) => match[1]).join("");

function runShell(cwd: string, block: string) {
  const script = `set -e\n${block.replaceAll("deno task", '"$0" "$@"')}`;
  return succeed(cwd, "sh", "-c", script, Deno.execPath(), ...denoRunArgs(projectPath("tasks/main.ts")));
}

browserTest(
  "the page for assistants",
  (tab, { step }) =>
    inFolder(
      { "nlu.yml": NLU, "bot.csv": blocksOf(page, "csv")[0], "other.txt": "tell me a joke\nwho won\n" },
      async (folder) => {
        const commands = blocksOf(page, "sh");
        const [inNode, inPage] = blocksOf(page, "js");
        const block = (word: string) => commands.find((block) => block.includes(word))!;

        await step("trains, scores, predicts and exports", async () => {
          await runShell(folder, block("train nlu.yml --out"));
          assertMatch(
            await runShell(folder, block("--folds").replace("--folds 5", "--folds 2 --epochs 2")),
            /\nIntent +Precision[^]*\nWrong sentences/,
          );
          await runShell(folder, block("train bot.csv"));
          for (const one of [block("roles predict"), block("export")]) {
            assertEquals(await runShell(folder, one), promised(one));
          }
        });

        await step("answers in Node", async () => {
          await installPackage(folder);
          Deno.writeTextFileSync(`${folder}/app.js`, inNode);
          assertEquals(await succeed(folder, "node", "app.js"), promised(inNode));
        });

        await step("answers in a web page", async () => {
          Deno.writeTextFileSync(
            `${folder}/page.html`,
            `<!doctype html><title>test</title>${blocksOf(page, "html")[0].replace(/<script.*/, "")}`,
          );
          await tab.open(`${folder}/page.html`);
          // The browser has no network here, so the page's one request is answered in place.
          const bytes = Deno.readFileSync(`${folder}/app.safetensors`).toBase64();
          await tab.evaluate(
            `window.fetch = async () => new Response(Uint8Array.from(atob("${bytes}"), (c) => c.charCodeAt(0)))`,
          );
          await tab.page.addScriptTag({ type: "module", content: await bundleForBrowser(folder, inPage) });
          await tab.until('!!document.querySelector("input").oninput');
          await tab.fill("input", "Will it rain in Oslo?");
          assertEquals(await tab.text("output"), "Action=weather city=Oslo");
        });

        await step("answers over HTTP", async () => {
          const args = /serve (.*)/.exec(block("task serve"))![1].split(" ");
          const [, path, body] = /5005(\S+) -d '(.*)'/.exec(block("curl"))!;
          const answer = await whileServing(
            args,
            folder,
            async (address) => (await fetch(address + path, { method: "POST", body })).json(),
          );
          const { intent, entities: [entity] } = JSON.parse(blocksOf(page, "json")[0]);
          assertEquals(answer.intent.name, intent.name);
          assertEquals({ ...answer.entities[0], confidence_entity: 0 }, { ...entity, confidence_entity: 0 });
        });
      },
    ),
  ["Chromium"],
);
