// Interruptions and a failing system, as the program meets them.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { readModelFile } from "../../host/model_files.ts";
import { deepstruct, denoRunArgs, inFolder, projectPath, run, runScript, spawn } from "../support/program.ts";
import { systemTest } from "../support/system.ts";

const FILES = { "c.tsv": "the dog barked\tAgent=dog Action=bark\nthe cat meowed\tAgent=cat Action=meow\n" };
const PROGRAM = denoRunArgs(projectPath("tasks/main.ts"));
const onLinux = Deno.build.os === "linux";
const training = (flags: string) => `roles train c.tsv --net srn ${flags}`.split(" ");

/** Runs a line of shell in which `deepstruct` is the program. */
function shell(line: string, cwd: string) {
  return run("sh", ["-c", line.replace("deepstruct", '"$0" "$@"'), Deno.execPath(), ...PROGRAM], { cwd });
}

/** Starts an endless training, and sends it a signal once it reports progress. */
async function signalled(signal: Deno.Signal, cwd: string) {
  const child = spawn(Deno.execPath(), [...PROGRAM, ...training("--hidden 300 --epochs 1000000 --out m")], {
    cwd,
  });
  let stderr = "";
  for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
    if (!stderr.includes("training:") && (stderr + text).includes("training:")) child.kill(signal);
    stderr += text;
  }
  await Promise.all([child.stdin.close(), child.stdout.cancel()]);
  return { stderr, ...await child.status };
}

systemTest("5 epochs, then 5 in a new process, give the same bytes as 10", async () => {
  await inFolder(FILES, async (cwd) => {
    await deepstruct(training("--seed 7 --epochs 10 --out whole"), { cwd });
    await deepstruct(training("--seed 7 --epochs 5 --out parts"), { cwd });
    await deepstruct(training("--seed 7 --epochs 5 --resume parts --out parts"), { cwd });
    assertEquals(Deno.readFileSync(`${cwd}/parts`), Deno.readFileSync(`${cwd}/whole`));
    const { code, stderr } = await deepstruct(training("--hidden 9 --resume parts --out parts"), { cwd });
    assertEquals([code, stderr], [2, "error: --resume cannot change hidden to 9: parts has 35\n"]);
  });
});

systemTest("Ctrl-C saves a model that resumes, and a kill leaves the old model as it was", async () => {
  await Promise.all([
    inFolder(FILES, async (cwd) => {
      const { code, stderr } = await signalled("SIGINT", cwd);
      assertEquals(code, 130);
      const epoch = Number(/Interrupted after epoch (\d+)/.exec(stderr)![1]);
      assertStringIncludes(
        (await deepstruct(training("--resume m --epochs 1 --out m"), { cwd })).stderr,
        `epoch ${epoch + 1},`,
      );
    }),
    inFolder({ ...FILES, m: "old" }, async (cwd) => {
      assertEquals((await signalled("SIGKILL", cwd)).signal, "SIGKILL");
      assertEquals(Deno.readTextFileSync(`${cwd}/m`), "old");
    }),
  ]);
}, onLinux);

systemTest("a signal leaves a finished model as it is, and saves the unfinished one beside it", async () => {
  await Promise.all(
    ([["SIGINT", 130], ["SIGTERM", 143]] as const).map(([signal, exitCode]) =>
      inFolder({ ...FILES, m: "finished", "m.partial": "earlier" }, async (cwd) => {
        const { code, stderr } = await signalled(signal, cwd);
        assertEquals(code, exitCode);
        assertStringIncludes(stderr, "m is as it was. Saved the unfinished model as m.partial-2; go on with");
        assertEquals(["m", "m.partial"].map((name) => Deno.readTextFileSync(`${cwd}/${name}`)), [
          "finished",
          "earlier",
        ]);
        assertStringIncludes(readModelFile(`${cwd}/m.partial-2`).kind, "roles/");
      })
    ),
  );
}, onLinux);

systemTest("Ctrl-C does not offer --resume for a model that cannot be resumed", async () => {
  const { stdout } = await runScript(`
    import { trainAndSave } from "@/tasks/training.ts";
    const history = [];
    const trainEpoch = () => (history.length || Deno.kill(Deno.pid, "SIGINT"), history.push(1), 1);
    const store = () => ({ kind: "language", details: {}, tensors: new Map(), exported: true });
    await trainAndSave({ history, plannedEpochs: Infinity, trainEpoch, store }, "m", {})
      .catch(({ message }) => console.log(message));`);
  assertStringIncludes(stdout, "Saved m, which can be used as it is\n");
}, onLinux);

systemTest("a disk that fills while saving is reported, and the old model stays whole", async () => {
  await inFolder(FILES, async (cwd) => {
    await deepstruct(training("--epochs 1 --out m"), { cwd });
    const before = readModelFile(`${cwd}/m`);
    // The limit on a file's size stands in for a full disk. It is above the size of Deno's own caches.
    const large = training("--hidden 2000 --epochs 1 --out m").join(" ");
    const { code, stderr } = await shell(`trap '' XFSZ; ulimit -f 40000; deepstruct ${large}`, cwd);
    assertEquals(code, 1);
    assertMatch(stderr, /error: m: cannot be written: file too large\n$/);
    assertEquals(readModelFile(`${cwd}/m`), before);
    assertEquals([...Deno.readDirSync(cwd)].length, 2);
  });
}, onLinux);

systemTest("an output that cannot be written is refused before training starts", async () => {
  await inFolder(FILES, async (cwd) => {
    const cases = [
      ["no/m", 1, "its folder does not exist"],
      [".", 1, "not an ordinary file"],
      ["c.tsv", 2, "an input file"],
    ] as const;
    for (const [out, exitCode, reason] of cases) {
      const { code, stderr } = await deepstruct(training(`--hidden 2000 --epochs 1000000 --out ${out}`), {
        cwd,
      });
      assertEquals(code, exitCode);
      assertStringIncludes(stderr, reason);
    }
    assertStringIncludes(
      (await deepstruct(["replicate", "--out", "c.tsv/report"], { cwd })).stderr,
      "error: c.tsv/report",
    );
  });
});

systemTest("a closed pipe ends the program quietly, and a full one is reported", async () => {
  await inFolder({ "g.cfg": "S -> 'a' S | 'b' S | 'c'" }, async (cwd) => {
    const closed = await shell(
      `{ deepstruct generate g.cfg --limit 100000; echo "exit $?" >&2; } | head -n 1`,
      cwd,
    );
    assertEquals([closed.stdout, closed.stderr], ["c\n", "exit 0\n"]);
    const full = await shell("deepstruct generate g.cfg --limit 5 > /dev/full", cwd);
    assertEquals(full.code, 1);
    assert(/^error: .*no space left on device.*\n$/i.test(full.stderr), full.stderr);
  });
}, onLinux);
