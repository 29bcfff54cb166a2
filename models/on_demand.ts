// Restores a model with no more modules than its own sort needs, which a command would otherwise spend a third of its
// start on. Whatever is not listed here goes through the registry. The core must not import this module: a bundler
// can drop nothing that a dynamic import reaches.
import type { StoredModel } from "../nets/stored_model.ts";
import type { Model, ModelOf, Sort } from "./registry.ts";

/** The sorts that `transfer train` makes. */
export const TRANSFER_SORTS = ["mapper", "plain", "combined"] as const;

type Restorer = (stored: StoredModel) => Model | undefined;

const RESTORERS: { sort: Sort; prefix: string; load(): Promise<Restorer> }[] = [
  {
    sort: "plain",
    prefix: "transfer/plain",
    // Its kind would bring the learner and the mappers along.
    async load() {
      const { restorePlainModel } = await import("../transfer/plain/translator.ts");
      return ifOwn({ names: ["transfer/plain"], restore: restorePlainModel });
    },
  },
  {
    sort: "mapper",
    prefix: "transfer/",
    load: async () => ifOwn((await import("./kinds/mapper.ts")).mapperKind),
  },
  { sort: "roles", prefix: "roles/", load: async () => ifOwn((await import("./kinds/roles.ts")).roleKind) },
  {
    sort: "language",
    prefix: "language",
    load: async () => ifOwn((await import("./kinds/language.ts")).languageKind),
  },
];

/** As `restoreModel`. */
export async function restoreOnDemand<Name extends Sort = Sort>(
  stored: StoredModel,
  wanted?: readonly Name[],
): Promise<ModelOf<Name>> {
  const model = (await restorerOf(stored, wanted)?.load())?.(stored);
  if (model) return model as ModelOf<Name>;
  const { KINDS, sortOf } = await import("./registry.ts");
  return KINDS[sortOf(stored, wanted)].restore(stored) as ModelOf<Name>;
}

/** Throws a `ModelError` if a model is plainly of none of the sorts that are `wanted`. */
export async function checkSort(stored: StoredModel, wanted: readonly Sort[]): Promise<void> {
  if (!restorerOf(stored, wanted)) (await import("./registry.ts")).sortOf(stored, wanted);
}

function restorerOf({ kind }: StoredModel, wanted?: readonly Sort[]): typeof RESTORERS[number] | undefined {
  const own = RESTORERS.find(({ prefix }) => kind.startsWith(prefix));
  return own && (!wanted || wanted.includes(own.sort)) ? own : undefined;
}

function ifOwn({ names, restore }: { names: readonly string[]; restore: Restorer }): Restorer {
  return (stored) => names.includes(stored.kind) ? restore(stored) : undefined;
}
