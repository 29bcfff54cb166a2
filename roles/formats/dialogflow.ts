// The export of a Dialogflow ES agent: `agent.json`, and a file or two for each intent and each entity type.
import * as v from "npm:valibot@1.6.0";
import type { BadRows } from "../../text/bad_rows.ts";
import { entityRole } from "../entities.ts";
import { Agent, jsonOf, type Label, listOf } from "./agents.ts";
import type { Source } from "./source.ts";

const optionalText = v.nullish(v.string(), "");
const Head = v.object({
  name: v.string(),
  priority: v.nullish(v.number(), 0),
  isRegexp: v.nullish(v.boolean()),
});
const Phrase = v.object({
  data: v.array(v.object({ text: optionalText, alias: optionalText, meta: optionalText })),
  isTemplate: v.nullish(v.boolean()),
});
const Entry = v.object({ value: v.string(), synonyms: listOf(v.string()) });

/** Reads the agent's own language. `files` gives the text of each by its path from `root`, with slashes. */
export function dialogflowSource(
  files: ReadonlyMap<string, () => string>,
  root: string,
  bad: BadRows,
): Source {
  const agent = new Agent("a Dialogflow agent");
  const open = (name: string) => ({
    file: `${root}/${name}`,
    ...jsonOf(files.get(name)!(), `${root}/${name}`),
  });
  const settings = open("agent.json");
  const { language } = agent.checked(
    v.object({ language: v.nullish(v.string(), "en") }),
    settings.value,
    settings,
  );
  const byLowerCase = new Map([...files.keys()].map((name) => [name.toLowerCase(), name]));
  for (const name of [...files.keys()].sort()) {
    const [, folder, stem, own] =
      /^(intents|entities)\/(.*?)(?:_(?:usersays|entries)_([\w-]+))?\.json$/.exec(name) ?? [];
    if (own && own.toLowerCase() !== language.toLowerCase()) agent.unused.add(`the language "${own}"`);
    if (!folder || own) continue;
    const first = open(name);
    const head = agent.checked(Head, first.value, { file: first.file });
    const [suffix, key] = folder === "intents" ? ["usersays", "userSays"] : ["entries", "entries"];
    const second = byLowerCase.get(`${folder}/${stem}_${suffix}_${language}.json`.toLowerCase());
    // Older exports have the list in the first file.
    const { file, value, lineOf } = second
      ? open(second)
      : { ...first, value: Reflect.get(first.value!, key) };
    const items = agent.checked(listOf(v.unknown()), value, { file });
    if (head.priority < 0) agent.unused.add(`the ignored intent "${head.name}"`);
    else if (items.length === 0) agent.unused.add(`"${head.name}", which has no examples`);
    bad.map(head.priority < 0 ? [] : items, (item) => {
      const place = { file, line: lineOf(item) };
      if (folder === "intents") {
        const { data, isTemplate } = agent.checked(Phrase, item, place);
        if (isTemplate) agent.unused.add("templates");
        else agent.addExample(data.map(({ text }) => text).join(""), head.name, labelsOf(data), place);
        return;
      }
      const { value, synonyms } = agent.checked(Entry, item, place);
      if (head.isRegexp) agent.addPattern(head.name, value, place);
      else if (/(^|\s)@\w/.test(value)) agent.unused.add(`the composite entries of "${head.name}"`);
      else agent.addEntry(head.name, value, synonyms);
    });
  }
  agent.unused.add("contexts, events and responses");
  return agent.source();
}

/** A parameter of the agent's own type is a role of that entity. One of a system type goes by its own name. */
function labelsOf(parts: v.InferOutput<typeof Phrase>["data"]): Label[] {
  let end = 0;
  return parts.flatMap(({ text, alias, meta }) => {
    const [start, type] = [end, meta.replace(/^@/, "")];
    end += text.length;
    if (!type || type === "sys.ignore" || !text.trim()) return [];
    const entity = type.startsWith("sys.") ? alias || type.slice("sys.".length) : type;
    return { role: entityRole({ entity, role: alias === entity ? "" : alias }), start, end };
  });
}
