import { take } from "../../grammar/collections.ts";
import { type Forest, formatTree, parse, treeToJson } from "../../grammar/mod.ts";
import { readLines } from "../../host/files.ts";
import { InputError, located } from "../../text/input_error.ts";
import { formatBrackets } from "../../languages/formats/brackets.ts";
import { formatJson } from "../../languages/formats/json.ts";
import type { Language } from "../../languages/grammars/language.ts";
import type { FlagsOf } from "../command.ts";
import { type parseCommand, SHOWN_TREES } from "../declarations/grammar.ts";
import { chooseGrammar } from "../grammars.ts";
import { inputName } from "../paths.ts";
import { print, warn } from "../terminal.ts";

/** One form of output. `succeed` throws an `InputError` for a sentence that fails, and `fail` then stands in. */
interface Writer {
  succeed(sentence: string): void;
  fail(sentence: string, reason: string): void;
}

type Parser = (sentence: string) => Forest;

/** Runs `parse`. */
export async function run(
  [name, path]: string[],
  { count, format, limit, "work-limit": workLimit }: FlagsOf<typeof parseCommand>,
): Promise<void> {
  const { grammar, words, language } = await chooseGrammar(name);
  const parser: Parser = (sentence) => {
    const forest = parse(grammar, words(sentence), { workLimit });
    if (!forest.parsed) throw new InputError(`no parse: ${forest.explain()}`);
    return forest;
  };
  const json = format === "json";
  const writer = count
    ? countWriter(parser, json)
    : language
    ? structureWriter(language, json, limit ?? 1)
    : (json ? jsonWriter : treeWriter)(parser, limit ?? SHOWN_TREES);
  const file = inputName(path);
  for await (const { text, line } of readLines(path)) {
    const sentence = text.trim();
    // Counts keep in step with the lines of the input.
    if (sentence === "" && !count) continue;
    try {
      writer.succeed(sentence);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(located(error.message, { file, line }));
      writer.fail(sentence, error.message);
    }
  }
}

/** A line of JSON. The count is written digit for digit, as it may be too large for a double. */
function jsonLine(sentence: string, count: bigint, rest: object = {}): string {
  const fields = JSON.stringify(rest).slice(1, -1);
  return `{"sentence":${JSON.stringify(sentence)},"count":${count}${fields && ","}${fields}}`;
}

function countWriter(parser: Parser, json: boolean): Writer {
  const line = (sentence: string, count: bigint, error?: string) =>
    print(json ? jsonLine(sentence, count, { error }) : `${count}`);
  return {
    succeed: (sentence) => line(sentence, parser(sentence).count()),
    fail: (sentence, reason) => line(sentence, 0n, reason),
  };
}

function treeWriter(parser: Parser, limit: number): Writer {
  return {
    succeed(sentence) {
      const forest = parser(sentence);
      const count = forest.count();
      const shown = count > limit ? `, the first ${limit} shown` : "";
      // Each write is a system call, so the heading and the blank line go out with a tree.
      let before = `# ${sentence} (${count} tree${count === 1n ? "" : "s"}${shown})\n`;
      let left = count > limit ? limit : Number(count);
      for (const tree of take(forest.trees(), limit)) {
        print(before + formatTree(tree) + (--left === 0 ? "\n" : ""));
        before = "";
      }
    },
    fail: (sentence, reason) => print(`# ${sentence} (${reason.split(":")[0]})\n`),
  };
}

function jsonWriter(parser: Parser, limit: number): Writer {
  return {
    succeed(sentence) {
      const forest = parser(sentence);
      const trees = [...take(forest.trees(), limit)].map((tree) => ({
        cost: tree.cost,
        ...treeToJson(tree),
      }));
      print(jsonLine(sentence, forest.count(), { trees }));
    },
    fail: (sentence, error) => print(jsonLine(sentence, 0n, { trees: [], error })),
  };
}

function structureWriter(language: Language, json: boolean, limit: number): Writer {
  return {
    succeed(sentence) {
      const result = language.parse(sentence);
      if ("failure" in result) throw new InputError(result.failure);
      for (const structure of result.structures.slice(0, limit)) {
        print(json ? formatJson(structure) : formatBrackets(structure));
      }
    },
    fail: () => print(),
  };
}
