// Cutting a filler out of one sentence, with all that lies in its frame, and putting it into another.
import { NOWHERE } from "../../nets/layers/pointer.ts";
import { MAX_WORDS, wordKey } from "../../text/words.ts";
import type { Span } from "../frame.ts";
import { type Filler, isWithin, type Layout, moved } from "./layout.ts";

/** A filler with its frame: an unbroken run of a sentence's fillers, and of its words. */
export interface Phrase extends Span {
  layout: Layout;
  /** The filler that heads it. */
  top: number;
  firstFiller: number;
  fillerCount: number;
}

/**
 * The phrase that a filler heads, with any of the `articles` that stands just before it. There is none if
 * another filler interrupts it, or if it borrows from outside.
 */
export function phraseAt(layout: Layout, top: number, articles: ReadonlySet<string>): Phrase | undefined {
  const { words, fillers } = layout;
  const members: number[] = [];
  for (let i = 0; i < fillers.length; i++) if (isWithin(fillers, i, top)) members.push(i);
  const [firstFiller, last] = [members[0], members.at(-1)!];
  const staysInside = ({ borrowed }: Filler) => borrowed.every(({ at }) => at >= firstFiller && at <= last);
  const isUnbroken = members.length === last - firstFiller + 1;
  if (!isUnbroken || !members.every((i) => staysInside(fillers[i]))) return undefined;
  let { start } = fillers[firstFiller];
  const isFree = articles.size > 0 && start > (firstFiller > 0 ? fillers[firstFiller - 1].end : 0);
  if (isFree && articles.has(wordKey(words[start - 1]))) start--;
  return { layout, top, firstFiller, fillerCount: members.length, start, end: fillers[last].end };
}

/** The sentence of `host` with `guest` in its place and its role, unless that would be too long. */
export function replacePhrase(host: Phrase, guest: Phrase): Layout {
  const { words, fillers, label } = host.layout;
  const addedWords = guest.end - guest.start - (host.end - host.start);
  if (words.length + addedWords > MAX_WORDS) return host.layout;
  const after = host.firstFiller + host.fillerCount;
  const fromGuest = (index: number) =>
    index === NOWHERE ? index : index - guest.firstFiller + host.firstFiller;
  const fromHost = (index: number) => {
    if (index < host.firstFiller) return index;
    return index < after ? fromGuest(guest.top) : index + guest.fillerCount - host.fillerCount;
  };
  const inserted = guest.layout.fillers.slice(guest.firstFiller, guest.firstFiller + guest.fillerCount)
    .map((filler) => moved(filler, host.start - guest.start, fromGuest));
  const top = inserted[guest.top - guest.firstFiller];
  const { role, follows, marker, head } = fillers[host.top];
  Object.assign(top, { formerRole: top.role, role, follows, head: fromHost(head) });
  // A marker comes from a article if there is one, and otherwise from words that stay where they are.
  if (!hasArticle(host) && !hasArticle(guest)) top.marker = marker;
  return {
    label,
    words: words.toSpliced(
      host.start,
      host.end - host.start,
      ...guest.layout.words.slice(guest.start, guest.end),
    ),
    fillers: [
      ...fillers.slice(0, host.firstFiller).map((filler) => moved(filler, 0, fromHost)),
      ...inserted,
      ...fillers.slice(after).map((filler) => moved(filler, addedWords, fromHost)),
    ],
  };
}

/** Whether a phrase starts with a article word. */
export function hasArticle({ layout, start, firstFiller }: Phrase): boolean {
  return start < layout.fillers[firstFiller].start;
}
