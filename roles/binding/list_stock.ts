// Takes stock of a corpus's lookup lists, regular expressions and synonyms, and measures them on its sentences.
import { append } from "../../grammar/collections.ts";
import { segmentWords } from "../../text/segments.ts";
import { wordKey } from "../../text/words.ts";
import { entityOf, entityRole } from "../entities.ts";
import { ACTION, allBindings, type LabelledSentence } from "../frame.ts";
import { hashOf } from "../intents/ngrams.ts";
import { lettersOf } from "../intents/slips.ts";
import type { Table } from "../seal.ts";
import { type List, Lists, LONG_NAME } from "./lists.ts";

/** A list with examples gives its entity by itself if this share of its matches in training were that. */
const LEAST_PRECISION = 0.75;

/** The synonyms that a corpus gives, as `LemmaTables` has them. */
export function collectSynonyms(sentences: readonly LabelledSentence[]): Table {
  const given = listsOf(sentences);
  const owners = new Map<string, string[]>();
  for (const { role, filler } of given.length > 0 ? bindingsOf(sentences) : []) {
    append(owners, phraseKey(filler), entityOf(role).entity);
  }
  for (const [name, phrases] of given.flatMap(({ lookups }) => lookups)) {
    for (const phrase of phrases) append(owners, phraseKey(phrase), name);
  }
  // Rasa does not say whose a synonym is. It is of the entities that have its value, or else its words.
  return given.flatMap(({ synonyms }) => synonyms).flatMap(([phrase, filler, entity]): Table => {
    const key = phraseKey(phrase);
    const entities = entity ? [entity] : owners.get(phraseKey(filler)) ?? owners.get(key);
    return entities ? [...new Set(entities)].map((name) => [`${name}\t${key}`, filler]) : [[key, filler]];
  });
}

/** The lists of a corpus without entries. The synonyms of a filler are a list for the roles that it fills. */
export function collectLists(sentences: readonly LabelledSentence[], roles: readonly string[]): List[] {
  const byName = gathered(sentences, roles);
  const finder = new Lists([...byName.values()]);
  const filled = new Map<List, { role: number; words: string }[]>();
  for (const { words, frame, typed } of byName.size > 0 ? sentences : []) {
    for (const { start, end, list } of finder.matches(words, typed)) {
      const own = allBindings(frame).find(({ span }) => span?.start === start && span.end === end);
      append(filled, list, {
        role: roles.indexOf(own?.role ?? ""),
        words: words.slice(start, end).join(" "),
      });
    }
  }
  const bindings = byName.size > 0 ? sentences.flatMap(({ frame }) => allBindings(frame)) : [];
  const intents = new Set(bindings.filter(({ role }) => role === ACTION).map(({ filler }) => filler));
  return [...byName].map(([name, list]) => {
    const matches = filled.get(list) ?? [];
    const fillers = matches.filter(({ role }) => role >= 0);
    const isNamed = list.roles.length > 0;
    // A list under another name is a role's too, if its matches keep filling that. One word may do so by chance.
    const isAlias = !isNamed && (name.startsWith("=") ||
      new Set(fillers.map(({ words }) => wordKey(words))).size > 1 && 2 * fillers.length >= matches.length);
    const own = isAlias ? [...new Set(fillers.map(({ role }) => role))] : list.roles;
    const right = fillers.filter(({ role }) => own.includes(role)).length;
    // A list that is named as a role starts with one match in its favour.
    const precision = (right + +isNamed) / (matches.length + 1);
    // Rasa's regular expressions also serve as signs of an intent, and are then named after it.
    const extracts = !name.startsWith("=") &&
      (isNamed ? precision >= LEAST_PRECISION : !isAlias && !intents.has(name));
    const examples = bindings.filter(({ role }) => own.includes(roles.indexOf(role))).length;
    const long = [...new Set(list.phrases.filter(isLong).flatMap((phrase) => phrase.split(" ")))];
    return {
      ...list,
      // A letter that only one word has may be the one that is missed.
      letters: lettersOf([...long, ...long.map((word) => `${word} `)]),
      longWords: long.map((word) => hashOf(word)).sort((a, b) => a - b),
      roles: own,
      precision,
      entity: extracts ? entityRole({ entity: name }) : "",
      defines: isNamed && list.phrases.length === 0 && examples > 1 && right === examples,
    };
  });
}

/** The lists by name, each with the roles that it is named as, and not yet measured. */
function gathered(sentences: readonly LabelledSentence[], roles: readonly string[]): Map<string, List> {
  const byName = new Map<string, List>();
  const add = (
    name: string,
    phrases: string[],
    isOwn = (role: string) => [role, entityOf(role).entity].includes(name),
  ) => {
    const list = byName.get(name) ?? {
      hash: hashOf(name),
      phrases: [],
      patterns: [],
      longWords: [],
      letters: "",
      roles: [...roles.keys()].filter((role) => roles[role] !== ACTION && isOwn(roles[role])),
      precision: 0,
      entity: "",
      defines: false,
    };
    for (const phrase of phrases) list.phrases.push(phraseKey(phrase));
    return byName.set(name, list).get(name)!;
  };
  const given = listsOf(sentences);
  const rolesOf = new Map<string, string[]>();
  for (const { role, filler } of given.length > 0 ? bindingsOf(sentences) : []) {
    append(rolesOf, wordKey(filler), role);
  }
  for (const { lookups, patterns, synonyms } of given) {
    for (const [name, phrases] of lookups) add(name, phrases);
    for (const [name, source] of patterns) add(name, []).patterns.push(source);
    for (const [phrase, filler, entity] of synonyms) {
      if (entity) add(entity, [phrase]);
      else {add(`=${filler}`, [phrase, filler], (role) =>
          rolesOf.get(wordKey(filler))?.includes(role) ?? false);}
    }
  }
  for (const list of byName.values()) list.phrases = [...new Set(list.phrases)].filter(Boolean);
  return byName;
}

function isLong(phrase: string): boolean {
  return phrase.replaceAll(" ", "").length >= LONG_NAME;
}

function bindingsOf(sentences: readonly LabelledSentence[]) {
  return sentences.flatMap(({ frame }) => allBindings(frame)).filter(({ role }) => role !== ACTION);
}

function listsOf(sentences: readonly LabelledSentence[]) {
  return [...new Set(sentences.flatMap(({ lists }) => lists ?? []))];
}

function phraseKey(phrase: string): string {
  return segmentWords(phrase).map(wordKey).join(" ");
}
