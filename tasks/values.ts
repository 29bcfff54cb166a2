// The language of values that a call names.
import { lacksOf } from "../roles/values/languages.ts";
import { warn } from "./terminal.ts";

/** Tells the user what is not read in the language of `--values`. */
export function warnOfLacks(code = ""): void {
  const lacks = lacksOf(code);
  if (lacks) warn(lacks);
}
