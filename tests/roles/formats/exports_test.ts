// Files as labelling tools, spreadsheets and published corpora have them. All the samples are model-written.
import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import { readRoleCorpus } from "../../../host/role_corpus.ts";
import { type CorpusOptions, parseRoleCorpus } from "../../../roles/formats/corpus.ts";
import { allBindings, type LabelledSentence } from "../../../roles/frame.ts";
import { InputError } from "../../../text/input_error.ts";
import { fuzz } from "../../support/fuzz.ts";
import { inFolder, projectPath } from "../../support/program.ts";
import { systemTest } from "../../support/system.ts";

const rolesOf = (corpus: LabelledSentence[], between = " / ") =>
  corpus.map(({ frame }) => allBindings(frame).map(({ role, filler }) => `${role}=${filler}`).join(" | "))
    .filter((roles) => roles || between === " / ").join(between);
const read = (text: string, options?: CorpusOptions) => rolesOf(parseRoleCorpus(text, "data", options));
const lines = (...values: unknown[]) => values.map((value) => JSON.stringify(value)).join("\n");

systemTest("each file of the fixtures is read as its table says, or refused", () => {
  const folder = projectPath("tests/fixtures/roles");
  const cases = Deno.readTextFileSync(`${folder}/expected.tsv`).trim().split("\n").slice(1);
  assertEquals(cases.length, 33);
  for (const [name, verdict, count, roles] of cases.map((row) => row.split("\t"))) {
    const readIt = () => readRoleCorpus(`${folder}/${name}`);
    if (verdict === "refused" || name === "spaced-word.conll") assertThrows(readIt, InputError, `${name}:`);
    else assertEquals([name, readIt().length, rolesOf(readIt(), " | ")], [name, +count, roles]);
  }
});

const span = { type: "labels", value: { start: 7, end: 11, text: "Oslo", labels: ["city"] } };
const choice = { type: "choices", value: { choices: ["book"] } };
const task = (...annotations: object[]) => ({
  id: 1,
  data: { text: "fly to Oslo" },
  annotations,
  predictions: [],
});

const RASA = `version: "3.1"
nlu:
- intent: book
  examples: |
    - fly to [Oslo](city)
    - from [NYC]{"entity": "city", "role": "origin", "group": "1", "value": "New York"} to [LA](city:Los Angeles)
- intent: no
  examples:
  - text: |
      :-(
    metadata:
      mood: sad
- synonym: New York
  examples: |
    - the big apple
- lookup: city
  examples: |
    - Lima
- regex: zip
  examples: |
    - (?P<zip>\\d{5})
responses:
  utter_bye:
  - text: Bye
`;

