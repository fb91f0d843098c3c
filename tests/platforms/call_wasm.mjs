// node call_wasm.mjs MODULE EXPORT: calls an export that takes nothing, and prints its unsigned 64-bit result.
import { readFileSync } from "node:fs";

const [file, name] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(file));
console.log(BigInt.asUintN(64, instance.exports[name]()).toString());
