import { modelHandler } from "../../host/http/handler.ts";
import { wrongKind } from "../../nets/stored_model.ts";
import { valueReader } from "../../roles/values.ts";
import { InputError } from "../../text/input_error.ts";
import { restoreModel } from "../../models/model.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { serveCommand } from "../declarations/models.ts";
import { refuseFlags } from "../flags.ts";
import { storedModel } from "../models.ts";
import { note, warn } from "../terminal.ts";

/** Runs `serve`. */
export async function run([path]: string[], flags: FlagsOf<typeof serveCommand>): Promise<void> {
  const { port = 5005, host: hostname = "127.0.0.1", cors } = flags;
  const stored = await storedModel(path);
  const model = restoreModel(stored);
  if ("run" in model || "generate" in model) throw wrongKind(stored, "a role network or a translator");
  if ("predict" in model) refuseFlags(flags, ["languages"], "with a role network");
  else refuseFlags(flags, ["reject", "threshold", "values"], "with a translator");
  announceFallback();
  const handler = modelHandler(model, {
    reject: flags.threshold ?? flags.reject,
    withValues: flags.values && await valueReader(flags.values),
    languages: flags.languages?.split(",") as [string, string] | undefined,
    cors,
    onError: (error) => warn(`a request failed: ${error}`),
  });
  const onListen = ({ port }: { port: number }) => {
    const address = `http://${hostname.includes(":") ? `[${hostname}]` : hostname}:${port}`;
    note(`Listening on ${address}: POST ${"predict" in model ? "/model/parse" : "/translate"}, GET /health`);
  };
  let server: Deno.HttpServer;
  try {
    server = Deno.serve({ hostname, port, onListen }, handler);
  } catch (error) {
    throw new InputError(`cannot listen on ${hostname}, port ${port}: ${(error as Error).message}`);
  }
  await server.finished;
}
