// Translates the text of a web page, or of a piece of one. A run of text and inline elements is one message.
import { type DefaultTreeAdapterTypes as Tree, parse, parseFragment } from "npm:parse5@8.1.1";
import { InputError } from "../../text/input_error.ts";
import type { Document, Message, NamedText } from "./document.ts";
import { edited } from "./edits.ts";
import { Codes, escapeMarkup, hasWords } from "./inline.ts";

type Node = Tree.ChildNode;

const names = (list: string) => new Set(list.split(" "));
/** Their words are a part of the sentence around them. */
const INLINE = names(
  "a abbr b bdi bdo big cite data del dfn em font i ins mark nobr q s small span strike strong sub sup time u",
);
/** They stand in a sentence, and stay as they are. */
const OPAQUE = names("#comment br code img input kbd math samp svg tt var wbr");
/** They hold no prose. */
const UNTOUCHED = names("iframe noembed noframes plaintext pre script style template textarea xmp");
/** Walking calls itself. Browsers stop nesting here too. */
const DEEPEST = 512;
const SPACE = " \t\n\f\r";

/** Reads HTML as a browser does. Its messages are all its runs of text that are meant to be translated. */
export function readHtml({ text, file }: NamedText): Document {
  const options = { sourceCodeLocationInfo: true, scriptingEnabled: false };
  const root = /<(?:!doctype|html|head|body)[\s>]/i.test(text)
    ? parse(text, options)
    : parseFragment(text, options);
  let level = root.childNodes;
  for (let depth = 0; depth < DEEPEST && level.length > 0; depth++) level = level.flatMap(childrenOf);
  if (level.length > 0) throw new InputError("its elements are nested too deeply", { file });
  const runs: { message: Message; start: number; end: number; codes: Codes }[] = [];

  /** Where a node stands, if all of it stands in one place. The parser moves and mends what is badly nested. */
  function spanOf(node: Node): { start: number; end: number } | undefined {
    const place = node.sourceCodeLocation;
    if (!place) return undefined;
    const { startOffset: start, endOffset: end } = place;
    if (isText(node)) {
      // White space after `</body>` joins the text before it.
      const own = text.slice(start, end).replace(/<\/(?:body|html)\s*>(?:\s|<\/html\s*>)*$/i, "");
      return /<[a-zA-Z/!?]/.test(own) ? undefined : { start, end: start + own.length };
    }
    const { startTag, endTag } = place as NonNullable<Tree.Element["sourceCodeLocation"]>;
    if (childrenOf(node).length === 0) return { start, end };
    if (!startTag || !endTag) return undefined;
    if (isOpaque(node)) return { start, end };
    const inside = spanOfAll(childrenOf(node));
    return inside?.start === startTag.endOffset && inside.end === endTag.startOffset
      ? { start, end }
      : undefined;
  }

  function spanOfAll(nodes: readonly Node[]): { start: number; end: number } | undefined {
    const spans = nodes.map(spanOf);
    const areJoined = spans.every((span, at) => span && (at === 0 || spans[at - 1]!.end === span.start));
    return areJoined ? { start: spans[0]!.start, end: spans.at(-1)!.end } : undefined;
  }

  function sourceOf(nodes: readonly Node[], codes: Codes): string {
    return nodes.map((node) => {
      if (isText(node)) return codes.text(node.value.replace(/[ \t\n\f\r]+/g, " "));
      const { startOffset, endOffset, startTag, endTag } = (node as Tree.Element).sourceCodeLocation!;
      if (!hasProse(node)) return codes.lone("", text.slice(startOffset, endOffset));
      const tags: [string, string] = [
        text.slice(startOffset, startTag!.endOffset),
        text.slice(endTag!.startOffset, endOffset),
      ];
      return codes.around("", tags, () => sourceOf(childrenOf(node), codes));
    }).join("");
  }

  function addRun(nodes: readonly Node[]): void {
    const bearing = nodes.filter(hasProse);
    if (bearing.length === 0) return;
    // Elements with no words between them, such as a menu's links, are no sentence unless one goes on in lower case.
    const isSentence = bearing.some((node, at) => isText(node) || (at > 0 && goesOn(node)));
    const span = isSentence ? spanOfAll(nodes) : undefined;
    if (!span && !isText(nodes.length === 1 ? nodes[0] : undefined)) {
      return bearing.forEach((node) => isText(node) ? addRun([node]) : walk(childrenOf(node), true));
    }
    const codes = new Codes();
    let { start, end } = span ?? { start: 0, end: 0 };
    while (start < end && SPACE.includes(text[start])) start++;
    while (start < end && SPACE.includes(text[end - 1])) end--;
    const message: Message = {
      line: bearing[0].sourceCodeLocation?.startLine ?? 1,
      texts: [{ source: sourceOf(nodes, codes).replace(/^ | $/g, "") }],
      ...!span && { obstacle: "a stray tag stands in this text" },
      faultOf: (translation) => codes.faultOf(translation),
    };
    runs.push({ message, start, end, codes });
  }

  function walk(nodes: readonly Node[], isWanted: boolean): void {
    let run: Node[] = [];
    nodes.forEach((node, at) => {
      const isBreak = node.nodeName === "br" && !goesOn(nodes[at + 1]);
      if (isWanted && isInline(node) && !isBreak) return void run.push(node);
      addRun(run);
      run = [];
      if (UNTOUCHED.has(node.nodeName) || OPAQUE.has(node.nodeName)) return;
      walk(childrenOf(node), wishOf(node) ?? isWanted);
    });
    addRun(run);
  }

  walk(root.childNodes, true);
  const escape = (own: string) => escapeMarkup(own).replaceAll("\u00a0", "&nbsp;");
  return {
    codes: {},
    messages: runs.map(({ message }) => message),
    filled: (drafts) =>
      edited(
        text,
        runs.flatMap(({ message, start, end, codes }) =>
          drafts.has(message)
            ? { start, end, text: codes.written(drafts.get(message)!.texts[0], escape) }
            : []
        ),
      ),
  };
}

function isText(node: Node | undefined): node is Tree.TextNode {
  return node?.nodeName === "#text";
}

function childrenOf(node: Node): Node[] {
  return "childNodes" in node ? node.childNodes : [];
}

/** Whether an element asks to be translated or not to be, if it does either. */
function wishOf(node: Node): boolean | undefined {
  const value = (wanted: string) =>
    "attrs" in node ? node.attrs.find(({ name }) => name === wanted)?.value : undefined;
  const wish = value("translate")?.toLowerCase();
  if (wish === "no" || value("class")?.split(/\s+/).includes("notranslate")) return false;
  return wish === "yes" || wish === "" || undefined;
}

function isOpaque(node: Node): boolean {
  return OPAQUE.has(node.nodeName) || wishOf(node) === false;
}

function isInline(node: Node): boolean {
  if (isText(node) || OPAQUE.has(node.nodeName)) return true;
  const asksAgain = (own: Node): boolean => wishOf(own) === true || childrenOf(own).some(asksAgain);
  return INLINE.has(node.nodeName) && childrenOf(node).every(isInline) &&
    !(isOpaque(node) && asksAgain(node));
}

function hasProse(node: Node): boolean {
  return isText(node) ? hasWords(node.value) : !isOpaque(node) && childrenOf(node).some(hasProse);
}

/** Whether a node starts in lower case. */
function goesOn(node: Node | undefined): boolean {
  return isText(node) ? /^\s*\p{Ll}/u.test(node.value) : node !== undefined && goesOn(childrenOf(node)[0]);
}
