import { serveModel } from "../../host/http/server.ts";
import { kindOf } from "../../models/registry.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { serveCommand } from "../declarations/models.ts";
import { refuseFlags } from "../flags.ts";
import { untilSignal } from "../interruption.ts";
import { namedModel } from "../models.ts";
import { note, warn } from "../terminal.ts";
import { warnOfLacks } from "../values.ts";

const SERVICES = {
  roles: { route: "/model/parse", refused: ["languages"] },
  translations: { route: "/translate", refused: ["reject", "threshold", "values"] },
};

/** Runs `serve`. */
export async function run([path]: string[], flags: FlagsOf<typeof serveCommand>): Promise<void> {
  const { port, host, cors, values, deadline } = flags;
  const model = await namedModel(path);
  const { serves, noun } = kindOf(model);
  if (serves) refuseFlags(flags, SERVICES[serves].refused, `with ${noun}`);
  warnOfLacks(values);
  announceFallback();
  const server = await serveModel(model, {
    port,
    host,
    cors,
    values,
    deadline,
    reject: flags.threshold ?? flags.reject,
    languages: flags.languages?.split(",") as [string, string] | undefined,
    onError: (error) => warn(`a request failed: ${error}`),
  });
  await untilSignal(async (signal) => {
    note(`Listening on ${server.address}: POST ${SERVICES[serves!].route}, GET /health`);
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
    await server.close();
  });
}
