import { assert, assertEquals } from "@std/assert";
import { readCached, writeCached } from "../../host/cache.ts";
import { trainTransferModel } from "../../models/kinds/mapper.ts";
import { inFolder } from "../support/program.ts";
import { systemTest } from "../support/system.ts";
import { toyPairs } from "../languages/structures.ts";

const keyOf = (digit: string) => digit.repeat(64);
const nameOf = (digit: string) => `translator-${digit.repeat(16)}.safetensors`;
const namesIn = (folder: string) => [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
const toyModel = () => trainTransferModel({ pairs: toyPairs() }, { net: "paper", hidden: 2, epochs: 1 });

function setYear(path: string, year: number) {
  Deno.utimeSync(path, new Date(year, 0), new Date(year, 0));
}

systemTest("the cache keeps the three models that were read or written last", async () => {
  const model = await toyModel();
  await inFolder({}, (folder) => {
    for (const digit of "123") {
      writeCached(folder, keyOf(digit), model);
      setYear(`${folder}/${nameOf(digit)}`, 2000 + Number(digit));
    }
    assert(readCached(folder, keyOf("1")));
    writeCached(folder, keyOf("4"), model);
    assertEquals(namesIn(folder), [..."134"].map(nameOf));
    assertEquals(readCached(folder, keyOf("2")), undefined);
  });
});

systemTest("the model in use stays, even if a wrong clock dates the others later", async () => {
  const model = await toyModel();
  await inFolder(Object.fromEntries([..."1234"].map((digit) => [nameOf(digit), "damaged"])), (folder) => {
    for (const digit of "1234") setYear(`${folder}/${nameOf(digit)}`, 2100 + Number(digit));
    writeCached(folder, keyOf("a"), model);
    assertEquals(namesIn(folder), [..."34a"].map(nameOf));
  });
});

systemTest("pruning leaves alone the files, folders and links that the cache did not write", async () => {
  const model = await toyModel();
  const files = [
    "mine.safetensors",
    "translator-mine.safetensors",
    `${nameOf("a")}.bak`,
    `my-${nameOf("a")}`,
  ];
  await inFolder(Object.fromEntries(files.map((name) => [name, "mine"])), (folder) => {
    Deno.mkdirSync(`${folder}/${nameOf("b")}`);
    Deno.symlinkSync(`${folder}/mine.safetensors`, `${folder}/${nameOf("c")}`);
    const foreign = namesIn(folder);
    for (const name of foreign) setYear(`${folder}/${name}`, 2000);
    for (const digit of "12345") writeCached(folder, keyOf(digit), model);
    assertEquals(namesIn(folder).filter((name) => foreign.includes(name)), foreign);
    assertEquals(namesIn(folder).length, foreign.length + 3);
  });
}, Deno.build.os !== "windows");
