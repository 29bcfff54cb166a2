// Keeps a reader's work: in the browser after every change, in a file on request, and for undoing what overwrites it.
import { createStore, get, promisifyRequest } from "npm:idb-keyval@6.3.0";
import * as v from "npm:valibot@1.6.0";
import { type Content, markup, shorten } from "../html.ts";
import { formatWork, isWork, parseWork, type Work, type WorkOf, WorkSchema } from "../playground/work.ts";
import { download, fill, find, messageOf, onFiles, problem } from "./dom.ts";

const PARTS = Object.keys(WorkSchema.entries) as (keyof Work)[];
const MOST_UNDONE = 20;

/** Something that overwrote work, with what its parts held before. */
const Change = v.object({ action: v.string(), parts: v.array(v.picklist(PARTS)), work: WorkSchema });
const History = v.object({ undo: v.array(Change), redo: v.array(Change) });

/** One part's work. A value is never changed in place, since undoing keeps the old one. */
export interface Slot<Value> {
  readonly value: Value;
  /** Keeps a change that loses nothing. */
  set(change: Partial<Value>): void;
  /** Keeps a change that can be undone. If there was work to lose, the reader is told of the `loss`. */
  overwrite(action: string, change: Partial<Value>, loss?: string): void;
}

/** The bar above the parts, and all that they keep. */
export class Desk {
  readonly #store = createStore("deepstruct playground", "work");
  readonly #work: Work = {};
  readonly #listeners = new Map<keyof Work, () => void>();
  /** A stamp for each thing in the store, by which another tab's changes are told from this one's. */
  readonly #stamps = new Map<string, string>();
  readonly #unsaved = new Set<keyof Work | "history">();
  readonly #bar = find(document, ".desk");
  readonly #toast = find(document, ".toast");
  #history: v.InferOutput<typeof History> = { undo: [], redo: [] };
  /** How many changes have been made in this tab. */
  #changes = 0;
  #isKept = true;

