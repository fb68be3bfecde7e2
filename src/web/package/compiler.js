// The compiler's methods, over the exports and imports that ../web.h declares.
import createModule from './glspv.js';
import { FileTable, LineTable } from './positions.js';

/** @typedef {import('./index.js').Compiler} Compiler */
/** @typedef {import('./index.js').Options} Options */
/** @typedef {import('./index.js').Source} Source */

const UNNAMED_SOURCE = '<source>'; // the library's name for a source without one
const OPTION_GROUPS = ['gl', 'link', 'device'];
const LIST_STATUS = { invalid: 1, outOfMemory: 2 }; // enum glspv_web_list_status

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Returns the string at `address`. Memory may have grown, so no view of it is cached.
 * @param {any} wasm
 * @param {number} address */
function readString(wasm, address) {
    return decoder.decode(wasm.HEAPU8.subarray(address, wasm.HEAPU8.indexOf(0, address)));
}

/** Returns the strings of a C function that maps an index to a name, or to NULL past the last.
 * @param {any} wasm
 * @param {(index: number) => number} getName */
function readNames(wasm, getName) {
    const names = [];
    for (let address; (address = getName(names.length));)
        names.push(readString(wasm, address));
    return Object.freeze(names);
}

/** @param {string} name
 * @param {unknown} value */
const createOptionError = (name, value) => new TypeError(`invalid option ${name}: ${JSON.stringify(value)}`);

/** @param {unknown} value */
const isUint32 = value => typeof value === 'number' && value >>> 0 === value;

/** One compilation, and the host of the module while it runs. */
class Job {
    /** @type {number[]} */ strings = [];
    /** @type {any[]} */ openContainers = [{}];
    /** @type {unknown[]} */ exceptions = [];
    files = new FileTable();
    address = 0;

    /** @param {any} wasm
     * @param {Options} options */
    constructor(wasm, options) {
        this.wasm = wasm;
        this.options = options;
    }

    /** Returns the address and length of a null-terminated copy of `text`, freed with the job.
     * @param {unknown} text
     * @param {string} description */
    copyString(text, description) {
        if (typeof text !== 'string')
            throw new TypeError(`${description} must be a string`);
        const bytes = encoder.encode(text + '\0');
        const address = this.checkAllocation(this.wasm._malloc(bytes.length));
        this.strings.push(address);
        this.wasm.HEAPU8.set(bytes, address);
        return [address, bytes.length - 1];
    }

    /** @param {number} address */
    checkAllocation(address) {
        if (!address)
            throw new RangeError('glspv is out of memory');
        return address;
    }

    /** @param {unknown} text
     * @param {string} description */
    copyOptionalString(text, description) {
        return text === undefined ? 0 : this.copyString(text, description)[0];
    }

    /** @param {string} name
     * @param {[name: unknown, location?: number, index?: number][]} items
     * @param {boolean} hasLocations */
    setList(name, items, hasLocations) {
        const status = this.wasm._glspv_web_begin_list(this.address, this.copyOptionalString(name, name), items.length, hasLocations);
        this.checkAllocation(Number(status !== LIST_STATUS.outOfMemory));
        if (status === LIST_STATUS.invalid)
            return false;
        for (const [itemName, location = 0, index = 0] of items)
            this.wasm._glspv_web_append_item(this.address, this.copyString(itemName, `each item of ${name}`)[0], location, index);
        return true;
    }

    /** @param {string} name
     * @param {object} locations the location, or the location and index, of each variable */
    setLocations(name, locations) {
        /** @type {[string, number, number][]} */
        const items = Object.entries(locations).map(([variable, value]) =>
            typeof value === 'number' ? [variable, value, 0] : [variable, value?.location, value?.index ?? 0]);
        return items.every(([, location, index]) => isUint32(location) && isUint32(index)) && this.setList(name, items, true);
    }

