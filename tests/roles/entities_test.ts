// Entities as they were typed: from patterns and lists, with their punctuation, under any name.
import { assert, assertEquals } from "@std/assert";
import {
  exportModel,
  loadModel,
  parseRoleCorpus,
  predictRoles,
  scoreRoles,
  trainRoleModel,
} from "../../core.ts";
import { entityOf } from "../../roles/entities.ts";
import { formatForm, parseForm } from "../../roles/formats/cogs.ts";
import { allBindings } from "../../roles/frame.ts";
import { NLU } from "./assistant.ts";
import type { RoleModel } from "../../roles/role_model.ts";
import named from "../fixtures/assistant/entity-named-action.yml" with { type: "text" };
import lists from "../fixtures/assistant/lists.yml" with { type: "text" };
import lookAlike from "../fixtures/assistant/look-alike.tsv" with { type: "text" };

const MORE = String.raw`- regex: phone
  examples: |
    - \(\d{3}\) \d{3}-\d{4}
- lookup: band
  examples: |
    - Wham!
- regex: greet
  examples: |
    - hey\w*
- synonym: New York
  examples: |
    - NYC
- intent: buy
  examples: |
    - buy [Acme Inc.](firm) shares
    - buy [Yahoo!](firm) shares
    - buy [Nokia](firm) shares
    - buy [Bolt (UK)](firm) shares
`;

let trained: Promise<RoleModel[]> | undefined;

/** Checks what a model and its export say of each text, apart from the intent unless one is expected. */
async function check(expected: Record<string, string>) {
  trained ??= trainRoleModel(parseRoleCorpus(lists + MORE), { hidden: 16 })
    .then(async (model) => [model, await loadModel(exportModel(model)) as RoleModel]);
  for (const model of await trained) {
    const said = Object.entries(expected).map(([text, right]) => [
      text,
      predictRoles(model, text).roles.filter(({ role }) => role !== "Action" || right.includes("Action"))
        .map(({ role, filler }) => `${role}=${filler}`).join("|"),
    ]);
    assertEquals(Object.fromEntries(said), expected);
  }
}

Deno.test("a pattern extracts with no example, and sees capitals and punctuation", () =>
  check({
    "my postcode is 90210": "postcode=90210",
    "hello (555) 010-2030.": "phone=(555) 010-2030",
    "track #ZZ1111/ZZ2222": "code=ZZ1111|code=ZZ2222",
    "hello in2024": "",
    "hello heyyy": "",
  }));

Deno.test("a pattern gives no part of a longer word", async () => {
  await check({});
  const { roles } = predictRoles((await trained!)[0], "hello ZZ11112222");
  assertEquals(roles.filter(({ role }) => role === "code"), []);
});

Deno.test("a list's entry matches whole, and a long one with a slip", () =>
  check({
    "I want it in teal": "colour=teal",
    "Ho Chi Minh City": "city=Ho Chi Minh City",
    "hello Ouagadugou": "city=Ouagadougou",
    "hello Ho Chi Mihn City": "city=Ho Chi Minh City",
    "hello tael": "",
    "hello Wham!": "band=Wham!",
  }));

Deno.test("a synonym belongs to its entity", () =>
  check({ "weather in NYC": "city=New York", "play NYC by them": "song=NYC" }));

Deno.test("entities end at a comma and keep the marks at their edge", () =>
  check({
    "I want soup, pizza and rice": "dish=soup|dish=pizza|dish=rice",
    "buy Acme Inc. shares": "firm=Acme Inc.",
    "buy Yahoo! shares": "firm=Yahoo!",
    "buy Nokia! shares": "firm=Nokia",
    "buy Bolt (US) shares": "firm=Bolt (US)",
  }));

Deno.test("an emoji is known in any skin tone, and a button's payload is taken at its word", () =>
  check({
    "👍🏽": "Action=thanks",
    '/greet{"city":"Rome"}': "Action=greet|city=Rome",
    '/order@0.5{"dish": ["a", "b"]}': "Action=order|dish=a|dish=b",
  }));

Deno.test("scores count a mark too many or too few as a mistake", async () => {
  await check({});
  const [model] = await trained!;
  const accuracy = (example: string) =>
    scoreRoles(model, parseRoleCorpus(`nlu:\n- intent: buy\n  examples: |\n    - ${example}`)).frameAccuracy;
  const examples = ["buy [Yahoo!](firm) shares", "buy [Yahoo](firm)! shares", "buy [Nokia!](firm) shares"];
  assertEquals(examples.map(accuracy), [100, 0, 0]);
});

Deno.test("beside an intent, an entity may be called action", () => {
  const roles = (text: string) => parseRoleCorpus(text)[0].frame.map(({ role }) => role);
  assertEquals(roles(named), ["Action", "action"]);
  assertEquals(roles("text,intent,action\ndim the light,lights,dim"), ["Action", "action"]);
  const [intent, entity] = roles(named.replaceAll("(action)", "(Action)"));
  assert(intent !== entity);
  assertEquals(entityOf(entity), { entity: "Action" });
});

Deno.test("a logical form binds each filler to its own word", () => {
  const more = [
    "Emma saw the frog that froze .\tsee ( agent = Emma , theme = * frog ( nmod = freeze ( theme = * frog ) ) )\tx",
    "What did Emma like ?\tlike ( agent = Emma , theme = ? )\tx",
    "A cat chased cats .\tchase ( agent = cat , theme = cat )\tx",
  ];
  const bound = parseRoleCorpus(lookAlike + more.join("\n")).map(({ words, frame }) =>
    allBindings(frame).map(({ span }) => words[span!.start]).join(" ")
  );
  assertEquals(bound, [
    "froze cat frog liked Emma frog",
    "liked Who frog",
    "saw Emma frog froze frog",
    "like Emma What",
    "chased cat cats",
  ]);
});

Deno.test("a form has one head, however many Actions were predicted", () => {
  const frame = [
    { role: "Action", filler: "bark", confidence: 0.4 },
    { role: "Action", filler: "purr", confidence: 0.9, frame: parseForm("x ( agent = cat )").slice(1) },
  ];
  assertEquals(formatForm(frame), "purr ( agent = cat )");
});

Deno.test("the words around an entity give its role, whichever it had in the examples", async () => {
  // Cape Town and Paris were only ever flown to, and Oslo on Monday only from.
  const messages = [
    "a flight from Paris to Oslo",
    "book a flight from Cape Town",
    "can I fly to Oslo on Monday",
  ];
  for (const seed of [1, 2, 3]) {
    const model = await trainRoleModel(parseRoleCorpus(NLU, "nlu.yml"), { seed });
    const found = messages.flatMap((message) =>
      predictRoles(model, message).roles.map(({ role }) => entityOf(role).role)
    );
    assertEquals(found.filter((role) => role), ["from", "to", "from", "to"]);
  }
});
