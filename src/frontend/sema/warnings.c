// The named warnings about declarations. They need scopes and constants, which the tree lacks.
#include "frontend/sema/sema.h"

static bool is_value_symbol(const struct glspv_symbol *symbol)
{
    return symbol->loc_token && symbol->kind < GLSPV_SYMBOL_TYPE;
}

// A parameter is often named after the global that callers pass to it.
static void check_shadowing(struct glspv_sema *sema, const struct glspv_symbol *symbol,
                            const struct glspv_loc *loc)
{
    const struct glspv_symbol *outer = symbol->shadowed;
    if (!outer || !is_value_symbol(outer) || outer->depth == symbol->depth)
        return;
    struct glspv_loc outer_loc = glspv_get_source_location(sema, outer->loc_token);
    glspv_add_finding_note(glspv_add_finding(sema->analysis, GLSPV_WARNING_SHADOW, loc,
                                             "declaration of '%s' shadows %s",
                                             symbol->identifier->text,
                                             outer->depth ? "a local variable or a parameter"
                                                          : "a global declaration"),
                           &outer_loc, "the shadowed declaration is here");
}

void glspv_analyze_local_symbol(struct glspv_sema *sema, const struct glspv_symbol *symbol)
{
    // Error recovery may have skipped a use.
    if (!sema->function.decl || sema->function.has_error || !is_value_symbol(symbol) ||
        (symbol->kind == GLSPV_SYMBOL_VARIABLE &&
         symbol->object->variable.qualifiers.storage == GLSPV_STORAGE_PARAMETER))
        return;
    struct glspv_loc loc = glspv_get_source_location(sema, symbol->loc_token);
    check_shadowing(sema, symbol, &loc);
    if (!symbol->is_referenced)
        glspv_add_finding(sema->analysis, GLSPV_WARNING_UNUSED_VARIABLE, &loc,
                          "unused variable '%s'", symbol->identifier->text);
}
