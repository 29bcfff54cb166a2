import { modelHandler, USUAL_DEADLINE } from "../../host/http/handler.ts";
import { kindOf } from "../../models/registry.ts";
import { InputError } from "../../text/input_error.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { serveCommand } from "../declarations/models.ts";
import { refuseFlags } from "../flags.ts";
import { untilSignal } from "../interruption.ts";
import { namedModel } from "../models.ts";
import { note, warn } from "../terminal.ts";

const SERVICES = {
  roles: { route: "/model/parse", refused: ["languages"] },
  translations: { route: "/translate", refused: ["reject", "threshold", "values"] },
};

/** Runs `serve`. */
export async function run([path]: string[], flags: FlagsOf<typeof serveCommand>): Promise<void> {
  const { port = 5005, host: hostname = "127.0.0.1", cors, values, deadline = USUAL_DEADLINE } = flags;
  const model = await namedModel(path);
  const { serves, noun } = kindOf(model);
  if (serves) refuseFlags(flags, SERVICES[serves].refused, `with ${noun}`);
  announceFallback();
  const handler = modelHandler(model, {
    reject: flags.threshold ?? flags.reject,
    languages: flags.languages?.split(",") as [string, string] | undefined,
    onError: (error) => warn(`a request failed: ${error}`),
    values,
    cors,
    deadline,
  });
  await handler.start();
  const onListen = ({ port }: { port: number }) => {
    const address = `http://${hostname.includes(":") ? `[${hostname}]` : hostname}:${port}`;
    note(`Listening on ${address}: POST ${SERVICES[serves!].route}, GET /health`);
  };
  await untilSignal(async (signal) => {
    let server: Deno.HttpServer;
    try {
      server = Deno.serve({ hostname, port, onListen }, handler);
    } catch (error) {
      throw new InputError(`cannot listen on ${hostname}, port ${port}: ${(error as Error).message}`);
    }
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
    // An open request has one deadline for its body and one for its answer. Any connection left after them has none.
    const timer = setTimeout(() => Deno.exit(0), 2000 * deadline + 1000);
    await server.shutdown();
    clearTimeout(timer);
  });
  // On Deno 1.41, which the binary may run on, idle workers would keep the program going.
  Deno.exit(0);
}
