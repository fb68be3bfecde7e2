// Indices, members, swizzles and length() (GLSL 4.60, 5.5 to 5.7).
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/extensions/bindless.h"
#include "frontend/sema/extensions/extensions.h"
#include "tree/evaluate.h"
#include "tree/visitor.h"

static enum glspv_visit_action find_nonuniform([[maybe_unused]] void *state,
                                               const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_CALL)
        return glspv_get_function_decl(node->function)->nonuniform ? GLSPV_VISIT_STOP
                                                                   : GLSPV_VISIT_SKIP;
    bool is_named = node->kind == GLSPV_NODE_VARIABLE || node->kind == GLSPV_NODE_MEMBER;
    if (node->op == GLSPV_OP_NONUNIFORM ||
        (is_named && glspv_get_access_flags(node) & GLSPV_NONUNIFORM))
        return GLSPV_VISIT_STOP;
    return GLSPV_VISIT_CHILDREN;
}

static void check_constant_index(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                 const struct glspv_type *type, int64_t index)
{
    // The default of a specialization constant bounds the index; that of a specialization constant
    // expression doesn't.
    bool bounded = glspv_has_elements(type) && type->count &&
                   (!type->length ||
                    (type->kind == GLSPV_TYPE_ARRAY && type->length->kind == GLSPV_NODE_VARIABLE &&
                     type->length->variable->qualifiers.constant_id != GLSPV_UNSET));
    bool unlimited = glspv_is_unsized_array(type) &&
                     glspv_get_unsized_array(type)->kind == GLSPV_UNSIZED_RUNTIME &&
                     glspv_has_feature(sema, GLSPV_WIDE_INDICES);
    if (unlimited && index >= INT32_MAX)
        return;
    if (index < 0 || index >= (bounded ? type->count : INT32_MAX)) {
        glspv_report_error(sema, loc_token, "index %lld is out of range for '%s'", (long long)index,
                           glspv_format_diagnostic_type(sema, type));
        return;
    }
    if (!glspv_is_unsized_array(type))
        return;
    struct glspv_unsized_array *unsized = glspv_get_unsized_array(type);
    if (unsized->limit && index >= glspv_get_resource_limit(sema, unsized->limit))
        glspv_report_error(sema, loc_token, "index %lld is not below gl_%s (%d)", (long long)index,
                           unsized->limit, glspv_get_resource_limit(sema, unsized->limit));
    else if (index >= unsized->extent)
        unsized->extent = (uint32_t)index + 1;
}

// GLSL 4.60, 7.1.5: gl_SampleMask has a bit for each sample, though it is declared unsized.
static void size_sample_mask(struct glspv_sema *sema, const struct glspv_token *loc_token,
                             const struct glspv_type *type)
{
    uint32_t word_count = ((uint32_t)glspv_get_resource_limit(sema, "MaxSamples") + 31) / 32;
    glspv_set_array_size(
        sema, loc_token, type,
        glspv_create_array_type(sema->ctx, type->element, word_count ? word_count : 1));
}

