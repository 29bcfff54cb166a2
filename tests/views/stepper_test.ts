// A model's page in real browsers: stepping, typing, switching units off, and what each of them shows.
import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import * as core from "../../core.ts";
import { readModelFile } from "../../host/model_files.ts";
import { inspectModel } from "../../host/pages.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { restoreRoleModel } from "../../roles/models.ts";
import { nodesOf } from "../../languages/fstructure.ts";
import { restoreTransferModel } from "../../transfer/models.ts";
import type { InspectOptions } from "../../views/inspector/options.ts";
import { browserTest } from "../support/browser.ts";
import { fixture } from "../support/stored_models.ts";
import { PHONE, type Tab } from "../support/tab.ts";
import { toyTreebanks } from "../languages/learned/toy.ts";
import { toyModel } from "../roles/propositions/toy.ts";
import { HOSTILE, hostileModel, hostilePairs, meetings, xorNetwork } from "./fixtures.ts";

const CURRENT = '[data-when="current"]';
const LIST = ".explorer .picker select";
const TYPED = "<img src=x onerror=alert(1)>";

const pages = new Map<string, Promise<{ stored: StoredModel; page: string }>>();

/** Opens a model's page, which is written once for both browsers, and waits until the model runs. */
async function open(
  tab: Tab,
  name: string,
  make: () => StoredModel | Promise<StoredModel>,
  options?: InspectOptions,
) {
  if (!pages.has(name)) {
    pages.set(
      name,
      Promise.resolve(make()).then(async (stored) => ({ stored, page: await inspectModel(stored, options) })),
    );
  }
  const { stored, page } = await pages.get(name)!;
  const path = tab.save(page);
  await tab.open(path);
  await tab.see(".live input");
  return { stored, path };
}

const storedFixture = (name: string) => readModelFile(fixture("v2", `${name}.safetensors`));

async function assertSound(tab: Tab) {
  await tab.assertNothingInjected();
  await tab.assertFitsPhone();
  await tab.assertFollowsScheme();
}

/** Switches a whole layer off and on again, which must change the panel and restore it. */
async function assertLesionShows(tab: Tab, layer: string) {
  const panel = () =>
    tab.evaluate(`document.querySelector(".explorer .panels > :not([hidden])").innerHTML`)
      .then((html: string) => html.replace(/^<p class="notice comparison">.*?<\/p>/s, ""));
  await tab.click(".switches summary");
  await tab.click(".switches button", "All on");
  const before = await panel();
  await tab.page.select(".switches select", layer);
  await tab.click(".switches button", "Whole layer");
  await tab.see(".comparison");
  assertNotEquals(await panel(), before);
  await tab.click(".switches button", "All on");
  assertEquals(await panel(), before);
}

