// The segments of an XLIFF 1.2 or 2 file, with their inline codes as numbered tags.
import { InputError } from "../../text/input_error.ts";
import { languageCodeOf } from "../translator/plurals.ts";
import type { LanguageCodes } from "../translator/translation.ts";
import type { NamedText } from "./document.ts";
import { lineFinder } from "./edits.ts";
import { Codes } from "./inline.ts";
import { isSameLanguage } from "./locales.ts";
import { childrenOf, nameOf, rootOf, tagsOf, XmlElement, type XmlNode, XmlText } from "./xml.ts";

/** A `trans-unit` of version 1.2, or a `segment` of version 2, that is meant to be translated. */
export interface Segment {
  element: XmlElement;
  line: number;
  id?: string;
  context?: string;
  form?: number;
  /** Its `seg-source` if that is cut into sentences, and else its `source`. */
  source: XmlElement;
  target?: XmlElement;
  state: string;
  /** Each sentence that is marked in it, or else all of it, with the translation so far. */
  parts: { holder: XmlElement; source: string; codes: Codes; target: string }[];
}

/** An XLIFF file, read. */
export interface Xliff {
  isVersion2: boolean;
  codes: LanguageCodes;
  /** The elements that should name the target language, and do not. */
  unnamed: XmlElement[];
  segments: Segment[];
}

/** Codes that come in twos, side by side. */
const CLOSERS = new Map([["bpt", "ept"], ["bx", "ex"], ["sc", "ec"]]);

/** Reads the segments. Throws an `InputError` if the text is not XLIFF, or is for several target languages. */
export function readUnits(document: NamedText): Xliff {
  const { text, file } = document;
  const [root, lineOf] = [rootOf(document), lineFinder(text)];
  const refuse = (reason: string, { start }: XmlElement) =>
    new InputError(reason, { file, line: lineOf(start) });
  if (nameOf(root) !== "xliff") throw refuse("an XML file, but not XLIFF", root);
  const isVersion2 = root.attributes.version?.startsWith("2") ?? false;
  const naming = isVersion2 ? [root] : childrenOf(root, "file");
  const [source, target] = (isVersion2 ? ["srcLang", "trgLang"] : ["source-language", "target-language"]).map(
    (name) => {
      const [first, ...others] = naming.filter(({ attributes }) => attributes[name]);
      const other = others.find(({ attributes }) =>
        !isSameLanguage(attributes[name], first.attributes[name])
      );
      if (other) {
        throw refuse(
          `its ${name} is both ${first.attributes[name]} and ${other.attributes[name]}`,
          other,
        );
      }
      return languageCodeOf(first?.attributes[name]);
    },
  );

  function segmentsIn(parent: XmlElement, isWanted: boolean, keepsSpace: boolean): Segment[] {
    return childrenOf(parent, "file", "body", "group", "unit", "trans-unit", "segment").flatMap(
      (element, at) => {
        const { translate, "xml:space": space } = element.attributes;
        const [wanted, keeps] = [
          translate ? translate !== "no" : isWanted,
          space ? space === "preserve" : keepsSpace,
        ];
        if (!["trans-unit", "segment"].includes(nameOf(element))) return segmentsIn(element, wanted, keeps);
        const [[whole], [cut], [target]] = ["source", "seg-source", "target"].map((name) =>
          childrenOf(element, name)
        );
        if (!whole) throw refuse(`the ${nameOf(element)} has no source`, element);
        if (!wanted) return [];
        const sentences = sentencesIn(cut);
        const translations = new Map(sentencesIn(target).map((own) => [own.attributes.mid, own]));
        // A target that is not cut belongs to the whole source.
        const isCut = sentences.length > 0 && (translations.size > 0 || !target?.text.trim());
        const read = (holder: XmlElement | undefined, codes: Codes) =>
          inlineText(
            text,
            holder?.children ?? [],
            codes,
            keeps || whole.attributes["xml:space"] === "preserve",
          );
        const { id, resname, name } = (isVersion2 ? parent : element).attributes;
        return {
          element,
          line: lineOf(element.start),
          id,
          context: resname ?? name,
          form: parent.attributes.restype === "x-gettext-plurals" ? at : undefined,
          source: isCut ? cut : whole,
          target,
          state: (isVersion2 ? element : target)?.attributes.state ?? "",
          parts: (isCut ? sentences : [whole]).map((holder) => {
            const codes = new Codes();
            const source = read(holder, codes);
            const own = isCut ? translations.get(holder.attributes.mid) : target;
            return { holder, source, codes, target: read(own, new Codes(codes)) };
          }),
        };
      },
    );
  }

  return {
    isVersion2,
    codes: { source, target },
    unnamed: naming.filter(({ attributes }) => !attributes.trgLang && !attributes["target-language"]),
    segments: segmentsIn(root, true, root.attributes["xml:space"] === "preserve"),
  };
}

function sentencesIn(parent: XmlElement | undefined): XmlElement[] {
  return childrenOf(parent).flatMap((child) => child.attributes.mtype === "seg" ? child : sentencesIn(child));
}

function inlineText(text: string, nodes: readonly XmlNode[], codes: Codes, keepsSpace: boolean): string {
  const typed = ({ start, end }: XmlNode) => text.slice(start, end);
  const inner = (own: readonly XmlNode[]) => () => inlineText(text, own, codes, keepsSpace);
  let result = "";
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    // A line break with indentation is the file's layout, and not the message's.
    if (node instanceof XmlText) {
      result += codes.text(keepsSpace ? node.text : node.text.replace(/\n[ \t]+/g, " "));
    }
    if (!(node instanceof XmlElement)) continue;
    const { id, rid, mid, mtype, translate } = node.attributes;
    const [name, key] = [nameOf(node), `${nameOf(node)} ${id ?? mid ?? typed(node)}`];
    const closer = !CLOSERS.has(name)
      ? -1
      : nodes.findIndex((other, place) =>
        place > at && other instanceof XmlElement && nameOf(other) === CLOSERS.get(name) &&
        (other.attributes.rid ?? other.attributes.startRef ?? other.attributes.id) === (rid ?? id)
      );
    if (closer >= 0) {
      result += codes.around(key, [typed(node), typed(nodes[closer])], inner(nodes.slice(at + 1, closer)));
      at = closer;
    } else if (
      ["g", "pc", "mrk"].includes(name) && node.text.trim() && mtype !== "protected" && translate !== "no"
    ) {
      result += codes.around(key, tagsOf(text, node), inner(node.children));
    } else result += codes.lone(key, typed(node));
  }
  return result;
}
