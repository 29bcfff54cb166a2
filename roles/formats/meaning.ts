// Decides what each column or key of a corpus holds. The user's word comes first, then a column's name, and then the
// shape of its values. Each step looks only at the columns that the steps before it have left.
import { InputError } from "../../text/input_error.ts";
import { Assignment, type Meaning } from "./assignment.ts";
import { askedMeanings, BOOKKEEPING, columnName, NAMES, NOT_USED } from "./column_names.ts";
import { textOf } from "./marks.ts";
import { hasMarkup } from "./markup.ts";
import {
  type Column,
  holdsLabels,
  isIndex,
  isNumber,
  isScalar,
  isWordy,
  share,
  wordiness,
} from "./shapes.ts";
import { isTexts, type Source } from "./source.ts";

/** The words that `--columns` has for each meaning. Any other word names a role. */
const FLAG_WORDS: [Meaning, string[]][] = [
  ["nothing", [NOT_USED]],
  ["sentence", ["sentence", "text", "utterance"]],
  ["words", ["words", "tokens"]],
  ["intent", ["intent", "action", "label"]],
  ["roles", ["roles", "frame", "tags", "slots", "entities", "spans"]],
  ["markup", ["markup"]],
  ["case", ["case"]],
];

/** Names that say what a column holds whatever its values are. Others, such as "form" and "class", may name a role. */
const SURE_NAMES = {
  roles: ["roles", "tags", "slots", "entities", "spans"],
  intent: ["intent", "intents", "action"],
  intentOrRoles: ["label", "labels"],
};

/** What an annotator may say of a row. */
const ANSWERS: unknown[] = ["accept", "reject", "ignore"];

/** The meanings of a column that gives all the roles of its sentence. */
const WHOLE_FRAMES: Meaning[] = ["roles", "form", "markup"];

/** The meaning of each column. Throws an `InputError` that says how to settle one that cannot be told. */
export function meaningsOf(source: Source, asked: readonly string[], file?: string): Meaning[] {
  const corpus = new Assignment(source, file);
  for (const [at, word] of askedMeanings(source.names, asked, file)) {
    corpus.assign(meaningOfWord(word), [corpus.columns[at]]);
  }
  corpus.assign("nothing", corpus.unassigned().filter(({ sample }) => sample.length === 0));
  corpus.assign("answer", corpus.unassignedNamed(["answer"]).filter(holdsAnswers));
  findSentence(corpus);

  findRolesByName(corpus);
  // Beside a column that is named as the roles, a table's further columns are the user's own notes.
  const hasNamedRoles = corpus.has(...WHOLE_FRAMES);
  if (!hasNamedRoles) findRolesByShape(corpus);
  findLogicalForms(corpus);

  const mayHoldFillers = corpus.unassigned().filter(({ name }) =>
    name !== "" && (corpus.isTable ? !hasNamedRoles : !corpus.has(...WHOLE_FRAMES) && !BOOKKEEPING.test(name))
  );
  findIntent(corpus, mayHoldFillers);
  findFillers(corpus, mayHoldFillers);
  settleLeftovers(corpus, hasNamedRoles);

  if (!corpus.has(...WHOLE_FRAMES)) {
    corpus.assign("markup", corpus.holding("sentence").filter((column) => share(column, hasMarkup) > 0));
  }
  return corpus.meanings();
}

function meaningOfWord(word: string): Meaning {
  return FLAG_WORDS.find(([, words]) => words.includes(word.toLowerCase()))?.[0] ?? { role: word };
}

function holdsAnswers(column: Column): boolean {
  return share(column, (value) => ANSWERS.includes(value)) === 1;
}

/** The sentence goes by its name, or else is the column with the most words. */
function findSentence(corpus: Assignment): void {
  const namedWithMostly = (isValue: (value: unknown) => boolean) =>
    corpus.unassignedNamed([...NAMES.sentence, ...NAMES.words]).filter((column) =>
      share(column, isValue) > 0.5
    );
  corpus.assignOnePerRow("markup", corpus.unassignedNamed(NAMES.markup));
  corpus.assignOnePerRow("words", namedWithMostly(isTexts));
  corpus.assignOnePerRow("sentence", namedWithMostly(isScalar));
  if (corpus.has("sentence", "words", "markup")) return;

  const [wordiest] = corpus.unassigned().sort((a, b) => wordiness(b) - wordiness(a));
  if (!wordiest) throw new InputError("holds no sentences", { file: corpus.file });
  if (corpus.hasHeader && !isWordy(wordiest)) {
    throw askAbout(corpus, wordiest, "no column is named as the sentence", ["sentence"]);
  }
  corpus.assign("sentence", [wordiest]);
}

/** A name that may also be that of a role or of the intent counts only if the values look like roles. */
function findRolesByName(corpus: Assignment): void {
  const named = corpus.unassignedNamed(NAMES.roles).filter((column) =>
    SURE_NAMES.roles.includes(column.name) ||
    corpus.looksLike(column, "marks", "frames", "form", "tags", "numbers")
  );
  const labels = corpus.unassignedNamed(SURE_NAMES.intentOrRoles)
    .filter((column) => corpus.looksLike(column, "marks", "tags", "numbers"));
  const candidates = [...named, ...labels];
  // Tags that are numbers are taken, and later refused, only if there are no others.
  corpus.assignOnePerRow("roles", withLast(candidates, (column) => corpus.looksLike(column, "numbers")));
  // Roles with offsets add up, however many columns have them.
  corpus.assign("roles", candidates.filter((column) => corpus.looksLike(column, "marks")));
}

