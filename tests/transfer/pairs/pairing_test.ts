import { assertEquals, assertThrows } from "@std/assert";
import { readStructures, streamStructures } from "../../../host/structures.ts";
import { InputError } from "../../../text/input_error.ts";
import { pairSentences } from "../../../transfer/pairs/pairing.ts";
import { parseStructures } from "../../../languages/formats/read.ts";
import { inFolder } from "../../support/program.ts";
import { systemTest } from "../../support/system.ts";

/** Each sentence is "head", "head sent_id" or "head sent_id parallel_id". */
function treebank(file: string, ...sentences: string[]) {
  const text = sentences.map((sentence) => {
    const [head, id = "", parallelId = ""] = sentence.split(" ");
    return `# sent_id = ${id}\n# parallel_id = ${parallelId}\n[s ${head}]\n`;
  });
  return parseStructures(text.join(""), file);
}

function paired(sources: string[], targets: string[]) {
  return pairSentences(treebank("source", ...sources), treebank("target", ...targets))
    .map(({ source, target }) => source.head + target.head);
}

Deno.test("sentences pair by parallel_id, else by sent_id, else by order", () => {
  assertEquals(paired(["a 1 p/1", "b 2 p/2"], ["B 1 p/2", "A 2 p/1"]), ["aA", "bB"]);
  assertEquals(paired(["a 1 p/1", "b 2 p/2"], ["B 2", "A 1"]), ["aA", "bB"]);
  assertEquals(paired(["a 1", "b 2"], ["A", "B"]), ["aA", "bB"]);
});

Deno.test("each variant of a sentence pairs with the other side's only translation", () => {
  assertEquals(paired(["a 1 p/1", "b 2 p/2"], ["A 1 p/1/alt1", "Ä 2 p/1/alt2", "B 3 p/2"]), [
    "aA",
    "aÄ",
    "bB",
  ]);
});

Deno.test("a mismatch names the first sentence that differs", () => {
  assertThrows(
    () => paired(["a 1", "b 2", "c 3"], ["A 1", "C 3"]),
    InputError,
    'source:6: sentence "2" has no partner',
  );
  assertThrows(() => paired(["a"], ["A", "B"]), InputError, "target:6: sentence 2 has no partner");
  assertThrows(
    () => paired(["a 1", "b 1"], ["A 1", "B 2"]),
    InputError,
    'the id "1" was already used at source:3',
  );
});

systemTest("files of equal names in two folders pair up, and other files are skipped with a warning", () => {
  const files = {
    "s/2.fs": "[s a]",
    "s/10.fs": "[s b]",
    "s/README": "Notes",
    "t/10.fs": "[s B]",
    "t/2.fs": "[s A]",
  };
  return inFolder(files, (folder) => {
    const warnings: string[] = [];
    const [sources, targets] = ["s", "t"].map((side) =>
      readStructures(`${folder}/${side}`, (text) => warnings.push(text))
    );
    assertEquals(pairSentences(sources, targets).map(({ id, target }) => id + target.head), ["2A", "10B"]);
    assertEquals(warnings.map((text) => text.includes("README: skipped")), [true]);
  });
});

systemTest(
  "streaming goes on after a malformed structure, and a file that is not UTF-8 is refused by name",
  () => {
    return inFolder(
      { "some.fs": "[s a]\n[s b\n[s c]\n", "latin.fs": Uint8Array.of(91, 115, 32, 0xfc, 93) },
      async (folder) => {
        const heads = [];
        for await (const item of streamStructures(`${folder}/some.fs`)) {
          heads.push("error" in item ? item.error.place.line : item.structure.head);
        }
        assertEquals(heads, ["a", 2, "c"]);
        assertThrows(() => readStructures(`${folder}/latin.fs`), InputError, "latin.fs: not UTF-8");
      },
    );
  },
);
