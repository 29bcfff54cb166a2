// The fields by which a reader changes a network's groups, projections, settling and learning.
import { graphOf } from "../../nets/builder/design.ts";
import {
  countOf,
  type DenseGroup,
  type GraphDesign,
  type Group,
  type Projection,
  SHARED_SCHEMAS,
} from "../../nets/builder/graph.ts";
import { settingsOf } from "../../nets/builder/settings.ts";
import { type Content, type Markup, markup } from "../html.ts";
import { several } from "../inspector/anatomy/anatomy.ts";
import {
  isOuter,
  withContext,
  withGroup,
  withName,
  withoutGroup,
  withProjection,
} from "../playground/graph_edits.ts";
import { inPageTerms } from "../playground/messages.ts";
import type { OwnNetwork } from "../playground/own_network.ts";
import { fill, find, messageOf, problem } from "./dom.ts";

type Design = Pick<OwnNetwork, "graph" | "learning">;
type Field = HTMLInputElement | HTMLSelectElement;

/** The page builds a network at every change, and waits for that. */
const MOST_UNITS = 1000;
const FIRST_SETTLING = { ticks: 10, timeConstant: 2, grace: 5 };

/** What each button makes of a graph, given the number in its value. */
const BUTTONS: Record<string, (graph: GraphDesign, at: number) => GraphDesign> = {
  addGroup: withGroup,
  addContext: withContext,
  addProjection: withProjection,
  removeGroup: (graph, at) => withoutGroup(graph, graph.groups[at].name),
  removeProjection: (graph, at) => ({ ...graph, projections: graph.projections.toSpliced(at, 1) }),
  raise: (graph, at) => ({
    ...graph,
    groups: graph.groups.toSpliced(at - 1, 2, graph.groups[at], graph.groups[at - 1]),
  }),
};

/**
 * Starts the form, and gives what draws it anew. A field's name is the path of its setting. `onChange` hears only of
 * designs whose form is right, though their groups may not fit together.
 */
export function designForm(
  form: HTMLElement,
  designNow: () => Design,
  onChange: (design: Design) => void,
): () => void {
  const [fields, status] = [find(form, ".fields"), find(form, "[role=status]")];
  const draw = () => fill(fields, formMarkup(designNow()));
  const apply = (change: (design: Design) => Design): boolean => {
    try {
      const { graph, learning } = change(structuredClone(designNow()));
      const checked = { graph: graphOf(graph), learning: settingsOf(learning) };
      fill(status, "");
      onChange(checked);
      return true;
    } catch (error) {
      fill(status, problem(`Not changed: ${inPageTerms(messageOf(error))}`));
      return false;
    }
  };

  fields.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    if (
      !apply((design) => ({ ...design, graph: BUTTONS[target.name](design.graph, Number(target.value)) }))
    ) return;
    const { id } = target.closest("fieldset")!;
    draw();
    // The pressed button may be gone, and the keys should go on from near it.
    (fields.querySelector<HTMLElement>(`[name=${target.name}]:not([value])`) ??
      find(fields, `#${id} .row button`)).focus();
  });
  // Other fields are left standing, since a change comes as the focus moves on to one of them.
  fields.addEventListener("change", ({ target }) => {
    const field = target as Field;
    if (!field.reportValidity()) return;
    const { groups } = designNow().graph;
    const path = field.name.split(".");
    if (path.at(-1) === "name") {
      const [old, name] = [groups[Number(path[2])].name, field.value.trim()];
      if (!apply((design) => ({ ...design, graph: withName(design.graph, old, name) }))) field.value = old;
      for (const option of fields.querySelectorAll<HTMLOptionElement>(".group option")) {
        if (option.value === old) option.value = option.text = field.value.trim();
      }
    } else if (field.name === "graph.settling") {
      const { checked } = field as HTMLInputElement;
      apply((design) => withValue(design, path, checked ? FIRST_SETTLING : undefined));
      draw();
      find(fields, `[name="${field.name}"]`).focus();
    } else apply((design) => withValue(design, path, valueOf(field)));
  });
  return () => {
    fill(status, "");
    draw();
  };
}

function valueOf(field: Field): unknown {
  if (field.type === "checkbox") return (field as HTMLInputElement).checked || undefined;
  return field.value === "" ? undefined : field.type === "number" ? Number(field.value) : field.value;
}

function withValue(design: Design, path: readonly string[], value: unknown): Design {
  type Node = Record<string, unknown>;
  path.slice(0, -1).reduce((node, key) => node[key] as Node, design as Node)[path.at(-1)!] = value;
  return design;
}

function number(label: string, name: string, value: number | undefined, limits: Markup): Markup {
  return markup`<label>${label} <input type="number" name="${name}" value="${value}" ${limits}></label>`;
}

function whole(least: number, most: number): Markup {
  return markup`min="${least}" max="${most}" required`;
}

function options(choices: readonly string[], chosen: string): Content {
  return choices.map((choice) =>
    markup`<option value="${choice}"${choice === chosen && " selected"}>${choice}</option>`
  );
}

function list(label: string, name: string, choices: readonly string[], chosen: string): Markup {
  return markup`<label>${label} <select name="${name}">${options(choices, chosen)}</select></label>`;
}

