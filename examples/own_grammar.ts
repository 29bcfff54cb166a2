// Train on a grammar of your own. In this scrap of Latin the endings give the roles and the word order is free,
// which is the opposite of the study's English. Can its two networks and the binding network learn that too?
//
//   deno run -A examples/own_grammar.ts
import { grammarCorpus, predictRoles, Random, readGrammar, scoreRoles, trainRoleModel } from "../mod.ts";

// A sentence's ROLES feature is its frame. Each word adds its own role to it.
const grammar = readGrammar(`
  S[ROLES=?r] -> Nom[R=?r] Acc[R=?r] V[R=?r] | Acc[R=?r] Nom[R=?r] V[R=?r]
               | Nom[R=?r] V[R=?r] Acc[R=?r] | Acc[R=?r] V[R=?r] Nom[R=?r]
               | V[R=?r] Nom[R=?r] Acc[R=?r] | V[R=?r] Acc[R=?r] Nom[R=?r]
  Nom[R=[Agent=?n]] -> N[CASE=nom, LEMMA=?n]
  Acc[R=[Theme=?n]] -> N[CASE=acc, LEMMA=?n]
  N[CASE=nom, LEMMA=puella] -> 'puella'
  N[CASE=acc, LEMMA=puella] -> 'puellam'
  N[CASE=nom, LEMMA=lupus] -> 'lupus'
  N[CASE=acc, LEMMA=lupus] -> 'lupum'
  N[CASE=nom, LEMMA=nauta] -> 'nauta'
  N[CASE=acc, LEMMA=nauta] -> 'nautam'
  V[R=[Action=amare]] -> 'amat'
  V[R=[Action=videre]] -> 'videt'
  V[R=[Action=timere]] -> 'timet'
`);

const corpus = new Random(1).shuffle(grammarCorpus(grammar));
const [heldOut, training] = [corpus.slice(0, 30), corpus.slice(30)];
console.log(`${training.length} sentences to train on, ${heldOut.length} held out`);

for (const net of ["srn", "modified", "binding"] as const) {
  const model = await trainRoleModel(training, { net, epochs: 30 });
  const { frameAccuracy } = scoreRoles(model, heldOut);
  const roles = predictRoles(model, "Lupum puella timet.").roles.map(({ role, filler }) =>
    `${role}=${filler}`
  );
  console.log(`${net}: ${frameAccuracy.toFixed(0)}% of frames right. Lupum puella timet: ${roles.join(" ")}`);
}
