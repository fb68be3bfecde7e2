// Lists the built-ins that a source's version, stage and extensions have.
#include "frontend/builtins/features.h"
#include "frontend/builtins/keywords.h"
#include "frontend/builtins/layouts.h"
#include "frontend/builtins/name_index.h"
#include "frontend/builtins/table_macros.h"
#include "frontend/builtins/variables.h"
#include "frontend/indexer/state.h"

// Type names and legacy texture function names are parsed instead of listed in a table, so the
// candidates are products of these space-separated parts. `-` is the empty part.
static const char *const type_name_parts[][3] = {
    {"- b i u d i8 u8 i16 u16 i32 u32 i64 u64 f16 f32 f64", "vec mat",
     "2 3 4 2x2 2x3 2x4 3x2 3x3 3x4 4x2 4x3 4x4"},
    {"bool int uint float double", "- 8_t 16_t 32_t 64_t", "-"},
    {"- i u", "subpassInput", "- MS"},
};
static const char *const image_name_parts[3] = {
    "sampler isampler usampler texture itexture utexture image iimage uimage",
    "2D 3D Cube 1D 2DRect 2DMS Buffer", "- Array Shadow ArrayShadow"};
static const char *const legacy_function_parts[3] = {
    "texture shadow", "2D 3D Cube 1D 2DRect 1DArray 2DArray",
    "- Proj Lod ProjLod EXT ProjEXT LodEXT ProjLodEXT GradEXT ProjGradEXT GradARB ProjGradARB"};

static void add_products(struct glspv_context *ctx, const char *prefix, const char *const *parts,
                         size_t part_count, glspv_name_list *names)
{
    if (!part_count) {
        GLSPV_PUSH(ctx, *names, prefix);
        return;
    }
    for (const char *part = *parts; *part; part += strspn(part, " ")) {
        int length = (int)strcspn(part, " ");
        add_products(ctx,
                     glspv_format_string(ctx, "%s%.*s", prefix, *part == '-' ? 0 : length, part),
                     parts + 1, part_count - 1, names);
        part += length;
    }
}

static bool is_keyword_available(const struct glspv_dialect_state *dialect,
                                 const struct glspv_keyword *keyword)
{
    return keyword && keyword->kind != GLSPV_KEYWORD_RESERVED &&
           glspv_is_available(dialect, &keyword->availability) &&
           (!keyword->extra_requirement || glspv_is_available(dialect, keyword->extra_requirement));
}

static bool is_reserved_word(struct glspv_context *ctx, const void *language, const char *name)
{
    const struct glspv_dialect_state *dialect = language;
    const struct glspv_keyword *keyword = glspv_find_keyword(ctx, name);
    if (!keyword || !dialect)
        return keyword;
    int first =
        dialect->language.profile == GLSPV_PROFILE_ES ? keyword->reserved_es : keyword->reserved;
    return is_keyword_available(dialect, keyword) || (first && dialect->language.version >= first);
}

static void add_name(struct glspv_context *ctx, glspv_completion_list *list, const char *name,
                     enum glspv_name_kind kind)
{
    glspv_add_completion(ctx, list, (struct glspv_completion){name, "", kind, true});
}

static void add_keywords(struct glspv_context *ctx, const struct glspv_dialect_state *dialect,
                         glspv_completion_list *list)
{
    glspv_name_list names = {};
    for (size_t i = 0; i < GLSPV_COUNT(type_name_parts); i++)
        add_products(ctx, "", type_name_parts[i], GLSPV_COUNT(type_name_parts[i]), &names);
    add_products(ctx, "", image_name_parts, GLSPV_COUNT(image_name_parts), &names);
    for (size_t i = 0; glspv_get_keyword(i); i++)
        GLSPV_PUSH(ctx, names, glspv_get_keyword(i)->text);
    for (uint32_t i = 0; i < names.count; i++) {
        const struct glspv_keyword *keyword = glspv_find_keyword(ctx, names.items[i]);
        if (is_keyword_available(dialect, keyword))
            add_name(ctx, list, names.items[i],
                     keyword->kind == GLSPV_KEYWORD_TYPE ? GLSPV_NAME_TYPE : GLSPV_NAME_KEYWORD);
    }
}

