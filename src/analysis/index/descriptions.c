// Symbols as GLSL text.
#include "analysis/index/index.h"
#include "tree/storage.h"

#include <stdlib.h>

enum { MAX_LISTED_SCALARS = 64, MAX_LISTED_MEMBERS = 32 };

static const char *format_storage_prefix(struct glspv_context *ctx,
                                         const struct glspv_qualifiers *qualifiers)
{
    if (qualifiers->storage == GLSPV_STORAGE_PARAMETER && qualifiers->flags & GLSPV_OUT)
        return qualifiers->flags & GLSPV_IN ? "inout " : "out ";
    const char *keyword = glspv_get_storage_keyword(qualifiers->storage);
    return keyword ? glspv_format_string(ctx, "%s ", keyword) : "";
}

static const char *format_typed_name(struct glspv_context *ctx, const struct glspv_type *type,
                                     const char *name)
{
    const char *type_name = glspv_get_type_name(ctx, type);
    int element_length = (int)strcspn(type_name, "[");
    return glspv_format_string(ctx, "%.*s%s%s%s", element_length, type_name, *name ? " " : "", name,
                               type_name + element_length);
}

const struct glspv_overload *glspv_create_overload(struct glspv_context *ctx, const char *head,
                                                   glspv_name_list parameters)
{
    uint32_t *offsets = GLSPV_NEW(ctx, uint32_t, 2 * (uint64_t)parameters.count);
    glspv_string label = {};
    glspv_append_format(ctx, &label, "%s(", head);
    for (size_t i = 0; i < parameters.count; i++) {
        glspv_append_string(ctx, &label, i ? ", " : "");
        offsets[2 * i] = label.count;
        glspv_append_string(ctx, &label, parameters.items[i]);
        offsets[2 * i + 1] = label.count;
    }
    glspv_append_string(ctx, &label, ")");
    struct glspv_overload overload = {label.items, offsets, parameters.count};
    return glspv_copy_bytes(ctx, &overload, sizeof overload);
}

const struct glspv_overload *glspv_get_symbol_overload(struct glspv_context *ctx,
                                                       const struct glspv_index_symbol *symbol)
{
    glspv_name_list parameters = {};
    const struct glspv_function *function = symbol->function;
    if (function) {
        for (uint32_t i = 0; i < function->parameter_count; i++) {
            const struct glspv_variable *parameter = function->parameters[i];
            const char *typed_name = format_typed_name(ctx, parameter->type, parameter->name);
            GLSPV_PUSH(ctx, parameters,
                       glspv_format_string(ctx, "%s%s",
                                           format_storage_prefix(ctx, &parameter->qualifiers),
                                           typed_name));
        }
        return glspv_create_overload(ctx,
                                     glspv_format_string(ctx, "%s %s",
                                                         glspv_get_type_name(ctx, function->result),
                                                         symbol->name),
                                     parameters);
    }
    const struct glspv_type *type = symbol->type;
    if (symbol->kind != GLSPV_NAME_TYPE || !type || type->kind != GLSPV_TYPE_STRUCT)
        return symbol->overload;
    for (uint32_t i = 0; i < type->count; i++)
        GLSPV_PUSH(ctx, parameters,
                   format_typed_name(ctx, type->members[i].type, type->members[i].name));
    return glspv_create_overload(ctx, symbol->name, parameters);
}

const char *glspv_format_symbol_detail(struct glspv_context *ctx,
                                       const struct glspv_index_symbol *symbol)
{
    if (symbol->kind == GLSPV_NAME_TYPE || symbol->kind == GLSPV_NAME_BLOCK)
        return "";
    const struct glspv_overload *overload = glspv_get_symbol_overload(ctx, symbol);
    if (overload)
        return overload->label;
    return symbol->type ? glspv_get_type_name(ctx, symbol->type) : "";
}

// Returns the shortest decimal text that converts back to `bits`.
static const char *format_float(struct glspv_context *ctx, enum glspv_scalar scalar, uint64_t bits)
{
    double value = glspv_decode_float(scalar, bits);
    char *text = nullptr;
    for (int digit_count = 6; digit_count <= 17; digit_count++) {
        text = glspv_format_string(ctx, "%.*g", digit_count, value);
        if (glspv_encode_float(scalar, strtod(text, nullptr)) == bits)
            break;
    }
    char *comma = strchr(text, ','); // the decimal point of the caller's locale
    if (comma)
        *comma = '.';
    return strpbrk(text, ".en") ? text : glspv_format_string(ctx, "%s.0", text);
}

