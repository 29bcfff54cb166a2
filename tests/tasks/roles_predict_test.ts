import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { encodeModel } from "../../nets/codec.ts";
import { parseRoleCorpus } from "../../roles/formats/corpus.ts";
import { trainRoleModel } from "../../models/kinds/roles.ts";
import { studySplit } from "../../roles/study/corpus.ts";
import { travelTable } from "../roles/corpora.ts";
import { deepstruct, inFolder } from "../support/program.ts";
import { systemTest } from "../support/system.ts";

systemTest("roles predict and roles eval", async (test) => {
  const [binding, study] = [
    await trainRoleModel(parseRoleCorpus(travelTable(60)), { hidden: 20, epochs: 25 }),
    await trainRoleModel(studySplit().training, { net: "modified", epochs: 60 }),
  ].map((model) => encodeModel(model.store()));
  const labelled =
    "Fly from Lima to Oslo\tAction=book from=Lima to=Oslo\nFly from Oslo to Lima\tAction=book from=Oslo city=Lima";
  await inFolder({ binding, study, labelled }, async (cwd) => {
    const roles = (args: string, stdin = "") => deepstruct(["roles", ...args.split(" ")], { cwd, stdin });
    const sentence = "Fly from Lima to New York";

    await test.step("each line gets one result, and a bad one an empty result and a warning", async () => {
      const { code, stdout, stderr } = await roles(
        "predict binding",
        `\uFEFF${sentence}.\r\n\r\n?!\r\n${"a ".repeat(1001)}\r\n${sentence}`,
      );
      const frame = 'Action=book from=Lima to="New York"';
      assertEquals([code, stdout], [0, `${frame}\n\n\n\n${frame}\n`]);
      assertEquals(stderr.match(/stdin.*/g), ["stdin:4: the sentence has 1001 words; the limit is 1000"]);
    });

    await test.step("tags and forms stay one line a sentence, even with a trace", async () => {
      const { stdout, stderr } = await roles("predict binding --format bio --trace", sentence);
      assertEquals(stdout, "O O B-from O B-to I-to\n");
      assertMatch(stderr, /York +I-to [01]\.\d\d/);
      assertEquals(
        (await roles("predict binding --format cogs", sentence)).stdout,
        "book ( from = Lima , to = New York )\n",
      );
    });

    await test.step("JSON has offsets, and reads back as a corpus", async () => {
      const { stdout } = await roles("predict binding --format json", `${sentence}!`);
      const { start, end, role } = JSON.parse(stdout).roles[2];
      assertEquals([role, start, end], ["to", 17, 25]);
      assertEquals(parseRoleCorpus(stdout)[0].frame[2].span, { start: 4, end: 6 });
    });

    await test.step("the study's networks name a word that they do not know, and go on", async () => {
      const { stdout, stderr } = await roles("predict study --trace", "The zebra chased the cat.");
      assertStringIncludes(stderr, 'stdin:1: the model does not know "zebra"');
      assertMatch(stdout, /zebra \(unknown\)[^]*chased +.*Action=chase[^]*Action=chase.*\n$/);
    });

    await test.step("eval gives each role's scores and the confusions", async () => {
      const { stdout } = await roles("eval binding labelled");
      assertMatch(stdout, /Whole-frame accuracy +50\.0/);
      assertMatch(stdout, /\nto +50\.0 +100\.0 +66\.7 +1\n/);
      assertMatch(stdout, /\ncity +to +1\n/);
    });

    await test.step("eval defaults to the study's held-out sentences, with the study's measures", async () => {
      const { sentences, rms, errors, roles: byRole } = JSON.parse((await roles("eval study --json")).stdout);
      assertEquals([sentences, byRole.Action.support, rms > 0 && rms < 0.2, Number.isInteger(errors)], [
        15,
        15,
        true,
        true,
      ]);
    });
  });
});
