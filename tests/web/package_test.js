// The installed package, against the native program.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import test from 'node:test';
import glspv from 'glspv';

const root = process.env.GLSPV_ROOT;
const compiler = await glspv();
const fragment = '#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(1); }\n';

/** @param {string[]} flags */
const runNative = (...flags) => execFileSync(`${root}/build/glspv`, ['-w', ...flags]);

/** @param {Uint32Array} words */
const toBuffer = words => Buffer.from(words.buffer);

/** @param {string} path */
function readNativeReflection(path) {
    return JSON.parse(readFileSync(path, 'utf8'));
}

test('modules and reflection are those of the native program', () => {
    const paths = ['realistic', 'rays', 'mesh'].flatMap(directory =>
        readdirSync(`${root}/glsl_corpus/${directory}`).map(name => `${root}/glsl_corpus/${directory}/${name}`));
    assert.ok(paths.length >= 30);
    for (const name of paths) {
        const result = compiler.compile({ name, text: readFileSync(name, 'utf8') }, { target: 'vulkan1.2' });
        assert.ok(result.ok, result.log);
        const expected = runNative(name, '--target-env=vulkan1.2', '--reflect-form=flat', '--reflect', 'r.json', '-o', '-');
        assert.deepEqual(toBuffer(result.modules[0].words), expected);
        assert.deepEqual(result.reflection, readNativeReflection('r.json'));
    }
});

test('heap blocks are reflected as by the native program', () => {
    const name = `${root}/tests/compatibility/stored/heap.comp`;
    const { reflection, log } = compiler.compile({ name, text: readFileSync(name, 'utf8') }, { target: 'vulkan1.3' });
    runNative(name, '--target-env=vulkan1.3', '--reflect-form=flat', '--reflect', 'heap.json', '-o', '-');
    assert.deepEqual(reflection, readNativeReflection('heap.json'), log);
    assert.ok(reflection?.blocks.some(block => block.kind === 'resource_heap' && block.in_heap));
});

test('a link of GL source is that of the native program', () => {
    const sources = [
        { name: 'l.frag', text: '#version 120\nuniform sampler2D t; uniform float k = 2.0; varying vec2 uv;\n'
            + 'void main() { gl_FragColor = texture2D(t, uv) * k; }' },
        { name: 'l.vert', text: '#version 120\nattribute vec4 p; varying vec2 uv; void main() { uv = p.xy; gl_Position = p; }' },
    ];
    sources.forEach(({ name, text }) => writeFileSync(name, text));
    runNative('--gl', '--link', 'l.frag', 'l.vert', '-o', 'linked', '--reflect-form=flat', '--reflect', 'l.json');
    const result = compiler.link(sources, { dialect: 'gl' });
    assert.deepEqual(result.modules.map(module => module.stage), ['vert', 'frag']);
    for (const { stage, words } of result.modules)
        assert.deepEqual(toBuffer(words), readFileSync(`linked/${stage}.spv`));
    assert.deepEqual(result.reflection, readNativeReflection('l.json'));
    assert.match(compiler.link([sources[0], { stage: 'vert', text: '#version 120\nvoid main() {}' }], { dialect: 'gl' }).log, /uv/);
});

test('each option does what its flag does', () => {
    const text = '#version 450\nlayout(binding = 0) uniform U { vec4 v[2]; int i; };\n#ifndef N\n#define N 1\n#endif\n'
        + 'vec4 f() { return v[i] * N; }\nvoid main() { gl_Position = f(); }\n';
    writeFileSync('o.vert', text);
    /** @type {[import('glspv').Options, string][]} */
    const cases = [
        [{ target: 'opengl' }, '--target-env=opengl'], [{ target: 'vulkan1.3' }, '--target-env=vulkan1.3'],
        [{ spirvVersion: '1.3' }, '--target-spv=spv1.3'], [{ optimize: 'speed' }, '-O'], [{ optimize: 'size' }, '-Os'],
        [{ debug: 'lines' }, '-g'], [{ debug: 'full' }, '-gV'], [{ names: 'strip' }, '--strip'],
        [{ robust: 'zero' }, '--robust=zero'], [{ invertY: true }, '--negate-y'],
        [{ macros: { N: 3 } }, '-DN=3'], [{ preamble: '#define N 4\n' }, '-DN=4'],
    ];
    for (const [options, flag] of cases) {
        const { words } = compiler.compile({ name: 'o.vert', text }, options).modules[0];
        assert.deepEqual(toBuffer(words), runNative('o.vert', flag, '-o', '-'), flag);
    }
    const loose = { name: 'a.frag', text: 'out vec4 c; uniform U { vec4 v; }; void main() { c = v; }' };
    const open = { defaultVersion: 450, autoMapLocations: true, autoBindUniforms: true };
    const result = compiler.compile(loose, { ...open, entryPoint: 'start', reflect: false });
    assert.ok(toBuffer(result.modules[0].words).includes('start') && !result.reflection);
    for (const name of Object.keys(open))
        assert.ok(!compiler.compile(loose, { ...open, [name]: undefined }).ok, name);
});

