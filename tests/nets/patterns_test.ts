import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { grammarPatterns, InputError, parsePatterns, type Pattern, readGrammar } from "../../core.ts";
import { fuzz } from "../support/fuzz.ts";

const TABLE = "name,size,skin,target\nhen,0.5,feathers,1\ndog,-2,fur,0\n";
const SEQUENCES = "sequence\tinput\toutput\n1\tdogs\t\n\tbark\tnoise\n2\tcats\tanimal\n";

Deno.test("a table gives a unit for a column of numbers, and one for each word of another", () => {
  assertEquals(parsePatterns(TABLE), {
    inputs: ["size", "skin=feathers", "skin=fur"],
    outputs: ["target"],
    patterns: [{ input: [0.5, 1, 0], target: [1], name: "hen" }, {
      input: [-2, 0, 1],
      target: [0],
      name: "dog",
    }],
  });
});

Deno.test("a table as a spreadsheet saves it gives the same patterns", () => {
  const saved =
    "\uFEFFAnimals\r\n\r\nName;Size;Skin;TARGET\r\nhen;0,5;feathers;1\r\n;;;\r\ndog;\u22122;fur;0\r\n";
  const warnings: string[] = [];
  assertEquals(parsePatterns(saved, { warn: (message) => warnings.push(message) }), parsePatterns(TABLE));
  assertEquals(warnings.length, 1);
});

Deno.test("rows with one sequence label are a sequence, and an empty target asks nothing", () => {
  assertEquals(parsePatterns(SEQUENCES).patterns, [
    [{ input: "dogs" }, { input: "bark", target: "noise" }],
    [{ input: "cats", target: "animal" }],
  ]);
});

Deno.test("what a table leaves in doubt is refused with its line", () => {
  const refusals = [
    ["x,y\n1,2", 'no header with a column whose name starts with "target"'],
    ["x,target\n1,2\n,3", 'p.csv:3: the input "x" is empty'],
    ["x,target\n1,2\n2,2\nn/a,3", 'p.csv:4: the column "x" has "n/a"'],
    ["x;target\n1,234;2", "p.csv:2: the column"],
    ["x,target\n1 0,2\n1,3", "p.csv:3: the column"],
    ["x,target\n1,2,3", "p.csv:2: column 3"],
    ["sequence,x,target\na,1,1\nb,1,1\na,1,1", 'p.csv:4: the sequence "a" goes on after another'],
  ];
  for (const [text, message] of refusals) {
    assertThrows(() => parsePatterns(text, { file: "p.csv" }), InputError, message);
  }
});

fuzz("the reader of patterns", [TABLE, SEQUENCES], parsePatterns);

Deno.test("a grammar's patterns ask for the next word, or for the roles", () => {
  const grammar = readGrammar("S[ROLES=[Agent=?a]] -> N[W=?a] 'run'\nN[W=dog] -> 'dogs'\nN[W=cat] -> 'cats'");
  const drawn = (options: object) => {
    const { patterns } = grammarPatterns(grammar, { count: 20, ...options });
    assertEquals(patterns.length, 20);
    return (patterns as Pattern[][]).map((steps) =>
      steps.map(({ input, target }) => `${input}>${target}`).join(" ")
    );
  };
  assertEquals(new Set(drawn({})), new Set(["dogs>run run>(end)", "cats>run run>(end)"]));
  assert(drawn({ target: "roles" }).includes("cats>Agent=cat run>Agent=cat"));
  assert(drawn({ seed: 2 }).join() !== drawn({}).join());
  assertEquals(grammarPatterns(grammar, { target: "roles" }).outputs, ["Agent=cat", "Agent=dog"]);
  assertThrows(() => grammarPatterns(readGrammar("S -> 'a'"), { target: "roles" }), InputError, "no ROLES");
  assertThrows(() => grammarPatterns(readGrammar("S ->")), InputError, "no sentence with words");
});

Deno.test("a word typed in two ways, or a remark beside columns called inputs, is not taken in silence", () => {
  for (const slip of ["FUR", "fur.", "ｆｕｒ"]) {
    const table = `skin,target\nfur,1\n${slip},0`;
    assertThrows(
      () => parsePatterns(table, { file: "t" }),
      InputError,
      `t:3: the column "skin" has "${slip}", but "fur" in line 2`,
    );
    assertEquals(parsePatterns(table, { exactWords: true }).inputs, ["fur", slip]);
  }
  const remarked = "input,target,remarks\n0,1,checked";
  assertThrows(() => parsePatterns(remarked), InputError, '"remarks" is called neither');
  assertEquals(parsePatterns(remarked, { inputs: ["input"] }).inputs, ["input"]);
});

Deno.test("a row of bits has a unit for each, and what may be bits or thousands is not taken for another number", () => {
  assertEquals(parsePatterns("input,target\n0011,1\n0101,0\n1100,1").patterns[0], {
    input: [0, 0, 1, 1],
    target: [1],
  });
  for (const cells of ["11,1\n101,0\n1100,1", "1100,1\n1010,0", "0011,1\n101,0"]) {
    assertThrows(() => parsePatterns(`input,target\n${cells}`), InputError, "a number or a row of bits");
  }
  assertEquals(parsePatterns("dose,target\n1,0\n10,0\n100,1").inputs, ["dose"]);
  assertThrows(
    () => parsePatterns("size;weight;target\n1.200;0,5;1\n2.400;1,5;0", { file: "t" }),
    InputError,
    't:2: the column "size" has "1.200", whose point may set thousands apart',
  );
});

Deno.test("a grammar's probabilities say how often its sentences are drawn", () => {
  const grammar = readGrammar(`S -> N[NUM=?n] [0.8] | 'oh' S [0.2]
    N[NUM=sg] -> 'dog' [0.6] | 'cat' [0.3]
    N[NUM=pl] -> 'dogs' [0.1]`);
  const firsts = (grammarPatterns(grammar, { count: 2000 }).patterns as Pattern[][]).map(([{ input }]) =>
    input
  );
  for (const [word, share] of Object.entries({ oh: 0.2, dog: 0.48, cat: 0.24, dogs: 0.08 })) {
    assertAlmostEquals(firsts.filter((first) => first === word).length / 2000, share, 0.03);
  }
  assertThrows(() => readGrammar("S -> 'a' [0.5] | 'b'"), InputError, "all of them need one");
});
