// The readers' messages name flags and options. Each has a field on the page, which is named in its place.

const FIELDS: [flag: RegExp, field: string][] = [
  [/--skip-bad/g, "ticking “Leave out bad rows”"],
  [/--columns has/g, "the field “Columns” has"],
  [/--columns (\S+?)(?=[,;]?(?:\s|$))/g, "“$1” in the field “Columns”"],
  [/--as ([\w-]+)/g, "the format “$1”"],
  [/give the option "targets"/g, "name it in the field “Target columns”"],
  [/, or give the option "exactWords" if they differ/g, ""],
  [/(?:give|with|by|in) the options? "inputs"(?: and "targets")?/g, "remove or rename that column"],
  [/give it a projection, or input: true/g, "add a projection to it"],
  [/two matrices are called .*/g, "two projections join the same groups; change or remove one"],
  [/^no pattern has a target$/g, "No pattern has a target, so there is nothing to learn."],
  [/^(?:\w+\.\d+\.)?name: /g, ""],
  [/^(?:\w+\.)*(\w+): Invalid value: Expected >0 .*/g, "the $1 must be above 0"],
];

/** A message about the reader's data or design, in the page's own terms. */
export function inPageTerms(message: string): string {
  return FIELDS.reduce((text, [flag, field]) => text.replace(flag, field), message);
}