const OSLO = "Action=book | city=Oslo";
const FILES: [name: string, text: string, roles: string][] = [
  [
    "doccano's intents and slots",
    lines({ text: "fly to Oslo", cats: ["book"], entities: [[7, 11, "city"]], Comments: [] }),
    OSLO,
  ],
  ["doccano's CSV", "id,text,label,Comments\n1,fly and eat,book#eat,\n", "Action=book | Action=eat"],
  [
    "Prodigy's choices",
    lines({ text: "fly", options: [{ id: "book", text: "Book" }], accept: ["book"], answer: "accept" }, {
      text: "hm",
      accept: [],
      answer: "ignore",
    }),
    "Action=book",
  ],
  [
    "Prodigy's spans and tokens",
    lines({
      text: "to Oslo",
      tokens: [{ text: "to", start: 0, end: 2, id: 0 }],
      spans: [{ start: 3, end: 7, token_start: 1, label: "city" }],
      answer: "accept",
    }),
    "city=Oslo",
  ],
  [
    "Label Studio's JSON",
    JSON.stringify([task({ result: [span, choice] }, { result: [], was_cancelled: true }), task()], null, 2),
    OSLO,
  ],
  [
    "Label Studio's JSON-MIN",
    JSON.stringify([{ text: "fly to Oslo", id: 1, ner: [span.value], annotator: 1, lead_time: 2.5 }, {
      text: "hi",
      id: 2,
      annotator: 1,
    }]),
    "city=Oslo / ",
  ],
  [
    "Label Studio's choices",
    JSON.stringify([{ text: "fly me", id: 1, topic: "book", annotator: 1 }, {
      text: "fly and eat",
      id: 2,
      topic: { choices: ["book", "eat"] },
    }]),
    "Action=book / Action=book | Action=eat",
  ],
  [
    "Label Studio's CSV",
    `id,label,text\n1,"${JSON.stringify([span.value]).replaceAll('"', '""')}",fly to Oslo\n`,
    "city=Oslo",
  ],
  ["Hugging Face's named labels", lines({ text: "fly", label: 0, label_text: "book" }), "Action=book"],
  [
    "Hugging Face's tags",
    lines({
      id: "0",
      tokens: ["to", "Oslo"],
      pos_tags: [3, 4],
      chunk_tags: ["B-PP", "B-NP"],
      ner_tags: ["O", "B-city"],
    }),
    "city=Oslo",
  ],
  ["pandas' lists", `,tokens,ner_tags\n0,"['to', ""O'Hare""]","['O', 'B-city']"\n`, "city=O'Hare"],
  [
    "spaCy's pairs",
    JSON.stringify([["fly to Oslo", { entities: [[7, 11, "city"]], cats: { book: 1, eat: 0 } }]]),
    OSLO,
  ],
  [
    "a list inside an object",
    JSON.stringify({ version: 1, data: [{ text: "fly to Oslo", intent: "book", city: "Oslo" }] }),
    OSLO,
  ],
  ["offsets in UTF-16", lines({ text: "🎉🎉🎉 go to LA now", label: [[13, 15, "city"]] }), "city=LA"],
  ["offsets in code points", lines({ text: "🎉🎉 to Oslo now", label: [[6, 10, "city"]] }), "city=Oslo"],
  [
    "offsets over decomposed accents",
    lines({ text: "u\u0308ber To\u0308lz nach Ulm", label: [[6, 11, "via"], [17, 20, "to"]] }),
    "via=Tölz | to=Ulm",
  ],
  [
    "offsets inside words",
    lines({ text: "pay $50 at 5pm 서울에", label: [[5, 7, "sum"], [11, 12, "hour"], [15, 17, "city"]] }),
    "sum=50 | hour=5 | city=서울",
  ],
  [
    "a sheet with ids, notes and an unnamed index",
    "Unnamed: 0;ID;Text;Category;Notes;City\n0;17;fly to Oslo;book;checked;Oslo\n",
    OSLO,
  ],
  [
    "sentences and intents without a header",
    "fly to Oslo\tbook\nis it cold\tweather\n",
    "Action=book / Action=weather",
  ],
  [
    "intents before their sentences",
    "book,fly to Oslo\nweather,is it cold\n",
    "Action=book / Action=weather",
  ],
  ["a sheet with markup", "text,intent\nfly to [Oslo](city),book\n", OSLO],
  [
    "GermEval's layout",
    "#\thttp://example.org\t[2010-01-01]\n1\tFC\tB-ORG\tO\n2\tUlm\tI-ORG\tB-LOC\n\n#\tx\t[2010]\n1\t#\tO\tO\n",
    "ORG=FC Ulm / ",
  ],
  [
    "tweets",
    '#Oslo\tB-city\n"\tO\n\tO\n""\tO\n#a=b\tO\n"\tO\n\t\n@\tB-user\nann\tI-user\n',
    "city=#Oslo / user=@ ann",
  ],
  ["the tag before the word", "O\tto\nB-city\tOslo\n\nB-city\tLima\n", "city=Oslo / city=Lima"],
  [
    "words under an index and a sentence id",
    ",sentence_id,words,labels\n0,7,to,O\n1,7,Oslo,B-city\n2,8,Lima,B-city\n",
    "city=Oslo / city=Lima",
  ],
  [
    "words under an id without a header",
    "s1,to,O\ns1,Oslo,B-city\ns2,Lima,B-city\n",
    "city=Oslo / city=Lima",
  ],
  ["Rasa's YAML", RASA, `${OSLO} / Action=book | city@origin#1=New York | city=Los Angeles / Action=no`],
  [
    "Rasa's JSON",
    JSON.stringify({
      rasa_nlu_data: {
        common_examples: [{
          text: "fly to Oslo",
          intent: "book",
          entities: [{ start: 7, end: 11, value: "Oslo", entity: "city" }],
        }],
        regex_features: [{ name: "zip", pattern: "\\d{5}" }],
      },
    }),
    OSLO,
  ],
];

