// Reflection of a program's interface, and rebinding of a compiled module. Include <glspv/glspv.h>
// instead.
//
// A numeric member that does not apply is -1. A stage mask has the bit 1 << stage for each stage.
#ifndef GLSPV_REFLECT_H
#define GLSPV_REFLECT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

// The values are VkDescriptorType's.
enum glspv_descriptor_type {
    GLSPV_DESCRIPTOR_SAMPLER = 0,
    GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER = 1,
    GLSPV_DESCRIPTOR_SAMPLED_IMAGE = 2,
    GLSPV_DESCRIPTOR_STORAGE_IMAGE = 3,
    GLSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER = 4,
    GLSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER = 5,
    GLSPV_DESCRIPTOR_UNIFORM_BUFFER = 6,
    GLSPV_DESCRIPTOR_STORAGE_BUFFER = 7,
    GLSPV_DESCRIPTOR_INPUT_ATTACHMENT = 10,
    GLSPV_DESCRIPTOR_ACCELERATION_STRUCTURE = 1000150000,
    GLSPV_DESCRIPTOR_TENSOR = 1000460000,
};

// One VkDescriptorSetLayoutBinding.
struct glspv_descriptor {
    const char *name;
    enum glspv_descriptor_type type;
    uint32_t set, binding;
    uint32_t count;  // 0 for a runtime array
    uint32_t stages; // the stages whose modules declare the descriptor
    // An input attachment's index, which for framebuffer fetch is the output's location; or the
    // plane of a storage image for pixel local storage.
    int32_t attachment;
    bool uint_view; // an r32f image that requires a view of the format VK_FORMAT_R32_UINT
    bool bindless;  // the runtime array that the handles of GL_ARB_bindless_texture index
};

// The scalar type of a value's components. A bool in a block occupies 32 bits.
enum glspv_component_type {
    GLSPV_COMPONENT_BOOL,
    GLSPV_COMPONENT_INT8,
    GLSPV_COMPONENT_INT16,
    GLSPV_COMPONENT_INT,
    GLSPV_COMPONENT_INT64,
    GLSPV_COMPONENT_UINT8,
    GLSPV_COMPONENT_UINT16,
    GLSPV_COMPONENT_UINT,
    GLSPV_COMPONENT_UINT64,
    GLSPV_COMPONENT_FLOAT16,
    GLSPV_COMPONENT_FLOAT,
    GLSPV_COMPONENT_DOUBLE,
    GLSPV_COMPONENT_BFLOAT16,
    GLSPV_COMPONENT_E5M2,
    GLSPV_COMPONENT_E4M3,
    GLSPV_COMPONENT_E2M1,
    GLSPV_COMPONENT_E3M2,
    GLSPV_COMPONENT_E2M3,
    GLSPV_COMPONENT_UE8M0,
    GLSPV_COMPONENT_MXINT8,
};

enum glspv_precision_qualifier {
    GLSPV_QUALIFIER_NONE,
    GLSPV_QUALIFIER_LOWP,
    GLSPV_QUALIFIER_MEDIUMP,
    GLSPV_QUALIFIER_HIGHP,
};

enum glspv_interpolation {
    GLSPV_INTERPOLATION_NONE, // not an inter-stage variable, or a Vulkan built-in
    GLSPV_INTERPOLATION_SMOOTH,
    GLSPV_INTERPOLATION_FLAT,
    GLSPV_INTERPOLATION_NOPERSPECTIVE,
    GLSPV_INTERPOLATION_EXPLICIT, // the fragment stage reads each vertex's value
};

// One entry of a program interface, enumerated as in OpenGL 4.6, 7.3.1.1: a struct has one entry
// per member, and an array of aggregates one per element.
struct glspv_resource {
    const char *name;                         // "lights[1].color"; an array's ends in "[0]"
    const char *type_name;                    // of an element, as in GLSL: "vec3", "sampler2DRect"
    uint32_t gl_type;                         // GL_FLOAT_VEC3 and so on; 0 where OpenGL has no enum
    enum glspv_component_type component_type; // for an image or a tensor: the element type
    uint32_t rows, columns;                   // a vec3 has 3 and 1; an opaque type has 0 and 0
    uint32_t array_size;                      // 1 for a non-array; 0 for a runtime array
    uint32_t stages;                          // the stages that use the enclosing variable