browserTest("a model's page", async (tab, { step }) => {
  await step("steps through a sentence by keys and clicks, also after a click in a table", async () => {
    const { stored, path } = await open(tab, "srn", () => hostileModel("srn"));
    await stepThroughSentence(tab, stored);
    await pickLastMatrix(tab);
    assertStringIncludes(await tab.text("#words"), HOSTILE[2]);
    await assertSound(tab);
    await assertLesionShows(tab, "hidden");
    await followLinks(tab, path);
  });

  await step("plays the ticks of a network that settles, and draws its graph", async () => {
    const design: core.NetworkDesign = {
      groups: [{ name: "cue", units: ["a", TYPED], input: "soft", output: true }, {
        name: "inner",
        units: 3,
      }],
      projections: [{ from: "cue", to: "inner", symmetric: true }, { from: "inner", to: "inner" }],
      settling: { ticks: 3 },
    };
    await open(tab, "settling", () => core.createNetwork(design).store(), {
      patterns: [{ input: { cue: TYPED } }],
    });
    await tab.see("svg", "How it settles");
    assertEquals(await tab.text(".steps output"), "3 of 3");
    await tab.click(".steps button", "Play");
    await tab.until(`document.querySelector("[data-play]").ariaPressed === "false"`);
    await tab.see(`.card${CURRENT} th`, "tick 3");
    await tab.see("#architecture svg", "inner");
    await assertSound(tab);
    await assertLesionShows(tab, "inner");
  });

  await step("draws each predicate's arcs, for a listed sentence and a typed one", async () => {
    await open(tab, "propositions", async () => (await toyModel()).store());
    assertEquals((await tab.texts(".answer .verdict"))[0], "Right");
    await tab.ask(`The editor promised to send the parcel on Friday ${TYPED}`);
    await tab.see(".explorer svg", "promise.01");
    await tab.see(".explorer svg", "send.01");
    const agents = (await tab.texts(".answer li")).filter((role) => role.startsWith('ARG0="The editor"'));
    assert(agents.length >= 2);
    await assertSound(tab);
    await assertLesionShows(tab, "parser.states");
  });

  await step("marks a wrong answer, and gives the binding network's reasons", async () => {
    const [right] = meetings(["Ann", "Bob"]);
    const wrong = { words: ["Bob", "met", "Ann"], frame: right.frame };
    const train = async () =>
      (await core.trainRoleModel(meetings(["Ann", "Bob", "Cy", ...HOSTILE]), { hidden: 6, epochs: 15 }))
        .store();
    await open(tab, "binding", train, { labelled: [right, wrong] });
    assertEquals(await tab.texts(".answer .verdict"), ["Right"]);
    await tab.see(".card h3", "Why “Ann” gets the role “Agent”");
    await tab.see(".card", "Runner-up");
    await tab.see(".card li", "+");
    await tab.ask("bob met ann");
    assertEquals(await tab.texts(".answer :is(.verdict, b)"), [
      "Wrong",
      "wrong:",
      "wrong:",
      "missed:",
      "missed:",
    ]);
    await tab.ask(`${HOSTILE[0]} met met met met met ${TYPED}`);
    assertEquals(await tab.texts(".answer .verdict"), []);
    await tab.click(".words button", "onerror");
    await assertLabelsApart(tab);
    await assertSound(tab);
    await assertLesionShows(tab, "forwards");
  });

  for (const [net, layer] of [["paper", "VP.hidden"], ["factored", "features.hidden"]] as const) {
    await step(`steps through the ${net} mapper, and goes to its first wrong decision`, async () => {
      const { stored } = await open(tab, net, () => hostileModel(net), {
        pairs: [hostilePairs()[0], mistranslated()],
      });
      await stepThroughPair(tab, stored);
      await tab.page.setViewport(PHONE);
      await tab.click("[data-go]");
      await tab.see(".card", "First wrong decision The reference has <u>Sofa");
      await tab.see(".card tr.wrong", "Stuhl");
      assertEquals(
        await tab.each(".cards", "Math.round(element.getBoundingClientRect().bottom) <= innerHeight"),
        [true],
      );
      const [foot] = await tab.each(".cards", "element.getBoundingClientRect().bottom");
      assert((await tab.each(".card tr.wrong", "element.getBoundingClientRect().bottom"))[0] <= foot);
      await assertSound(tab);
      await tab.ask(TYPED);
      await tab.see("[role=alert]", "takes a structure in brackets");
      await tab.ask("[sentence:VP buy (mood decl) [obj:NP __proto__ [det:DP the]]]");
      await tab.see("svg + .structure b", "kaufen");
      await assertLesionShows(tab, layer);
    });
  }

  await step("asks for a model that it does not carry, and steps through a plain translation", async () => {
    const { stored } = await open(tab, "plain", () => storedFixture("plain"), { embed: false });
    await tab.choose("input[type=file]", fixture("v2", "srn.safetensors"));
    await tab.see("[role=alert]", "not the model that this page shows");
    await tab.choose("input[type=file]", fixture("v2", "exported-plain.safetensors"));
    await tab.see("input[name=text]");
    const model = await core.loadModel(core.modelBytes(stored)) as core.PlainModel;
    const text = `${await tab.each(LIST, "element.options[0].text")} ${TYPED}`;
    await tab.ask(text);
    const passages = model.trace(text);
    assertEquals(await tab.texts(".translation"), passages.map(({ text }) => text));
    await tab.press("ArrowRight");
    assertStringIncludes(await tab.text(".card h3"), passages.flatMap(({ steps }) => steps)[1].words[0].word);
    assertEquals((await tab.texts(".aligned path")).length, (await tab.texts("svg + .structure li")).length);
    await assertSound(tab);
    await assertLesionShows(tab, "writer");
  });

  await step("changes a built network's answer when one unit is switched off, by keyboard", async () => {
    await open(tab, "xor", () => xorNetwork().store(), { patterns: [{ input: [1, 1], target: [0] }] });
    await tab.tabTo("input[name=text]");
    await tab.page.keyboard.type("1, 1\n");
    await tab.see(".answer", "Right\n0");
    await tab.focus(".switches summary");
    await tab.press("Enter");
    await tab.tabTo(".units button");
    await tab.press("ArrowRight", "Space");
    await tab.see(".answer", "Wrong\n1");
    await tab.see(".comparison", "has changed");
    await tab.see(".score", "0 of 1, against 1 when it is whole");
    await assertSound(tab);
    await tab.ask("1 2 3");
    await tab.see("[role=alert]", "has 3 numbers, but the network has 2 input units");
  });

  await step("draws a learned language's tree, and marks where the treebank differs", async () => {
    const [tree] = toyTreebanks(1).source;
    tree.words[1].relation = "<u>other";
    const { stored } = await open(tab, "language", () => storedFixture("exported-language"), {
      treebank: [tree],
    });
    await tab.click("[data-go]");
    await tab.see(".card", "The treebank has <u>other of");
    const language = await core.loadModel(core.modelBytes(stored)) as core.LearnedLanguage;
    const text = `The lion won't see the ${TYPED}.`;
    await tab.ask(text);
    await tab.press("ArrowRight");
    const { words } = language.parse(text);
    assertEquals(await tab.texts(".tree .word"), words.map(({ form }) => form));
    assertEquals(await tab.texts(`.tree ${CURRENT} text`), [words[1].relation, "lion", words[1].upos]);
    await assertSound(tab);
    await assertLesionShows(tab, "parser.states");
  });

  await step("follows a combined translator through both ways to the vote", async () => {
    const text = "The king sees the small goat.";
    const { stored } = await open(tab, "combined", () => storedFixture("combined"), {
      sentences: ["The cook calls."],
    });
    const model = await core.loadModel(core.modelBytes(stored)) as core.CombinedModel;
    const [{ trees, steps, contenders }] = model.trace(text);
    await tab.ask(text);
    await tab.see(".word", "goat");
    assertEquals((await tab.texts(".votes tbody th"))[0], contenders[0].text);
    const all = model.treeMapper!.trace(trees!.source).steps.length + steps.length;
    await tab.focus(".steps input");
    await tab.press("End");
    assertEquals(await tab.text("output"), `${all} of ${all}`);
    assertEquals((await tab.texts(".card")).length, 1);
    await tab.see(".phrases .card h3", steps.at(-1)!.words[0].word);
    await assertSound(tab);
    // A lesioned answer may have fewer steps.
    await tab.focus(".steps input");
    await tab.press("Home");
    await assertLesionShows(tab, "plain.writer");
  });
});

