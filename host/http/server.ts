// A model's server. It is Node's, since `Deno.serve` never hangs up on a client that sends its request slowly.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import type { Model } from "../../models/registry.ts";
import { InputError } from "../../text/input_error.ts";
import { type ModelHandler, modelHandler, type ServeOptions, USUAL_DEADLINE } from "./handler.ts";

/** A server that is listening. */
export interface ModelServer {
  /** Such as `http://127.0.0.1:5005`. */
  address: string;
  /** Takes no more requests, and settles when the open ones are answered. */
  close(): Promise<void>;
}

/**
 * Serves `modelHandler` on a `port` of a `host`: 5005 of 127.0.0.1 if they are left out. A client whose request has not
 * arrived by the deadline is dropped. Rejects with an `InputError` if it cannot listen there.
 */
export async function serveModel(
  model: Model,
  { port = 5005, host = "127.0.0.1", ...options }: ServeOptions & { port?: number; host?: string } = {},
): Promise<ModelServer> {
  const handler = modelHandler(model, options);
  await handler.start();
  const deadline = Math.ceil(1000 * (options.deadline ?? USUAL_DEADLINE));
  const listen = Deno.version.deno.startsWith("1.") ? listenWithDeno : listenWithNode;
  try {
    const { port: taken, close } = await listen(handler, { port, host, deadline });
    return { address: `http://${host.includes(":") ? `[${host}]` : host}:${taken}`, close };
  } catch (error) {
    throw new InputError(`cannot listen on ${host}, port ${port}: ${(error as Error).message}`);
  }
}

/** Where to listen, and the milliseconds that each part of a request may take. */
type Listening = { port: number; host: string; deadline: number };
type Listener = Pick<ModelServer, "close"> & { port: number };

async function listenWithNode(handler: ModelHandler, { port, host, deadline }: Listening): Promise<Listener> {
  const [{ createServer }, { getRequestListener }] = await Promise.all([
    import("node:http"),
    import("npm:@hono/node-server@2.2.0"),
  ]);
  const server = createServer(
    // The handler has the same deadline for the body, and goes first with its reason.
    { headersTimeout: deadline, requestTimeout: 2 * deadline, connectionsCheckingInterval: 500 },
    getRequestListener(handler, { overrideGlobalObjects: false }),
  );
  await once(server.listen(port, host), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      // A connection is kept after its answer, and closing the server ends only those that are idle then.
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      // A request has one deadline for each of its head, its body and its answer.
      const last = setTimeout(() => server.closeAllConnections(), 3 * deadline);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(sweep);
      clearTimeout(last);
    },
  };
}

/** Deno 1.41, which the binary may run on, has only a sketch of Node's server. A slow head is not dropped here. */
function listenWithDeno(handler: ModelHandler, { port, host, deadline }: Listening): Promise<Listener> {
  return new Promise((resolve) => {
    const server = Deno.serve(
      { port, hostname: host, onListen: ({ port }) => resolve({ port, close }) },
      handler,
    );
    function close(): Promise<void> {
      return Promise.race([server.shutdown(), new Promise<void>((end) => setTimeout(end, 3 * deadline))]);
    }
  });
}