    // For a loose uniform, the GL location; array elements have consecutive locations. For an input
    // or output, the location in the module.
    int32_t location;
    int32_t component, index; // of an input or output
    bool patch;

    // For buffer-backed resources. `block` indexes the reflection's `blocks`; the members of a
    // block array refer to its first element.
    int32_t block;
    int32_t offset, array_stride, matrix_stride; // in bytes; a stride is 0 where there is none
    bool row_major;
    int32_t top_level_array_size, top_level_array_stride; // in a storage block; 1 and 0 unless the
                                                          // member is an array of aggregates

    // For a sampler, an image or another opaque uniform. Array elements occupy consecutive
    // descriptor elements, and consecutive units if the source specifies a binding.
    int32_t descriptor; // indexes the reflection's `descriptors`
    int32_t descriptor_element;
    int32_t
        gl_binding; // the source's `binding`, the initial unit; with -1 every element has unit 0

    enum glspv_precision_qualifier precision; // with the default applied
    enum glspv_interpolation interpolation;
    bool centroid, sample, invariant;
    bool built_in; // not declared by the application; GL reports -1 for its location
    bool in_heap;  // stored in a descriptor heap, so it has no `descriptor`
    // A sampler or an image that is stored as a 64-bit handle. `type_name` and `gl_type` are as
    // declared, and the other members describe a uvec2.
    bool is_handle;
};

enum glspv_block_kind {
    GLSPV_BLOCK_DEFAULT, // the loose uniforms
    GLSPV_BLOCK_UNIFORM,
    GLSPV_BLOCK_STORAGE,
    GLSPV_BLOCK_ATOMIC_COUNTERS, // the counters of one GL binding, in a storage buffer
    GLSPV_BLOCK_PUSH_CONSTANT,
    GLSPV_BLOCK_SHADER_RECORD,
    GLSPV_BLOCK_FEEDBACK, // a transform feedback buffer: `gl_binding` is its index, `size` its
                          // stride
    // `size` is 0 if it contains descriptors, whose size is device-specific
    GLSPV_BLOCK_RESOURCE_HEAP,
    GLSPV_BLOCK_SAMPLER_HEAP,
};

// A buffer. A block array has one entry per element.
struct glspv_block {
    const char *name; // "Lights", or "Lights[1]"
    enum glspv_block_kind kind;
    uint32_t size;   // in bytes, counting one element of a runtime array
    uint32_t stages; // the stages that use the block
    int32_t descriptor, descriptor_element;
    int32_t gl_binding;       // the source's `binding` plus the element; -1 means binding point 0
    const void *initial_data; // of the default block: `size` bytes, with the initializers' values
    uint32_t bank;            // of push constants
    // The start offset: `member_offset` in its bank, or `heap_offset`. -1 if not constant.
    int32_t base_offset;
    bool in_heap; // a heap block, or a buffer whose descriptor is in a heap
};

struct glspv_specialization_constant {
    const char *name;
    uint32_t id;
    enum glspv_component_type type;
    uint64_t default_bits;
    uint32_t stages; // the stages that declare the constant
};

// A function that subroutine uniforms can select.
struct glspv_subroutine {
    const char *name;
    enum glspv_stage stage;
    uint32_t index;
    const char *const
        *types; // it is compatible with the stage's uniforms that have one as `type_name`
    size_t type_count;
};

// How a reflection describes the contents of uniforms and blocks.
enum glspv_reflection_form {
    GLSPV_REFLECTION_FLAT, // `uniforms` and `buffer_variables`, which enumerate arrays of structs
    // `variables` and `types` instead, whose size is independent of array lengths. In `blocks`, an
    // array has one entry, and `initial_data` is NULL if it would be all zero.
    GLSPV_REFLECTION_TREE,
    GLSPV_REFLECTION_BOTH,
};

