// L-values, their base variables, and loads and stores through them.
#ifndef GLSPV_TRANSLATOR_MEMORY_MEMORY_H
#define GLSPV_TRANSLATOR_MEMORY_MEMORY_H

#include "translator/types/types.h"
#include "tree/layout.h"

// The location of an l-value, or of an element of an r-value. Its indices are evaluated once, when
// it is built.
struct glspv_lvalue {
    const struct glspv_heap_view *heap;   // of memory in a descriptor heap, or NULL
    const struct glspv_access_step *path; // the indices from the base, last first
    const struct glspv_type *type;        // at the end of `path`
    glspv_id base;                        // the value, or a pointer
    glspv_id stored_type;                 // the SPIR-V type in which `type` is stored
    enum : uint8_t { GLSPV_LVALUE_VALUE, GLSPV_LVALUE_MEMORY } kind;
    bool constant; // memory that doesn't change while the shader runs

    // After `path`: a swizzle, or one component selected by a run-time index.
    uint8_t swizzle_count;
    uint8_t swizzle[4];
    glspv_id component;
    glspv_id guard; // false if a check on the path failed; 0 without checks

    uint32_t flags; // the qualifiers of the variable and of the members on the path
    enum glspv_builtin builtin;
    uint32_t storage;           // the storage class of memory
    struct glspv_layout layout; // of physical storage
    uint32_t address_bits;      // of physical storage: the bits that may be set in the address
};

// The qualifiers that apply to each load and store, and from a reference to those through it.
constexpr uint32_t GLSPV_ACCESS_QUALIFIERS =
    GLSPV_PRECISE | GLSPV_ANY_COHERENT | GLSPV_VOLATILE | GLSPV_NONPRIVATE | GLSPV_NONTEMPORAL;

// The qualifiers of an opaque argument for which its callee is specialized.
constexpr uint32_t GLSPV_OPAQUE_ARGUMENT_QUALIFIERS =
    GLSPV_ANY_COHERENT | GLSPV_VOLATILE | GLSPV_NONPRIVATE | GLSPV_NONUNIFORM | GLSPV_NONTEMPORAL;

struct glspv_access_step {
    const struct glspv_access_step *previous;
    glspv_id index;
    uint32_t depth : 31; // 1 for the first
    uint32_t is_member : 1;
};

// SPIR-V can pass an element of an array of images, but not of atomic counters. Those are passed as
// the array, followed by this many indices.
static inline uint32_t glspv_count_passed_indices(const struct glspv_lvalue *argument)
{
    return argument->storage == SpvStorageClassAtomicCounter && argument->path
               ? argument->path->depth
               : 0;
}

// variables.c

// Makes the SPIR-V parameter `pointer` the storage of `parameter`.
void glspv_bind_pointer_parameter(struct glspv_translator *translator,
                                  const struct glspv_variable *parameter, glspv_id pointer);

// Stores zero in `lvalue`, the storage of `variable`, if the options make such a variable start so.
void glspv_store_implicit_zero(struct glspv_translator *translator,
                               const struct glspv_variable *variable,
                               const struct glspv_lvalue *lvalue);

void glspv_declare_globals(struct glspv_translator *translator);

// After all the code: declares the built-in variables that only unreachable code uses.
void glspv_declare_static_builtins(struct glspv_translator *translator);

// The slow path of glspv_find_variable_lvalue().
const struct glspv_lvalue *glspv_bind_variable(struct glspv_translator *translator,
                                               const struct glspv_variable *variable);

// Declares `variable` at its first use.
static inline const struct glspv_lvalue *
glspv_find_variable_lvalue(struct glspv_translator *translator,
                           const struct glspv_variable *variable)
{
    const struct glspv_variable_info *info = &translator->variable_infos[variable->index];
    bool is_bound = info->lvalue &&
                    (!info->specialization || info->specialization == translator->specialization);
    return is_bound ? info->lvalue : glspv_bind_variable(translator, variable);
}