static void check_variable_index(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                 const struct glspv_node *base)
{
    const struct glspv_type *type = base->type, *inner = glspv_get_innermost_type(type);
    enum glspv_storage storage = glspv_get_access_storage(base);
    bool desktop_image = inner->kind == GLSPV_TYPE_IMAGE &&
                         inner->image.kind == GLSPV_IMAGE_STORAGE && !glspv_is_es(sema) &&
                         glspv_uses_rule_set(sema, FOR_OPENGL);
    if (glspv_is_unsized_array(type) && base->kind == GLSPV_NODE_VARIABLE &&
        base->variable->qualifiers.builtin == GLSPV_BUILTIN_SAMPLE_MASK)
        size_sample_mask(sema, loc_token, type);
    if (glspv_is_unsized_array(type)) {
        struct glspv_unsized_array *unsized = glspv_get_unsized_array(type);
        // `layout(vertices = N)` may be in another source of the stage, and the input primitive in
        // the link options.
        bool per_vertex = base->kind == GLSPV_NODE_VARIABLE &&
                          (glspv_is_stage_in(sema, TESC) || glspv_is_geometry_shader4(sema)) &&
                          glspv_is_arrayed_io(sema->unit->stage, &base->variable->qualifiers);
        if (unsized->kind == GLSPV_UNSIZED_IMPLICIT && !per_vertex)
            glspv_report_error(sema, loc_token,
                               "unsized array '%s' can't have a non-constant index",
                               glspv_format_diagnostic_type(sema, type));
        else if (unsized->kind == GLSPV_UNSIZED_DESCRIPTORS &&
                 glspv_require_feature(sema, loc_token, GLSPV_RUNTIME_DESCRIPTOR_ARRAYS))
            unsized->kind = GLSPV_UNSIZED_RUNTIME;
    }
    if (inner->block && storage == GLSPV_STORAGE_UNIFORM)
        glspv_require_feature(sema, loc_token, GLSPV_INDEXED_BLOCKS);
    else if (inner->block && storage == GLSPV_STORAGE_BUFFER && glspv_is_es(sema))
        glspv_report_error(sema, loc_token,
                           "buffer block array '%s' requires a constant index in GLSL ES",
                           inner->name);
    else if (inner->kind == GLSPV_TYPE_IMAGE && !desktop_image &&
             !glspv_is_bindless_enabled(sema) && glspv_is_version_at_least(sema, 130, 300))
        glspv_require_feature(sema, loc_token, GLSPV_INDEXED_SAMPLERS);
    else if (storage == GLSPV_STORAGE_OUTPUT && glspv_is_stage_in(sema, FRAG) &&
             glspv_is_version_at_least(sema, 0, 300) && base->kind == GLSPV_NODE_VARIABLE &&
             !base->variable->qualifiers.builtin)
        glspv_report_error(sema, loc_token,
                           "fragment output array '%s' requires a constant index in GLSL ES",
                           base->variable->name);
}

struct glspv_node *glspv_build_subscript(struct glspv_sema *sema,
                                         const struct glspv_token *loc_token,
                                         struct glspv_node *base, struct glspv_node *index)
{
    const struct glspv_type *type = base->type;
    if (glspv_is_error_node(base) || !glspv_check_readable(sema, loc_token, index))
        return glspv_build_error_node(sema);
    if (!glspv_is_integer_scalar_type(index->type))
        return glspv_report_error(sema, loc_token, "an index must be an integer, not '%s'",
                                  glspv_format_diagnostic_type(sema, index->type));
    if (type->kind == GLSPV_TYPE_REFERENCE)
        return glspv_build_binary(sema, loc_token, GLSPV_OP_ADD, base, index);
    if (glspv_get_scalar_bit_width(index->type->scalar) > 32 &&
        !glspv_has_feature(sema, GLSPV_WIDE_INDICES))
        return glspv_report_error(sema, loc_token, "cannot convert '%s' to an index of 32 bits",
                                  glspv_format_diagnostic_type(sema, index->type));
    if (!glspv_has_elements(type) && type->kind != GLSPV_TYPE_COOPERATIVE_MATRIX)
        return glspv_report_error(sema, loc_token, "'%s' is not an array, a matrix or a vector",
                                  glspv_format_diagnostic_type(sema, type));
    glspv_require_arithmetic_support(sema, loc_token, index->type);
    bool was_suppressing = sema->diagnostics.suppress_errors,
         constant = index->kind == GLSPV_NODE_CONSTANT;
    if (constant)
        check_constant_index(sema, loc_token, type,
                             glspv_extend_integer_bits(index->type->scalar, *index->scalars));
    else if (type->kind == GLSPV_TYPE_ARRAY)
        check_variable_index(sema, loc_token, base);
    else
        glspv_require_arithmetic_support(sema, loc_token, type);
    if (glspv_is_webgl_source(sema))
        glspv_check_webgl_index(sema, loc_token, base, index);
    if (sema->diagnostics.suppress_errors && !was_suppressing)
        return glspv_build_error_node(sema);
    if (sema->stage.enabled_extensions[EXT_nonuniform_qualifier] &&
        glspv_visit_tree(index, find_nonuniform, nullptr))
        index = glspv_build_nonuniform(sema, loc_token, index);

