// Lays the direct connections: from a cue to the traits of the right answers that it was seen with.
import { Matrix } from "../../blas/matrix.ts";
import { type QuestionList, rightTraits } from "./question.ts";
import { ASIDE } from "./symbol.ts";
import type { Symbols } from "./symbols.ts";
import { Matches, Wiring } from "./wiring.ts";

/** A connection whose trait was right in a smaller share of its questions than this is cut. */
const LEAST_SHARE = 0.01;

/** Wires and counts the training questions, and embeds their frequent symbols. The connections of an `earlier` wiring stay. */
export function wire(questions: QuestionList, cues: Symbols, traits: Symbols, earlier?: Wiring): Wiring {
  const wiring = connect(questions, cues, traits, earlier);
  const counts = wiring.counts.data;
  const matches = new Matches();
  for (let index = 0; index < questions.length; index++) {
    const question = questions.at(index);
    const right = rightTraits(question);
    matches.length = 0;
    wiring.match(question, matches);
    const { data, length } = matches;
    for (let at = 0; at < length; at += 3) {
      counts[2 * data[at]]++;
      counts[2 * data[at] + 1] += right[data[at + 1]];
    }
  }
  // The questions may come from a mere sample of the examples that were counted before.
  if (earlier) {
    wiring.forShared(earlier, (old, connection) => {
      if (earlier.counts.data[2 * old] > counts[2 * connection]) {
        counts.set(earlier.counts.row(old), 2 * connection);
      }
    });
  }
  traits.embedFrequent((trait) => counts[2 * trait + 1]);
  return withoutWeak(wiring);
}

function connect(questions: QuestionList, cues: Symbols, traits: Symbols, earlier?: Wiring): Wiring {
  const askers = cues.names.items.map((): number[] => []);
  const asides = traits.names.items.map((name) => name.startsWith(ASIDE));
  const right: number[] = [];
  const rightStarts = [0];
  for (let index = 0; index < questions.length; index++) {
    const question = questions.at(index);
    for (const cue of question.cues) askers[cue].push(index);
    const isRight = rightTraits(question);
    question.traits.forEach((trait, place) => isRight[place] && !asides[trait] && right.push(trait));
    rightStarts.push(right.length);
  }
  cues.embedFrequent((cue) => askers[cue].length);
  const reached = asides.map((_, trait) => trait);
  const starts = new Int32Array(askers.length + 1).fill(reached.length, 1);
  const lastCue = new Int32Array(reached.length);
  for (let cue = 1; cue < askers.length; cue++) {
    const row = [...earlier?.traits.subarray(earlier.starts[cue], earlier.starts[cue + 1] ?? 0) ?? []];
    for (const trait of row) lastCue[trait] = cue;
    for (const index of askers[cue]) {
      for (let at = rightStarts[index]; at < rightStarts[index + 1]; at++) {
        if (lastCue[right[at]] !== cue) row.push(right[at]);
        lastCue[right[at]] = cue;
      }
    }
    for (const trait of Int32Array.from(row).sort()) reached.push(trait);
    starts[cue + 1] = reached.length;
  }
  return new Wiring(starts, new Int32Array(reached), new Matrix(reached.length, 2));
}

/** Moves the connections that stay to the front of the wiring's own arrays, and makes a new one of them. */
function withoutWeak({ starts, traits, counts: { data: counts } }: Wiring): Wiring {
  let kept = starts[1];
  const keptStarts = starts.map((end, next) => {
    if (next < 2) return end;
    for (let connection = starts[next - 1]; connection < end; connection++) {
      if (counts[2 * connection + 1] < LEAST_SHARE * counts[2 * connection]) continue;
      traits[kept] = traits[connection];
      counts.copyWithin(2 * kept++, 2 * connection, 2 * connection + 2);
    }
    return kept;
  });
  return new Wiring(keptStarts, traits.slice(0, kept), new Matrix(kept, 2, counts.slice(0, 2 * kept)));
}
