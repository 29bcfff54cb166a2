// The manual's pages, as tests read them.

/** A page's code blocks in one language. */
export function blocksOf(page: string, language: string) {
  return [...page.matchAll(new RegExp("^```" + language + "\n([^]*?)^```", "gm"))].map((match) => match[1]);
}
