// A JSON file of messages, as i18next and FormatJS have it: what is text in it, and which keys are one plural.
import {
  type MemberNode,
  type ObjectNode,
  parse,
  type StringNode,
  type ValueNode,
} from "npm:@humanwhocodes/momoa@3.3.15";
import { InputError } from "../../text/input_error.ts";
import type { NamedText } from "./document.ts";

export type { MemberNode, ObjectNode, StringNode, ValueNode };

/** Keys such as `file_one` and `file_other`, which i18next takes for the forms of `file`. */
export interface Plural {
  /** What comes before the category. */
  stem: string;
  type: Intl.PluralRuleType;
  /** The texts by their categories. */
  texts: Map<string, string>;
}

const DEEPEST = 100;
/** The parser's names for signs. */
const SIGNS: Record<string, string> = {
  LBrace: "{",
  RBrace: "}",
  LBracket: "[",
  RBracket: "]",
  Comma: ",",
  Colon: ":",
};
const PLURAL_KEY = /^(.+_)(zero|one|two|few|many|other)$/s;

/** The outermost object. Comments are allowed. Throws an `InputError` with the line if the text is not such JSON. */
export function objectOf({ text, file }: NamedText): ObjectNode {
  let body: ValueNode;
  try {
    body = parse(text, { mode: "jsonc" }).body;
  } catch (error) {
    if (error instanceof RangeError) throw new InputError("is nested too deeply", { file });
    const { message, line } = error as Error & { line?: number };
    const reason = message.replace(/( found)?\.? \(\d+:\d+\)$/, "").replace(
      /(?<=token )\w+/,
      (name) => SIGNS[name] ?? name,
    );
    throw new InputError(`not JSON: ${reason}`, { file, line });
  }
  if (body.type !== "Object") {
    throw new InputError("expected an object of keys and their messages", {
      file,
      line: body.loc.start.line,
    });
  }
  let level: ValueNode[] = [body];
  for (let depth = 0; depth < DEEPEST; depth++) level = level.flatMap(valuesIn);
  if (level.length > 0) throw new InputError("is nested too deeply", { file });
  return body;
}

/** An object's members by their keys. Of two with one key the later counts, as for `JSON.parse`. */
export function membersOf(object: ValueNode | undefined): Map<string, MemberNode> {
  const members = object?.type === "Object" ? object.members : [];
  return new Map(members.map((member) => [(member.name as StringNode).value, member]));
}

/** The text of a message: a string, or the `defaultMessage` of what FormatJS extracts. */
export function textNodeOf(value: ValueNode | undefined): StringNode | undefined {
  const own = membersOf(value).get("defaultMessage")?.value ?? value;
  return own?.type === "String" ? own : undefined;
}

/** The texts of a message, or of all those in a list. */
export function textNodesOf(value: ValueNode): StringNode[] {
  const own = textNodeOf(value);
  return own ? [own] : valuesIn(value).flatMap(textNodesOf);
}

/** The plural that each key belongs to, if any. A lone `_other` is one only if it has the count. */
export function pluralsIn(members: ReadonlyMap<string, MemberNode>): Map<string, Plural> {
  const plurals = new Map<string, Plural>();
  for (const [key, { value }] of members) {
    const [, stem, category] = PLURAL_KEY.exec(key) ?? [];
    if (!stem || value.type !== "String") continue;
    if (!plurals.has(stem)) {
      plurals.set(stem, {
        stem,
        type: stem.endsWith("_ordinal_") ? "ordinal" : "cardinal",
        texts: new Map(),
      });
    }
    plurals.get(stem)!.texts.set(category, value.value);
  }
  const whole = [...plurals.values()].filter(({ texts }) =>
    texts.has("other") && (texts.size > 1 || /\{\{\s*count\b/.test(texts.get("other")!))
  );
  return new Map(
    whole.flatMap((plural) => [...plural.texts.keys()].map((own) => [plural.stem + own, plural])),
  );
}

function valuesIn(value: ValueNode): ValueNode[] {
  const parts = value.type === "Object" ? value.members : value.type === "Array" ? value.elements : [];
  return parts.map((part) => part.value);
}
