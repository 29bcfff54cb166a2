// The files that a call names.
import { dirname, extname } from "node:path";
import { checkWritable, writeAtomically } from "../host/atomic_write.ts";
import { exists, filesRead, isFolder, STANDARD_INPUT } from "../host/files.ts";
import { UsageError } from "./flags.ts";

/** What messages call the input that `readLines(path)` reads. */
export function inputName(path: string | undefined): string {
  return path === undefined || path === "-" ? STANDARD_INPUT : path;
}

/** What a command knows of its output beyond its path. */
export interface Output {
  /** The files and folders that it is going to read. */
  inputs?: readonly (string | undefined)[];
  /** The one input that it may replace, since it gives a later state of that, by each name under which it is read. */
  successorOf?: string | string[];
}

/**
 * Fails if `out` cannot be written, or if writing it would change an input: one of `inputs`, a file in a folder among
 * them, or any file that has been read so far, under whichever name or link.
 */
export function checkOutput(out: string, { inputs = [], successorOf }: Output = {}): void {
  const named = inputs.filter((input) => input !== undefined);
  const target = identityOf(out);
  const read = [...filesRead].filter((path) => ![successorOf].flat().includes(path));
  if (target && [...named, ...read].some((input) => identityOf(input) === target)) {
    throw new UsageError(`--out ${out} would overwrite an input file`);
  }
  const folders = [dirname(out), dirname(realPath(out) ?? out)].map(identityOf);
  const inside = named.find((input) => isFolder(input) && folders.includes(identityOf(input)));
  if (inside !== undefined) {
    throw new UsageError(`--out ${out} lies in the input folder ${inside}; save it elsewhere`);
  }
  checkWritable(out);
}

/** The one way in which a command writes its result. By now every input has been read, so the guard sees all. */
export function writeOutput(out: string, contents: Uint8Array | string, output?: Output): void {
  checkOutput(out, output);
  writeAtomically(out, contents);
}

/** `path` if nothing is there, and otherwise a free name beside it that has the `mark`. */
export function freePath(path: string, mark: string): string {
  const extension = extname(path);
  let free = path;
  for (let count = 1; exists(free); count++) {
    free = `${path.slice(0, path.length - extension.length)}.${mark}${
      count > 1 ? `-${count}` : ""
    }${extension}`;
  }
  return free;
}

/** What all the names of one file share, hard links included. */
function identityOf(path: string): string | undefined {
  const real = realPath(path);
  if (!real) return undefined;
  const { dev, ino } = Deno.statSync(real);
  return ino ? `${dev}:${ino}` : real;
}

function realPath(path: string): string | undefined {
  try {
    return Deno.realPathSync(path);
  } catch {
    return undefined;
  }
}
