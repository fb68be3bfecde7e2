// Valid combinations and order of qualifiers (GLSL 4.60, 4.3 to 4.12).
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/extensions/extensions.h"

#define KIND(name) (1U << GLSPV_KEYWORD_##name)

enum {
    ORDERED_KINDS = KIND(PRECISE) | KIND(INVARIANT) | KIND(INTERPOLATION) | KIND(AUXILIARY) |
                    KIND(CONST) | KIND(ATTRIBUTE) | KIND(VARYING) | KIND(DIRECTION) |
                    KIND(STORAGE) | KIND(PRECISION),
    STORAGE_KINDS = KIND(CONST) | KIND(ATTRIBUTE) | KIND(VARYING) | KIND(DIRECTION) | KIND(STORAGE),
};

// The valid pairs of storage qualifiers are `const in`, `in out`, and GL_EXT_gpu_shader4's `varying
// out`.
static bool can_combine_storage(const struct glspv_sema *sema,
                                const struct glspv_specifiers *specifiers,
                                const struct glspv_keyword *keyword)
{
    uint32_t kinds = (specifiers->keyword_kinds | 1U << keyword->kind) & STORAGE_KINDS;
    uint32_t existing = specifiers->qualifiers.flags & (GLSPV_IN | GLSPV_OUT);
    uint32_t added = keyword->kind == GLSPV_KEYWORD_DIRECTION ? keyword->value : 0;
    if (kinds == KIND(DIRECTION))
        return !(existing & added) && !glspv_is_strict(sema);
    if (glspv_has_keyword_kind(specifiers, keyword->kind))
        return false;
    return (kinds == (KIND(CONST) | KIND(DIRECTION)) && (existing | added) == GLSPV_IN) ||
           (kinds == (KIND(VARYING) | KIND(DIRECTION)) &&
            ((added == GLSPV_OUT && glspv_is_extension_enabled(sema, EXT_gpu_shader4)) ||
             (added && glspv_is_geometry_shader4(sema))));
}

// GL_EXT_gpu_shader4 has `centroid noperspective` as well as the reverse.
static uint32_t get_ordered_kinds(const struct glspv_sema *sema)
{
    return ORDERED_KINDS &
           ~(glspv_is_extension_enabled(sema, EXT_gpu_shader4) ? KIND(AUXILIARY) : 0);
}

void glspv_add_qualifier(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                         const struct glspv_token *token)
{
    const struct glspv_keyword *keyword = token->identifier->keyword;
    struct glspv_qualifiers *qualifiers = &specifiers->qualifiers;
    uint32_t kind = 1U << keyword->kind, earlier = specifiers->keyword_kinds;
    bool conflicts =
        kind & STORAGE_KINDS
            ? earlier & STORAGE_KINDS && !can_combine_storage(sema, specifiers, keyword)
        : kind == KIND(FLAG)
            ? qualifiers->flags & keyword->value ||
                  (qualifiers->flags & GLSPV_ANY_COHERENT && keyword->value & GLSPV_ANY_COHERENT)
            : earlier & kind;
    if (conflicts)
        glspv_report_error(sema, token, "'%s' conflicts with an earlier qualifier", keyword->text);
    else if (kind & ORDERED_KINDS && (earlier & get_ordered_kinds(sema)) >> keyword->kind > 1)
        glspv_require_feature(sema, token, GLSPV_ANY_QUALIFIER_ORDER);
    if (kind == KIND(AUXILIARY) && keyword->value == GLSPV_CENTROID &&
        glspv_is_strict_desktop_before(sema, 120) &&
        !glspv_is_extension_enabled(sema, EXT_gpu_shader4))
        glspv_report_error(sema, token, "'centroid' needs '#version 120'");
    if (kind & (KIND(ATTRIBUTE) | KIND(VARYING)) && glspv_is_version_at_least(sema, 130, 0) &&
        !sema->source.dialect.compatibility && glspv_uses_rule_set(sema, FOR_SPIRV))
        glspv_report_warning(sema, token, "'%s' is deprecated since version 130", keyword->text);

    specifiers->keyword_kinds |= kind;
    if (keyword->kind == GLSPV_KEYWORD_STORAGE)
        qualifiers->storage = keyword->value;
    else if (keyword->kind == GLSPV_KEYWORD_PRECISION)
        qualifiers->precision = keyword->value;
    else
        qualifiers->flags |= keyword->value;
    sema->stage.has_read_restrictions |=
        (qualifiers->flags & (GLSPV_WRITEONLY | GLSPV_EXPLICIT_INTERPOLATION)) != 0;
}

void glspv_resolve_global_storage(struct glspv_sema *sema, struct glspv_specifiers *specifiers)
{
    struct glspv_qualifiers *qualifiers = &specifiers->qualifiers;
    uint32_t direction = qualifiers->flags & (GLSPV_IN | GLSPV_OUT);
    qualifiers->flags &= ~direction;
    if (direction && glspv_has_keyword_kind(specifiers, GLSPV_KEYWORD_CONST))
        glspv_report_error(sema, specifiers->loc_token, "an input can't be 'const'");
    if (direction == (GLSPV_IN | GLSPV_OUT) &&
        glspv_require_feature(sema, specifiers->loc_token, GLSPV_FETCHED_OUTPUTS))
        qualifiers->flags |= GLSPV_IN;
    else if (direction)
        glspv_require_feature(sema, specifiers->loc_token, GLSPV_GLOBAL_IN_AND_OUT);
    else if (glspv_has_keyword_kind(specifiers, GLSPV_KEYWORD_VARYING))
        direction = glspv_is_stage_in(sema, VERT) ? GLSPV_OUT : GLSPV_IN;
    else if (glspv_has_keyword_kind(specifiers, GLSPV_KEYWORD_ATTRIBUTE))
        direction = GLSPV_IN;
    if (direction)
        qualifiers->storage = direction == GLSPV_IN ? GLSPV_STORAGE_INPUT : GLSPV_STORAGE_OUTPUT;
    else if (qualifiers->storage == GLSPV_STORAGE_LOCAL)
        qualifiers->storage = GLSPV_STORAGE_GLOBAL;
}

