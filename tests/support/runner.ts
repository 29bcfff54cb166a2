// The process behind `deepstruct` in program.ts. It reads a line of JSON for each call, runs the program with
// standard streams of that call's own, and answers with a line of JSON.
import { Buffer } from "node:buffer";
import { runProgram } from "../../tasks/program.ts";

export interface Call {
  args: string[];
  cwd: string;
  /** In base 64. */
  stdin: string;
}

export interface Outcome {
  code: number;
  stdout: string;
  stderr: string;
}

/** An output stream that keeps what is written to it. */
function recorder() {
  const chunks: Uint8Array[] = [];
  return {
    isTerminal: () => false,
    writeSync(bytes: Uint8Array) {
      chunks.push(bytes.slice());
      return bytes.length;
    },
    text: () => Buffer.concat(chunks).toString(),
  };
}

async function outcomeOf({ args, cwd, stdin }: Call): Promise<Outcome> {
  const [stdout, stderr] = [recorder(), recorder()];
  const readable = new Blob([Uint8Array.fromBase64(stdin)]).stream();
  Object.assign(Deno, { stdin: { readable, isTerminal: () => false }, stdout, stderr });
  const home = Deno.cwd();
  Deno.chdir(cwd);
  const code = await runProgram(args);
  // The test is about to remove its folder.
  Deno.chdir(home);
  return { code, stdout: stdout.text(), stderr: stderr.text() };
}

let line = "";
for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  line += text;
  if (!line.endsWith("\n")) continue;
  console.log(JSON.stringify(await outcomeOf(JSON.parse(line))));
  line = "";
}
