// The entry for `import` in Node.js, whose fetch() reads no files.
import { readFileSync } from 'node:fs';
import { createCompiler } from './compiler.js';
import glspv from './index.js';

/** @type {import('./index.js').Compiler} */
let shared;

export function loadNow() {
    if (!shared) {
        const module = new WebAssembly.Module(readFileSync(new URL('./glspv.wasm', import.meta.url)));
        createCompiler((imports, receive) => receive(new WebAssembly.Instance(module, imports)),
                       compiler => shared = compiler);
    }
    return shared;
}

/** @param {import('./index.js').Wasm} [wasm] */
export default async wasm => wasm === undefined ? loadNow() : glspv(wasm);
