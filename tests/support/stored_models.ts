// The models that each release stored, with what that release answered. They are never remade.
import { readdirSync } from "node:fs";
import { FORMAT_VERSION } from "../../nets/codec.ts";
import { projectPath } from "./program.ts";
import { permitted } from "./system.ts";

export const VERSIONS = Array.from({ length: FORMAT_VERSION }, (_, i) => `v${i + 1}`);

export function fixture(version: string, name: string) {
  return projectPath(`tests/fixtures/models/${version}/${name}`);
}

/** Each stored model, or none where files may not be read. */
export const STORED_MODELS = (permitted ? VERSIONS : []).flatMap((version) => {
  const pinned: Record<string, { sentence: string }[]> = Object.assign(
    {},
    ...readdirSync(fixture(version, "")).filter((name) => name.endsWith("answers.json")).sort()
      .map((name) => JSON.parse(Deno.readTextFileSync(fixture(version, name)))),
  );
  return Object.entries(pinned).map(([name, answers]) => ({
    version,
    name,
    path: fixture(version, `${name}.safetensors`),
    sentences: answers.map(({ sentence }) => sentence),
    answers,
  }));
});
