// Connects the editor, the settings and the result panels to the compiler.
import { forceLinting, linter } from '@codemirror/lint';
import { StateEffect } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { assistance } from './assistance.js';
import { callWorker } from './client.js';
import { createEditor } from './editor.js';
import { createDiagnosticItems, createReflectionTables, formatMessage } from './panels.js';
import { getSettings, restoreState, saveState, settingsForm } from './settings.js';

const COMPILE_DELAY_MILLISECONDS = 50;

const SAMPLE_TEXT = `#version 450

layout(binding = 0) uniform Light {
    vec3 direction;
    float ambient;
} light;
layout(binding = 1) uniform sampler2D albedo;

layout(location = 0) in vec3 normal;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float diffuse = max(dot(normal, light.direction), 0.0);
    color = texture(albedo, uv) * (diffuse + light.ambient);
}
`;

/** @param {string} id */
const getElement = id => /** @type {HTMLElement} */ (document.getElementById(id));

const settingsChanged = StateEffect.define();

// A tab without edits must not overwrite the text that another tab has saved.
let hasUnsavedEdit = false;
let editCount = 0; // of the text and the settings; identifies an outdated result

/** @param {string} text */
function showStatus(text) {
    Object.assign(getElement('status'), { textContent: text, ariaBusy: 'false' });
}

/** Compiles again, since the displayed result may precede the last keystroke. */
async function downloadModule() {
    const { result } = await callWorker('compile', editor.state.doc.toString(), getSettings());
    for (const { stage, words } of result.modules) {
        const href = URL.createObjectURL(new Blob([words], { type: 'application/octet-stream' }));
        Object.assign(document.createElement('a'), { href, download: `shader.${stage}.spv` }).click();
        URL.revokeObjectURL(href);
    }
}

function saveEditorState() {
    if (!hasUnsavedEdit)
        return;
    hasUnsavedEdit = false;
    const message = getElement('storage-error');
    try {
        saveState(editor.state.doc.toString());
        message.hidden = true;
    } catch (error) {
        message.textContent = `The text cannot be saved, and a reload will discard it. ${error}`;
        message.hidden = false;
    }
}

/** @param {import('glspv').Range} range */
function selectRange({ start, end }) {
    const { length } = editor.state.doc; // an edit may have followed the compilation
    editor.dispatch({ selection: { anchor: Math.min(start, length), head: Math.min(end, length) }, scrollIntoView: true });
    editor.focus();
}

/** @param {ReturnType<typeof import('./compile.js').compileShader>} compilation */
function showCompilation({ language, result, milliseconds }) {
    const [module] = result.modules;
    const languageName = settingsForm.querySelector(`[name=language] [value=${language}]`)?.textContent?.trim();
    const outcome = module ? `${module.words.byteLength} bytes of SPIR-V` : 'Failed';
    showStatus(`${outcome} in ${milliseconds.toFixed(1)} ms, as ${languageName} source`);
    getElement('download').toggleAttribute('disabled', !module);
    getElement('diagnostics').replaceChildren(...createDiagnosticItems(result.diagnostics, editor.state.doc, selectRange));
    if (module && result.reflection)
        getElement('reflection').replaceChildren(...createReflectionTables(result.reflection, module));
    getElement('stale').hidden = result.ok || !getElement('reflection').hasChildNodes();
}

/** Updates the panels, and returns the diagnostics to mark in the editor.
 * @param {EditorView} view
 * @returns {Promise<import('@codemirror/lint').Diagnostic[]>} */
async function compileDocument(view) {
    const initialEditCount = editCount;
    saveEditorState();
    try {
        const compilation = await callWorker('compile', view.state.doc.toString(), getSettings());
        if (editCount !== initialEditCount)
            return []; // CodeMirror calls this function again
        showCompilation(compilation);
        return compilation.result.diagnostics.flatMap(diagnostic => diagnostic.range ? {
            from: diagnostic.range.start,
            to: diagnostic.range.end,
            severity: diagnostic.severity === 'note' ? 'info' : diagnostic.severity,
            message: formatMessage(diagnostic),
        } : []);
    } catch (error) {
        showStatus(`The compiler failed. ${error}`);
        getElement('download').toggleAttribute('disabled', true);
        return [];
    }
}

function recordEdit() {
    hasUnsavedEdit = true;
    editCount++;
    getElement('status').ariaBusy = 'true';
}

function applySettings() {
    recordEdit();
    editor.dispatch({ effects: settingsChanged.of(null) });
    forceLinting(editor);
}

/** The editor's undo command restores the replaced text. */
function resetPage() {
    settingsForm.reset();
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: SAMPLE_TEXT } });
    applySettings();
}

const editor = createEditor(getElement('editor'), restoreState() ?? SAMPLE_TEXT, [
    assistance,
    EditorView.updateListener.of(update => update.docChanged && recordEdit()),
    linter(compileDocument, {
        delay: COMPILE_DELAY_MILLISECONDS,
        needsRefresh: update => update.transactions.some(({ effects }) => effects.some(effect => effect.is(settingsChanged))),
    }),
]);

settingsForm.addEventListener('change', applySettings);
settingsForm.addEventListener('submit', event => event.preventDefault());
getElement('reset').addEventListener('click', resetPage);
getElement('download').addEventListener('click', downloadModule);
addEventListener('keydown', event => {
    if ((event.ctrlKey || event.metaKey) && event.key === 's') {
        event.preventDefault();
        downloadModule();
    }
});
addEventListener('pagehide', saveEditorState);
