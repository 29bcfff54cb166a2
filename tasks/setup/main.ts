import { setUpStd } from "./std.ts";

await setUpStd();
