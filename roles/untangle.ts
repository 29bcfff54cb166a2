// Where a word comes twice in a sentence, the order of the frame does not say which filler is which:
// "the cat that saw a dog saw a cat" has its second "saw" written first. So the places are chosen that make the arcs
// from heads to fillers short, uncrossed, and like those that their roles have where the corpus leaves no doubt.
import { wordKey } from "../text/words.ts";
import { ACTION, type Binding, type Frame, type Span } from "./frame.ts";

/** Fillers that may take one another's places. Each place must have one of them. */
export interface Rivals {
  bindings: Binding[];
  places: Span[];
}

/** So many partial choices are kept, or fewer if more than `MOST_COMPARED` pairs of arcs would be compared. */
const BEAM = 32;
const MOST_COMPARED = 5_000_000;
/** What each fault costs, in words of an arc's length. */
const COST = { doubled: 1e4, unlike: 1e3, crossing: 20, surprise: 10, reordered: 0.5, moved: 0.01 };

/** A filler that has words, after the one whose frame it is in. */
interface Node {
  binding: Binding;
  /** The index of that one, or -1. */
  head: number;
  places: Span[];
}

/** Places for the first so many nodes. */
interface Choice {
  places: Span[];
  /** For each of them, whether an earlier node has that place too. */
  shared: boolean[];
  cost: number;
}

/** Moves each sentence's `rivals` among their places. They have spans already, which they keep in a tie. */
export function untangle(corpus: readonly { frame: Frame; rivals: readonly Rivals[] }[]): void {
  // Without nesting the written order holds, but not for an Action, which a logical form has first wherever it stands.
  const tangles = corpus.map(({ frame, rivals }) =>
    rivals.filter(({ bindings, places }) =>
      places.length > 1 && (frame.some(({ frame }) => frame) || bindings.some(({ role }) => role === ACTION))
    )
  );
  if (tangles.every(({ length }) => length === 0)) return;
  const sentences = corpus.map(({ frame }, at) => nodesOf(frame, tangles[at]));
  const surprise = habitsOf(sentences);
  for (const nodes of sentences.filter((_, at) => tangles[at].length > 0)) {
    bestChoice(nodes, surprise)?.places.forEach((place, at) => nodes[at].binding.span = place);
  }
}

/** A sentence's one Action heads its other roles. */
function nodesOf(frame: Frame, rivals: readonly Rivals[]): Node[] {
  const placesOf = new Map(rivals.flatMap(({ bindings, places }) => bindings.map((one) => [one, places])));
  const nodes: Node[] = [];
  const visit = (binding: Binding, head: number, frame = binding.frame): void => {
    const at = binding.span
      ? nodes.push({ binding, head, places: placesOf.get(binding) ?? [binding.span] }) - 1
      : -1;
    for (const part of frame ?? []) visit(part, at);
  };
  const [action, another] = frame.filter(({ role }) => role === ACTION);
  if (action && !another) {
    visit(action, -1, [
      ...action.frame ?? [],
      ...frame.filter((one) => one !== action),
    ]);
  } else for (const binding of frame) visit(binding, -1);
  return nodes;
}

/** How unusual it is, in nats, that the node after those with `places` has `place`. */
type Surprise = (nodes: readonly Node[], places: readonly Span[], place: Span) => number;

/** Counts how each role's fillers stand to their heads, in the sentences that have no word twice. */
function habitsOf(sentences: readonly Node[][]): Surprise {
  const counts = new Map<string, number[]>();
  const countsOf = (nodes: readonly Node[], places: readonly Span[], place: Span) => {
    const { binding: { role }, head } = nodes[places.length];
    let above = head;
    while (above >= 0 && places[above] !== place) above = nodes[above].head;
    // Which filler is shared depends on what the frame is to its own head: a relative clause is not a complement.
    const key = places.includes(place) ? `${role}\t${nodes[head].binding.role}` : role;
    const ways = counts.get(key) ?? counts.set(key, [0, 0, 0]).get(key)!;
    // It is a word whose own frame this lies in, or else it stands before its head or after it.
    return { ways, way: above >= 0 ? 0 : place.start < places[head].start ? 1 : 2 };
  };
  for (const nodes of sentences.filter((nodes) => nodes.every(({ places }) => places.length === 1))) {
    const places: Span[] = [];
    for (const { head, places: [place] } of nodes) {
      const seen = head >= 0 && countsOf(nodes, places, place);
      if (seen) seen.ways[seen.way]++;
      places.push(place);
    }
  }
  return (nodes, places, place) => {
    const { ways, way } = countsOf(nodes, places, place);
    return -Math.log((ways[way] + 0.5) / (ways[0] + ways[1] + ways[2] + 1.5));
  };
}

function bestChoice(nodes: readonly Node[], surprise: Surprise): Choice | undefined {
  const compared = nodes.length * nodes.reduce((sum, { places }) => sum + places.length, 0);
  const width = Math.min(BEAM, Math.floor(MOST_COMPARED / compared));
  let beam: Choice[] = [{ places: [], shared: [], cost: 0 }];
  nodes.forEach(({ places }, at) => {
    const left = nodes.slice(at).filter((node) => node.places === places).length;
    const steps = beam.flatMap((choice) => {
      const unused = places.filter((place) => !choice.places.includes(place));
      return (left > unused.length ? places : unused).map((place) => (
        { choice, place, cost: choice.cost + costOf(nodes, choice, place, surprise) }
      ));
    });
    beam = steps.sort((a, b) => a.cost - b.cost).slice(0, width).map(({ choice, place, cost }) => ({
      places: [...choice.places, place],
      shared: [...choice.shared, choice.places.includes(place)],
      cost,
    }));
  });
  return beam[0];
}

/** What it adds to a choice that the next node takes a `place`. Only the arcs to shared fillers may cross freely. */
function costOf(nodes: readonly Node[], { places, shared }: Choice, place: Span, surprise: Surprise): number {
  const { binding, head } = nodes[places.length];
  const first = places.indexOf(place);
  let cost = place === binding.span ? 0 : COST.moved;
  if (first >= 0 && !isCopy(binding, nodes[first].binding)) cost += COST.unlike;
  if (head < 0) return cost;
  const [from, to] = [places[head].start, place.start];
  // A shared filler may bring a copy of its frame along, but nothing new.
  if (from === to || shared[head] && first < 0) cost += COST.doubled;
  for (let other = 0; other < places.length; other++) {
    const [start, end] = [places[nodes[other].head]?.start ?? -1, places[other].start];
    if (nodes[other].head === head) cost += end === to ? COST.doubled : end > to ? COST.reordered : 0;
    else if (start === from && end === to && nodes[other].binding.role === binding.role) return cost;
    else if (first < 0 && !shared[other]) {
      // The product is negative if just one end of the other arc lies between those of this one.
      if ((start - from) * (start - to) * (end - from) * (end - to) < 0) cost += COST.crossing;
    }
  }
  return cost + Math.abs(from - to) + COST.surprise * surprise(nodes, places, place);
}

function isCopy({ filler, marker, frame }: Binding, first: Binding): boolean {
  return wordKey(filler) === wordKey(first.filler) && marker === first.marker && !(frame && !first.frame);
}
