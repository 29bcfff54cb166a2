// The mark of a menu's access key, as in `_Save`, `&Save` and `Rena_me`. It comes off, and goes back on as the pairs do it.
import * as v from "npm:valibot@1.6.0";
import { isUnspaced, keyOf, STAND_IN } from "../../languages/plain/tokens.ts";
import { commonest } from "../../text/counting.ts";
import { syntaxIn } from "./syntax.ts";

/** How a corpus writes access keys, as a model file holds it. */
export const KeyStyleSchema = v.object({
  /** Whether its sources have any. */
  used: v.boolean(),
  /** What goes between a translation and its key, if that is put after it in brackets. */
  beforeBrackets: v.optional(v.string()),
});

/** How a corpus writes access keys. */
export type KeyStyle = v.InferOutput<typeof KeyStyleSchema>;

/** An access key, and what marks it. */
export interface AccessKey {
  mark: string;
  letter: string;
}

const MARKED_WORD = /(?<![\p{L}\p{N}_&])([\p{L}\p{N}]*)([_&])([\p{L}\p{N}]+)(?![\p{L}\p{N}_&;])/gu;
const IN_BRACKETS = /(\s?)[(（]([_&])([A-Za-z\d])[)）]/;

/** Takes off a message's access key, if it has just one. `knows` tells a marked word from an identifier. */
export function withoutKey(
  text: string,
  { used }: KeyStyle,
  knows: (word: string) => boolean,
): { text: string; key?: AccessKey } {
  if (!/[_&]/.test(text)) return { text };
  const bracketed = IN_BRACKETS.exec(text);
  if (bracketed) {
    return { text: text.replace(IN_BRACKETS, ""), key: { mark: bracketed[2], letter: bracketed[3] } };
  }
  const syntax = syntaxIn(text);
  const found = [...text.matchAll(MARKED_WORD)].filter(({ 0: word, 1: before, 3: after, index }) => {
    const end = index + word.length;
    if (syntax.some(([from, to]) => from < end && to > index && (from < index || to > end))) return false;
    if (!before) return true;
    const [isKnown, areWords] = [
      knows(keyOf(before + after)),
      [before, after].every((half) => half.length > 2 && knows(keyOf(half))),
    ];
    if (/^\p{Lu}\p{Ll}+$/u.test(before + after)) return isKnown || used || !areWords;
    return isKnown && (used || (/^\p{Ll}+$/u.test(before + after) && !areWords));
  });
  if (found.length !== 1) return { text };
  const [{ 1: before, 2: mark, 3: [letter], index }] = found;
  const at = index + before.length;
  return { text: text.slice(0, at) + text.slice(at + 1), key: { mark, letter } };
}

/** A translation from the pairs, without the access key that its source had. */
export function withoutTargetKey(text: string, { mark }: AccessKey): string {
  return text.replace(
    IN_BRACKETS.test(text) ? IN_BRACKETS : new RegExp(`${mark}(?=[\\p{L}\\p{N}])(?!\\w+;)`, "u"),
    "",
  );
}

/** Learns from the pairs whose sources start a word with a mark. */
export function learnKeyStyle(pairs: readonly { source: string; target: string }[]): KeyStyle {
  const marked = pairs.filter(({ source }) => /(?<!\S)[_&]\p{L}+(?![\p{L}\p{N}_;])/u.test(source));
  const spaces = marked.flatMap(({ target }) => IN_BRACKETS.exec(target)?.[1] ?? []);
  return {
    used: marked.length > pairs.length / 200,
    ...spaces.length > marked.length / 2 && { beforeBrackets: commonest(spaces) },
  };
}

/** A translation, still with its stand-ins, with an access key: the source's own if it has that letter. */
export function withKey(
  text: string,
  { mark, letter }: AccessKey,
  { used, beforeBrackets }: KeyStyle,
): string {
  const letters = [...text.matchAll(new RegExp(`${STAND_IN}|<\\/?\\w+>|([\\p{L}\\p{N}])`, "gu"))].filter((
    found,
  ) => found[1]);
  const cannotBeTyped = ([own]: string[]) => isUnspaced(own) || /\p{sc=Hangul}/u.test(own);
  if (beforeBrackets !== undefined || letters.length === 0 || (!used && letters.some(cannotBeTyped))) {
    return text.replace(
      /(?:\s?(?:\.{3}|[…:：]))?$/,
      (end) => `${beforeBrackets ?? ""}(${mark}${letter.toUpperCase()})${end}`,
    );
  }
  const same = letters.filter(([own]) => keyOf(own) === keyOf(letter));
  const { index } = same.find(({ index }) => !/\p{L}/u.test(text[index - 1] ?? "")) ?? same[0] ?? letters[0];
  return text.slice(0, index) + mark + text.slice(index);
}
