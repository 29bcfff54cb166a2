// Builds the groups of a plan: their weights, their places in a frame, and the nodes that work on those.
import { ModelError } from "../errors.ts";
import { Lstm } from "../layers/lstm.ts";
import { Parameters } from "../parameters.ts";
import type { Treatment } from "../probe.ts";
import { Random } from "../random.ts";
import type { StoredModel } from "../stored_model.ts";
import { dynamicsOf } from "./dynamics.ts";
import { Feed, Layout, type Slots } from "./frames.ts";
import { countOf, type DenseGroup, type GraphDesign, type Projection, unitsIn } from "./graph.ts";
import { type Criterion, criterionOf } from "./losses.ts";
import { type Columns, contextNode, DenseNode, inputNode, type Node, selectNode } from "./nodes.ts";
import { buildOwnLayer, type OwnLayer, ownNode } from "./own_layer.ts";
import { isDense, planOf, type Site, sourcesOf, unitFinder } from "./plan.ts";
import { Product } from "./product.ts";
import { misfit, Weights } from "./weights.ts";

/** A group that is ready to run. */
export interface Part {
  site: Site;
  own: Slots;
  /** An LSTM takes whole sequences at once, and every other group one tick at a time. */
  work: Node | { cells: Lstm; feed: Feed };
  /** What an experiment does to it. */
  treatment?: Treatment;
  input?: Columns;
  output?: Columns & { criterion: Criterion };
}

/** The groups of one network. */
export class Assembly {
  readonly parameters: Parameters;
  readonly weights: Weights;
  readonly layout = new Layout();
  /** As the design lists them. */
  readonly groups: Site[];
  /** In the order of updating. */
  readonly parts: Part[];
  /** The slots of a pattern's whole input and whole target. */
  readonly given: Record<"input" | "output", { slot: number; width: number; groups: Site[] }>;
  /** The units of each group that an experiment can record, by name. */
  readonly sizes = new Map<string, number>();
  /** Whether an answer can depend on the steps before. */
  hasMemory = false;
  readonly #order: Site[];
  readonly #slots = new Map<Site, Slots>();
  readonly #layers = new Map<string, { site: Site; layer: Lstm | OwnLayer }>();
  readonly #stored?: StoredModel;

