// The words that negate in some languages, and a few common ones by which a text is known to be in each. A `*` stands
// for any further letters of the word. The lists need not be whole: a translator learns more from its pairs.

/** For each language's code: its negations, and its common words. */
export const NEGATIONS: Readonly<Record<string, [negations: string, common: string]>> = {
  en: [
    "not no never cannot nothing none nobody nowhere neither without *n't",
    "the to of is and a in for you this",
  ],
  de: [
    "nicht nichts kein* nie niemals niemand* nirgend* ohne weder nein",
    "der die das und ist von zu ich für den",
  ],
  nl: ["niet niets geen nooit niemand nergens zonder nee", "de het een van is en te voor ik op"],
  sv: ["inte ej ingen inget inga ingenting aldrig utan varken nej", "och att är en ett för av på till jag"],
  da: ["ikke ingen intet ingenting aldrig uden hverken nej", "og at er en et for af på til jeg"],
  nb: ["ikke ingen ingenting aldri uten verken nei", "og å er en et for av på til jeg"],
  fr: ["pas non aucun* jamais rien sans ni impossible", "le la les de des un une est pour et"],
  es: ["no nunca jamás nada nadie ningún ningun* sin tampoco", "el la los de que un una es para y"],
  pt: ["não nunca jamais nada ninguém nenhum* sem", "o a os de do da um uma para em"],
  it: ["non no mai niente nulla nessun* senza impossibile", "il la di che un è per del della e"],
  ru: ["не нет нельзя невозможно никогда ничего без", "в и на с для что это я по из"],
  uk: ["не ні немає неможливо ніколи нічого без", "у і на з для що це до та є"],
  pl: ["nie bez brak nigdy nic żaden żadn*", "w i na z do się jest że dla to"],
  fi: ["ei en emme ette eivät älä ilman", "ja on että se tai ole kun ovat tämä voi"],
  tr: [
    "değil* yok* hayır *madı* *medi *mıyor* *miyor* *muyor* *müyor* *maz *mez *mayan *meyen",
    "bir ve bu için ile olan var ne mi en",
  ],
  ar: ["لا لم لن ليس* ليست بدون دون", "في من على إلى أن هذا عن مع هذه أو"],
  ja: ["*ません* *ない* *なかっ* *なし* *いいえ*", "*の* *を* *ます* *は* *に* *する*"],
};
