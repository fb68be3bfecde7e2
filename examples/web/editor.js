// The CodeMirror editor, without the parts that need the compiler.
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, lintKeymap } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { glslLanguage } from './language.js';

/** @param {HTMLElement} parent
 * @param {string} text
 * @param {import('@codemirror/state').Extension} extensions */
export function createEditor(parent, text, extensions) {
    return new EditorView({
        parent,
        doc: text,
        extensions: [
            extensions,
            glslLanguage,
            syntaxHighlighting(classHighlighter),
            indentUnit.of('    '),
            indentOnInput(),
            bracketMatching(),
            closeBrackets(),
            history(),
            lintGutter(),
            lineNumbers(),
            highlightActiveLineGutter(),
            highlightSpecialChars(),
            keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap, indentWithTab]),
            EditorView.contentAttributes.of({ 'aria-label': 'GLSL source', 'aria-describedby': 'shortcuts', tabindex: '0' }),
        ],
    });
}