static const char *format_scalar(struct glspv_context *ctx, enum glspv_scalar scalar, uint64_t bits)
{
    if (scalar == GLSPV_BOOL)
        return bits ? "true" : "false";
    if (glspv_is_float(scalar))
        return format_float(ctx, scalar, bits);
    if (glspv_is_unsigned(scalar))
        return glspv_format_string(ctx, "%lluu", (unsigned long long)bits);
    uint32_t shift = 64 - glspv_get_scalar_bit_width(scalar);
    return glspv_format_string(ctx, "%lld", (long long)((int64_t)(bits << shift) >> shift));
}

// `*position` is the index in `scalars` of the value, and is advanced past it.
static void append_value(struct glspv_context *ctx, glspv_string *text,
                         const struct glspv_type *type, const uint64_t *scalars, uint32_t *position)
{
    if (type->kind == GLSPV_TYPE_SCALAR) {
        glspv_append_string(ctx, text, format_scalar(ctx, type->scalar, scalars[(*position)++]));
        return;
    }
    glspv_append_format(ctx, text, "%s(", glspv_get_type_name(ctx, type));
    bool is_composite = glspv_has_elements(type) || type->kind == GLSPV_TYPE_STRUCT;
    for (uint32_t i = 0; i < type->count || !is_composite; i++) {
        glspv_append_string(ctx, text, i ? ", " : "");
        if (*position >= MAX_LISTED_SCALARS || !is_composite) {
            glspv_append_string(ctx, text, "...");
            *position = MAX_LISTED_SCALARS;
            break;
        }
        append_value(ctx, text, glspv_get_element_type(type, i), scalars, position);
    }
    glspv_append_string(ctx, text, ")");
}

static void append_layout(struct glspv_context *ctx, glspv_string *text,
                          const struct glspv_qualifiers *qualifiers)
{
    const struct {
        const char *name;
        int32_t value;
    } items[] = {{"location", qualifiers->location},
                 {"component", qualifiers->component},
                 {"set", qualifiers->set},
                 {"binding", qualifiers->binding},
                 {"constant_id", qualifiers->constant_id}};
    bool is_open = false;
    for (size_t i = 0; i < GLSPV_COUNT(items); i++) {
        if (items[i].value == GLSPV_UNSET)
            continue;
        glspv_append_format(ctx, text, "%s%s = %d", is_open ? ", " : "layout(", items[i].name,
                            items[i].value);
        is_open = true;
    }
    glspv_append_string(ctx, text, is_open ? ") " : "");
}

static const char *format_aggregate(struct glspv_context *ctx,
                                    const struct glspv_index_symbol *symbol)
{
    const struct glspv_type *type = symbol->type;
    if (type && type->kind == GLSPV_TYPE_REFERENCE)
        type = type->element;
    if (!type || type->kind != GLSPV_TYPE_STRUCT)
        return symbol->name;
    glspv_string text = {};
    glspv_append_format(ctx, &text, "%s%s {\n", type->block ? "" : "struct ", symbol->name);
    for (uint32_t i = 0; i < type->count && i < MAX_LISTED_MEMBERS; i++)
        glspv_append_format(ctx, &text, "    %s;\n",
                            format_typed_name(ctx, type->members[i].type, type->members[i].name));
    glspv_append_string(ctx, &text, type->count > MAX_LISTED_MEMBERS ? "    ...\n}" : "}");
    return text.items;
}

const char *glspv_format_declaration(struct glspv_context *ctx,
                                     const struct glspv_index_symbol *symbol)
{
    if (symbol->macro_text)
        return symbol->macro_text;
    if (symbol->kind == GLSPV_NAME_TYPE || symbol->kind == GLSPV_NAME_BLOCK)
        return format_aggregate(ctx, symbol);
    const struct glspv_overload *overload = glspv_get_symbol_overload(ctx, symbol);
    if (overload || !symbol->type)
        return overload ? overload->label : symbol->name;
    glspv_string text = {};
    if (symbol->qualifiers && symbol->kind != GLSPV_NAME_MEMBER) {
        append_layout(ctx, &text, symbol->qualifiers);
        glspv_append_string(ctx, &text, format_storage_prefix(ctx, symbol->qualifiers));
    }
    if (!text.count && symbol->is_read_only)
        glspv_append_string(ctx, &text, "const ");
    glspv_append_string(ctx, &text, format_typed_name(ctx, symbol->type, symbol->name));
    if (symbol->value && symbol->value->kind == GLSPV_NODE_CONSTANT) {
        glspv_append_string(ctx, &text, " = ");
        append_value(ctx, &text, symbol->value->type, symbol->value->scalars, &(uint32_t){0});
    }
    return text.items;
}
