import { assert, assertEquals, assertRejects, assertStringIncludes, assertThrows } from "@std/assert";
import { readdirSync } from "node:fs";
// @ts-types="npm:@types/d3-dsv@3.0.7"
import { csvParse, csvParseRows } from "npm:d3-dsv@3.0.2";
import { roleClaims } from "../../tasks/replicate/role_findings.ts";
import { transferClaims } from "../../tasks/replicate/transfer_findings.ts";
import { formatTransfer } from "../../tasks/replicate/transfer_text.ts";
import { reportFiles } from "../../tasks/report/files.ts";
import { prepareReportFolder, writeReport } from "../../tasks/report/folder.ts";
import { formatTable } from "../../tasks/terminal.ts";
import { InputError } from "../../text/input_error.ts";
import { SIGNATURE } from "../../views/page.ts";
import { browserTest } from "../support/browser.ts";
import { inFolder } from "../support/program.ts";
import { longTest, systemTest } from "../support/system.ts";
import { textsOf } from "../views/dom.ts";
import { HOSTILE, smallReplication } from "../views/fixtures.ts";

longTest("the report gives every claim its verdict, and says how to repeat the run", async () => {
  const results = await smallReplication();
  const { page } = reportFiles(results);
  const claims = [...roleClaims(results.roles!), ...transferClaims(results.transfer!)];
  assertEquals(
    textsOf(page, ".claims :is(.verdict, strong)"),
    claims.flatMap(({ claim, verdict }) => [verdict, claim]),
  );
  for (const fact of [results.command, "1, 2", "9.8.7", "6.5.4", "portable"]) {
    assertStringIncludes(page, fact);
  }
});

longTest("each figure has its data as CSV, in which a word is never a formula", async () => {
  const results = await smallReplication();
  const { linked } = reportFiles(results);
  const figures = [...linked.keys()].filter((name) => name.endsWith(".svg"));
  assertEquals(figures.length, 16);
  const rowsOf = (name: string) => csvParse(linked.get(name.replace(".svg", ".csv"))!);
  assertEquals(figures.filter((name) => rowsOf(name).length === 0), []);
  const secondSeed = rowsOf("figure-2.csv").filter(({ model, seed }) => model === "Model 2" && seed === "2");
  assertEquals(secondSeed.map((row) => Number(row["RMS error"])), results.roles!.modified.runs[1].history);
  assertEquals(rowsOf("variants.csv").length, 16);
  assertEquals(
    rowsOf("nouns.csv").map((row) => row["English word"]),
    HOSTILE.map((word) => word === "=1+1" ? "'=1+1" : word),
  );
  assertEquals(JSON.parse(linked.get("replication.json")!).roles, results.roles);
});

longTest("verdicts and CSV headings are in plain words, with units", async () => {
  const results = await smallReplication();
  const files = [...reportFiles(results).linked].filter(([name]) => name.endsWith(".csv"));
  for (const [name, text] of files) {
    const [headings] = csvParseRows(text);
    assertEquals(new Set(headings.filter(Boolean)).size, headings.length, name);
    const fromCode = /[a-z][A-Z]|^(row|series|rms|exact|loss|paper|factored|alone|share)$|\bdev\b/;
    assertEquals(headings.filter((heading) => fromCode.test(heading)), [], name);
  }
  for (
    const { claim, paper, ours, criterion } of [
      ...roleClaims(results.roles!),
      ...transferClaims(results.transfer!),
    ]
  ) {
    for (const figure of [paper, ours].filter((text) => /\d/.test(text))) {
      assert(/%|error|epochs/.test(figure), figure);
    }
    assert(!/\b(DP|VP|Rand|purity|heads)\b/.test(`${claim} ${ours} ${criterion}`), claim);
  }
});

