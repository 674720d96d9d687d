// Runs the probe's WebAssembly build: node run.mjs PROBE.wasm ARGUMENTS...
// These imports are declared in src/wasm.rs.
import { readFileSync } from "node:fs";

const [program, ...words] = process.argv.slice(2);
const bytes = (start, length) => Buffer.from(instance.exports.memory.buffer, start >>> 0, length);
let reply;

const node = {
  ask_arguments: () => (reply = Buffer.from(words.join("\0"))).length,
  ask_file: (start, length) => (reply = readFileSync(bytes(start, length).toString())).length,
  copy_reply: (start) => reply.copy(bytes(start, reply.length)),
  write_line: (isError, start, length) =>
    (isError ? process.stderr : process.stdout).write(`${bytes(start, length)}\n`),
};

const { instance } = await WebAssembly.instantiate(readFileSync(program), { node });
process.exitCode = instance.exports.main(0, 0);
