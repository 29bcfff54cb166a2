import { assert, assertEquals, assertMatch } from "@std/assert";
import { modelHandler } from "../../host/http/handler.ts";
import { MAX_BODY_BYTES } from "../../host/http/request.ts";
import { loadModel } from "../../mod.ts";
import { InputError } from "../../text/input_error.ts";
import { translate } from "../../transfer/translator/translate.ts";
import { assistant } from "../roles/assistant.ts";
import { assertAlike } from "../support/alike.ts";
import { fuzz } from "../support/fuzz.ts";
import { fixture } from "../support/stored_models.ts";
import { systemTest } from "../support/system.ts";

type Handler = ReturnType<typeof modelHandler>;

/** Hands a request straight to the handler: nothing is sent anywhere. */
async function ask(handler: Handler, path: string, body?: BodyInit) {
  const response = await handler(
    new Request(`http://127.0.0.1${path}`, { method: body === undefined ? "GET" : "POST", body }),
  );
  return { status: response.status, body: await response.json() };
}

Deno.test("a message is parsed as Rasa does it, with offsets in code points", async () => {
  const handler = modelHandler(await assistant(), { reject: true });
  const parse = async (text: string) =>
    (await ask(handler, "/model/parse", JSON.stringify({ text, message_id: "1" }))).body;
  const { text, intent, entities: [{ confidence_entity, ...entity }], intent_ranking, text_tokens } =
    await parse("🎉 fly me to NYC");
  assertEquals([text, intent.name, intent_ranking[0], text_tokens.at(-1)], [
    "🎉 fly me to NYC",
    "book",
    intent,
    [12, 15],
  ]);
  assertEquals(entity, {
    entity: "city",
    role: "to",
    start: 12,
    end: 15,
    text: "NYC",
    value: "New York",
    extractor: "deepstruct",
  });
  assert(confidence_entity > 0.5);
  assertEquals((await parse("quantum chromodynamics")).intent.name, "nlu_fallback");
  const empty = await ask(modelHandler(await assistant()), "/model/parse", '{"text": ""}');
  assertEquals([empty.body.intent, empty.body.entities], [{ name: null, confidence: 0 }, []]);
});

Deno.test("a request that is malformed or too large gets a 4xx in Rasa's form", async () => {
  const handler = modelHandler(await assistant());
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(4096)) });
  const cases: [string, BodyInit | undefined, number][] = [
    ["/model/parse", "{", 400],
    ["/model/parse", "", 400],
    ["/model/parse", "[]", 400],
    ["/model/parse", '{"text": 1}', 400],
    ["/model/parse", Uint8Array.of(0x22, 0xfc, 0x22), 400],
    ["/model/parse", '{"text": "a", "reference_time": "soon"}', 400],
    ["/model/parse", JSON.stringify({ text: "a ".repeat(1001) }), 400],
    ["/model/parse", " ".repeat(MAX_BODY_BYTES + 1), 413],
    ["/model/parse", endless, 413],
    ["/model/parse", undefined, 405],
    ["/translate", "{}", 404],
  ];
  for (const [path, sent, status] of cases) {
    const { body, ...rest } = await ask(handler, path, sent);
    assertEquals([rest.status, body.code, body.status], [status, status, "failure"], body.message);
  }
  assertEquals(await ask(handler, "/health"), { status: 200, body: { status: "ok" } });
});

let fuzzed: Handler | undefined;
fuzz("the server", ['{"text": "fly me to Oslo 🎉", "reference_time": "2030-01-01"}'], async (text) => {
  const { status, body } = await ask(fuzzed ??= modelHandler(await assistant()), "/model/parse", text);
  assert(status < 500);
  if (status !== 200) throw new InputError(body.message);
});

systemTest("a translator answers as LibreTranslate does, to JSON and to forms", async () => {
  const model = await loadModel(Deno.readFileSync(fixture("v1", "bundled-factored.safetensors")));
  const handler = modelHandler(model);
  const send = async (body: string | FormData | URLSearchParams) => {
    const { confidence: _, fromMemory: __, warnings: ___, ...rest } =
      (await ask(handler, "/translate", body)).body;
    return rest;
  };
  const post = (fields: object) => send(JSON.stringify({ source: "en", target: "de", ...fields }));
  const q = "Can I help you?";
  const { text } = translate(model, q);
  assert(text && text !== q);
  assertEquals(await post({ q }), { translatedText: text });
  const batch = ["We need your signature.", "I need a zebra."];
  const own = batch.map((each) => translate(model, each));
  const { body } = await ask(handler, "/translate", JSON.stringify({ q: batch, source: "en", target: "de" }));
  for (const field of ["confidence", "fromMemory", "warnings"] as const) {
    assertEquals(
      body[field],
      own.map((each) => each[field]),
    );
  }
  assertEquals(await post({ q: [`${q}\n\n${q}`], source: "auto" }), {
    translatedText: [`${text}\n\n${text}`],
    detectedLanguage: [{ confidence: 75, language: "en" }],
  });
  assertEquals(
    (await post({ q: `<p class="a"> ${q}</p>`, format: "html" })).translatedText,
    `<p class="a"> ${text}</p>`,
  );
  const others = translate(model, q, { best: 3 }).alternatives!.map(({ text }) => text);
  assertEquals(await post({ q, alternatives: 2 }), { translatedText: text, alternatives: others });
  const multipart = new FormData();
  for (const [name, value] of Object.entries({ q, source: "en", target: "de" })) multipart.set(name, value);
  for (const form of [multipart, new URLSearchParams({ q, source: "en", target: "de" })]) {
    assertEquals(await send(form), { translatedText: text });
  }
  assertEquals(await post({}), { error: "Invalid request: missing q parameter" });
  assertEquals(await post({ q, target: "sv" }), { error: '"sv" is not supported' });
  assertMatch((await post({ q: "a".repeat(5001) })).error, /limit of 5000/);
  assertEquals((await ask(handler, "/languages")).body[0], { code: "en", name: "english", targets: ["de"] });
});

systemTest("messages that come at once get the answers that they get one by one, refusals too", async () => {
  const handler = modelHandler(await assistant());
  const texts = ["fly me to NYC", "hi", "", "fly me to NYC", "to ".repeat(1001), 7, "will it rain in Oslo"];
  const bodies = [...texts, ...texts].flatMap((text) => [{ text }, { text, timezone: "Nowhere" }]);
  const post = (body: object) => ask(handler, "/model/parse", JSON.stringify(body));
  const singly = [];
  for (const body of bodies) singly.push(await post(body));
  assertEquals(new Set(singly.map(({ status }) => status)), new Set([200, 400]));
  assertAlike(await Promise.all(bodies.map(post)), singly, 3e-4);
});
