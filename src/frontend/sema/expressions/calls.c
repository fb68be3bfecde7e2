// Overload resolution (GLSL 4.60, 6.1) and argument checks.
#include "frontend/indexer/indexer.h"
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/extensions/bindless.h"
#include "frontend/sema/extensions/extensions.h"
#include "support/text.h"

enum { MAX_CANDIDATE_NOTES = 8 };

// A user-defined function, or a signature of a built-in function.
struct candidate {
    struct glspv_function_decl *overload;
    uint32_t signature; // index in glspv_sema's `signatures`
};

typedef GLSPV_LIST(struct candidate) candidate_list;

struct call {
    struct glspv_sema *sema;
    const struct glspv_token *name;
    const struct glspv_overload_set *callable;
    struct glspv_node **arguments;
    uint32_t count;
};

static const struct glspv_signature *get_signature(const struct call *call,
                                                   struct candidate candidate)
{
    return &call->sema->signatures.items[candidate.signature];
}

static uint32_t get_parameter_count(const struct call *call, struct candidate candidate)
{
    return candidate.overload ? candidate.overload->function.parameter_count
                              : get_signature(call, candidate)->count;
}

static const struct glspv_type *get_parameter_type(const struct call *call,
                                                   struct candidate candidate, uint32_t index)
{
    return candidate.overload ? candidate.overload->function.parameters[index]->type
                              : get_signature(call, candidate)->parameters[index];
}

// Returns GLSPV_IN, GLSPV_OUT or both. A parameter passed by reference counts as both.
static uint32_t get_parameter_direction(const struct call *call, struct candidate candidate,
                                        uint32_t index)
{
    if (candidate.overload)
        return candidate.overload->function.parameters[index]->qualifiers.flags &
               (GLSPV_IN | GLSPV_OUT);
    uint32_t passing = get_signature(call, candidate)->passing[index];
    return passing & (GLSPV_PASS_INOUT | GLSPV_PASS_MEMORY) ? GLSPV_IN | GLSPV_OUT
           : passing & GLSPV_PASS_OUT                       ? GLSPV_OUT
                                                            : GLSPV_IN;
}

static bool is_viable_candidate(const struct call *call, struct candidate candidate, bool exactly)
{
    uint32_t count = get_parameter_count(call, candidate);
    if (count != call->count && (candidate.overload || !get_signature(call, candidate)->variadic))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const struct glspv_type *actual = call->arguments[i]->type,
                                *expected = get_parameter_type(call, candidate, i);
        if (glspv_are_types_identical(actual, expected))
            continue;
        uint32_t direction_flags = get_parameter_direction(call, candidate, i);
        if (exactly ||
            (!candidate.overload &&
             get_signature(call, candidate)->passing[i] & GLSPV_PASS_EXACT) ||
            (direction_flags & GLSPV_IN &&
             !glspv_is_implicitly_convertible(call->sema, actual, expected)) ||
            (direction_flags & GLSPV_OUT &&
             !glspv_is_implicitly_convertible(call->sema, expected, actual)))
            return false;
    }
    return true;
}

// Returns true if some argument has a better conversion for candidate `a` than for `b`.
static bool has_better_conversion(const struct call *call, struct candidate a, struct candidate b)
{
    for (uint32_t i = 0; i < call->count; i++)
        if (glspv_is_better_conversion(call->sema, call->arguments[i]->type,
                                       get_parameter_type(call, a, i),
                                       get_parameter_type(call, b, i)))
            return true;
    return false;
}

static bool is_better_candidate(const struct call *call, struct candidate a, struct candidate b)
{
    return has_better_conversion(call, a, b) && !has_better_conversion(call, b, a);
}

