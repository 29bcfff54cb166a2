// The playground's parts in real browsers.
import { assert, assertAlmostEquals, assertEquals, assertMatch, assertNotEquals } from "@std/assert";
import * as core from "../../core.ts";
import { liveScript } from "../../host/live_script.ts";
import { decodeModel } from "../../models/migration/migrate.ts";
import { studySplit } from "../../roles/study/corpus.ts";
import { studyLearner } from "../../roles/study/learner.ts";
import { playground } from "../../views/playground/page.ts";
import { browserTest } from "../support/browser.ts";
import { fixture } from "../support/stored_models.ts";
import { printedBy } from "./scripts.ts";

const TYPED = "<img/src=x/onerror=alert(1)>";

let written: Promise<{ translator: core.TransferModel; page: string }> | undefined;

/** With a stored translator, since the bundled one is slow to train. tests/tasks/translate_test.ts runs the command. */
async function write() {
  const bytes = Deno.readFileSync(fixture("v2", "exported-bundled.safetensors"));
  const [translator, live] = [await core.loadModel(bytes) as core.TransferModel, await liveScript()];
  assert("script" in live, JSON.stringify(live));
  return { translator, page: playground(translator, live.script) };
}

browserTest("the playground", async (tab, { step }) => {
  const { translator, page } = await (written ??= write());
  const path = tab.save(page);
  await tab.open(path);
  await tab.see("[name=run]");
  const assertSound = async () => {
    await tab.assertNothingInjected();
    await tab.assertFitsPhone();
  };

  await step("trains both models by keyboard, as a script would, and pauses and resets", async () => {
    await tab.tabTo("[name=run]");
    await tab.press("Enter");
    await tab.until(`document.querySelector("progress").value > 0`);
    await tab.press("Enter");
    await tab.see("[name=run]", "Go on");
    await tab.click("[name=csv]");
    const csv = new TextDecoder().decode(await tab.downloaded("train-runs.csv"));
    // Later epochs drift apart, since the page and OpenBLAS round differently.
    const first = studyLearner(studySplit().training, { net: "modified", seed: 1 }).trainEpoch();
    assertAlmostEquals(Number(/^Model 2,.*,10,1,1,(0\.\d+)/m.exec(csv)![1]), first, 0.001);
    assertEquals((await tab.texts("#train .curves [aria-label=line] path")).length, 4);
    assertEquals((await tab.texts(".answers .verdict")).length, 2);
    await tab.fill("#train [name=sentence]", TYPED);
    await tab.see(".answers", "no unit for “<img");
    await assertSound();
    await tab.assertFollowsScheme();
  });

  await step("gives a model the changes that are switched on, and keeps the run before", async () => {
    await tab.focus("#srn [name=direct]");
    await tab.press("Space");
    await tab.see(".epoch", "Epoch 0 ");
    await tab.click("[name=run]");
    await tab.until(`!document.querySelector("#srn [name=inside]").disabled`);
    await tab.click("[name=run]", "Pause");
    assertEquals(await tab.texts(".runs tbody th"), ["Model 1", "Model 2", "Model 1: +direct"]);
    await tab.see(".curves svg", "Model 1: +direct");
    await tab.click("[name=csv]");
    const csv = new TextDecoder().decode(await tab.downloaded("train-runs.csv"));
    assertMatch(csv, /^Model 1: \+direct,Model 1,false,true,false,35,1,5,0\.\d+,\d+,\d+$/m);
    await tab.click("#srn [name=inside]");
    await tab.click("button", "Download the model");
    const { settings } = decodeModel(await tab.downloaded("model.safetensors")).details as {
      settings: never;
    };
    assertEquals(["direct", "splitState", "hidden"].map((name) => settings[name]), [true, false, 35]);
  });

  await step("shows a grammar's sentences, a parse, or the error with its line", async () => {
    await tab.click("nav a", "grammar");
    await tab.see(".listed button", "the dog sleeps");
    await tab.see(".parses svg", "chase");
    const preset = await tab.evaluate(`document.querySelector("#grammar textarea").value`);
    await tab.fill("#grammar textarea", preset.replace("WHO=", "WOH="));
    await tab.see("#grammar .notice", "WOH occurs only once; did you mean WHO?");
    await tab.fill("#grammar textarea", `S -> N 'runs'\nN -> '${TYPED}\n`);
    await tab.see("[role=alert] button", "Line 2");
    await tab.fill("#grammar textarea", `S -> N 'runs'\nN -> '${TYPED}'\n`);
    await tab.see(".parses", "No parse");
    await tab.click(".listed button", `${TYPED} runs`);
    await tab.see(".parses svg", "<img");
    await assertSound();
    await tab.click("button", "Reset it");
    await tab.see(".listed button", "the dog sleeps");
    await tab.click(".toast button", "Undo");
    await tab.see(".listed button", TYPED);
  });

  await step("follows a typed sentence through parser, mapper and generator", async () => {
    const sentence = "I would like to register for the conference.";
    await tab.click("nav a", "Translate");
    await tab.see("#translate input[name=text]");
    await tab.ask(sentence);
    assertEquals(await tab.texts(".stages h3"), ["Parser", "Mapper", "Generator"]);
    assertEquals(await tab.text(".translation"), core.translate(translator, sentence).text);
    const first = await tab.text(".card");
    await tab.press("ArrowRight");
    assertNotEquals(await tab.text(".card"), first);
    await tab.ask(`I need a ${TYPED}.`);
    await tab.see(".stages .warning");
    await tab.see(".answer", "No translation");
    assertEquals(await tab.texts(".translation"), []);
    await assertSound();
  });

  await step("trains on pasted sentences, and gives a file that the library reads", async () => {
    await tab.click("nav a", "own model");
    await tab.fill("#model textarea", "fly to Oslo; to=Oslo\nfly from Oslo; from:=:\n");
    await tab.click("#model [name=run]");
    await tab.see("#model [role=alert]", "Line 2");
    await tab.see("#model [role=alert]", "ticking “Leave out bad rows”");
    await tab.fill("#model textarea", `fly to Oslo\tto=Oslo\nfly from Oslo\t<u>from=Oslo\n`.repeat(3));
    await tab.click("#model [name=run]");
    await tab.see(".result h3", "binding");
    await tab.ask("Fly from Oslo.");
    await tab.see(".result .answer", "<u>from=Oslo");
    await tab.click("button", "without its sentences");
    const model = await core.loadModel(await tab.downloaded("exported.safetensors"));
    assertEquals(core.predictRoles(model, "Fly to Oslo.").roles[0].role, "to");
    await assertSound();
  });

  await step("opens a dropped model, and says what is wrong with another file", async () => {
    await tab.choose("#model input[type=file]", tab.save(new Uint8Array(20), "safetensors"));
    await tab.see("#model [role=alert]", ".safetensors");
    await tab.evaluate(`{
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob("${
      Deno.readFileSync(fixture("v2", "plain.safetensors")).toBase64()
    }"), (c) => c.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], "dropped"));
      const drop = Object.defineProperty(new Event("drop"), "dataTransfer", { value: dataTransfer });
      document.querySelector("#model").dispatchEvent(drop);
    }`);
    await tab.see(".result h3", "A plain translator (dropped)");
    await tab.click(".inside summary");
    await tab.see(".inside svg", "Learning curve");
    await tab.click(".toast button", "Undo");
    await tab.see(".result h3", "binding");
  });

  await step("builds, trains and lesions a network of one's own, by keyboard", async () => {
    const train = async () => {
      await tab.focus("#network [name=run]");
      await tab.press("Enter");
      await tab.see("#network [name=run]", "Train more");
    };
    await tab.click("nav a", "Build");
    const table = "a;b;target\r\n0;0;no\r\n0;1;no\r\n1;0;<u>\r\n1;1;<u>\r\n";
    await tab.choose("#network input[type=file]", tab.save(table, "csv"));
    await tab.see(".about", "your patterns");
    await tab.fill("[name='learning.rate']", "0.05");
    await tab.press("Tab");
    await tab.fill("[name=epochs]", "8");
    await train();
    await tab.see("#network .epoch", "Epoch 8, 100% right");
    await tab.click("#network .switches summary");
    await tab.click(".switches button", "Whole layer");
    await tab.see(".score", "2 of 4, against 4");
    await tab.click("button", "Download the script");
    const script = new TextDecoder().decode(await tab.downloaded("network.ts"));
    const [whole, damaged] = await printedBy(script) as core.NetworkScores[];
    assertEquals([whole.accuracy, damaged.accuracy], [100, 50]);
    await tab.click("button", "Download the network");
    const network = await core.loadModel(await tab.downloaded("network.safetensors")) as core.Network;
    const { loss } = network.test(core.parsePatterns(table).patterns);
    assert(Math.abs(loss - whole.loss) < 0.01 * loss, `the script's loss is ${whole.loss}, not ${loss}`);
    await assertSound();
    await tab.focus("[name=removeGroup]");
    await tab.press("Enter");
    await tab.see("#network .diagram", "It learns 6 weights");
    await tab.see("#network .runs th", "rate 0.05");
    await tab.click(".desk button", "Undo “Change the network”");
    await tab.see("#network .epoch", "Epoch 8,");
  });

  await step("has all the work again after a reload, and from its file", async () => {
    const assertIsBack = async () => {
      await tab.see("#network .epoch", "Epoch 8, 100% right");
      assertEquals(await tab.evaluate(`document.querySelector("[name='learning.rate']").value`), "0.05");
    };
    await tab.page.reload();
    await assertIsBack();
    await tab.click("button", "Save my work");
    const text = new TextDecoder().decode(await tab.downloaded("playground-work.json"));
    const saved = tab.save(text.replaceAll(/"\d+\.csv/g, `"${TYPED}`), "json");
    await tab.choose("#network input[type=file]", tab.save(text.slice(0, -50), "json"));
    await tab.see(".toast", "is cut short or damaged. Your work is as it was.");
    await assertIsBack();
    await tab.click("button", "Start afresh");
    await tab.see(".about", "just one input");
    await tab.choose("#network input[type=file]", saved);
    await assertIsBack();
    await tab.see("#network .runs th", TYPED);
    await assertSound();
    await tab.click("nav a", "grammar");
    await tab.see(".listed button", TYPED);
    await tab.click("nav a", "own model");
    await tab.see(".result h3", "binding");
    await tab.click("nav a", "two networks");
    await tab.see(".runs th", "+direct");
    const before = await tab.text("#train .epoch");
    await tab.click("[name=run]", "Go on");
    await tab.until(`document.querySelector("#train .epoch").textContent !== "${before}"`);
    await tab.click("[name=run]", "Pause");
  });
});
