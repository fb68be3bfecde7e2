// Syntax highlighting and indentation of GLSL.
import { StreamLanguage } from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';

/** @param {string} words separated by white space */
const createWordSet = words => Object.fromEntries(words.split(/\s+/).map(word => [word, true]));

const TYPE_PATTERN = new RegExp(`^(${[
    'void|bool|u?int|float|double|atomic_uint|(u?int|float)(8|16|32|64)_t',
    '([biud]|[iuf](8|16|32|64))?(vec[234]|mat[234](x[234])?)',
    '[iu]?(sampler|texture|image)([123]D|Cube|Buffer)(Rect|MS)?(Array)?(Shadow)?',
    'sampler(Shadow)?|[iu]?subpassInput(MS)?|accelerationStructureEXT|rayQueryEXT',
].join('|')})$`);

export const glslLanguage = StreamLanguage.define(clike({
    name: 'glsl',
    keywords: createWordSet(`attribute break buffer case centroid coherent const continue default discard do
        else flat for highp if in inout invariant layout lowp mediump noperspective out patch precise
        precision readonly restrict return sample shared smooth struct subroutine switch uniform varying
        volatile while writeonly`),
    blockKeywords: createWordSet('do else for if struct switch while'),
    types: (/** @type {string} */ word) => TYPE_PATTERN.test(word),
    atoms: createWordSet('true false'),
    indentSwitch: false,
    hooks: {
        '#': (/** @type {import('@codemirror/language').StringStream} */ stream) => {
            stream.match(/^\s*\w*/);
            return 'meta';
        },
    },
}));
