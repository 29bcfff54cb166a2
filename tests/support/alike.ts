import { assertAlmostEquals, assertEquals } from "@std/assert";

/** Asserts that two JSON values are equal, but for numbers that differ by no more than `tolerance`. */
export function assertAlike(actual: unknown, expected: unknown, tolerance: number): void {
  const numbers: number[][] = [[], []];
  const [a, b] = [actual, expected].map((value, side) =>
    JSON.stringify(value, (_, part) => typeof part === "number" ? numbers[side].push(part) : part, 1)
  );
  assertEquals(a, b);
  numbers[0].forEach((number, at) => assertAlmostEquals(number, numbers[1][at], tolerance));
}
