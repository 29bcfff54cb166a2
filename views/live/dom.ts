// The little that the pages' script needs of the document.
/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import { ModelError, TrainingError } from "../../nets/errors.ts";
import { InputError } from "../../text/input_error.ts";
import { type Content, markup } from "../html.ts";

/** Typing has paused when no key has come for so long. */
export const TYPING_PAUSE_MS = 250;

/** The element that the page's own markup is known to have. */
export function find<Found extends Element = HTMLElement>(root: ParentNode, selector: string): Found {
  return root.querySelector<Found>(selector)!;
}

/** Replaces what an element holds. Strings stay text. */
export function fill(element: Element, content: Content): void {
  element.innerHTML = markup`${content}`.text;
}

/** Scrolls to the start of a result if it is off the screen, or at its very foot, as it often is on a phone. */
export function reveal(element: Element): void {
  const { top } = element.getBoundingClientRect();
  if (top < 0 || top > 0.7 * innerHeight) scrollBy(0, top - 0.15 * innerHeight);
}

/** Has stepper.js show the pickers in an element anew, at their opening steps or where they stand. */
export function refresh(root: ParentNode, step?: "opening"): void {
  for (const picker of root.querySelectorAll(".picker")) {
    picker.dispatchEvent(new CustomEvent("refresh", { bubbles: true, detail: { step } }));
  }
}

/** The message of a failure that the reader can mend. Any other is a bug, and is thrown on. */
export function messageOf(error: unknown): string {
  if ([InputError, ModelError, TrainingError].some((type) => error instanceof type)) {
    return (error as Error).message;
  }
  throw error;
}

/** A failure that the reader can mend, for the page. */
export function problem(message: string): Content {
  return markup`<p class="warning" role="alert">${message}</p>`;
}

/** Calls `take` with the files that are chosen in an element's file input, or dropped on the element. */
export function onFiles(zone: HTMLElement, take: (files: File[]) => void): void {
  const input = find<HTMLInputElement>(zone, "input[type=file]");
  input.addEventListener("change", () => {
    const files = [...input.files!];
    // Or the same file, once mended, could not be chosen again.
    input.value = "";
    if (files.length > 0) take(files);
  });
  const hasFile = ({ dataTransfer }: DragEvent) => dataTransfer!.types.includes("Files");
  zone.addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
  zone.addEventListener("drop", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    event.stopPropagation();
    take([...event.dataTransfer!.files]);
  });
}

/** Has the browser save a file. */
export function download(name: string, contents: Uint8Array | string): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Waits until the browser has drawn what was changed, as before work that will hold it up. */
export function drawn(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
