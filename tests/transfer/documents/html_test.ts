import { assertEquals } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import { type DefaultTreeAdapterTypes as Tree, parseFragment } from "npm:parse5@8.1.1";
import { filled } from "./pseudo.ts";

/** Each page has guillemets around what should be one message. */
const PAGES = [
  '<a title="a > b">«Delete the file»</a>',
  '<code>show the branch</code> <span translate="no">the file</span>',
  "«Could <b>not</b> open <i CLASS=x>the <u>old</u></i> file»",
  '<p>\n  «Run <code>ls</code><!-- c --> in <span class="a notranslate">Bash</span> &amp;&nbsp;go»\n<p>«Next»<br>«Line<br>goes on»',
  "<!DOCTYPE html><title>«Hi»</title><style>p{}</style><script>if (a<b) say('hi')</script><pre>ls</pre>«End»\n</body>\n</html>\n",
  "<nav><a href=a>«Home»</a> | <a href=b>«About»</a></nav><div translate=no><p>No<p translate=yes>«Yes»</div>",
  "<td>«One»<td>«Two &lt;1&gt;»",
  "<p>«Bad» <b>«nesting» <i>«here»</b> «too»</i></p>",
  "<p>A secret stays</p>",
];

Deno.test("a run of text with its inline elements is one message, and all else stays as it was typed", () => {
  for (const page of PAGES) assertEquals(filled("a.html", page.replace(/[«»]/g, "")).text, page);
});

Deno.test("a translation is text, and its tags may move", () => {
  const { text } = filled("a.html", "<p>a <b>b</b> <img src=x></p>", {}, () => "<2/> <1><script></1> &");
  assertEquals(text, "<p><img src=x> <b>&lt;script&gt;</b> &amp;</p>");
});

Deno.test("no tag soup loses a word or a tag", () => {
  const tags = "b i a p li table tr td code select span body".split(" ").flatMap((
    name,
  ) => [`<${name}>`, `</${name}>`]);
  const piece = fc.constantFrom(...tags, "<br>", "<!--x-->", " ", "&amp;", "one", "Two ", "three", " Four");
  const textOf = (node: Tree.Node): string =>
    "childNodes" in node ? node.childNodes.map(textOf).join("") : "value" in node ? node.value : "";
  const contents = (
    page: string,
  ) => [textOf(parseFragment(page)).replace(/[\s«»]/g, ""), page.match(/<[^>]*>/g)];
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 16, size: "max" }), (pieces) => {
      assertEquals(contents(filled("a.html", pieces.join("")).text), contents(pieces.join("")));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
