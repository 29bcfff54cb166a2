// The scripts that the playground writes.

/** Runs a script, and gives what it prints. */
export async function printedBy(script: string): Promise<unknown[]> {
  const text = script.replace("./mod.ts", import.meta.resolve("../../core.ts")).replaceAll(
    "console.log(",
    "printed.push(",
  );
  return (await import(`data:text/javascript,${encodeURIComponent(`export const printed = [];\n${text}`)}`))
    .printed;
}
