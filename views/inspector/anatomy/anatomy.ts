// What the inspector must know about a kind of model to draw it. Every size and name comes from the stored model.
import type { Matrix } from "../../../blas/matrix.ts";
import { Vocabulary } from "../../../nets/vocabulary.ts";
import { sealOf } from "../../../roles/seal.ts";
import type { Curve } from "../../charts/curves.ts";
import type { Layer } from "../../charts/diagram.ts";
import { counted } from "../../html.ts";

/** What the rows or the columns of a matrix stand for. Without labels they are numbered. */
export type Units = [title: string, labels?: readonly string[]];

/** A matrix of learned weights. */
export interface Weights {
  title: string;
  matrix: Matrix;
  rows: Units;
  columns: Units;
}

/** One of a model's networks. */
export interface Network {
  name: string;
  /** How it works, in a few sentences. */
  about: string;
  layers: Layer[];
  weights: Weights[];
  /** How many weights it learns. */
  size: number;
}

/** A model, for drawing. */
export interface Anatomy {
  title: string;
  /** What training minimises. */
  loss: string;
  /** A learning curve for each network, if the model keeps them apart. */
  curves?: Curve[];
  networks: Network[];
}

/** A role network, for drawing. */
export interface RoleAnatomy extends Anatomy {
  /** The words that have an input of their own. */
  words: readonly string[];
  /** For an export, which cannot list its words: the index of one, or -1. */
  indexOf?(word: string): number;
  /** The weights that leave the input of the word with this index. */
  vectorOf(index: number): ArrayLike<number>;
}

/** The words of a role network that holds these `keys`. Under a `salt` they cannot be read, but can be asked for. */
export function wordsOfKeys(keys: readonly string[], salt?: string): Pick<RoleAnatomy, "words" | "indexOf"> {
  if (salt === undefined) return { words: keys };
  const [seal, known] = [sealOf(salt), new Vocabulary(keys)];
  return { words: [], indexOf: (word) => known.indexOf(seal.key(word)) };
}

/** How many numbers some matrices hold. */
export function sizeOf(weights: readonly Pick<Weights, "matrix">[]): number {
  return weights.reduce((sum, { matrix }) => sum + matrix.data.length, 0);
}

/** A count with its noun: `1 unit`, `2,000 units`. */
export function several(count: number, noun = "unit"): string {
  return `${counted(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** The labels `PREFIX 1` to `PREFIX count`. */
export function numbered(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, i) => `${prefix} ${i + 1}`);
}