/** A pair whose reference has a word that no mapper would give. */
function mistranslated() {
  const pair = hostilePairs()[7];
  pair.target.children[1].head = "<u>Sofa";
  return pair;
}

async function stepThroughSentence(tab: Tab, stored: StoredModel) {
  const model = restoreRoleModel(stored);
  const trace = model.trace(model.samples[1].split(" "));
  const assertAt = async (step: number) => {
    assertEquals(await tab.texts(`.words ${CURRENT}`), [trace[step].word]);
    const levels = (await tab.texts(`.outputs td${CURRENT}`)).filter(Boolean).sort();
    assertEquals(levels, trace[step].outputs.map(({ activation }) => activation.toFixed(2)).sort());
    assertEquals((await tab.texts("circle[data-step]")).length, step + 1);
    assertEquals(await tab.text("output"), `${step + 1} of 3`);
  };
  await tab.tabTo(LIST);
  await tab.press("ArrowDown");
  await assertAt(0);
  await tab.press("ArrowRight");
  await assertAt(1);
  await tab.click("button", "Next");
  await tab.click("button", "Next");
  await assertAt(2);
  await tab.tabTo(".steps input");
  await tab.press("ArrowLeft");
  await assertAt(1);
  await tab.click(".words button");
  await assertAt(0);
  await tab.click(".outputs td");
  await tab.press("ArrowRight");
  await assertAt(1);
}

