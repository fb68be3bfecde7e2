// The playground, in headless Chromium, from a server on the loopback address.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import test, { after, afterEach, beforeEach } from 'node:test';
import axe from 'axe-core';
import { chromium } from 'playwright-core';

/** @type {Record<string, string>} */
const CONTENT_TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.wasm': 'application/wasm' };
const FRAGMENT_HEADER = '#version 450\nlayout(location = 0) out vec4 color;\n';
const SUCCESS_PATTERN = /^\d+ bytes of SPIR-V in [\d.]+ ms/;

const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? '', 'http://localhost').pathname;
    const body = await readFile(`playground/dist${path}`).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { 'content-type': CONTENT_TYPES[extname(path)] ?? 'text/plain' });
    response.end(body);
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
});
const page = await browser.newPage();
/** @type {Error[]} */
const pageErrors = [];
page.on('pageerror', error => pageErrors.push(error));
await page.goto(`http://127.0.0.1:${port}/index.html`);

/** Runs `action`, and returns the status line of the compilation that it causes.
 * @param {() => Promise<unknown>} action */
async function compileAfter(action) {
    await action();
    await page.locator('#status:not([aria-busy=true])').waitFor();
    return page.innerText('#status');
}

/** Replaces the editor's text, as a paste does.
 * @param {string} text */
