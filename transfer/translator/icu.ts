// ICU messages with `plural` or `select`. The text around a choice is one message, and each of its branches another.
import {
  isLiteralElement,
  isPluralElement,
  isPoundElement,
  isSelectElement,
  type MessageFormatElement,
  parse,
  type PluralElement,
  type SelectElement,
} from "npm:@formatjs/icu-messageformat-parser@3.5.23";
import { pluralCategoriesOf, pluralFormOf } from "./plurals.ts";

const CHOICE = /\{\s*[^\s{},]+\s*,\s*(?:plural|select|selectordinal)\s*,/;
const ARGUMENT = /(\{[#@]\d+\})/;

/** A run of text in an ICU message, with a placeholder for each argument: `{#0}` for a count, and else `{@0}`. */
export interface IcuText {
  text: string;
  /** The selectors of the branches that it lies in. */
  path: string;
  /** The plural form that it is for, if it lies in a plural branch. */
  form?: number;
}

/** Whether a message has an ICU choice. Simple arguments need no parser. */
export function isIcu(text: string): boolean {
  return CHOICE.test(text);
}

/**
 * An ICU message with each run of text replaced, or nothing if it is malformed. If `locale` is a known language, each
 * plural gets a branch for each of its categories, from the same branch or else from `other`.
 */
export function rewriteIcu(
  message: string,
  locale: string | undefined,
  change: (text: IcuText) => string,
): string | undefined {
  const branchesOf = (choice: PluralElement | SelectElement) => {
    const own = Object.keys(choice.options);
    const categories = isPluralElement(choice) && pluralCategoriesOf(locale, choice.pluralType);
    return categories ? [...own.filter((selector) => selector.startsWith("=")), ...categories] : own;
  };
  const rewrite = (
    elements: MessageFormatElement[],
    path: string,
    form?: number,
    isCounted = false,
  ): string => {
    const argumentOf = (element: MessageFormatElement): string => {
      if (isPoundElement(element)) return "#";
      const typed = message.slice(element.location!.start.offset, element.location!.end.offset);
      if (!isPluralElement(element) && !isSelectElement(element)) return typed;
      const isPlural = isPluralElement(element);
      const branches = branchesOf(element).map((selector) => {
        const { value } = element.options[selector] ?? element.options.other;
        const own = isPlural && element.pluralType === "cardinal" ? pluralFormOf(locale, selector) : form;
        return `${selector} {${rewrite(value, `${path}${element.value}:${selector} `, own, isPlural)}}`;
      });
      return `${/^[^,]*,[^,]*,\s*(?:offset:\s*\d+\s*)?/.exec(typed)![0]}${branches.join(" ")}}`;
    };
    const others: MessageFormatElement[] = elements.filter((element) => !isLiteralElement(element));
    const text = elements.map((element) =>
      isLiteralElement(element)
        ? element.value
        : `{${isPoundElement(element) ? "#" : "@"}${others.indexOf(element)}}`
    ).join("");
    const written = others.map(argumentOf);
    const changed = /\p{L}/u.test(text) ? change({ text, path, form }) : text;
    return changed.split(ARGUMENT).map((part, at) =>
      at % 2 === 1 ? written[Number(part.slice(2, -1))] ?? "" : escaped(part, isCounted)
    ).join("");
  };
  const elements = parsed(message);
  return elements && rewrite(elements, "");
}

function parsed(message: string): MessageFormatElement[] | undefined {
  try {
    return parse(message, { captureLocation: true, ignoreTag: true, shouldParseSkeletons: false });
  } catch {
    return undefined;
  }
}

/** An apostrophe starts a quotation only before a sign of the syntax, so elsewhere it may stay single. */
function escaped(text: string, isCounted: boolean): string {
  return text.replace(/'(?=['{}#<>|]|$)|(?<=['{}#])'/g, "''").replace(
    isCounted ? /[{}#]+/g : /[{}]+/g,
    "'$&'",
  );
}
