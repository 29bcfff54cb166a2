// A browser's tab, worked as a reader works it: with the mouse and the keys, on what is visible.
import { assert, assertEquals } from "@std/assert";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { KeyInput, Page } from "npm:puppeteer-core@26.3.0";

export const PHONE = { width: 360, height: 740 };
const DESK = { width: 1100, height: 900 };
/** Only a failing test waits so long. */
const PATIENCE_MS = 120_000;

/** Calls `get` until it gives something. */
async function poll<Value>(what: string, get: () => Value | Promise<Value>) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end;) {
    const value = await get();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error(`waited in vain for ${what}`);
}

/** An expression for the visible elements that match a selector and hold a text. */
function shown(selector: string, text = "") {
  return `[...document.querySelectorAll(${JSON.stringify(selector)})].filter((element) =>
    element.checkVisibility({ visibilityProperty: true }) && element.textContent.includes(${
    JSON.stringify(text)
  }))`;
}

export class Tab {
  /** Console messages, uncaught errors, breaches of a page's policy, and requests that no test made. */
  readonly problems: string[] = [];
  readonly #opened = new Set<string>();
  #files = 0;

  constructor(
    readonly page: Page,
    readonly browser: string,
    readonly folder: string,
    readonly downloads: string,
  ) {}

  async watch() {
    this.page.on("console", (message) => this.problems.push(message.text()));
    this.page.on("pageerror", (error) => this.problems.push(`${error}`));
    this.page.on("request", (request) => {
      const url = request.url().replace(/#.*/s, "");
      if (!this.#opened.has(url) && !/^(blob|data):/.test(url)) this.problems.push(`requested ${url}`);
    });
    await this.page.evaluateOnNewDocument(
      `addEventListener("securitypolicyviolation", (event) => console.error("blocked " + event.blockedURI))`,
    );
    return this;
  }

  /** Opens a file afresh. */
  async open(path: string, hash = "") {
    const { href } = pathToFileURL(path);
    this.#opened.add(href);
    await this.page.setViewport(DESK);
    await this.page.goto(href + hash, { timeout: PATIENCE_MS });
  }

  /** Writes a file of its own for the browser to read. */
  save(contents: string | Uint8Array, ending = "html") {
    const path = join(this.folder, `${++this.#files}.${ending}`);
    Deno.writeFileSync(path, typeof contents === "string" ? new TextEncoder().encode(contents) : contents);
    return path;
  }

  // deno-lint-ignore no-explicit-any
  evaluate(expression: string): Promise<any> {
    return this.page.evaluate(expression);
  }

  /** What an expression about `element` gives for each visible element that matches. */
  each(selector: string, expression: string) {
    return this.evaluate(`${shown(selector)}.map((element) => ${expression})`);
  }

  texts(selector: string): Promise<string[]> {
    return this.each(selector, String.raw`element.textContent.replace(/[ \n]+/g, " ").trim()`);
  }

  async text(selector: string) {
    return (await this.texts(selector)).join("\n");
  }

  /** Waits for a visible element that holds a text. */
  async see(selector: string, text = "") {
    await poll(`${selector} with "${text}"`, () => this.evaluate(`${shown(selector, text)}.length`));
  }

  /** Waits until an expression holds. */
  async until(expression: string) {
    await poll(expression, () => this.evaluate(expression));
  }

  /** Clicks with the mouse, which misses an element that another covers. */
  async click(selector: string, text = "") {
    await this.see(selector, text);
    const [x, y] = await this.evaluate(`{
      const [element] = ${shown(selector, text)};
      element.scrollIntoView({ block: "center" });
      const [box] = element.getClientRects();
      [box.x + box.width / 2, Math.min(innerHeight - 1, box.y + box.height / 2)];
    }`);
    await this.page.mouse.click(x, y);
  }

  async focus(selector: string, text = "") {
    await this.see(selector, text);
    await this.evaluate(`${shown(selector, text)}[0].focus()`);
  }

  async press(...keys: KeyInput[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Presses Tab until an element that matches has the focus. */
  async tabTo(selector: string) {
    for (let presses = 0; presses < 40; presses++) {
      if (await this.evaluate(`document.activeElement.matches(${JSON.stringify(selector)})`)) return;
      await this.press("Tab");
    }
    throw new Error(`Tab does not lead to ${selector}`);
  }

  /** Pastes a text in place of a field's. */
  async fill(selector: string, text: string) {
    await this.focus(selector);
    await this.evaluate(
      `document.activeElement.select(); document.execCommand("insertText", false, ${JSON.stringify(text)})`,
    );
  }

  /** Types a sentence for a model, and presses Enter. */
  async ask(text: string) {
    await this.fill("input[name=text]", text);
    await this.press("Enter");
  }

  async choose(selector: string, path: string) {
    await this.see(selector);
    await (await this.page.$(selector as "input"))!.uploadFile(path);
  }

  /** The bytes of a file that the browser was told to save. */
  async downloaded(name: string) {
    const path = join(this.downloads, name);
    // Firefox makes an empty file first, and writes to another beside it.
    await poll(name, () => `${readdirSync(this.downloads)}` === name && Deno.statSync(path).size > 0);
    const bytes = Deno.readFileSync(path);
    Deno.removeSync(path);
    return bytes;
  }

  /** Fails unless the page and its tables fit a phone's width, with the charts' text still large enough to read. */
  async assertFitsPhone() {
    await this.page.setViewport(PHONE);
    assertEquals(await this.each("html", "element.scrollWidth - element.clientWidth"), [0]);
    const cutOff = await this.each(
      "table",
      `element.getBoundingClientRect().right > ${PHONE.width} && element.textContent`,
    );
    assertEquals(cutOff.filter(Boolean), []);
    const scales = await this.each("svg[role=img]", "element.clientWidth / element.viewBox.baseVal.width");
    assert(Math.min(...scales) > 0.69, `charts are shrunk to ${scales}`);
    await this.page.setViewport(DESK);
  }

  /** Fails unless the page and its charts have the browser's scheme, and their text stands out from its ground. */
  async assertFollowsScheme() {
    const lightness = (colour: string) =>
      colour.match(/[\d.]+/g)!.slice(0, 3).reduce((sum, c) => sum + +c, 0) / 765;
    const [grounds, inks] = [[
      ...await this.each("body", "getComputedStyle(element).backgroundColor"),
      ...await this.each("svg[role=img] > rect", "getComputedStyle(element).fill"),
    ], [
      ...await this.each("h1, h2, td:not([data-when=future])", "getComputedStyle(element).color"),
      ...await this.each("svg[role=img] > text", "getComputedStyle(element).fill"),
    ]].map((colours) => colours.map(lightness));
    const [light, dark] = this.browser === "Firefox" ? [inks, grounds] : [grounds, inks];
    assert(grounds.length > 1 && Math.min(...light) > 0.8 && Math.max(...dark) < 0.2, `${light}; ${dark}`);
  }

  /** Fails if one of the tests' hostile words became an element. */
  async assertNothingInjected() {
    const injected = "img, u, [onerror], [onload], svg script, main script";
    assertEquals(await this.evaluate(`document.querySelectorAll("${injected}").length`), 0);
  }
}
