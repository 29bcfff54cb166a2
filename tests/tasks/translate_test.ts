import { assertEquals, assertMatch } from "@std/assert";
import { readCached, writeCached } from "../../host/cache.ts";
import { translate } from "../../transfer/translator/translate.ts";
import { deepstruct, inFolder } from "../support/program.ts";
import { withTranslator } from "../support/shared.ts";
import { systemTest } from "../support/system.ts";

const TRAINING = /Training the translator/;

systemTest(
  "translate works with no model, and its cache only ever saves time",
  (test) =>
    inFolder({
      "en.txt": "Hello.\n\nI need a zebra.\r\nThank you.\n",
      "de.txt": "Hallo.\n\nZebra.\nDanke.\n",
    }, async (cwd) => {
      let env = { DEEPSTRUCT_CACHE: `${cwd}/cache` };
      const run = (args: string[], stdin = "") => deepstruct(["translate", ...args], { cwd, stdin, env });

      await test.step("a missing file or a short reference is refused before training", async () => {
        assertMatch((await run(["none.txt"])).stderr, /error: none.txt: no such file or folder\n$/);
        const { code, stderr } = await run(["--reference", "de.txt"], "Hello.");
        assertEquals(code, 1);
        assertMatch(stderr, /error: de.txt: needs one line for each sentence of stdin: it has 3 for 1\n$/);
      });

      await test.step("the first run trains", async () => {
        env = await withTranslator();
        assertEquals([...Deno.readDirSync(env.DEEPSTRUCT_CACHE)].length, 1);
      });

      await test.step("later runs do not, and give one line for each line, then the scores", async () => {
        const { code, stdout, stderr } = await run(["en.txt", "--reference", "de.txt"]);
        assertEquals([code, TRAINING.test(stderr)], [0, false]);
        assertMatch(
          stdout,
          /^Hallo.\n\n\nDanke.\n\nsentences +3\nexact match +66.7%\nchrF +\d\d\.\d\nBLEU +[\d.]+\n$/,
        );
        assertMatch(stderr, /warning: en.txt:3: parse: unknown word "zebra"/);
      });

      await test.step("--trace shows the three stages", async () => {
        assertMatch(
          (await run(["--trace"], "Hello.")).stdout,
          /^Parse\n.*\nTransfer\n.*\nGeneration\n.*\nHallo.\n$/s,
        );
      });

      await test.step("the playground carries that translator in at most 5 MB", async () => {
        const { code, stderr } = await deepstruct(["playground", "--out", "page.html"], { cwd, env });
        assertEquals(code, 0, stderr);
        const { size } = Deno.statSync(`${cwd}/page.html`);
        assertEquals(size > 1_000_000 && size <= 5_000_000, true, `${size} bytes`);
      });

      await test.step("a cache that can be neither read nor written is passed over", async () => {
        const [{ name }] = Deno.readDirSync(env.DEEPSTRUCT_CACHE);
        await Deno.mkdir(`${cwd}/cache/${name}`, { recursive: true });
        // To see a command do so would take a second training.
        const [key] = /(?<=-)\w+/.exec(name)!;
        const model = readCached(env.DEEPSTRUCT_CACHE, key)!;
        assertEquals(translate(model, "Hello.").text, "Hallo.");
        writeCached(`${cwd}/cache`, key, model);
        assertEquals(readCached(`${cwd}/cache`, key), undefined);
      });
    }),
);
