// A trained model runs from the npm package, in Node and in Chromium, and answers as it does in Deno.
import { assert, assertEquals } from "@std/assert";
import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import shipping from "../docs/models.md" with { type: "text" };
import * as library from "../mod.ts";
import { toyModel } from "./roles/propositions/toy.ts";
import { answersOf, assertSameAnswers } from "./support/answers.ts";
import { browserTest } from "./support/browser.ts";
import { bundleForBrowser, installPackage, succeed } from "./support/package.ts";
import { inFolder } from "./support/program.ts";
import { fixture, STORED_MODELS } from "./support/stored_models.ts";

const TYPED_APP = `
  import { loadModel, predictRoles, translate } from "deepstruct/core";
  const model = await loadModel(new Uint8Array());
  export const filler: string = predictRoles(model, "Fly to Oslo.").roles[0].filler;
  // @ts-expect-error: a translation is text, so the types are not all \`any\`.
  export const text: number = translate(model, "Hello.").text;`;

/** A script whose `results` are the answers of every stored model, exported, and of one that it trains itself. */
async function comparison() {
  // A stored export adds nothing where its whole model is exported here.
  const paths = new Set(STORED_MODELS.map(({ path }) => path));
  const models = STORED_MODELS.filter(({ name, version }) =>
    !name.startsWith("exported-") ||
    !paths.has(fixture(version, `${name.replace("exported-", "")}.safetensors`))
  );
  const all = [
    ...models.map(({ path, sentences }) => ({ bytes: Deno.readFileSync(path), sentences })),
    { bytes: library.modelBytes(await toyModel()), sentences: ["The editor promised to send the parcel."] },
  ];
  const cases = await Promise.all(all.map(async ({ bytes, sentences }) => {
    const exported = library.exportModel(await library.loadModel(bytes));
    const some = sentences.slice(-12);
    return {
      bytes: exported.toBase64(),
      sentences: some,
      expected: answersOf(library, await library.loadModel(exported), some),
    };
  }));
  const script = `
    import * as core from "deepstruct/core";
    const answersOf = ${answersOf};
    async function results() {
      const all = [];
      for (const { bytes, sentences } of ${
    JSON.stringify(cases.map(({ bytes, sentences }) => ({ bytes, sentences })))
  }) {
        all.push(answersOf(core, await core.loadModel(Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))), sentences));
      }
      const own = await core.trainRoleModel(core.parseRoleCorpus("fly to Oslo\\tto=Oslo\\nfly from Oslo\\tfrom=Oslo\\n".repeat(20)));
      return [...all, core.predictRoles(own, "Fly from Oslo.").roles[0].role];
    }`;
  return { script, expected: [...cases.map(({ expected }) => expected), "from"] };
}

browserTest("the npm package", (tab, { step }) =>
  inFolder({}, async (folder) => {
    await installPackage(folder);
    const { script, expected } = await comparison();
    const inNode = (source: string) => {
      Deno.writeTextFileSync(`${folder}/app.js`, source);
      return succeed(folder, "node", "app.js");
    };

    await step("brings no other package", () => {
      assertEquals(readdirSync(`${folder}/node_modules`).filter((name) => !name.startsWith(".")), [
        "deepstruct",
      ]);
    });

    await step("has types that TypeScript accepts", async () => {
      Deno.writeTextFileSync(`${folder}/app.ts`, TYPED_APP);
      const tsc = ["run", "-qA", "--no-config", "--node-modules-dir=none", "npm:typescript@5.9.3/tsc"];
      await succeed(
        folder,
        Deno.execPath(),
        ...tsc,
        "--noEmit",
        "--strict",
        "--module",
        "nodenext",
        "app.ts",
      );
    });

    await step("answers in Node as in Deno", async () => {
      assertSameAnswers(
        JSON.parse(await inNode(`${script}; console.log(JSON.stringify(await results()));`)),
        expected,
      );
    });

    await step("runs the manual's program for Node", async () => {
      Deno.copyFileSync(fixture("v2", "exported-binding.safetensors"), `${folder}/app.safetensors`);
      const [, program, promised] = /```js\n([^]*?)^\/\/ (.*\n)```/m.exec(shipping)!;
      assertEquals(await inNode(program), promised);
    });

    await step("answers in Chromium as in Deno", async () => {
      await tab.open(tab.save("<!doctype html><title>test</title>"));
      await tab.evaluate(await bundleForBrowser(folder, `${script}; globalThis.results = results;`));
      assertSameAnswers(await tab.evaluate("results()"), expected);
    });

    await step("writes live pages, from its program and from its library", async () => {
      const model = fixture("v2", "binding.safetensors");
      const dist = `${folder}/node_modules/deepstruct/dist`;
      const deno = (...args: string[]) => succeed(folder, Deno.execPath(), "run", ...args);
      await deno("-RWE", "--allow-ffi", `${dist}/deepstruct.js`, "inspect", model, "--out", "program.html");
      Deno.writeTextFileSync(
        `${folder}/inspect.js`,
        `import { inspectModel, readModelFile } from "deepstruct";
        console.log(await inspectModel(readModelFile(Deno.args[0])));`,
      );
      for (
        const page of [`${folder}/program.html`, tab.save(await deno(`-R=${model}`, "inspect.js", model))]
      ) {
        await tab.open(page);
        await tab.ask("zebras bark");
        await tab.see(".words button", "zebras");
      }
    });

    await step("leaves the parsers of documents out of an app that only predicts or translates", async () => {
      // A text that each of them has and that minifying keeps: gettext, its plurals, XML, JSON and HTML.
      const marks = [
        "msgid_plural",
        "nplurals",
        "Attribute value expected",
        "Unexpected identifier",
        "eof-in-tag",
      ];
      const found = async (names: string) => {
        const app = `import { ${names} } from "deepstruct/core"; Object.assign(globalThis, { ${names} });`;
        const bundle = await bundleForBrowser(folder, app);
        return marks.filter((mark) => bundle.includes(mark));
      };
      assertEquals(await found("loadModel, predictRoles, translate"), []);
      assertEquals(await found("translateDocument"), marks);
    });

    await step("gives a browser a role network in 150 kB", async () => {
      const app =
        `import { loadRoleNetwork, predictRoles } from "deepstruct/core"; Object.assign(globalThis, { loadRoleNetwork, predictRoles });`;
      const { length } = gzipSync(await bundleForBrowser(folder, app));
      assert(length > 10_000 && length <= 150_000, `${length} bytes`);
    });
  }), ["Chromium"]);