    bool component = constant && type->kind == GLSPV_TYPE_VECTOR && *index->scalars < type->count;
    struct glspv_node *node =
        glspv_build_node(sema, loc_token, component ? GLSPV_NODE_SWIZZLE : GLSPV_NODE_INDEX,
                         type->element, (struct glspv_node *[]){base, index}, component ? 1 : 2);
    node->swizzle[0] = component ? (uint8_t)*index->scalars : 0;
    node->precision = base->precision;
    return glspv_fold_node(sema, loc_token, node);
}

struct glspv_node *glspv_build_member_access(struct glspv_sema *sema,
                                             const struct glspv_token *loc_token,
                                             struct glspv_node *base, uint32_t index)
{
    const struct glspv_type *type =
        base->type->kind == GLSPV_TYPE_REFERENCE ? base->type->element : base->type;
    const struct glspv_member *member = &type->members[index];
    if (member->type == &glspv_error_type)
        return glspv_build_error_node(sema);
    struct glspv_node *node =
        glspv_build_node(sema, loc_token, GLSPV_NODE_MEMBER, member->type, &base, 1);
    node->member = index;
    sema->function.is_plain &= base->type->kind != GLSPV_TYPE_REFERENCE;
    node->precision = member->qualifiers.precision;
    if (member->qualifiers.builtin && !glspv_check_builtin_member(sema, loc_token, node))
        return glspv_build_error_node(sema);
    return glspv_fold_node(sema, loc_token, node);
}

static struct glspv_node *build_swizzle(struct glspv_sema *sema, struct glspv_node *base,
                                        const struct glspv_token *name)
{
    // Maps a swizzle letter to 4 * (1-based set number) + component index.
    static const uint8_t letters[128] = {
        ['x'] = 4,  ['y'] = 5,  ['z'] = 6,  ['w'] = 7,  ['r'] = 8,  ['g'] = 9,
        ['b'] = 10, ['a'] = 11, ['s'] = 12, ['t'] = 13, ['p'] = 14, ['q'] = 15,
    };
    const struct glspv_type *type = base->type;
    const char *text = name->identifier->text;
    uint32_t count = name->identifier->length;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t letter = letters[(int)text[i]];
        if (!letter || count > 4)
            return glspv_report_error(sema, name,
                                      "'%s' is not a valid swizzle, and '%s' has no members", text,
                                      glspv_format_diagnostic_type(sema, type));
        if (letter / 4 != letters[(int)text[0]] / 4U)
            return glspv_report_error(
                sema, name, "swizzle '%s' mixes the sets 'xyzw', 'rgba' and 'stpq'", text);
        if (letter % 4 >= type->count)
            return glspv_report_error(sema, name, "'%s' has no component '%c'",
                                      glspv_format_diagnostic_type(sema, type), text[i]);
    }
    if (type->kind == GLSPV_TYPE_SCALAR)
        glspv_require_feature(sema, name, GLSPV_SCALAR_SWIZZLES);
    if (count > 1)
        glspv_require_arithmetic_support(sema, name, type);
    struct glspv_node *node = glspv_build_node(
        sema, name, GLSPV_NODE_SWIZZLE, glspv_get_vector_type(type->scalar, count), &base, 1);
    for (uint32_t i = 0; i < count; i++)
        node->swizzle[i] = letters[(int)text[i]] % 4;
    return glspv_fold_node(sema, name, node);
}

struct glspv_node *glspv_build_field_access(struct glspv_sema *sema, struct glspv_node *base,
                                            const struct glspv_token *name)
{
    const struct glspv_type *type = base->type;
    if (glspv_is_error_node(base))
        return base;
    if (glspv_is_scalar_or_vector(type))
        return build_swizzle(sema, base, name);
    if (type->kind == GLSPV_TYPE_REFERENCE && glspv_check_readable(sema, name, base))
        type = type->element;
    if (type->kind != GLSPV_TYPE_STRUCT || type == sema->declarations.yuv_standard)
        return glspv_report_error(
            sema, name, "'%s' has no members%s", glspv_format_diagnostic_type(sema, type),
            glspv_has_spelling(name, "length") ? "; did you mean 'length()'?" : "");
    int64_t index = glspv_find_member(sema, type, name->identifier);
    if (index < 0)
        return glspv_report_unknown_name(sema, name, "no member named", type);
    return glspv_build_member_access(sema, name, base, (uint32_t)index);
}

