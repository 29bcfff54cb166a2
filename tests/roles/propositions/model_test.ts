// The proposition network through the library: what it learns, its export, and experiments on it.
import { assert, assertEquals, assertMatch, assertRejects, assertThrows } from "@std/assert";
import {
  Experiment,
  exportModel,
  InputError,
  inspectModel,
  loadModel,
  modelBytes,
  ModelError,
  parseRoleCorpus,
  predictAllRoles,
  predictRoles,
  resumeRoleLearner,
  type RoleModel,
  scoreRoles,
  type SentenceRoles,
  trainRoleModel,
} from "../../../mod.ts";
import { decodeModel } from "../../../models/migration/migrate.ts";
import { restoreRoleModel } from "../../../roles/models.ts";
import { QUICK, toyFile, toyModel } from "./toy.ts";

const PROMISE = "The editor promised to send the parcel on Friday.";
const unseen = parseRoleCorpus(toyFile(40, 1000));

/** Each predicate, and then its arguments. */
function said(model: RoleModel, text: string): string[][] {
  return predictRoles(model, text).roles.map((
    { filler, roles = [] },
  ) => [filler, ...roles.map(({ role, text }) => `${role}=${text}`)]);
}

Deno.test("each predicate gets a frame, and frames share their fillers", async () => {
  const model = await toyModel();
  assertEquals(said(model, PROMISE), [
    ["promise.01", "ARG0=The editor", "ARG2=to send the parcel on Friday"],
    ["send.01", "ARG0=The editor", "ARG1=the parcel", "ARGM-TMP=on Friday"],
  ]);
  assertEquals(said(model, "The poet who thanked the judge laughed."), [
    ["thank.01", "ARG0=The poet", "R-ARG0=who", "ARG1=the judge"],
    ["laugh.01", "ARG0=The poet who thanked the judge"],
  ]);
  assertEquals(said(model, "The kettle was stolen by the nurse."), [
    ["steal.01", "ARG1=The kettle", "ARG0=by the nurse"],
  ]);
  const senses = ["meeting", "poet"].map((noun) => said(model, `The ${noun} was called by the nurse.`)[0][0]);
  assertEquals(senses, ["call.02", "call.01"]);
});

Deno.test("offsets are those of the text as typed, whatever its spaces, accents and contractions", async () => {
  const text = "  The  farmer won't\tpaint the cafe\u0301.";
  const [{ text: verb, roles }] = predictRoles(await toyModel(), text).roles;
  assertEquals(verb, "paint");
  assertEquals(
    roles!.map((
      { role, start, end, head },
    ) => [role, text.slice(start, end), text.slice(head!.start, head!.end)]),
    [["ARG0", "The  farmer", "farmer"], ["ARGM-NEG", "won't", "won't"], [
      "ARG1",
      "the cafe\u0301",
      "cafe\u0301",
    ]],
  );
  assert(roles!.every(({ confidence }) => confidence > 0.3 && confidence <= 1));
  assertEquals(predictRoles(await toyModel(), " ").roles, []);
});

Deno.test("many sentences at once get the frames that each gets alone", async () => {
  const [model, texts] = [await toyModel(), Array(3).fill(unseen.map(({ words }) => words.join(" "))).flat()];
  const shown = ({ roles }: SentenceRoles) => JSON.stringify(roles, ["role", "text", "roles"]);
  assertEquals(
    predictAllRoles(model, texts).map(shown),
    texts.map((text) => shown(predictRoles(model, text))),
  );
});

Deno.test("it is scored with predicates found and given, and only on propositions", async () => {
  const model = await toyModel();
  const { found, given } = scoreRoles(model, unseen).propositions!;
  assert(found.arguments.f1 > 95 && given.semantic.f1 > 95);
  assertThrows(() => scoreRoles(model, parseRoleCorpus("dogs bark\tAgent=dogs")), InputError, "CoNLL-2009");
  await assertRejects(() => trainRoleModel(unseen, { net: "srn" }), InputError, "holds propositions");
  assertThrows(() => resumeRoleLearner(model.store(), unseen), ModelError, "cannot be resumed");
});

Deno.test("the same seed gives the same bytes", async () => {
  const bytes = async () => modelBytes(await trainRoleModel(unseen.slice(0, 10), { ...QUICK, epochs: 1 }));
  assertEquals(await bytes(), await bytes());
});

Deno.test("its export and the export's page hold no word of training, and the answers are the same", async () => {
  const model = await toyModel();
  const secrets = /waitress|editor|kettle|promis|stolen|[Ff]riday|won't|meeting|call\.0/;
  const bytes = exportModel(model);
  assertMatch(new TextDecoder().decode(modelBytes(model)), secrets);
  assertEquals(secrets.exec(new TextDecoder().decode(bytes))?.[0], undefined);
  // The page's script is the same for every model, and has words of its own.
  const page = (await inspectModel(decodeModel(bytes))).replace(/<script>[^]*?<\/script>/g, "");
  assertEquals(secrets.exec(page)?.[0], undefined);
  const exported = await loadModel(bytes) as RoleModel;
  const texts = [
    ...unseen.map(({ words }) => words.join(" ")),
    "The zebras won't paint Quentin's stolen kettles!",
    "Promised, thanks: http://example.org 😀",
  ];
  for (const text of texts) assertEquals(predictRoles(exported, text), predictRoles(model, text));
  assertEquals(exportModel(exported), bytes);
  const { tables } = decodeModel(bytes).details as { tables: Record<string, string[]> };
  for (const name of ["parser.inputs", "paths.inputs"]) assertEquals(tables[name], tables[name].toSorted());
});

Deno.test("an export with a damaged index is refused", async () => {
  const stored = decodeModel(exportModel(await toyModel()));
  const { indexes } = (stored.details as { sealed: { indexes: Record<string, string[][]> } }).sealed;
  for (const row of indexes["senses.names"]) row[1] = row[1].slice(4);
  assertThrows(() => predictRoles(restoreRoleModel(stored), PROMISE), ModelError, "damaged model");
  delete indexes["senses.names"];
  assertThrows(() => restoreRoleModel(stored), ModelError, "is missing");
});

Deno.test("an experiment records its states and lesions them", async () => {
  const experiment = new Experiment(await toyModel());
  const score = () => scoreRoles(experiment.model, unseen).propositions!.found.arguments.f1;
  const states = experiment.record("parser.states", (model) => predictRoles(model, PROMISE));
  assertEquals([states.length, states[0].length], [10, 2 * QUICK.hidden]);
  const intact = score();
  experiment.lesionUnits("parser.states", { share: 1 });
  assert(score() < 30);
  experiment.undo();
  assertEquals(score(), intact);
});
