// Semantic analysis of declarations: qualifiers, layouts, variables, blocks, built-ins and
// functions.
#ifndef GLSPV_FRONTEND_SEMA_DECLARATIONS_DECLARATIONS_H
#define GLSPV_FRONTEND_SEMA_DECLARATIONS_DECLARATIONS_H

#include "frontend/builtins/layouts.h"
#include "frontend/sema/expressions/expressions.h"

enum {
    GLSPV_INTERPOLATIONS =
        GLSPV_SMOOTH | GLSPV_FLAT | GLSPV_NOPERSPECTIVE | GLSPV_EXPLICIT_INTERPOLATION,
    GLSPV_AUXILIARIES = GLSPV_CENTROID | GLSPV_SAMPLE | GLSPV_PATCH,
    GLSPV_MESH_QUALIFIERS =
        GLSPV_PER_VERTEX | GLSPV_PER_PRIMITIVE | GLSPV_PER_VIEW | GLSPV_PER_TASK,
};

// One qualifier of a `layout(...)`. It is applied once the whole declaration is parsed.
struct glspv_layout_item {
    const struct glspv_token *name;
    struct glspv_layout_entries entries;
    int32_t value;
    const struct glspv_node *expression; // replaces `value` for heap_offset
};

// The qualifiers and the type that precede the declarators of a declaration.
struct glspv_specifiers {
    const struct glspv_token *loc_token;
    const struct glspv_type *type; // NULL if there is none
    struct glspv_qualifiers qualifiers;
    uint32_t keyword_kinds; // a bit for each kind of keyword among the qualifiers
    GLSPV_LIST(struct glspv_layout_item) layouts;
    GLSPV_LIST(const struct glspv_token *) subroutine_types; // in `subroutine(...)`

    // Layout results that `qualifiers` does not store.
    uint32_t layout_flags;
    enum glspv_packing packing;
    uint32_t reference_alignment;
    const struct glspv_layout_item *format;

    // GL_EXT_spirv_intrinsics.
    struct glspv_intrinsic *instruction;
    enum glspv_operand_form form; // of a parameter
};

static inline bool glspv_has_keyword_kind(const struct glspv_specifiers *specifiers,
                                          enum glspv_keyword_kind kind)
{
    return specifiers->keyword_kinds >> kind & 1;
}

// A member or a parameter as declared in the source.
struct glspv_field {
    struct glspv_specifiers specifiers;
    const struct glspv_token *name; // NULL for an unnamed parameter
    const struct glspv_type *type;
};

typedef GLSPV_LIST(struct glspv_field) glspv_field_list;

// qualifiers.c

// Adds the qualifier keyword `token`, whose availability the caller has checked.
void glspv_add_qualifier(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                         const struct glspv_token *token);

// Converts `in`, `out`, `attribute` and `varying` to the storage class of a global.
void glspv_resolve_global_storage(struct glspv_sema *sema, struct glspv_specifiers *specifiers);

// Reports an error for any qualifier whose keyword kind is not in `kinds`, or whose flag is not in
// `flags`.
void glspv_check_allowed_qualifiers(struct glspv_sema *sema,
                                    const struct glspv_specifiers *specifiers, uint32_t kinds,
                                    uint32_t flags, const char *context_name);

void glspv_check_invariant(struct glspv_sema *sema, const struct glspv_token *loc_token,
                           enum glspv_storage storage);

// `invariant name;` and `precise name;`
void glspv_requalify_variable(struct glspv_sema *sema, const struct glspv_specifiers *specifiers,
                              const struct glspv_token *name);

// layouts.c

// Adds the layout qualifier `name`. `value` may be NULL.
void glspv_add_layout_qualifier(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                                const struct glspv_token *name, const struct glspv_node *value,
                                bool literal);

// Applies the layout qualifiers of a declaration. `target` is a GLSPV_ON_ bit, and `builtin` is the
// redeclared built-in, if any.
void glspv_apply_layouts(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                         uint32_t target, enum glspv_builtin builtin);

// Returns `type` with the declared image format, or reports that the format does not match.
const struct glspv_type *glspv_apply_format(struct glspv_sema *sema,
                                            const struct glspv_specifiers *specifiers,
                                            const struct glspv_type *type);

// Returns NULL if `storage` has no block defaults.
struct glspv_block_defaults *glspv_get_block_defaults(struct glspv_sema *sema,
                                                      enum glspv_storage storage);

// A declaration with only qualifiers, such as `layout(...) in;`.
void glspv_declare_layout_defaults(struct glspv_sema *sema, struct glspv_specifiers *specifiers);