for (const [name, text, roles] of FILES) {
  Deno.test(`${name}: read whole, also with a BOM and CRLF`, () => {
    assertEquals(read(text), roles);
    assertEquals(read(`\uFEFF${text.replaceAll("\n", "\r\n")}`), roles);
  });
}

Deno.test("what can be read in two ways is refused, and the flag that is named settles it", () => {
  const cases: [string, string, CorpusOptions, string][] = [
    [
      "to\tO\tO\nOslo\tB-city\tB-place\n",
      "--columns 2=tag or --columns 3=tag",
      { columns: ["3=tag"] },
      "place=Oslo",
    ],
    [
      "text,intent,airport\nfly to Oslo,book,ENGM\n",
      "--columns airport=-",
      { columns: ["airport=-"] },
      "Action=book",
    ],
    ["Frage;Absicht\nflieg nach Oslo;buchen\n", "NAME=sentence,NAME=intent", {
      columns: ["Frage=sentence", "Absicht=intent"],
    }, "Action=buchen"],
    [
      "Frage;Absicht\nflieg nach Oslo;buchen\n",
      "--columns",
      { columns: ["Frage", "Absicht"] },
      "Action=buchen",
    ],
    [
      "fly me\tbook\ttravel\n",
      "--columns sentence,intent",
      { columns: ["sentence", "-", "intent"] },
      "Action=travel",
    ],
    [lines({ text: "fly me", topic: "a", mood: "b" }), "--columns topic=intent", {
      columns: ["topic=intent"],
    }, "Action=a"],
    [lines({ text: "🎉明天北京下雨", label: [[3, 5, "city"]] }), "--as json-code-points", {
      as: "json-code-points",
    }, "city=北京"],
  ];
  for (const [text, flag, options, roles] of cases) {
    assertThrows(() => read(text), InputError, flag);
    assertEquals(read(text, options), roles);
  }
  assertEquals(read("word,label\nhello,greet\n", { as: "table" }), "Action=greet");
});

Deno.test("what the first release read rightly means the same", () => {
  const entities = [{ start: 3, end: 7, entity: "city", role: "to" }];
  assertEquals(read(lines({ text: "to Oslo", entities })), "to=Oslo");
  assertEquals(
    read(lines({ rasa_nlu_data: { common_examples: [{ text: "to Oslo", entities }] } })),
    "city@to=Oslo",
  );
  assertEquals(read("text,category\nshow me shoes,shoes\n"), "category=shoes");
  const topics = lines({ text: "a flight", intent: "a", topic: "flight" }, {
    text: "hi you",
    intent: "b",
    topic: "chat",
  });
  assertEquals(read(topics), "Action=a / Action=b");
});

