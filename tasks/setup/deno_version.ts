// An older Deno fails obscurely, so this module imports nothing, and any Deno runs it. Some versions stop even earlier,
// at the first pattern under "links" in deno.json, and quote it. So that pattern matches nothing, and is this message.

/** The first Deno that runs the source. */
export const LEAST_DENO = "2.8.3";

/** What to tell the user of a Deno that is too old, or nothing. */
export function tooOld(version: string): string | undefined {
  // Not by a collator, which takes 10 ms of every command's start to set up.
  const padded = (own: string) => own.replace(/\d+/g, (number) => number.padStart(4, "0"));
  if (padded(version) >= padded(LEAST_DENO)) return undefined;
  return `deepstruct needs Deno ${LEAST_DENO} or later, and this is ${version}. ` +
    'Run "deno upgrade", or write "npx -y deno" for "deno".';
}
