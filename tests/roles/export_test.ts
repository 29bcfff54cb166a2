// A role network's export answers as the whole one does, and holds no word of its training.
import { assert, assertEquals, assertThrows } from "@std/assert";
import {
  Experiment,
  InputError,
  inspectModel,
  parseRoleCorpus,
  predictRoles,
  trainRoleModel,
} from "../../mod.ts";
import { decodeModel } from "../../models/migration/migrate.ts";
import { migrateRoleNetwork } from "../../models/migration/roles.ts";
import { decodeFile, encodeModel } from "../../nets/codec.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { BindingModel } from "../../roles/binding/model.ts";
import { bindingDetails } from "../../roles/binding/stored.ts";
import { exportRoleModel } from "../../roles/export.ts";
import { DirectPath } from "../../roles/intents/direct_path.ts";
import type { RoleModel } from "../../roles/role_model.ts";
import { loadStudyModel } from "../../roles/study/model.ts";
import secret from "../fixtures/roles/secret.csv" with { type: "text" };
import slow from "../fixtures/roles/slow-pattern.yml" with { type: "text" };
import { fixture } from "../support/stored_models.ts";
import { systemTest } from "../support/system.ts";

const restore = (stored: StoredModel) =>
  stored.kind === "roles/binding" ? new BindingModel(stored) : loadStudyModel(stored);

/** Checks a model's export, and gives it as it is read back. */
async function checkExport(whole: StoredModel, secrets: RegExp, sentences: string[]) {
  const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
  const bytes = encodeModel(exportRoleModel(whole));
  const exported = decodeModel(bytes);
  assert(secrets.test(text(encodeModel(whole))));
  assertEquals(secrets.exec(text(bytes))?.[0], undefined);
  // The page's script is the same for every model, and has words of its own.
  const page = (await inspectModel(exported)).replace(
    /<script( type="application\/gzip".*?)?>[^]*?<\/script>/g,
    "",
  );
  assertEquals(secrets.exec(page)?.[0], undefined);
  const answers = (stored: StoredModel) => {
    const model = restore(stored);
    return sentences.map((sentence) => predictRoles(model, sentence));
  };
  assertEquals(answers(exported), answers(whole));
  return exported;
}

for (const net of ["srn", "modified", "binding"] as const) {
  Deno.test(`the export of a ${net} network and its page hold no word of training`, async () => {
    const model = await trainRoleModel(parseRoleCorpus(secret), { net, epochs: 30 });
    const sentences = ["My password is tangerine walrus seventeen.", "good evening"];
    const exported = await checkExport(
      model.store(),
      /password|tangerine|walrus|seventeen|morning/,
      sentences,
    );
    const layer = net === "binding" ? "forwards" : "hidden";
    const lesioned = (stored: StoredModel) =>
      new Experiment<RoleModel>(stored).lesionUnits(layer, [0]).record(
        layer,
        (model) => model.trace(["let", "morning", "walrus"]),
      );
    assertEquals(lesioned(exported).map(([first]) => first), [0, 0, 0]);
    assertEquals(lesioned(exported), lesioned(model.store()));
  });
}

Deno.test("nor do its lemmas, phrases, affixes, synonyms, lists and patterns, and nothing keeps the corpus's order", async () => {
  const corpus = parseRoleCorpus(`nlu:
- intent: send
  examples: |
    - send [Quentin Zorblat](name) [walruses]{"entity": "pet", "value": "walrus"}
    - send [Yolanda](name)sama [ocelots]{"entity": "pet", "value": "ocelot"}
    - send [Quentin](name) [narwhal](pet)
- intent: greet
  examples: |
    - howdy [Yolanda](name)
- synonym: Pachyderm
  examples: |
    - jumbo beast
- lookup: pet
  examples: |
    - axolotl
- regex: name
  examples: |
    - Xerxes\\d+
`);
  const model = await trainRoleModel(corpus);
  const sentences = ["send Quentin Zorblat narwhals", "send Xerxes2sama jumbo beast", "send Yolanda axolotl"];
  const secrets = /quentin|zorblat|yolanda|walrus|ocelot|narwhal|howdy|pachyderm|jumbo|axolotl|xerxes|"sama/i;
  const exported = await checkExport(model.store(), secrets, sentences);
  const { words, spellings, phrases } = bindingDetails(exported).inventory;
  for (const keys of [words, spellings, phrases.map(([key]) => key)]) assertEquals(keys, keys.toSorted());
  const { hashes } = DirectPath.restore(exported, 2).index;
  assertEquals(hashes, hashes.toSorted((a, b) => a - b));
});

systemTest("an older file, exported or not, is sealed when it is exported", async () => {
  for (
    const [version, name] of [["v1", "binding"], ["v2", "exported-binding"], ["v2", "exported-assistant"]]
  ) {
    const stored = decodeModel(Deno.readFileSync(fixture(version, `${name}.safetensors`)));
    await checkExport(stored, /waitress|Oslo|umbrella/i, ["the waitress saw the dog", "is it cold in Oslo"]);
  }
});

systemTest("an older model opens without a pattern that cannot be run, and says so", () => {
  const { stored } = decodeFile(Deno.readFileSync(fixture("v2", "assistant.safetensors")));
  (stored.details as { typed: { lists: { patterns: string[] }[] } }).typed.lists[0].patterns.push(
    "(a+)+\\1b",
  );
  const migrated = migrateRoleNetwork(stored);
  assertEquals(migrated.notices?.map((notice) => notice.includes("(a+)+")), [true]);
  assertEquals(predictRoles(restore(migrated), `weather in ${"a".repeat(60)}`).roles[0].filler, "weather");
});

Deno.test("a pattern that would backtrack does not hold up prediction", async () => {
  const model = await trainRoleModel(parseRoleCorpus(slow));
  assertEquals(
    predictRoles(model, "write to abcdefghijklmnopqrstuvwxyzabcdefghijkl now").roles[0].filler,
    "mail",
  );
});

Deno.test("YAML whose aliases multiply is refused, and a few aliases are read", () => {
  const levels = Array.from({ length: 30 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`);
  for (const text of [`a0: &a0 [x]\n${levels.join("\n")}\nnlu:\n- *a30`, "a: &a [*a]\nnlu:\n- *a"]) {
    assertThrows(() => parseRoleCorpus(text), InputError, "more than the limit of 1,000,000 characters");
  }
  assertEquals(parseRoleCorpus("a: &a [hello, hi]\nnlu:\n- intent: greet\n  examples: *a").length, 2);
});
