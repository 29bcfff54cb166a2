// A mapper at work: source and result side by side, the decisions between them, and what differs from the reference.
import { InputError } from "../../text/input_error.ts";
import { formatBrackets, parseBrackets } from "../../languages/formats/brackets.ts";
import { type FStructure, nodesOf, sameStructure } from "../../languages/fstructure.ts";
import type { Alternative, Decision, Mapper, Step } from "../../transfer/mapper.ts";
import type { TransferModel } from "../../transfer/models.ts";
import { commonestErrors } from "../../transfer/scoring.ts";
import { translate } from "../../transfer/translator/translate.ts";
import { type Content, facts, type Markup, markup, scored, shorten, verdict } from "../html.ts";
import type { Example, Explorer } from "./explorer.ts";
import { firstMistake, type Mistake } from "./first_mistake.ts";
import { type Outcome, stages } from "./stages.ts";
import type { Stepped } from "./stepper.ts";
import { alignedStructures, structureList } from "./structures.ts";

const MOST_STEPS = 600;
const MOST_DIFFERENCES = 20;
/** Runners-up that score less are not worth a reader's time, apart from the first. */
const LEAST_SCORE = 0.01;

/** Shows a mapper at work, between its parser and its generator if it has languages. */
export function mapperExplorer(model: TransferModel): Explorer {
  const { mapper, languages } = model;
  const isSentence = ({ text }: Example) => languages && !text.startsWith("[");
  const sourceOf = ({ pair, text }: Example) => pair?.source ?? structureIn(text);
  const outcomeOf = ({ text }: Example): Outcome => {
    const translation = translate(model, text);
    return {
      translation,
      drafted: translation.fromMemory ? translate(model, text, { memory: false }) : translation,
      guess: !translation.text && hasGuesser(model) ? translate(model, text, { guess: true }) : undefined,
    };
  };
  return {
    title: "Decision by decision",
    noun: languages ? "Sentence" : "Structure",
    about:
      markup`Step through the mapper's decisions with the buttons, the ← and → keys, or by pressing a node. A line joins
each node of the result to the source node that it was made from, and ≠ marks a node that result and reference do not share.`,
    answer: (example) =>
      isSentence(example)
        ? translate(model, example.text, { memory: false }).text || "no translation"
        : formatBrackets(mapper.map(sourceOf(example)), { abbreviated: true }),
    isRight: ({ pair }) => pair && sameStructure(mapper.map(pair.source), pair.target),
    panel(example) {
      const outcome = isSentence(example) ? outcomeOf(example) : undefined;
      const source = outcome && !example.pair ? outcome.drafted.passages[0]?.source : sourceOf(example);
      const mapping = source && mappingPanel(mapper, source, example.pair?.target);
      const texts = outcome
        ? [stages(example, outcome), discrepancy(mapper, example, outcome)]
        : textsOf(example);
      return { content: markup`${texts}${mapping?.content}`, steps: mapping?.steps ?? 0 };
    },
  };
}

/** The verdict is on the mapper's structure. This says why, if the sentence above it would be judged otherwise. */
function discrepancy(
  mapper: Mapper,
  { pair, reference }: Example,
  { translation, drafted }: Outcome,
): Content {
  if (!pair || !reference) return undefined;
  const isRight = sameStructure(mapper.map(pair.source), pair.target);
  if (isRight === (translation.text === reference)) return undefined;
  const [passage] = drafted.passages;
  const cause = translation.fromMemory
    ? "the sentence comes from memory"
    : passage && !sameStructure(passage.source, pair.source)
    ? "the parser preferred another reading than the pair's, which is the one below"
    : !isRight
    ? "the generator made up for the difference, or it does not show in words"
    : translation.text
    ? "one structure can be put into words in several ways"
    : "a later step withheld the sentence";
  return markup`<p class="notice discrepancy">${
    isRight
      ? "The mapper's structure is right though the sentence is not the reference's"
      : "The sentence is the reference's though the mapper's structure is not"
  }: ${cause}.</p>`;
}

/** Training one would keep the reader waiting, so only a guesser that the model was exported with is used. */
function hasGuesser({ stored }: TransferModel): boolean {
  return "guesser" in (stored.details as object);
}

