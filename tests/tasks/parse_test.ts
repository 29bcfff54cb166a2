import { assertEquals, assertStringIncludes } from "@std/assert";
import { AGREEMENT, SEMANTICS } from "../grammar/support/helpers.ts";
import { deepstruct, inFolder } from "../support/program.ts";
import { systemTest } from "../support/system.ts";

const FILES = {
  "agree.fcfg": AGREEMENT,
  "sem.fcfg": SEMANTICS,
  "many.cfg": "S -> S S | 'a' | Missing",
  "broken.fcfg": "S -> NP\nNP[NUM -> 'a'",
  "latin1.fcfg": new Uint8Array([...new TextEncoder().encode("S -> '"), 0xe4, 39]),
};

const call = (args: string[], stdin = "") => inFolder(FILES, (cwd) => deepstruct(args, { cwd, stdin }));

systemTest("parse --count gives a line for each line, and warns of each failure", async () => {
  const { code, stdout, stderr } = await call(
    ["parse", "agree.fcfg", "--count"],
    "\uFEFFthe dog barks\r\n\r\nthe Dog barks\r\nthe dogs  bark",
  );
  assertEquals([code, stdout], [0, "1\n0\n0\n1\n"]);
  assertStringIncludes(stderr, 'stdin:3: no parse: unknown word "Dog" (word 2); the nearest entry is "dog"');
});

systemTest(
  "parse shows the first trees and an exact count, and tells a work limit from a failure",
  async () => {
    const sentence = "a ".repeat(40);
    const json = await call(["parse", "many.cfg", "--format", "json", "--limit", "2"], sentence);
    assertStringIncludes(json.stdout, '"count":680425371729975800390,');
    assertEquals(JSON.parse(json.stdout).trees.length, 2);
    assertStringIncludes(json.stderr, "warning: many.cfg:1:1: the category Missing is undefined");
    const limited = await call(["parse", "many.cfg", "--work-limit", "500"], `${sentence}\na`);
    assertStringIncludes(limited.stderr, "stdin:1: gave up at the work limit of 500 steps");
    assertStringIncludes(limited.stdout, "# a (1 tree)\n(S a)\n");
  },
);

systemTest("generate --from reads what parse prints, as text or JSON", async () => {
  const typed = "every dog near a cat sees a cat\na cat sees every dog\n";
  for (const format of ["text", "json"]) {
    const parsed = await call(["parse", "sem.fcfg", "--format", format], typed);
    assertEquals((await call(["generate", "sem.fcfg", "--from=-"], parsed.stdout)).stdout, typed);
  }
});

systemTest("generate --from gives an empty line and a warning for a structure that fails", async () => {
  const { stdout, stderr } = await call(
    ["generate", "agree.fcfg", "--from=-"],
    "NP[NUM=du]\nNP[NUM\nNP[NUM=sg]",
  );
  assertEquals(stdout, "\n\nthis dog\n");
  assertStringIncludes(stderr, "stdin:1: no sentence: no rule or word has NUM=du");
  assertStringIncludes(stderr, "stdin:2:7: expected");
});

systemTest("generate prints the role corpus, and parse reads its sentences as people type them", async () => {
  const lines = (await call(["generate"])).stdout.trim().split("\n");
  assertEquals([lines.length, new Set(lines).size], [192, 192]);
  assertStringIncludes(lines.join("\n"), "the dog chased the cat\tAgent=dog Action=chase Theme=cat");
  const { stdout } = await call(["parse", "roles"], "The cat was talked to by the waitress.");
  assertStringIncludes(stdout, "[Action=talk, Agent=waitress, Goal=cat]");
});

systemTest("generate stops on a recursive grammar and says so, and samples by seed", async () => {
  const { stdout, stderr } = await call(["generate", "sem.fcfg"]);
  assertEquals(stdout.trim().split("\n").length, 100);
  assertStringIncludes(stderr, "give --limit");
  const sample = async (seed: string) =>
    (await call(["generate", "sem.fcfg", "--sample", "--seed", seed])).stdout;
  const [first, again, other] = [await sample("1"), await sample("1"), await sample("2")];
  assertEquals([first === again, first === other], [true, false]);
});

systemTest("parse german prints f-structures that generate german turns back into the sentence", async () => {
  const sentence = "Ich würde mich gerne zur Konferenz anmelden.\n";
  const { stdout } = await call(["parse", "german"], sentence);
  assertEquals((await call(["generate", "german", "--from=-"], stdout)).stdout, sentence);
});

systemTest("a grammar that cannot be used gets one message", async () => {
  const cases = [
    ["broken.fcfg", 'error: broken.fcfg:2:11: expected a tag such as (1), found "\'"\n'],
    ["latin1.fcfg", "error: latin1.fcfg: not UTF-8 text; save it with the UTF-8 encoding\n"],
    ["englsh", "error: englsh: no such file or bundled grammar; did you mean english?\n"],
  ];
  for (const [grammar, stderr] of cases) {
    assertEquals(await call(["parse", grammar]), { code: 1, stdout: "", stderr });
  }
});
