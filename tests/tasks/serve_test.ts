// The server with slow clients, long work and signals. It listens on the loopback address alone.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { projectPath } from "../support/program.ts";
import { whileServing } from "../support/server.ts";
import { fixture } from "../support/stored_models.ts";
import { systemTest } from "../support/system.ts";

const TRANSLATOR = fixture("v2", "exported-bundled.safetensors");
const bodyFor = (q: string) => JSON.stringify({ q, source: "en", target: "de" });

/** Sends a request's head, and gives what goes on with its body and what reads the reply to its end. */
async function begin(address: string, length: number) {
  const connection = await Deno.connect({ hostname: "127.0.0.1", port: +new URL(address).port });
  const send = (text: string) => connection.write(new TextEncoder().encode(text));
  await send(`POST /translate HTTP/1.1\r\nhost: localhost\r\ncontent-length: ${length}\r\n\r\n`);
  return { send, reply: () => new Response(connection.readable).text() };
}

systemTest(
  "long work and a slow body are given up at the deadline, and hold nothing else up",
  () =>
    whileServing([TRANSLATOR, "--deadline", "1"], projectPath(""), async (address) => {
      const slow = await begin(address, 1000);
      await slow.send("{");
      const sentence = `I would like to register${" with the form in the hotel".repeat(8)}.`;
      const q = Array(19).fill(sentence).join("\n");
      let isOpen = true;
      const long = fetch(`${address}/translate`, { method: "POST", body: bodyFor(q) }).finally(() =>
        isOpen = false
      );
      assertEquals(await (await fetch(`${address}/health`)).json(), { status: "ok" });
      assert(isOpen);
      const response = await long;
      assertEquals(response.status, 504);
      assertStringIncludes((await response.json()).error, "limit of 1 seconds");
      assertMatch(await slow.reply(), /^HTTP\/1.1 408 [^]*did not arrive/);
    }),
);

systemTest(
  "SIGTERM lets an open request finish",
  () =>
    whileServing([TRANSLATOR], projectPath(""), async (address, pid) => {
      const body = bodyFor("We need your signature.");
      const open = await begin(address, body.length);
      await open.send(body.slice(0, 5));
      const isUp = () => fetch(`${address}/health`).then((response) => response.text(), () => false);
      assert(await isUp());
      Deno.kill(pid, "SIGTERM");
      while (await isUp()) continue;
      await open.send(body.slice(5));
      assertMatch(await open.reply(), /^HTTP\/1.1 200 [^]*Unterschrift/);
    }),
  Deno.build.os !== "windows",
);
