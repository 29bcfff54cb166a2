// Places in a text. Each is the number of characters before it that are not white space, so that spacing does not matter.

/** The places at which a target word starts and ends, and those of the source word that it comes from, if any. */
export interface Link {
  target: [from: number, to: number];
  source?: [from: number, to: number];
}

/** The place at the end of a text. */
export function placeOf(text: string): number {
  return text.replace(/\s+/g, "").length;
}

/** The places at which each of a text's tokens starts and ends. */
export function placesOf(tokens: readonly { text: string }[]): [from: number, to: number][] {
  let reached = 0;
  return tokens.map(({ text }) => [reached, reached += placeOf(text)]);
}
