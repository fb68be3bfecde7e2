// Types, constants, and conversions between types.
//
// Every value has the logical SPIR-V type of its GLSL type: no explicit layout, and OpTypeBool for
// bool. Only memory has explicit-layout types, and only l-value loads and stores convert between
// the two.
#ifndef GLSPV_TRANSLATOR_TYPES_TYPES_H
#define GLSPV_TRANSLATOR_TYPES_TYPES_H

#include "translator/state.h"
#include "tree/layout.h"

// types.c

glspv_id glspv_get_logical_type(struct glspv_translator *translator, const struct glspv_type *type);
glspv_id glspv_get_numeric_type_id(struct glspv_translator *translator, enum glspv_scalar scalar,
                                   uint32_t component_count);

// Returns the SPIR-V type of a variable. A block's members inherit `qualifiers`.
glspv_id glspv_get_variable_type_id(struct glspv_translator *translator,
                                    const struct glspv_type *type,
                                    const struct glspv_qualifiers *qualifiers);

// Returns the struct type of an instruction with the two results `first` and `second`.
glspv_id glspv_get_pair_type(struct glspv_translator *translator, glspv_id first, glspv_id second);

uint32_t glspv_get_member_offset(struct glspv_translator *translator, glspv_id struct_id,
                                 uint32_t index);

// Whether buffers have the StorageBuffer storage class, rather than Uniform with BufferBlock.
bool glspv_has_storage_buffers(const struct glspv_translator *translator);

glspv_id glspv_get_explicit_layout_type(struct glspv_translator *translator,
                                        const struct glspv_type *type, struct glspv_layout layout);

// Decorates `member` of `id` with its matrix order and stride, if `type` is a matrix or an array of
// matrices.
void glspv_decorate_matrix_layout(struct glspv_translator *translator, glspv_id id, int member,
                                  const struct glspv_type *type, struct glspv_layout layout);

// heaps.c

// Returns the type through which `variable` accesses its heap. An array of images with memory
// qualifiers is wrapped in a block.
glspv_id glspv_get_heap_type(struct glspv_translator *translator,
                             const struct glspv_variable *variable);

// Returns true if the member offsets of that type include the `heap_offset` of `variable`.
// OffsetIdEXT requires a constant, and a struct that contains descriptors.
bool glspv_is_heap_offset_in_type(const struct glspv_variable *variable);

uint32_t glspv_get_heap_buffer_storage_class(struct glspv_translator *translator,
                                             const struct glspv_type *block);

// images.c

glspv_id glspv_get_image_type_id(struct glspv_translator *translator,
                                 const struct glspv_type *type);
glspv_id glspv_get_sampled_image_type_id(struct glspv_translator *translator, glspv_id image);

// cooperative.c

bool glspv_is_khr_matrix(const struct glspv_type *type);
glspv_id glspv_get_parameterized_type_id(struct glspv_translator *translator,
                                         const struct glspv_type *type);
glspv_id glspv_get_long_vector_type_id(struct glspv_translator *translator,
                                       const struct glspv_type *type, glspv_id component);
void glspv_require_matrix_conversions(struct glspv_translator *translator, bool ext);
glspv_id glspv_emit_cooperative_length(struct glspv_translator *translator,
                                       const struct glspv_type *type);

// constants.c

glspv_expression_handler glspv_translate_constant_node;

// Returns a scalar or vector constant of `type` with the small integer `value` in each component.
glspv_id glspv_get_numeric_constant(struct glspv_translator *translator,
                                    const struct glspv_type *type, int value);

// convert.c

// Converts each component of the scalar or vector `value` from `from` to `to`.
glspv_id glspv_emit_conversion(struct glspv_translator *translator, glspv_id value,
                               enum glspv_scalar from, enum glspv_scalar to);

// Emits a conversion whose first instruction changes a cooperative matrix's use, or has
// `decoration`, which may be 0.
glspv_id glspv_emit_decorated_conversion(struct glspv_translator *translator, glspv_id value,
                                         const struct glspv_type *from, const struct glspv_type *to,
                                         uint32_t decoration);

// Returns the first `component_count` components of `value`; a scalar is splatted.
glspv_id glspv_resize_vector(struct glspv_translator *translator, glspv_id value,
                             uint32_t component_count);

#endif