    /** @param {string} name such as "strict", "gl" or "gl.flipY"
     * @param {unknown} value */
    setOption(name, value) {
        if (value === undefined)
            return;
        let isValid = true;
        if (Array.isArray(value))
            isValid = this.setList(name, value.map(item => [item]), false);
        else if (typeof value !== 'object' || value === null)
            isValid = this.wasm._glspv_web_set_option(this.address, this.copyOptionalString(name, name), this.copyOptionalString(`${value}`, name));
        else if (OPTION_GROUPS.includes(name))
            Object.entries(value).forEach(([key, member]) => this.setOption(`${name}.${key}`, member));
        else
            isValid = this.setLocations(name, value);
        if (!isValid)
            throw createOptionError(name, value);
    }

    /** The library ignores an unknown feature name, so a misspelled one is rejected here.
     * @param {NonNullable<Options['device']>} device */
    setDevice(device) {
        const { has, lacks, ...rest } = device;
        const features = has ?? lacks;
        if (!Array.isArray(features) || (has && lacks) || Object.keys(rest).length)
            throw new TypeError(`device must have either the array 'has' or the array 'lacks': ${JSON.stringify(device)}`);
        for (const feature of features)
            if (!this.wasm.featureNames.includes(feature))
                throw new TypeError(`unknown device feature ${JSON.stringify(feature)}; featureNames lists them`);
        this.setOption('device', { features, allExcept: !has });
    }

    /** @param {(Source | string)[]} sources */
    prepareJob(sources) {
        const { wasm } = this;
        const { macros = {}, include, device, ...rest } = this.options;
        if (include !== undefined && typeof include !== 'function')
            throw new TypeError('include must be a function');
        this.address = this.checkAllocation(wasm._glspv_web_create_job(sources.length, Object.keys(macros).length));
        for (const [name, value] of Object.entries(macros))
            wasm._glspv_web_define_macro(this.address, this.copyOptionalString(name, name), this.copyOptionalString(`${value}`, name));
        for (const [name, value] of Object.entries(rest))
            this.setOption(name, value);
        if (device !== undefined)
            this.setDevice(device);
        for (const source of sources) {
            const { name, text, stage } = typeof source === 'string' ? /** @type {Source} */ ({ text: source }) : source;
            if (!wasm._glspv_web_add_source(this.address, this.copyOptionalString(name, 'a name'),
                                            ...this.copyString(text, 'a text'), this.copyOptionalString(stage, 'a stage')))
                throw new TypeError(`unknown stage ${JSON.stringify(stage)}`);
            this.files.addFile(name ?? UNNAMED_SOURCE, text);
        }
    }

    /** @param {(Source | string)[]} sources
     * @param {boolean} links
     * @returns {import('./index.js').Result} */
    compileSources(sources, links) {
        return this.run(sources, () => this.wasm._glspv_web_run_job(this.address, links));
    }

    /** @param {Source | string} source
     * @param {number} index
     * @param {boolean} completes */
    querySource(source, index, completes) {
        const result = this.run([source], () => {
            const text = typeof source === 'string' ? source : source.text;
            if (!isUint32(index) || index > text.length)
                throw new TypeError(`index must be an integer from 0 to ${text.length}, not ${index}`);
            const { line, column } = new LineTable(text).getPosition(index);
            this.checkAllocation(this.wasm._glspv_web_run_query(this.address, completes, line, column));
        });
        return result.range ? result : undefined;
    }

    /** Returns the object that `callModule` builds through the imports.
     * @param {(Source | string)[]} sources
     * @param {() => void} callModule */
    run(sources, callModule) {
        const { wasm } = this;
        const outer = wasm.host; // an include function may itself compile
        try {
            wasm.host = this;
            this.prepareJob(sources);
            callModule();
        } finally {
            wasm.host = outer;
            if (this.address)
                wasm._glspv_web_free_job(this.address);
            this.strings.forEach(address => wasm._free(address));
        }
        if (this.exceptions.length)
            throw this.exceptions[0];
        return this.openContainers[0];
    }

