// The frame of every page: one file, with a policy that lets the browser fetch nothing and run only our scripts.
import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { utf8ToBytes } from "npm:@noble/hashes@2.5.1/utils.js";
import { fromUint8Array } from "npm:js-base64@3.9.11";
import { type Content, Markup, markup } from "./html.ts";
import baseStyle from "./page.css" with { type: "text" };
import { packData } from "./page_data.ts";

/** Marks a page as written by this program. */
export const SIGNATURE = '<meta name="generator" content="deepstruct">';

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
  /** Run in order, once the page stands. */
  scripts?: string[];
  /** What the scripts are told. */
  data?: unknown;
}

/** The whole text of a page. */
export function renderPage({ title, summary, sections, style = "", scripts = [], data }: Page): string {
  const anchor = ({ id, title }: Section) => id ?? title.toLowerCase().replace(/\W+/g, "-");
  const links = sections.map((section) => markup`<a href="#${anchor(section)}">${section.title}</a>`);
  const parts = sections.map((section) =>
    markup`<section id="${anchor(section)}"><h2>${section.title}</h2>\n${section.content}</section>\n`
  );
  const inlined = scripts.map(inline);
  const hashes = inlined.map((script) => `'sha256-${fromUint8Array(sha256(utf8ToBytes(script)))}'`);
  const policy = [
    "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'unsafe-inline'",
    // The kernels are WebAssembly, and a worker runs a copy of the page's own script.
    ...scripts.length > 0 ? [`script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`, "worker-src blob:"] : [],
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
${inlined.map((script) => markup`<script>${new Markup(script)}</script>\n`)}</body>
</html>
`.text;
}

/** A script as a browser will hash it, and without the signs in its strings that would end or prolong its element. */
function inline(script: string): string {
  return script.replaceAll("\r\n", "\n").replace(/<(?=!--|\/script)/gi, "\\x3C");
}