const glSources = [
    { name: 'g.vert', text: '#version 130\nin vec4 p; in vec2 q; out vec2 uv; out float unread;\n'
        + 'void main() { uv = q * gl_DepthRange.far; unread = q.x; gl_FrontColor = gl_BackColor = p * float(gl_VertexID); gl_Position = p; }' },
    { name: 'g.frag', text: '#version 130\nuniform sampler2D t; in vec2 uv; out vec4 c;\n'
        + 'void main() { if (uv.x < 0.0) discard; c = texture(t, uv) * gl_Color * gl_FragCoord; }' },
];

test('the GL and link options do what their flags do', () => {
    glSources.forEach(({ name, text }) => writeFileSync(name, text));
    /** @param {import('glspv').Options} options */
    const linkProgram = options => {
        const { modules, log } = compiler.link(glSources, { dialect: 'gl', ...options });
        assert.equal(modules.length, 2, log);
        return modules.map(module => toBuffer(module.words));
    };
    /** @type {[import('glspv').Options, ...string[]][]} */
    const cases = [
        [{ gl: { remapDepth: true } }, '--gl-remap-depth'], [{ gl: { flipY: true } }, '--gl-flip-y'],
        [{ gl: { preRotation: true } }, '--gl-pre-rotation'], [{ gl: { drawIds: true } }, '--gl-draw-ids'],
        [{ gl: { depthRange: true } }, '--gl-depth-range'], [{ gl: { pointSize: true } }, '--gl-point-size'],
        [{ gl: { clipMask: true, clipPosition: true } }, '--gl-clip-mask', '--gl-clip-position'],
        [{ gl: { alphaTest: true, stateOffset: 32 } }, '--gl-alpha-test', '--gl-state-offset=32'],
        [{ gl: { twoSidedColor: true } }, '--gl-two-sided-color'], [{ gl: { flatColor: true } }, '--gl-flat-color'],
        [{ gl: { clampVertexColor: true } }, '--gl-clamp-vertex-color'], [{ gl: { descriptorSet: 2 } }, '--gl-descriptor-set=2'],
        [{ link: { attributes: { p: 5, q: 3 } } }, '--bind-attribute=p=5', '--bind-attribute=q=3'],
        [{ link: { fragmentOutputs: { c: 2 } } }, '--bind-output=c=2'],
        [{ link: { fragmentOutputs: { c: { location: 0, index: 1 } } } }, '--bind-output=c=0,1'],
        [{ link: { feedbackVaryings: ['uv', 'unread'], feedbackSeparate: true } }, '--feedback=uv,unread', '--feedback-separate'],
        [{ link: { feedbackVaryings: ['uv'] }, gl: { feedbackStorage: true } }, '--feedback=uv', '--gl-feedback-storage'],
        [{ link: { keepUnreadOutputs: true } }, '--keep-unread-outputs'], [{ discard: 'demote' }, '--discard=demote'],
    ];
    const defaultModules = linkProgram({});
    for (const [options, ...flags] of cases) {
        runNative('--gl', '--link', 'g.vert', 'g.frag', ...flags, '-o', 'gl-options');
        const modules = linkProgram(options);
        assert.deepEqual(modules, ['vert', 'frag'].map(stage => readFileSync(`gl-options/${stage}.spv`)), `${flags}`);
        assert.notDeepEqual(modules, defaultModules, `${flags}`);
    }
    assert.match(compiler.link(glSources, { dialect: 'gl', link: { varyingLocations: 1 } }).log, /location/);
});

test('gl.api, gl.maxVersion and gl.extensions restrict the accepted source', () => {
    const text = '#extension GL_OES_standard_derivatives : require\nprecision mediump float;\n'
        + 'void main() { gl_FragColor = dFdx(gl_FragCoord); }';
    /** @param {import('glspv').GlOptions} gl */
    const isAccepted = (gl, prefix = '') => compiler.compile({ stage: 'frag', text: prefix + text }, { dialect: 'gl', gl }).ok;
    assert.ok(isAccepted({ api: 'webgl1' }));
    assert.ok(isAccepted({ api: 'es', extensions: ['GL_OES_standard_derivatives'] }));
    assert.ok(!isAccepted({ api: 'es', extensions: [] }));
    assert.match(compiler.compile({ stage: 'frag', text: fragment }, { dialect: 'gl', gl: { api: 'core', maxVersion: 330 } }).log, /450/);
});

