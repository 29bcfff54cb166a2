// The texts of an Android resource file, as the resource compiler reads them, and how a text is written there.
import { InputError } from "../../text/input_error.ts";
import { type NamedText, REMARK } from "./document.ts";
import { lineFinder } from "./edits.ts";
import { Codes, escapeMarkup } from "./inline.ts";
import { childrenOf, contentOf, nameOf, rootOf, tagsOf, XmlElement, XmlText } from "./xml.ts";

/** A `string`, a `string-array` or a `plurals`. */
export interface Resource {
  element: XmlElement;
  line: number;
  /** Its sort, name and product. */
  key: string;
  /** The elements that hold its texts. */
  items: XmlElement[];
  isTranslatable: boolean;
  /** Whether the comment before it says that it awaits review. */
  isDraft: boolean;
}

/** The root and its resources by their keys. Throws an `InputError` if the text is not such a file. */
export function readResources(document: NamedText): { root: XmlElement; resources: Map<string, Resource> } {
  const [root, lineOf] = [rootOf(document), lineFinder(document.text)];
  const refuse = (reason: string, { start }: XmlElement) =>
    new InputError(reason, { file: document.file, line: lineOf(start) });
  if (root.name !== "resources") throw refuse("an XML file, but neither Android's resources nor XLIFF", root);
  const resources = childrenOf(root).flatMap((element, at, all): Resource[] => {
    if (!["string", "string-array", "plurals"].includes(element.name)) return [];
    const { name, product = "default" } = element.attributes;
    if (!name) throw refuse(`the ${element.name} has no name`, element);
    const items = element.name === "string" ? [element] : childrenOf(element, "item");
    const unnamed = element.name === "plurals" && items.find(({ attributes }) => !attributes.quantity);
    if (unnamed) throw refuse("the item has no quantity", unnamed);
    return [{
      element,
      line: lineOf(element.start),
      key: `${element.name} ${name} ${product}`,
      items,
      isTranslatable: [root, element].every(({ attributes }) => attributes.translatable !== "false"),
      isDraft: document.text.slice(all[at - 1]?.end ?? root.start, element.start).includes(`<!-- ${REMARK}`),
    }];
  });
  return { root, resources: new Map(resources.map((resource) => [resource.key, resource])) };
}

/** What an element says. A reference to another resource says nothing. */
export function textOf(text: string, item: XmlElement, codes: Codes): string {
  if (/^\s*[@?][\w*+:./-]+\s*$/.test(item.text)) return "";
  let isQuoted = false;
  // White space outside quotes is marked, since at the edges it is dropped.
  const unescaped = (typed: string) =>
    typed.replace(/\\u([\da-fA-F]{4})|\\([^])|"|[ \t\n]+/g, (found, code?: string, sign?: string) => {
      if (code) return String.fromCharCode(parseInt(code, 16));
      if (sign) return sign === "n" ? "\n" : sign === "t" ? "\t" : sign;
      if (found !== '"') return isQuoted ? found : "\0";
      isQuoted = !isQuoted;
      return "";
    });
  const inside = ({ children }: XmlElement): string =>
    children.map((node) => {
      if (node instanceof XmlText) return codes.text(unescaped(node.text));
      if (!(node instanceof XmlElement)) return "";
      return nameOf(node) === "g" || !node.text.trim()
        ? codes.lone(node.text.trim() || node.name, text.slice(node.start, node.end))
        : codes.around(node.name, tagsOf(text, node), () => inside(node));
    }).join("");
  return inside(item).split("\0").filter(Boolean).join(" ");
}

/** A translation as the content of an element like `item`. */
export function contentFor(text: string, item: XmlElement, codes: Codes, translation: string): string {
  const escaped = translation.replace(/[\\'"]|^[@?]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\t", "\\t")
    .replace(/^ | $|(?<= ) |\p{Cc}/gu, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const { start, end } = contentOf(text, item);
  const isData = /^\s*<!\[CDATA\[/.test(text.slice(start, end)) && !/<\/?\d|\]\]>/.test(escaped);
  return isData ? `<![CDATA[${escaped}]]>` : codes.written(escaped, escapeMarkup);
}
