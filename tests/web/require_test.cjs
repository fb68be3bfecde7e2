const assert = require('node:assert/strict');
const test = require('node:test');

test('require() returns the compiler synchronously, as @webgpu/glslang does', () => {
    const words = require('glspv')().compileGLSL('#version 450\nvoid main() {}', 'compute');
    assert.equal(words[0], 0x07230203);
});
