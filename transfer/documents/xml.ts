// XML, with the place of each tag in its text.
import { parseXml, XmlElement, XmlError, type XmlNode, XmlText } from "npm:@rgrove/parse-xml@5.0.0";
import { InputError } from "../../text/input_error.ts";
import type { NamedText } from "./document.ts";
import type { Edit } from "./edits.ts";

export { XmlElement, type XmlNode, XmlText };

/** What walks an element calls itself, and would run out of stack at some thousands. */
const DEEPEST = 200;
const START_TAG = /<(?:[^"'>]|"[^"]*"|'[^']*')*>/y;

/** The root element. Throws an `InputError` with the line if the text is not well-formed. */
export function rootOf({ text, file }: NamedText): XmlElement {
  try {
    const root = parseXml(text, { includeOffsets: true }).root!;
    let level = [root];
    for (let depth = 0; depth < DEEPEST && level.length > 0; depth++) {
      level = level.flatMap((own) => childrenOf(own));
    }
    if (level.length === 0) return root;
  } catch (error) {
    if (error instanceof XmlError) {
      const reason = `not well-formed XML: ${error.message.split(" (line")[0]}`;
      throw new InputError(reason, { file, line: error.line });
    }
    if (!(error instanceof RangeError)) throw error;
  }
  throw new InputError("its elements are nested too deeply", { file });
}

/** The name of the first element of a text that starts as XML does, without its prefix. */
export function rootNameOf(text: string): string | undefined {
  const prolog = /\s*(?:<\?[^]*?\?>|<!--[^]*?-->|<!DOCTYPE[^[>]*(?:\[[^]*?\]\s*)?>)/iy;
  let reached = 0;
  while (prolog.test(text)) reached = prolog.lastIndex;
  return /^\s*<(?:[\w.-]+:)?([\w.-]+)[\s/>]/.exec(text.slice(reached))?.[1];
}

/** An element's name without its prefix. */
export function nameOf({ name }: XmlElement): string {
  return name.slice(name.indexOf(":") + 1);
}

/** The elements in an element, or those with one of some names. */
export function childrenOf(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return (parent?.children ?? []).filter((child): child is XmlElement =>
    child instanceof XmlElement && (names.length === 0 || names.includes(nameOf(child)))
  );
}

/** Where an element's content starts and ends. That of `<a/>` is at its end. */
export function contentOf(text: string, { start, end }: XmlElement): { start: number; end: number } {
  START_TAG.lastIndex = start;
  const opened = start + START_TAG.exec(text)![0].length;
  return { start: opened, end: opened === end ? end : text.lastIndexOf("<", end - 1) };
}

/** An element's start and end tags as they were typed, or as they would be if it had both. */
export function tagsOf(text: string, element: XmlElement): [open: string, close: string] {
  const { start, end } = contentOf(text, element);
  const open = text.slice(element.start, start);
  return start === element.end
    ? [open.replace(/\s*\/>$/, ">"), `</${element.name}>`]
    : [open, text.slice(end, element.end)];
}

/** A start tag with some attributes set. The values must need no escapes. */
export function withAttributes(tag: string, attributes: Record<string, string>): string {
  const missing = new Map(Object.entries(attributes));
  const changed = tag.replace(/([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')/g, (typed, name) => {
    return missing.delete(name) ? `${name}="${attributes[name]}"` : typed;
  });
  const added = [...missing].map(([name, value]) => ` ${name}="${value}"`).join("");
  return changed.replace(/\s*\/?>$/, (end) => added + end);
}

/** The edit that sets some attributes of an element. */
export function settingOf(text: string, element: XmlElement, attributes: Record<string, string>): Edit {
  const [start, end] = [element.start, contentOf(text, element).start];
  return { start, end, text: withAttributes(text.slice(start, end), attributes) };
}
