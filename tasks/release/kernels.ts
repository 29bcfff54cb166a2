// `deno task kernels`: compiles the AssemblyScript kernels, and writes them into blas/simd/binary.ts.
import asc from "npm:assemblyscript@0.28.20/asc";
import { fromUint8Array } from "npm:js-base64@3.9.11";
import elementwise from "../../blas/simd/elementwise.as" with { type: "text" };
import layers from "../../blas/simd/layers.as" with { type: "text" };
import margins from "../../blas/simd/margins.as" with { type: "text" };
import products from "../../blas/simd/products.as" with { type: "text" };
import { MOST_PAGES } from "../../blas/simd/memory.ts";
import { note } from "../terminal.ts";

const LINE_LENGTH = 100;

/** The text of blas/simd/binary.ts, as the present source gives it. */
export async function compileKernels(): Promise<string> {
  const { error, stderr, binary } = await asc.compileString(
    { "products.ts": products, "elementwise.ts": elementwise, "layers.ts": layers, "margins.ts": margins },
    {
      optimizeLevel: 3,
      enable: ["simd", "threads"],
      sharedMemory: true,
      maximumMemory: MOST_PAGES,
      runtime: "stub",
      importMemory: true,
      noExportMemory: true,
      noAssert: true,
    },
  );
  if (error || !binary) throw new Error(`the kernels do not compile:\n${stderr}`);
  const lines = fromUint8Array(binary).match(new RegExp(`.{1,${LINE_LENGTH}}`, "g"))!;
  return "// Made by `deno task kernels` from the .as files beside it. Do not edit.\n\n" +
    `/** The WebAssembly module, in base64. */\nexport const BINARY: string = \`\n${lines.join("\n")}\`;\n`;
}

if (import.meta.main) {
  await Deno.writeTextFile(new URL("../../blas/simd/binary.ts", import.meta.url), await compileKernels());
  note("Wrote blas/simd/binary.ts");
}