function structureIn(text: string): FStructure {
  if (text.startsWith("[")) return parseBrackets(text);
  throw new InputError(
    "this mapper has no parser, so it takes a structure in brackets, such as [sentence sleep [subj dog]]",
  );
}

function textsOf({ text, reference }: Example): Markup {
  const texts = Object.entries({ Source: text.startsWith("[") ? "" : text, Reference: reference });
  return facts(texts.flatMap(([name, text]) => text ? [[name, shorten(text, 500)]] : []));
}

/** A mapper's decisions on a structure, a step for each. */
export function mappingPanel(mapper: Mapper, source: FStructure, reference?: FStructure): Stepped {
  const trace = mapper.trace(source);
  const steps = trace.steps.slice(0, MOST_STEPS);
  const isWrong = reference && !sameStructure(trace.target, reference);
  const mistake = isWrong ? firstMistake(trace, reference) : undefined;
  const sources = nodesOf(source);
  const unknown = mapper.unknownWords(source);
  const cards = steps.map((step, i) => stepCard(step, i, sources, mistake?.step === i ? mistake : undefined));
  const content = markup`${
    reference &&
    markup`<p class="answer">${
      verdict(!isWrong, `The mapper's structure ${isWrong ? "differs from" : "equals"} the reference's`)
    }${
      mistake && mistake.step < steps.length &&
      markup` <button type="button" data-go="${mistake.step}">Go to the first wrong decision (step ${
        mistake.step + 1
      })</button>`
    }</p>`
  }${unknown.length > 0 && facts([["Words that training never showed", shorten(unknown.join(", "), 500)]])}
<div class="transfer"><div>${alignedStructures({ ...trace, steps }, reference ?? trace.target)}
${
    steps.length < trace.steps.length &&
    markup`<p class="aside">Only the first ${steps.length} of ${trace.steps.length} steps are shown.</p>`
  }${isWrong && differences(trace.target, reference)}</div>
<div class="cards" aria-live="polite" tabindex="0">${cards}</div></div>`;
  return { content, steps: steps.length };
}

function stepCard(
  { network, source, inputs, decisions, assembled }: Step,
  step: number,
  sources: FStructure[],
  mistake?: Mistake,
): Markup {
  const read = [...new Map([["source", source === undefined ? "NIL" : sources[source].head], ...inputs])];
  const rows = decisions.map((decision, i) => decisionRow(decision, mistake?.decision === i));
  const built = assembled && shorten(formatBrackets(assembled, { abbreviated: true }), 300);
  return markup`<div class="card" data-step="${step}"><h3>${network}</h3>${
    mistake &&
    markup`<p>${verdict(false, "First wrong decision")} The reference has <b>${
      shorten(mistake.expected, 120)
    }</b>.</p>`
  }${facts(read.map(([name, value]) => [name, shorten(value, 120)]))}
<table><tr><th>Question<th>Answer<th>Runners-up</tr>${rows}</table>
${
    built &&
    markup`<p class="aside">Assembled once this step and those that it starts are done: <code>${built}</code></p>`
  }</div>\n`;
}

function decisionRow(decision: Decision, isWrong: boolean): Markup {
  const bar = ({ choice, score }: Alternative) => scored(shorten(withStepNumber(choice), 60), score);
  const runnersUp = decision.runnersUp.filter(({ score }, place) => place === 0 || score >= LEAST_SCORE);
  return markup`<tr${isWrong && markup` class="wrong"`}><th>${isWrong && "✗ "}${
    shorten(decision.question)
  }<td>${bar(decision)}<td>${runnersUp.map(bar)}</tr>`;
}

/** The paper's mapper ends a sub-task with the number of its step, counted from 0. The page counts from 1. */
function withStepNumber(choice: string): string {
  return choice.replace(/> \((\d+)\)$/, (_, step) => `> in step ${Number(step) + 1}`);
}

function differences(output: FStructure, reference: FStructure): Markup {
  const errors = commonestErrors([{ output, reference }], Infinity);
  const items = errors.slice(0, MOST_DIFFERENCES).map(({ kind, piece }) =>
    markup`<li>${kind}: <code>${shorten(piece, 120)}</code></li>`
  );
  return markup`<ul class="differences">${items}${
    errors.length > items.length && markup`<li>and ${errors.length - items.length} more</li>`
  }</ul>
<h3>Reference</h3>${structureList(reference, { other: output })}`;
}
