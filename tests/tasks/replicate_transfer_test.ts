import { assert, assertEquals, assertMatch } from "@std/assert";
import { runAll } from "../../host/workers/parallel.ts";
import { planTransfer } from "../../tasks/replicate/transfer.ts";
import { transferClaims } from "../../tasks/replicate/transfer_findings.ts";
import { formatTransfer } from "../../tasks/replicate/transfer_text.ts";
import { nounsByGender } from "../../transfer/experiments/learnability.ts";
import { environment, systemTest } from "../support/system.ts";
import { type Noun, NOUNS, toyPairs } from "../languages/structures.ts";

// Seven trainings are too slow for the portable kernels.
const fast = environment("DEEPSTRUCT_BLAS") !== "portable";

systemTest(
  "the transfer replication gives plain data for every table, and verdicts that follow it",
  async () => {
    const rare = Array.from({ length: 6 }, (_, i): Noun => [`noun${i}`, `Nomen${i}`, "fem"]);
    const all = toyPairs([...NOUNS, ...rare]);
    const train = all.filter((_, i) => i % 6 === Math.floor(i / 6) % 6);
    const verbs = ["see", "buy", "follow"].map((word) => ({
      word,
      translation: word,
      isBorrowed: false,
      label: word === "follow" ? "intransitive" : "transitive",
    }));
    const plan = planTransfer({ seed: 4, seeds: 1 }, {
      train,
      dev: [],
      extend: toyPairs([["desk", "Tisch", "masc"]]).slice(0, 3),
      test: { pairs: all.filter((pair) => !train.includes(pair)).slice(0, 9), unparsed: [{}] },
      nouns: nounsByGender(train),
      verbs,
    });
    const results = JSON.parse(JSON.stringify(plan.collect(await runAll(plan.runs, { workers: 1 }))));
    assertEquals([results.seeds, results.paper.train, results.factored.runs[0].seed], [[4], 100, 4]);
    assert(results.paper.heldOut[1].growth >= 30 && results.factored.heldOut[0].growth >= 10);
    assertEquals(results.paper.runs[0].curves.map(({ network }: { network: string }) => network), [
      "IP",
      "VP",
      "NP",
      "DP",
    ]);
    const text = formatTransfer(results);
    assertMatch(text, /Training, 12 pairs +92\.4 +100\.0 +[\d.]+\n[^]*does not parse +1 +1\n[^]*desk: table/);
    assert(!/NaN|undefined/.test(text), text);

    assertEquals(transferClaims(results)[0].verdict, "holds");
    results.paper.runs[0].train = 92.3;
    assertEquals(transferClaims(results)[0].verdict, "does not hold");
  },
  fast,
);