const pasteSource = text => compileAfter(async () => {
    await page.focus('.cm-content');
    await page.keyboard.press('Control+a');
    await page.$eval('.cm-content', (content, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', text);
        content.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, text);
});

/** @param {string} name
 * @param {string} value */
const selectSetting = (name, value) => compileAfter(() => page.selectOption(`[name=${name}]`, value));

/** @param {string[]} keys */
async function pressKeys(...keys) {
    for (const key of keys)
        await page.keyboard.press(key);
}

const getSelectedText = () => page.evaluate(() => `${getSelection()}`);

/** Returns the text of each violation of WCAG 2.2 level AA that axe-core detects. */
async function listAccessibilityViolations() {
    await page.evaluate(`globalThis.axe ?? eval(${JSON.stringify(axe.source)}), 0`);
    const { violations } = await page.evaluate(() => /** @type {{ axe: typeof axe }} */ (/** @type {unknown} */ (globalThis))
        .axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa'] }));
    return violations.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html}: ${node.failureSummary}`));
}

beforeEach(async () => {
    await page.setViewportSize({ width: 1280, height: 640 });
    assert.match(await compileAfter(() => page.click('#reset')), SUCCESS_PATTERN);
});
afterEach(() => assert.deepEqual(pageErrors.splice(0), []));
after(async () => {
    await browser.close();
    server.close();
});

test('a keystroke updates the diagnostics and the reflection', async () => {
    assert.match(await page.innerText('#reflection'), /albedo\s+combined_image_sampler\s+0\s+1/);
    await page.focus('.cm-content');
    await pressKeys('Control+End', 'ArrowUp', 'ArrowUp', 'End', 'ArrowLeft', 'ArrowLeft');
    assert.match(await compileAfter(() => pressKeys('s')), /^Failed in [\d.]+ ms/);
    assert.match(await page.innerText('#diagnostics'), /^15:52: error: .*ambients/);
    assert.deepEqual(await page.locator('.cm-lintRange-error').allInnerTexts(), ['ambients']);
    assert.ok(await page.isVisible('#stale') && await page.isDisabled('#download'));
    assert.match(await compileAfter(() => pressKeys('Backspace')), SUCCESS_PATTERN);
    assert.equal(await page.locator('.cm-lintRange').count(), 0);
});

test('a reload keeps the text and the settings', async () => {
    await selectSetting('stage', 'comp');
    await page.check('[name=optimize]');
    await page.uncheck('[name=allWarnings]');
    await pasteSource('#version 450\nvoid main() {} // 日本');
    await pressKeys('x'); // precedes the delayed compilation
    assert.match(await compileAfter(() => page.reload()), SUCCESS_PATTERN);
    assert.deepEqual(await page.locator('.cm-line').allInnerTexts(), ['#version 450', 'void main() {} // 日本x']);
    assert.equal(await page.inputValue('[name=stage]'), 'comp');
    assert.ok(await page.isChecked('[name=optimize]') && !await page.isChecked('[name=allWarnings]'));
});

test('invalid stored state gives the sample', async () => {
    await page.evaluate(() => localStorage.setItem('glspv-playground', '{"version":'));
    assert.match(await compileAfter(() => page.reload()), SUCCESS_PATTERN);
    assert.match(await page.innerText('.cm-content'), /albedo/);
});

test('the download is the module of the native program', async () => {
    const text = `${FRAGMENT_HEADER}void main() { color = gl_FragCoord; }\n`;
    await writeFile('download.frag', text);
    const expected = execFileSync(`${process.env.GLSPV_ROOT}/build/glspv`, ['download.frag', '--target-env=vulkan1.2', '-o', '-']);
    await pasteSource(text);
    for (const startDownload of [() => page.click('#download'), () => pressKeys('Control+s')]) {
        const [download] = await Promise.all([page.waitForEvent('download'), startDownload()]);
        assert.equal(download.suggestedFilename(), 'shader.frag.spv');
        assert.deepEqual(await readFile(await download.path()), expected);
    }
});

test('the language is detected', async () => {
    const esText = '#ifdef GL_ES\nprecision mediump float;\nuniform vec4 tint;\n#endif\nvoid main() { gl_FragColor = tint; }';
    assert.match(await pasteSource(esText), /SPIR-V .* as OpenGL ES source/);
    assert.match(await pasteSource('uniform vec4 tint; void main() { gl_FragColor = tint * gl_Color; }'), /SPIR-V .* as OpenGL source/);
    assert.match(await pasteSource('// a\n#version 330\nuniform vec4 u; out vec4 c; void main() { c = u; }'), /SPIR-V .* as OpenGL source/);
    await selectSetting('stage', 'vert');
    const matrixText = 'uniform mat4 view; attribute vec3 p; void main() { gl_Position = vec4(mat3(view) * p, 1.0); }';
    assert.match(await pasteSource(matrixText), /SPIR-V .* as OpenGL ES source/);
});

test('advice names the settings of the page, and no flag', async () => {
    await selectSetting('language', 'vulkan');
    await pasteSource('#version 450\nout vec4 color; void main() { color = vec4(1); }');
    const text = await page.innerText('#diagnostics');
    assert.match(text, /Automatic layout[^]*Language “OpenGL”/);
    assert.doesNotMatch(text, / -[-f]/);
    assert.match(await compileAfter(() => page.check('[name=automaticLayout]')), SUCCESS_PATTERN);
});

test('a diagnostic marks its token, and selects it on a click or F8', async () => {
    for (const prefix of ['/* 日本語 😀 */ ', '#line 100\n', '#line 1 2\n/* é */']) {
        await pasteSource(`${FRAGMENT_HEADER}${prefix}void main() { color = missing; }`);
        assert.deepEqual(await page.locator('.cm-lintRange-error').allInnerTexts(), ['missing'], prefix);
        await page.click('#diagnostics button');
        assert.equal(await getSelectedText(), 'missing');
        await pressKeys('Control+Home', 'F8');
        assert.equal(await getSelectedText(), 'missing');
    }
});

test('warnings are shown, and source text is not parsed as HTML', async () => {
    await pasteSource(`${FRAGMENT_HEADER}void main() { float unset; color = vec4(unset); }`);
    assert.match(await page.innerText('#diagnostics'), /^3:41: warning: .*\[uninitialized\]/);
    await compileAfter(() => page.uncheck('[name=allWarnings]'));
    assert.equal(await page.innerText('#diagnostics'), 'None');
    await pasteSource('#version 450\n#error <b>text</b>');
    assert.match(await page.innerText('#diagnostics'), /<b>text<\/b>/);
});

test('geometry and tessellation shaders compile', async () => {
    assert.equal(await page.locator('[name=stage] option').count(), 14);
    for (const [stage, layout] of [
        ['geom', 'layout(points) in; layout(points, max_vertices = 4) out;'], ['tesc', 'layout(vertices = 3) out;'], ['tese', 'layout(quads) in;'],
    ]) {
        await selectSetting('stage', stage);
        assert.match(await pasteSource(`#version 450\n${layout}\nvoid main() {}`), SUCCESS_PATTERN, stage);
    }
});

