// Format 2 ran users' patterns by backtracking, which could take for ever. It ignored letter case, and its classes were
// those of ASCII.
import { FILLER_GROUP, isRunnable } from "../../text/patterns.ts";

const CHARACTER = String.raw`\\.|\[(?:\\.|[^\]\\])*\]|[^()\\[]`;
/** The inside of a group that has none of its own. */
const FLAT = `(?:${CHARACTER})*`;
/** A match had to be whole words anyway, so it needs no saying that one more such character must not touch it. */
const EDGES = new RegExp(String.raw`^\(\?<!(?:${CHARACTER})\)|\(\?!(?:${CHARACTER})\)$`, "g");
const BEHIND = new RegExp(String.raw`^\(\?<=(${FLAT})\)`);
const AHEAD = new RegExp(String.raw`\(\?=(${FLAT})\)$`);

/** A pattern of format 2 as one that is run in linear time, if there is such. Look-around at its ends becomes context. */
export function linearPattern(old: string): string | undefined {
  const source = old.replace(/^\(\?[aiu]+\)/, "").replaceAll(`<${FILLER_GROUP}>`, "<group>").replace(
    EDGES,
    "",
  );
  const [behind, ahead] = [BEHIND, AHEAD].map((edge) => edge.exec(source)?.[1]);
  const hasContext = behind !== undefined || ahead !== undefined;
  const inner = source.replace(BEHIND, "").replace(AHEAD, "");
  if (hasContext && hasAlternatives(inner)) return undefined;
  const pattern = `(?ai)${
    hasContext ? `(?:${behind ?? ""})(?P<${FILLER_GROUP}>${inner})(?:${ahead ?? ""})` : inner
  }`;
  return isRunnable(pattern) ? pattern : undefined;
}

/** Whether a `|` stands outside all groups, so that look-around at one end bears on one alternative alone. */
function hasAlternatives(source: string): boolean {
  let depth = 0;
  for (const [part] of source.matchAll(new RegExp(`${CHARACTER}|[()]`, "g"))) {
    depth += part === "(" ? 1 : part === ")" ? -1 : 0;
    if (part === "|" && depth === 0) return true;
  }
  return false;
}
