// New training sentences from parts of the old, so that a role is learned from its place and not from its words.
import { NOWHERE } from "../../nets/layers/pointer.ts";
import type { Random } from "../../nets/random.ts";
import { ACTION, type Span } from "../frame.ts";
import { MAX_WORDS, wordKey } from "../words.ts";
import { type Filler, isWithin, type Layout } from "./layout.ts";
import { T } from "./tune.ts";

/** A filler with all that lies in its frame: an unbroken run of fillers, and of words. */
interface Phrase extends Span {
  layout: Layout;
  /** The filler that heads it. */
  top: number;
  firstFiller: number;
  fillerCount: number;
}

/** Varies the sentences of a corpus. */
export class Recombiner {
  /** Fillers without a frame of their own, by role and by their words. */
  readonly #byRole = new Map<string, Phrase[]>();
  readonly #byWords = new Map<string, Phrase[]>();
  /** Phrases of several fillers, by `graftKey`. */
  readonly #grafts = new Map<string, Phrase[]>();

  constructor(layouts: readonly Layout[], nested: boolean) {
    const file = (shelf: Map<string, Phrase[]>, key: string, phrase: Phrase) =>
      shelf.get(key)?.push(phrase) ?? shelf.set(key, [phrase]);
    for (const layout of layouts) {
      layout.fillers.forEach(({ role }, top) => {
        const phrase = phraseAt(layout, top);
        if (phrase && phrase.fillerCount > 1 && nested) file(this.#grafts, graftKey(phrase), phrase);
        if (phrase?.fillerCount !== 1 || role === ACTION) return;
        file(this.#byRole, roleKey(phrase), phrase);
        file(this.#byWords, wordsKey(phrase), phrase);
      });
    }
  }

  /** The sentence as it is, or a variation of it. */
  vary(layout: Layout, random: Random): Layout {
    const pick = (phrases: readonly Phrase[] = []) => phrases.at(random.below(phrases.length));
    if (this.#grafts.size > 0 && random.uniform() < T.graft) {
      let from = 0, count = layout.fillers.length;
      do {
        const host = phraseAt(layout, from + random.below(count));
        const graft = host && pick(this.#grafts.get(graftKey(host)));
        if (!graft) continue;
        layout = replace(host, graft);
        [from, count] = [host.firstFiller, graft.fillerCount];
      } while (random.uniform() < T.again);
    }
    for (let top = 0; top < layout.fillers.length; top++) {
      const host = random.uniform() < T.swap ? phraseAt(layout, top) : undefined;
      if (host?.fillerCount !== 1 || layout.fillers[top].role === ACTION) continue;
      const twin = random.uniform() < T.cross ? pick(this.#byWords.get(wordsKey(host))) ?? host : host;
      const other = pick(this.#byRole.get(roleKey(twin)));
      if (other) layout = replace(host, other);
    }
    return layout;
  }
}

/** The phrase that a filler heads, unless another filler interrupts it or it borrows from outside. */
function phraseAt(layout: Layout, top: number): Phrase | undefined {
  const { fillers } = layout;
  const members = [...fillers.keys()].filter((i) => isWithin(fillers, i, top));
  const [firstFiller, last] = [members[0], members.at(-1)!];
  const isClosed = members.length === last + 1 - firstFiller &&
    members.every((i) => fillers[i].borrowed === NOWHERE || members.includes(fillers[i].borrowed));
  if (!isClosed) return undefined;
  return {
    layout,
    top,
    firstFiller,
    fillerCount: members.length,
    start: fillers[firstFiller].start,
    end: fillers[last].end,
  };
}

/** Fillers stay under their own label: a "book" is rated, but it is not what one finds the showtimes of. */
function roleKey({ layout: { label, fillers }, top }: Phrase): string {
  return `${label}\t${fillers[top].role}`;
}

function wordsKey(phrase: Phrase): string {
  return `${phrase.layout.label}\t${headWords(phrase)}`;
}

function headWords({ layout: { words, fillers }, top }: Phrase): string {
  return wordKey(words.slice(fillers[top].start, fillers[top].end).join(" "));
}

/** The word that gives the first filler its marker may lie just outside a phrase, so markers must agree there. */
function graftKey(phrase: Phrase): string {
  const { layout, top, firstFiller } = phrase;
  return `${headWords(phrase)}\t${top === firstFiller ? "" : `-${layout.fillers[firstFiller].marker}`}`;
}

/** Puts `guest` in the place of `host`, where its head takes over the role, marker and head of the host's. */
function replace(host: Phrase, guest: Phrase): Layout {
  const { words, fillers, label } = host.layout;
  const addedWords = guest.end - guest.start - (host.end - host.start);
  if (words.length + addedWords > MAX_WORDS) return host.layout;
  const after = host.firstFiller + host.fillerCount;
  const fromGuest = (index: number) =>
    index === NOWHERE ? index : index - guest.firstFiller + host.firstFiller;
  const fromHost = (index: number) =>
    index < host.firstFiller
      ? index
      : index < after
      ? fromGuest(guest.top)
      : index + guest.fillerCount - host.fillerCount;
  const moved = (filler: Filler, by: number, renumber: (index: number) => number): Filler => ({
    ...filler,
    start: filler.start + by,
    end: filler.end + by,
    head: renumber(filler.head),
    borrowed: renumber(filler.borrowed),
  });
  const inserted = guest.layout.fillers.slice(guest.firstFiller, guest.firstFiller + guest.fillerCount)
    .map((filler) => moved(filler, host.start - guest.start, fromGuest));
  const [top, { role, marker, head }] = [inserted[guest.top - guest.firstFiller], fillers[host.top]];
  Object.assign(top, { formerRole: top.role, role, marker, head: fromHost(head) });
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
