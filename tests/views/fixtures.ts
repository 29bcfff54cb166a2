// Small models and a small replication, each made once, with words that would do harm if they were not kept as text.
import { runAll } from "../../host/workers/parallel.ts";
import { dense } from "../../nets/builder/layers.ts";
import { createNetwork } from "../../nets/builder/network.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { LabelledSentence } from "../../roles/frame.ts";
import { trainRoleModel } from "../../models/kinds/roles.ts";
import { studySplit } from "../../roles/study/corpus.ts";
import type { Replication } from "../../tasks/replicate/replication.ts";
import { planRoles } from "../../tasks/replicate/roles.ts";
import { planTransfer } from "../../tasks/replicate/transfer.ts";
import { nounsByGender, verbsByTransitivity } from "../../transfer/experiments/learnability.ts";
import { nodesOf } from "../../languages/fstructure.ts";
import { trainTransferModel } from "../../models/kinds/mapper.ts";
import { NOUNS, toyPairs } from "../languages/structures.ts";

export const HOSTILE = [
  "</script><u>",
  '"><img/src=x>',
  "</text><u>&lt;",
  "=1+1",
  "__proto__",
  "]]>$&\u0001",
];

/** Exclusive or, as "or" without "and". */
export function xorNetwork() {
  const network = createNetwork({ inputs: 2, layers: [dense(["or", "<u>and"]), dense(1)] });
  const weights = {
    "hidden.weights": [10, 10, 10, 10],
    "hidden.bias": [-5, -15],
    "output.weights": [10, -10],
    "output.bias": [-5],
  };
  for (const [name, values] of Object.entries(weights)) network.weights.get(name)!.data.set(values);
  return network;
}

/** "A met B" for each two of the words. */
export function meetings(words: string[]): LabelledSentence[] {
  return words.flatMap((first) =>
    words.filter((second) => second !== first).map((second) => ({
      words: [first, "met", second],
      frame: [{ role: "Agent", filler: first }, { role: "<u>Theme", filler: second }],
    }))
  );
}

/** The toy pairs with a hostile word in place of each English noun, and hostile names for a role and a feature. */
export function hostilePairs() {
  return toyPairs().map((pair) => {
    for (const node of nodesOf(pair.source)) {
      node.head = HOSTILE[NOUNS.findIndex(([noun]) => noun === node.head)] ?? node.head;
      if (node.role === "subj") {
        Object.assign(node, { role: "<u>", features: new Map([['"onload="', "<img>"]]) });
      }
    }
    return { ...pair, sourceText: nodesOf(pair.source).map(({ head }) => head).join(" ") };
  });
}

export async function hostileModel(
  net: "srn" | "modified" | "binding" | "paper" | "factored",
): Promise<StoredModel> {
  if (net === "paper" || net === "factored") {
    return (await trainTransferModel({ pairs: hostilePairs() }, { net, hidden: 16 })).stored;
  }
  return (await trainRoleModel(meetings(HOSTILE), { net, hidden: 6, epochs: 3 })).store();
}

let replication: Promise<Replication> | undefined;

/** Real runs of both papers, cut very short. */
export function smallReplication() {
  return replication ??= replicateBriefly();
}

async function replicateBriefly(): Promise<Replication> {
  const roles = planRoles({ seeds: 2, ablate: true });
  const { training, heldOut } = studySplit();
  const split = { training: training.slice(0, 12), heldOut };
  const roleRuns = roles.runs.map(({ job, input }) => ({
    job,
    input: { ...input as object, split, epochs: 3 },
  }));
  const all = hostilePairs();
  const train = all.filter((_, i) => i % 3 === Math.floor(i / 6) % 3);
  const unseen = all.filter((pair) => !train.includes(pair));
  const transfer = planTransfer({ seeds: 1, ablate: true }, {
    train,
    dev: unseen.slice(6, 9),
    extend: toyPairs([["desk", "Tisch", "masc"]]).slice(0, 2),
    test: { pairs: unseen.slice(0, 6) },
    nouns: nounsByGender(train),
    verbs: verbsByTransitivity(train),
  });
  return {
    backend: "portable",
    roles: roles.collect(await runAll(roleRuns, { workers: 1 })),
    transfer: transfer.collect(await runAll(transfer.runs, { workers: 1 })),
    command: "deno task replicate --seed 1 --ablate",
    versions: { deepstruct: "9.8.7", deno: "6.5.4", platform: "some-platform" },
  };
}