// The candidate that is better than all others, or NULL.
static const struct candidate *find_best_candidate(const struct call *call, candidate_list viable)
{
    const struct candidate *best = viable.items;
    for (uint32_t i = 1; i < viable.count; i++)
        if (is_better_candidate(call, viable.items[i], *best))
            best = &viable.items[i];
    for (uint32_t i = 0; i < viable.count; i++)
        if (&viable.items[i] != best && !is_better_candidate(call, *best, viable.items[i]))
            return nullptr;
    return best;
}

static const char *format_signature(const struct call *call, const struct candidate *candidate)
{
    struct glspv_context *ctx = call->sema->ctx;
    glspv_string text = {};
    glspv_append_format(ctx, &text, "%s(", call->name->identifier->text);
    for (uint32_t i = 0; i < (candidate ? get_parameter_count(call, *candidate) : call->count);
         i++) {
        uint32_t direction_flags =
            candidate ? get_parameter_direction(call, *candidate, i) : GLSPV_IN;
        glspv_append_format(ctx, &text, "%s%s%s", i ? ", " : "",
                            direction_flags == GLSPV_IN    ? ""
                            : direction_flags == GLSPV_OUT ? "out "
                                                           : "inout ",
                            glspv_get_type_name(ctx, candidate
                                                         ? get_parameter_type(call, *candidate, i)
                                                         : call->arguments[i]->type));
    }
    glspv_append_string(ctx, &text, ")");
    return text.items;
}

static struct glspv_node *report_with_candidates(const struct call *call, const char *error_reason,
                                                 candidate_list candidates)
{
    struct glspv_sema *sema = call->sema;
    if (sema->diagnostics.suppress_errors)
        return glspv_build_error_node(sema);
    struct glspv_node *error = glspv_report_error(sema, call->name, "%s '%s'", error_reason,
                                                  format_signature(call, nullptr));
    struct glspv_loc call_loc = glspv_get_source_location(sema, call->name);
    call_loc.column = call_loc.line = 0;
    for (uint32_t i = 0; i < candidates.count && i < MAX_CANDIDATE_NOTES; i++) {
        const struct candidate *candidate = &candidates.items[i];
        glspv_report_note(sema,
                          candidate->overload ? &candidate->overload->function.loc : &call_loc,
                          "candidate: %s%s", candidate->overload ? "" : "built-in ",
                          format_signature(call, candidate));
    }
    return error;
}

// A parameter may add memory qualifiers, and may remove only `restrict` (GLSL 4.60, 4.10).
static void check_image_argument(const struct call *call, const struct glspv_node *argument,
                                 const struct glspv_variable *parameter)
{
    uint32_t dropped_flags = glspv_get_access_flags(argument) & ~parameter->qualifiers.flags &
                             GLSPV_MEMORY_QUALIFIERS &
                             ~(uint32_t)(GLSPV_RESTRICT | GLSPV_NONPRIVATE);
    bool is_bindless = glspv_is_bindless_enabled(call->sema);
    // A sampler has only the qualifiers of the buffer that holds its handle. An `inout` handle is
    // copied as by an assignment.
    if (is_bindless && (!glspv_is_bindless_image(call->sema, argument->type) ||
                        parameter->qualifiers.flags & GLSPV_OUT))
        dropped_flags = 0;
    const char *actual = glspv_get_innermost_type(argument->type)->image.format;
    const char *expected = glspv_get_innermost_type(parameter->type)->image.format;
    while (argument->op == GLSPV_OP_NONUNIFORM)
        argument = argument->operands->operand;
    if (argument->kind == GLSPV_NODE_CONSTRUCT && !is_bindless)
        glspv_report_error(
            call->sema, call->name,
            "a sampler constructor can only be an argument of a built-in function, not of '%s'",
            call->name->identifier->text);
    else if (dropped_flags)
        glspv_report_error(call->sema, call->name,
                           "parameter '%s' would drop a memory qualifier of its argument",
                           parameter->name);
    else if (actual && expected && strcmp(actual, expected) != 0)
        glspv_report_error(call->sema, call->name,
                           "parameter '%s' has the format '%s', and its argument '%s'",
                           parameter->name, expected, actual);
}