// stage_layouts.c: layout qualifiers that apply to the whole stage.

void glspv_apply_stage_layout(struct glspv_sema *sema, const struct glspv_layout_item *item,
                              const struct glspv_layout_info *info, enum glspv_storage storage);

// Sets or checks the dimension of every per-vertex or per-primitive array, after a layout changes.
void glspv_resize_arrayed_io(struct glspv_sema *sema, const struct glspv_token *loc_token);

// Checks a declaration of the local size in `axes`, against earlier ones in `earlier_axes`.
void glspv_check_repeated_local_size(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                     uint32_t earlier_axes, uint32_t axes);

// Checks that the stage declares its required layouts, and sets the defaults.
void glspv_complete_stage_layout(struct glspv_sema *sema);

// variables.c

// Declares a variable, and returns the statement that initializes it, or NULL. `initializer` may be
// NULL, and is a block without statements for `= {}`.
struct glspv_node *glspv_declare_source_variable(struct glspv_sema *sema,
                                                 const struct glspv_specifiers *specifiers,
                                                 const struct glspv_token *name,
                                                 const struct glspv_type *type,
                                                 struct glspv_node *initializer);

// GL_KHR_vulkan_glsl: `layout(constant_id = 3) gl_MaxImageUnits;`
void glspv_specialize_builtin_constant(struct glspv_sema *sema,
                                       const struct glspv_specifiers *specifiers,
                                       const struct glspv_token *name,
                                       const struct glspv_node *value);

// A declaration with a type and no names.
void glspv_check_type_only_declaration(struct glspv_sema *sema,
                                       struct glspv_specifiers *specifiers);

// Reports unsized array dimensions that are invalid for a variable or a member.
void glspv_check_unsized_array(struct glspv_sema *sema, const struct glspv_token *loc_token,
                               const struct glspv_type *type, bool allowed_in_es);

// globals.c

// Registers the global `object`, or returns the global that another source of the stage declared as
// `key`.
struct glspv_variable_decl *glspv_merge_global(struct glspv_sema *sema,
                                               const struct glspv_token *loc_token,
                                               struct glspv_map *map, const char *key,
                                               struct glspv_variable_decl *object);

// linkage.c

// Checks the source just parsed against the stage's earlier sources.
void glspv_check_source_consistency(struct glspv_sema *sema);

// Runs after the last source of a whole stage, before implicit array sizes are resolved.
void glspv_check_linkage(struct glspv_sema *sema);

// resources.c: non-block uniforms, and checks common to all descriptors.

void glspv_check_uniform(struct glspv_sema *sema, const struct glspv_token *name,
                         struct glspv_qualifiers *qualifiers, const struct glspv_type *type);
void glspv_check_descriptor(struct glspv_sema *sema, const struct glspv_token *name,
                            const struct glspv_qualifiers *qualifiers,
                            const struct glspv_type *type);
void glspv_assign_counter_offset(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                 struct glspv_qualifiers *qualifiers, uint32_t count);

// interfaces.c: inputs and outputs.

// Checks an input or output variable, or a member of a block with the qualifiers `block`.
void glspv_check_varying(struct glspv_sema *sema, const struct glspv_token *name,
                         const struct glspv_qualifiers *qualifiers, const struct glspv_type *type,
                         const struct glspv_qualifiers *block);

// Checks an input or output variable, or a whole interface block.
void glspv_check_interface_variable(struct glspv_sema *sema, const struct glspv_token *name,
                                    struct glspv_variable *variable);

// Sets or checks the per-vertex or per-primitive dimension, using the layouts declared so far.
void glspv_size_arrayed_io(struct glspv_sema *sema, const struct glspv_token *loc_token,
                           const struct glspv_variable *variable);

// Returns 0 for a strip, or for no primitive.
uint32_t glspv_get_primitive_vertex_count(enum glspv_primitive primitive);

// Sizes or checks the dimension of a `perviewNV` output.
void glspv_size_per_view_array(struct glspv_sema *sema, const struct glspv_token *loc_token,
                               const struct glspv_type *type);

// locations.c

void glspv_check_locations(struct glspv_sema *sema);

// transform_feedback.c

void glspv_set_xfb_stride(struct glspv_sema *sema, const struct glspv_token *loc_token,
                          int32_t number, int32_t stride);

// Applies the default stream and buffer to `output`, and assigns xfb offsets to block members.
void glspv_apply_xfb_qualifiers(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                struct glspv_variable *output);
void glspv_complete_xfb_layout(struct glspv_sema *sema);

