// Numbers, amounts, dates and times: right or absent.
import { assert, assertEquals, assertThrows } from "@std/assert";
import {
  InputError,
  modelHandler,
  parseRoleCorpus,
  predictRoles,
  trainRoleModel,
  valueReader,
} from "../../mod.ts";
import { readMarkup } from "../../roles/formats/markup.ts";
import type { SentenceRoles } from "../../roles/predict.ts";
import corpus from "../fixtures/assistant/values.yml" with { type: "text" };
import { systemTest } from "../support/system.ts";

/** A Thursday. */
const NOW = "2030-01-31T09:00";

const valuesOf = ({ roles }: SentenceRoles) =>
  roles.filter(({ text }) => text).map(({ role, type, value, unit }) =>
    `${role}=${type ? [value, unit].join(" ").trim() : "none"}`
  ).join(" ");

/** Each key is a message, marked with the fillers that a network might have cut. */
async function check(language: string, expected: Record<string, string>) {
  const withValues = await valueReader(language);
  const read = Object.keys(expected).map((marked) => {
    const { text: sentence, marks } = readMarkup(marked, {}, new Set());
    const roles = marks.map(({ role, text, start, end }) => ({
      role,
      filler: text!,
      text,
      start,
      end,
      confidence: 1,
    }));
    return [marked, valuesOf(withValues({ sentence, roles, unknown: [] }, NOW))];
  });
  assertEquals(Object.fromEntries(read), expected);
}

systemTest(
  "a role takes the whole value that it overlaps, and other values go by their types",
  () =>
    check("en", {
      "set it to minus [20](x)": "x=-20",
      "[twenty](x) [five](x) of them": "x=25",
      "add [.75](x), then -$5": "x=0.75 money=-5 Dollar",
      "send [fifty](x) euros": "x=50 EUR",
      "send [1.000,50](x) or 1 000 or 1,200.50": "x=1000.5 number=1000 number=1200.5",
      "send [2000](x) to them": "x=2000",
      "see you at 17:30": "time=17:30:00",
      "see you at [5](x) 30 pm": "x=17:30:00",
      "[on Monday](x), or last [monday](y), or last friday": "x=2030-02-04 y=2030-01-28 date=2030-01-25",
      "[tomorrow](x) at 5pm, or next week": "x=2030-02-01T17:00:00 daterange=2030-02-04/2030-02-11",
      "wait [1 hour](x) and 30 minutes": "x=5400 Second",
      "hold it at [20](x)": "x=20",
      "before [Friday](x)": "x=2030-02-01",
    }),
);

systemTest("several roles share a value by its parts", () =>
  check("en", {
    "[tomorrow](day) at [7pm](time)": "day=2030-02-01 time=19:00:00",
    "from [3](from) to [5pm](to)": "from=15:00:00 to=17:00:00",
    "[50](sum) [euros](currency)": "sum=50 EUR currency=none",
  }));

systemTest("what is no value, or only part of one, gets none", () =>
  check("en", {
    "play [One Direction](x)": "x=none",
    "my code is [01234](x), call 555-123-4567 about v1.2.3": "x=none",
    "on february [30](x)": "x=none",
    "I am [5 feet](x) 3 inches": "x=none",
    "at [5pm](x) EST": "x=none",
    "send [1.200](x)": "x=none",
  }));

systemTest("each other language reads its values, or says what it lacks", async () => {
  await check("fr", { "[deux](x) et demi": "x=2.5", "moins [20](x), ou au moins 1,5": "x=-20 number=1.5" });
  await check("es", {
    "[dos y medio](x)": "x=2.5",
    "el [lunes](x) pasado, 1.000,50": "x=2030-01-28 number=1000.5",
  });
  await check("pt", { "gastei [amanhã](x) às 17:30": "x=none time=17:30:00", "menos [vinte](x)": "x=-20" });
  await check("zh", { "[明天](x)下午五点半": "x=2030-02-01T17:30:00", "两个[半小时](x)": "x=none" });
  assert((await valueReader("pt")).lacks && !(await valueReader("fr")).lacks);
});

systemTest(
  "a role whose examples look back takes the last Monday, and a zone says which day it is",
  async () => {
    const model = await trainRoleModel(parseRoleCorpus(corpus), { hidden: 16 });
    const withValues = await valueReader("en");
    const said = (text: string, now = NOW, zone?: string) =>
      valuesOf(withValues(predictRoles(model, text), now, zone));
    assertEquals(said("what did I spend on monday"), "day=2030-01-28");
    assertEquals(said("what did I spend last monday"), "day=2030-01-28");
    assertEquals(said("set it to minus 20 degrees"), "degrees=-20 Degree");
    assertEquals(said("send 1.000,50 to them"), "amount=1000.5");
    const today = "show costs from today";
    assertEquals(said(today, "2030-01-31T23:30-11:00"), "day=2030-01-31");
    assertEquals(said(today, "2030-01-31T00:30+13:00"), "day=2030-01-31");
    assertEquals(said(today, "2030-01-31T20:00Z", "Asia/Tokyo"), "day=2030-02-01");
    assertThrows(() => said(today, NOW, "Mars/Olympus"), InputError, "not a time zone");

    const handler = modelHandler(model);
    const get = async (path: string) => await (await handler(new Request(`http://localhost${path}`))).json();
    assertEquals([(await get("/version")).version, (await get("/status")).num_active_training_jobs], [
      "3.6.0",
      0,
    ]);
  },
);
