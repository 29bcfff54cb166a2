import { assertEquals, assertThrows } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import tutorial from "../../../docs/roles.md" with { type: "text" };
import reference from "../../../docs/role-formats.md" with { type: "text" };
import { readRoleCorpus } from "../../../host/role_corpus.ts";
import { fromTags, toTags } from "../../../roles/formats/bio.ts";
import { formatForm, parseForm } from "../../../roles/formats/cogs.ts";
import { parseRoleCorpus } from "../../../roles/formats/corpus.ts";
import { formatFrame, parseFrame } from "../../../roles/formats/frame_text.ts";
import { formatRoleRow } from "../../../roles/formats/table.ts";
import { allBindings } from "../../../roles/frame.ts";
import { InputError } from "../../../text/input_error.ts";
import { fuzz } from "../../support/fuzz.ts";
import { inFolder } from "../../support/program.ts";
import { systemTest } from "../../support/system.ts";

const rowsOf = (text: string) => parseRoleCorpus(text, "data").map(formatRoleRow);

const EXPECTED = ['fly to Bad Tölz\tAction=book city="Bad Tölz"', "rain today\tAction=weather day=today"];

/** The same two sentences, in every format. */
const FORMS = {
  "our table": `${EXPECTED.join("\n")}\n`,
  "a table without quotes, with commas between roles":
    "fly to Bad Tölz.\taction=book, city=Bad Tölz\nrain today?\tACTION=weather; day=today\n",
  "a spreadsheet with a title, a header and blank rows":
    'My data;\n\nSentence;Roles\n"fly to Bad Tölz";"Action=book city=""Bad Tölz"""\n;\nrain today;Action=weather day=today\n',
  "a table with its columns in another order, and notes":
    'id,roles,text,note\n1,Action=book city=Bad Tölz,"fly, to Bad Tölz",checked\n2,Action=weather day=today,rain today,\n',
  "a table with a column for each role":
    "text\tintent\tcity\tday\nfly to Bad Tölz\tbook\tBad Tölz\t\nrain today\tweather\t\ttoday\n",
  "a table of sentences and tags": "fly to Bad Tölz\tO O B-city I-city\tbook\nrain today\tO B-day\tweather\n",
  "BIO in numbered columns":
    "# id = 1\n1\tfly\tbook\tO\n2\tto\tbook\tO\n3\tBad\tbook\tB-city\n4\tTölz\tbook\tI-city\n\n" +
    "# id = 2\n1\train\tweather\tO\n2\ttoday\tweather\tB-day\n",
  "BIOES in columns between spaces":
    "-DOCSTART- -X- O\n\n# intent = book\nfly VB O\nto TO O\nBad NNP B-city\nTölz NNP E-city\n\n\n" +
    "# intent: weather\nrain NN O\ntoday NN S-day\n",
  "BIO under a header, with the tag first":
    "Tag,Word\n# intent = book\nO,fly\nO,to\nB-city,Bad\nI-city,Tölz\n,\n# intent = weather\nO,rain\nB-day,today\n",
  "JSON Lines with tags and with offsets":
    '{"tokens":["fly","to","Bad","Tölz"],"tags":["O","O","B-city","I-city"],"intent":"book"}\n\n' +
    '{"text":"rain today","Intent":"weather","entities":[{"entity":" day ","start":"5","end":10}]}\n',
  "JSON Lines with roles by name":
    '{"sentence":"fly to Bad Tölz","roles":{"Action":"book","city":"Bad Tölz"}}\n' +
    '{"sentence":"rain today","roles":[{"role":"Action","filler":"weather"},{"role":"day","filler":"today"}]}',
};

for (const [name, text] of Object.entries(FORMS)) {
  Deno.test(`${name} is recognised, also with a BOM, CRLF and decomposed umlauts`, () => {
    assertEquals(rowsOf(text), EXPECTED);
    assertEquals(rowsOf(`\uFEFF${text.normalize("NFD").replaceAll("\n", "\r\n")}`), EXPECTED);
  });
}

