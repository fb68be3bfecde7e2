/** A stage, by its file extension. */
export type Stage = 'vert' | 'tesc' | 'tese' | 'geom' | 'task' | 'mesh' | 'frag' | 'comp'
    | 'rgen' | 'rint' | 'rahit' | 'rchit' | 'rmiss' | 'rcall';

/** A stage, as `#pragma shader_stage` names it. */
export type StageName = 'vertex' | 'tesscontrol' | 'tesseval' | 'geometry' | 'task' | 'mesh'
    | 'fragment' | 'compute' | 'raygen' | 'intersect' | 'anyhit' | 'closest' | 'miss' | 'callable';

export type SpirvVersion = '1.0' | '1.1' | '1.2' | '1.3' | '1.4' | '1.5';

export interface Source {
    text: string;
    /** Used in diagnostics, and to infer the stage if it is not otherwise specified. */
    name?: string;
    stage?: Stage | StageName;
}

export interface IncludeRequest {
    /** As written between the quotes or angle brackets. */
    name: string;
    /** The name of the file that contains the directive. */
    includer: string;
    angled: boolean;
}

/** For `dialect: 'gl'`. Each switch enables the emulation of one OpenGL convention, as the member of
 * `glspv_gl_options` with the same name does. Most read `glspv_gl_state` from the push constants. */
export interface GlOptions {
    /** Accept only this API's shaders. The two WebGL choices imply `strict` and `robust`. */
    api?: 'any' | 'core' | 'compatibility' | 'es' | 'webgl1' | 'webgl2';
    /** The highest `#version` of `api`, such as 330. */
    maxVersion?: number;
    /** The only extensions that shaders may use, named as in `GL_EXTENSIONS`. */
    extensions?: readonly string[];
    remapDepth?: boolean;
    flipY?: boolean;
    preRotation?: boolean;
    drawIds?: boolean;
    depthRange?: boolean;
    numSamples?: boolean;
    clipMask?: boolean;
    clipPosition?: boolean;
    pointSize?: boolean;
    alphaTest?: boolean;
    twoSidedColor?: boolean;
    clampVertexColor?: boolean;
    flatColor?: boolean;
    depthTextureMode?: boolean;
    multisampledFetch?: boolean;
    notLastStage?: boolean;
    feedbackStorage?: boolean;
    nativeBlend?: boolean;
    /** `gl_FragColor` is broadcast to this many locations. */
    fragColorCount?: number;
    /** The set of every descriptor. */
    descriptorSet?: number;
    /** The offset of the run-time state among the push constants; a multiple of 16. */
    stateOffset?: number;
}

/** For `link()`, and for `compile()` with `dialect: 'gl'`. */
export interface LinkOptions {
    /** As `glBindAttribLocation`: the location of each name. */
    attributes?: Record<string, number>;
    /** As `glBindFragDataLocationIndexed`. */
    fragmentOutputs?: Record<string, number | { location: number; index?: number }>;
    /** As `glTransformFeedbackVaryings`. */
    feedbackVaryings?: readonly string[];
    /** `GL_SEPARATE_ATTRIBS`. */
    feedbackSeparate?: boolean;
    keepUnreadOutputs?: boolean;
    /** The number of locations that varyings may use; 32 by default. */
    varyingLocations?: number;
    /** The patch size of a generated control stage; 3 by default. */
    patchVertices?: number;
}

/** The device has only the features in `has`, or all except those in `lacks`. See `featureNames`. */
export type Device = { has: readonly string[]; lacks?: undefined } | { lacks: readonly string[]; has?: undefined };

/** The first choice of each is its default. */
export interface Options {
    /** `gl` accepts OpenGL and ES source of any version; `relaxed` allows loose uniforms. */
    dialect?: 'vulkan' | 'gl' | 'relaxed';
    target?: 'vulkan1.0' | 'vulkan1.1' | 'vulkan1.2' | 'vulkan1.3' | 'vulkan1.4' | 'opengl';
    /** By default the newest that the target guarantees. */
    spirvVersion?: SpirvVersion | '1.6';
    optimize?: 'none' | 'speed' | 'size';
    debug?: 'none' | 'lines' | 'full';
    names?: 'keep' | 'strip' | 'hash';
    warnings?: 'report' | 'ignore' | 'error';
    /** The text after `-W` of each flag, in order: `all`, `no-shadow`, `error=uninitialized`. */
    warningFlags?: readonly string[];
    discard?: 'default' | 'kill' | 'terminate' | 'demote' | 'deferred';
    robust?: 'none' | 'clamp' | 'zero';
    /** Reject all source that the specifications forbid, even if it could be compiled. */
    strict?: boolean;
    /** True by default. */
    reflect?: boolean;
    /** How the reflection describes blocks: as GL does, which is the default, or as a tree of types. */
    reflectionForm?: 'flat' | 'tree' | 'both';
    invertY?: boolean;
    autoMapLocations?: boolean;
    autoBindUniforms?: boolean;
    /** For a source without `#version`. */
    defaultVersion?: number;
    /** The name in the module. */
    entryPoint?: string;
    macros?: Record<string, string | number>;
    /** Text to read before the source, after the macros. */
    preamble?: string;
    /** Returns the file's text, its text and a name that identifies it, or nothing if not found. */
    include?: (request: IncludeRequest) => string | { name: string; text: string } | null | undefined;
    gl?: GlOptions;
    link?: LinkOptions;
    device?: Device;
}

