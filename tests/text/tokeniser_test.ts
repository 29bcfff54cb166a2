// Models cut text by the settings that they store, and older files are given those of their releases.
import { assertEquals, assertThrows } from "@std/assert";
import { createHash } from "node:crypto";
import { restoreLanguage } from "../../languages/grammars/language.ts";
import { GRAMMAR_TEXT } from "../../languages/grammars/spelling.ts";
import { LEARNED_TEXT } from "../../languages/learned/analysis/boundaries.ts";
import { UNSHIELDED_TEXT } from "../../models/migration/tokenisers.ts";
import { english } from "../../mod.ts";
import { decodeModel } from "../../models/migration/migrate.ts";
import { ModelError } from "../../nets/errors.ts";
import { BindingModel } from "../../roles/binding/model.ts";
import { TYPED_WORDS } from "../../text/segments.ts";
import { SentenceSplitter } from "../../text/sentences.ts";
import { spacedTokens } from "../../text/tokens.ts";
import { SPACED_WORDS } from "../../text/words.ts";
import { fixture } from "../support/stored_models.ts";
import { systemTest } from "../support/system.ts";

Deno.test("the settings that the migration gives to older files are those of their releases", () => {
  // To change one for new models, first copy it into models/migration/, and hash that copy here.
  const settings = JSON.stringify([SPACED_WORDS, TYPED_WORDS, UNSHIELDED_TEXT, GRAMMAR_TEXT, LEARNED_TEXT]);
  assertEquals(createHash("sha256").update(settings).digest("hex").slice(0, 16), "2ef16a1b0574cc58");
});

systemTest("a role network cuts text as its file says", () => {
  const load = (version: string) => decodeModel(Deno.readFileSync(fixture(version, "binding.safetensors")));
  const words = (model: BindingModel) => model.split("dog,cat 42").map(({ word }) => word);
  assertEquals([load("v1"), load("v2")].map((stored) => words(new BindingModel(stored))), [
    ["dog,cat", "42"],
    ["dog", "cat", "42"],
  ]);
  const stored = load("v2");
  const withRule = (pattern: string) =>
    new BindingModel({
      ...stored,
      details: { ...stored.details as object, tokeniser: { rules: [["word", pattern]] } },
    });
  assertEquals(words(withRule("\\d")), ["4", "2"]);
  assertThrows(() => withRule("("), ModelError, "not a regular expression");
});

Deno.test("a grammar cuts text as its source says", () => {
  const { source } = english();
  const own = restoreLanguage({ ...source, tokeniser: { rules: [["word", "[^/]+"]] } });
  assertEquals([english(), own].map((language) => language.words(". a/b").flat()), [[".", "a", "/", "b"], [
    ". a",
    "b",
  ]]);
  assertEquals([english(), own].map((language) => language.sentences("No. Yes.").length), [2, 1]);
});

Deno.test("a model's decision about a sentence's end goes before the rules", () => {
  const text = "Ask Dr. Weber. Then go and wait";
  const sentences = new SentenceSplitter(GRAMMAR_TEXT.sentences).sentences(
    text,
    spacedTokens(text),
    (last, next) => last.word === "Dr." ? false : next.word === "and" || undefined,
  );
  assertEquals(sentences, ["Ask Dr. Weber.", "Then go", "and wait"]);
});
