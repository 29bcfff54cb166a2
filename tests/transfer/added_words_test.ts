// Word lists add up from one extension to the next, and the manual's recipe for adding a word works.
import { assert, assertEquals } from "@std/assert";
import page from "../../docs/grammar-translation.md" with { type: "text" };
import { loadLanguage } from "../../host/languages.ts";
import { openModel } from "../../host/model_files.ts";
import { parsePairTable } from "../../host/pairs.ts";
import { english, german } from "../../languages/grammars/bundled.ts";
import { extendTransferModel, trainTransferModel } from "../../models/kinds/mapper.ts";
import { translate } from "../../transfer/translator/translate.ts";
import { denoRunArgs, inFolder, projectPath, run } from "../support/program.ts";
import { fixture } from "../support/stored_models.ts";
import { withTranslator } from "../support/shared.ts";
import { systemTest } from "../support/system.ts";
import { structureOf } from "../languages/grammars/helpers.ts";

const LESSONS = [
  [
    "verb lose\nirregular lose lost lost",
    "verb verlieren",
    "I lost my key.\tIch habe meinen Schlüssel verloren.",
  ],
  ["noun desk", "noun Pult neut", "I need the desk.\tIch brauche das Pult."],
];

Deno.test("the words of a first extension are still there after a second", async () => {
  let model = await trainTransferModel(parsePairTable("I need my key.\tIch brauche meinen Schlüssel."));
  for (const [source, target, table] of LESSONS) {
    model = await extendTransferModel(
      model,
      parsePairTable(table, { source: english(source), target: german(target) }),
    );
  }
  for (const [, , table] of LESSONS) {
    const [sentence, translation] = table.split("\t");
    assertEquals(translate(model, sentence).text, translation);
  }
});

systemTest(
  "words join the grammar that a format 1 model has, and a verb may follow an earlier irregular one",
  async () => {
    const own = openModel(fixture("v1", "bundled-factored.safetensors"), ["mapper"]).languages!.source;
    const lists = { "1": "language english\nirregular lose lost lost", "2": "language english\nverb lose" };
    await inFolder(lists, (folder) => {
      const grown = loadLanguage(`${folder}/2`, loadLanguage(`${folder}/1`, own));
      assert(grown.grammar.knows("lost") && !grown.grammar.knows("losed"));
      assertEquals(structureOf(grown, "That is right.").head, "be_right");
    });
  },
);

systemTest("the recipe for adding a word prints what it says", async () => {
  const [, block] = /^## Adding a word$[^]*?^```sh\n([^]*?)^```/m.exec(page)!;
  await inFolder({}, async (cwd) => {
    const script = `set -e\n${block.replaceAll("deno task", '"$0" "$@"')}`;
    const args = ["-c", script, Deno.execPath(), ...denoRunArgs(projectPath("tasks/main.ts"))];
    const { code, stdout, stderr } = await run("sh", args, { cwd, env: await withTranslator() });
    assertEquals([code, stdout.split("\n").at(-2)], [0, /^# (.*)$/m.exec(block)![1]], stderr);
  });
}, Deno.build.os !== "windows");
