// A model behind HTTP, as a function from a request to its response.
import { storedOf } from "../../models/stored_of.ts";
import type { Model } from "../../models/registry.ts";
import { InputError } from "../../text/input_error.ts";
import { poolFor } from "../workers/model_jobs.ts";
import { Overload } from "../workers/pool.ts";
import { apiFor, type ApiOptions, type Call, callJob, type Outcome } from "./apis.ts";
import { Downloads, isAttachment } from "./downloads.ts";
import { type Api, fieldsOf, Refusal } from "./request.ts";

/** What `modelHandler` takes. */
export interface ServeOptions extends ApiOptions {
  /** The origin whose pages may read the answers, or `*`. */
  cors?: string;
  /** The seconds that a request's body may take to arrive, and then its answer to be worked out; 10 if left out. */
  deadline?: number;
  /** Is told of a fault of the server's own, for which the client gets a 500. */
  onError?: (error: unknown) => void;
}

/** What `modelHandler` gives. */
export interface ModelHandler {
  /** Answers a request. */
  (request: Request): Promise<Response>;
  /** Starts the workers now, and not at the first request. */
  start(): Promise<void>;
}

/** A request's deadline in seconds, unless another is asked for. */
export const USUAL_DEADLINE = 10;

/** Each worker holds a copy of the model. Two more than the cores keep a few long requests from holding up the rest. */
const WORKERS = { least: 2, most: 8, spare: 2 };

/**
 * Answers as Rasa does for a role network, and as LibreTranslate does for a translator. Give it to `Deno.serve`.
 * The model works in workers if the program may read deepstruct's files, and otherwise in this thread, with no deadline.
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
export function modelHandler(model: Model, options: ServeOptions = {}): ModelHandler {
  const { cors, deadline = USUAL_DEADLINE, onError, ...apiOptions } = options;
  const api = apiFor(model, apiOptions);
  for (const path of ["/", "/health"]) api.get.set(path, { status: "ok" });
  let started: Promise<(call: Call) => Outcome | Promise<Outcome>> | undefined;
  const caller = () => started ??= callerFor(model, apiOptions, deadline, api);
  const headers: Record<string, string> = {
    "x-content-type-options": "nosniff",
    ...cors && {
      "access-control-allow-origin": cors,
      "access-control-allow-headers": "authorization, content-type",
    },
  };

  const downloads = new Downloads();

  async function answer(request: Request): Promise<Response> {
    const { origin, pathname, search, searchParams } = new URL(request.url);
    const path = pathname.replace(/(?<=.)\/$/, "");
    if (request.method !== "POST" || !api.post.has(path)) {
      return downloads.response(path, headers) ??
        Response.json(fixedAnswer(api, request.method, path), { headers });
    }
    const fields = await fieldsOf(request, searchParams, api, deadline);
    const outcome = await (await caller())({ path, fields, search });
    if (!("body" in outcome)) throw new Refusal(outcome.status, outcome.message);
    const { body } = outcome;
    return Response.json(isAttachment(body) ? { translatedFileUrl: origin + downloads.keep(body) } : body, {
      headers,
    });
  }

  async function handle(request: Request): Promise<Response> {
    if (request.method === "OPTIONS") return new Response(null, { status: 204, headers });
    try {
      return await answer(request);
    } catch (error) {
      const refusal = refusalFor(error, deadline);
      const { status } = refusal;
      if (status === 500) onError?.(error);
      return Response.json(api.failure(refusal), {
        status,
        headers: {
          ...headers,
          ...status === 405 && { allow: request.method === "POST" ? "GET, HEAD" : "POST" },
          ...status === 408 && { connection: "close" },
          ...status === 503 && { "retry-after": "1" },
        },
      });
    }
  }

  return Object.assign(handle, { start: async () => void await caller() });
}

async function callerFor(
  model: Model,
  options: ApiOptions,
  deadline: number,
  { batches }: Api,
): Promise<(call: Call) => Outcome | Promise<Outcome>> {
  const own = new URL(import.meta.url);
  const mayStart = own.protocol !== "file:" ||
    Deno.permissions.querySync({ name: "read", path: own }).state === "granted";
  // An experiment's lesions are in no file, so a worker's copy would lack them.
  if (!mayStart || storedOf(model).probe) return callJob.prepare(model, options);
  const mostWorkers = Math.min(WORKERS.most, navigator.hardwareConcurrency + WORKERS.spare);
  const isShort = batches && (({ fields }: Call) => batches.isShort(fields));
  const pool = poolFor(callJob, model, options, {
    workers: WORKERS.least,
    mostWorkers,
    deadline: 1000 * deadline,
  }, isShort);
  await pool.ready;
  return async (call) => (await pool.run([call]))[0];
}

function fixedAnswer({ get, post }: Api, method: string, path: string): unknown {
  if (get.has(path) && ["GET", "HEAD"].includes(method)) return get.get(path);
  if (post.has(path) || get.has(path)) {
    throw new Refusal(405, `${path} takes ${post.has(path) ? "POST" : "GET"}`);
  }
  throw new Refusal(404, `no such route; this model answers POST ${[...post.keys()].join(", ")}`);
}

function refusalFor(error: unknown, deadline: number): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof InputError) return new Refusal(400, error.reason);
  if (!(error instanceof Overload)) return new Refusal(500, "the server failed");
  return error.why === "full"
    ? new Refusal(503, "the server is busy; try again")
    : new Refusal(504, `no answer within the limit of ${deadline} seconds; send less at a time`);
}