static void add_variable(struct glspv_context *ctx, const struct glspv_dialect_state *dialect,
                         const struct glspv_builtin_variable_info *info,
                         glspv_completion_list *list)
{
    if (!glspv_is_available(dialect, &info->availability))
        return;
    const char *type_name = info->structure || !info->type
                                ? info->structure
                                : glspv_get_type_name(ctx, glspv_decode_type(ctx, info->type));
    glspv_add_completion(
        ctx, list,
        (struct glspv_completion){
            info->name,
            type_name && info->size ? glspv_format_string(ctx, "%s[]", type_name) : type_name,
            info->storage == GLSPV_STORAGE_CONSTANT ? GLSPV_NAME_CONSTANT : GLSPV_NAME_VARIABLE,
            true});
}

static void add_variables(struct glspv_context *ctx, const struct glspv_dialect_state *dialect,
                          glspv_completion_list *list)
{
    const struct glspv_builtin_block_info *block;
    for (size_t i = 0; (block = glspv_get_builtin_block_info(i)); i++) {
        if (*block->instance && glspv_is_available(dialect, &block->availability))
            add_name(ctx, list, block->instance, GLSPV_NAME_VARIABLE);
        if (*block->instance || !glspv_is_available_in_stage(dialect, block->availability.stages))
            continue;
        for (const struct glspv_builtin_variable_info *info = block->members; info->name; info++)
            add_variable(ctx, dialect, info, list);
    }
    struct glspv_builtin_variable_entries table;
    for (size_t i = 0; (table = glspv_get_variable_table(i)).count; i++)
        for (uint32_t j = 0; j < table.count; j++)
            add_variable(ctx, dialect, &table.first[j], list);
}

static bool is_function_available(const struct glspv_dialect_state *dialect,
                                  const struct glspv_function_info *info)
{
    // A function such as pack16() has no condition but the extension of its types.
    for (size_t i = 0; i < GLSPV_COUNT(info->types) && info->types[i]; i++) {
        uint32_t scalar = GLSPV_CODE_SCALAR(info->types[i]);
        if (GLSPV_CODE_FORM(info->types[i]) == GLSPV_FORM_VECTOR && scalar < GLSPV_SCALAR_COUNT &&
            glspv_is_available_in_version(dialect, &info->availability) &&
            !glspv_is_available(dialect, &glspv_scalar_arithmetic[scalar].availability))
            return false;
    }
    bool has_types = !info->scalars || info->traits & GLSPV_ANY_SCALAR;
    for (int scalar = 0; !has_types && scalar < GLSPV_SCALAR_COUNT; scalar++)
        has_types = info->scalars >> scalar & 1 &&
                    glspv_is_available(dialect, &glspv_scalar_arithmetic[scalar].availability);
    return has_types && glspv_is_available(dialect, &info->availability);
}

static void add_functions(struct glspv_context *ctx, const struct glspv_dialect_state *dialect,
                          glspv_completion_list *list)
{
    struct glspv_function_entries table;
    for (size_t i = 0; (table = glspv_get_function_table(i)).count; i++)
        for (uint32_t j = 0; j < table.count; j++)
            if (is_function_available(dialect, &table.first[j]))
                add_name(ctx, list, table.first[j].name, GLSPV_NAME_FUNCTION);
    glspv_name_list names = {};
    add_products(ctx, "", legacy_function_parts, GLSPV_COUNT(legacy_function_parts), &names);
    for (uint32_t i = 0; i < names.count; i++) {
        const struct glspv_function_info *info =
            glspv_find_legacy_texture_function(ctx, names.items[i]);
        if (info && is_function_available(dialect, info))
            add_name(ctx, list, names.items[i], GLSPV_NAME_FUNCTION);
    }
}

static void add_layouts(struct glspv_context *ctx, const struct glspv_dialect_state *dialect,
                        glspv_completion_list *list)
{
    for (uint32_t i = 0; i <= glspv_layout_index.slot_mask; i++) {
        const struct glspv_name_slot *slot = &glspv_layout_index.slots[i];
        if (!slot->count)
            continue;
        struct glspv_layout_entries entries =
            glspv_find_layouts(glspv_layout_index.names + slot->name);
        for (uint32_t j = 0; j < entries.count; j++)
            if (glspv_is_available(dialect, &entries.first[j].availability))
                add_name(ctx, list, entries.first[j].name, GLSPV_NAME_KEYWORD);
    }
}

static void list_builtins(struct glspv_context *ctx, const void *language,
                          enum glspv_builtin_set set, glspv_completion_list *list)
{
    const struct glspv_dialect_state *dialect = language;
    if (!dialect)
        return;
    if (set == GLSPV_BUILTIN_NAMES) {
        add_functions(ctx, dialect, list);
        add_variables(ctx, dialect, list);
        add_keywords(ctx, dialect, list);
    } else if (set == GLSPV_BUILTIN_LAYOUTS) {
        add_layouts(ctx, dialect, list);
    } else {
        for (int i = GLSPV_NO_EXTENSION + 1; i < GLSPV_EXTENSION_COUNT; i++)
            if (glspv_is_extension_applicable(i, &dialect->language))
                add_name(ctx, list, glspv_get_extension_name(i), GLSPV_NAME_KEYWORD);
    }
}

