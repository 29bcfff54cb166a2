// The frame of every page: one file, with a policy that lets the browser fetch nothing and run only our scripts.
import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { utf8ToBytes } from "npm:@noble/hashes@2.5.1/utils.js";
import { fromUint8Array } from "npm:js-base64@3.9.11";
import { type Content, Markup, markup } from "./html.ts";
import baseStyle from "./page.css" with { type: "text" };
import { packBytes, packData } from "./page_data.ts";

/** Marks a page as written by this program. */
export const SIGNATURE = '<meta name="generator" content="deepstruct">';

/** Runs the packed script as an element of its own, whose text the policy knows and a worker can copy. */
const UNPACKER = `{
const bytes = atob(document.getElementById("packed").textContent);
const packed = new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at));
new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).text().then((text) =>
  document.body.append(Object.assign(document.createElement("script"), { text }))
);
}`;

/** A part of a page, with its own entry in the list of contents. */
export interface Section {
  title: string;
  /** Its anchor, if that is not to be made from the title. */
  id?: string;
  content: Content;
}

/** What a page consists of. */
export interface Page {
  title: string;
  /** What stands under the title. */
  summary: Content;
  sections: Section[];
  /** Further CSS. */
  style?: string;
  /** Run once the page stands. */
  script?: string;
  /** Run after that. It is large, so the page carries it compressed. */
  liveScript?: string;
  /** What the scripts are told. */
  data?: unknown;
}

/** The whole text of a page. */
export function renderPage({ title, summary, sections, style = "", script, liveScript, data }: Page): string {
  const anchor = ({ id, title }: Section) => id ?? title.toLowerCase().replace(/\W+/g, "-");
  const links = sections.map((section) => markup`<a href="#${anchor(section)}">${section.title}</a>`);
  const parts = sections.map((section) =>
    markup`<section id="${anchor(section)}"><h2>${section.title}</h2>\n${section.content}</section>\n`
  );
  const inlined = [script, liveScript && UNPACKER].flatMap((text) => text ? inline(text) : []);
  const hashes = [...inlined, liveScript].flatMap((text) =>
    text ? `'sha256-${fromUint8Array(sha256(utf8ToBytes(text)))}'` : []
  );
  const policy = [
    "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'unsafe-inline'",
    // The kernels are WebAssembly, and a worker runs a copy of the page's own script.
    ...hashes.length > 0 ? [`script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`, "worker-src blob:"] : [],
  ].join("; ");
  return markup`<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
${new Markup(SIGNATURE)}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title>
<style>${new Markup(baseStyle + style)}</style>
</head>
<body>
<header><h1>${title}</h1>${summary}<nav aria-label="Contents">${links}</nav></header>
<main>${parts}</main>
${data !== undefined && markup`<script type="application/json" id="data">${packData(data)}</script>`}
${
    liveScript &&
    markup`<script type="application/gzip" id="packed">${packBytes(utf8ToBytes(liveScript))}</script>`
  }
${inlined.map((text) => markup`<script>${new Markup(text)}</script>\n`)}</body>
</html>
`.text;
}

/** A script as a browser will hash it, and without the signs in its strings that would end or prolong its element. */
function inline(script: string): string {
  return script.replaceAll("\r\n", "\n").replace(/<(?=!--|\/script)/gi, "\\x3C");
}
