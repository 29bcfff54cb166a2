// A frame laid out along its sentence: each filler at its words, pointing at the filler whose frame it is in, and at
// those that it shares with other frames. So any frame of words that do not overlap has a layout.
import { NOWHERE } from "../../nets/layers/pointer.ts";
import { InputError } from "../../text/input_error.ts";
import {
  ACTION,
  allBindings,
  type Binding,
  type Frame,
  inSentenceOrder,
  type LabelledSentence,
  type Span,
  type TypedText,
} from "../frame.ts";

/** Joins the roles of words that have several in one frame, and the labels of a sentence that has several. */
export const AND = "\n";

/** A frame's copies of shared fillers hold at most so many fillers for each of the sentence's, lest they multiply. */
const MOST_COPIED = 50;

/** How a filler stands in one frame. */
export interface Link {
  role: string;
  /** The role that the corpus writes just before it, if the frame's order here is not the sentence's. */
  follows: string;
}

/** Words that fill a role in the outermost frame that has them. Fillers are counted from the start of the sentence. */
export interface Filler extends Span, Link {
  marker: string;
  /** The filler whose frame it is in. The sentence's Action stands for the outermost frame. */
  head: number;
  /** The fillers of other frames that have a role in its own too, as the subject of "wanted to eat" does. The last first. */
  borrowed: (Link & { at: number })[];
  /** For a filler that was moved into the sentence, the role that it had in the corpus. */
  formerRole?: string;
}

/** What the network learns to say about a sentence. */
export interface Layout {
  words: readonly string[];
  /** Their text, if the corpus gave more than the words. */
  typed?: TypedText;
  /** The Action, if no word expresses it. */
  label: string;
  /** In the order of the sentence. They do not overlap. */
  fillers: Filler[];
}

/** Lays a sentence's frame out. Throws an `InputError` if its fillers overlap, or lack words. */
export function layOut({ words, typed, frame, file, line }: LabelledSentence): Layout {
  const fail = (problem: string) => new InputError(`the binding network ${problem}`, { file, line });
  const isLabel = ({ role, span, frame }: Binding) => role === ACTION && !span && !frame;
  const placed = frame.filter((binding) => !isLabel(binding));
  const spans: Span[] = [];
  for (const { span, role, filler } of inSentenceOrder(allBindings(placed))) {
    if (!span) throw fail(`needs words for "${filler}", the filler of ${role}`);
    const last = spans.at(-1);
    if (span.start === last?.start && span.end === last.end) continue;
    if (last && span.start < last.end) throw fail(`cannot learn fillers that overlap: "${filler}"`);
    spans.push(span);
  }
  return {
    words,
    ...typed && { typed },
    label: frame.filter(isLabel).map(({ filler }) => filler).sort().join(AND),
    fillers: linked(placed, new Map(spans.map(({ start }, at) => [start, at]))),
  };
}

/** The fillers, given the index of each by its first word. Breadth first, so that the outermost frame owns a filler. */
function linked(frame: Frame, indices: ReadonlyMap<number, number>): Filler[] {
  const indexOf = (binding?: Binding) => binding ? indices.get(binding.span!.start)! : NOWHERE;
  const action = indexOf(only(frame.filter(({ role }) => role === ACTION)));
  const fillers = Array<Filler>(indices.size);
  const queue = [{ frame, head: action }];
  for (const { frame, head: own } of queue) {
    let [previous, reached] = ["", -1];
    for (const binding of frame) {
      const { role, span, marker = "" } = binding;
      const at = indexOf(binding);
      const head = at === action && own === action ? NOWHERE : own;
      const follows = role !== ACTION && at < reached ? previous : "";
      if (role !== ACTION) [previous, reached] = [role, Math.max(reached, at)];
      const filler = fillers[at] ??= {
        start: span!.start,
        end: span!.end,
        role,
        follows,
        marker,
        head,
        borrowed: [],
      };
      if (binding.frame) queue.push({ frame: binding.frame, head: at });
      if (head === at) continue;
      const link = filler.head === head ? filler : fillers[head].borrowed.find((one) => one.at === at);
      if (link) link.role = [...new Set([...link.role.split(AND), role])].sort().join(AND);
      else fillers[head].borrowed.push({ at, role, follows });
    }
  }
  for (const { borrowed } of fillers) borrowed.sort((a, b) => b.at - a.at);
  return fillers;
}

/** The index of the filler that stands for the outermost frame, if one does. */
export function actionOf(fillers: readonly Filler[]): number {
  const action = only(
    fillers.filter(({ role, head }) => head === NOWHERE && role.split(AND).includes(ACTION)),
  );
  return action ? fillers.indexOf(action) : NOWHERE;
}

/** Whether the filler `inner` is `outer`, or lies in its frame at any depth. */
export function isWithin(fillers: readonly Filler[], inner: number, outer: number): boolean {
  while (inner !== outer && inner !== NOWHERE) inner = fillers[inner].head;
  return inner === outer;
}

/** A filler that stands `by` so many words later, among fillers that are numbered anew. Some of those may merge. */
export function moved(filler: Filler, by: number, renumber: (index: number) => number): Filler {
  const { start, end, head } = filler;
  const borrowed = filler.borrowed.map((link) => ({ ...link, at: renumber(link.at) }))
    .filter(({ at }, nth, all) => at !== all[nth - 1]?.at);
  return { ...filler, start: start + by, end: end + by, head: renumber(head), borrowed };
}

/** Undoes `layOut`, apart from the label. `describe` gives the text and confidence of a filler in a role. */
export function toFrame(
  fillers: readonly Filler[],
  describe: (index: number, role: string) => Pick<Binding, "filler" | "confidence">,
): Frame {
  const action = actionOf(fillers);
  const members = new Map(
    [NOWHERE, ...fillers.keys()].map((head): [number, Filler["borrowed"]] => [head, []]),
  );
  fillers.forEach(({ head, role, follows }, at) =>
    members.get(head === action ? NOWHERE : head)!.push({ at, role, follows })
  );
  let room = MOST_COPIED * fillers.length;
  const open = new Set([action]);
  // A borrowed filler brings its frame along, unless this lies in that frame, or an Action has it already.
  const frameOf = (head: number, isCopy: boolean): Frame => {
    const borrowed = fillers[head]?.borrowed ?? [];
    open.add(head);
    const frame = inWrittenOrder([...members.get(head)!, ...borrowed]).flatMap((link) => {
      const { start, end, marker, role } = fillers[link.at];
      const copies = isCopy || borrowed.includes(link);
      const isBare = open.has(link.at) || copies && (role === ACTION || room-- <= 0);
      const frame = isBare ? [] : frameOf(link.at, copies);
      const rest = { span: { start, end }, ...marker && { marker }, ...frame.length > 0 && { frame } };
      return link.role.split(AND).map((role) => ({ role, ...describe(link.at, role), ...rest }));
    });
    open.delete(head);
    return frame;
  };
  return frameOf(NOWHERE, false);
}

/** In the order of the sentence, but each that `follows` a role of the frame after it. */
function inWrittenOrder(links: Filler["borrowed"]): Filler["borrowed"] {
  links.sort((a, b) => a.at - b.at);
  for (const link of links.filter(({ follows }) => follows).reverse()) {
    const place = links.findLastIndex((one) => one !== link && one.role.split(AND).includes(link.follows));
    const from = links.indexOf(link);
    if (place >= 0) links.splice(place + +(place < from), 0, ...links.splice(from, 1));
  }
  return links;
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}
