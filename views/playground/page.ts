// The playground as it stands before its script runs: four parts, of which the reader sees one at a time.
import ambiguous from "../../data/playground/ambiguous.fcfg" with { type: "text" };
import requests from "../../data/playground/requests.tsv" with { type: "text" };
import small from "../../data/playground/small.fcfg" with { type: "text" };
import roleGrammar from "../../data/roles.fcfg" with { type: "text" };
import { studySplit } from "../../roles/study/corpus.ts";
import { DESIGNS } from "../../roles/study/designs.ts";
import type { StudySplit } from "../../roles/study/split.ts";
import { conferenceCorpus } from "../../transfer/conference.ts";
import type { TransferModel } from "../../transfer/models.ts";
import { type Markup, markup } from "../html.ts";
import type { Material } from "../inspector/explorer.ts";
import inspectorStyle from "../inspector/inspector.css" with { type: "text" };
import { viewOf } from "../inspector/views.ts";
import stepper from "../inspector/stepper.js" with { type: "text" };
import { exportModel } from "../../models/model.ts";
import { renderPage } from "../page.ts";
import { packBytes } from "../page_data.ts";
import { evenlySpaced } from "../sampling.ts";
import { type PlaygroundData, type Preset, STUDY_MODELS, SWITCHES } from "./data.ts";
import style from "./playground.css" with { type: "text" };

const LISTED_TRANSLATIONS = 20;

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
    translator: packBytes(exportModel(translator)),
    translations: translations(translator),
  };
  return renderPage({
    title: "deepstruct playground",
    summary:
      markup`<p class="aside">Small neural networks that learn who did what to whom. All of it runs in this page, and
nothing that you type leaves it.</p><noscript><p class="warning">The playground needs JavaScript.</p></noscript>`,
    sections: [
      { id: "train", title: "Train two networks", content: studyPart(split) },
      { id: "grammar", title: "Edit a grammar", content: grammarPart() },
      { id: "translate", title: "Translate", content: translatorPart() },
      { id: "model", title: "Your own model", content: ownPart() },
    ],
    style: inspectorStyle + style,
    scripts: [stepper, script],
    data,
  });
}

/** Sentences that the translator was not trained on, with those that it gets right first. */
function translations(translator: TransferModel): Material {
  const view = viewOf(translator, translator.stored);
  const material = view.material({ pairs: evenlySpaced(conferenceCorpus("dev").pairs, LISTED_TRANSLATIONS) });
  const explorer = view.explorer(material);
  const [right, wrong] = [true, false].map((is) =>
    material.examples.filter((one) => explorer.isRight!(one) === is)
  );
  return {
    examples: [...right, ...wrong],
    origin: "It never saw the listed sentences. ✗ marks those whose structure is not quite the reference's.",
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
<label class="row grow">Ask both <input name="sentence" autocomplete="off" spellcheck="false" maxlength="300"
value="the cat was chased by the dog"></label><div class="columns answers" aria-live="polite"></div>
${
    ideas(
      "Give Model 1 one change at a time. Which of them removes most of its errors?",
      "Ask about an event that no training sentence tells of, such as “the bone kissed the mouse”.",
      "How few hidden units can Model 2 do with? Does another seed change your answer?",
      "Look inside a trained model, and step through a passive sentence. When does it know who the Agent is?",
    )
  }`;
}

function grammarPart(): Markup {
  return markup`<p>A grammar both makes sentences and takes them apart. Change it, and the rest follows as you type.</p>
<div class="columns"><div><label class="row">Start from <select autocomplete="off">${
    PRESETS.map(({ name }) => markup`<option>${name}</option>`)
  }</select></label>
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
      "Use a word from outside the office, such as “volcano”. Which stage gives up, and what happens then?",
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
</select></label><progress value="0" aria-label="Epochs" hidden></progress></div></form>
<label class="notice">Or drop a file here: a model of any kind, or labelled sentences. <input type="file"></label>
<div role="status"></div><div class="result"></div>
${
    ideas(
      "Ask for a flight between cities that it never saw. What is its evidence for their roles?",
      "Train Model 2 on the same sentences. Why can it never name a new city?",
      "Find a sentence that it gets wrong, add two like it, and train again.",
    )
  }`;
}