test('a device rejects a shader that needs a feature it lacks', () => {
    const source = { name: 'a.frag', text: fragment.replace('vec4(1)', 'vec4(gl_SampleID)') };
    assert.ok(compiler.featureNames.includes('sampleRateShading'));
    assert.ok(compiler.compile(source, { device: { has: ['sampleRateShading'] } }).ok);
    assert.ok(compiler.compile(source, { device: { lacks: ['shaderInt64'] } }).ok);
    for (const device of [{ has: [] }, { lacks: ['sampleRateShading'] }])
        assert.match(compiler.compile(source, { device }).log, /error: .*sampleRateShading/);
});

test('warningFlags enables named warnings', () => {
    const source = { name: 'a.frag', text: fragment.replace('c = vec4(1)', 'float x; c = vec4(x)') };
    /** @param {string[]} warningFlags */
    const listFindings = (...warningFlags) => compiler.compile(source, { warningFlags }).diagnostics
        .filter(({ severity }) => severity !== 'note').map(({ severity, warningName }) => `${severity} ${warningName}`);
    assert.ok(compiler.warningNames.includes('uninitialized'));
    assert.deepEqual(listFindings(), []);
    assert.deepEqual(listFindings('all'), ['warning uninitialized']);
    assert.deepEqual(listFindings('all', 'no-uninitialized'), []);
    assert.deepEqual(listFindings('error=uninitialized'), ['error uninitialized']);
});

test('a range is the indices of the token in the string that was passed', () => {
    const prefixes = ['', '/* 日本語 😀 \ud800 */', '\n#line 1\n\n#line 1 7\n', '\n#line 900\n/* é */', '\r\n\r\r\n\t', '\\\n'];
    // The parser, the analysis and the translator each locate their diagnostics differently.
    const cases = [['c = vec4(missing);', 'missing'], ['float unset; c = vec4(unset);', 'unset'], ['c = vec4(gl_SampleID);', 'gl_SampleID']];
    for (const byteOrderMark of ['', '\ufeff'])
        for (const prefix of prefixes)
            for (const [statement, token] of cases) {
                const text = byteOrderMark + fragment.replace('c = vec4(1);', prefix + statement);
                const { diagnostics, log } = compiler.compile({ stage: 'frag', text }, { warningFlags: ['all'], device: { has: [] } });
                const start = text.lastIndexOf(token);
                assert.deepEqual(diagnostics[0].range, { file: '<source>', start, end: start + token.length }, `${text}\n${log}`);
            }
});

test('a range names the included file or the linked source that contains the token', () => {
    const header = '#line 50 "other"\n/* é */ int x = missing;';
    const included = compiler.compile({ name: 'a.frag', text: '#version 450\n#include "h"' }, { include: () => header });
    const { file, line, range } = included.diagnostics[0];
    assert.deepEqual([file, line, range?.file, header.slice(range?.start, range?.end)], ['other', 50, 'h', 'missing']);

    const text = '#version 450\nvoid main() { missing; }';
    const linked = compiler.link([{ stage: 'frag', text: `// padding\n${fragment}` }, { stage: 'vert', text }]);
    assert.equal(linked.diagnostics[0].range?.start, text.indexOf('missing'));
    assert.equal(compiler.compile({ stage: 'frag', text: fragment }, { preamble: '#error stop\n' }).diagnostics[0].range, undefined);
});

test('hover and completion use string indices, in a source that has errors', () => {
    const text = '\ufeff#version 450\r\n#include "h"\r\n#line 90\r\nvoid main() { /* 日本語 😀 */ float x = light.ambient + light.dir';
    const source = { name: 'a.frag', text };
    const options = { include: () => 'layout(binding = 0) uniform Light { vec3 direction; float ambient; } light;' };
    const start = text.indexOf('ambient');
    const hover = compiler.getHover(source, start + 1, options);
    assert.deepEqual(hover?.range, { file: 'a.frag', start, end: start + 'ambient'.length });
    assert.match(`${hover?.declaration} ${hover?.details}`, /float .*ambient.*offset 12/);
    assert.equal(compiler.getHover(source, text.indexOf('日'), options), undefined);

    const completions = compiler.getCompletions(source, text.length, options);
    assert.deepEqual(completions?.range, { file: 'a.frag', start: text.length - 'dir'.length, end: text.length });
    assert.deepEqual(completions?.items.map(({ name, kind }) => `${kind} ${name}`), ['member direction', 'member ambient']);
    for (const index of [-1, 0.5, text.length + 1])
        assert.throws(() => compiler.getHover(source, index), TypeError);
});

