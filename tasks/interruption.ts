// Ctrl-C and SIGTERM, for the commands that have something to finish first.

/** The signals, with the exit code that a shell gives a process ended by each. Windows has no SIGTERM. */
const SIGNALS: [Deno.Signal, number][] = Deno.build.os === "windows"
  ? [["SIGINT", 130]]
  : [["SIGINT", 130], ["SIGTERM", 143]];

/** Training was ended by a signal, and what it had is saved. */
export class Interruption extends Error {
  override name = "Interruption";

  constructor(message: string, readonly exitCode: number) {
    super(message);
  }
}

/** Runs `action`, during which a signal does not end the program but aborts `signal`, with the exit code as reason. */
export async function untilSignal<Result>(action: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const control = new AbortController();
  const listeners = SIGNALS.map(([signal, exitCode]) => [signal, () => control.abort(exitCode)] as const);
  for (const [signal, listener] of listeners) Deno.addSignalListener(signal, listener);
  try {
    return await action(control.signal);
  } finally {
    for (const [signal, listener] of listeners) Deno.removeSignalListener(signal, listener);
  }
}
