// A frame laid out along its sentence: each filler at its words, pointing at the filler whose frame it is in.
import { NOWHERE } from "../../nets/layers/pointer.ts";
import { InputError } from "../../text/input_error.ts";
import {
  ACTION,
  type Binding,
  type Frame,
  inSentenceOrder,
  type LabelledSentence,
  type Span,
  type TypedText,
} from "../frame.ts";

/** Joins the roles of words that have several in one frame, and the labels of a sentence that has several. */
export const AND = "\n";

/** Words that fill a role. `head` and `borrowed` count fillers from the start of the sentence. */
export interface Filler extends Span {
  role: string;
  marker: string;
  /** The filler whose frame it is in. The sentence's Action stands for the outermost frame. */
  head: number;
  /** A filler of another frame that has a role in this one's too, as the subject of "wanted to eat" does. */
  borrowed: number;
  /** The role that the borrowed filler has here. */
  borrowedAs: string;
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

/** The binding that a stretch of words belongs to, with all the roles that those words have in its frame. */
interface Placed {
  binding: Binding;
  role: string;
  head?: Binding;
  borrows?: Binding;
}

/** Lays a sentence's frame out. Throws an `InputError` for a frame that has no such form. */
export function layOut({ words, typed, frame, file, line }: LabelledSentence): Layout {
  const fail = (problem: string) => new InputError(`the binding network ${problem}`, { file, line });
  const isLabel = ({ role, span, frame }: Binding) => role === ACTION && !span && !frame;
  const placed = placeBindings(frame.filter((binding) => !isLabel(binding)), fail);
  const starts = [...placed.keys()].sort((a, b) => a - b);
  const indexOf = (binding?: Binding) => binding ? starts.indexOf(binding.span!.start) : NOWHERE;
  const fillers = starts.map((start, i): Filler => {
    const { binding: { span, marker = "", filler }, role, head, borrows } = placed.get(start)!;
    if (span!.end > starts[i + 1]) throw fail(`cannot learn fillers that overlap: "${filler}"`);
    const borrowed = indexOf(borrows) === i ? NOWHERE : indexOf(borrows);
    const borrowedAs = borrowed === NOWHERE ? "" : borrows!.role;
    return { start, end: span!.end, role, marker, head: indexOf(head), borrowed, borrowedAs };
  });
  return {
    words,
    ...typed && { typed },
    label: frame.filter(isLabel).map(({ filler }) => filler).sort().join(AND),
    fillers,
  };
}

/** Places bindings by their first words: breadth first, so that words go to the outermost frame that has them. */
function placeBindings(frame: Frame, fail: (problem: string) => InputError): Map<number, Placed> {
  const action = only(frame.filter(({ role }) => role === ACTION));
  const placed = new Map<number, Placed>();
  const queue = frame.map((binding) => ({ binding, head: binding === action ? undefined : action }));
  for (const { binding, head } of queue) {
    const { span, role, filler } = binding;
    if (!span) throw fail(`needs words for "${filler}", the filler of ${role}`);
    const first = placed.get(span.start);
    if (!first) {
      placed.set(span.start, { binding, role, head });
      for (const part of binding.frame ?? []) queue.push({ binding: part, head: binding });
      continue;
    }
    if (first.binding.span!.end !== span.end) throw fail(`cannot learn fillers that overlap: "${filler}"`);
    const inSameFrame = first.head === head || !head || (first.binding === action && head === action);
    if (inSameFrame) first.role = [...first.role.split(AND), role].sort().join(AND);
    else {
      const borrower = placed.get(head.span!.start)!;
      if (borrower.borrows) throw fail(`lets "${head.filler}" share only one filler with other frames`);
      borrower.borrows = binding;
    }
  }
  return placed;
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

/** Undoes `layOut`, apart from the label. `describe` gives the text and confidence of a filler in a role. */
export function toFrame(
  fillers: readonly Filler[],
  describe: (index: number, role: string) => Pick<Binding, "filler" | "confidence">,
): Frame {
  const action = actionOf(fillers);
  const members = new Map<number, number[]>([[NOWHERE, []]]);
  fillers.forEach((_, i) => members.set(i, []));
  fillers.forEach(({ head }, i) => members.get(head === action ? NOWHERE : head)!.push(i));
  const bind = (index: number, roles: string, frame: Frame): Frame => {
    const { start, end, marker } = fillers[index];
    const rest = { span: { start, end }, ...marker && { marker }, ...frame.length > 0 && { frame } };
    return roles.split(AND).map((role) => ({ role, ...describe(index, role), ...rest }));
  };
  // A borrowed filler brings its frame along, but nothing that this borrows in turn, so copies cannot multiply.
  const frameOf = (head: number, borrowing: boolean): Frame => {
    const frame = members.get(head)!.flatMap((i) => bind(i, fillers[i].role, frameOf(i, borrowing)));
    const { borrowed = NOWHERE, borrowedAs = "" } = fillers[head] ?? {};
    if (!borrowing || borrowed === NOWHERE || head === action) return frame;
    const own = isWithin(fillers, head, borrowed) ? [] : frameOf(borrowed, false);
    return inSentenceOrder([...frame, ...bind(borrowed, borrowedAs, own)]);
  };
  return frameOf(NOWHERE, true);
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}
