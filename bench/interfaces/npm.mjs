// As glspv-bench-interfaces, for a package with the interface of @webgpu/glslang:
//
//     node npm.mjs SECONDS LIST PACKAGE
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { argv, stdout } from 'node:process';

const STAGES = { '.vert': 'vertex', '.frag': 'fragment', '.comp': 'compute' };
const MIN_PASS_COUNT = 20; // lets the engine optimize the WebAssembly

const [seconds, list, entryPoint] = argv.slice(2);
const compiler = createRequire(import.meta.url)(entryPoint)();
const paths = readFileSync(list, 'utf8').trim().split('\n').map(line => line.split('\t')[0]);
const texts = paths.map(path => readFileSync(path, 'utf8'));
const bestSeconds = paths.map(() => Infinity);

const deadline = performance.now() + seconds * 1000;
for (let pass = 0; pass < MIN_PASS_COUNT || performance.now() < deadline; pass++) {
    for (const [index, path] of paths.entries()) {
        const text = `// ${pass}\n${texts[index]}`; // no cache has seen this text
        const start = performance.now();
        compiler.compileGLSL(text, STAGES[extname(path)], false);
        bestSeconds[index] = Math.min(bestSeconds[index], (performance.now() - start) / 1000);
    }
}
stdout.write(`${bestSeconds.join('\n')}\n`);
