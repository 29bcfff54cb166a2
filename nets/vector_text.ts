// Reads word vectors in the text format of GloVe, word2vec and fastText: a word and its numbers on each line, the
// commonest word first.
import { PCA } from "npm:ml-pca@4.1.1";
import { Matrix } from "../blas/matrix.ts";
import { gemm } from "../blas/operations.ts";
import { InputError } from "../text/input_error.ts";
import { rounded } from "./fixed_point.ts";
import { HashTable } from "./hash_table.ts";
import { vectorHash, type WordVectors } from "./word_vectors.ts";

/** What a model keeps, at a byte for each number: the first words of the file, and the directions that vary most. */
const KEPT = { words: 70_000, size: 100 };
/** Keeps the first few words from deciding everything. */
const ZIPF_SHIFT = 100;
const MOST_NUMBERS = 1024;
/** A direction that varies less than this share of the first is rounding error. */
const LEAST_VARIANCE = 1e-5;

/**
 * The vectors of the first words in some lines. Of words that differ only in letter case, the first counts. Throws an
 * `InputError` that names `file` and the line.
 */
export async function parseWordVectors(
  lines: Iterable<string> | AsyncIterable<string>,
  file?: string,
): Promise<WordVectors> {
  const seen = new HashTable();
  const hashes: number[] = [];
  let [line, read]: [number, Matrix | undefined] = [0, undefined];
  for await (const text of lines) {
    const fields = text.replace(/[ \t\r]+$/, "").split(/[ \t]/);
    line++;
    // word2vec and fastText start with the number of words and their size.
    if (!text.trim() || !read && /^\s*\d+\s+\d+\s*$/.test(text)) continue;
    if (!read && !(fields.length > 2 && fields.length <= MOST_NUMBERS + 1)) {
      throw new InputError(`expected a word and 2 to ${MOST_NUMBERS} numbers, with spaces between`, {
        file,
        line,
      });
    }
    read ??= new Matrix(KEPT.words, fields.length - 1);
    const [row, first] = [read.row(hashes.length), fields.length - read.columns];
    for (let at = 0; at < row.length; at++) row[at] = +(fields[first + at] || NaN);
    if (first < 1 || !row.every(Number.isFinite)) {
      throw new InputError(`expected a word and ${row.length} numbers, with spaces between`, { file, line });
    }
    // A few of GloVe's words have spaces in them, and no tokeniser gives such a word.
    const hash = vectorHash(fields[0]);
    if (first === 1 && seen.add(hash) === hashes.length && hashes.push(hash) === KEPT.words) break;
  }
  const { columns: size, data } = read && hashes.length > 1
    ? rounded(whitened(read.rowRange(0, hashes.length)), 8)
    : new Matrix(0, 0);
  if (size === 0) throw new InputError("holds no word vectors, or none that differ", { file });
  return { hashes: Int32Array.from(hashes), size, values: data };
}

/**
 * The principal components, each with a variance of 1. Words count as often as Zipf's law says that they occur, so that
 * the vectors of "the" and "of" come out short, and a sentence's mean is that of its telling words.
 */
function whitened(vectors: Matrix): Matrix {
  const { rows, columns, data } = vectors;
  const shares = Float64Array.from({ length: rows }, (_, rank) => 1 / (rank + ZIPF_SHIFT));
  const total = shares.reduce((sum, share) => sum + share);
  const mean = new Float64Array(columns);
  for (let at = 0; at < data.length; at++) mean[at % columns] += data[at] * shares[at / columns | 0] / total;
  const weighted = new Matrix(rows, columns);
  for (let at = 0; at < data.length; at++) {
    data[at] -= mean[at % columns];
    weighted.data[at] = data[at] * shares[at / columns | 0] / total;
  }
  const covariance = new Matrix(columns, columns);
  gemm("TN", 1, weighted, vectors, 0, covariance);
  const table = Array.from({ length: columns }, (_, row) => [...covariance.row(row)]);
  const analysis = new PCA(table, { isCovarianceMatrix: true });
  const [variances, directions] = [analysis.getEigenvalues(), analysis.getEigenvectors()];
  const size = Math.min(KEPT.size, variances.filter((one) => one > LEAST_VARIANCE * variances[0]).length);
  const projection = new Matrix(columns, size);
  projection.data.forEach((_, at) =>
    projection.data[at] = directions.get(at / size | 0, at % size) / Math.sqrt(variances[at % size])
  );
  const result = new Matrix(rows, size);
  gemm("NN", 1, vectors, projection, 0, result);
  return result;
}