  /** Draws the weights from `source` if it is a generator, and otherwise reads them from it. */
  constructor(readonly design: GraphDesign, source: Random | StoredModel) {
    const { layout } = this;
    ({ sites: this.groups, order: this.#order } = planOf(design));
    if (!(source instanceof Random)) this.#stored = source;
    this.parameters = new Parameters(source);
    this.weights = new Weights(this.parameters, !this.#stored, design.seed ?? 1);
    const sideOf = (side: "input" | "output") => {
      const groups = this.groups.filter(({ group }) => (group as DenseGroup)[side]);
      const width = countOf(unitsIn(groups));
      return { slot: layout.values(width), width, groups };
    };
    this.given = { input: sideOf("input"), output: sideOf("output") };
    for (const site of this.groups) {
      const { name, size, group: { type } } = site;
      this.#slots.set(site, { size, value: layout.values(size), gradient: layout.gradients(size) });
      if (type !== "context" && type !== "select") this.sizes.set(name, size);
      if (isDense(site)) this.weights.declare(site);
      else this.#declareLayer(site);
    }
    // An experiment's noise reaches even the connections that do not exist.
    if (this.#stored?.probe) this.weights.clearGaps();
    if (!this.#stored) this.weights.constrain();
    const parts = new Map(this.groups.map((site) => [site, this.#part(site)]));
    this.parts = this.#order.map((site) => parts.get(site)!);
  }

  #declareLayer(site: Site): void {
    const { name, group, size: units } = site;
    if (group.type !== "lstm" && group.type !== "own" || group.tied !== undefined) return;
    const inputs = countOf(unitsIn(site.from));
    if (group.type === "lstm") this.weights.reserve(name, 4 * units * (inputs + units + 1));
    const layer = group.type === "lstm"
      ? new Lstm(this.parameters, name, inputs, units)
      : buildOwnLayer(this.parameters, { definition: group.definition, name, inputs, units }, this.#stored);
    this.#layers.set(name, { site, layer });
  }

  #part(site: Site): Part {
    const { name, size, group, activation } = site;
    const own = this.#slots.get(site)!;
    const treatment = this.sizes.has(name) ? this.#stored?.probe?.layer(name, size) : undefined;
    const [input, target] = [this.given.input, this.given.output].map(({ slot, width, groups }) => {
      const at = groups.indexOf(site);
      return at < 0 ? undefined : { slot, width, offset: countOf(unitsIn(groups.slice(0, at))) };
    });
    if (group.loss && !target) throw new ModelError(`the group "${name}" has a loss, but not output: true`);
    const output = target && { ...target, criterion: criterionOf(activation, group.loss) };
    const work = "from" in group
      ? this.#layerWork(site, own)
      : activation
      ? this.#denseNode(site, group, input, treatment !== undefined)
      : inputNode(own, input!, group.initial ?? 0);
    return { site, own, work, treatment, input, output };
  }

  #denseNode(site: Site, group: DenseGroup, input: Columns | undefined, isTreated: boolean): DenseNode {
    const { layout, weights } = this;
    const own = this.#slots.get(site)!;
    const net = { size: site.size, value: layout.values(site.size), gradient: layout.gradients(site.size) };
    const products = site.links.map((link) => {
      const { parameter, transposed } = weights.of(link);
      const use = { transposed, learns: weights.learns(parameter), isWayBack: link.isWayBack };
      return new Product(layout, this.#feed(link.from, site, link.projection), net, parameter, use);
    });
    const bias = weights.biasOf(site);
    const [soft, hard] = group.input === "soft" ? [input, undefined] : [undefined, input];
    const place = { layout, net, own, isOverwritten: isTreated || hard !== undefined };
    const dynamics = dynamicsOf(group, site.activation!, place, this.design.settling);
    if (site.activation === "interactive" || (group.timeConstant ?? 1) > 1) this.hasMemory = true;
    return new DenseNode({
      own,
      net,
      products,
      bias,
      learnsBias: !!bias && weights.learns(bias),
      dynamics,
      soft,
      hard,
    });
  }

  #layerWork(site: Site, own: Slots): Part["work"] {
    const { name, group, from } = site;
    if (group.type === "context") {
      const { decay = 0, throughTime = true } = group;
      return contextNode(own, this.#feed(from, site, { delayed: true, throughTime }), decay, throughTime);
    }
    const feed = this.#feed(from, site);
    if (group.type === "select") return selectNode(own, feed, group.picks.map(unitFinder(from, name)));
    const ownerName = "tied" in group && group.tied || name;
    const owner = this.#layers.get(ownerName);
    if (!owner || owner.site.group.type !== group.type) {
      throw misfit(name, ownerName, "no weights of its kind");
    }
    if (owner.site.size !== site.size || countOf(unitsIn(owner.site.from)) !== feed.size) {
      throw misfit(name, ownerName, "another number of inputs or units");
    }
    if (!(owner.layer instanceof Lstm)) return ownNode(own, feed, owner.layer, name);
    this.hasMemory = true;
    return { cells: owner.layer, feed };
  }

  #feed(from: readonly Site[], to: Site, timing: Pick<Projection, "delayed" | "throughTime"> = {}): Feed {
    const sources = from.map((site) => {
      const isDelayed = timing.delayed === true || this.design.settling !== undefined ||
        this.#order.indexOf(site) >= this.#order.indexOf(to);
      const { group } = site;
      const isDeadEnd = group.type === "context"
        ? group.throughTime === false
        : sourcesOf(site).length === 0 &&
          !site.activation;
      if (isDelayed) this.hasMemory = true;
      const takesErrors = !isDeadEnd && (!isDelayed || timing.throughTime !== false);
      return { ...this.#slots.get(site)!, isDelayed, takesErrors };
    });
    return new Feed(this.layout, sources);
  }
}
