import { take } from "../../../grammar/collections.ts";
import { formatStructure, type Grammar, parse, readGrammar, type Sentence } from "../../../grammar/mod.ts";

export function forestOf(grammar: Grammar | string, sentence: string) {
  return parse(typeof grammar === "string" ? readGrammar(grammar) : grammar, sentence.match(/\S+/g) ?? []);
}

export function countOf(grammar: Grammar | string, sentence: string) {
  return Number(forestOf(grammar, sentence).count());
}

/** The root of each tree, in the notation. */
export function rootsOf(grammar: Grammar | string, sentence: string) {
  return [...forestOf(grammar, sentence).trees()].map(({ label }) => formatStructure(label));
}

export function texts(sentences: Iterable<Sentence>, limit = 1000) {
  return [...take(sentences, limit)].map(({ words }) => words.join(" "));
}

export const AGREEMENT = `% start S
S -> NP[NUM=?n] VP[NUM=?n]
NP[NUM=?n] -> Det[NUM=?n] N[NUM=?n]
VP[NUM=?n] -> V[NUM=?n]
Det[NUM=sg] -> 'this'
Det[NUM=pl] -> 'these'
Det -> 'the'
N[NUM=sg] -> 'dog'
N[NUM=pl] -> 'dogs'
V[NUM=sg] -> 'barks'
V[NUM=pl] -> 'bark'
V -> 'disappeared'
`;

export const SEMANTICS = String.raw`% start S
S[SEM=<?subj(?vp)>] -> NP[SEM=?subj] VP[SEM=?vp]
NP[SEM=<?det(?n)>] -> Det[SEM=?det] N[SEM=?n]
N[SEM=<\x.(?n(x) & ?np(\y.near(x,y)))>] -> N[SEM=?n] 'near' NP[SEM=?np]
VP[SEM=<\x.?obj(\y.?v(x,y))>] -> V[SEM=?v] NP[SEM=?obj]
Det[SEM=<\P Q.all x.(P(x) -> Q(x))>] -> 'every'
Det[SEM=<\P Q.exists x.(P(x) & Q(x))>] -> 'a'
N[SEM=<dog>] -> 'dog'
N[SEM=<cat>] -> 'cat'
V[SEM=<see>] -> 'sees'
`;

/** F-structures with a gap, control, repeated roles and costs. */
export const CLAUSES = `% start S
S[F=?f&[subj=?s]] -> NP[F=?s, CASE=nom] VP[F=?f]
S[F=?f&[subj=?s]] -> NP[F=?o, CASE=acc] NP[F=?s, CASE=nom] VP[F=?f]/NP[F=?o] $2
VP[F=?f] -> V[F=?f, FRAME=none, +FINITE]
VP[F=?f&[obj=?o]] -> VP[F=?f] NP[F=?o, CASE=acc]
VP[F=?f&[obj=?o]]/NP[F=?o] -> V[F=?f, FRAME=object, +FINITE]
VP[F=?f&[subj=?s, xcomp=?x&[subj=?s]]] -> V[F=?f, FRAME=infinitive] 'to' V[F=?x, -FINITE]
VP[F=?f&[adjunct={?a, ...}]] -> VP[F=?f] Adv[F=?a] $0.5
NP[F=?f] -> Det[F=?f] N[F=?f]
N[F=?f&[adj={?a, ...}]] -> A[F=?a] N[F=?f]
NP[F=[head=he], CASE=nom] -> 'he'
NP[F=[head=he], CASE=acc] -> 'him'
Det[F=[definite=yes]] -> 'the'
Det[F=[definite=no]] -> 'a' $0.1
N[F=[head=dog]] -> 'dog'
N[F=[head=cat]] -> 'cat'
A[F=[head=big]] -> 'big'
A[F=[head=grey]] -> 'grey'
Adv[F=[head=today]] -> 'today'
V[F=[head=see, tense=present], FRAME=none|object, +FINITE] -> 'sees'
V[F=[head=see, tense=past], FRAME=none|object, +FINITE] -> 'saw' $0.1
V[F=[head=see], FRAME=none, -FINITE] -> 'see'
V[F=[head=want, tense=present], FRAME=infinitive] -> 'wants'
`;