  /** Starts the bar, with what the browser has kept. */
  async start(): Promise<this> {
    await this.#load();
    const actions: Record<string, () => void> = {
      save: () => download("playground-work.json", formatWork(this.#work)),
      open: () => find(this.#bar, "input").click(),
      clear: () => this.#replaceAll("Start afresh", {}, "All parts are as they were at first."),
      undo: () => this.#step("undo", "redo"),
      redo: () => this.#step("redo", "undo"),
      close: () => this.#tell(undefined),
    };
    for (const root of [this.#bar, this.#toast]) {
      root.addEventListener(
        "click",
        ({ target }) => actions[(target as Element).closest("button")?.name ?? ""]?.(),
      );
    }
    // A file that no part takes would otherwise take the place of the page.
    onFiles(document.body, ([file]) => this.#open(file));
    find(document, "nav").addEventListener("click", actions.close);
    addEventListener("focus", () => this.#load());
    addEventListener("beforeunload", (event) => {
      if (!this.#isKept && PARTS.some((part) => this.#work[part])) event.preventDefault();
    });
    return this;
  }

  /** A part's work, which is `initial` until it is touched. `onRestore` hears when other work takes its place. */
  slot<Part extends keyof Work>(
    part: Part,
    initial: WorkOf<Part>,
    onRestore: () => void,
  ): Slot<WorkOf<Part>> {
    this.#listeners.set(part, onRestore);
    const value = () => this.#work[part] as WorkOf<Part> | undefined ?? initial;
    const set = (change: Partial<WorkOf<Part>>) => {
      this.#work[part] = { ...value(), ...change };
      this.#save(part);
    };
    return {
      get value() {
        return value();
      },
      set,
      overwrite: (action, change, loss) => {
        if (loss && this.#work[part]) this.#tell(loss, "undo");
        else this.#tell(undefined);
        this.#remember("undo", action, [part]);
        set(change);
      },
    };
  }

  /** Opens a file if it is saved work, wherever it was dropped, and says whether it was. */
  async takes(file: File): Promise<boolean> {
    const isOurs = isWork(await startOf(file));
    if (isOurs) await this.#open(file);
    return isOurs;
  }

  async #open(file: File): Promise<void> {
    let work: Work;
    try {
      // Another file may be of any size, so it is refused by its start.
      const start = await startOf(file);
      work = parseWork(isWork(start) ? await file.text() : start, file.name);
    } catch (error) {
      return this.#tell(problem(`${messageOf(error)}. Your work is as it was.`));
    }
    this.#replaceAll("Open", work, `${file.name} is open.`);
  }

  #replaceAll(action: string, work: Work, news: string): void {
    this.#remember("undo", action, PARTS);
    this.#restore(PARTS, work);
    this.#tell(news, "undo");
  }

  /** Undoes or redoes. What stood meanwhile goes to the other list, so that this loses nothing either. */
  #step(from: "undo" | "redo", to: "undo" | "redo"): void {
    const change = this.#history[from].pop();
    if (!change) return;
    this.#remember(to, change.action, change.parts);
    this.#restore(change.parts, change.work);
    this.#tell(`“${change.action}” is ${from === "undo" ? "undone" : "done again"}.`, to);
    find(this.#toast, "button").focus();
  }

  #remember(list: "undo" | "redo", action: string, parts: (keyof Work)[]): void {
    const work = Object.fromEntries(parts.map((part) => [part, this.#work[part]]));
    this.#history[list] = [...this.#history[list], { action, parts, work }].slice(-MOST_UNDONE);
    this.#save("history");
    this.#showHistory();
  }

  #restore(parts: readonly (keyof Work)[], work: Work): void {
    for (const part of parts) {
      Object.assign(this.#work, { [part]: work[part] });
      this.#save(part);
      this.#listeners.get(part)?.();
    }
  }

  #showHistory(): void {
    for (const [list, verb] of [["undo", "Undo"], ["redo", "Redo"]] as const) {
      const [button, last] = [find(this.#bar, `[name=${list}]`), this.#history[list].at(-1)];
      button.hidden = !last;
      fill(button, last && markup`${verb}<span> “${shorten(last.action, 30)}”</span>`);
    }
  }

  #tell(news: Content, offer?: "undo" | "redo"): void {
    fill(
      this.#toast,
      news &&
        markup`<div>${news}</div>${
          offer &&
          markup`<button type="button" name="${offer}">${offer === "undo" ? "Undo" : "Redo"}</button>`
        }<button type="button" name="close">Close</button>`,
    );
  }

  /** Takes from the store whatever this tab has not seen. */
  async #load(): Promise<void> {
    const changes = this.#changes;
    try {
      for (const key of [...PARTS, "history"] as const) {
        const stamp = await get<string>(`${key} stamp`, this.#store);
        if (stamp === undefined || stamp === this.#stamps.get(key)) continue;
        const kept = await get(key, this.#store);
        // What is being done here is newer.
        if (this.#changes !== changes) return;
        this.#stamps.set(key, stamp);
        if (key === "history") this.#history = v.is(History, kept) ? kept : this.#history;
        else if (v.is(WorkSchema.entries[key], kept)) {
          Object.assign(this.#work, { [key]: kept });
          this.#listeners.get(key)?.();
        }
      }
      this.#showHistory();
    } catch (error) {
      this.#cannotKeep(error);
    }
  }

  /** Writes as soon as the present event is dealt with, since the page may close at any moment. */
  async #save(key: keyof Work | "history"): Promise<void> {
    const isFirst = this.#unsaved.size === 0;
    this.#unsaved.add(key);
    this.#changes++;
    if (!isFirst) return;
    try {
      await this.#store("readwrite", (store) => {
        for (const key of this.#unsaved) {
          this.#stamps.set(key, crypto.getRandomValues(new Uint32Array(2)).join());
          store.put(key === "history" ? this.#history : this.#work[key], key);
          store.put(this.#stamps.get(key), `${key} stamp`);
        }
        this.#unsaved.clear();
        store.transaction.commit();
        return promisifyRequest(store.transaction);
      });
    } catch (error) {
      this.#unsaved.clear();
      this.#cannotKeep(error);
    }
  }

  /** A browser may forbid a page to keep anything, or have no room. */
  #cannotKeep(error: unknown): void {
    if (!(error instanceof DOMException)) throw error;
    this.#isKept = false;
    fill(
      find(this.#bar, ".kept"),
      markup`<b>This browser cannot keep your work, so save it before you leave.</b>`,
    );
  }
}

function startOf(file: File): Promise<string> {
  return file.slice(0, 100).text();
}
