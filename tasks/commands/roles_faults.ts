// Thresholds and faults of the data, for a terminal.
import type { dataFaults, ThresholdEffect } from "../../roles/faults.ts";
import { located } from "../../text/input_error.ts";
import { formatTable } from "../terminal.ts";

const MOST_SHOWN = { suspects: 20, overlaps: 10 };

/** A row for each threshold, with the one that is `used` marked. */
export function formatThresholds(effects: readonly ThresholdEffect[], used: number): string {
  const header = ["Threshold", "Answered", "Of them right", "Right lost", "Wrong rejected"];
  const outside = effects[0].outOfScopeRejected === undefined ? [] : ["Out of scope rejected"];
  return formatTable([
    [...header, ...outside, "Accuracy"],
    ...effects.map((
      { threshold, answered, precision, rightLost, wrongRejected, outOfScopeRejected, accuracy },
    ) => [
      `${threshold.toFixed(2)}${threshold === used ? " (used)" : ""}`,
      ...[answered, precision, rightLost, wrongRejected, outOfScopeRejected, accuracy].flatMap((share) =>
        share?.toFixed(1) ?? []
      ),
    ]),
  ]);
}

/** The first suspect examples and overlapping intents. There is no paragraph for what there is none of. */
export function formatFaults({ suspects, overlaps }: ReturnType<typeof dataFaults>): string[] {
  const examples = suspects.slice(0, MOST_SHOWN.suspects).map((
    { sentence, labelled, predicted, lead, ...place },
  ) =>
    `${located(sentence, place)}\n  labelled ${labelled}, but more like ${predicted} (by ${lead.toFixed(2)})`
  );
  const pairs = overlaps.slice(0, MOST_SHOWN.overlaps)
    .map(({ intents, count, share }) => [...intents, String(count), share.toFixed(1)]);
  return [
    ...examples.length > 0 ? [["Most likely mislabelled", ...examples].join("\n")] : [],
    ...pairs.length > 0
      ? [formatTable([["Intents that overlap", "", "Mixed up", "% of both"], ...pairs], 2)]
      : [],
  ];
}
