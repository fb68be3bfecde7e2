// Prints the seconds that warm compiles of the shaders spend in the preprocessor, the parser,
// lowering, translation with assembly, and everything else. The linker's --wrap adds a timer around
// each stage, so the library's unmodified code is measured.
//
//     glspv-bench-stages SHADER...
#include "bench.h"

#include "api/lower.h"
#include "frontend/frontend.h"
#include "translator/translator.h"

#include <stdio.h>

enum stage { PREPROCESS, PARSE, LOWER, TRANSLATE, OTHER, STAGE_COUNT };
enum { TRIAL_COUNT = 20 };

struct times {
    double stages[STAGE_COUNT], total;
};

static struct times times;
static enum stage current = OTHER;
static double stage_start;

// Adds the elapsed time to the current stage, switches to `next`, and returns the previous stage.
static enum stage enter_stage(enum stage next)
{
    double now = bench_get_seconds();
    enum stage previous = current;
    times.stages[previous] += now - stage_start;
    times.total += now - stage_start;
    stage_start = now;
    current = next;
    return previous;
}

__typeof__(glspv_read_source) __real_glspv_read_source;
__typeof__(glspv_parse_stage) __real_glspv_parse_stage;
__typeof__(glspv_lower_stages) __real_glspv_lower_stages;
__typeof__(glspv_translate_unit) __real_glspv_translate_unit;

struct glspv_tokens *__wrap_glspv_read_source(struct glspv_context *ctx,
                                              struct glspv_source *source)
{
    enum stage outer = enter_stage(PREPROCESS);
    struct glspv_tokens *tokens = __real_glspv_read_source(ctx, source);
    enter_stage(outer);
    return tokens;
}

struct glspv_unit *__wrap_glspv_parse_stage(struct glspv_context *ctx,
                                            struct glspv_tokens *const *sources, size_t count)
{
    enum stage outer = enter_stage(PARSE);
    struct glspv_unit *unit = __real_glspv_parse_stage(ctx, sources, count);
    enter_stage(outer);
    return unit;
}

const struct glspv_program *__wrap_glspv_lower_stages(struct glspv_context *ctx,
                                                      struct glspv_stages *stages)
{
    enum stage outer = enter_stage(LOWER);
    const struct glspv_program *program = __real_glspv_lower_stages(ctx, stages);
    enter_stage(outer);
    return program;
}

struct glspv_module *__wrap_glspv_translate_unit(const struct glspv_unit *unit)
{
    enum stage outer = enter_stage(TRANSLATE);
    struct glspv_module *module = __real_glspv_translate_unit(unit);
    enter_stage(outer);
    return module;
}

static struct times time_compile(const struct bench_file *shader)
{
    struct glspv_source source = {shader->path, shader->bytes, shader->size, GLSPV_STAGE_AUTO};
    times = (struct times){};
    stage_start = bench_get_seconds();
    struct glspv_result *result = glspv_compile(&source, nullptr);
    if (result->status != GLSPV_OK)
        bench_exit_with_error(shader->path, result->log);
    glspv_result_free(result);
    enter_stage(OTHER);
    return times;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        bench_exit_with_error(argv[0], "expected shaders");
    const struct bench_file *shaders = bench_read_files(argv + 1, argc - 1);
    double sums[STAGE_COUNT] = {};
    for (int i = 0; i < argc - 1; i++) {
        struct times best = time_compile(&shaders[i]);
        for (int trial = 1; trial < TRIAL_COUNT; trial++) {
            struct times next = time_compile(&shaders[i]);
            if (next.total < best.total)
                best = next;
        }
        for (int stage = 0; stage < STAGE_COUNT; stage++)
            sums[stage] += best.stages[stage];
    }
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        printf("%.9f\n", sums[stage]);
    return 0;
}
