// A model behind HTTP, as a function from a request to its response.
import type { PredictOptions } from "../../roles/predict.ts";
import type { ValueReader } from "../../roles/values.ts";
import { InputError } from "../../text/input_error.ts";
import type { Model } from "../../models/model.ts";
import { libreTranslateApi } from "./libre_translate.ts";
import { rasaApi } from "./rasa.ts";
import { type Api, fieldsOf, Refusal } from "./request.ts";

/** What `modelHandler` takes. */
export interface ServeOptions extends PredictOptions {
  /** Gives a role network's entities their typed values. */
  withValues?: ValueReader;
  /** A translator's language codes. Without them it takes any, unless its languages are the bundled ones. */
  languages?: [source: string, target: string];
  /** The origin whose pages may read the answers, or `*`. */
  cors?: string;
  /** Is told of a fault of the server's own, for which the client gets a 500. */
  onError?: (error: unknown) => void;
}

/**
 * Answers as Rasa does for a role network, and as LibreTranslate does for a translator. Give it to `Deno.serve`.
 *
 * @example
 * ```ts
 * import { modelHandler, parseRoleCorpus, trainRoleModel } from "../../mod.ts";
 *
 * const handler = modelHandler(await trainRoleModel(parseRoleCorpus("text,intent\nhi there,greet\nbye now,leave")));
 * const response = await handler(new Request("http://localhost/model/parse", { method: "POST", body: '{"text": "hi"}' }));
 * console.log((await response.json()).intent.name);
 * // greet
 * ```
 */
export function modelHandler(
  model: Model,
  options: ServeOptions = {},
): (request: Request) => Promise<Response> {
  const api = "predict" in model ? rasaApi(model, options) : libreTranslateApi(model, options.languages);
  for (const path of ["/", "/health"]) api.get.set(path, { status: "ok" });
  const headers: Record<string, string> = {
    "x-content-type-options": "nosniff",
    ...options.cors && {
      "access-control-allow-origin": options.cors,
      "access-control-allow-headers": "authorization, content-type",
    },
  };
  return async (request) => {
    if (request.method === "OPTIONS") return new Response(null, { status: 204, headers });
    try {
      return Response.json(await answer(api, request), { headers });
    } catch (error) {
      const refusal = refusalFor(error);
      if (refusal.status === 500) options.onError?.(error);
      const allow = refusal.status === 405 && { allow: request.method === "POST" ? "GET, HEAD" : "POST" };
      return Response.json(api.failure(refusal), {
        status: refusal.status,
        headers: { ...headers, ...allow },
      });
    }
  };
}

async function answer({ get, post, takesForms }: Api, request: Request): Promise<unknown> {
  const { pathname, searchParams } = new URL(request.url);
  const path = pathname.replace(/(?<=.)\/$/, "");
  const route = post.get(path);
  if (route && request.method === "POST") {
    return route(await fieldsOf(request, searchParams, takesForms), searchParams);
  }
  if (get.has(path) && ["GET", "HEAD"].includes(request.method)) return get.get(path);
  if (route || get.has(path)) throw new Refusal(405, `${path} takes ${route ? "POST" : "GET"}`);
  throw new Refusal(404, `no such route; this model answers POST ${[...post.keys()].join(", ")}`);
}

function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return error instanceof InputError ? new Refusal(400, error.reason) : new Refusal(500, "the server failed");
}
