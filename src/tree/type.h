// GLSL types and qualifiers in the syntax tree. Types are immutable once built.
#ifndef GLSPV_TREE_TYPE_H
#define GLSPV_TREE_TYPE_H

#include "support/context.h"
#include "tree/builtins.h"

#ifdef __cplusplus
extern "C" {
#endif

struct glspv_node;
struct glspv_intrinsic;
struct glspv_struct_properties;

enum glspv_scalar {
    GLSPV_BOOL,
    GLSPV_INT8,
    GLSPV_INT16,
    GLSPV_INT,
    GLSPV_INT64,
    GLSPV_UINT8,
    GLSPV_UINT16,
    GLSPV_UINT,
    GLSPV_UINT64,
    GLSPV_FLOAT16,
    GLSPV_FLOAT,
    GLSPV_DOUBLE,

    // The small floats, which are stored and converted but have no arithmetic.
    GLSPV_BFLOAT16,
    GLSPV_E5M2,
    GLSPV_E4M3,
    GLSPV_E2M1, // this and the following are OCP microscaling formats
    GLSPV_E3M2,
    GLSPV_E2M3,
    GLSPV_UE8M0,
    GLSPV_MXINT8,
    GLSPV_SCALAR_COUNT,
};

enum glspv_type_kind {
    GLSPV_TYPE_VOID,
    GLSPV_TYPE_SCALAR,
    GLSPV_TYPE_VECTOR,  // `count` of `element`
    GLSPV_TYPE_MATRIX,  // `count` columns of `element`
    GLSPV_TYPE_ARRAY,   // `count` of `element`
    GLSPV_TYPE_STRUCT,  // `count` members; a block too
    GLSPV_TYPE_IMAGE,   // see `image`
    GLSPV_TYPE_SAMPLER, // sampler and samplerShadow, without a texture
    GLSPV_TYPE_ATOMIC_COUNTER,
    GLSPV_TYPE_ACCELERATION_STRUCTURE,
    GLSPV_TYPE_RAY_QUERY,
    GLSPV_TYPE_HIT_OBJECT,
    GLSPV_TYPE_REFERENCE,          // to the buffer block `element`, which may contain the reference
    GLSPV_TYPE_COOPERATIVE_MATRIX, // of `element`, with `parameters`
    GLSPV_TYPE_INTRINSIC,          // spirv_type(...)
    GLSPV_TYPE_STRING,
    GLSPV_TYPE_LONG_VECTOR,   // `count` of `element`: a coopvecNV, or a vector<> that is no vecN
    GLSPV_TYPE_TENSOR,        // of `element`, with `parameters`
    GLSPV_TYPE_TENSOR_LAYOUT, // with `parameters`
    GLSPV_TYPE_TENSOR_VIEW,   // with `parameters`
    GLSPV_TYPE_FUNCTION,      // the function `name`, as an argument of a built-in function
    GLSPV_TYPE_HIT_OBJECT_EXT,
    GLSPV_TYPE_VECTOR_MATRIX, // coopvecmatEXT, with `parameters`: component type, rows, columns,
                              // use
    GLSPV_TYPE_KIND_COUNT,
};

enum glspv_image_kind {
    GLSPV_IMAGE_COMBINED,   // sampler2D
    GLSPV_IMAGE_TEXTURE,    // texture2D
    GLSPV_IMAGE_STORAGE,    // image2D
    GLSPV_IMAGE_SUBPASS,    // subpassInput
    GLSPV_IMAGE_ATTACHMENT, // attachmentEXT
};

enum glspv_dim {
    GLSPV_DIM_1D,
    GLSPV_DIM_2D,
    GLSPV_DIM_3D,
    GLSPV_DIM_CUBE,
    GLSPV_DIM_RECT,
    GLSPV_DIM_BUFFER,
    GLSPV_DIM_SUBPASS,
    GLSPV_DIM_TILE,
};

struct glspv_image {
    enum glspv_image_kind kind;
    enum glspv_dim dim;
    bool arrayed, shadow, multisampled, external;
    bool yuv;           // an external image that is sampled without conversion
    bool pixel_local;   // a 2D storage image that is a plane of pixel local storage
    const char *format; // the layout qualifier, such as "rgba8", or NULL
};

enum glspv_storage {
    GLSPV_STORAGE_LOCAL,     // locals, and the members of structs
    GLSPV_STORAGE_PARAMETER, // with GLSPV_IN, GLSPV_OUT or both
    GLSPV_STORAGE_GLOBAL,
    GLSPV_STORAGE_CONSTANT, // a specialization constant, or a named expression of them
    GLSPV_STORAGE_INPUT,
    GLSPV_STORAGE_OUTPUT,
    GLSPV_STORAGE_UNIFORM, // uniform blocks, opaque objects and loose uniforms
    GLSPV_STORAGE_BUFFER,
    GLSPV_STORAGE_PUSH_CONSTANT,
    GLSPV_STORAGE_SHARED,
    GLSPV_STORAGE_TASK_PAYLOAD,
    GLSPV_STORAGE_RAY_PAYLOAD,
    GLSPV_STORAGE_RAY_PAYLOAD_IN,
    GLSPV_STORAGE_HIT_ATTRIBUTE,
    GLSPV_STORAGE_CALLABLE_DATA,
    GLSPV_STORAGE_CALLABLE_DATA_IN,
    GLSPV_STORAGE_SHADER_RECORD,
    GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE,
    GLSPV_STORAGE_TILE_IMAGE,
    GLSPV_STORAGE_INTRINSIC, // spirv_storage_class(...)
    GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE_EXT,
    GLSPV_STORAGE_RESOURCE_HEAP, // a `resourceheap` block
    GLSPV_STORAGE_SAMPLER_HEAP,
    GLSPV_STORAGE_COUNT,
};

enum glspv_precision : uint8_t {
    GLSPV_PRECISION_NONE,
    GLSPV_PRECISION_LOW,
    GLSPV_PRECISION_MEDIUM,
    GLSPV_PRECISION_HIGH,
};

// `shared` and `packed` are laid out as std140.
enum glspv_packing {
    GLSPV_PACKING_NONE,
    GLSPV_PACKING_STD140,
    GLSPV_PACKING_STD430,
    GLSPV_PACKING_SCALAR,
};

// The qualifiers that have no value, as bits.
enum {
    GLSPV_IN = 1 << 0,
    GLSPV_OUT = 1 << 1,
    GLSPV_INVARIANT = 1 << 2,
    GLSPV_PRECISE = 1 << 3,
    GLSPV_FLAT = 1 << 4,
    GLSPV_NOPERSPECTIVE = 1 << 5,
    GLSPV_CENTROID = 1 << 6,
    GLSPV_SAMPLE = 1 << 7,
    GLSPV_PATCH = 1 << 8,
    GLSPV_EXPLICIT_INTERPOLATION = 1 << 9,
    GLSPV_PER_VERTEX = 1 << 10,
    GLSPV_PER_PRIMITIVE = 1 << 11,
    GLSPV_PER_VIEW = 1 << 12,
    GLSPV_PER_TASK = 1 << 13,
    GLSPV_PASSTHROUGH = 1 << 14,
    GLSPV_VIEWPORT_RELATIVE = 1 << 15,
    GLSPV_ROW_MAJOR = 1 << 16, // on a block's own members, with the block's default applied
    GLSPV_NONUNIFORM = 1 << 17,
    GLSPV_READONLY = 1 << 18,
    GLSPV_WRITEONLY = 1 << 19,
    GLSPV_RESTRICT = 1 << 20,
    GLSPV_VOLATILE = 1 << 21,
    GLSPV_COHERENT = 1 << 22,
    GLSPV_DEVICE_COHERENT = 1 << 23,
    GLSPV_QUEUE_FAMILY_COHERENT = 1 << 24,
    GLSPV_WORKGROUP_COHERENT = 1 << 25,
    GLSPV_SUBGROUP_COHERENT = 1 << 26,
    GLSPV_SHADER_CALL_COHERENT = 1 << 27,
    GLSPV_NONPRIVATE = 1 << 28,
    GLSPV_ZERO_INITIALIZED = 1 << 29, // `= {}`
    GLSPV_SMOOTH = 1 << 30,

    GLSPV_ANY_COHERENT = GLSPV_COHERENT | GLSPV_DEVICE_COHERENT | GLSPV_QUEUE_FAMILY_COHERENT |
                         GLSPV_WORKGROUP_COHERENT | GLSPV_SUBGROUP_COHERENT |
                         GLSPV_SHADER_CALL_COHERENT,
};

// Usage flags of a variable or a built-in block member. They do not affect the module's
// behavior. The glslang frontend sets none.
enum {
    GLSPV_USAGE_STATICALLY_USED =
        1 << 0, // statically used: in any function, whether or not it is called
    GLSPV_USAGE_STATICALLY_WRITTEN = 1 << 1, // statically written; of a variable only
    GLSPV_USAGE_REDECLARED = 1 << 2,         // a built-in block
    GLSPV_USAGE_EXPLICITLY_SIZED = 1 << 3,   // a built-in array that is redeclared with a size
    GLSPV_USAGE_INVARIANT_ALL = 1 << 4, // invariant only through `#pragma STDGL invariant(all)`
    GLSPV_USAGE_SHARED_LAYOUT = 1 << 5, // the declared layout of a block whose packing is std140
    GLSPV_USAGE_PACKED_LAYOUT = 1 << 6,
    GLSPV_USAGE_SUBROUTINE = 1 << 7, // contains a subroutine uniform's indices; used by every link

    // These two are of GL_ARB_bindless_texture, and do affect the module.
    GLSPV_USAGE_BINDLESS = 1 << 8,     // a loose uniform that is declared to hold handles
    GLSPV_USAGE_HANDLE_ARRAY = 1 << 9, // an array of the descriptors that handles index

    GLSPV_USAGE_LAYOUT_MASK = GLSPV_USAGE_SHARED_LAYOUT | GLSPV_USAGE_PACKED_LAYOUT,
};

// The last bit is beyond an enumerator's range.
#define GLSPV_NONTEMPORAL (UINT32_C(1) << 31)
#define GLSPV_MEMORY_QUALIFIERS                                                                    \
    (GLSPV_READONLY | GLSPV_WRITEONLY | GLSPV_RESTRICT | GLSPV_VOLATILE | GLSPV_ANY_COHERENT |     \
     GLSPV_NONPRIVATE | GLSPV_NONTEMPORAL)

enum { GLSPV_UNSET = -1 };

// Extended binding layout, for resources that need more than a set and a binding.
struct glspv_resource_layout {
    bool heap;   // `descriptor_heap`, or a heap block
    bool tile;   // `tile_attachmentQCOM`
    bool banked; // push constants with `bank` or `member_offset`
    uint32_t bank, member_offset;
    uint32_t descriptor_size; // `descriptor_stride` or `descriptor_size`; 0 for the device's
    const struct glspv_node *heap_offset; // a uint: a constant expression or a global; or NULL
};

// Initialize with glspv_make_qualifiers(), which sets the numeric members to GLSPV_UNSET.
struct glspv_qualifiers {
    enum glspv_storage storage;
    enum glspv_precision precision;
    enum glspv_builtin builtin;
    uint32_t flags;
    int32_t location, component, index;
    int32_t set, binding, attachment;
    int32_t offset; // of an atomic counter, or the explicit offset of a block member
    int32_t align;  // of a block's member, with the block's default applied
    int32_t xfb_buffer, xfb_offset, xfb_stride, stream;
    int32_t constant_id;
    int32_t secondary_view_offset;
    int32_t intrinsic_storage;
    uint32_t usage_flags;
    const struct glspv_intrinsic *decorations; // spirv_decorate(...) and its _id and _string forms
    const struct glspv_resource_layout *resource_layout; // may be NULL
    // The sampler or image type, with its `name`, that src/gl has replaced by a uvec2; or NULL.
    const struct glspv_type *handle_type;
};

#define GLSPV_DEFAULT_QUALIFIERS(initial_storage)                                                  \
    {.storage = (initial_storage),                                                                 \
     .location = GLSPV_UNSET,                                                                      \
     .component = GLSPV_UNSET,                                                                     \
     .index = GLSPV_UNSET,                                                                         \
     .set = GLSPV_UNSET,                                                                           \
     .binding = GLSPV_UNSET,                                                                       \
     .attachment = GLSPV_UNSET,                                                                    \
     .offset = GLSPV_UNSET,                                                                        \
     .align = GLSPV_UNSET,                                                                         \
     .xfb_buffer = GLSPV_UNSET,                                                                    \
     .xfb_offset = GLSPV_UNSET,                                                                    \
     .xfb_stride = GLSPV_UNSET,                                                                    \
     .stream = GLSPV_UNSET,                                                                        \
     .constant_id = GLSPV_UNSET,                                                                   \
     .secondary_view_offset = GLSPV_UNSET,                                                         \
     .intrinsic_storage = GLSPV_UNSET}

struct glspv_member {
    const char *name;
    const struct glspv_type *type;
    struct glspv_qualifiers qualifiers;
    struct glspv_loc loc;
};

struct glspv_type {
    enum glspv_type_kind kind;
    enum glspv_scalar scalar; // of the components, or of an image's texels
    uint32_t count;           // 0 in a runtime array; the default where `length` is set
    const struct glspv_type *element;
    const struct glspv_node *length; // of an array or vector sized by specialization constants

    const char *name; // of a struct or a block
    struct glspv_member *members;
    struct glspv_struct_properties *properties; // see tree/properties.h; may be NULL
    bool block;
    bool cooperative;           // of a long vector
    enum glspv_packing packing; // of a block that has a layout in memory
    bool hlsl_offsets;          // of a block, as in the options
    uint32_t alignment;         // of a reference: buffer_reference_align, or 0
    uint32_t flags;             // of a reference or a `buffer_type`: the block's memory qualifiers
    enum glspv_storage heap_buffer; // of a block behind a descriptor in a heap; else 0

    struct glspv_image image;
    // `count` constants. A cooperative matrix has a scope, rows, columns and in KHR's form a use; a
    // tensor its rank; a layout its rank and clamp mode; a view its rank, whether it has
    // dimensions, and a permutation.
    const struct glspv_node *const *parameters;
    const struct glspv_intrinsic *intrinsic;
};

enum glspv_matrix_parameter { GLSPV_SCOPE, GLSPV_ROWS, GLSPV_COLUMNS, GLSPV_USE };
enum glspv_matrix_use { GLSPV_USE_A, GLSPV_USE_B, GLSPV_USE_ACCUMULATOR };

// The component types of cooperative vector operations (VkComponentTypeKHR) are two ranges.
enum {
    GLSPV_INTERPRET_UINT64 = 10, // the last of the range from 0
    GLSPV_INTERPRET_INT8_PACKED = 1000491000,
    GLSPV_INTERPRET_UINT8_PACKED,
    GLSPV_INTERPRET_E4M3,
    GLSPV_INTERPRET_E5M2,
};

static inline bool glspv_is_vector_component_type(uint64_t value)
{
    return value <= GLSPV_INTERPRET_UINT64 ||
           (value >= GLSPV_INTERPRET_INT8_PACKED && value <= GLSPV_INTERPRET_E5M2);
}

// The scopes that Vulkan allows a KHR matrix (VUID-StandaloneSpirv-Scope-12243).
enum { GLSPV_WORKGROUP_MATRIX = 2, GLSPV_SUBGROUP_MATRIX = 3 };

struct glspv_qualifiers glspv_make_qualifiers(enum glspv_storage storage);

// There is one object for void and for each scalar, vector and matrix type.
const struct glspv_type *glspv_get_void_type(void);
const struct glspv_type *glspv_get_scalar_type(enum glspv_scalar scalar);
const struct glspv_type *glspv_get_vector_type(enum glspv_scalar scalar,
                                               uint32_t component_count); // 1: a scalar
const struct glspv_type *glspv_get_matrix_type(enum glspv_scalar scalar, uint32_t columns,
                                               uint32_t rows);
const struct glspv_type *glspv_create_array_type(struct glspv_context *ctx,
                                                 const struct glspv_type *element, uint32_t count);

struct glspv_type *glspv_create_long_vector_type(struct glspv_context *ctx,
                                                 enum glspv_scalar scalar,
                                                 uint32_t component_count);
// Returns the scalar, vector or long vector with the shape of `type` and component type `scalar`.
const struct glspv_type *glspv_change_component_type(struct glspv_context *ctx,
                                                     const struct glspv_type *type,
                                                     enum glspv_scalar scalar);

static inline bool glspv_is_float(enum glspv_scalar scalar)
{
    return scalar >= GLSPV_FLOAT16;
}

static inline bool glspv_is_small_float(enum glspv_scalar scalar)
{
    return scalar > GLSPV_DOUBLE;
}

uint32_t glspv_get_scalar_bit_width(enum glspv_scalar scalar); // 32 for bool, as in a block
bool glspv_is_signed(enum glspv_scalar scalar);                // a signed integer
bool glspv_is_unsigned(enum glspv_scalar scalar);              // an unsigned integer

// Return the unsigned and the signed integer type with the width of `integer`.
enum glspv_scalar glspv_get_unsigned_scalar(enum glspv_scalar integer);
enum glspv_scalar glspv_get_signed_scalar(enum glspv_scalar integer);

static inline bool glspv_is_scalar_or_vector(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_SCALAR || type->kind == GLSPV_TYPE_VECTOR;
}

// Returns true for an array, a struct or a block.
static inline bool glspv_is_aggregate(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_ARRAY || type->kind == GLSPV_TYPE_STRUCT;
}

// Returns true for any vector, a matrix or an array.
static inline bool glspv_has_elements(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_VECTOR || type->kind == GLSPV_TYPE_MATRIX ||
           type->kind == GLSPV_TYPE_ARRAY || type->kind == GLSPV_TYPE_LONG_VECTOR;
}

// Returns true for a scalar, vector or matrix.
static inline bool glspv_is_numeric(const struct glspv_type *type)
{
    return glspv_is_scalar_or_vector(type) || type->kind == GLSPV_TYPE_MATRIX;
}

bool glspv_type_contains_opaque(const struct glspv_type *type);
bool glspv_type_contains_matrix(const struct glspv_type *type);

// Returns whether `image` can have mipmap levels.
bool glspv_has_mip_levels(const struct glspv_image *image);

bool glspv_is_local_storage(enum glspv_storage storage); // a local or a parameter
// local storage, or an unqualified global
bool glspv_is_private_storage(enum glspv_storage storage);

// Returns whether `storage` is visible to other invocations, other stages or the application:
// neither private nor constant.
bool glspv_is_interface_storage(enum glspv_storage storage);

static inline bool glspv_is_heap_storage(enum glspv_storage storage)
{
    return storage == GLSPV_STORAGE_RESOURCE_HEAP || storage == GLSPV_STORAGE_SAMPLER_HEAP;
}

// Whether a variable is a heap block, or an array with `descriptor_heap`.
static inline bool glspv_is_in_heap(const struct glspv_qualifiers *qualifiers)
{
    return qualifiers->resource_layout && qualifiers->resource_layout->heap;
}

static inline bool glspv_is_hit_object(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_HIT_OBJECT || type->kind == GLSPV_TYPE_HIT_OBJECT_EXT;
}

// Returns `type` without its array dimensions.
static inline const struct glspv_type *glspv_get_innermost_type(const struct glspv_type *type)
{
    while (type->kind == GLSPV_TYPE_ARRAY)
        type = type->element;
    return type;
}

// Tests array elements, but not struct members.
static inline bool glspv_is_opaque(const struct glspv_type *type)
{
    enum glspv_type_kind kind = glspv_get_innermost_type(type)->kind;
    return kind == GLSPV_TYPE_IMAGE || kind == GLSPV_TYPE_SAMPLER ||
           kind == GLSPV_TYPE_ATOMIC_COUNTER || kind == GLSPV_TYPE_ACCELERATION_STRUCTURE ||
           kind == GLSPV_TYPE_RAY_QUERY || kind == GLSPV_TYPE_HIT_OBJECT ||
           kind == GLSPV_TYPE_HIT_OBJECT_EXT || kind == GLSPV_TYPE_TENSOR;
}

// Returns whether `type` is a sampler or an image that GL_ARB_bindless_texture has handles for.
static inline bool glspv_is_handle_type(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_IMAGE && !type->image.pixel_local &&
           (type->image.kind == GLSPV_IMAGE_COMBINED || type->image.kind == GLSPV_IMAGE_STORAGE);
}

// The type of member, element, column or component `index`.
const struct glspv_type *glspv_get_element_type(const struct glspv_type *type, uint32_t index);

// The slow path of glspv_count_scalars().
uint32_t glspv_count_nested_scalars(const struct glspv_type *type);

// Returns whether `type` is pixelLocalANGLE or one of its integer forms.
static inline bool glspv_is_pixel_local(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_IMAGE && type->image.pixel_local;
}

// Returns the number of scalars and opaque objects in `type`, saturating at UINT32_MAX.
static inline uint32_t glspv_count_scalars(const struct glspv_type *type)
{
    return glspv_is_scalar_or_vector(type) ? type->count : glspv_count_nested_scalars(type);
}

// Returns whether `a` and `b` are the same GLSL type. Structs are compared by name and members,
// ignoring qualifiers.
bool glspv_is_same_type(const struct glspv_type *a, const struct glspv_type *b);

// Returns the GLSL name of `type`, such as "mat2x3[4]".
const char *glspv_get_type_name(struct glspv_context *ctx, const struct glspv_type *type);

#ifdef __cplusplus
}
#endif

#endif
