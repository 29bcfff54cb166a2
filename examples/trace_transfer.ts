// Follow one sentence through Wang and Waibel's mapper, as section 4 of their paper does: the IP network starts,
// and each network's output tells the controller which networks to run next, and on what.
//
//   deno run -A examples/trace_transfer.ts ["another sentence"]
import {
  conferenceCorpus,
  english,
  formatBrackets,
  formatTrace,
  german,
  trainTransferModel,
} from "../mod.ts";

const sentence = Deno.args[0] ?? "I would like to register for the conference.";

const parsed = english().parse(sentence);
if ("failure" in parsed) {
  console.error(parsed.failure);
  Deno.exit(1);
}
const [source] = parsed.structures;
console.log(`${sentence}\n${formatBrackets(source)}\n`);

// Smaller and shorter than the default training, to be done in seconds.
const { mapper } = await trainTransferModel(conferenceCorpus("train"), {
  net: "paper",
  hidden: 64,
  epochs: 30,
});
const trace = mapper.trace(source);
console.log(formatTrace(trace));

// The closest calls show where the mapper is nearest to making a mistake.
const calls = trace.steps.flatMap(({ network, decisions }) =>
  decisions.flatMap(({ question, choice, score, runnersUp: [rival] }) =>
    rival
      ? [{ network, question, choice, rival: rival.choice, margin: Number((score - rival.score).toFixed(2)) }]
      : []
  )
);
console.table(calls.sort((a, b) => a.margin - b.margin).slice(0, 3));

const generated = german().generate(trace.target);
console.log(formatBrackets(trace.target));
console.log("sentence" in generated ? generated.sentence : `No sentence: ${generated.failure}`);