longTest("the mapper's ablation has the same figures in the terminal, the JSON and the report", async () => {
  const results = await smallReplication();
  const { page, linked } = reportFiles(results);
  const text = formatTransfer(results.transfer!);
  const { ablation, paper } = JSON.parse(linked.get("replication.json")!).transfer;
  assertEquals(ablation.variants.default[0].test.all.exact, paper.testParsed);
  const curve = csvParse(linked.get("training-pairs.csv")!).filter(({ variant }) =>
    variant === "the paper's mapper"
  );
  assertEquals(curve.map((row) => row["training pairs"]), ["3", "6", "12", "15"]);
  assertEquals(Number(curve[2]["test pairs mapped exactly, %"]), paper.testParsed);
  for (const name of ["gap", "mapper-variants", "feature-layer", "sizes", "rarity"]) {
    assertStringIncludes(text, formatTable(csvParseRows(linked.get(`${name}.csv`)!)));
  }
  assert(!/NaN|undefined/.test(text), text);
  assertStringIncludes(page, "Why not 61.7%?");
});

systemTest("a later report removes the earlier one's files, and nobody else's", async () => {
  const results = await smallReplication();
  await inFolder({ "out/notes.csv": "mine", "out/photo.svg": "mine" }, async (folder) => {
    assertEquals(await writeReport(`${folder}/out`, results), `${folder}/out/index.html`);
    const rolesAlone = { ...results, roles: { ...results.roles!, ablation: undefined }, transfer: undefined };
    await writeReport(`${folder}/out`, rolesAlone);
    const own = ["index.html", ...reportFiles(rolesAlone).linked.keys()];
    assertEquals(readdirSync(`${folder}/out`).sort(), [...own, "notes.csv", "photo.svg"].sort());
    assert(!own.includes("nouns.svg"));
    Deno.writeTextFileSync(`${folder}/out/index.html`, `${SIGNATURE}<a href="figure-2.svg" download>`);
    await writeReport(`${folder}/out`, { ...results, roles: undefined });
    assert(!readdirSync(`${folder}/out`).includes("figure-2.svg"), "a report of an earlier release");
    await writeReport(`${folder}/new/deeper`, { ...results, roles: undefined });
    assert(readdirSync(`${folder}/new/deeper`).includes("nouns.svg"));
  });
});

systemTest("a folder that is a file, or that has someone else's index.html, is refused", async () => {
  await inFolder({ "file": "", "site/index.html": "<p>mine" }, async (folder) => {
    assertThrows(() => prepareReportFolder(`${folder}/file`), InputError, "it is a file");
    assertThrows(() => prepareReportFolder(`${folder}/file/inner`), InputError, "cannot be made");
    await assertRejects(
      async () => writeReport(`${folder}/site`, await smallReplication()),
      InputError,
      "left alone",
    );
    assertEquals(readdirSync(`${folder}/site`), ["index.html"]);
  });
});

browserTest("the report and each of its figures open", (tab) =>
  inFolder({}, async (folder) => {
    await tab.open(await writeReport(folder, await smallReplication()));
    await tab.assertNothingInjected();
    await tab.press("Tab", "Tab", "Enter");
    await tab.see(":target h2", "Which change matters?");
    await tab.assertFitsPhone();
    await tab.assertFollowsScheme();
    for (const name of ["nouns.svg", "table-1.csv"]) {
      await tab.click("a[download]", name);
      assertEquals(await tab.downloaded(name), Deno.readFileSync(`${folder}/${name}`));
    }
    if (tab.browser === "Firefox") return;
    for (const name of readdirSync(folder).filter((name) => name.endsWith(".svg"))) {
      await tab.open(`${folder}/${name}`);
      assertEquals(
        await tab.evaluate("document.querySelector('parsererror') ?? document.documentElement.localName"),
        "svg",
        name,
      );
      if (name === "nouns.svg") {
        assertStringIncludes(await tab.evaluate("document.documentElement.textContent"), HOSTILE[2]);
      }
    }
  }));
