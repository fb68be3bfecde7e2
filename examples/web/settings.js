// The settings form, and the copy of it and of the source text in localStorage.

/** @typedef {object} Settings
 * @property {import('glspv').Stage} stage
 * @property {'auto' | import('./compile.js').Language} language
 * @property {import('glspv').Options['target']} target
 * @property {string} [optimize] each checkbox is absent unless it is checked
 * @property {string} [allWarnings]
 * @property {string} [automaticLayout] */

const STORAGE_KEY = 'glspv-playground';
const STORAGE_VERSION = 1;

export const settingsForm = /** @type {HTMLFormElement} */ (document.getElementById('settings'));

/** @returns {Settings} */
export const getSettings = () => /** @type {any} */ (Object.fromEntries(new FormData(settingsForm)));

/** Throws if the browser blocks localStorage, or `text` exceeds its quota.
 * @param {string} text */
export function saveState(text) {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: STORAGE_VERSION, text, settings: getSettings() }));
}

/** Applies the stored settings to the form, and returns the stored text, if there is a valid one.
 * @returns {string | undefined} */
export function restoreState() {
    let state;
    try {
        state = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? 'null');
    } catch {
        return undefined; // localStorage is blocked, or the value is not JSON
    }
    if (state?.version !== STORAGE_VERSION || typeof state.text !== 'string' || !state.settings)
        return undefined;
    for (const checkbox of settingsForm.querySelectorAll('input'))
        checkbox.checked = Boolean(state.settings[checkbox.name]);
    for (const select of settingsForm.querySelectorAll('select'))
        for (const option of select.options)
            if (option.value === state.settings[select.name])
                option.selected = true;
    return state.text;
}
