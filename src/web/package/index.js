// The entry for pages and workers.
import { createCompiler } from './compiler.js';

/** @param {import('./index.js').Wasm} wasm */
async function loadCompiler(wasm) {
    if (typeof wasm === 'string' || wasm instanceof URL) {
        const response = await fetch(wasm);
        if (!response.ok)
            throw new Error(`cannot load ${wasm}: status ${response.status}`);
        wasm = await response.arrayBuffer(); // compileStreaming() would depend on the server's types
    }
    const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
    /** @type {Promise<import('./index.js').Compiler>} */
    const compiler = new Promise((resolve, reject) => createCompiler(
        (imports, receive) => WebAssembly.instantiate(module, imports).then(receive).catch(reject),
        resolve));
    return compiler;
}

/** @type {Promise<import('./index.js').Compiler> | undefined} */
let shared;

/** @type {typeof import('./index.js').default} */
const glspv = wasm => {
    if (wasm !== undefined)
        return loadCompiler(wasm);
    return shared ??= loadCompiler(new URL('./glspv.wasm', import.meta.url)).catch(error => {
        shared = undefined; // the next call tries again
        throw error;
    });
};

export default glspv;
