// The middle of the way: each sentence of a shielded text comes from memory, or is the best candidate that passes.
import { checkerOf } from "./checks.ts";
import { usageOf } from "./commands.ts";
import type { Candidate, Demands, Drafter, Sentence } from "./drafter.ts";
import type { Glossary } from "./glossary.ts";
import type { Memory } from "./memory.ts";
import { negationsOf } from "./polarity.ts";
import { isOnlySyntax, restore, type Shielded } from "./syntax.ts";
import type { Passage, TranslateOptions } from "./translation.ts";

/** A drafter at work on one message. */
export interface Job extends Omit<TranslateOptions, "glossary" | "memory"> {
  drafter: Drafter;
  best: number;
  glossary: Glossary;
  memory?: Memory;
  /** Whether a sentence that is in memory is drafted all the same, for its passages. */
  wantsPassages: boolean;
  /** Hears of the candidate that is given for each sentence, or would be by a guess. */
  onChoice?: (candidate: Candidate, syntax: Shielded["syntax"]) => void;
}

/** A sentence, or a stretch that is in memory, translated. */
export interface Part {
  source: string;
  /** The white space before it, unless that is just the space between two sentences. */
  before?: string;
  /** Best first. There is none if it is withheld. */
  wordings: Candidate[];
  warnings: string[];
  passages: Passage[];
  fromMemory: boolean;
}

/** Ends the warning about a sentence that was guessed. */
const GUESSED = "guessed without the grammars";
/** What is left of the confidence in a translation that fails a check. */
const FAILED = 0.5;
/** Line breaks, and the gaps between columns. */
const LAYOUT = /(\s*[\r\n\t]\s*| {3,})/;

/** Translates a text's lines, and their sentences. What training had as a whole stays whole. */
export function translateParts(job: Job, { text, syntax }: Shielded): Part[] {
  const inLines = (job: Job) =>
    text.split(LAYOUT).flatMap((line, at, all) => {
      if (at % 2 === 1 || !line.trim()) return [];
      const parts = rememberedOr(job, line, (own) => inSentences(own, line, syntax));
      return parts.map((part, nth) => nth === 0 && at > 0 ? { ...part, before: all[at - 1] } : part);
    });
  return LAYOUT.test(text) ? rememberedOr(job, text, inLines) : inLines(job);
}

/** The `best` ways to say all the parts: the first wording of each, then those that differ from that in one part. */
export function choicesOf(parts: readonly Part[], best: number): Candidate[][] {
  if (parts.length === 0 || parts.some(({ wordings }) => wordings.length === 0)) return [];
  const firsts = parts.map(({ wordings }) => wordings[0]);
  const changes = parts.flatMap(({ wordings: [first, ...others] }, at) =>
    others.map((other) => ({ at, other, loss: (first.confidence - other.confidence) * first.text.length }))
  );
  return [
    firsts,
    ...changes.sort((a, b) => a.loss - b.loss).slice(0, best - 1).map(({ at, other }) =>
      firsts.with(at, other)
    ),
  ];
}

/**
 * What memory has for a text, or else what `translate` makes of it. That is still asked, without memory, where
 * alternatives or passages are wanted.
 */
export function rememberedOr(job: Job, source: string, translate: (job: Job) => Part[]): Part[] {
  const text = job.memory?.recall(source, job);
  if (text === undefined) return translate(job);
  const wanted = job.best > 1 || job.wantsPassages;
  const drafted = wanted ? translate({ ...job, memory: undefined, guess: false, onChoice: undefined }) : [];
  const others = drafted.length === 1 ? drafted[0].wordings.filter((other) => other.text !== text) : [];
  const unused = job.glossary.unusedIn(source, text, job.drafter.endings);
  return [{
    source,
    wordings: [{ text, confidence: 1 }, ...others].slice(0, job.best),
    warnings: unused.map((term) =>
      `check: the translation in memory does not have "${term.target}" for "${term.source}"`
    ),
    passages: drafted.flatMap(({ passages }) => passages),
    fromMemory: true,
  }];
}

function inSentences(job: Job, line: string, syntax: Shielded["syntax"]): Part[] {
  if (isOnlySyntax(line)) return [kept(line)];
  const usage = usageOf(line, job.drafter.knowledge.commands);
  if (!usage) return translated(job, line, syntax);
  return usage.flatMap((piece, at) => {
    if (!piece.trim()) return [];
    const [first, ...rest] = at % 2 === 0 ? [kept(piece)] : translated(job, piece, syntax);
    return [{ ...first, before: /\s*$/.exec(usage[at - 1] ?? "")![0] + /^\s*/.exec(piece)![0] }, ...rest];
  });
}

function kept(source: string): Part {
  return {
    source,
    wordings: [{ text: source.trim(), confidence: 1 }],
    warnings: [],
    passages: [],
    fromMemory: false,
  };
}

function translated(job: Job, line: string, syntax: Shielded["syntax"]): Part[] {
  const sentences = job.drafter.sentences(line, syntax);
  return sentences.flatMap((sentence) =>
    sentences.length > 1
      ? rememberedOr(job, sentence.text, (own) => drafted(own, sentence, syntax))
      : drafted(job, sentence, syntax)
  );
}

function drafted(job: Job, sentence: Sentence, syntax: Shielded["syntax"]): Part[] {
  const { drafter, best, form, guess } = job;
  const demands: Demands = {
    best,
    thorough: false,
    negations: negationsOf(drafter.knowledge.polarity, sentence.text),
    terms: job.glossary.find(sentence.text, drafter.endings),
    form,
  };
  const faultOf = checkerOf(sentence.text, demands);
  const failed: Candidate[] = [];
  const attempt = (thorough: boolean) => {
    const { candidates, ...draft } = sentence.draft({ ...demands, thorough });
    const wordings: Candidate[] = [];
    for (const candidate of candidates) {
      if (faultOf(candidate)) failed.push(candidate);
      else if (wordings.push(candidate) >= best) break;
    }
    return { ...draft, wordings, source: sentence.text, fromMemory: false };
  };
  const first = attempt(false);
  const part = first.wordings.length === 0 && failed.length > 0 ? attempt(true) : first;
  const chosen = part.wordings[0] ?? failed[0];
  if (chosen) job.onChoice?.(chosen, syntax);
  if (part.wordings.length > 0) return [part];
  if (chosen) {
    const fault = `the translation ${restore(faultOf(chosen)!, syntax)}`;
    if (!guess) return [{ ...first, warnings: [`check: withheld, since ${fault}`] }];
    const wordings = [...new Map(failed.map((each) => [each.text, each])).values()].slice(0, best)
      .map(({ text, confidence }) => ({
        text,
        confidence: FAILED * Math.min(confidence, chosen.confidence),
      }));
    return [{ ...first, wordings, warnings: [`check: ${fault}`, ...first.warnings] }];
  }
  if (!guess || !drafter.guesser) return [part];
  const [guessed, ...rest] = inSentences(
    { ...job, drafter: drafter.guesser(job.onEpoch) },
    sentence.text,
    syntax,
  );
  const refusals = part.warnings.map((warning) => `${warning}; ${GUESSED}`);
  return [{ ...guessed, warnings: [...refusals, ...guessed.warnings], passages: part.passages }, ...rest];
}
