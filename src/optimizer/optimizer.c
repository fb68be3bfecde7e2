// The order of the passes.
#include "optimizer/optimizer.h"
#include "optimizer/passes.h"

// Each level of nested aggregates and each level of nested unrolled loops takes one round.
enum { MAX_ROUNDS = 10 };

static bool expand_converting_loads(struct glspv_optimizer *optimizer,
                                    struct glspv_spirv_function *function)
{
    return glspv_expand_converting_loads(optimizer->builder, function);
}

static const struct optimizer_pass {
    const char *name;
    glspv_module_pass *run_on_module; // or
    glspv_function_pass *run_on_function;
    bool repeats; // with its neighbors that do, until none of them changes the function
} passes[] = {
    {"inline", .run_on_module = glspv_inline_functions},
    {"localize", .run_on_module = glspv_localize_globals},
    {"propagate-copies", .run_on_function = glspv_propagate_copies},
    {"expand-loads", .run_on_function = expand_converting_loads},
    {"split", .run_on_function = glspv_split_aggregates, .repeats = true},
    {"promote", .run_on_function = glspv_promote_variables, .repeats = true},
    {"fold", .run_on_function = glspv_fold_function, .repeats = true},
    {"unroll", .run_on_function = glspv_unroll_loops, .repeats = true},
    {"forward", .run_on_function = glspv_forward_loads, .repeats = true},
    {"dead-code", .run_on_module = glspv_remove_dead_code},
    {"simplify-flow", .run_on_function = glspv_simplify_control_flow},
    {"copy-booleans", .run_on_function = glspv_copy_invariant_booleans},
};

static bool run_on_function(struct glspv_optimizer *optimizer, const struct optimizer_pass *pass,
                            struct glspv_spirv_function *function)
{
    bool has_changed = pass->run_on_function(optimizer, function);
    glspv_verify_function(optimizer->builder, function);
    return has_changed;
}

static void run_pass(struct glspv_optimizer *optimizer, const struct optimizer_pass *pass)
{
    if (pass->run_on_module)
        pass->run_on_module(optimizer);
    for (uint32_t i = 0; i < optimizer->functions.count; i++) {
        if (pass->run_on_function)
            pass->run_on_function(optimizer, optimizer->functions.items[i]);
        glspv_verify_function(optimizer->builder, optimizer->functions.items[i]);
    }
}

// Runs the passes in a cycle, until each of the others has run since the last change.
static void repeat_passes(struct glspv_optimizer *optimizer, const struct optimizer_pass *first,
                          uint32_t count, struct glspv_spirv_function *function)
{
    for (uint32_t step = 0, end = count; step < end && step < MAX_ROUNDS * count; step++)
        if (run_on_function(optimizer, &first[step % count], function))
            end = step + count;
}

static void run_standard_passes(struct glspv_optimizer *optimizer)
{
    for (size_t i = 0; i < GLSPV_COUNT(passes);) {
        uint32_t count = 0;
        while (passes[i + count].repeats)
            count++;
        for (uint32_t k = 0; count && k < optimizer->functions.count; k++)
            repeat_passes(optimizer, &passes[i], count, optimizer->functions.items[k]);
        i += count;
        run_pass(optimizer, &passes[i++]);
    }
}

static const struct optimizer_pass *find_pass(struct glspv_context *ctx, const char *name,
                                              size_t length)
{
    for (size_t i = 0; i < GLSPV_COUNT(passes); i++)
        if (strlen(passes[i].name) == length && memcmp(passes[i].name, name, length) == 0)
            return &passes[i];
    glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS, "unknown optimizer pass '%.*s'", (int)length,
                           name);
}

void glspv_optimize_module(struct glspv_builder *builder, struct glspv_spirv_function *entry,
                           enum glspv_optimize goal, const char *pass_names)
{
    struct glspv_optimizer optimizer = {.builder = builder,
                                        .ctx = builder->ctx,
                                        .entry = entry,
                                        .prefers_size = goal == GLSPV_OPTIMIZE_SIZE};
    glspv_sort_functions(&optimizer);
    if (!pass_names) {
        builder->merges_blocks = true;
        run_standard_passes(&optimizer);
        return;
    }
    for (const char *name = pass_names; *name;) {
        size_t length = strcspn(name, ",");
        run_pass(&optimizer, find_pass(builder->ctx, name, length));
        name += length + (name[length] == ',');
    }
}
