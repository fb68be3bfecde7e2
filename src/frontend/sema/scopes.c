// The symbol table (GLSL 4.60, 4.2). An identifier points to its innermost declaration, and popping
// a scope restores the shadowed declarations.
#include "frontend/indexer/indexer.h"
#include "frontend/sema/declarations/declarations.h"
#include "support/text.h"

void glspv_push_scope(struct glspv_sema *sema)
{
    sema->source.depth++;
}

void glspv_pop_scope(struct glspv_sema *sema)
{
    struct glspv_source_state *source = &sema->source;
    for (; source->symbols.count && GLSPV_LAST(source->symbols)->depth == source->depth;
         source->symbols.count--) {
        if (sema->analysis)
            glspv_analyze_local_symbol(sema, GLSPV_LAST(source->symbols));
        GLSPV_LAST(source->symbols)->identifier->symbol = GLSPV_LAST(source->symbols)->shadowed;
    }
    while (source->precisions.count && GLSPV_LAST(source->precisions).depth == source->depth)
        source->precisions.count--;
    source->depth--;
}

static bool has_gl_prefix(const struct glspv_identifier *identifier)
{
    return identifier->text[0] == 'g' && identifier->text[1] == 'l' && identifier->text[2] == '_';
}

// Returns true for reserved words that are not keywords in any version, or that drivers accept as
// names.
static bool is_strictly_reserved(const struct glspv_sema *sema, const struct glspv_token *name)
{
    static const struct {
        const char *text;
        int first, end, first_es, end_es;
    } reserved_words[] = {
        {"packed", 110, 140, 100, 300},         {"row_major", 130, 140, 0, 0},
        {"samplerBuffer", 130, 140, 0, 0},      {"isamplerBuffer", 130, 140, 0, 0},
        {"usamplerBuffer", 130, 140, 0, 0},     {"image1DShadow", 130, 420, 0, 0},
        {"image2DShadow", 130, 420, 0, 0},      {"image1DArrayShadow", 130, 420, 0, 0},
        {"image2DArrayShadow", 130, 420, 0, 0},
    };
    for (size_t i = 0; i < GLSPV_COUNT(reserved_words); i++)
        if (glspv_has_spelling(name, reserved_words[i].text))
            return glspv_is_version_at_least(sema, reserved_words[i].first,
                                             reserved_words[i].first_es) &&
                   !glspv_is_version_at_least(sema, reserved_words[i].end,
                                              reserved_words[i].end_es);
    return glspv_is_webgl_source(sema) &&
           glspv_starts_with(name->identifier->text + (*name->identifier->text == '_'), "webgl_");
}

// GLSL 4.60, 3.6 and 3.7.
bool glspv_check_declared_name(struct glspv_sema *sema, const struct glspv_token *name,
                               bool is_variable)
{
    const struct glspv_identifier *identifier = name->identifier;
    if ((identifier->keyword && glspv_is_version_at_least(sema, identifier->keyword->reserved,
                                                          identifier->keyword->reserved_es)) ||
        (glspv_is_strict(sema) && is_strictly_reserved(sema, name))) {
        glspv_report_error(sema, name, "'%s' is a reserved word", identifier->text);
        return false;
    }
    if (glspv_is_extension_enabled(sema, EXT_spirv_intrinsics))
        return true;
    if (has_gl_prefix(identifier) && (is_variable || glspv_is_strict(sema))) {
        glspv_report_error(sema, name,
                           "cannot declare '%s': names that begin with 'gl_' are reserved",
                           identifier->text);
        return false;
    }
    if (identifier->flags & GLSPV_IDENTIFIER_DOUBLE_UNDERSCORE &&
        !sema->diagnostics.suppress_errors && !glspv_is_webgl_source(sema))
        glspv_report_warning(sema, name, "'%s': names that contain '__' are reserved",
                             identifier->text);
    return true;
}