void glspv_check_allowed_qualifiers(struct glspv_sema *sema,
                                    const struct glspv_specifiers *specifiers, uint32_t kinds,
                                    uint32_t flags, const char *context_name)
{
    if (!(specifiers->keyword_kinds & ~kinds) &&
        (!glspv_has_keyword_kind(specifiers, GLSPV_KEYWORD_FLAG) ||
         !(specifiers->qualifiers.flags & ~(flags | GLSPV_IN | GLSPV_OUT | GLSPV_PRECISE))))
        return;
    for (const struct glspv_token *token = specifiers->loc_token;
         token->identifier->kind != GLSPV_TOKEN_END; token++) {
        const struct glspv_keyword *keyword = token->identifier->keyword;
        if (!keyword || !glspv_has_keyword_kind(specifiers, keyword->kind))
            continue;
        if (!(kinds >> keyword->kind & 1) ||
            (keyword->kind == GLSPV_KEYWORD_FLAG && !(keyword->value & flags))) {
            glspv_report_error(sema, token, "%s can't have the qualifier '%s'", context_name,
                               keyword->text);
            return;
        }
    }
}

// GLSL 4.60, 4.8.1. Before 4.20 and ES 3.00, an input repeats the qualifier of its output.
void glspv_check_invariant(struct glspv_sema *sema, const struct glspv_token *loc_token,
                           enum glspv_storage storage)
{
    bool repeats = storage == GLSPV_STORAGE_INPUT && !glspv_is_version_at_least(sema, 420, 300) &&
                   !glspv_is_stage_in(sema, VERT);
    if (storage != GLSPV_STORAGE_OUTPUT && !repeats)
        glspv_report_error(sema, loc_token, "'%s' is not an output and can't be 'invariant'",
                           loc_token->identifier->text);
}

void glspv_requalify_variable(struct glspv_sema *sema, const struct glspv_specifiers *specifiers,
                              const struct glspv_token *name)
{
    const struct glspv_symbol *symbol = glspv_look_up_symbol(sema, name);
    uint32_t flags = specifiers->qualifiers.flags;
    if (symbol && symbol->kind == GLSPV_SYMBOL_CONSTANT && !symbol->loc_token &&
        specifiers->layouts.count) {
        if (glspv_require_availability(sema, name, symbol->availability, name->identifier->text))
            glspv_specialize_builtin_constant(sema, specifiers, name, symbol->value);
        return;
    }
    if (!symbol || (symbol->kind != GLSPV_SYMBOL_VARIABLE && symbol->kind != GLSPV_SYMBOL_MEMBER)) {
        glspv_report_unknown_name(sema, name,
                                  flags & (GLSPV_INVARIANT | GLSPV_PRECISE) ? "no variable named"
                                                                            : "unknown type name",
                                  nullptr);
        return;
    }
    if (symbol->availability &&
        !glspv_require_availability(sema, name, symbol->availability, name->identifier->text))
        return;
    glspv_check_allowed_qualifiers(sema, specifiers, KIND(INVARIANT) | KIND(PRECISE), 0,
                                   "a variable that is already declared");
    struct glspv_variable_decl *object = symbol->object;
    struct glspv_qualifiers *qualifiers = &object->variable.qualifiers;
    bool used = object->used && object->source_number == sema->source.number;
    if (flags & GLSPV_INVARIANT)
        glspv_check_invariant(sema, name, qualifiers->storage);
    if (flags & GLSPV_INVARIANT && qualifiers->builtin == GLSPV_BUILTIN_FRONT_FACING &&
        glspv_is_es(sema))
        glspv_report_strict_error(sema, name,
                                  "'gl_FrontFacing' can't be 'invariant'"); // ESSL 1.00, 4.6.4
    if (flags & GLSPV_INVARIANT && sema->source.depth)
        glspv_report_error(sema, name, "'invariant %s' must be declared at global scope",
                           name->identifier->text);
    if (symbol->kind == GLSPV_SYMBOL_MEMBER) {
        used &= object->block && object->block->used >> symbol->member & 1;
        qualifiers = &object->variable.type->members[symbol->member].qualifiers;
    }
    if (used &&
        (qualifiers->storage == GLSPV_STORAGE_INPUT || qualifiers->storage == GLSPV_STORAGE_OUTPUT))
        glspv_report_error(sema, name, "'%s' can't be requalified after it has been used",
                           name->identifier->text);
    qualifiers->flags |= flags & (GLSPV_INVARIANT | GLSPV_PRECISE);
    if (object->builtin_info || object->block)
        glspv_register_global(sema, object);
    else if (flags & GLSPV_INVARIANT)
        object->restated_in = sema->source.number;
}
