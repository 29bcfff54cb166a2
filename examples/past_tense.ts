// After Rumelhart and McClelland's "On learning the past tenses of English verbs" (1986). Children first say "came",
// later "comed" or "camed", and at last "came" again. So does one layer of weights that has no rules: it learns ten
// common verbs, and then a flood of regular ones swamps the exceptions for a while. Look for the U in the curve.
//
//   deno run -A examples/past_tense.ts [SEED]
import { createNetwork, curvesSvg, dense, trainNetwork } from "../mod.ts";

const seed = Number(Deno.args[0] ?? 1);
const [EARLY_EPOCHS, LATER_EPOCHS] = [20, 40];

const IRREGULAR = "come:came get:got give:gave take:took go:went have:had make:made feel:felt"
  .split(" ").map((pair) => pair.split(":"));
const REGULAR =
  `look want add aim ask back bake bark blame blink block boil bump call camp care chew claim clean
  climb cook cool count crawl cross dance dress drift dump earn end fail fear fetch fill film fix float flow fold form
  gain gasp glow greet guess hand hate head heat help hope hunt join jump kick kiss knock land last learn lick lift
  like live load lock love mark melt mend miss mix moo move name need pack paint park pass peel pick plant play point
  pour print pull pump push rain reach rent rest roar rock roll rush sail save seem shout smile snow sort spell spill
  start stay talk test thank train trust turn vote wait walk warn wash watch wave wish work yawn yell`
    .split(/\s+/).map((verb) => [verb, `${verb}+ed`]);
const MADE_UP = ["blick", "spow", "rick", "gorp", "flimp"];

// A word has seven slots: two for its first consonants, two for its vowels and three for the rest. Each slot has a
// unit for each letter, and one for none. One more output unit stands for the ending "ed".
const SLOTS = [0, 1, 2, 3, 4, 5, 6];
const LETTERS = [..."_abcdefghijklmnopqrstuvwxyz"];
const units = SLOTS.flatMap((slot) => LETTERS.map((letter) => `${slot}${letter}`));

function unitsOn(word: string): string[] {
  const [stem, ...ending] = word.split("+");
  const [onset, vowels, rest] = stem.split(/([aeiou]+)(.*)/);
  const letters = [...onset.padStart(2, "_") + vowels.padEnd(2, "_") + rest.padEnd(3, "_")];
  return [...letters.map((letter, slot) => `${slot}${letter}`), ...ending];
}

const network = createNetwork({ inputs: units, layers: [dense([...units, "ed"])], seed });

/** The most active letter of each slot, and the ending if its unit is on. */
function pastOf(verb: string): string {
  const output = network.run(unitsOn(verb));
  const letters = SLOTS.map((slot) => {
    const levels = output.slice(slot * LETTERS.length, (slot + 1) * LETTERS.length);
    return LETTERS[levels.indexOf(Math.max(...levels))];
  });
  return letters.join("").replaceAll("_", "") + (output.at(-1)! > 0.5 ? "+ed" : "");
}

const say = (verb: string) => pastOf(verb).replace(/e?\+/, "");
const percentRight = (verbs: string[][]) =>
  100 * verbs.filter(([verb, past]) => pastOf(verb) === past).length / verbs.length;

const [irregular, regular]: number[][] = [[], []];
function onEpoch({ epoch }: { epoch: number }): void {
  irregular.push(percentRight(IRREGULAR));
  regular.push(percentRight(REGULAR));
  if (![0, 1, 2, 4, 8, 16, LATER_EPOCHS].includes(epoch - EARLY_EPOCHS)) return;
  console.log(`Epoch ${epoch}: ${IRREGULAR.map(([verb]) => say(verb)).join(" ")}`);
}

function learn(verbs: string[][], epochs: number) {
  const patterns = verbs.map(([verb, past]) => ({ input: unitsOn(verb), target: unitsOn(past) }));
  return trainNetwork(network, patterns, { epochs, rate: 0.6, momentum: 0, batch: 4, onEpoch });
}
await learn([...IRREGULAR, ...REGULAR.slice(0, 2)], EARLY_EPOCHS);
// Irregular verbs are common ones, so each is heard twice.
await learn([...IRREGULAR, ...IRREGULAR, ...REGULAR], LATER_EPOCHS);

const [early = 0, lowest] = [irregular[EARLY_EPOCHS - 1], Math.min(...irregular.slice(EARLY_EPOCHS))];
console.log(`Irregular verbs right: ${early}% at first, then ${lowest}%, and at last ${irregular.at(-1)}%`);
console.log(`Verbs that it never saw: ${MADE_UP.map(say).join(" ")}`);

const curves = { "irregular verbs": irregular, "regular verbs": regular };
const labels = {
  title: `The past tense: the flood comes after epoch ${EARLY_EPOCHS}`,
  y: "Right (%)",
};
Deno.writeTextFileSync("past_tense.svg", await curvesSvg(curves, labels));
console.log("Wrote past_tense.svg");