/** The list and the panel name one example after Back, and when a page is opened at an example's link. */
async function followLinks(tab: Tab, path: string) {
  const assertShows = async (link: string) => {
    await tab.until(`document.querySelector("${LIST}").value === "${link}"`);
    const [entry] = await tab.each(LIST, "element.selectedOptions[0].text");
    const words = await tab.each(".words button", "element.firstChild.textContent.trim()");
    assertEquals(entry.replace(/^[✓✗] /, ""), words.join(" "));
  };
  await tab.ask("a met b");
  await assertShows("example-text=a+met+b");
  await tab.evaluate("history.back()");
  await assertShows("example-2");
  await tab.click("nav a", "Word by word");
  await tab.until(`history.state && location.hash === "#word-by-word"`);
  await tab.page.select(LIST, "example-3");
  await tab.evaluate("history.back()");
  await assertShows("example-2");
  // Puppeteer loses a page that Firefox brings back from its cache.
  if (tab.browser === "Chromium") {
    await tab.open(tab.save("<!doctype html><title>Elsewhere</title>"));
    await tab.page.goBack();
    await assertShows("example-2");
  }
  await tab.open(tab.save(Deno.readFileSync(path)), "#example-text=b+met+c");
  await assertShows("example-text=b+met+c");
}

async function assertLabelsApart(tab: Tab) {
  const boxes = await tab.each(".states text[data-step]", "element.getBoundingClientRect().toJSON()");
  assert(boxes.length >= 7);
  for (const [at, a] of boxes.entries()) {
    const covers = (b: typeof a) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assertEquals(boxes.slice(0, at).filter(covers), []);
  }
}

async function stepThroughPair(tab: Tab, stored: StoredModel) {
  const { source, target, steps } = restoreTransferModel(stored).mapper.trace(mistranslated().source);
  assertEquals(await tab.texts("mark"), []);
  await tab.tabTo(LIST);
  await tab.press("ArrowDown");
  for (const step of steps.slice(0, 3)) {
    assertEquals(await tab.texts(".card h3"), [step.network]);
    assertEquals(
      await tab.texts(".card td:first-of-type small"),
      step.decisions.map(({ score }) => score.toFixed(2)),
    );
    const heads = [nodesOf(source)[step.source!], nodesOf(target)[step.target!]].flatMap((node) =>
      node?.head ?? []
    );
    assertEquals(await tab.texts(`.structure ${CURRENT} b`), heads);
    await tab.press("ArrowRight");
  }
  await tab.click(".structure button", HOSTILE[1]);
  assertStringIncludes((await tab.texts(".card dd"))[0], HOSTILE[1]);
  assertStringIncludes(await tab.text(".differences"), "missing: sehen -obj-> <u>sofa");
  await tab.see("li:has(mark)", "<u>Sofa");
}

async function pickLastMatrix(tab: Tab) {
  await tab.focus("#weights select");
  await tab.press("End");
  const [name] = await tab.each("#weights select", "element.lastChild.textContent");
  const [shown] = await tab.texts("#weights svg > text");
  assert(name.endsWith(shown), `${shown} is shown for ${name}`);
}