static inline struct glspv_lvalue glspv_get_variable_lvalue(struct glspv_translator *translator,
                                                            const struct glspv_variable *variable)
{
    return *glspv_find_variable_lvalue(translator, variable);
}

void glspv_set_variable_lvalue(struct glspv_translator *translator,
                               const struct glspv_variable *variable, struct glspv_lvalue lvalue);

// Declares an OpVariable at module scope. `initializer` may be 0.
glspv_id glspv_declare_global_variable(struct glspv_translator *translator, uint32_t storage,
                                       glspv_id type, glspv_id initializer);
struct glspv_lvalue glspv_declare_variable(struct glspv_translator *translator,
                                           const struct glspv_variable *variable);

// Declares a Function variable of `type`.
struct glspv_lvalue glspv_create_temporary_lvalue(struct glspv_translator *translator,
                                                  const struct glspv_type *type);

// builtins.c

struct glspv_lvalue glspv_get_builtin_lvalue(struct glspv_translator *translator,
                                             const struct glspv_variable *variable);

// Loads the input `builtin`, declaring it if the source does not reference it.
glspv_id glspv_read_builtin(struct glspv_translator *translator, enum glspv_builtin builtin,
                            const char *name, const struct glspv_type *type);

// access_chains.c

struct glspv_lvalue glspv_make_value_lvalue(struct glspv_translator *translator,
                                            const struct glspv_type *type, glspv_id value);
struct glspv_lvalue glspv_make_memory_lvalue(struct glspv_translator *translator,
                                             const struct glspv_type *type, glspv_id pointer);
void glspv_select_member(struct glspv_translator *translator, struct glspv_lvalue *lvalue,
                         uint32_t member);
void glspv_select_element(struct glspv_translator *translator, struct glspv_lvalue *lvalue,
                          glspv_id index);

// An access chain treats `index` as signed. With `#pragma promote_uint32_indices`, a uint index
// into a buffer's runtime array is widened to keep its full range.
static inline glspv_id glspv_promote_index(struct glspv_translator *translator,
                                           const struct glspv_lvalue *array, glspv_id index,
                                           enum glspv_scalar scalar)
{
    bool promotes = translator->unit->modes[GLSPV_MODE_PROMOTE_INDICES] && scalar == GLSPV_UINT &&
                    array->type && !array->type->count &&
                    glspv_get_instruction(translator->builder, array->stored_type)->array_stride;
    return promotes ? glspv_emit_conversion(translator, index, GLSPV_UINT, GLSPV_UINT64) : index;
}

// `lvalue` must be a vector or, for a swizzle, a scalar.
void glspv_select_swizzle(struct glspv_translator *translator, struct glspv_lvalue *lvalue,
                          const uint8_t *components, uint32_t count);
void glspv_select_component(struct glspv_translator *translator, struct glspv_lvalue *lvalue,
                            glspv_id index);

// Returns a pointer to `lvalue`, which must be in memory and select at most one component.
glspv_id glspv_emit_lvalue_pointer(struct glspv_translator *translator, struct glspv_lvalue lvalue);

// The same for an l-value without a selection of components.
glspv_id glspv_emit_access_chain(struct glspv_translator *translator,
                                 const struct glspv_lvalue *lvalue);

// descriptors.c

// a descriptor or an array of descriptors
bool glspv_lvalue_contains_descriptors(const struct glspv_lvalue *lvalue);
void glspv_mark_nonuniform(struct glspv_translator *translator, struct glspv_lvalue *lvalue);

// Requires the capabilities and features for indexing a descriptor array by `index`.
void glspv_require_descriptor_indexing(struct glspv_translator *translator,
                                       struct glspv_lvalue *lvalue, const struct glspv_node *index);

// heaps.c

struct glspv_lvalue glspv_get_heap_lvalue(struct glspv_translator *translator,
                                          const struct glspv_variable *variable);
glspv_id glspv_get_untyped_pointer_type(struct glspv_translator *translator,
                                        uint32_t storage); // the type

