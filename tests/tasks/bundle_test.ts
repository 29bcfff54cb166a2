import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { inFolder, projectPath, run } from "../support/program.ts";
import { systemTest } from "../support/system.ts";

systemTest("the bundled program runs two workers on a bundled grammar, in an empty folder", async () => {
  const rows = Deno.readTextFileSync(projectPath("data/conference/train.tsv")).split("\n").slice(0, 21);
  await inFolder({ "pairs.tsv": rows.join("\n") }, async (cwd) => {
    const bundling = ["bundle", "-q", "-o", `${cwd}/program.js`, "tasks/main.ts"];
    const bundled = await run(Deno.execPath(), bundling, { cwd: projectPath(".") });
    assertEquals(bundled.code, 0, bundled.stderr);
    const program = (call: string) =>
      run(Deno.execPath(), ["run", "--no-config", "-RWE", "--allow-ffi", "program.js", ...call.split(" ")], {
        cwd,
      });
    assertStringIncludes((await program("generate")).stdout, "the dog barked\tAgent=dog Action=bark\n");
    const { stdout, stderr } = await program("transfer train pairs.tsv --folds 2");
    assertMatch(stdout, /^fold 2 +10 /m, stderr);
  });
});
