// A proposition network through the commands and the server.
import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { parseRoleCorpus } from "../../roles/formats/corpus.ts";
import { formatFrame } from "../../roles/formats/frame_text.ts";
import { toyFile } from "../roles/propositions/toy.ts";
import { deepstruct, inFolder } from "../support/program.ts";
import { whileServing } from "../support/server.ts";
import { systemTest } from "../support/system.ts";

const PROMISE = "The editor promised to send the parcel.";
const FILES = {
  "train.conllu": toyFile(150),
  "test.conllu": toyFile(20, 1000),
  "other.conllu": toyFile(20, 1000, "others"),
};
const framesOf = (text: string) => parseRoleCorpus(text).map(({ frame }) => formatFrame(frame));

systemTest("the commands take propositions", ({ step }) =>
  inFolder(FILES, async (cwd) => {
    const roles = (args: string, stdin?: string) => deepstruct(["roles", ...args.split(" ")], { cwd, stdin });
    const trained = await roles("train train.conllu --out m --hidden 16 --epochs 6 --rate 0.02");
    assertStringIncludes(trained.stderr, "as Universal Propositions");

    await step("predict gives a line for each line, with a frame for each predicate", async () => {
      const { stdout, stderr } = await roles("predict m", `${PROMISE}\n\n${"word ".repeat(501)}\n`);
      assertEquals(
        stdout,
        'Action=promise.01[ARG0="The editor" ARG2="to send the parcel"] ' +
          'Action=send.01[ARG0="The editor" ARG1="the parcel"]\n\n\n',
      );
      assertStringIncludes(stderr, "stdin:3: the sentence has 501 words");
    });

    await step("--format conllu writes what reads back, from text and from either layout", async () => {
      const fromText = await roles("predict m --format conllu", "The poet won't thank the judge.\n");
      assertMatch(fromText.stdout, /^3-4\twon't\t[^]*^5\tthank\t(\S+\t){8}thank\.01\tV$/m);
      for (const file of ["test.conllu", "other.conllu"]) {
        assertEquals(framesOf((await roles(`predict m ${file}`)).stdout), framesOf(FILES["test.conllu"]));
      }
    });

    await step("eval scores with predicates found and given", async () => {
      assertMatch((await roles("eval m test.conllu")).stdout, /^Predicates found[^]*^Predicates given/m);
      const { propositions } = JSON.parse((await roles("eval m other.conllu --json")).stdout);
      assertEquals([propositions.found.arguments.f1, propositions.given.semantic.f1], [100, 100]);
    });

    await step("what it cannot do is refused", async () => {
      for (
        const [args, code, message] of [
          ["predict m --format cogs", 2, "has room for one frame"],
          ["train train.conllu --out n --no-recombine", 2, "with a corpus of propositions"],
          ["train train.conllu --out n --resume m", 1, "cannot be resumed"],
          ["train train.conllu --out n --net binding", 1, "only the proposition network learns"],
          ["train --out n --net propositions", 1, "learns from trees"],
        ] as const
      ) {
        const refused = await roles(args);
        assertStringIncludes(refused.stderr, message);
        assertEquals(refused.code, code);
      }
    });

    await step("its export is served, and each argument names its predicate", async () => {
      await deepstruct(["export", "m", "--out", "app"], { cwd });
      const { entities } = await whileServing(["app"], cwd, async (address) => {
        const body = JSON.stringify({ text: PROMISE });
        return await (await fetch(`${address}/model/parse`, { method: "POST", body })).json();
      });
      type Entity = { entity: string; head: { text: string }; predicate: { sense: string } };
      assertEquals(
        entities.map(({ entity, head, predicate }: Entity) => `${predicate.sense} ${entity} ${head.text}`),
        [
          "promise.01 ARG0 editor",
          "promise.01 ARG2 send",
          "send.01 ARG0 editor",
          "send.01 ARG1 parcel",
        ],
      );
    });
  }));