/** `text.slice(start, end)` of the source or included file called `file`. `#line` has no effect on it. */
export interface Range {
    /** `<source>` for a source without a name. */
    file: string;
    start: number;
    end: number;
}

export interface Diagnostic {
    severity: 'error' | 'warning' | 'note';
    message: string;
    file?: string;
    /** From 1; 0 where unknown. `#line` changes `file` and `line`. */
    line: number;
    /** The same, in bytes of UTF-8. */
    column: number;
    sourceLine?: string;
    /** The token. Absent if the diagnostic has no position in a source or an included file. */
    range?: Range;
    /** One of `warningNames`, also if the warning is reported as an error. */
    warningName?: string;
    /** The `#include` of `file`, as a note. */
    includedFrom?: Diagnostic;
}

export interface Module {
    stage: Stage;
    words: Uint32Array<ArrayBuffer>;
    /** The Vulkan features and device extensions that it needs. */
    features: string[];
    extensions: string[];
}

export interface Descriptor {
    name: string;
    type: 'sampler' | 'combined_image_sampler' | 'sampled_image' | 'storage_image'
        | 'uniform_texel_buffer' | 'storage_texel_buffer' | 'uniform_buffer' | 'storage_buffer'
        | 'input_attachment' | 'acceleration_structure' | 'tensor';
    set: number;
    binding: number;
    /** 0 for a runtime array. */
    count: number;
    attachment?: number;
    /** An r32f image that the modules declare as r32ui. */
    uint_view?: boolean;
    /** The runtime array that the handles of GL_ARB_bindless_texture index. */
    bindless?: boolean;
    stages: Stage[];
}

export interface Block {
    name: string;
    kind: 'default' | 'uniform' | 'storage' | 'atomic_counters' | 'push_constant' | 'shader_record'
        | 'feedback' | 'resource_heap' | 'sampler_heap';
    size: number;
    descriptor?: number;
    descriptor_element?: number;
    gl_binding?: number;
    /** In hexadecimal. */
    initial_data?: string;
    /** Of push constants. */
    bank?: number;
    /** Where it starts in its bank or heap, if that is a constant. */
    base_offset?: number;
    in_heap?: true;
    stages: Stage[];
}

export interface Resource {
    name: string;
    /** Of an element, as in GLSL. */
    type: string;
    component_type: string;
    gl_type: number;
    rows: number;
    columns: number;
    array_size: number;
    location?: number;
    component?: number;
    index?: number;
    block?: number;
    offset?: number;
    array_stride?: number;
    matrix_stride?: number;
    top_level_array_size?: number;
    top_level_array_stride?: number;
    descriptor?: number;
    descriptor_element?: number;
    gl_binding?: number;
    precision?: 'lowp' | 'mediump' | 'highp';
    interpolation?: 'smooth' | 'flat' | 'noperspective' | 'explicit';
    row_major?: true;
    patch?: true;
    centroid?: true;
    sample?: true;
    invariant?: true;
    built_in?: true;
    in_heap?: true;
    /** A sampler or an image that is stored as a 64-bit handle. */
    is_handle?: boolean;
    stages: Stage[];
}

export interface SpecializationConstant {
    name: string;
    id: number;
    type: string;
    /** A string such as "0x3f800000", which BigInt() accepts. */
    default_bits: string;
    stages: Stage[];
}

export interface ReflectedMember {
    name: string;
    /** An index into the reflection's `types`. */
    type: number;
    offset?: number;
    location?: number;
    /** The stages that access the member. */
    stages: Stage[];
    readonly?: true;
    writeonly?: true;
}

