// Which HTTP API a model answers by, and the work behind its routes.
import { storedOf } from "../../models/stored_of.ts";
import { kindOf, type Model } from "../../models/registry.ts";
import { ModelError } from "../../nets/errors.ts";
import type { PredictOptions } from "../../roles/predict.ts";
import type { RoleModel } from "../../roles/role_model.ts";
import { type ValueReader, valueReader } from "../../roles/values.ts";
import { InputError } from "../../text/input_error.ts";
import type { Translator } from "../../transfer/translator/translate.ts";
import { defineModelJob } from "../workers/model_jobs.ts";
import { type Documents, libreTranslateApi } from "./libre_translate.ts";
import { rasaApi } from "./rasa.ts";
import { type Api, Refusal } from "./request.ts";

/** What goes into a model's answers. */
export interface ApiOptions extends PredictOptions {
  /** The language in which a role network's entities get their typed values. */
  values?: string;
  /** A translator's language codes. Without them it takes any, unless it knows its own. */
  languages?: [source: string, target: string];
}

/** A POST to one of an API's routes. */
export interface Call {
  path: string;
  fields: Record<string, unknown>;
  search: string;
}

/** What is sent back, or why the call is refused. */
export type Outcome = { body: unknown } | { status: number; message: string };

/**
 * The API of a model. Throws a `ModelError` if it has none, or cannot do what the options ask. What is slow to
 * load is given only where calls are answered.
 */
export function apiFor(
  model: Model,
  { reject, languages }: ApiOptions,
  { withValues, documents }: { withValues?: ValueReader; documents?: Documents } = {},
): Api {
  const { serves, noun } = kindOf(model);
  if (serves === "roles") return rasaApi(model as RoleModel, { reject, withValues });
  if (serves === "translations") return libreTranslateApi(model as Translator, languages, documents);
  throw new ModelError(`${storedOf(model).file ?? "model"}: ${noun}, not a role network or a translator`);
}

/** Answers calls. */
export const callJob = defineModelJob(
  import.meta.url,
  "answer calls",
  async (model: Model, options: ApiOptions) => {
    const { post, batches } = apiFor(model, options, {
      withValues: options.values ? await valueReader(options.values) : undefined,
      documents: kindOf(model).serves === "translations" ? await import("../document_bytes.ts") : undefined,
    });
    const answer = ({ path, fields, search }: Call): Outcome => {
      try {
        return { body: post.get(path)!(fields, new URLSearchParams(search)) };
      } catch (error) {
        if (error instanceof Refusal) return { status: error.status, message: error.message };
        if (error instanceof InputError) return { status: 400, message: error.reason };
        throw error;
      }
    };
    const all = (calls: Call[]) => {
      if (calls.length > 1) batches?.expect(calls.map(({ fields }) => fields));
      return calls.map(answer);
    };
    return Object.assign(answer, { all });
  },
);
