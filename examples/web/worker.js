// Runs the compiler outside the main thread, so that a long compilation does not delay typing.
import glspv from 'glspv';
import wasmUrl from 'glspv/glspv.wasm';
import { compileShader, createOptions, createSource } from './compile.js';

/** @typedef {import('./settings.js').Settings} Settings */

/** @param {import('glspv').Compiler} compiler */
function createMethods(compiler) {
    /** @type {import('./compile.js').Language} */
    let lastLanguage = 'vulkan'; // queries use the language that the last compilation detected

    /** @template Result
     * @param {(source: import('glspv').Source, index: number, options: import('glspv').Options) => Result} query
     * @returns {(text: string, settings: Settings, index: number) => Result} */
    const wrapQuery = query => (text, settings, index) =>
        query(createSource(text, settings), index, createOptions(settings, lastLanguage));

    return {
        /** @param {string} text
         * @param {Settings} settings */
        compile(text, settings) {
            const compilation = compileShader(compiler, text, settings);
            lastLanguage = compilation.language;
            return compilation;
        },
        getHover: wrapQuery(compiler.getHover),
        getCompletions: wrapQuery(compiler.getCompletions),
    };
}

/** @typedef {ReturnType<typeof createMethods>} Methods */

/** @type {Promise<Record<string, Function>> | undefined} */
let methods;

// Each request has its own port for the reply.
onmessage = async ({ data: { method, parameters }, ports: [port] }) => {
    try {
        methods ??= glspv(new URL(wasmUrl, import.meta.url)).then(createMethods);
        port.postMessage({ value: (await methods)[method](...parameters) });
    } catch (error) {
        methods = undefined; // a trap leaves the instance's memory in an undefined state
        port.postMessage({ error: `${error}` });
    }
    port.close();
};