struct glspv_overload_set *glspv_get_overload_set(struct glspv_sema *sema,
                                                  struct glspv_identifier *name)
{
    if (!name->overload_set) {
        name->overload_set = GLSPV_NEW(sema->ctx, struct glspv_overload_set, 1);
        name->overload_set->builtins = glspv_find_functions(sema->ctx, name->text);
    }
    return name->overload_set;
}

// Only GLSL 1.10 has a separate name space for functions, which also contains the constructors.
static void check_against_functions(struct glspv_sema *sema, const struct glspv_token *name,
                                    bool is_type)
{
    const struct glspv_overload_set *overload_set = name->identifier->overload_set;
    if (overload_set && overload_set->overloads.count &&
        (glspv_is_version_at_least(sema, 120, 100) || (is_type && glspv_is_strict(sema)))) {
        glspv_report_error(sema, name, "'%s' is already the name of a function",
                           name->identifier->text);
        glspv_report_note(sema, &overload_set->overloads.items[0]->function.loc,
                          "the function is declared here");
    } else if (glspv_is_version_at_least(sema, 0, 300) && !glspv_uses_rule_set(sema, FOR_OPENGL) &&
               glspv_can_call_builtin(
                   sema, name->identifier)) { // ANGLE and Mesa let it hide the function
        glspv_report_error(sema, name, "'%s' is already the name of a built-in function",
                           name->identifier->text);
    }
}

struct glspv_symbol *glspv_declare_symbol(struct glspv_sema *sema, const struct glspv_token *name,
                                          enum glspv_symbol_kind kind)
{
    struct glspv_identifier *identifier = name->identifier;
    struct glspv_symbol *previous = identifier->symbol;
    glspv_check_declared_name(sema, name, kind != GLSPV_SYMBOL_TYPE);
    if (previous && previous->loc_token && previous->depth == sema->source.depth &&
        !(previous->kind == GLSPV_SYMBOL_BLOCK && kind == GLSPV_SYMBOL_BLOCK)) {
        struct glspv_loc first = glspv_get_source_location(sema, previous->loc_token);
        glspv_report_error(sema, name, "redefinition of '%s'", identifier->text);
        glspv_report_note(sema, &first, "the first declaration is here");
    } else if (!sema->source.depth) {
        check_against_functions(sema, name, kind == GLSPV_SYMBOL_TYPE);
    }
    struct glspv_symbol *symbol = GLSPV_NEW(sema->ctx, struct glspv_symbol, 1);
    symbol->kind = kind;
    symbol->depth = sema->source.depth;
    symbol->identifier = identifier;
    symbol->shadowed = previous;
    symbol->loc_token = name;
    identifier->symbol = symbol;
    GLSPV_PUSH(sema->ctx, sema->source.symbols, symbol);
    glspv_index_token(sema->ctx, GLSPV_INDEX_DECLARATION, name, symbol);
    return symbol;
}

struct glspv_symbol *glspv_look_up_symbol(struct glspv_sema *sema, const struct glspv_token *name)
{
    struct glspv_identifier *identifier = name->identifier;
    struct glspv_symbol *symbol = !identifier->symbol && has_gl_prefix(identifier)
                                      ? glspv_declare_builtin_symbol(sema, name)
                                      : identifier->symbol;
    glspv_index_token(sema->ctx, GLSPV_INDEX_USE, name, symbol);
    return symbol;
}

struct glspv_variable_decl *glspv_create_variable_decl(struct glspv_sema *sema, const char *name,
                                                       const struct glspv_type *type,
                                                       const struct glspv_qualifiers *qualifiers)
{
    struct glspv_variable_decl *object = GLSPV_NEW(sema->ctx, struct glspv_variable_decl, 1);
    object->variable.name = name;
    object->variable.type = type;
    object->variable.qualifiers = *qualifiers;
    object->variable.index = sema->unit->variable_count++;
    object->source_number = sema->source.number;
    return object;
}

void glspv_register_global(struct glspv_sema *sema, struct glspv_variable_decl *object)
{
    if (!object->registered)
        GLSPV_PUSH(sema->ctx, sema->unit->globals, &object->variable);
    object->registered = true;
}
