// The grammars in examples/grammars feed the networks, as their first lines say.
import { assertEquals } from "@std/assert";
import { deepstruct, inFolder, projectPath } from "../support/program.ts";
import { systemTest } from "../support/system.ts";

const example = (name: string) => projectPath(`examples/grammars/${name}`);

systemTest(
  "a user's role grammar makes a corpus from which roles train learns unseen sentences",
  async () => {
    const unseen = "neko ni sakana ga taberareta";
    const rows = (await deepstruct(["generate", example("japanese.fcfg")])).stdout.split("\n");
    const training = rows.filter((row) => !row.startsWith(unseen));
    assertEquals(rows.length - training.length, 1);
    await inFolder({ "corpus.tsv": training.join("\n") }, async (cwd) => {
      await deepstruct("roles train corpus.tsv --net binding --epochs 30 --out model".split(" "), { cwd });
      const { stdout } = await deepstruct(["roles", "predict", "model"], { cwd, stdin: unseen });
      assertEquals(stdout.trim().split(" ").sort(), ["Action=taberu", "Agent=neko", "Theme=sakana"]);
    });
  },
);

systemTest("two users' grammars and a table train a translator for unseen sentences", async () => {
  await inFolder({}, async (cwd) => {
    const grammars = [
      "--source-language",
      example("spanish.fcfg"),
      "--target-language",
      example("swedish.fcfg"),
    ];
    await deepstruct(["transfer", "train", example("spanish-swedish.tsv"), "--out", "model", ...grammars], {
      cwd,
    });
    const stdin = "La niña compró un libro nuevo.\nUn perro grande vio la casa vieja.\n";
    const { stdout } = await deepstruct(["translate", "--model", "model"], { cwd, stdin });
    assertEquals(stdout, "Flickan köpte en ny bok.\nEn stor hund såg det gamla huset.\n");
  });
});

systemTest("generate --from takes f-structures for a user's grammar that has them", async () => {
  const stdin = "[sentence sova (tense past) [subj hund (definite yes) [adj gammal]]]";
  const { stdout } = await deepstruct(["generate", example("swedish.fcfg"), "--from", "-"], { stdin });
  assertEquals(stdout.toLowerCase(), "den gamla hunden sov\n");
});