test('an invalid nested option throws a TypeError that names it', () => {
    /** @type {[any, RegExp][]} */
    const cases = [
        [{ gl: { flipy: true } }, /gl\.flipy/], [{ gl: true }, /option gl/], [{ gl: { api: 'gles' } }, /gles/],
        [{ gl: { extensions: 'GL_A' } }, /gl\.extensions/], [{ gl: { extensions: [1] } }, /gl\.extensions/],
        [{ link: { attributes: { p: -1 } } }, /link\.attributes/], [{ link: { attributes: ['p'] } }, /link\.attributes/],
        [{ device: {} }, /'has'/], [{ device: { has: [], lacks: [] } }, /'has'/], [{ device: { lacks: ['shaderInt46'] } }, /shaderInt46/],
        [{ warningFlags: 'all' }, /warningFlags/], [{ strict: {} }, /strict/],
    ];
    for (const [options, message] of cases)
        assert.throws(() => compiler.compile(fragment, options), { name: 'TypeError', message });
});

test('includes come from a function, and diagnostics have locations', () => {
    /** @type {import('glspv').IncludeRequest[]} */
    const requests = [];
    const result = compiler.compile({ name: 'é.frag', text: '#version 450\n#include "a"\nvoid main() {}' }, {
        include(request) {
            requests.push(request);
            assert.ok(compiler.compile({ stage: 'frag', text: fragment }).ok);
            return request.angled ? { name: 'lib/b', text: '\nint x = y;' } : '#include <b>';
        },
    });
    assert.deepEqual(requests, [{ name: 'a', includer: 'é.frag', angled: false }, { name: 'b', includer: 'a', angled: true }]);
    assert.deepEqual([result.ok, result.modules, result.includes], [false, [], ['a', 'lib/b']]);
    const { severity, file, line, column, sourceLine, includedFrom } = result.diagnostics[0];
    assert.deepEqual([severity, file, line, column, sourceLine], ['error', 'lib/b', 2, 9, 'int x = y;']);
    assert.deepEqual([includedFrom?.file, includedFrom?.includedFrom?.line], ['a', 2]);
});

test('invalid arguments throw, and leave the compiler usable', () => {
    const includes = { name: 'a.frag', text: '#version 450\n#include "a"' };
    assert.match(compiler.compile(includes).log, /a\.frag:2:.*not found/);
    assert.throws(() => compiler.compile(includes, { include() { throw new URIError(); } }), URIError);
    // @ts-expect-error
    assert.throws(() => compiler.compile(includes, { include: async () => '' }), TypeError);
    // @ts-expect-error
    assert.throws(() => compiler.compile(fragment, { target: 'vulkan' }), TypeError);
    // @ts-expect-error
    assert.throws(() => compiler.compile(fragment, { optimise: 'size' }), TypeError);
    // @ts-expect-error
    assert.throws(() => compiler.compile({ text: fragment, stage: 'pixel' }), TypeError);
    assert.match(compiler.compile(fragment).log, /stage/);
    assert.ok(!compiler.link([]).ok);
    assert.ok(compiler.compile({ text: fragment, stage: 'fragment' }).ok);
});

test('memory grows, and the stack fits the deepest source', () => {
    const large = compiler.compile({ stage: 'frag', text: `${fragment}/*${'x'.repeat(12 << 20)}*/` });
    assert.ok(large.ok, large.log);
    for (const depth of [250, 50000]) {
        const text = fragment.replace('vec4(1)', `${'sin('.repeat(depth)}gl_FragCoord${')'.repeat(depth)}`);
        assert.equal(compiler.compile({ stage: 'frag', text }).ok, depth === 250);
    }
});

test('compileGLSL is as in @webgpu/glslang', () => {
    writeFileSync('c.frag', fragment);
    const { compileGLSL, compileGLSLZeroCopy } = compiler;
    assert.deepEqual(toBuffer(compileGLSL(fragment, 'fragment', false)), runNative('c.frag', '-o', '-'));
    assert.ok(toBuffer(compileGLSL(fragment, 'fragment', true)).includes('void main()'));
    for (const minor of /** @type {const} */ ([0, 1, 2, 3, 4, 5]))
        assert.equal(compileGLSLZeroCopy(fragment, 'fragment', false, `1.${minor}`).data[1], 0x10000 | minor << 8);
    assert.throws(() => compileGLSL('#version 450\nnonsense', 'vertex'), /GLSL compilation failed\n.*:2:/);
});

test('the module may be given as bytes', async () => {
    const other = await glspv(readFileSync('node_modules/glspv/glspv.wasm'));
    assert.notEqual(other, compiler);
    assert.ok(runNative('--version').includes(other.version));
    await assert.rejects(glspv(new Uint8Array(8)));
});