const COGS = "The girl wanted to eat .\twant ( agent = * girl , xcomp = eat ( agent = * girl ) )\tcontrol\n" +
  "Zoe ate a pie on the bed .\teat ( agent = Zoe , theme = pie ( nmod . on = * bed ) )\tplain\n" +
  "nap\tLAMBDA a . LAMBDA e . nap . agent ( e , a )\tprimitive\n";

Deno.test("COGS rows give nested frames with their words, and are written back as they were", () => {
  const corpus = parseRoleCorpus(COGS);
  assertEquals(
    corpus.map(({ words, frame, entry, group }) =>
      `${words.join(" ")}\t${formatForm(frame, entry)}\t${group}\n`
    ).join(""),
    COGS,
  );
  assertEquals(corpus.map(({ frame }) => allBindings(frame).map(({ span }) => span!.start)), [
    [2, 1, 4, 1],
    [1, 0, 3, 6],
    [0],
  ]);
  const reordered = COGS.replace(/^(.*)\t(.*)\t(.*)$/gm, '$3,"$2",$1');
  assertEquals(rowsOf(`Case,Logical form,Sentence\n${reordered}`), rowsOf(COGS));
});

Deno.test("a filler is found as written, by its ending, or by the company it keeps", () => {
  const corpus = parseRoleCorpus([
    "Al took York to New York\tAgent=Al Action=take Theme=York Goal=New York",
    "the dogs chased the billy club\tAgent=dog Action=chase Theme=billy_club",
    "Bo went home\tAgent=Bo Action=go",
    "Al went out\tAgent=Al Action=go",
    "Al waits\tAgent=Al Action=wait",
    "Bo sees Bo\tAgent=Bo Action=see Theme=Bo",
  ].join("\n"));
  assertEquals(corpus.map(({ frame }) => frame.map(({ span }) => `${span!.start}-${span!.end}`).join(" ")), [
    "0-1 1-2 2-3 4-6",
    "1-2 2-3 4-6",
    "0-1 1-2",
    "0-1 1-2",
    "0-1 1-2",
    "0-1 1-2 2-3",
  ]);
});

Deno.test("an intent that happens to be a word of its sentence is still a label", () => {
  const corpus = parseRoleCorpus(
    "book it\tAction=book\nget me a seat\tAction=book\nis it cold\tAction=weather",
  );
  assertEquals(corpus.map(({ frame }) => frame[0].span), [undefined, undefined, undefined]);
});

