// The playground as it stands before its script runs: five parts, of which the reader sees one at a time.
import ambiguous from "../../data/playground/ambiguous.fcfg" with { type: "text" };
import requests from "../../data/playground/requests.tsv" with { type: "text" };
import small from "../../data/playground/small.fcfg" with { type: "text" };
import roleGrammar from "../../data/roles.fcfg" with { type: "text" };
import { CORPUS_FORMATS } from "../../roles/formats/formats.ts";
import { studySplit } from "../../roles/study/corpus.ts";
import { DESIGNS } from "../../roles/study/designs.ts";
import type { StudySplit } from "../../roles/study/split.ts";
import { conferenceCorpus } from "../../transfer/conference.ts";
import type { TransferModel } from "../../transfer/models.ts";
import { translate } from "../../transfer/translator/translate.ts";
import { type Markup, markup } from "../html.ts";
import type { Example, Material } from "../inspector/explorer.ts";
import inspectorStyle from "../inspector/inspector.css" with { type: "text" };
import { viewOf } from "../inspector/views.ts";
import stepper from "../inspector/stepper.js" with { type: "text" };
import { exportModel } from "../../models/model.ts";
import { renderPage } from "../page.ts";
import { packBytes } from "../page_data.ts";
import { evenlySpaced } from "../sampling.ts";
import { type PlaygroundData, type Preset, STUDY_MODELS, SWITCHES } from "./data.ts";
import { LESSONS } from "./lessons.ts";
import style from "./playground.css" with { type: "text" };
import { LONGEST_SENTENCE } from "./work.ts";

const LISTED_TRANSLATIONS = 20;

const RUNS =
  markup`<div class="runs" hidden><div></div><button type="button" name="csv">Download the runs as CSV</button></div>`;

const PRESETS: Preset[] = [
  { name: "Agreement and roles", text: small, sentence: "the dogs chase the cat" },
  { name: "An ambiguous grammar", text: ambiguous, sentence: "she saw the man with a telescope" },
  { name: "The study's grammar", text: roleGrammar, sentence: "the cat was chased by the dog" },
];

/** The text of the playground, with this translator from English to German, and the script of the live pages. */
export function playground(translator: TransferModel, script: string): string {
  const split = studySplit();
  const data: PlaygroundData = {
    page: "playground",
    split,
    roleGrammar,
    presets: PRESETS,
    lessons: LESSONS,
    translator: packBytes(exportModel(translator)),
    translations: translations(translator),
  };
  return renderPage({
    title: "deepstruct playground",
    summary:
      markup`<p class="aside">Small neural networks that learn who did what to whom. All of it runs in this page, and
nothing that you type leaves it.</p><noscript><p class="warning">The playground needs JavaScript.</p></noscript>
<div class="desk row"><button type="button" name="save">Save my work</button><button type="button" name="open">Open</button>
<button type="button" name="clear">Start afresh</button><button type="button" name="undo" hidden></button>
<button type="button" name="redo" hidden></button><input type="file" accept=".json" hidden>
<span class="kept aside">This browser keeps your work. Save it to hand it in or take it along.</span></div>
<div class="toast" role="status"></div>`,
    sections: [
      { id: "train", title: "Train two networks", content: studyPart(split) },
      { id: "network", title: "Build a network", content: networkPart() },
      { id: "grammar", title: "Edit a grammar", content: grammarPart() },
      { id: "translate", title: "Translate", content: translatorPart() },
      { id: "model", title: "Your own model", content: ownPart() },
    ],
    style: inspectorStyle + style,
    script: stepper,
    liveScript: script,
    data,
  });
}

/** Sentences that the translator was not trained on. The first are right in structure and in words, without a warning. */
function translations(translator: TransferModel): Material {
  const view = viewOf(translator, translator.stored);
  const material = view.material({ pairs: evenlySpaced(conferenceCorpus("dev").pairs, LISTED_TRANSLATIONS) });
  const explorer = view.explorer(material);
  const rankOf = (example: Example) => {
    const { text, warnings } = translate(translator, example.text);
    return !explorer.isRight!(example) ? 2 : text === example.reference && warnings.length === 0 ? 0 : 1;
  };
  const ranks = new Map(material.examples.map((example) => [example, rankOf(example)]));
  return {
    examples: material.examples.toSorted((a, b) => ranks.get(a)! - ranks.get(b)!),
    origin:
      "It was not trained on the listed sentences, but its grammars and design were made with them in view, so " +
      "yours will fare worse. ✗ marks those whose structure is not quite the reference's.",
  };
}

