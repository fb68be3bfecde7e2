// Hover and completion, from the compiler's analysis of the text.
import { acceptCompletion, autocompletion } from '@codemirror/autocomplete';
import { activateHover, closeHoverTooltips, hasHoverTooltips, hoverTooltip, keymap } from '@codemirror/view';
import { callWorker } from './client.js';
import { createElement } from './panels.js';
import { getSettings } from './settings.js';

/** @type {import('@codemirror/autocomplete').CompletionSource} */
async function getCompletions(context) {
    if (!context.explicit && !context.matchBefore(/\b[A-Za-z_]\w*\.?|[)\]]\.|#/))
        return null;
    const completions = await callWorker('getCompletions', context.state.doc.toString(), getSettings(), context.pos);
    return completions ? {
        from: completions.range.start,
        options: completions.items.map(({ name, detail, builtIn }) => ({ label: name, detail, boost: builtIn ? 0 : 1 })),
        validFor: /^\w*$/,
    } : null;
}

/** @type {import('@codemirror/view').HoverTooltipSource} */
async function getHoverTooltip(view, index) {
    const hover = await callWorker('getHover', view.state.doc.toString(), getSettings(), index);
    if (!hover)
        return null;
    const dom = createElement('pre', [`${hover.declaration}\n${hover.details}`.trim()], 'hover');
    dom.role = 'status';
    return { pos: hover.range.start, end: hover.range.end, create: () => ({ dom }) };
}

/** @type {import('@codemirror/view').Command} */
function showHoverAtCursor(view) {
    activateHover(view, view.state.selection.main.head, 1, { until: ({ docChanged, selection }) => docChanged || Boolean(selection) });
    return true;
}

/** @type {import('@codemirror/view').Command} */
function closeHover(view) {
    const isOpen = hasHoverTooltips(view.state);
    if (isOpen)
        view.dispatch({ effects: closeHoverTooltips });
    return isOpen;
}

export const assistance = [
    autocompletion({ override: [getCompletions], icons: false }),
    hoverTooltip(getHoverTooltip, { hideOnChange: true }),
    keymap.of([{ key: 'F1', run: showHoverAtCursor }, { key: 'Escape', run: closeHover }, { key: 'Tab', run: acceptCompletion }]),
];