static bool check_argument(const struct call *call, uint32_t index,
                           const struct glspv_variable *parameter)
{
    struct glspv_sema *sema = call->sema;
    struct glspv_node **argument = &call->arguments[index];
    uint32_t flags = parameter->qualifiers.flags;
    if (glspv_is_opaque(parameter->type)) {
        enum glspv_type_kind kind = glspv_get_innermost_type(parameter->type)->kind;
        if (kind == GLSPV_TYPE_IMAGE || kind == GLSPV_TYPE_TENSOR)
            check_image_argument(call, *argument, parameter);
        return !(flags & GLSPV_OUT) || !glspv_accept_handles(sema, parameter->type) ||
               glspv_check_writable(sema, call->name, *argument);
    }
    if (!(flags & GLSPV_OUT))
        return !glspv_is_error_node(*argument = glspv_build_argument_conversion(
                                        sema, call->name, *argument, parameter->type));
    return glspv_check_writable(sema, call->name, *argument) &&
           (!(flags & GLSPV_IN) || glspv_check_readable_leniently(sema, call->name, *argument));
}

static struct glspv_node *build_intrinsic_call(const struct call *call,
                                               const struct glspv_function_decl *overload)
{
    const struct glspv_intrinsic *instruction = overload->instruction;
    for (uint32_t i = 0; i < call->count; i++) {
        const struct glspv_variable *parameter = overload->function.parameters[i];
        const struct glspv_node *argument = call->arguments[i];
        if (instruction->forms[i] != GLSPV_OPERAND_POINTER && !check_argument(call, i, parameter))
            return glspv_build_error_node(call->sema);
        if (instruction->forms[i] == GLSPV_OPERAND_LITERAL && argument->kind != GLSPV_NODE_CONSTANT)
            return glspv_report_error(call->sema, call->name,
                                      "argument %u of '%s' must be a constant", i + 1,
                                      call->name->identifier->text);
    }
    struct glspv_node *node =
        glspv_build_operation(call->sema, call->name, GLSPV_OP_INTRINSIC, overload->function.result,
                              call->arguments, call->count);
    node->intrinsic = instruction;
    return node;
}

static struct glspv_node *build_resolved_call(const struct call *call, struct candidate chosen)
{
    struct glspv_sema *sema = call->sema;
    if (chosen.overload)
        glspv_index_token(sema->ctx, GLSPV_INDEX_CALL, call->name, &chosen.overload->function);
    else
        glspv_index_token(sema->ctx, GLSPV_INDEX_BUILTIN_CALL, call->name,
                          get_signature(call, chosen));
    if (!chosen.overload)
        return glspv_build_builtin_call(sema, call->name, get_signature(call, chosen),
                                        call->arguments, call->count);
    if (chosen.overload->instruction)
        return build_intrinsic_call(call, chosen.overload);
    struct glspv_function *function = &chosen.overload->function;
    for (uint32_t i = 0; i < call->count; i++)
        if (!check_argument(call, i, function->parameters[i]))
            return glspv_build_error_node(sema);
    if (function->result == &glspv_error_type)
        return glspv_build_error_node(sema);
    struct glspv_node *node = glspv_build_node(sema, call->name, GLSPV_NODE_CALL, function->result,
                                               call->arguments, call->count);
    node->function = function;
    node->precision = function->precision;
    struct glspv_function_decl *caller =
        sema->function.decl ? sema->function.decl : &sema->declarations.initializer_caller;
    GLSPV_PUSH(sema->ctx, caller->calls, node);
    return node;
}

// Returns the first availability condition of `signature` that the shader doesn't meet, or NULL.
static const struct glspv_availability *
find_unmet_requirement(const struct glspv_sema *sema, const struct glspv_signature *signature)
{
    const struct glspv_availability *conditions[] = {&signature->info->availability,
                                                     signature->extra_requirements[0],
                                                     signature->extra_requirements[1]};
    for (size_t i = 0; i < GLSPV_COUNT(conditions); i++)
        if (conditions[i] && !glspv_is_available(&sema->source.dialect, conditions[i]))
            return conditions[i];
    return nullptr;
}