/** A type with one memory layout. Sizes and strides are in bytes. */
export interface ReflectedType {
    name: string;
    kind: 'scalar' | 'vector' | 'matrix' | 'array' | 'struct' | 'reference' | 'opaque';
    size?: number;
    alignment?: number;
    stride?: number;
    component_type?: string;
    rows?: number;
    columns?: number;
    row_major?: true;
    /** An index into `types`: an array's element, or the block behind a reference. */
    element?: number;
    target_alignment?: number;
    /** 0 for a runtime array. */
    length?: number;
    specialized?: true;
    length_id?: number;
    members?: ReflectedMember[];
}

export interface ReflectedVariable {
    name: string;
    instance_name?: string;
    kind: 'uniform' | 'buffer' | 'push_constant' | 'shader_record' | 'resource_heap' | 'sampler_heap'
        | 'input' | 'output';
    /** An index into the reflection's `types`. */
    type: number;
    descriptor?: number;
    location?: number;
    component?: number;
    index?: number;
    stages: Stage[];
    readonly?: true;
    writeonly?: true;
}

/** As the JSON of `glspv --reflect`. What doesn't apply is absent. */
export interface Reflection {
    /** Of the format: 1. */
    version: number;
    stages: Stage[];
    descriptors: Descriptor[];
    push_constants?: { offset: number; size: number; stages: Stage[] };
    specialization_constants: SpecializationConstant[];
    blocks: Block[];
    default_block?: number;
    uniforms: Resource[];
    buffer_variables: Resource[];
    inputs: Resource[];
    outputs: Resource[];
    feedback_varyings: Resource[];
    workgroup?: { size: [number, number, number]; ids: [number, number, number] };
    geometry?: { input: number; output: number; vertices: number; invocations: number };
    patch_vertices?: number;
    tessellation?: { mode: number; spacing: number; order: number; points: boolean };
    blend_equations?: number;
    yuv_output?: boolean;
    separable?: true;
    spare_control_stage?: true;
    open_inputs?: Resource[];
    open_outputs?: Resource[];
    subroutine_uniforms?: Resource[];
    subroutines?: { name: string; stage: Stage; index: number; types: string[] }[];
    form?: 'tree' | 'both';
    variables?: ReflectedVariable[];
    types?: ReflectedType[];
}

/** Plain data: there is nothing to free. */
export interface Result {
    ok: boolean;
    /** In pipeline order; none unless `ok`. */
    modules: Module[];
    diagnostics: Diagnostic[];
    /** The diagnostics as text. */
    log: string;
    /** The name of each included file, once. */
    includes: string[];
    reflection?: Reflection;
}

export interface Hover {
    range: Range;
    /** GLSL text, with the value of a constant. */
    declaration: string;
    /** Plain text, such as a block member's offset and size; may be empty. */
    details: string;
}

export interface Completion {
    name: string;
    /** The type or the signature; may be empty. */
    detail: string;
    /** A swizzle is a `member`. A layout qualifier, a directive or an extension is a `keyword`. */
    kind: 'variable' | 'constant' | 'member' | 'function' | 'type' | 'block' | 'macro' | 'keyword';
    builtIn: boolean;
}

export interface Completions {
    /** The part of the name before the index, which an item replaces. */
    range: Range;
    /** Not filtered by that part. The innermost declarations come first. */
    items: Completion[];
}

export interface Compiler {
    readonly version: string;
    /** The names for `Options.device`. */
    readonly featureNames: readonly string[];
    /** The names for `Options.warningFlags`. */
    readonly warningNames: readonly string[];
    /** An invalid shader returns a result with `ok` false. An invalid argument throws a TypeError. */
    compile(source: Source | string, options?: Options): Result;
    /** Compiles one program, with a module for each stage, and matches their interfaces. */
    link(sources: readonly (Source | string)[], options?: Options): Result;
    /** Describes the name at `index` of the source's text. The source may have errors. */
    getHover(source: Source | string, index: number, options?: Options): Hover | undefined;
    /** Lists the names that are valid at `index` of the source's text. The source may have errors. */
    getCompletions(source: Source | string, index: number, options?: Options): Completions | undefined;
    /** As in `@webgpu/glslang`. Throws an Error that contains the diagnostics. */
    compileGLSL(source: string, stage: StageName, debug?: boolean, spirvVersion?: SpirvVersion): Uint32Array;
    compileGLSLZeroCopy(source: string, stage: StageName, debug?: boolean, spirvVersion?: SpirvVersion):
        { readonly data: Uint32Array; free(): void };
}

/** The file glspv.wasm: its address, its bytes, or its compiled form. */
export type Wasm = string | URL | BufferSource | WebAssembly.Module;

/** Loads the compiler. Without an argument, all calls share the one from the package's own file. */
export default function glspv(wasm?: Wasm): Promise<Compiler>;