// Implements glspv_emit_lvalue_pointer() for a heap. `chain` is the base of `lvalue` and its
// indices.
glspv_id glspv_emit_heap_pointer(struct glspv_translator *translator,
                                 const struct glspv_lvalue *lvalue, struct glspv_operands chain);

// Replaces `*lvalue`, a buffer descriptor, by the buffer.
void glspv_dereference_heap_buffer(struct glspv_translator *translator,
                                   struct glspv_lvalue *lvalue);

// An l-value in a heap is passed to a function as its element indices. The function is specialized
// for each path: the variable and the selected members.
bool glspv_is_same_heap_path(const struct glspv_lvalue *a, const struct glspv_lvalue *b);
void glspv_pass_heap_path(struct glspv_translator *translator, const struct glspv_access_step *path,
                          struct glspv_operands *passed);
const struct glspv_access_step *glspv_receive_heap_path(struct glspv_translator *translator,
                                                        const struct glspv_access_step *path,
                                                        uint32_t *next_parameter);

// infer_access_decorations.c

// Returns the feature that this stage requires to write buffers and images, or NULL.
const char *glspv_get_store_feature(const struct glspv_translator *translator);
// after all code is translated
void glspv_infer_access_decorations(struct glspv_translator *translator);

// access.c

glspv_id glspv_load_lvalue(struct glspv_translator *translator, const struct glspv_lvalue *lvalue);
void glspv_store_lvalue(struct glspv_translator *translator, const struct glspv_lvalue *lvalue,
                        glspv_id value);

// The first function returns `lvalue` without its swizzle or component selection; the second
// applies that selection to `vector`.
struct glspv_lvalue glspv_remove_swizzle(const struct glspv_lvalue *lvalue);
glspv_id glspv_apply_swizzle(struct glspv_translator *translator, const struct glspv_lvalue *lvalue,
                             glspv_id vector);

// Returns whether `lvalue` is in a buffer, and so is visible to the application.
bool glspv_is_buffer_lvalue(const struct glspv_lvalue *lvalue);

// model.c

enum glspv_access { GLSPV_ACCESS_READ, GLSPV_ACCESS_WRITE };

struct glspv_operands glspv_build_memory_operands(struct glspv_translator *translator,
                                                  const struct glspv_lvalue *lvalue,
                                                  enum glspv_access access);

// Returns the image operand mask for an `access` with the qualifiers `flags`. Stores its scope, or
// 0, in `*scope`.
uint32_t glspv_get_texel_access_mask(struct glspv_translator *translator, uint32_t flags,
                                     enum glspv_access access, glspv_id *scope);

// Returns the widest scope of coherent memory.
glspv_id glspv_get_device_scope(struct glspv_translator *translator);

// Returns true if a memory scope and the semantics after it, `count` arguments in all, exist only
// in the Vulkan memory model.
bool glspv_requires_memory_model(const struct glspv_translator *translator,
                                 struct glspv_node *const *arguments, uint32_t count);

// Arguments of GL_KHR_memory_scope_semantics: a scope, and storage and ordering semantics.
glspv_id glspv_translate_scope_argument(struct glspv_translator *translator,
                                        const struct glspv_node *scope);
glspv_id glspv_translate_semantics_arguments(struct glspv_translator *translator, glspv_id scope,
                                             struct glspv_node *const *pair);

// discard.c

// as the `discard` option specifies
void glspv_translate_discard(struct glspv_translator *translator);
void glspv_demote_invocation(struct glspv_translator *translator);
void glspv_terminate_invocation(struct glspv_translator *translator);
void glspv_finish_deferred_discard(struct glspv_translator *translator);
// Returns the condition that no discard has been deferred, or 0 if the shader defers none.
glspv_id glspv_is_not_discarded(struct glspv_translator *translator);
glspv_id glspv_emit_is_helper(struct glspv_translator *translator);       // gl_HelperInvocation
glspv_id glspv_is_demoted_or_helper(struct glspv_translator *translator); // helperInvocationEXT()

// Must be called for each write to a buffer or an image. Returns the write's guard condition.
glspv_id glspv_get_write_guard(struct glspv_translator *translator);

#endif
