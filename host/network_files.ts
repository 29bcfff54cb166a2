// A user's networks in files.
import { type Network, restoreNetwork } from "../nets/builder/network.ts";
import { readModelFile, writeModelFile } from "./model_files.ts";

/**
 * Saves a network, with all that further training needs. An existing file is replaced whole or not at all.
 *
 * @example
 * ```ts
 * import { createNetwork, dense, readModelFile, saveNetwork } from "../mod.ts";
 *
 * const path = Deno.makeTempFileSync();
 * saveNetwork(path, createNetwork({ inputs: 2, layers: [dense(1)] }));
 * console.log([...readModelFile(path).tensors.keys()]);
 * Deno.removeSync(path);
 * // [ "output.weights", "output.bias" ]
 * ```
 */
export function saveNetwork(path: string, network: Network): void {
  writeModelFile(path, network.store());
}

/**
 * Reads a network from a file. Throws a `ModelError` that names the file if it cannot be used.
 *
 * @example
 * ```ts
 * import { createNetwork, dense, loadNetwork, saveNetwork } from "../mod.ts";
 *
 * const path = Deno.makeTempFileSync();
 * saveNetwork(path, createNetwork({ inputs: 2, layers: [dense(1)] }));
 * console.log(loadNetwork(path).run([0, 0]));
 * Deno.removeSync(path);
 * // [ 0.5 ]
 * ```
 */
export function loadNetwork(path: string): Network {
  return restoreNetwork(readModelFile(path));
}
