// No command costs a user a file, or does something to their terminal.
import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { writeAtomically } from "../../host/atomic_write.ts";
import {
  conferenceCorpus,
  loadTransferModel,
  studySplit,
  TrainingError,
  trainRoleModel,
  trainTransferModel,
  translate,
} from "../../mod.ts";
import { deepstruct, inFolder } from "../support/program.ts";
import { fixture } from "../support/stored_models.ts";
import { systemTest } from "../support/system.ts";

const onUnix = Deno.build.os !== "windows";
const FILES = {
  "data/seq.in": "fly to Oslo\n",
  "data/seq.out": "O O B-city\n",
  "g.fcfg": "% include words.fcfg\nS[F=?f] -> V[F=?f]",
  "words.fcfg": "V[F=[head=rain]] -> 'llueve'",
  "pairs.tsv": "llueve\tllueve",
};

systemTest(
  "no output may be an input, a link to one, or a file in an input folder",
  () =>
    inFolder(FILES, async (cwd) => {
      Deno.symlinkSync(`${cwd}/data/seq.out`, `${cwd}/soft`);
      Deno.linkSync(`${cwd}/data/seq.out`, `${cwd}/hard`);
      const calls = [
        ...["data/seq.out", "data/new", "soft", "hard"].map((out) => `roles train data --out ${out}`),
        "roles train data/seq.in --out data/seq.out",
        "transfer train pairs.tsv --source-language g.fcfg --target-language g.fcfg --out words.fcfg",
      ];
      for (const call of calls) {
        const { code, stderr } = await deepstruct(call.split(" "), { cwd });
        assertEquals(code, 2, call + stderr);
      }
      for (const [name, text] of Object.entries(FILES)) {
        assertEquals(Deno.readTextFileSync(`${cwd}/${name}`), text);
      }
    }),
  onUnix,
);

const stored = (name: string) => Deno.readFileSync(fixture("v2", `${name}.safetensors`));

systemTest(
  "a model that a command reads is an input too",
  () =>
    inFolder({ ...FILES, language: stored("language"), m: stored("plain") }, async (cwd) => {
      for (
        const call of [
          "transfer train pairs.tsv --source-language language --out language",
          "transfer train pairs.tsv --target-language ./language --out language",
          "export m --out m",
          "inspect m --out m",
        ]
      ) {
        const { code, stderr } = await deepstruct(call.split(" "), { cwd });
        assertEquals(code, 2, call + stderr);
        assertStringIncludes(stderr, "would overwrite an input file");
      }
      assertEquals(
        ["language", "m"].map((name) => Deno.readFileSync(`${cwd}/${name}`)),
        ["language", "plain"].map(stored),
      );
    }),
);

systemTest("corrections that are made at once are all kept", () => {
  const corrections = [["Gracias.", "Tack."], ["Adiós.", "Hej då."], ["Perdón.", "Förlåt."]];
  const tables = Object.fromEntries(corrections.map((pair, at) => [`${at}.tsv`, pair.join("\t")]));
  return inFolder({ ...tables, m: stored("plain") }, async (cwd) => {
    const runs = Object.keys(tables).map((name) =>
      deepstruct(["transfer", "extend", "m", name, "--out", "m"], { cwd })
    );
    assertEquals((await Promise.all(runs)).map(({ code }) => code), [0, 0, 0]);
    const model = loadTransferModel(`${cwd}/m`);
    for (const [source, target] of corrections) assertEquals(translate(model, source).text, target);
  });
});

Deno.test("training that runs away is an error in every network, though its numbers stay finite", async () => {
  const settings = { rate: 1e9, epochs: 1 };
  for (const net of ["srn", "modified", "binding"] as const) {
    await assertRejects(
      () => trainRoleModel(studySplit().training, { net, ...settings }),
      TrainingError,
      "lower learning rate",
    );
  }
  for (const net of ["paper", "factored"] as const) {
    const pairs = conferenceCorpus("extend").pairs.slice(0, 8);
    await assertRejects(
      () => trainTransferModel({ pairs }, { net, ...settings }),
      TrainingError,
      "lower learning rate",
    );
  }
});

systemTest(
  "a file keeps its mode, and a read-only one is refused",
  () =>
    inFolder({ model: "old" }, async (cwd) => {
      const path = `${cwd}/model`;
      for (const mode of [0o600, 0o666]) {
        Deno.chmodSync(path, mode);
        writeAtomically(path, "new");
        assertEquals(Deno.statSync(path).mode! & 0o777, mode);
      }
      Deno.chmodSync(path, 0o444);
      const { code, stderr } = await deepstruct(["roles", "train", "--out", "model"], { cwd });
      assertEquals([code, stderr, Deno.readTextFileSync(path)], [
        1,
        "error: model: cannot be written: it is read-only\n",
        "new",
      ]);
    }),
  onUnix,
);

systemTest("a write removes what a killed one left, and nothing else", () => {
  const kept = ["m.0123abcd.tmp.bak", "m.busy0000.tmp", "m.fedcba98.tmp", "other.0123abcd.tmp"];
  return inFolder(Object.fromEntries([...kept, "m.0123abcd.tmp"].map((name) => [name, ""])), (folder) => {
    using stillWriting = Deno.openSync(`${folder}/m.fedcba98.tmp`, { write: true });
    stillWriting.lockSync(true);
    writeAtomically(`${folder}/m`, "new");
    assertEquals([...Deno.readDirSync(folder)].map(({ name }) => name).sort(), ["m", ...kept]);
  });
});

systemTest(
  "a terminal escape in a word is shown, in results and in messages, and JSON stays JSON",
  async () => {
    const stdin = "the \x1b[2J\x9bdog";
    const { stdout, stderr } = await deepstruct(["parse", "roles"], { stdin });
    assertStringIncludes(stderr, "\\u001b[2j\\u009bdog");
    assert(!/[^\P{Cc}\n]/u.test(stdout + stderr));
    assertEquals(
      JSON.parse((await deepstruct(["parse", "roles", "--format", "json"], { stdin })).stdout).sentence,
      stdin,
    );
  },
);
