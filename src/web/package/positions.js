// Converts between the compiler's positions (lines, and columns in bytes of UTF-8) and indices of
// JavaScript strings.

const encoder = new TextEncoder();

/** The lines of one text, as the preprocessor counts them. A byte order mark precedes line 1. */
export class LineTable {
    /** @param {string} text */
    constructor(text) {
        this.text = text;
        this.lineStarts = [text.startsWith('\ufeff') ? 1 : 0];
        for (const match of text.matchAll(/\r\n?|\n/g))
            this.lineStarts.push(match.index + match[0].length);
    }

    /** Returns the text of `line`, without its terminator.
     * @param {number} line from 1 */
    getLineText(line) {
        const start = this.lineStarts[line - 1] ?? this.text.length;
        return this.text.slice(start, this.lineStarts[line]).replace(/\r?\n?$/, '');
    }

    /** Returns the string index of a position, clamped to its line.
     * @param {number} line from 1
     * @param {number} column from 1; 0 means 1 */
    getIndex(line, column) {
        const start = this.lineStarts[line - 1] ?? this.text.length;
        return start + encoder.encodeInto(this.getLineText(line), new Uint8Array(Math.max(column - 1, 0))).read;
    }

    /** The inverse of getIndex().
     * @param {number} index */
    getPosition(index) {
        const line = Math.max(this.lineStarts.findLastIndex(start => start <= index), 0) + 1;
        return { line, column: encoder.encode(this.text.slice(this.lineStarts[line - 1], index)).length + 1 };
    }
}

/** The sources and included files of one compilation. */
export class FileTable {
    /** @type {Map<string, { text: string, lines?: LineTable }[]>} */
    filesByName = new Map();

    /** @param {string} name
     * @param {string} text */
    addFile(name, text) {
        const files = this.filesByName.get(name) ?? [];
        if (!files.some(file => file.text === text))
            this.filesByName.set(name, [...files, { text }]);
    }

    /** Returns the lines of the file called `name`. If sources share that name, `lineText` selects one.
     * @param {string} name
     * @param {number} line
     * @param {string | undefined} lineText */
    findLines(name, line, lineText) {
        const tables = (this.filesByName.get(name) ?? []).map(file => file.lines ??= new LineTable(file.text));
        return tables.length === 1 ? tables[0] : tables.find(lines => lines.getLineText(line) === lineText);
    }
}
