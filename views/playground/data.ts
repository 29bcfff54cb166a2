// What the playground's page tells its script.
import type { StudySplit } from "../../roles/study/split.ts";
import type { Material } from "../inspector/explorer.ts";
import type { Lesson } from "./lessons.ts";

/** A grammar to start from. */
export interface Preset {
  name: string;
  text: string;
  /** A sentence that it parses. */
  sentence: string;
}

/** The corpora, grammars and translator that the page carries. */
export interface PlaygroundData {
  page: "playground";
  split: StudySplit;
  /** The study's grammar, which knows the right roles of more sentences than its corpus has. */
  roleGrammar: string;
  presets: Preset[];
  lessons: readonly Lesson[];
  /** The exported translator, packed. */
  translator: string;
  translations: Material;
}

/** The models that are trained side by side. */
export const STUDY_MODELS = [["srn", "Model 1"], ["modified", "Model 2"]] as const;

/** The paper's three changes, each with its name and what it means. */
export const SWITCHES = [
  ["timeVarying", "Time-varying targets", "A role is asked for only once its word has come"],
  ["direct", "Direct connections", "Words also feed the outputs straight"],
  ["splitState", "Two state layers", "The outputs' memory feeds the outputs, not the hidden units"],
] as const;
