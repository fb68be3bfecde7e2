// Maps the page's settings to the compiler's options, and detects the language of a source.

/** @typedef {import('./settings.js').Settings} Settings */
/** @typedef {keyof typeof LANGUAGE_OPTIONS} Language */

/** @satisfies {Record<string, import('glspv').Options>} */
const LANGUAGE_OPTIONS = {
    vulkan: { dialect: 'vulkan' },
    opengl: { dialect: 'gl' },
    es: { dialect: 'gl', gl: { api: 'es' } },
    webgl1: { dialect: 'gl', gl: { api: 'webgl1' } },
    webgl2: { dialect: 'gl', gl: { api: 'webgl2' } },
};

/** Returns the languages in which `text` may be written, most likely first.
 * @param {string} text
 * @returns {Language[]} */
function listCandidateLanguages(text) {
    const code = text.replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, ' ');
    const [, digits, profile] = /^\s*#\s*version\s+(\d+)[ \t]*(\w*)/.exec(code) ?? [];
    if (!digits)
        return /\bGL_ES\b|\b(lowp|mediump|highp)\b/.test(code) ? ['es'] : ['es', 'opengl'];
    const version = Number(digits);
    if (version === 100 || profile === 'es')
        return version < 310 ? ['es'] : ['vulkan', 'es'];
    return version < 140 || profile === 'compatibility' ? ['opengl'] : ['vulkan', 'opengl'];
}

/** @param {Settings} settings
 * @param {Language} language
 * @returns {import('glspv').Options} */
export function createOptions(settings, language) {
    return {
        ...LANGUAGE_OPTIONS[language],
        target: settings.target,
        optimize: settings.optimize ? 'speed' : 'none',
        warningFlags: settings.allWarnings ? ['all'] : [],
        autoBindUniforms: Boolean(settings.automaticLayout),
        autoMapLocations: Boolean(settings.automaticLayout),
    };
}

/** @param {string} text
 * @param {Settings} settings
 * @returns {import('glspv').Source} */
export const createSource = (text, settings) => ({ name: 'shader', text, stage: settings.stage });

/** An error without a line, such as an invalid option, outranks all others.
 * @param {import('glspv').Result} result */
function countErrors({ diagnostics }) {
    const errors = diagnostics.filter(diagnostic => diagnostic.severity === 'error');
    return errors.every(error => error.line) ? errors.length : Infinity;
}

/** Compiles `text` in the selected language, or in the candidate that gives the fewest errors.
 * @param {import('glspv').Compiler} compiler
 * @param {string} text
 * @param {Settings} settings */
export function compileShader(compiler, text, settings) {
    /** @param {Language} language */
    const compileAs = language => {
        const startTime = performance.now();
        const result = compiler.compile(createSource(text, settings), createOptions(settings, language));
        return { language, result, milliseconds: performance.now() - startTime };
    };
    const [language, alternative] = settings.language !== 'auto' ? [settings.language]
        : settings.target === 'opengl' ? /** @type {const} */ (['vulkan']) : listCandidateLanguages(text);
    const first = compileAs(language);
    // An error in Vulkan source must not disappear under OpenGL's rules unless the compiler suggests them.
    if (first.result.ok || !alternative || (language === 'vulkan' && !/ --gl\b/.test(first.result.log)))
        return first;
    const second = compileAs(alternative);
    return countErrors(second.result) < countErrors(first.result) ? second : first;
}
