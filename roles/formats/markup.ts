// Roles marked inside a sentence: Rasa's `[Oslo](city)` and `[Oslo]{"entity": "city"}`, and MASSIVE's `[city : Oslo]`.
import { InputError, type Place } from "../../text/input_error.ts";
import { type Mark, readMarks, withEntityRole } from "./marks.ts";

const MARKUP =
  /\[([^[\]]+)\](?:\(([^:()]+)(?::(?!\/\/)([^()]+))?\)|(\{[^{}]+\}|\[\s*\{[^[\]]+\}\s*\]))|\[([^\s[\]]+) : ([^[\]]+)\]/g;

/** Whether a value is a text with a role marked in it. */
export function hasMarkup(value: unknown): boolean {
  return typeof value === "string" && value.search(MARKUP) >= 0;
}

/** The sentence without its markup, and its roles with offsets in UTF-16 units. */
export function readMarkup(
  marked: string,
  place: Place,
  unusedKeys: Set<string>,
  isRasa = false,
): { text: string; marks: Mark[] } {
  const marks: Mark[] = [];
  let [text, done] = ["", 0];
  const addPlain = (plain: string) => {
    if (/\]\{|\]\((?!\w+:\/\/)/.test(plain)) {
      throw new InputError("an entity's brackets are not closed", place);
    }
    text += plain;
  };
  for (
    const { 0: whole, 1: first, 2: entity, 3: value, 4: json, 5: slot, 6: last, index } of marked.matchAll(
      MARKUP,
    )
  ) {
    if (slot && isRasa) continue;
    addPlain(marked.slice(done, index));
    const words = first ?? last;
    const offsets = { start: text.length, end: text.length + words.length, text: words };
    const described = json
      ? parseEntities(json, place)
      : [{ entity: (entity ?? slot).replace(/^"(.*)"$/, "$1"), value }];
    marks.push(
      ...readMarks(described.map((fields) => withEntityRole({ ...fields, ...offsets })), place, unusedKeys),
    );
    text += words;
    done = index + whole.length;
  }
  addPlain(marked.slice(done));
  return { text, marks };
}

function parseEntities(json: string, place: Place): object[] {
  try {
    return [JSON.parse(json)].flat();
  } catch {
    throw new InputError(`${json} is not JSON such as {"entity": "city"}`, place);
  }
}
