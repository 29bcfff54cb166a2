// Reading a request's body within a limit, and refusing a request.
import { Buffer } from "node:buffer";
import { isRecord } from "../../text/json.ts";
import type { Attachment } from "./downloads.ts";

/** The largest body, in bytes, unless an API takes more. */
export const MAX_BODY_BYTES = 64 * 1024;

/** A request that cannot be answered, with its HTTP status. */
export class Refusal extends Error {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

/** What a model answers, by path. */
export interface Api {
  /** Each takes the fields of the request, and gives what is sent as JSON, or a file to be fetched. */
  post: Map<string, (fields: Record<string, unknown>, query: URLSearchParams) => unknown>;
  get: Map<string, unknown>;
  /** If it answers several posts at a time faster than one by one. */
  batches?: {
    /** Whether a post is answered in a moment. */
    isShort(fields: Record<string, unknown>): boolean;
    /** Does what it can in advance for the short posts that come next. */
    expect(posts: Record<string, unknown>[]): void;
  };
  /** Whether fields may also come as a form or in the query. */
  takesForms: boolean;
  /** The largest body, in bytes. */
  maxBytes?: number;
  /** The body of a refusal. */
  failure(refusal: Refusal): unknown;
}

/** The fields of a request. Without `takesForms` the body is JSON whatever its type says, as `curl -d` sends it. */
export async function fieldsOf(
  request: Request,
  query: URLSearchParams,
  { takesForms, maxBytes = MAX_BODY_BYTES }: Api,
  deadline: number,
): Promise<Record<string, unknown>> {
  const bytes = await bodyOf(request, maxBytes, deadline);
  const type = request.headers.get("content-type") ?? "";
  const isJson = !takesForms || type.includes("json") || bytes[0] === "{".charCodeAt(0);
  let fields: unknown;
  try {
    if (isJson) fields = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    else {
      const form = bytes.length > 0
        ? await new Response(bytes, { headers: { "content-type": type } }).formData()
        : [];
      fields = Object.fromEntries([...query, ...await Promise.all([...form].map(sendable))]);
    }
  } catch {
    throw new Refusal(400, `the body is not ${isJson ? "JSON in UTF-8" : "JSON or a form"}`);
  }
  if (!isRecord(fields)) throw new Refusal(400, "the body is not a JSON object");
  return fields;
}

/** A worker can be sent a file's bytes, and not the file. */
async function sendable([name, value]: [string, FormDataEntryValue]): Promise<[string, string | Attachment]> {
  return [
    name,
    typeof value === "string"
      ? value
      : { file: value.name, bytes: new Uint8Array(await value.arrayBuffer()) },
  ];
}

/** Stops reading at the limit, also where the request does not say how long it is, and after `deadline` seconds. */
async function bodyOf(
  request: Request,
  maxBytes: number,
  deadline: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = () => new Refusal(413, `the body is larger than the limit of ${maxBytes} bytes`);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let [size, isLate] = [0, false];
  const stop = () => void reader?.cancel().catch(() => {});
  const timer = setTimeout(() => (isLate = true, stop()), 1000 * deadline);
  try {
    for (let chunk; size <= maxBytes && (chunk = (await reader?.read())?.value); size += chunk.length) {
      chunks.push(chunk);
    }
  } catch {
    throw new Refusal(400, "the body was cut short");
  } finally {
    clearTimeout(timer);
  }
  if (isLate) throw new Refusal(408, `the body did not arrive within the limit of ${deadline} seconds`);
  if (size > maxBytes) {
    stop();
    throw tooLarge();
  }
  return new Uint8Array(Buffer.concat(chunks));
}