// blocks.c

const struct glspv_type *glspv_declare_struct(struct glspv_sema *sema,
                                              const struct glspv_token *loc_token,
                                              const struct glspv_token *name,
                                              glspv_field_list fields);

// Returns the type of a heap block member declared as `buffer { ... } name`, after its `fields` are
// parsed. Resets `specifiers` to those of the member.
const struct glspv_type *glspv_declare_inline_block(struct glspv_sema *sema,
                                                    struct glspv_specifiers *specifiers,
                                                    glspv_field_list fields);

// Processes a block's qualifiers before its members are parsed. Returns the block type, without
// members.
struct glspv_type *glspv_begin_block(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                                     const struct glspv_token *name);

// `type` is the block type with any array dimensions. `instance` may be NULL.
void glspv_declare_block(struct glspv_sema *sema, const struct glspv_specifiers *specifiers,
                         const struct glspv_token *name, glspv_field_list fields,
                         const struct glspv_token *instance, const struct glspv_type *type);

// `layout(buffer_reference) buffer Name;`
void glspv_forward_declare_reference(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                                     const struct glspv_token *name);

// Checks `field` and returns it as a member of the tree's block type.
struct glspv_member glspv_build_block_member(struct glspv_sema *sema,
                                             const struct glspv_specifiers *block,
                                             struct glspv_field *field);

// offsets.c

void glspv_check_offsets(struct glspv_sema *sema, const struct glspv_type *block);

// builtin_variables.c

// A built-in block with the members of all versions. Members unavailable to the stage are removed
// after the last source.
struct glspv_block_state {
    const struct glspv_builtin_block_info *block_info;
    struct glspv_variable_decl *object;
    struct glspv_type *type;
    uint32_t kept, used;           // a bit for each member
    uint32_t redeclared_in;        // number of the last source that redeclared it, or 0
    uint32_t member_redeclared_in; // likewise, for a member redeclared outside the block
    GLSPV_LIST(struct glspv_node *) member_accesses;
};

// Declares the built-in variable, constant or struct `name`, if any version has it.
struct glspv_symbol *glspv_declare_builtin_symbol(struct glspv_sema *sema,
                                                  const struct glspv_token *name);
struct glspv_block_state *
glspv_get_builtin_block_state(struct glspv_sema *sema, const struct glspv_token *loc_token,
                              const struct glspv_builtin_block_info *info);
struct glspv_node *glspv_build_builtin_reference(struct glspv_sema *sema,
                                                 const struct glspv_token *name,
                                                 struct glspv_variable_decl *object);

// Returns true if the shader may access this member of a built-in block.
bool glspv_check_builtin_member(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                struct glspv_node *member_access);
void glspv_record_available_builtin_members(struct glspv_sema *sema); // at the end of each source
void glspv_complete_builtins(struct glspv_sema *sema);

// redeclarations.c

// Each returns true if `name` is a built-in.
bool glspv_redeclare_variable(struct glspv_sema *sema, const struct glspv_specifiers *specifiers,
                              const struct glspv_token *name, const struct glspv_type *type,
                              bool initialized);
bool glspv_redeclare_block(struct glspv_sema *sema, const struct glspv_specifiers *specifiers,
                           const struct glspv_token *name, glspv_field_list fields,
                           const struct glspv_token *instance, const struct glspv_type *type);

// functions.c

// Declares a prototype or, if `defines` is true, begins a definition and pushes the parameter
// scope.
struct glspv_function_decl *glspv_declare_function(struct glspv_sema *sema,
                                                   const struct glspv_specifiers *specifiers,
                                                   const struct glspv_token *name,
                                                   glspv_field_list parameters, bool defines);
void glspv_end_function_definition(struct glspv_sema *sema, const struct glspv_token *name,
                                   struct glspv_node *body);

// Creates a function without adding it to the symbol table.
struct glspv_function_decl *glspv_create_prototype(struct glspv_sema *sema,
                                                   const struct glspv_specifiers *specifiers,
                                                   const struct glspv_token *name,
                                                   glspv_field_list parameters);

// Returns the user-defined function whose parameter types equal those of `arguments`, or NULL.
struct glspv_function_decl *glspv_find_exact_overload(struct glspv_sema *sema,
                                                      const struct glspv_identifier *name,
                                                      struct glspv_node *const *arguments,
                                                      uint32_t count);

// call_graph.c: reports recursion and, if `is_whole_stage`, missing definitions; lists the
// functions reachable from the entry point.
void glspv_complete_functions(struct glspv_sema *sema, bool is_whole_stage);

#endif
