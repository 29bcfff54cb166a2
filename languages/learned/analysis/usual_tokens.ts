// How text is cut into tokens where a treebank says nothing else.
import type { TokeniserSettings } from "../../../text/tokeniser.ts";
import { PLAIN_TEXT } from "../../plain/tokens.ts";

const PLACEHOLDERS = [
  /(?:[a-z]{2,12}:\/\/|www\.)[!#-;=?-~À-ɏ]*[\w/=#]/, // web addresses
  /\w[\w.+-]{0,63}@[\w-]+(?:\.[\w-]+)+/, // mail addresses
  /\{\{[^{}]{0,80}\}\}|[$%#]?\{[^{}\s]{0,80}\}/, // {name}, {{ name }}, ${name}
  /(?<!\d)%(?:\d+\$|\(\w+\))?[-+#']?[\d*]{0,3}(?:\.[\d*]+)?(?:ll?|hh?|[zjt](?=[dux]))?[a-zA-Z@]|%\d(?!\d)/, // printf
  /<\/?[a-zA-Z\d][^<>]{0,200}>|&#?\w{2,8};|\\[nrt]/, // markup and escapes
  /(?<!\w)(?:[$@#]|--)[a-zA-Z_][\w-]*(?![\wÀ-ɏ])|(?<![\w}>)À-ɏ-])-[a-zA-Z](?![\wÀ-ɏ])/, // $name, @name, #name, --option, -o
  /(?=[\d.]{0,20}[a-zA-Z])\w{1,64}(?:\.\w+){2,}(?![\wÀ-ɏ])/, // org.example.Name, 1.2.x
  /(?<!\w)[~.]{0,2}(?:\/[\w.-]*\w){2,}/, // paths
  /[a-zA-Z][a-zA-Z\d]*(?:_\w+)+(?:\.[a-z]\w*)*|[a-zA-Z][\w-]{1,63}(?:\.(?:[a-z]{2,}|[A-Z]{2,})\d?)+(?![\wÀ-ɏ])/, // snake_case, file.txt
];

/** The rules of a plain language, for a text that is not shielded: an address or a placeholder is one token. */
export const USUAL_RULES: TokeniserSettings["rules"] = [
  ["placeholder", PLACEHOLDERS.map(({ source }) => source).join("|")],
  ...PLAIN_TEXT.rules.slice(1),
];