Deno.test("what would lose a label is refused", () => {
  const faults = [
    [
      JSON.stringify([task({ result: [span] }, { result: [] })], null, 1),
      "data:2: the task's annotations differ",
    ],
    [
      lines({ text: "fly to Oslo", spans: [{ start: 4, end: 8, text: "Oslo", label: "city" }] }),
      'hold "to O", not "Oslo"',
    ],
    [lines({ text: "fly to Oslo", label: [[7, 10, "city"]] }), 'cut a word: "Osl"'],
    [lines({ tokens: ["to", "Oslo"], intent: "book", labels: [0, 3] }), "the tags are numbers"],
    ["text,intent\nyes, please,affirm\n", "data:2: 3 cells where the table has 2 columns"],
    [RASA.replace("(city)", "(city"), "data:5: an entity's brackets are not closed"],
    [RASA.replace("{5})", "{5}"), "data:21: not a valid regular expression: missing closing )"],
    [RASA.replace("{5})", "{5})(?!-)"), 'data:21: the pattern has look-around, "(?!"'],
    [RASA.replace("- lookup", " - lookup"), "data:16: not valid YAML"],
    [JSON.stringify({ train: [["a b", "x"]], test: [["c d", "x"]] }), 'several lists, "train", "test"'],
  ];
  for (const [text, message] of faults) assertThrows(() => read(text), InputError, message);
});

Deno.test("bad rows of every step are reported together, and can be left out", () => {
  const text = "text,roles\nto Oslo,city=Olso\nto Lima,city=Lima\nto Rome\nto Ulm,city=\n";
  const { message } = assertThrows(() => read(text), InputError);
  assertMatch(
    message,
    /^data:2: the filler.*\ndata:4: expected.*\ndata:5: city has no filler.*\n3 of 4 rows.*--skip-bad/,
  );
  const warnings: string[] = [];
  assertEquals(read(text, { skipBad: true, onWarning: (warning) => warnings.push(warning) }), "city=Lima");
  assertMatch(warnings.join(), /^left out 3 of 4 rows:\ndata:2/);
});

Deno.test("the summary accounts for every row, column and key", () => {
  const summaryOf = (text: string) => {
    let said = "";
    read(text, { onSummary: (summary) => said = summary });
    return said.split("\n");
  };
  assertEquals(summaryOf("My sheet\nid,text,intent,city\n# new\n1,fly to Oslo,book,Oslo\n2,hm,,\n"), [
    'Read data as a table with commas: "text" is the sentence, "intent" is the Action, "city" is a role',
    "  2 sentences, of them 1 sentence (line 5) without an Action, 1 role, 1 Action. Line 4: fly to Oslo -> Action=book city=Oslo",
    '  Not used: "id", 1 comment (line 3), 1 title (line 1)',
  ]);
  const prodigy = lines({
    text: "to Oslo",
    meta: { a: 1 },
    spans: [{ start: 3, end: 7, label: "city", score: 1 }],
    answer: "accept",
  }, { text: "x", answer: "reject" });
  assertEquals(
    summaryOf(prodigy)[2],
    `  Not used: "meta", a role's "score", 1 rejected or ignored row (line 2)`,
  );
  assertEquals(summaryOf(RASA)[2], "  Not used: responses, metadata");
});

systemTest(
  "a folder of Rasa's files is one corpus with its lists, and its stories are named",
  () =>
    inFolder(
      { "nlu.yml": RASA, "stories.yml": "stories:\n- story: a\n", "old.json": FILES.at(-1)![1] },
      (folder) => {
        let said = "";
        const corpus = readRoleCorpus(folder, { onSummary: (summary) => said = summary });
        assertEquals(corpus.map(({ line }) => line), [5, 6, 10, 1]);
        assertEquals(corpus[0].lists, {
          synonyms: [["the big apple", "New York"]],
          lookups: [["city", ["Lima"]]],
          patterns: [["zip", "(?P<zip>\\d{5})"], ["zip", "\\d{5}"]],
        });
        assert(said.endsWith("Not used: responses, metadata, stories.yml"), said);
      },
    ),
);

fuzz(
  "the reader of exports",
  FILES.map(([, text]) => text),
  (text) => parseRoleCorpus(text, "data", { onSummary() {} }),
);
fuzz("the reader of Rasa's YAML", [RASA], parseRoleCorpus);
