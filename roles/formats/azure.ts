// The JSON that LUIS exports, and that of its successor, Azure's conversational language understanding (CLU).
import * as v from "npm:valibot@1.6.0";
import type { BadRows } from "../../text/bad_rows.ts";
import { InputError, type Place } from "../../text/input_error.ts";
import { isRecord } from "../../text/json.ts";
import { entityRole } from "../entities.ts";
import { Agent, jsonOf, type Label, listOf } from "./agents.ts";
import { isFilled, type Source } from "./source.ts";

interface LuisLabel {
  entity: string;
  role?: string | null;
  startPos: number;
  endPos: number;
  children?: LuisLabel[] | null;
}

const texts = listOf(v.string());
const LuisLabel: v.GenericSchema<LuisLabel> = v.object({
  entity: v.string(),
  role: v.nullish(v.string()),
  startPos: v.number(),
  endPos: v.number(),
  children: v.nullish(v.array(v.lazy(() => LuisLabel))),
});
const LuisUtterance = v.object({ text: v.string(), intent: v.string(), entities: listOf(LuisLabel) });
const LuisList = v.object({
  name: v.string(),
  subLists: listOf(v.object({ canonicalForm: v.string(), list: texts })),
});
const LuisRegex = v.object({ name: v.string(), regexPattern: v.string() });
const LUIS_UNUSED = [
  "patterns",
  "phraselists",
  "model_features",
  "regex_features",
  "prebuiltEntities",
  "bing_entities",
];

const CluUtterance = v.object({
  text: v.string(),
  intent: v.string(),
  dataset: v.nullish(v.string(), ""),
  entities: listOf(v.object({ category: v.string(), offset: v.number(), length: v.number() })),
});
const CluEntity = v.object({
  category: v.string(),
  list: v.nullish(v.object({
    sublists: listOf(v.object({ listKey: v.string(), synonyms: listOf(v.object({ values: texts })) })),
  })),
  regex: v.nullish(v.object({ expressions: listOf(v.object({ regexPattern: v.string() })) })),
  prebuilts: listOf(v.unknown()),
});

/** Goes through a list of an export, and notes each item that does not fit as a bad row. */
type Each = <Schema extends v.GenericSchema>(
  list: unknown,
  schema: Schema,
  read: (item: v.InferOutput<Schema>, place: Place) => void,
) => void;

/** Reads a LUIS app or a CLU project, if the text is one. */
export function azureSource(text: string, file: string, bad: BadRows): Source | undefined {
  if (!/^\s*\{/.test(text) || !/"(luis_schema_version|projectFileVersion|projectKind)"\s*:/.test(text)) {
    return;
  }
  const { value, lineOf } = jsonOf(text, file);
  const app = value as Record<string, unknown>;
  const agent = new Agent(isRecord(app.assets) ? "a project of Azure CLU" : "a LUIS app");
  const each: Each = (list, schema, read) =>
    bad.map(agent.checked(listOf(v.unknown()), list, { file }), (item) => {
      const place = { file, line: lineOf(item) };
      read(agent.checked(schema, item, place), place);
    });
  if (isRecord(app.assets)) readClu(app.assets, agent, each);
  else readLuis(app, agent, each, file);
  return agent.source();
}

function readLuis(app: Record<string, unknown>, agent: Agent, each: Each, file: string): void {
  if (/^[01]\./.test(`${app.luis_schema_version}`)) {
    throw new InputError("a LUIS app of schema 1, whose entities count words; versions 2 to 7 are read", {
      file,
    });
  }
  // `endPos` is the last letter. The older hierarchical entities are written `Place::From`.
  const flattened = ({ entity: name, role, startPos, endPos, children }: LuisLabel): Label[] => {
    const [entity, child] = name.split("::");
    const inner = (children ?? []).flatMap(flattened);
    if (inner.length === 0) {
      return [{ role: entityRole({ entity, role: role || child }), start: startPos, end: endPos + 1 }];
    }
    agent.unused.add(`"${name}" where it holds other entities`);
    return inner;
  };
  each(
    app.utterances,
    LuisUtterance,
    ({ text, intent, entities }, place) => agent.addExample(text, intent, entities.flatMap(flattened), place),
  );
  each(app.closedLists, LuisList, ({ name, subLists }) => {
    for (const { canonicalForm, list } of subLists) agent.addEntry(name, canonicalForm, list);
  });
  // LUIS ignores letter case.
  each(
    app.regex_entities,
    LuisRegex,
    ({ name, regexPattern }, place) => agent.addPattern(name, `(?i)${regexPattern}`, place),
  );
  for (const key of LUIS_UNUSED) if (isFilled(app[key])) agent.unused.add(`"${key}"`);
}

function readClu(assets: Record<string, unknown>, agent: Agent, each: Each): void {
  each(assets.utterances, CluUtterance, ({ text, intent, dataset, entities }, place) => {
    if (dataset.toLowerCase() === "test") return void agent.unused.add("the utterances of its test set");
    const labels = entities.map(({ category, offset, length }) => (
      { role: entityRole({ entity: category }), start: offset, end: offset + length }
    ));
    agent.addExample(text, intent, labels, place);
  });
  each(assets.entities, CluEntity, ({ category, list, regex, prebuilts }, place) => {
    for (const { listKey, synonyms } of list?.sublists ?? []) {
      agent.addEntry(category, listKey, synonyms.flatMap(({ values }) => values));
    }
    for (const { regexPattern } of regex?.expressions ?? []) agent.addPattern(category, regexPattern, place);
    if (prebuilts.length > 0) agent.unused.add("prebuilt components");
  });
}
