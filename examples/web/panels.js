// The list of diagnostics and the reflection tables.

/** @typedef {import('glspv').Diagnostic} Diagnostic */
/** @typedef {Record<string, string | number | undefined>} Row */

const MAX_ROW_COUNT = 200; // an array of structs has a row for each member of each element

/** Diagnostics name command-line flags. These are the page's equivalent settings.
 * @type {[RegExp, string][]} */
const FLAG_REPLACEMENTS = [
    [/ --gl\b( \(GLSPV_DIALECT_GL\))?/g, ' the Language “OpenGL” or “OpenGL ES”'],
    [/, or vulkan[\d.]+ with --target-spv=spv[\d.]+/g, ''],
    [/ --target-env=vulkan(\d\.\d)/g, ' the Target “Vulkan $1”'],
    [/ --target-env=opengl/g, ' the Target “OpenGL”'],
    [/ -fauto-(bind-uniforms|map-locations)/g, ' the setting “Automatic layout”'],
];

/** Strings among `children` become text nodes, so source text is never parsed as HTML.
 * @param {string} tag
 * @param {(Node | string)[]} children */
export function createElement(tag, children, className = '') {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...children);
    return element;
}

/** @param {Diagnostic} diagnostic */
export function formatMessage({ message, warningName }) {
    const text = FLAG_REPLACEMENTS.reduce((text, [flag, setting]) => text.replace(flag, setting), message);
    return warningName ? `${text} [${warningName}]` : text;
}

/** A diagnostic that has a range is a button, and shows the editor's line and column.
 * @param {Diagnostic[]} diagnostics
 * @param {import('@codemirror/state').Text} text
 * @param {(range: import('glspv').Range) => void} selectRange */
export function createDiagnosticItems(diagnostics, text, selectRange) {
    const items = diagnostics.map(diagnostic => {
        const { range, severity } = diagnostic;
        const label = `${severity}: ${formatMessage(diagnostic)}`;
        if (!range)
            return createElement('li', [label], severity);
        const line = text.lineAt(range.start);
        const button = createElement('button', [`${line.number}:${range.start - line.from + 1}: ${label}`]);
        button.addEventListener('click', () => selectRange(range));
        return createElement('li', [button], severity);
    });
    return items.length ? items : [createElement('li', ['None'])];
}

/** Omits a table without rows, and a column without values.
 * @param {string} title
 * @param {Row[]} allRows */
function createTable(title, allRows) {
    const rows = allRows.slice(0, MAX_ROW_COUNT);
    if (!rows.length)
        return [];
    const columns = Object.keys(rows[0]).filter(column => rows.some(row => row[column] !== undefined));
    const head = createElement('tr', columns.map(column => createElement('th', [column])));
    const body = rows.map(row => createElement('tr', columns.map(column => createElement('td', [`${row[column] ?? ''}`]))));
    const suffix = rows.length < allRows.length ? ` (first ${rows.length} of ${allRows.length})` : '';
    return [createElement('h2', [title + suffix]), createElement('table', [head, ...body])];
}

/** Reflection names an array "a[0]". The row has the name "a", and the length in the type.
 * @param {import('glspv').Resource} resource
 * @returns {Row} */
function createResourceRow({ name, type, array_size, offset, array_stride, location }) {
    const isArray = name.endsWith('[0]');
    return {
        name: isArray ? name.slice(0, -'[0]'.length) : name,
        type: isArray ? `${type}[${array_size || ''}]` : type,
        offset,
        stride: array_stride || undefined,
        location,
    };
}

/** @param {import('glspv').Reflection} reflection
 * @returns {Row[]} */
function listStageProperties({ workgroup, geometry, patch_vertices, push_constants }) {
    return Object.entries({
        'workgroup size': workgroup?.size.join(' × '),
        'maximum vertices': geometry?.vertices,
        'invocations': geometry?.invocations,
        'patch vertices': patch_vertices,
        'push constant range': push_constants && `${push_constants.size} bytes at offset ${push_constants.offset}`,
    }).filter(([, value]) => value).map(([property, value]) => ({ property, value }));
}

/** @param {import('glspv').Reflection} reflection
 * @param {import('glspv').Module} module */
export function createReflectionTables(reflection, module) {
    const { blocks, descriptors, uniforms } = reflection;
    /** @param {import('glspv').Resource} resource */
    const isPushConstant = ({ block }) => blocks[block ?? -1]?.kind === 'push_constant';
    return [
        createTable('Stage', listStageProperties(reflection)),
        createTable('Descriptors', descriptors.map(({ name, type, count, set, binding }) =>
            ({ name, type: count === 1 ? type : `${type}[${count || ''}]`, set, binding }))),
        createTable('Blocks', blocks.map(({ name, kind, size }) => ({ name, kind, size }))),
        createTable('Uniforms', uniforms.filter(uniform => !isPushConstant(uniform)).map(createResourceRow)),
        createTable('Push constants', uniforms.filter(isPushConstant).map(createResourceRow)),
        createTable('Buffer variables', reflection.buffer_variables.map(createResourceRow)),
        createTable('Specialization constants', reflection.specialization_constants.map(
            ({ name, type, id, default_bits }) => ({ name, type, id, 'default bits': default_bits }))),
        createTable('Inputs', reflection.inputs.map(createResourceRow)),
        createTable('Outputs', reflection.outputs.map(createResourceRow)),
        createTable('Device requirements', [...module.features, ...module.extensions].map(name => ({ name }))),
    ].flat();
}
