import { assertEquals, assertThrows } from "@std/assert";
import { InputError } from "../../../text/input_error.ts";
import { formatBrackets } from "../../../languages/formats/brackets.ts";
import { parseStructures } from "../../../languages/formats/read.ts";
import { fuzz } from "../../support/fuzz.ts";

/** An export. A constraint without `cf(` holds in every context. */
function xle(constraints: string[], choices: string[] = [], equivalences: string[] = []) {
  const facts = constraints.map((fact) => fact.startsWith("cf(") ? fact : `cf(1,${fact})`);
  const lists = [[], choices, equivalences, facts, []].map((list) => `\t[\n\t${list.join(",\n\t")}\n\t]`);
  return `% -*- coding: iso-8859-1 -*-\n\nfstructure('A sentence.',\n${lists.join(",\n")}).\n`;
}

const has = (node: number, name: string, value: string | number) =>
  `eq(attr(var(${node}),'${name}'),${typeof value === "number" ? `var(${value})` : value})`;
const pred = (node: number, word: string, args = "") =>
  has(node, "PRED", `semform('${word}',${node},[${args}],[])`);

function read(text: string) {
  const warnings: string[] = [];
  const [{ structure }] = parseStructures(text, "t.pl", (message) => warnings.push(message));
  return [formatBrackets(structure), ...warnings];
}

const CONTROL = xle([
  pred(0, "prøve", "var(1),var(2)"),
  has(0, "SUBJ", 1),
  has(0, "XCOMP", 2),
  has(0, "TNS-ASP", 3),
  has(0, "CHECK", 4),
  has(0, "ADJUNCT", 5),
  pred(1, "O\\'Hara"),
  pred(2, "sove", "var(1)"),
  has(2, "SUBJ", 1),
  has(3, "TENSE", "'past'"),
  has(4, "_MAIN", "'+'"),
  "in_set(var(6),var(5))",
  "in_set(var(7),var(5))",
  pred(6, "ofte"),
  pred(7, "her"),
]);

Deno.test("semantic forms give heads, sets repeat a role, and shared structure stands at each place", () => {
  assertEquals(read(CONTROL), [
    "[root prøve (TNS-ASP.TENSE past) [SUBJ O'Hara] [XCOMP sove [SUBJ O'Hara]] [ADJUNCT ofte] [ADJUNCT her]]",
  ]);
});

Deno.test("where a cycle closes, the head stands alone", () => {
  const text = xle([
    pred(0, "dog"),
    has(0, "NUM", "sg"),
    has(0, "REL", 1),
    pred(1, "bark"),
    has(1, "SUBJ", 0),
  ]);
  assertEquals(read(text), ["[root dog (NUM sg) [REL bark [SUBJ dog]]]"]);
});

Deno.test("a set as the root is a coordination of its members", () => {
  const members = ["in_set(var(1),var(0))", "in_set(var(2),var(0))", pred(1, "come"), pred(2, "go")];
  assertEquals(read(xle(members)), ["[root null [CONJ come] [CONJ go]]"]);
  assertEquals(read(xle([...members, has(0, "COORD-FORM", "and")])), [
    "[root and (COORD-FORM and) [CONJ come] [CONJ go]]",
  ]);
});

const PACKED = [
  `cf(A1,${pred(0, "saw")})`,
  `cf(A2,${pred(0, "see")})`,
  `cf(B1,${has(0, "TENSE", "past")})`,
  `cf(or(A1,B2),${has(0, "TENSE", "pres")})`,
  `cf(CV_1,${has(0, "RARE", "'+'")})`,
];
const CHOICES = ["choice([A1,A2], 1)", "choice([B1,B2], A2)"];
const DEFINITION = "define(CV_1, and(A2,B2))";

Deno.test("a select picks its reading, and the choices on the way to it", () => {
  assertEquals(read(xle(PACKED, CHOICES, [DEFINITION, "select(B2, 1)"])), [
    "[root see (TENSE pres) (RARE +)]",
  ]);
});

Deno.test("choices without a select give one consistent reading and a warning", () => {
  assertEquals(read(xle(PACKED, CHOICES, [DEFINITION])), [
    "[root saw (TENSE pres)]",
    "t.pl:3: several readings and no select; took the first",
  ]);
});

Deno.test("one file may hold several exports", () => {
  assertEquals(parseStructures(CONTROL + CONTROL).length, 2);
});

Deno.test("an export that is cut short or contradicts itself is refused with its line", () => {
  assertThrows(
    () => read(CONTROL.slice(0, CONTROL.indexOf("sove"))),
    InputError,
    "t.pl:21: expected a Prolog term",
  );
  const clash = xle([pred(0, "a"), has(0, "NUM", "sg"), has(0, "NUM", "pl")]);
  assertThrows(() => read(clash), InputError, 't.pl:16: one value is both "sg" and "pl"');
});

Deno.test("sharing that would double at each of 40 levels is refused by the limit on nodes", () => {
  const levels = Array.from({ length: 40 }, (_, i) => [pred(i, "w"), has(i, "A", i + 1), has(i, "B", i + 1)]);
  assertThrows(() => read(xle(levels.flat())), InputError, "limit of 1000 nodes");
});

fuzz("the XLE reader", [CONTROL, xle(PACKED, CHOICES, [DEFINITION, "select(B2, 1)"])], parseStructures);
