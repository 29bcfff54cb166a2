// A bare `deno test` grants no permissions, and must pass: tests that need some are then reported as ignored.

/** Whether tests may use files, the environment, processes and OpenBLAS, as under `deno task test`. */
export const permitted = (["read", "write", "env", "run", "ffi"] as const)
  .every((name) => Deno.permissions.querySync({ name }).state === "granted");

/** Declares a test that needs permissions, and that also runs only if `when` holds. */
export function systemTest(
  name: string,
  fn: (context: Deno.TestContext) => void | Promise<void>,
  when = true,
) {
  Deno.test({ name, fn, ignore: !permitted || !when });
}

/** An environment variable, or undefined where it may not be read. */
export function environment(name: string) {
  return permitted ? Deno.env.get(name) : undefined;
}

/** Declares a test that trains for many seconds. `deno task test` runs it, and a bare `deno test` stays quick. */
export function longTest(name: string, fn: () => Promise<void>) {
  systemTest(name, fn);
}