Deno.test("the manual's examples are read, each sentence with its Action", () => {
  const examples = [...(tutorial + reference).matchAll(/```(?:tsv|conll|jsonl)\n([^`]*)```/g)];
  const actionsOf = (text: string) =>
    parseRoleCorpus(text).map(({ frame }) => frame.find(({ role }) => role === "Action")?.filler).join(" ");
  assertEquals(examples.map(([, text]) => actionsOf(text)), [
    "book weather",
    "chase book want",
    "weather",
    "want nap",
    "book chase weather",
  ]);
});

const FAULTS = [
  [
    "a b\tx=a\nthe dog ran\tAgent=dgo",
    'data:2: the filler "dgo" of Agent is not in its sentence; did you mean "dog"?',
  ],
  ["a b\tx=a\nc d\tx=c\nno roles here", "data:3: expected a sentence, a tab, and roles"],
  ['a b\tx="a', "data:1: a quotation is not closed"],
  ["a b\tx=a[y=b", "data:1: a [ is not closed"],
  [`${"a ".repeat(1001)}\tx=a`, "data:1: the sentence has 1001 words; the limit is 1000"],
  [`a\t${"x=a[".repeat(5000)}`, "data:1: frames nest deeper than 200"],
  ["a b\tO B-x\na b c\tO B-x", "data:2: the sentence has 3 words but 2 tags"],
  ["fly\tO\nto\tO\nOslo\tI-city\n\nLima\tB-city", 'data:3: stray I-city on "Oslo"'],
  ["New\tB-state\nYork\tI-city", 'data:2: stray I-city on "York"'],
  ["fly\tO\nto\nOslo\tB-city", "data:2: expected 2 columns"],
  ["fly\tO\nto\tO\nOslo\tcity", 'data:3: "city", on "Oslo", is not a tag'],
  [
    "a b .\tb ( agent = a )\na b .\tb ( agent = a",
    'data:2: expected "," or ")" in the form, but found its end',
  ],
  ["a b .\tb . agent ( x _ 1 , a )", "data:1: the form has variables"],
  ['{"text":"a b","tags":["O"]}', "data:1: the sentence has 2 words but 1 tags"],
  ['{"text":"to Oslo","roles":[[4,7,"city"]]}', 'data:1: the offsets 4 to 7 cut a word: "slo"'],
  ['{"text":"a","intent":"x"}\n{"text":', "data:2: expected one JSON object on each line"],
  ['[{"text":"a","intent":"x"},\n{"text" "b"}]', "data:2: not valid JSON"],
  ["\n\n", "data: holds no labelled sentences"],
];

Deno.test("each fault is reported with its line and its cause", () => {
  for (const [text, message] of FAULTS) {
    assertThrows(() => parseRoleCorpus(text, "data"), InputError, message);
  }
});

systemTest(
  "a folder of seq.in, seq.out and label is read, and a fault names the file that has it",
  async () => {
    const files = {
      "seq.in": "\uFEFFfly to  Bad Tölz \r\nrain today\r\n\r\n",
      "seq.out": "O O B-city I-city\nO B-day\n",
      label: "book\nweather",
    };
    await inFolder(files, (folder) => {
      for (const path of [folder, `${folder}/seq.in`]) {
        assertEquals(readRoleCorpus(path).map(formatRoleRow), EXPECTED);
      }
    });
    const faults = [
      [{ "seq.out": "O O B-city I-city\nO\n" }, "seq.out:2: the sentence has 2 words but 1 tags"],
      [{ "seq.out": "O O O I-city\nO B-day\n" }, "seq.out:1: stray I-city"],
      [{ label: "book\n" }, "label:2: has 1 lines for the 2 sentences"],
      [{ "seq.in": Uint8Array.of(0x54, 0xf6, 0x6c) }, "seq.in: not UTF-8"],
    ] as const;
    for (const [changed, message] of faults) {
      await inFolder(
        { ...files, ...changed },
        (folder) => assertThrows(() => readRoleCorpus(folder), InputError, message),
      );
    }
  },
);

Deno.test("any frame comes back from its text, and any valid tags from their frame", async () => {
  const name = fc.string({ unit: fc.constantFrom(...'ab *="[],;'), minLength: 1, maxLength: 5 });
  const binding = fc.record({ role: name, filler: name, marker: fc.constant("*") }, {
    requiredKeys: ["role", "filler"],
  });
  const frame = fc.array(
    fc.oneof(binding, fc.tuple(binding, binding).map(([a, b]) => ({ ...a, frame: [b] }))),
  );
  const plain = (value: unknown) => JSON.parse(JSON.stringify(value));
  await fc.assert(fc.property(frame, (frame) => assertEquals(parseFrame(formatFrame(frame)), plain(frame))), {
    seed: 1,
  });

  const runs = fc.array(fc.constantFrom("O", "B-a", "B-a I-a", "B-action I-action I-action"), {
    minLength: 1,
  });
  await fc.assert(
    fc.property(runs, (runs) => {
      const tags = runs.join(" ").split(" ");
      assertEquals(toTags(fromTags({ words: tags, tags }, {}).frame, tags.length), tags);
    }),
    { seed: 1 },
  );
});

fuzz("the reader of role corpora", [...Object.values(FORMS), COGS], parseRoleCorpus);
fuzz("the reader of logical forms", COGS.split("\n", 2).map((row) => row.split("\t")[1]), parseForm);
fuzz("the reader of frames", ['Agent=*dog[on="red ""mat"""] Action=see, Theme=the cat'], parseFrame);
