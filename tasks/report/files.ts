// A replication as the texts of its report's files.
import { facts, type Markup, markup } from "../../views/html.ts";
import { renderPage } from "../../views/page.ts";
import type { Replication } from "../replicate/replication.ts";
import { Exhibits } from "./exhibits.ts";
import { roleSections } from "./roles.ts";
import { transferSections } from "./transfer.ts";

const TERMS: [term: string, meaning: string][] = [
  ["Epoch", "One pass through all the training examples."],
  ["Seed", "The number from which a run draws its first weights. Each seed gives another run."],
  ["Median (range)", "The middle result of the runs, with the lowest and the highest in brackets."],
  [
    "RMS error",
    "The root of the mean squared difference between output units and their targets, from 0 (perfect) to 1.",
  ],
  [
    "Role error",
    "An output unit that ends a sentence under 0.7 but should be on, or over 0.3 but should be off.",
  ],
  [
    "New sentences, unseen pairs",
    "Those that a model was not trained on. Development pairs guided our choices; test pairs did not.",
  ],
  [
    "F-structure",
    "A sentence's words, each with its role (such as subject) and its features (such as tense).",
  ],
  [
    "IP, VP, NP, AP, PP, DP, MP",
    "The paper's networks: for the top of a sentence (inflection phrase), for verb, noun, adjective, prepositional and determiner phrases, and for all others.",
  ],
  ["Pair", "An English f-structure with the German one that it should be mapped to."],
  [
    "Mutual information",
    "How much a source word tells about a target word. The paper tries counting it, in place of learning by back-propagation.",
  ],
  [
    "Agreement",
    "How well clusters of words match their classes, by the adjusted Rand index: 0 is chance, and 1 is perfect.",
  ],
];

/** The page, and each file that it links to by name. */
export function reportFiles(results: Replication): { page: string; linked: Map<string, string> } {
  const exhibits = new Exhibits();
  const page = renderPage({
    title: "deepstruct: replication report",
    summary: markup`<p>The models were trained afresh for this page, and each claim is judged by that run.
Every chart and table links to its data.</p>`,
    sections: [
      ...results.roles ? roleSections(results.roles, exhibits) : [],
      ...results.transfer ? transferSections(results.transfer, exhibits) : [],
      { title: "Terms", content: markup`<div class="terms">${facts(TERMS)}</div>` },
      { title: "Repeating this run", content: provenance(results, exhibits) },
    ],
  });
  return { page, linked: exhibits.files };
}

function provenance(results: Replication, exhibits: Exhibits): Markup {
  const { command, backend, versions, roles, transfer } = results;
  const entries = Object.entries({
    "Seeds of the role study": roles?.seeds.join(", "),
    "Seeds of the mappers": transfer?.seeds.join(", "),
    "deepstruct": versions.deepstruct,
    "Deno": versions.deno,
    "Platform": versions.platform,
    "Back end": backend,
    "OpenBLAS": versions.openblas,
  });
  return markup`<p><code>${command}</code></p>${facts(entries.filter(([, value]) => value))}
<p>On the same machine and back end it gives the same figures, apart from times. All results:
${exhibits.link("replication.json", `${JSON.stringify(results)}\n`)}</p>`;
}