function ideas(...items: string[]): Markup {
  return markup`<details class="ideas"><summary>Things to try</summary><ol>${
    items.map((item) => markup`<li>${item}</li>`)
  }</ol></details>`;
}

function studyPart({ training, heldOut }: StudySplit): Markup {
  const cards = STUDY_MODELS.map(([net, name]) => {
    const switches = SWITCHES.map(([change, title, meaning]) =>
      markup`<label class="switch"><input type="checkbox" role="switch" name="${change}"${
        DESIGNS[net][change] && " checked"
      }><span>${title}<small>${meaning}</small></span></label>`
    );
    return markup`<fieldset id="${net}"><legend>${name}</legend>${switches}
<div class="row"><label>Hidden units <input type="number" name="hidden" min="1" max="200" required value="${
      DESIGNS[net].hidden
    }"></label><button type="button" name="inside" disabled>Look inside</button></div><div class="state"></div></fieldset>`;
  });
  return markup`<p>Two recurrent networks read a sentence word by word, and must say who did what to whom. They learn from
${training.length} sentences and are tested on ${heldOut.length} others. Model 2 is Model 1 with three changes and fewer hidden units.</p>
<form class="settings" autocomplete="off"><div class="row"><button class="primary" name="run">Train</button>
<button type="button" name="again">Reset</button><label>Seed <input type="number" name="seed" min="1" max="999999" required value="1"></label>
<progress value="0" aria-label="Epochs"></progress><span class="epoch"></span></div><div role="status"></div>
<div class="columns curves"></div><div class="columns">${cards}</div></form>
<label class="row grow">Ask both <input name="sentence" autocomplete="off" spellcheck="false" maxlength="${LONGEST_SENTENCE}"
value="the cat was chased by the dog"></label><div class="columns answers" aria-live="polite"></div>${RUNS}
${
    ideas(
      "Give Model 1 one change at a time. Earlier runs stay on the charts. Which change removes most of its errors?",
      "Ask about an event that no training sentence tells of, such as “the bone kissed the mouse”.",
      "How few hidden units can Model 2 do with? Does another seed change your answer?",
      "Look inside a trained model, and step through a passive sentence. When does it know who the Agent is?",
    )
  }`;
}

function networkPart(): Markup {
  return markup`<div class="row"><label>Start from <select name="lesson" autocomplete="off"></select></label>
<button type="button" name="restore">Reset it</button><label class="aside">or from a table, LENS's .ex or tlearn's files:
<input type="file" multiple></label></div><div class="dropped"></div><p class="about"></p>
<div><form class="training" autocomplete="off"><div class="row"><button class="primary" name="run">Train</button>
<label><input type="number" name="epochs" min="1" max="100000" required> epochs</label><button type="button" name="again">Reset</button>
<progress value="0" aria-label="Epochs"></progress><span class="epoch"></span></div><div role="status"></div></form>
<div class="watch"><div class="curves"></div>
<div class="built"><label class="grow">Watch <select name="group" aria-label="Watch the units of"></select></label><div class="activations"></div></div>
<div class="built"><label class="grow">Watch <select name="matrix" aria-label="Watch the weights"></select></label><div class="weights"></div></div></div>
<div class="columns"><div class="design"><div class="fields"></div><div role="status"></div></div>
<div><div class="diagram built"></div><details class="patterns" open><summary>Patterns<span class="size"></span></summary>
<div class="editor"><pre aria-hidden="true"></pre>
<textarea aria-label="Patterns" wrap="off" spellcheck="false" autocapitalize="off"></textarea></div>
<label class="row grow">Target columns <input name="targets" autocomplete="off" spellcheck="false" autocapitalize="off"
placeholder="those called target or output"></label><div role="status"></div></details></div></div></div>${RUNS}
<div class="built"><h3>Try it, and damage it</h3><div class="stage"></div>
<details class="script"><summary>The script that does the same</summary><pre tabindex="0"></pre></details>
<div class="row"><button type="button" name="program">Download the script</button>
<button type="button" name="whole">Download the network</button></div></div>
${
    ideas(
      "Change the number of hidden units, the rate or the seed, and train again. Earlier runs stay on the chart.",
      "Take a pattern out, train, and type its input under “Try your own”. Does the network generalise?",
      "Switch one hidden unit off at a time. Does any pattern depend on a single unit?",
      "Type or drop a table of your own, with a column called “target”. A column called “sequence” joins rows into sequences.",
    )
  }`;
}

