// Stands in for the part of @std/assert that the tests import, where JSR is out of reach.
import nodeAssert from "node:assert/strict";

// `never[]` accepts an error class whatever its constructor takes.
type ErrorClass<E extends Error> = abstract new (...args: never[]) => E;

/** Fails unless `condition` is truthy. */
export function assert(condition: unknown, message?: string): asserts condition {
  nodeAssert.ok(condition, message ?? "Expected a truthy value");
}

/** Fails unless the values are deeply equal. */
export function assertEquals<T>(actual: T, expected: T, message?: string): void {
  try {
    nodeAssert.deepEqual(actual, expected);
  } catch (error) {
    if (message && error instanceof Error) error.message = `${message}\n${error.message}`;
    throw error;
  }
}

/** Fails if the values are deeply equal. */
export function assertNotEquals<T>(actual: T, expected: T, message?: string): void {
  nodeAssert.notDeepEqual(actual, expected, message ?? "Expected the values to differ");
}

/** Fails unless the numbers are within `tolerance` of each other. */
export function assertAlmostEquals(actual: number, expected: number, tolerance: number, message = ""): void {
  assert(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not within ${tolerance} of ${expected} ${message}`,
  );
}

/** Fails unless `actual` contains `expected`. */
export function assertStringIncludes(actual: string, expected: string, message = ""): void {
  assert(actual.includes(expected), `Expected "${actual}" to contain "${expected}" ${message}`);
}

/** Fails unless `actual` matches `expected`. */
export function assertMatch(actual: string, expected: RegExp, message = ""): void {
  assert(expected.test(actual), `Expected "${actual}" to match ${expected} ${message}`);
}

/** Fails unless `action` throws a `type` whose message contains `includes`. */
export function assertThrows<E extends Error>(action: () => unknown, type: ErrorClass<E>, includes = ""): E {
  try {
    action();
  } catch (error) {
    return expectError(error, type, includes);
  }
  nodeAssert.fail("Expected the function to throw");
}

/** Fails unless `action` rejects with a `type` whose message contains `includes`. */
export function assertRejects<E extends Error>(
  action: () => PromiseLike<unknown>,
  type: ErrorClass<E>,
  includes = "",
): Promise<E> {
  return Promise.resolve(action()).then(
    () => nodeAssert.fail("Expected the function to reject"),
    (error: unknown) => expectError(error, type, includes),
  );
}

function expectError<E extends Error>(error: unknown, type: ErrorClass<E>, includes: string): E {
  assert(error instanceof type, `Expected ${type.name}, got ${error instanceof Error ? error.stack : error}`);
  assertStringIncludes(error.message, includes);
  return error;
}