enum glspv_type_class {
    GLSPV_CLASS_SCALAR,
    GLSPV_CLASS_VECTOR,
    GLSPV_CLASS_MATRIX,
    GLSPV_CLASS_ARRAY,
    GLSPV_CLASS_STRUCT,    // a struct or a block
    GLSPV_CLASS_REFERENCE, // a 64-bit device address
    GLSPV_CLASS_OPAQUE,    // a sampler, an image or another descriptor
};

struct glspv_reflected_member {
    const char *name;
    int32_t type;     // indexes the reflection's `types`
    int32_t offset;   // in bytes, from the start of the enclosing struct
    int32_t location; // of an input or output block's member, or of a loose uniform in GL
    // The stages that access the member, through any interface variable or reference that contains
    // the struct. A copy of a whole struct accesses each of its members.
    uint32_t stages;
    bool readonly, writeonly;
};

// A type with one memory layout: a struct that is used with std140 and std430 can have two entries.
struct glspv_reflected_type {
    const char *name; // as in GLSL: "vec3", "Light", "Light[1024]"
    enum glspv_type_class kind;

    // In bytes. They are -1 outside a buffer, above INT32_MAX, and where they depend on the size of
    // a descriptor. A runtime array counts as empty.
    int32_t size, alignment;
    int32_t stride; // between an array's elements, or a matrix's columns (rows if `row_major`)

    // Of a scalar, a vector or a matrix; any other type has 0 rows and 0 columns.
    enum glspv_component_type component_type;
    uint32_t rows, columns;
    bool row_major;

    // Indexes `types`: an array's element, or the block behind a reference or a heap's buffer
    // descriptor. Only a reference can refer to a later entry.
    int32_t element;
    int32_t target_alignment; // of the address in a reference: `buffer_reference_align`

    int32_t length;    // of an array; 0 for a runtime array
    bool specialized;  // `length` is the default value of a specialization constant expression
    int32_t length_id; // the `constant_id`, if that expression is a single constant

    const struct glspv_reflected_member *const *members; // in order of declaration
    size_t member_count;
};

enum glspv_variable_kind {
    GLSPV_VARIABLE_UNIFORM, // a uniform block, or a uniform outside any block
    GLSPV_VARIABLE_BUFFER,
    GLSPV_VARIABLE_PUSH_CONSTANT,
    GLSPV_VARIABLE_SHADER_RECORD,
    GLSPV_VARIABLE_RESOURCE_HEAP,
    GLSPV_VARIABLE_SAMPLER_HEAP,
    GLSPV_VARIABLE_INPUT,  // of the first stage
    GLSPV_VARIABLE_OUTPUT, // of the last stage
};

// A variable of the modules' interface, other than a built-in input or output. For GL source it is
// the rewritten one: the loose uniforms are the members of one block.
struct glspv_reflected_variable {
    const char *name;          // for a block, the block name
    const char *instance_name; // of a block that has one; else NULL
    enum glspv_variable_kind kind;
    int32_t type;       // indexes `types`; without the per-vertex dimension of an input or output
    int32_t descriptor; // indexes `descriptors`
    int32_t location, component, index; // as in glspv_resource
    uint32_t stages;                    // the stages that use the variable
    bool readonly, writeonly;
};

// Owned by the result. For GL source, loose uniforms, samplers, images and attributes that no stage
// uses are omitted; for Vulkan source, every declaration is listed.
struct glspv_reflection {
    uint32_t stages;

    // For a pipeline layout. The descriptors are in order of set and binding.
    const struct glspv_descriptor *const *descriptors;
    size_t descriptor_count;
    uint32_t push_constant_stages, push_constant_offset, push_constant_size;
    const struct glspv_specialization_constant *const *specialization_constants;
    size_t specialization_constant_count;
    uint32_t workgroup_size[3];
    int32_t workgroup_size_ids[3];

    const struct glspv_block *const *blocks;
    size_t block_count;
    int32_t default_block; // indexes `blocks`

    // Loose uniforms, opaque ones, and the members of uniform and push constant blocks.
    const struct glspv_resource *const *uniforms;
    size_t uniform_count;
    const struct glspv_resource *const *buffer_variables;
    size_t buffer_variable_count;
    const struct glspv_resource *const
        *inputs; // of the first stage; built-in ones have no location
    size_t input_count;
    const struct glspv_resource *const *outputs; // of the last stage
    size_t output_count;

