// The table of layout qualifiers.
#ifndef GLSPV_FRONTEND_BUILTINS_LAYOUTS_H
#define GLSPV_FRONTEND_BUILTINS_LAYOUTS_H

#include "frontend/builtins/availability.h"
#include "tree/tree.h"

// Bits for the kinds of declaration that a layout qualifier can apply to.
enum {
    GLSPV_ON_DEFAULT = 1 << 0, // a qualifier alone, as in `layout(...) in;`
    GLSPV_ON_VARIABLE = 1 << 1,
    GLSPV_ON_BLOCK = 1 << 2,
    GLSPV_ON_MEMBER = 1 << 3,
};

enum glspv_layout_action {
    // With a value.
    GLSPV_LAYOUT_NUMBER,     // `value` is the offset of a member of struct glspv_qualifiers
    GLSPV_LAYOUT_ALIGNMENT,  // of a buffer reference
    GLSPV_LAYOUT_COUNT,      // `value` is the offset of a member of struct glspv_unit
    GLSPV_LAYOUT_LOCAL_SIZE, // `value` is the axis, here and in the next
    GLSPV_LAYOUT_LOCAL_SIZE_ID,
    GLSPV_LAYOUT_VIEWS,          // the view count, which Vulkan gets from the render pass
    GLSPV_LAYOUT_TILE_RATE,      // `value` is the axis
    GLSPV_LAYOUT_RESOURCE_VALUE, // `value` is a glspv_resource_layout_qualifier

    // Without a value.
    GLSPV_LAYOUT_FLAG,           // of the qualifiers
    GLSPV_LAYOUT_SPECIFIER_FLAG, // of the declaration
    GLSPV_LAYOUT_PACKING,
    GLSPV_LAYOUT_ORDER,      // `value` is whether matrices are row-major
    GLSPV_LAYOUT_STORAGE,    // `value` replaces the storage
    GLSPV_LAYOUT_FORMAT,     // `value` is the scalar type of the texels
    GLSPV_LAYOUT_TEXEL_SIZE, // GL_EXT_shader_image_load_store's; `value` is from 0 to 4
    GLSPV_LAYOUT_PRIMITIVE,
    GLSPV_LAYOUT_MODE,          // of the stage
    GLSPV_LAYOUT_BLEND,         // `value` has the equations' bits
    GLSPV_LAYOUT_RESOURCE_FLAG, // `value` is a glspv_resource_layout_qualifier
    GLSPV_LAYOUT_HINT,          // has no effect on the module
    GLSPV_LAYOUT_ACTION_COUNT,
};

// The `value` of a packing has the qualifiers' usage flags from this bit on.
enum { GLSPV_PACKING_FLAGS_SHIFT = 8 };

// The layout qualifiers that set a member of struct glspv_resource_layout.
enum glspv_resource_layout_qualifier {
    GLSPV_IN_HEAP,
    GLSPV_IN_TILE,
    GLSPV_BANK,
    GLSPV_MEMBER_OFFSET,
    GLSPV_DESCRIPTOR_STRIDE,
    GLSPV_DESCRIPTOR_SIZE,
    GLSPV_HEAP_OFFSET, // the one layout whose value needn't be a constant
};

// Flags of a declaration that struct glspv_qualifiers doesn't store.
enum {
    GLSPV_SPECIFIER_REFERENCE = 1 << 0,    // buffer_reference
    GLSPV_SPECIFIER_MATRIX_ORDER = 1 << 1, // row_major or column_major
    GLSPV_SPECIFIER_BUFFER_TYPE = 1 << 2,  // buffer_type
    GLSPV_SPECIFIER_INLINE_BLOCK = 1 << 3, // a block that is defined as the type of a member
    GLSPV_SPECIFIER_YUV = 1 << 4,
    GLSPV_SPECIFIER_NONCOHERENT = 1 << 5,
    GLSPV_SPECIFIER_BINDLESS_SAMPLER = 1 << 6,
    GLSPV_SPECIFIER_BINDLESS_IMAGE = 1 << 7,
    GLSPV_SPECIFIER_BOUND_SAMPLER = 1 << 8,
    GLSPV_SPECIFIER_BOUND_IMAGE = 1 << 9,
};

struct glspv_layout_info {
    const char *name;
    enum glspv_layout_action action;
    uint32_t value;
    uint32_t targets;  // GLSPV_ON_ bits
    uint32_t storages; // a bit for each storage class
    uint16_t builtin;  // the only built-in whose redeclaration may have it, or none
    uint8_t group;     // modes of one group exclude each other; 0 for none
    struct glspv_availability availability;
};

struct glspv_layout_entries {
    const struct glspv_layout_info *first;
    uint32_t count;
};

// Returns the entries for the lowercase `name`, or all entries if `name` is NULL.
struct glspv_layout_entries glspv_find_layouts(const char *name);

bool glspv_is_layout_value_required(enum glspv_layout_action action);

#endif