test('the reflection shows array lengths, the workgroup size and push constants', async () => {
    await selectSetting('stage', 'comp');
    await pasteSource(`#version 450
        layout(local_size_x = 8, local_size_y = 4) in;
        layout(binding = 0) uniform Probe { vec4 irradiance[9]; };
        layout(binding = 1) buffer Result { vec4 values[]; };
        layout(binding = 2) uniform sampler2D maps[3];
        layout(push_constant) uniform Parameters { int index; };
        void main() { values[0] = irradiance[index]; }`);
    const text = await page.innerText('#reflection');
    for (const pattern of [/irradiance\s+vec4\[9\]\s+0\s+16/, /values\s+vec4\[\]/, /maps\s+combined_image_sampler\[3\]/,
        /workgroup size\s+8 × 4 × 1/, /Parameters\s+push_constant\s+4/, /Push constants\s+name\s+type\s+offset\s+\S*index\s+int\s+0/])
        assert.match(text, pattern);
});

test('a keystroke in 3,000 lines renders only the visible ones', async () => {
    const statements = Array.from({ length: 3000 }, (_, index) => `    color += sin(color * ${index}.0);\n`);
    assert.match(await pasteSource(`${FRAGMENT_HEADER}void main() {\n    color = vec4(1);\n${statements.join('')}}\n`), SUCCESS_PATTERN);
    assert.match(await compileAfter(() => page.keyboard.type('// comment')), SUCCESS_PATTERN);
    assert.ok(await page.locator('.cm-line').count() < 200);
    assert.ok(await page.locator('*').count() < 2000);
    assert.equal(page.workers().length, 1); // the compiler does not run in the main thread
});

test('a window of 390 px has one column', async () => {
    await page.setViewportSize({ width: 390, height: 800 });
    const [editor, results] = [await page.locator('main').boundingBox(), await page.locator('aside').boundingBox()];
    assert.ok(editor && results && results.y >= editor.y + editor.height);
    assert.deepEqual([editor.width, results.width], [390, 390]);
    assert.deepEqual(await page.$$eval('html, aside', elements => elements.map(element => element.scrollWidth)), [390, 390]);
});

test('Tab indents, and leaves the editor after Escape', async () => {
    await pasteSource(`${FRAGMENT_HEADER}void main() { color = missing; }`);
    await compileAfter(() => pressKeys('Tab'));
    assert.match(await page.locator('.cm-line').last().innerText(), /^ {4}void/);
    await pressKeys('Escape', 'Tab', 'Tab', 'Enter'); // the results, then the first diagnostic
    assert.equal(await getSelectedText(), 'missing');
});

test('the pointer and F1 describe a name', async () => {
    const tooltip = page.locator('.hover');
    await page.focus('.cm-content');
    await pressKeys('Control+End', 'ArrowUp', 'ArrowUp', 'End', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'F1');
    assert.match(await tooltip.innerText(), /float .*ambient[^]*offset 12/);
    await pressKeys('Escape');
    await tooltip.waitFor({ state: 'detached' });

    const line = page.locator('.cm-line', { hasText: 'color = texture' });
    await line.hover({ position: { x: 55, y: 10 } }); // in "color"
    assert.match(await tooltip.innerText(), /vec4 color/);
});

test('completion offers members, and the built-ins of the stage', async () => {
    await page.focus('.cm-content');
    await pressKeys('Control+End', 'ArrowUp', 'ArrowUp', 'End', 'Enter');
    await page.keyboard.type('color.a = light.');
    const labels = page.locator('.cm-completionLabel');
    await labels.getByText('ambient', { exact: true }).waitFor();
    assert.deepEqual(await labels.allInnerTexts(), ['ambient', 'direction']);
    if (process.env.GLSPV_SCREENSHOT) {
        await compileAfter(async () => {});
        await page.screenshot({ path: process.env.GLSPV_SCREENSHOT });
    }
    await labels.first().click();
    await page.keyboard.type(' * gl_FragCo');
    await labels.getByText('gl_FragCoord', { exact: true }).click();
    assert.match(await compileAfter(() => page.keyboard.type('.x;')), SUCCESS_PATTERN);
    assert.match(await page.innerText('.cm-content'), /color\.a = light\.ambient \* gl_FragCoord\.x;/);
});

test('both color schemes pass the contrast and accessibility rules', async () => {
    await pasteSource(`${FRAGMENT_HEADER}void main() { int unused = 1 / 0; color = vec4(true); } // comment`);
    await compileAfter(() => page.keyboard.insertText('\nint x = missing;'));
    for (const colorScheme of /** @type {const} */ (['dark', 'light'])) {
        await page.emulateMedia({ colorScheme });
        assert.deepEqual(await listAccessibilityViolations(), [], colorScheme);
    }
});
