import { assert, assertEquals, assertThrows } from "@std/assert";
import { Matrix } from "../../blas/matrix.ts";
import { readModelFile, writeModelFile } from "../../host/model_files.ts";
import { decodeModel } from "../../models/migration/migrate.ts";
import { encodeModel } from "../../nets/codec.ts";
import { ModelError } from "../../nets/errors.ts";
import { fuzz } from "../support/fuzz.ts";
import { inFolder } from "../support/program.ts";
import { systemTest } from "../support/system.ts";

const model = {
  kind: "example",
  details: { words: ["Tür", "__proto__"] },
  tensors: new Map([
    ["weights", new Matrix(3, 2, Float32Array.of(1, 2, 3, 4, 5, 6))],
    ["empty", new Matrix(0, 4)],
    ["bias", new Matrix(1, 1, Float32Array.of(-0.5))],
  ]),
};
const bytes = encodeModel(model);
const dataStart = 8 + Number(new DataView(bytes.buffer).getBigUint64(0, true));
const header = new TextDecoder().decode(bytes.subarray(8, dataStart));

function withHeader(text: string) {
  const encoded = new TextEncoder().encode(text);
  const length = new Uint8Array(BigUint64Array.of(BigInt(encoded.length)).buffer);
  return Uint8Array.from([...length, ...encoded, ...bytes.subarray(dataStart)]);
}

function assertRefused(file: Uint8Array, reason: string) {
  assert(assertThrows(() => decodeModel(file, "m.bin"), ModelError, reason).message.startsWith("m.bin: "));
}

Deno.test("a model comes back from its bytes", () => {
  assertEquals(decodeModel(bytes, "m.bin"), { ...model, file: "m.bin" });
});

Deno.test("a file that is empty, foreign or cut short at any byte is refused by name", () => {
  assertRefused(new Uint8Array(), "empty");
  assertRefused(new TextEncoder().encode("the dog barked\tAgent=dog\n"), "not a deepstruct model");
  assertRefused(withHeader(header.replace('"deepstruct"', '"pt"')), "a safetensors file, but not");
  for (let length = 1; length < bytes.length; length++) assertRefused(bytes.slice(0, length), "cut short");
});

Deno.test("a later version is refused as that", () => {
  assertRefused(withHeader(header.replace(/"version":"\d+"/, '"version":"99"')), "version 99 is newer");
});

Deno.test("sizes that lie are refused before they are allocated", () => {
  const huge = header.replace("[3,2]", "[2000000000,2000000000]");
  assertRefused(withHeader(huge), "does not match its shape");
  assertRefused(
    withHeader(header.replace("[1,1]", "[1,2000000000]").replace("[24,28]", "[24,8000000024]")),
    "cut short",
  );
  assertRefused(bytes.slice().fill(0xff, 0, 8), "not a deepstruct model");
});

Deno.test("one changed weight or word is noticed", () => {
  assertRefused(bytes.with(-1, 0), "checksum");
  assertRefused(withHeader(header.replace("Tür", "Tor")), "checksum");
});

fuzz("the model reader", [header], (text) => decodeModel(withHeader(text)), [ModelError]);

systemTest("saving replaces a model whole, through a link too, and leaves no temporary file", async () => {
  await inFolder({ "m.bin": "old" }, (folder) => {
    Deno.symlinkSync(`${folder}/m.bin`, `${folder}/link`);
    writeModelFile(`${folder}/link`, model);
    assertEquals(readModelFile(`${folder}/m.bin`).tensors, model.tensors);
    assertEquals([...Deno.readDirSync(folder)].map(({ name }) => name).sort(), ["link", "m.bin"]);
  });
});

systemTest("paths that cannot be read or written are named", async () => {
  await inFolder({}, (folder) => {
    assertThrows(() => readModelFile(`${folder}/absent`), ModelError, "absent: no such model file");
    assertThrows(() => readModelFile(folder), ModelError, "not a model file");
    assertThrows(() => writeModelFile(`${folder}/no/m`, model), ModelError, "its folder does not exist");
    assertThrows(() => writeModelFile(folder, model), ModelError, "not an ordinary file");
  });
});
