// Built-in variables. Each is declared on first use, once for all its GLSL aliases.
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"

static struct glspv_lvalue get_or_declare_builtin(struct glspv_translator *translator,
                                                  struct glspv_variable variable)
{
    struct glspv_qualifiers *qualifiers = &variable.qualifiers;
    glspv_require_builtin_support(translator, qualifiers->builtin);
    if (glspv_is_volatile_builtin(translator, qualifiers->builtin))
        qualifiers->flags |= GLSPV_VOLATILE;
    uint64_t kind = (uint64_t)GLSPV_MEMO_BUILTIN << 32 | qualifiers->storage;
    struct glspv_lvalue *lvalue = glspv_map_get(
        &translator->memo, glspv_get_spirv_builtin(translator, qualifiers->builtin), kind);
    if (!lvalue) {
        struct glspv_lvalue declared = glspv_declare_variable(translator, &variable);
        lvalue = glspv_copy_bytes(translator->ctx, &declared, sizeof declared);
        *glspv_map_get_or_insert(translator->ctx, &translator->memo,
                                 glspv_get_spirv_builtin(translator, qualifiers->builtin), kind) =
            lvalue;
    }
    return *lvalue;
}

glspv_id glspv_read_builtin(struct glspv_translator *translator, enum glspv_builtin builtin,
                            const char *name, const struct glspv_type *type)
{
    struct glspv_variable variable = {
        .name = name, .type = type, .qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_INPUT)};
    variable.qualifiers.builtin = builtin;
    struct glspv_lvalue lvalue = get_or_declare_builtin(translator, variable);
    return glspv_load_lvalue(translator, &lvalue);
}

// These masks are uint64_t in GLSL, and uvec4 in SPIR-V.
static bool is_arb_mask(enum glspv_builtin builtin)
{
    return builtin == GLSPV_BUILTIN_SUBGROUP_EQ_MASK_ARB ||
           builtin == GLSPV_BUILTIN_SUBGROUP_GE_MASK_ARB ||
           builtin == GLSPV_BUILTIN_SUBGROUP_GT_MASK_ARB ||
           builtin == GLSPV_BUILTIN_SUBGROUP_LE_MASK_ARB ||
           builtin == GLSPV_BUILTIN_SUBGROUP_LT_MASK_ARB;
}

// Returns the value of a built-in whose GLSL and SPIR-V types differ, or that is computed;
// otherwise 0.
static glspv_id emit_derived_builtin(struct glspv_translator *translator,
                                     const struct glspv_variable *variable)
{
    enum glspv_builtin builtin = variable->qualifiers.builtin;
    if (is_arb_mask(builtin)) {
        glspv_id mask = glspv_read_builtin(translator, builtin, variable->name,
                                           glspv_get_vector_type(GLSPV_UINT, 4));
        mask = glspv_resize_vector(translator, mask, 2);
        return glspv_emit_pure(translator->builder, SpvOpBitcast,
                               glspv_get_logical_type(translator, variable->type), GLSPV_OPS(mask));
    }
    if (builtin == GLSPV_BUILTIN_OBJECT_TO_WORLD_3X4 ||
        builtin == GLSPV_BUILTIN_WORLD_TO_OBJECT_3X4) {
        glspv_id matrix = glspv_read_builtin(translator, builtin, variable->name,
                                             glspv_get_matrix_type(GLSPV_FLOAT, 4, 3));
        return glspv_emit_pure(translator->builder, SpvOpTranspose,
                               glspv_get_logical_type(translator, variable->type),
                               GLSPV_OPS(matrix));
    }
    return builtin == GLSPV_BUILTIN_HELPER_INVOCATION ? glspv_emit_is_helper(translator) : 0;
}

static bool is_opengl_only(const struct glspv_translator *translator, enum glspv_builtin builtin)
{
    bool is_id = builtin == GLSPV_BUILTIN_VERTEX_ID || builtin == GLSPV_BUILTIN_INSTANCE_ID;
    return builtin == GLSPV_BUILTIN_LEGACY ||
           (is_id && translator->vulkan && translator->unit->stage == GLSPV_STAGE_VERTEX);
}

struct glspv_lvalue glspv_get_builtin_lvalue(struct glspv_translator *translator,
                                             const struct glspv_variable *variable)
{
    if (is_opengl_only(translator, variable->qualifiers.builtin))
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "the target does not support '%s'; compile with --gl", variable->name);
    if (variable->qualifiers.builtin == GLSPV_BUILTIN_BOUNDING_BOX) {
        // SPIR-V has no gl_BoundingBox. It is only a hint, so it becomes a private global.
        struct glspv_variable hint = *variable;
        hint.qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_GLOBAL);
        return glspv_declare_variable(translator, &hint);
    }
    glspv_id value = emit_derived_builtin(translator, variable);
    return value ? glspv_make_value_lvalue(translator, variable->type, value)
                 : get_or_declare_builtin(translator, *variable);
}
