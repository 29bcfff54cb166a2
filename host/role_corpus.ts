// Labelled sentences from a file or a folder.
import { basename, dirname, join, sep } from "node:path";
import { unzipSync } from "npm:fflate@0.8.4";
import { azureSource } from "../roles/formats/azure.ts";
import { checkedCorpus, type CorpusOptions, sourceOf } from "../roles/formats/corpus.ts";
import { dialogflowSource } from "../roles/formats/dialogflow.ts";
import { readPropositions } from "../roles/formats/propositions.ts";
import { joinRasaSources } from "../roles/formats/rasa.ts";
import { looksLikeRasaMarkdown, rasaMarkdownSource } from "../roles/formats/rasa_markdown.ts";
import { SEQ_FILES, seqSource } from "../roles/formats/seq_folder.ts";
import type { Source } from "../roles/formats/source.ts";
import type { LabelledSentence } from "../roles/frame.ts";
import { BadRows } from "../text/bad_rows.ts";
import { InputError } from "../text/input_error.ts";
import { cleanText } from "../text/lines.ts";
import { exists, isFolder, MAX_FILE_BYTES, readBytes, readSavedText, readText, unreadable } from "./files.ts";
import { readTableText } from "./tables.ts";

/** How deep Rasa's files are looked for, so that naming a home folder by mistake ends soon. */
const DEEPEST_FOLDER = 4;

/**
 * Reads whatever `parseRoleCorpus` does, a folder of `seq.in` and `seq.out`, Rasa's Markdown or a folder of its
 * files, a Dialogflow agent as a zip or a folder, or the JSON of LUIS or Azure CLU. Throws an `InputError` that names the file and line of each bad row.
 */
export function readRoleCorpus(path: string, options: CorpusOptions): LabelledSentence[];
/** Reads a corpus whose format and columns are told from its contents. */
export function readRoleCorpus(path: string): LabelledSentence[];
export function readRoleCorpus(path: string, options: CorpusOptions = {}): LabelledSentence[] {
  const bad = new BadRows();
  let source: Source;
  if (isFolder(path)) source = folderSource(path, bad);
  else if (/\.zip$/i.test(path)) source = zippedAgent(path, bad);
  else {
    const text = readTableText(path, options.onWarning);
    const propositions = readPropositions(text, path, options);
    if (propositions) return propositions;
    source = textSource(text, path, options, bad);
  }
  return checkedCorpus(source, SEQ_FILES.includes(basename(path)) ? dirname(path) : path, options, bad);
}

function textSource(text: string, path: string, options: CorpusOptions, bad: BadRows): Source {
  if (SEQ_FILES.includes(basename(path))) return folderSource(dirname(path), bad);
  if ((options.as ?? "rasa") === "rasa" && looksLikeRasaMarkdown(text) && !/^\uFEFF?"?nlu"?:/m.test(text)) {
    return rasaMarkdownSource(cleanText(text), path, bad);
  }
  return (options.as ?? "json").startsWith("json") && azureSource(text, path, bad) ||
    sourceOf(text, path, options, bad);
}

function folderSource(path: string, bad: BadRows): Source {
  const [words, tags, intents] = SEQ_FILES.map((name) => join(path, name));
  if (exists(words)) {
    const files = [words, tags, ...exists(intents) ? [intents] : []];
    return seqSource(files.map((file) => ({ file, text: readText(file) })));
  }
  if (!exists(join(path, "agent.json"))) return rasaFolder(path, bad);
  const files = filesIn(path, "", 1).map((name) =>
    [name.replaceAll(sep, "/"), () => readSavedText(join(path, name))] as const
  );
  return dialogflowSource(new Map(files), path, bad);
}

/** An agent that was zipped again may lie in a folder. */
function zippedAgent(file: string, bad: BadRows): Source {
  const bytes = readBytes(file);
  let [size, entries]: [number, Record<string, Uint8Array>] = [0, {}];
  try {
    entries = unzipSync(bytes, {
      filter: ({ name, originalSize }) => name.endsWith(".json") && (size += originalSize) <= MAX_FILE_BYTES,
    });
  } catch {
    throw new InputError("not a zip file, or a damaged one", { file });
  }
  if (size > MAX_FILE_BYTES) {
    throw new InputError(`unpacks to more than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`, { file });
  }
  const files = Object.entries(entries).map(([name, bytes]) => [name.replaceAll("\\", "/"), bytes] as const);
  const root =
    files.map(([name]) => /^(|[^/]+\/)agent\.json$/.exec(name)?.[1]).filter((one) => one !== undefined)
      .sort()[0];
  if (root === undefined) {
    throw new InputError("a zip must hold a Dialogflow agent, with its agent.json", { file });
  }
  const own = files.filter(([name]) => name.startsWith(root))
    .map(([name, bytes]) => [name.slice(root.length), () => new TextDecoder().decode(bytes)] as const);
  return dialogflowSource(new Map(own), file, bad);
}

function rasaFolder(folder: string, bad: BadRows): Source {
  const others: string[] = [];
  const sources = filesIn(folder, "", DEEPEST_FOLDER).flatMap((name) => {
    const file = join(folder, name);
    const text = /\.(ya?ml|json|md)$/i.test(name) ? readSavedText(file) : "";
    if (/\.md$/i.test(name)) {
      if (looksLikeRasaMarkdown(text)) return rasaMarkdownSource(cleanText(text), file, bad);
    } else if (/^\uFEFF?"?nlu"?:|"rasa_nlu_data"/m.test(text)) {
      return sourceOf(text, file, { as: /\.json$/i.test(name) ? "json" : "rasa" }, bad);
    }
    others.push(name);
    return [];
  });
  if (sources.length === 0) {
    const hint = exists(join(folder, "train", "seq.in"))
      ? `; did you mean ${join(folder, "train")}?`
      : ", Rasa's NLU files, or a Dialogflow agent";
    throw new InputError(`a folder must hold seq.in and seq.out${hint}`, { file: folder });
  }
  const source = joinRasaSources(sources);
  return { ...source, unused: [...source.unused, ...others] };
}

/** Paths from `root`, in order, without hidden files. A folder that lies too deep is given as it is. */
function filesIn(root: string, folder: string, depth: number): string[] {
  try {
    const names = [...Deno.readDirSync(join(root, folder))].map(({ name }) => name).filter((name) =>
      !name.startsWith(".")
    );
    return names.sort().map((name) => join(folder, name))
      .flatMap((path) => depth > 0 && isFolder(join(root, path)) ? filesIn(root, path, depth - 1) : path);
  } catch (error) {
    throw unreadable(error, join(root, folder));
  }
}