static bool find_exact_builtin(const struct call *call, struct candidate *found)
{
    struct glspv_sema *sema = call->sema;
    for (uint32_t i = 0; i < call->callable->builtins.count; i++) {
        sema->signatures.count = 0;
        glspv_add_signatures(sema->ctx, &call->callable->builtins.first[i], call->arguments,
                             call->count, true, &sema->signatures);
        for (found->signature = 0; found->signature < sema->signatures.count; found->signature++)
            if (is_viable_candidate(call, *found, true) &&
                !find_unmet_requirement(sema, get_signature(call, *found)))
                return true;
    }
    return false;
}

static candidate_list collect_user_candidates(const struct call *call, bool only_viable)
{
    candidate_list list = {};
    glspv_overload_list overloads =
        only_viable
            ? glspv_find_convertible_overloads(call->sema, call->name, call->arguments, call->count)
            : call->callable->overloads;
    for (uint32_t i = 0; i < overloads.count && (only_viable || i < MAX_CANDIDATE_NOTES); i++) {
        struct candidate candidate = {overloads.items[i], 0};
        if (!only_viable || is_viable_candidate(call, candidate, false))
            GLSPV_PUSH(call->sema->ctx, list, candidate);
    }
    return list;
}

// Collects candidates from glspv_sema's `signatures`.
static candidate_list collect_builtin_candidates(const struct call *call, bool only_viable)
{
    candidate_list list = {};
    for (struct candidate candidate = {}; candidate.signature < call->sema->signatures.count;
         candidate.signature++)
        if (!find_unmet_requirement(call->sema, get_signature(call, candidate)) &&
            (!only_viable || is_viable_candidate(call, candidate, false)))
            GLSPV_PUSH(call->sema->ctx, list, candidate);
    return list;
}

static struct glspv_node *report_resolution_failure(const struct call *call)
{
    struct glspv_sema *sema = call->sema;
    const struct glspv_function_entries *entries = &call->callable->builtins;
    const char *name = call->name->identifier->text;
    if (call->callable->overloads.count)
        return report_with_candidates(call, "no matching function for call to",
                                      collect_user_candidates(call, false));
    if (!entries->count && glspv_is_yuv_function(sema, call->name))
        return glspv_build_yuv_call(sema, call->name, call->arguments, call->count);
    if (!entries->count)
        return glspv_report_unknown_name(sema, call->name, "call to undeclared function", nullptr);
    if (!glspv_is_builtin_function_name(sema, call->name->identifier)) {
        glspv_require_availability(sema, call->name, &entries->first->availability, name);
        return glspv_build_error_node(sema);
    }
    for (struct candidate candidate = {}; candidate.signature < sema->signatures.count;
         candidate.signature++) {
        if (is_viable_candidate(call, candidate, true)) {
            glspv_require_availability(sema, call->name,
                                       find_unmet_requirement(sema, get_signature(call, candidate)),
                                       format_signature(call, nullptr));
            return glspv_build_error_node(sema);
        }
    }
    return report_with_candidates(call, "no matching function for call to",
                                  collect_builtin_candidates(call, false));
}

static struct glspv_node *resolve_with_conversions(const struct call *call)
{
    struct glspv_sema *sema = call->sema;
    candidate_list viable = collect_user_candidates(call, true);
    sema->signatures.count = 0;
    for (uint32_t i = 0; i < call->callable->builtins.count; i++)
        glspv_add_signatures(sema->ctx, &call->callable->builtins.first[i], call->arguments,
                             call->count, false, &sema->signatures);
    bool builtin = !viable.count;
    if (builtin)
        viable = collect_builtin_candidates(call, true);
    if (!viable.count)
        return report_resolution_failure(call);
    bool ranked = builtin || glspv_has_feature(sema, GLSPV_RANKED_OVERLOADS) ||
                  glspv_has_feature(sema, GLSPV_EXPLICIT_CONVERSIONS);
    const struct candidate *best =
        viable.count == 1 || ranked ? find_best_candidate(call, viable) : nullptr;
    return best ? build_resolved_call(call, *best)
                : report_with_candidates(call, "ambiguous call to", viable);
}