function findRolesByShape(corpus: Assignment): void {
  const candidates = possibleLabels(corpus).filter(({ name }) => !SURE_NAMES.intent.includes(name));
  const [, secondTags] = candidates.filter((column) => corpus.looksLike(column, "tags"));
  if (secondTags) throw askAbout(corpus, secondTags, "two columns hold tags", ["tags", NOT_USED]);
  corpus.assign(
    "roles",
    candidates.filter((column) => corpus.looksLike(column, "tags", "marks", "frames", "form")),
  );
}

/** Roles may be written as COGS writes them, and then a further column may give the case that each row tests. */
function findLogicalForms(corpus: Assignment): void {
  corpus.assign("form", corpus.holding("roles").filter((column) => corpus.looksLike(column, "form")));
  if (corpus.has("form")) corpus.assignOnePerRow("case", corpus.unassignedNamed([...NAMES.case, ""]));
}

/** The intent goes by its name. But in a table, a "class" whose values are words of their sentences is a role. */
function findIntent(corpus: Assignment, mayHoldFillers: readonly Column[]): void {
  const isRole = (column: Column) =>
    corpus.isTable && ![...SURE_NAMES.intent, ...SURE_NAMES.intentOrRoles].includes(column.name) &&
    mayHoldFillers.includes(column) && corpus.looksLike(column, "fillers");
  const candidates = corpus.unassignedNamed(NAMES.intent).filter((column) => !isRole(column));
  // An intent's name is preferred to its number.
  corpus.assignOnePerRow("intent", withLast(candidates, (column) => share(column, isNumber) === 1));
}

/** A column whose values are words of their sentences fills the role that it names. */
function findFillers(corpus: Assignment, mayHoldFillers: readonly Column[]): void {
  for (const column of corpus.unassigned().filter((column) => mayHoldFillers.includes(column))) {
    // In a table, the few fillers that are not found are slips, and their rows are reported.
    const hasSlips = corpus.isTable && corpus.looksLike(column, "some fillers");
    if (hasSlips || corpus.looksLike(column, "fillers")) corpus.assign({ role: column.name }, [column]);
  }
}

/** One column that is left may be the intent. Any other is refused if it may be a label, whose loss would go unnoticed. */
function settleLeftovers(corpus: Assignment, hasNamedRoles: boolean): void {
  const leftovers = possibleLabels(corpus).filter((column) => column.name || !isIndex(column));
  if (leftovers.length === 0) return;
  const [first] = leftovers;
  const isLabelled = corpus.has(...WHOLE_FRAMES, "intent", "answer") ||
    corpus.meanings().some((meaning) => typeof meaning === "object");
  const isBesideTags = !corpus.hasHeader &&
    corpus.holding("roles").some((roles) => corpus.looksLike(roles, "tags"));
  const mayBeIntent = leftovers.length === 1 && (!isLabelled || isBesideTags);
  if (mayBeIntent && holdsLabels(first, corpus.hasHeader || isBesideTags)) {
    return corpus.assign("intent", [first]);
  }

  const areNotes = isLabelled && (!corpus.isTable || hasNamedRoles);
  if (!areNotes) throw unexplained(corpus, first);
}

/** The columns without a meaning, but for those whose names say that they are about the row, as an id is. */
function possibleLabels(corpus: Assignment): Column[] {
  return corpus.unassigned().filter(({ name }) => !BOOKKEEPING.test(name));
}

/** The columns in their order, but with those that pass a test at the end. */
function withLast(columns: readonly Column[], isLast: (column: Column) => boolean): Column[] {
  return [...columns.filter((column) => !isLast(column)), ...columns.filter(isLast)];
}

/** The error for a column that fits no meaning. */
function unexplained(corpus: Assignment, column: Column): InputError {
  const [{ values, place }] = column.sample;
  const value = (textOf(values[column.at]) ?? JSON.stringify(values[column.at])).slice(0, 60);
  const problem =
    `"${value}", on line ${place.line}, is neither words of its sentence nor roles such as Agent=dog`;
  if (corpus.hasHeader) return askAbout(corpus, column, problem, ["intent", NOT_USED]);
  const advice =
    "name the columns, as in --columns sentence,intent, or under a header --columns NAME=sentence,NAME=intent";
  return new InputError(`${problem}; ${advice}`, { file: corpus.file });
}

/** The error that asks the user which of some meanings a column has. */
function askAbout(
  { columns, file }: Assignment,
  { at, name }: Column,
  problem: string,
  choices: string[],
): InputError {
  const inFlag = name === "" || /\s/.test(name) ? at + 1 : name;
  const flags = choices.map((choice) => `--columns ${inFlag}=${choice}`).join(" or ");
  const called = columnName(columns.map(({ name }) => name), at);
  return new InputError(`${problem}; say what ${called} holds, as in ${flags}`, { file });
}