static struct glspv_node *build_static_length(struct glspv_sema *sema,
                                              const struct glspv_token *loc_token,
                                              struct glspv_node *base,
                                              const struct glspv_type *integer)
{
    const struct glspv_type *type = base->type;
    struct glspv_node *length =
        type->length
            ? glspv_build_cast(sema, loc_token, integer, glspv_clone_expression(sema, type->length))
            : glspv_build_integer_constant(sema, loc_token, integer->scalar, type->count);
    // ESSL 3.20, 4.1.9 evaluates the operand, and GLSL 4.60, 4.1.9 doesn't.
    if (glspv_is_es(sema) && glspv_has_side_effects(base))
        return glspv_build_node(sema, loc_token, GLSPV_NODE_COMMA, integer,
                                GLSPV_NODES(base, length));
    return length;
}

// GLSL 4.30, 4.1.9: such a length is not a constant expression. A per-vertex array requires its
// layout instead.
static bool is_sized_at_link_time(const struct glspv_sema *sema, const struct glspv_node *array)
{
    return glspv_has_feature(sema, GLSPV_LINKED_LENGTHS) &&
           glspv_get_unsized_array(array->type)->kind != GLSPV_UNSIZED_RUNTIME &&
           !glspv_is_extension_enabled(sema, EXT_nonuniform_qualifier) &&
           !(array->kind == GLSPV_NODE_VARIABLE &&
             glspv_is_arrayed_io(sema->unit->stage, &array->variable->qualifiers));
}

struct glspv_node *glspv_build_length_call(struct glspv_sema *sema,
                                           const struct glspv_token *loc_token,
                                           struct glspv_node *base)
{
    const struct glspv_type *type = base->type;
    bool cooperative = type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX;
    if (glspv_is_error_node(base))
        return base;
    bool wide = glspv_has_spelling(loc_token, "length64");
    const struct glspv_type *integer = glspv_get_scalar_type(wide ? GLSPV_INT64 : GLSPV_INT);
    if (wide)
        glspv_require_feature(sema, loc_token, GLSPV_WIDE_INDICES);
    if (!glspv_has_elements(type) && (!cooperative || wide))
        return glspv_report_error(sema, loc_token, "'%s' has no %s()",
                                  glspv_format_diagnostic_type(sema, type),
                                  loc_token->identifier->text);
    if (!cooperative)
        glspv_require_feature(sema, loc_token,
                              type->kind == GLSPV_TYPE_ARRAY ? GLSPV_ARRAY_VALUES
                                                             : GLSPV_LENGTH_OF_VECTORS);
    if (!cooperative && type->count)
        return build_static_length(sema, loc_token, base, integer);
    if (!cooperative && is_sized_at_link_time(sema, base)) {
        struct glspv_node *node =
            glspv_build_operation(sema, loc_token, GLSPV_OP_ARRAY_LENGTH, integer, &base, 1);
        GLSPV_PUSH(sema->ctx, sema->deferred.linked_lengths, node);
        return node;
    }
    if (!cooperative && (glspv_get_unsized_array(type)->kind != GLSPV_UNSIZED_RUNTIME ||
                         base->kind != GLSPV_NODE_MEMBER))
        return glspv_report_error(sema, loc_token,
                                  "length() of the unsized array '%s' is not known",
                                  glspv_format_diagnostic_type(sema, type));
    if (!cooperative && (glspv_get_access_storage(base) == GLSPV_STORAGE_UNIFORM ||
                         glspv_is_heap_storage(glspv_get_access_storage(base))))
        return glspv_report_error(
            sema, loc_token,
            "length() is not available for the unsized array '%s' in a uniform block or a heap",
            glspv_format_diagnostic_type(sema, type));
    struct glspv_node *node =
        glspv_build_operation(sema, loc_token, GLSPV_OP_ARRAY_LENGTH, integer, &base, 1);
    node->precision = GLSPV_PRECISION_HIGH;
    node->flags = cooperative ? GLSPV_NODE_SPECIALIZED : 0;
    return node;
}
