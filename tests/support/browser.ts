// Real Chromium and Firefox, for the pages that the program writes. They open only local files, and look up no host.
import { assert, assertEquals } from "@std/assert";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { inFolder } from "./program.ts";
import { environment, permitted, systemTest } from "./system.ts";
import { Tab } from "./tab.ts";

const PROGRAMS = {
  Chromium: ["chromium", "chromium-browser", "google-chrome", "chrome.exe"],
  Firefox: ["firefox-esr", "firefox", "firefox.exe"],
};

export type BrowserName = keyof typeof PROGRAMS;

/**
 * Declares a test for each browser. It fails on any console message, and on a request for anything but its pages.
 * Chromium has the light colour scheme and Firefox the dark one, which it cannot change while it runs.
 */
export function browserTest(
  name: string,
  fn: (tab: Tab, context: Deno.TestContext) => Promise<void>,
  browsers: BrowserName[] = ["Chromium", "Firefox"],
) {
  for (const browser of browsers) {
    const path = pathOf(browser);
    const runs = Boolean(path || environment(`DEEPSTRUCT_EXPECT_${browser.toUpperCase()}`));
    if (permitted && !runs) {
      const variable = `DEEPSTRUCT_${browser.toUpperCase()}`;
      console.log(`Skipped, since ${browser} is not on the PATH and ${variable} does not name it: ${name}`);
    }
    systemTest(`${name}, in ${browser}`, async (context) => {
      assert(path, `${browser} is expected, but is not on the PATH`);
      await withTab(browser, (tab) => fn(tab, context));
    }, runs);
  }
}

/** Starts a browser for `use`, and fails if a page had a problem meanwhile. */
export function withTab(name: BrowserName, use: (tab: Tab) => Promise<void>) {
  return inFolder({}, async (folder) => {
    const { launch } = await import("npm:puppeteer-core@26.3.0");
    const downloads = join(folder, "downloads");
    Deno.mkdirSync(downloads);
    const own = name === "Chromium"
      ? {
        args: [
          "--disable-gpu",
          "--host-resolver-rules=MAP * ~NOTFOUND",
          ...Deno.uid() === 0 ? ["--no-sandbox"] : [],
        ],
        downloadBehavior: { policy: "allow", downloadPath: downloads } as const,
      }
      : {
        browser: "firefox" as const,
        extraPrefsFirefox: {
          "network.dns.disabled": true,
          "layout.css.prefers-color-scheme.content-override": 0,
          // The list of downloads would open, and take the keys.
          "browser.download.alwaysOpenPanel": false,
          "browser.download.folderList": 2,
          "browser.download.dir": downloads,
          "browser.download.viewableInternally.enabledTypes": "",
        },
      };
    const browser = await launch({ executablePath: pathOf(name), timeout: 120_000, ...own });
    try {
      const tab = await new Tab(await browser.newPage(), name, folder, downloads).watch();
      await use(tab).catch((error) => {
        throw new Error([error.message, ...tab.problems].join("\n"), { cause: error });
      });
      assertEquals(tab.problems, []);
    } finally {
      await browser.close();
    }
  });
}

function pathOf(browser: BrowserName) {
  const folders = environment("PATH")?.split(delimiter) ?? [];
  return environment(`DEEPSTRUCT_${browser.toUpperCase()}`) ||
    PROGRAMS[browser].flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
