// Real Chromium, for the pages that the program writes. It opens only local files, with the network off.
import { assert, assertEquals } from "@std/assert";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "npm:playwright-core@1.66.1";
import { environment, permitted, systemTest } from "./system.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

/** Opens a file in the test's one tab. */
export type Open = (path: string) => Promise<Page>;

const executablePath = environment("DEEPSTRUCT_CHROMIUM") ||
  environment("PATH")?.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))).find(
    existsSync,
  );

/** Declares a test in Chromium. It fails on any console error or warning, and on a request for anything but its pages. */
export function browserTest(name: string, fn: (open: Open, context: Deno.TestContext) => Promise<void>) {
  const runs = Boolean(executablePath || environment("DEEPSTRUCT_EXPECT_CHROMIUM"));
  if (permitted && !runs) {
    console.log(
      `Skipped, since Chromium is not on the PATH and DEEPSTRUCT_CHROMIUM does not name it: ${name}`,
    );
  }
  systemTest(name, async (context) => {
    assert(executablePath, "Chromium is expected, but is not on the PATH");
    const { chromium } = await import("npm:playwright-core@1.66.1");
    const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    try {
      const page = await browser.newPage({ offline: true });
      const [problems, opened] = [[] as string[], new Set<string>()];
      page.on("console", (message) => problems.push(message.text()));
      page.on("pageerror", (error) => problems.push(error.message));
      page.on(
        "request",
        (request) => opened.has(request.url()) || problems.push(`requested ${request.url()}`),
      );
      await fn(async (path) => {
        const { href } = pathToFileURL(path);
        opened.add(href);
        await page.setViewportSize({ width: 1100, height: 900 });
        await page.goto(href);
        return page;
      }, context);
      assertEquals(problems, []);
    } finally {
      await browser.close();
    }
  }, runs);
}

/** Fails unless the page fits a phone's width, with the charts' text still large enough to read. */
export async function assertFitsPhone(page: Page) {
  await page.setViewportSize({ width: 360, height: 740 });
  assertEquals(await page.evaluate("document.documentElement.scrollWidth"), 360);
  const scales: number[] = await page.evaluate(`[...document.querySelectorAll("svg[role=img]")]
    .filter((svg) => svg.checkVisibility()).map((svg) => svg.clientWidth / svg.viewBox.baseVal.width)`);
  assert(scales.length > 0 && Math.min(...scales) > 0.7, `charts are shrunk to ${scales}`);
}

/** Fails if one of the tests' hostile words became an element. */
export async function assertNothingInjected(page: Page) {
  assertEquals(await page.locator("img, u, [onerror], [onload], svg script, main script").count(), 0);
}