function grammarPart(): Markup {
  return markup`<p>A grammar both makes sentences and takes them apart. Change it, and the rest follows as you type.</p>
<div class="columns"><div><div class="row"><label>Start from <select autocomplete="off">${
    PRESETS.map(({ name }) => markup`<option>${name}</option>`)
  }</select></label><button type="button" name="restore">Reset it</button></div>
<div class="editor"><pre aria-hidden="true"></pre>
<textarea aria-label="Grammar" wrap="off" spellcheck="false" autocapitalize="off"></textarea></div>
<div role="status"></div></div>
<div><label class="row grow">Parse <input name="sentence" autocomplete="off" spellcheck="false" autocapitalize="off"></label>
<div class="parses" aria-live="polite"></div>
<div class="row"><h3>Its sentences</h3><button type="button" name="others">Others, at random</button>
<button type="button" name="corpus" hidden>Train a network on them</button></div><div class="listed"></div></div></div>
${
    ideas(
      "Parse “the dogs chases the cat”. Why does it fail? Take NUM out of a rule, and try again.",
      "Add a noun, a verb, or a rule for the passive, and train a network on the new sentences.",
      "In the ambiguous grammar, add “on the hill” to the sentence. How many trees are there now?",
    )
  }`;
}

function translatorPart(): Markup {
  return markup`<p>English into German, for calls to a conference office. A grammar parses the sentence, a network that learned
from a few hundred examples maps its structure to a German one, and a second grammar puts that into words.</p>
<div class="stage"><p class="notice">Starting the translator …</p></div>
${
    ideas(
      "Type “I would like to register for the conference.” Which German word has no English word of its own?",
      "Use a word from outside the office, such as “volcano”. Which stage gives up, and how good is the guess?",
      "Pick a sentence marked ✗, and go to its first wrong decision. Was the right answer a runner-up?",
    )
  }`;
}

function ownPart(): Markup {
  return markup`<p>Give each sentence its roles, after a tab or a semicolon, and train a network on them. Tables from a
spreadsheet, tags in columns, JSON and Rasa's YAML can be pasted too.</p>
<form autocomplete="off"><div class="editor"><pre aria-hidden="true"></pre>
<textarea aria-label="Labelled sentences" wrap="off" spellcheck="false" autocapitalize="off">${
    requests.replaceAll("\t", "; ")
  }</textarea></div>
<div class="row"><button class="primary" name="run">Train</button><label>Network <select name="net">
<option value="binding">Binding network</option><option value="srn">Model 1</option><option value="modified">Model 2</option>
</select></label><progress value="0" aria-label="Epochs" hidden></progress></div><div role="status"></div>
<details><summary>How to read the sentences</summary><div class="row"><label class="grow">Columns
<input name="columns" placeholder="such as sentence,intent" spellcheck="false" autocapitalize="off"></label>
<label>Format <select name="format"><option value="">as it looks</option>${
    CORPUS_FORMATS.map((name) => markup`<option>${name}</option>`)
  }</select></label>
<label class="switch"><input type="checkbox" name="skipBad">Leave out bad rows</label></div></details></form>
<label class="notice">Or drop a file here: a model of any kind, or labelled sentences. <input type="file"></label>
<div class="result"></div>
${
    ideas(
      "Ask for a flight between cities that it never saw. What is its evidence for their roles?",
      "Train Model 2 on the same sentences. Why can it never name a new city?",
      "Find a sentence that it gets wrong, add two like it, and train again.",
    )
  }`;
}
