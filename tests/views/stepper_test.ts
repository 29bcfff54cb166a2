import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { inspectModel } from "../../host/pages.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { restoreRoleModel } from "../../roles/models.ts";
import { nodesOf } from "../../transfer/fstructure.ts";
import { restoreTransferModel } from "../../transfer/models.ts";
import { browserTest } from "../support/browser.ts";
import type { Tab } from "../support/tab.ts";
import { toyModel } from "../transfer/plain/toy.ts";
import { HOSTILE, hostileModel, hostilePairs, KINDS } from "./fixtures.ts";

const CURRENT = '[data-when="current"]';

browserTest("the inspector's pages can be stepped through", async (tab, { step }) => {
  for (const kind of KINDS) {
    await step(kind, async () => {
      const stored = await hostileModel(kind);
      const isMapper = stored.kind.startsWith("transfer/");
      const options = isMapper ? { pairs: [hostilePairs()[0], mistranslated()] } : {};
      await tab.open(tab.save(await inspectModel(stored, options)));
      await tab.see("input[name=text]");
      await (isMapper ? stepThroughPair : stepThroughSentence)(tab, stored);
      await pickLastMatrix(tab);
      assertStringIncludes(await tab.text("#words"), HOSTILE[2]);
      await tab.assertNothingInjected();
      await tab.assertFitsPhone();
      await tab.assertFollowsScheme();
    });
  }
  await step("plain", async () => {
    await tab.open(tab.save(await inspectModel((await toyModel()).stored)));
    await tab.ask("Anna sees the bird <img src=x onerror=alert(1)>.");
    await tab.see(".card h3", "Anna");
    await tab.click(".structure button", "onaka");
    assert(/sees.*→.*onaka/.test(await tab.text(".card h3")));
    assertEquals((await tab.texts(".aligned path")).length, (await tab.texts("svg + .structure li")).length);
    await tab.assertNothingInjected();
    await tab.assertFitsPhone();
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
  await tab.tabTo(".explorer .picker select");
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

async function stepThroughPair(tab: Tab, stored: StoredModel) {
  const { source, target, steps } = restoreTransferModel(stored).mapper.trace(mistranslated().source);
  assertEquals(await tab.texts("mark"), []);
  await tab.tabTo(".explorer .picker select");
  await tab.press("ArrowDown");
  for (const step of steps.slice(0, 4)) {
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