/** Several groups side by side, as a file may have them, are shown but cannot be picked. */
function groupList(
  label: string,
  name: string,
  groups: readonly Group[],
  chosen: Projection["from"],
): Markup {
  return typeof chosen === "string"
    ? markup`<select class="group" aria-label="${label}" name="${name}">${
      options(groups.map(({ name }) => name), chosen)
    }</select>`
    : markup`<span>${chosen.join(" + ")}</span>`;
}

function tick(label: string, name: string, isOn?: boolean): Markup {
  return markup`<label class="switch"><input type="checkbox" name="${name}"${
    isOn && " checked"
  }>${label}</label>`;
}

function button(label: string, name: string, at?: number, meaning = label): Markup {
  return markup`<button type="button" name="${name}"${
    at !== undefined && markup` value="${at}"`
  } aria-label="${meaning}">${label}</button>`;
}

function groupRow(group: Group, at: number, groups: readonly Group[]): Markup {
  const path = `graph.groups.${at}`;
  const { name, units, input, activation = "logistic" } = group as DenseGroup;
  const kind = "from" in group
    ? markup`copies ${
      groupList("Copies", `${path}.from`, groups.filter((other) => other !== group), group.from)
    }`
    : input !== true &&
      markup`<select aria-label="Activation" name="${path}.activation">${
        options(SHARED_SCHEMAS.activation.options, activation)
      }</select>`;
  if (isOuter(group)) {
    const takes = [input && "inputs", group.output && "targets"].filter(Boolean).join(" and ");
    return markup`<li><b>${name}</b> ${kind} <span class="aside">has the patterns' ${takes}</span></li>`;
  }
  const size = typeof units === "number"
    ? markup`<label><input type="number" name="${path}.units" value="${units}" ${
      whole(1, MOST_UNITS)
    }> units</label>`
    : units && several(countOf(units));
  return markup`<li><input aria-label="Name" name="${path}.name" value="${name}" size="7" maxlength="20" required> ${size} ${kind}
${at > 1 && !("from" in group) && button("↑", "raise", at, "Update this group earlier")}${
    button("✕", "removeGroup", at, "Remove this group")
  }</li>`;
}

function projectionRow(projection: Projection, at: number, groups: readonly Group[]): Markup {
  const path = `graph.projections.${at}`;
  const { from, to, connect = "all", density, weights, fixed, symmetric } = projection;
  const receivers = groups.filter((group) => !("from" in group));
  return markup`<li>${groupList("From", `${path}.from`, groups, from)} → ${
    groupList("To", `${path}.to`, receivers, to)
  }
${
    button("✕", "removeProjection", at, "Remove this projection")
  }<details><summary>More</summary><div class="row">${
    typeof connect === "string"
      ? list("Connects", `${path}.connect`, ["all", "one-to-one", "others"], connect)
      : `Connects ${several(connect.length, "listed pair")}`
  }${number("Share kept", `${path}.density`, density, markup`min="0" max="1" step="any" placeholder="1"`)}${
    typeof weights !== "object" &&
    number("First weights", `${path}.weights`, weights, markup`step="any" placeholder="random"`)
  }${tick("Fixed", `${path}.fixed`, fixed)}${
    tick("Both ways", `${path}.symmetric`, symmetric)
  }</div></details></li>`;
}

function formMarkup({ graph: { groups, projections, settling, seed = 1 }, learning }: Design): Markup {
  const { rule, optimiser, rate, momentum, batch, weightDecay } = settingsOf(learning);
  return markup`<fieldset id="groups"><legend>Groups</legend><ul>${groups.map(groupRow)}</ul>
<div class="row">${button("Add a hidden group", "addGroup")}${
    button("Add a context", "addContext")
  }</div></fieldset>
<fieldset id="projections"><legend>Projections</legend><ul>${
    projections.map((one, at) => projectionRow(one, at, groups))
  }</ul>
<div class="row">${button("Add a projection", "addProjection")}</div></fieldset>
<fieldset><legend>Time</legend><div class="row">${
    tick("Settles over ticks", "graph.settling", Boolean(settling))
  }${
    settling && [
      number("Ticks", "graph.settling.ticks", settling.ticks, whole(1, 500)),
      number(
        "Time constant",
        "graph.settling.timeConstant",
        settling.timeConstant ?? 1,
        markup`min="1" step="any" required`,
      ),
      number("First ticks without a target", "graph.settling.grace", settling.grace ?? 0, whole(0, 499)),
    ]
  }</div></fieldset>
<fieldset><legend>Learning</legend><div class="row">${[
    list("Rule", "learning.rule", ["back-propagation", "hebbian", "contrastive-hebbian"], rule),
    list("Optimiser", "learning.optimiser", ["sgd", "adam"], optimiser),
    number("Rate", "learning.rate", rate, markup`min="0" step="any" required`),
    number("Momentum", "learning.momentum", momentum, markup`min="0" max="0.999" step="any" required`),
    number("Batch", "learning.batch", batch, whole(1, 999_999)),
    number("Weight decay", "learning.weightDecay", weightDecay, markup`min="0" step="any" required`),
    number("Seed", "graph.seed", seed, whole(1, 999_999)),
  ]}</div></fieldset>`;
}