    // As in GL, gl_NextBuffer and gl_SkipComponents1 to 4 are listed, with a `gl_type` of 0, no
    // block, and the count of skipped components in `array_size`.
    const struct glspv_resource *const *feedback_varyings;
    size_t feedback_varying_count;

    // The glGetProgramiv() values of the geometry and tessellation stages; 0 if a stage is absent.
    uint32_t geometry_input, geometry_output; // GL_TRIANGLES and so on
    uint32_t geometry_vertices, geometry_invocations;
    uint32_t patch_vertices;
    uint32_t tessellation_mode, tessellation_spacing, tessellation_order; // GL_QUADS, GL_EQUAL, ...
    bool tessellation_points;

    // Bit n: the fragment stage supports the equation (n + 1) * GLSPV_GL_BLEND_MULTIPLY.
    uint32_t blend_equations;

    // The external inputs and outputs of a separable program. Each entry is a whole variable or a
    // block member, under the name used for interface matching. The `type_name` of a struct lists
    // its members' types, and `gl_binding` is the location in the source.
    bool separable;
    bool spare_control_stage; // the first module is a generated pass-through control stage
    const struct glspv_resource *const *open_inputs;
    size_t open_input_count;
    const struct glspv_resource *const *open_outputs;
    size_t open_output_count;

    // Each active subroutine uniform belongs to one stage, and has a `location` within that stage.
    // It is stored in the default block, as the uint `index` of the selected subroutine.
    const struct glspv_resource *const *subroutine_uniforms;
    size_t subroutine_uniform_count;
    const struct glspv_subroutine *const *subroutines;
    size_t subroutine_count;

    bool yuv_output; // the fragment stage's output has layout(yuv)

    // The type tree, which is empty if `form` is GLSPV_REFLECTION_FLAT. `types` also has the
    // references that only the code names, as in `Node(address)`.
    enum glspv_reflection_form form;
    const struct glspv_reflected_variable *const *variables;
    size_t variable_count;
    const struct glspv_reflected_type *const *types;
    size_t type_count;
};

// Finds `name` in `list` as glGetProgramResourceIndex() and glGetUniformLocation() do: "a", "a[0]"
// and "a[2]" all find the entry "a[0]". Sets `*element`, unless `element` is NULL, to the trailing
// array index. Returns NULL for an unknown name or an out-of-range index.
GLSPV_API const struct glspv_resource *glspv_find_resource(const struct glspv_resource *const *list,
                                                           size_t count, const char *name,
                                                           uint32_t *element);

// Returns `reflection` as null-terminated JSON (docs/reflection.md), to be freed with glspv_free().
// Returns NULL if allocation fails, or in a build without GLSPV_PART_JSON.
GLSPV_API char *glspv_reflection_json(const struct glspv_reflection *reflection);

// Returns a C and C++ header (docs/reflection.md) with the structs and constants of `reflection`,
// to be freed with glspv_free(). Its names start with `prefix` and "_"; NULL selects "shader".
// Returns NULL if allocation fails, or if `reflection` has no type tree.
GLSPV_API char *glspv_format_reflection_header(const struct glspv_reflection *reflection,
                                               const char *prefix);

enum glspv_rebind_kind { GLSPV_REBIND_DESCRIPTOR, GLSPV_REBIND_INPUT, GLSPV_REBIND_OUTPUT };

// Moves the descriptor at a set and binding, or each input or output that starts at a location.
struct glspv_rebinding {
    enum glspv_rebind_kind kind;
    uint32_t from_set, from; // the sets matter only for a descriptor
    uint32_t to_set, to;
};

// Applies all `changes` simultaneously and in place, so two bindings can be swapped. A change that
// matches nothing is ignored, so one list serves every stage. Returns false and leaves `words`
// unchanged if they are not a SPIR-V module, if allocation fails, or if a block type used for both
// input and output would need two locations.
GLSPV_API bool glspv_rebind(uint32_t *words, size_t word_count,
                            const struct glspv_rebinding *changes, size_t change_count);

#ifdef __cplusplus
}
#endif

#endif
