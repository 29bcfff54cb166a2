// Each feature through each way of calling it, on one sentence, a usual input and ten times that. The inputs are none
// of those on which speed was tuned, and no sentence comes twice.
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { formatTable } from "../../tasks/terminal.ts";
import { withTab } from "../support/browser.ts";
import { denoRunArgs, inFolder, projectPath } from "../support/program.ts";
import { whileServing } from "../support/server.ts";
import type { Tab } from "../support/tab.ts";
import { type Feature, featuresOn } from "./interfaces/features.ts";
import { type Benchmark, measure, measureDeepstruct } from "./measure.ts";

const CLIENTS = 8;

/** A module that defines `answer`, with the `library` at that path of the project. */
function appOf({ script, usesValues }: Feature, library: string): string {
  const url = (path: string) => JSON.stringify(pathToFileURL(projectPath(path)));
  return `import * as lib from ${url(library)};
    ${usesValues ? `import { valueReader } from ${url("roles/values.ts")};` : ""}
    globalThis.answer = async (bytes, text) => {
      const lines = text.trim().split("\\n");
      ${script}
    };`;
}

const RUNNER = `
  import { readFileSync } from "node:fs";
  const [app, model, input] = process.argv.slice(2);
  await import(app);
  await answer(readFileSync(model), readFileSync(input, "utf8"));`;

async function seconds(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

async function inBrowser(tab: Tab, cwd: string, model: string, text: string): Promise<number> {
  await tab.open(tab.save("<!doctype html><title>benchmark</title>"));
  await tab.evaluate(
    `void (bytes = Uint8Array.fromBase64("${Deno.readFileSync(join(cwd, model)).toBase64()}"))`,
  );
  const app = Deno.readTextFileSync(join(cwd, "app.js"));
  return await seconds(() => tab.evaluate(`${app}; answer(bytes, ${JSON.stringify(text)}).then(() => {})`));
}

function overHttp(address: string, requests: [path: string, body: BodyInit][]): Promise<number> {
  const client = async () => {
    for (let request; (request = requests.pop());) {
      const response = await fetch(address + request[0], { method: "POST", body: request[1] });
      const answer = await response.text();
      if (!response.ok) throw new Error(`${request[0]} gave ${response.status}: ${answer}`);
    }
  };
  return seconds(() => Promise.all(Array.from({ length: CLIENTS }, client)));
}

async function rowsOf(feature: Feature, cwd: string, tab: Tab): Promise<string[][]> {
  const { name, model, file = "input.txt", lines, write = (lines) => `${lines.join("\n")}\n` } = feature;
  for (const command of feature.preparation ?? []) await measureDeepstruct(command, { cwd });
  Deno.writeTextFileSync(join(cwd, "library.js"), appOf(feature, "mod.ts"));
  Deno.writeTextFileSync(join(cwd, "core.js"), appOf(feature, "core.ts"));
  const bundling = ["bundle", "-q", "--platform", "browser", "--format", "iife", "-o", join(cwd, "app.js")];
  await measure(Deno.execPath(), [...bundling, join(cwd, "core.js")], { cwd: projectPath(".") });
  const usual = Math.min(100, Math.floor(lines.length / 10));
  const inputs = [lines.slice(-1), lines.slice(0, usual), lines.slice(0, 10 * usual)];
  const rows: string[][] = [];
  for (const some of inputs) {
    Deno.writeTextFileSync(join(cwd, file), write(some));
    const times = [
      feature.command && (await measureDeepstruct([...feature.command, file], { cwd })).seconds,
      (await measure(Deno.execPath(), [...denoRunArgs("run.mjs"), "./library.js", model, file], { cwd }))
        .seconds,
      (await measure("node", ["run.mjs", "./app.js", model, file], { cwd })).seconds,
      await inBrowser(tab, cwd, model, write(some)),
    ];
    rows.push([
      rows.length === 0 ? name : "",
      `${some.length}`,
      ...times.map((time) => time?.toFixed(2) ?? ""),
    ]);
  }
  const { requests, serving = [] } = feature;
  if (!requests) return rows;
  return await whileServing([model, ...serving], cwd, async (address) => {
    for (const [at, some] of inputs.entries()) {
      rows[at].push((await overHttp(address, requests(some, write(some)))).toFixed(2));
    }
    return rows;
  });
}

export default {
  operands: "PUBLIC_DATA [FEATURE]",
  description: "Each feature by command, in the library, in Node, in Chromium and over HTTP",
  run: ([data, only = ""]) =>
    inFolder({ "run.mjs": RUNNER }, (cwd) =>
      withTab("Chromium", async (tab) => {
        const rows = [["", "inputs", "command", "library", "Node", "browser", "HTTP"]];
        try {
          for (const feature of await featuresOn(resolve(data), cwd)) {
            if (feature.name.includes(only)) rows.push(...await rowsOf(feature, cwd, tab));
          }
        } finally {
          console.log(formatTable(rows));
        }
      })),
} satisfies Benchmark;