const struct glspv_overload *glspv_create_builtin_overload(struct glspv_context *ctx,
                                                           const char *name,
                                                           const struct glspv_signature *signature)
{
    glspv_name_list parameters = {};
    for (uint32_t i = 0; i < signature->count; i++) {
        uint32_t passing = signature->passing[i];
        const char *direction = passing & (GLSPV_PASS_INOUT | GLSPV_PASS_MEMORY) ? "inout "
                                : passing & GLSPV_PASS_OUT                       ? "out "
                                                                                 : "";
        GLSPV_PUSH(ctx, parameters,
                   glspv_format_string(ctx, "%s%s", direction,
                                       glspv_get_type_name(ctx, signature->parameters[i])));
    }
    if (signature->variadic)
        GLSPV_PUSH(ctx, parameters, "...");
    return glspv_create_overload(
        ctx, glspv_format_string(ctx, "%s %s", glspv_get_type_name(ctx, signature->result), name),
        parameters);
}

static void add_sampler_signatures(struct glspv_context *ctx,
                                   const struct glspv_dialect_state *dialect,
                                   const struct glspv_function_info *info,
                                   glspv_signature_list *signatures)
{
    glspv_name_list names = {};
    add_products(ctx, "", image_name_parts, GLSPV_COUNT(image_name_parts), &names);
    GLSPV_PUSH(ctx, names, "subpassInput");
    for (uint32_t i = 0; i < names.count; i++) {
        const struct glspv_keyword *keyword = glspv_find_keyword(ctx, names.items[i]);
        if (is_keyword_available(dialect, keyword) && keyword->type)
            glspv_add_texture_signatures(ctx, info, keyword->type, signatures);
    }
}

static void add_generic_signatures(struct glspv_context *ctx,
                                   const struct glspv_function_info *info,
                                   glspv_signature_list *signatures)
{
    for (int i = 0; i < (info->scalars ? GLSPV_SCALAR_COUNT : 1); i++)
        for (uint32_t columns = 1; columns <= 4; columns++)
            for (uint32_t rows = 1; rows <= 4; rows++)
                glspv_instantiate_signature(ctx, info, (GLSPV_FLOAT + i) % GLSPV_SCALAR_COUNT,
                                            columns, rows, signatures);
}

static void list_builtin_overloads(struct glspv_context *ctx, const void *language,
                                   const char *name, const struct glspv_type *sampler,
                                   glspv_signature_label_list *list)
{
    const struct glspv_dialect_state *dialect = language;
    struct glspv_function_entries entries = glspv_find_functions(ctx, name);
    glspv_signature_list signatures = {};
    for (uint32_t i = 0; dialect && i < entries.count; i++) {
        const struct glspv_function_info *info = &entries.first[i];
        if (!glspv_is_available(dialect, &info->availability) || info->traits & GLSPV_BY_ARGUMENTS)
            continue;
        if (!(info->traits & GLSPV_BY_SAMPLER))
            add_generic_signatures(ctx, info, &signatures);
        else if (sampler)
            glspv_add_texture_signatures(ctx, info, sampler, &signatures);
        else
            add_sampler_signatures(ctx, dialect, info, &signatures);
    }
    struct glspv_map labels = {};
    for (uint32_t i = 0; i < signatures.count; i++) {
        const struct glspv_availability *const *extra = signatures.items[i].extra_requirements;
        if ((extra[0] && !glspv_is_available(dialect, extra[0])) ||
            (extra[1] && !glspv_is_available(dialect, extra[1])))
            continue;
        const struct glspv_overload *overload =
            glspv_create_builtin_overload(ctx, name, &signatures.items[i]);
        void **slot = glspv_map_get_or_insert_name(ctx, &labels, overload->label);
        if (!*slot)
            GLSPV_PUSH(ctx, *list, overload);
        *slot = list;
    }
}

void glspv_attach_builtins(struct glspv_index *index, const struct glspv_dialect_state *dialect)
{
    index->language = dialect;
    index->list_builtins = list_builtins;
    index->list_builtin_overloads = list_builtin_overloads;
    index->is_reserved_word = is_reserved_word;
}
