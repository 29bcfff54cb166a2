// Which kernels run: OpenBLAS where it can be found and opened, otherwise the portable ones.
import { BlasError } from "./errors.ts";
import type { Kernels } from "./kernels.ts";
import { openOpenBlas } from "./openblas.ts";
import { portableKernels } from "./portable.ts";

/** The back end in use. */
export interface Backend {
  /** Which kernels run. */
  name: "openblas" | "portable";
  /** What selects it again in `useBackend`: the library's path, or `portable`. */
  source: string;
  /** OpenBLAS's version and kernel name, where permissions allow reading them. */
  configuration?: string;
  /** Whether several workers may call it at once. */
  threadSafe: boolean;
  /** Why OpenBLAS is not in use, if the portable kernels were not asked for. */
  fallback?: { cause: "missing" | "denied"; attempts: string[] };
}

interface Loaded {
  backend: Backend;
  kernels: Kernels;
}

const OVERRIDE = "DEEPSTRUCT_BLAS";
const PORTABLE: Loaded = {
  backend: { name: "portable", source: "portable", threadSafe: true },
  kernels: portableKernels,
};
const opened = new Map<string, Loaded>([["portable", PORTABLE]]);
let current: Loaded | undefined;

/** Tells which back end is in use, opening OpenBLAS if nothing has needed it yet. */
export function backend(): Backend {
  return (current ??= choose()).backend;
}

/** Switches to the library at a path, or to `portable`. Throws a `BlasError` if that cannot be used. */
export function useBackend(source: string): Backend {
  try {
    current = open(source);
    return current.backend;
  } catch (cause) {
    const advice = `Name a working OpenBLAS in ${OVERRIDE}, set it to "portable", or unset it`;
    throw new BlasError(`cannot use ${source} as OpenBLAS: ${firstLine(cause)}. ${advice}.`, { cause });
  }
}

/** The kernels of the back end in use. */
export function kernels(): Kernels {
  return (current ??= choose()).kernels;
}

/** Where OpenBLAS is installed on each system: by name for the loader to find, then by full path. */
export function libraryCandidates(os: string, arch: string): string[] {
  if (os === "windows") return ["openblas.dll", "libopenblas.dll"];
  if (os === "darwin") {
    const folders = [
      "/opt/homebrew/opt/openblas/lib/",
      "/usr/local/opt/openblas/lib/",
      "/opt/local/lib/",
      "",
    ];
    return folders.map((folder) => `${folder}libopenblas.dylib`);
  }
  const debian = `/usr/lib/${arch}-linux-gnu/`;
  const folders = ["", debian, `${debian}openblas-pthread/`, "/usr/lib64/", "/usr/lib/", "/usr/local/lib/"];
  return [...folders.map((folder) => `${folder}libopenblas.so.0`), "libopenblas.so"];
}

function choose(): Loaded {
  const mayRead = Deno.permissions.querySync({ name: "env", variable: OVERRIDE }).state === "granted";
  const override = mayRead && Deno.env.get(OVERRIDE);
  if (override) return open(useBackend(override).source);

  const candidates = permitted(libraryCandidates(Deno.build.os, Deno.build.arch));
  const attempts: string[] = [];
  for (const candidate of candidates) {
    try {
      return open(candidate);
    } catch (error) {
      attempts.push(`${candidate}: ${firstLine(error)}`);
    }
  }
  const cause = candidates.length > 0 ? "missing" : "denied";
  return { ...PORTABLE, backend: { ...PORTABLE.backend, fallback: { cause, attempts } } };
}

/** Asks at most once, rather than once for each candidate, and only if no candidate is allowed already. */
function permitted(candidates: string[]): string[] {
  const { permissions } = Deno;
  if (permissions.querySync({ name: "ffi" }).state === "granted") return candidates;
  const allowed = candidates.filter((path) =>
    path.startsWith("/") && permissions.querySync({ name: "ffi", path }).state === "granted"
  );
  return allowed.length === 0 && permissions.requestSync({ name: "ffi" }).state === "granted"
    ? candidates
    : allowed;
}

function open(source: string): Loaded {
  if (!opened.has(source)) {
    const { kernels, ...facts } = openOpenBlas(source);
    opened.set(source, { backend: { name: "openblas", source, ...facts }, kernels });
  }
  return opened.get(source)!;
}

function firstLine(error: unknown): string {
  return (error as Error).message.split("\n")[0].replace(/^(Could not open library: )+/, "");
}