    /** An exception must not unwind through C, so it is rethrown after the compilation has failed.
     * @param {number} name
     * @param {number} includer
     * @param {number} angled */
    include(name, includer, angled) {
        try {
            const request = { name: readString(this.wasm, name), includer: readString(this.wasm, includer), angled: !!angled };
            const includeResult = this.options.include?.(request);
            if (includeResult === undefined || includeResult === null)
                return;
            const file = typeof includeResult === 'string' ? { name: request.name, text: includeResult } : includeResult;
            this.wasm._glspv_web_set_include(this.address, this.copyString(file.name, 'an included name')[0],
                                        ...this.copyString(file.text, 'an included text'));
            this.files.addFile(file.name, file.text);
        } catch (error) {
            this.exceptions.push(error);
        }
    }

    /** @param {number} key
     * @param {unknown} value */
    add(key, value) {
        const container = this.openContainers[this.openContainers.length - 1];
        container[key ? readString(this.wasm, key) : container.length] = value;
        return value;
    }

    /** Adds nothing for a text that the caller did not pass as a file, such as the preamble.
     * @type {(key: number, file: number, line: number, column: number, endLine: number, endColumn: number) => void} */
    range = (key, fileAddress, line, column, endLine, endColumn) => {
        const file = readString(this.wasm, fileAddress);
        const lines = this.files.findLines(file, line, this.openContainers.at(-1).sourceLine);
        if (lines)
            this.add(key, { file, start: lines.getIndex(line, column), end: lines.getIndex(endLine, endColumn) });
    };

    /** @typedef {(key: number, value: number, count: number) => unknown} Import */
    /** @type {Import} */ open = (key, array) => this.openContainers.push(this.add(key, array ? [] : {}));
    /** @type {Import} */ close = () => this.openContainers.pop();
    /** @type {Import} */ number = (key, number) => this.add(key, number);
    /** @type {Import} */ flag = (key, flag) => this.add(key, !!flag);
    /** @type {Import} */ text = (key, text) => this.add(key, readString(this.wasm, text));
    /** @type {Import} */ words = (key, at, count) => this.add(key, this.wasm.HEAPU32.slice(at / 4, at / 4 + count));
    /** @type {Import} */ hex = (key, at, count) => this.add(key, Array.from(
        this.wasm.HEAPU8.subarray(at, at + count), byte => byte.toString(16).padStart(2, '0')).join(''));
}

/** @param {any} wasm
 * @returns {Compiler} */
function createMethods(wasm) {
    /** @type {Compiler['compileGLSL']} */
    const compileGLSL = (text, stage, debug, spirvVersion = '1.0') => {
        // The oldest Vulkan version that accepts `spirvVersion`.
        const target = spirvVersion === '1.0' ? 'vulkan1.0' : spirvVersion <= '1.3' ? 'vulkan1.1' : 'vulkan1.2';
        const job = new Job(wasm, { target, spirvVersion, debug: debug ? 'lines' : 'none', reflect: false });
        const result = job.compileSources([{ text, stage }], false);
        if (!result.ok)
            throw new Error(`GLSL compilation failed\n${result.log}`);
        return result.modules[0].words;
    };
    wasm.featureNames = readNames(wasm, wasm._glspv_feature_name);
    return {
        version: readString(wasm, wasm._glspv_version()),
        featureNames: wasm.featureNames,
        warningNames: readNames(wasm, wasm._glspv_get_warning_name),
        compile: (source, options = {}) => new Job(wasm, options).compileSources([source], false),
        link: (sources, options = {}) => new Job(wasm, options).compileSources([...sources], true),
        getHover: (source, index, options = {}) => new Job(wasm, options).querySource(source, index, false),
        getCompletions: (source, index, options = {}) => new Job(wasm, options).querySource(source, index, true),
        compileGLSL,
        compileGLSLZeroCopy: (...args) => ({ data: compileGLSL(...args), free() {} }),
    };
}

/** Calls `ready` as soon as `instantiate` has produced the instance, possibly before this returns.
 * @param {(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => unknown} instantiate
 * @param {(compiler: Compiler) => void} ready */
export function createCompiler(instantiate, ready) {
    const wasm = {
        /** @type {typeof instantiate} */
        instantiateWasm(imports, receive) {
            instantiate(imports, receive);
            return {};
        },
        onRuntimeInitialized: () => ready(createMethods(wasm)),
    };
    createModule(wasm);
}
