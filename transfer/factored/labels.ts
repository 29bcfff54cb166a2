// A node's labels are its role (`roles.ts`) and its features (`features.ts`), decided from the root down. Both see the
// target heads around the node and its parent's labels, so that gender follows the noun, and case its governor.
import { type Feature, feature, primary } from "../../nets/choice/feature.ts";
import { markersOf } from "./attachment.ts";
import type { Draft, TargetNode } from "./draft.ts";
import { MOST_NEIGHBOURS } from "./source.ts";

/** The head of a node's parent, or "" if it has none. */
export function headAbove(target: TargetNode | undefined): string {
  return target?.parent?.node.head ?? "";
}

/** The input features for either label: the node and its neighbours in the target tree. */
export function labelInputs(draft: Draft, target: TargetNode): Feature[] {
  const { node, parent, children, source, turn } = target;
  const isCompanion = turn > 0;
  const isCopied = node.head === source.node.head;
  return [
    draft.identity,
    primary`head\t${node.head}`,
    feature`category\t${node.category}\t${isCompanion}`,
    feature`parent\t${headAbove(target)}`,
    feature`parent's role\t${parent?.node.role ?? ""}`,
    feature`copied\t${isCopied}\t${node.category}`,
    feature`categories\t${node.category}\t${parent?.node.category ?? ""}`,
    feature`markers\t${markersOf(draft, source)}`,
    ...children.slice(0, MOST_NEIGHBOURS).map((child) => feature`child\t${child.node.head}`),
  ];
}
