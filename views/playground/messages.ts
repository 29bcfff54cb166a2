// The readers' messages name flags and options. Each has a field on the page, which is named in its place.

const FIELDS: [flag: RegExp, field: string][] = [
  [/--skip-bad/g, "ticking “Leave out bad rows”"],
  [/--columns has/g, "the field “Columns” has"],
  [/--columns (\S+?)(?=[,;]?(?:\s|$))/g, "“$1” in the field “Columns”"],
  [/--as ([\w-]+)/g, "the format “$1”"],
  [/give the option "targets"/g, "name it in the field “Target columns”"],
  [/, or give the option "exactWords" if they differ/g, ""],
  [/(?:give|with|by|in) the options? "inputs"(?: and "targets")?/g, "remove or rename that column"],
];

/** A message about the reader's data, in the page's own terms. */
export function inPageTerms(message: string): string {
  return FIELDS.reduce((text, [flag, field]) => text.replace(flag, field), message);
}