struct glspv_node *glspv_build_call(struct glspv_sema *sema, const struct glspv_token *name,
                                    struct glspv_node **arguments, uint32_t count)
{
    struct call call = {sema, name, glspv_get_overload_set(sema, name->identifier), arguments,
                        count};
    // GLSL 1.20, 4.2: a user-defined function hides all built-in functions with its name.
    struct glspv_overload_set user_overloads;
    if (call.callable->overloads.count && glspv_is_strict_desktop_before(sema, 130)) {
        user_overloads = (struct glspv_overload_set){.overloads = call.callable->overloads};
        call.callable = &user_overloads;
    }
    for (uint32_t i = 0; i < count; i++)
        if (glspv_is_error_node(arguments[i]))
            return arguments[i];
    if (name->identifier->symbol && glspv_is_version_at_least(sema, 120, 100) &&
        (name->identifier->symbol->kind != GLSPV_SYMBOL_BLOCK ||
         glspv_uses_rule_set(sema, FOR_SPIRV)))
        return glspv_report_error(sema, name, "'%s' is not a function here",
                                  name->identifier->text);
    if (count && glspv_uses_rule_set(sema, FOR_RELAXED_VULKAN))
        glspv_retype_as_atomic_counter(sema, name, arguments[0]);
    struct candidate exact = {
        call.callable->overloads.count
            ? glspv_find_exact_overload(sema, name->identifier, arguments, count)
            : nullptr,
        0};
    if (exact.overload || find_exact_builtin(&call, &exact))
        return build_resolved_call(&call, exact);
    return resolve_with_conversions(&call);
}

bool glspv_is_builtin_function_name(struct glspv_sema *sema, struct glspv_identifier *name)
{
    const struct glspv_function_entries *entries = &glspv_get_overload_set(sema, name)->builtins;
    for (uint32_t i = 0; i < entries->count; i++)
        if (glspv_is_available(&sema->source.dialect, &entries->first[i].availability))
            return true;
    return false;
}

bool glspv_can_call_builtin(struct glspv_sema *sema, struct glspv_identifier *name)
{
    const struct glspv_function_entries *entries = &glspv_get_overload_set(sema, name)->builtins;
    for (uint32_t i = 0; i < entries->count; i++) {
        const struct glspv_function_info *info = &entries->first[i];
        bool has_types = !info->scalars;
        for (int scalar = 0; !has_types && scalar < GLSPV_SCALAR_COUNT; scalar++)
            has_types = info->scalars >> scalar & 1 && glspv_has_arithmetic(sema, scalar);
        if (has_types && glspv_is_available(&sema->source.dialect, &info->availability))
            return true;
    }
    return false;
}

struct glspv_node *glspv_build_subroutine_call(struct glspv_sema *sema,
                                               const struct glspv_token *name,
                                               const struct glspv_subroutine_type *type,
                                               struct glspv_node **arguments, uint32_t count)
{
    struct call call = {sema, name, nullptr, arguments + 1, count - 1};
    struct candidate prototype = {type->prototype, 0};
    for (uint32_t i = 0; i < count; i++)
        if (glspv_is_error_node(arguments[i]))
            return arguments[i];
    if (!is_viable_candidate(&call, prototype, false))
        return report_with_candidates(&call, "no matching function for call to",
                                      (candidate_list){.items = &prototype, .count = 1});
    return build_resolved_call(&(struct call){sema, name, nullptr, arguments, count},
                               (struct candidate){type->dispatcher, 0});
}
