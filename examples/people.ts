// After McClelland (1981). Nothing is learned here: each person has a unit that excites the units of what is true of
// them, and the units of one kind inhibit each other. That is enough to recall a person from a name, to describe the
// typical member of a club, which is stored nowhere, and to guess a fact that is missing.
//
//   deno run -A examples/people.ts [SEED]
import { createNetwork, curvesSvg, type NetworkDesign, Random } from "../mod.ts";

const KINDS = ["name", "club", "age", "home", "work"];
export const PEOPLE = `
  Ada rowing young town baker, Bo rowing young farm nurse, Cy rowing middle town nurse,
  Di rowing young hills nurse, Ed rowing middle farm nurse, Flo rowing teen town nurse,
  Gus rowing teen hills nurse, Ida chess old coast baker, Jo chess old farm clerk,
  Kit chess middle coast clerk, Lev chess old island clerk, Mo chess teen coast clerk,
  Nan chess teen island clerk, Oz chess old hills clerk`
  .split(",").map((row) => row.trim().split(" "));

/** A pool of units for the people and for each kind of fact. The work of `unknown` is left out. */
export function design(unknown?: string): NetworkDesign {
  const pool = (name: string, units: string[]) => ({ name, units, activation: "interactive" as const });
  const facts = KINDS.map((kind, at) => pool(kind, [...new Set(PEOPLE.map((person) => person[at]))]));
  const groups = [
    pool("person", PEOPLE.map(([name]) => name)),
    ...facts.map((group) => ({ ...group, input: "soft" as const, output: true })),
  ];
  // People inhibit each other less, so that those who are alike can lend their facts.
  const inhibition = groups.map(({ name }) => ({
    from: name,
    to: name,
    connect: "others" as const,
    weights: name === "person" ? -0.7 : -1,
  }));
  const excitation = KINDS.map((kind, at) => ({
    from: "person",
    to: kind,
    connect: PEOPLE.filter(([name]) => kind !== "work" || name !== unknown).map((row) =>
      [row[0], row[at]] as const
    ),
    weights: 1,
    symmetric: true,
  }));
  return { groups, projections: [...inhibition, ...excitation], settling: { ticks: 100, timeConstant: 10 } };
}

/** The most active unit of each kind, if any is active, once the network has settled on a cue. */
function recall(cue: string[], unknown?: string): string[] {
  const network = createNetwork(design(unknown));
  const { output, activations } = network.settle({ input: cue });
  return KINDS.map((kind) => activations[kind].at(-1)!.some(Boolean) ? network.strongest(output, kind) : "?");
}

if (import.meta.main) {
  const recalled = PEOPLE.filter((person) => `${recall([person[0]])}` === `${person}`);
  console.log(`From the name alone, ${recalled.length} of ${PEOPLE.length} people are recalled in full.`);
  console.log(`Who is a young baker? ${recall(["young", "baker"]).join(" ")}`);
  for (const club of ["rowing", "chess"]) {
    console.log(`The ${club} club: ${recall([club]).slice(2).join(" ")}`);
  }
  const guesses = PEOPLE.map(([name]) => recall([name], name)[4]);
  const right = PEOPLE.filter((person, at) => person[4] === guesses[at]).length;
  console.log(`With a person's work left out, the guess is right for ${right} of ${PEOPLE.length}.`);
  for (const [at, [name, , , , work]] of PEOPLE.entries()) {
    if (work !== guesses[at]) console.log(`  ${name}, the ${work}, is taken for a ${guesses[at]}.`);
  }

  // The network has nothing random in it, so the seed only picks whom to draw.
  const [name] = PEOPLE[new Random(Number(Deno.args[0] ?? 1)).below(PEOPLE.length)];
  const { activations } = createNetwork(design(name)).settle({ input: name });
  const course = (kind: string, unit: string) => {
    const units = [...new Set(PEOPLE.map((person) => person[KINDS.indexOf(kind)]))];
    return [unit, activations[kind].map((tick) => tick[units.indexOf(unit)])] as const;
  };
  const curves = [
    course("name", name),
    ...PEOPLE.flatMap(([, club, , , work]) => [course("club", club), course("work", work)]),
  ];
  const labels = { title: `Guessing ${name}'s work`, x: "Tick", y: "Activation" };
  Deno.writeTextFileSync("people.svg", await curvesSvg(Object.fromEntries(curves), labels));
  console.log("Wrote people.svg");
}
