// glspv-mutants [--glslang] SEED MODULE_COUNT DIRECTORY...
//
// Mutates the shaders under the directories, and compiles, links or joins the mutants until
// MODULE_COUNT distinct modules are validated. Fails if a mutant crashes the compiler or gives an
// invalid module, and saves that mutant in the current directory. Mutant N of a seed depends on no
// other.
#define _GNU_SOURCE // MAP_ANONYMOUS
#include "mutate.h"
#include "mutate_program.h"
#include "random_options.h"
#include "validity.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_REPAIR_COUNT = 4,
    MAX_MUTANTS_PER_MODULE = 20, // a run in which hardly anything compiles has tested nothing
    PROGRESS_PERIOD = 50000,     // mutants
    HASH_TABLE_SIZE = 1 << 22,
};

// Shared with a child process, so that the run continues after a crash.
struct run {
    uint64_t seed;
    enum glspv_parser_kind parser;
    size_t required_module_count;
    size_t mutant_index, module_count, linked_count, joined_count, failure_count;
    bool is_finished;
    struct program mutant, donor;
    struct random_options options;
    uint64_t module_hashes[HASH_TABLE_SIZE];
};

static const char *const source_names[MAX_SHADER_COUNT] = {"0", "1", "2", "3", "4", "5"};

static void report_failure(struct run *run, const char *message)
{
    const struct program *mutant = &run->mutant;
    run->failure_count++;
    printf("FAIL%s%s", run->options.flags, mutant->shader_count > 1 ? " --link" : "");
    for (size_t i = 0; i < mutant->shader_count; i++) {
        char name[64];
        snprintf(name, sizeof name, "mutant-%zu-%zu.%s", run->mutant_index, i,
                 glspv_stage_extension(mutant->shaders[i].stage));
        FILE *file = fopen(name, "wb");
        if (!file || fputs(mutant->shaders[i].text, file) < 0 || fclose(file) != 0)
            err(EXIT_FAILURE, "%s", name);
        printf(" %s", name);
    }
    printf(" (from %s)\n%s\n", mutant->seed_path, message);
    fflush(stdout);
}

// Returns false if the run has already seen a module with the same FNV-1a hash.
static bool record_module(struct run *run, const struct glspv_module *module)
{
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < module->word_count; i++)
        hash = (hash ^ module->words[i]) * 0x100000001b3u;
    size_t index = (hash >> 32) % HASH_TABLE_SIZE;
    while (run->module_hashes[index] && run->module_hashes[index] != hash)
        index = (index + 1) % HASH_TABLE_SIZE;
    bool is_new = !run->module_hashes[index];
    run->module_hashes[index] = hash;
    return is_new;
}

static bool contains_text(const struct program *program, const char *text)
{
    for (size_t i = 0; i < program->shader_count; i++)
        if (strstr(program->shaders[i].text, text))
            return true;
    return false;
}

// Returns the number of new modules.
static size_t validate_result(struct run *run, const struct glspv_result *result)
{
    // With this extension, the source chooses the instructions, and is responsible for them.
    if (contains_text(&run->mutant, "spirv_") &&
        (contains_text(&run->mutant, "GL_EXT_spirv_intrinsics") ||
         contains_text(&run->mutant, "#extension all")))
        return 0;
    if (result->status == GLSPV_ERROR_INVALID)
        report_failure(run, result->log);
    bool scalar_layout = contains_text(&run->mutant, "GL_EXT_scalar_block_layout");
    size_t count = 0;
    for (size_t i = 0; i < result->module_count; i++) {
        if (!record_module(run, result->modules[i]))
            continue;
        count++;
        char *message = validate_module(result->modules[i], &run->options.base, scalar_layout);
        if (message)
            report_failure(run, message);
        free(message);
    }
    run->module_count += count;
    return count;
}

// Removes the statements that have errors, since a new version, stage or splice usually causes
// some. Returns whether the mutant has changed.
static bool repair_mutant(struct program *mutant, const struct glspv_result *result)
{
    bool is_changed = false;
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const struct glspv_diagnostic *error = result->diagnostics[i];
        if (error->severity != GLSPV_SEVERITY_ERROR || !error->file || !error->line)
            continue;
        for (size_t j = 0; j < mutant->shader_count; j++)
            if (!strcmp(error->file, source_names[j]))
                is_changed |= remove_statement(&mutant->shaders[j], error->line, error->column);
    }
    return is_changed;
}

// Builds `count` of the mutant's shaders from index `first`.
static struct glspv_result *build_shaders(struct run *run, size_t first, size_t count)
{
    for (int repair_count = 0;; repair_count++) {
        struct glspv_source sources[MAX_SHADER_COUNT];
        for (size_t i = 0; i < count; i++) {
            const struct shader *shader = &run->mutant.shaders[first + i];
            sources[i] =
                (struct glspv_source){source_names[first + i], shader->text, 0, shader->stage};
        }
        struct glspv_result *result = run->mutant.shader_count > 1
                                          ? glspv_link(sources, count, &run->options.base)
                                          : glspv_compile(sources, &run->options.base);
        if (result->status != GLSPV_ERROR_SOURCE || repair_count == MAX_REPAIR_COUNT ||
            !repair_mutant(&run->mutant, result))
            return result;
        glspv_result_free(result);
    }
}

static void test_join(struct run *run)
{
    struct glspv_result *programs[MAX_SHADER_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < run->mutant.shader_count; i++) {
        programs[count] = build_shaders(run, i, 1);
        run->linked_count += validate_result(run, programs[count]);
        if (programs[count]->status == GLSPV_OK)
            count++;
        else
            glspv_result_free(programs[count]);
    }
    struct glspv_result *joined =
        glspv_join((const struct glspv_result *const *)programs, count, &run->options.base);
    run->joined_count += validate_result(run, joined);
    glspv_result_free(joined);
    while (count)
        glspv_result_free(programs[--count]);
}

static void test_mutant(struct run *run)
{
    uint64_t state = run->seed << 32 ^ run->mutant_index;
    read_random_seed(&state, &run->mutant);
    read_random_seed(&state, &run->donor);
    const struct shader *donor = &run->donor.shaders[random_below(&state, run->donor.shader_count)];
    do
        mutate_program(&state, &run->mutant, donor);
    while (random_below(&state, 5) < 3);
    choose_options(&state, &run->mutant, run->parser, &run->options);
    run->options.base.validate = !has_loadable_validator();
    if (run->options.gl.separable) {
        test_join(run);
        return;
    }
    struct glspv_result *result = build_shaders(run, 0, run->mutant.shader_count);
    size_t count = validate_result(run, result);
    run->linked_count += run->mutant.shader_count > 1 ? count : 0;
    glspv_result_free(result);
}

static void print_counts(const struct run *run)
{
    printf("%zu mutants of %zu seeds: %zu distinct modules validated (%zu linked, %zu joined), "
           "%zu failures\n",
           run->mutant_index, get_seed_count(), run->module_count, run->linked_count,
           run->joined_count, run->failure_count);
    fflush(stdout);
}

static void run_until_crash(struct run *run)
{
    pid_t child = fork();
    if (child == 0) {
        for (; run->module_count < run->required_module_count &&
               run->mutant_index < run->required_module_count * MAX_MUTANTS_PER_MODULE;
             run->mutant_index++) {
            if (run->mutant_index && run->mutant_index % PROGRESS_PERIOD == 0)
                print_counts(run);
            test_mutant(run);
        }
        run->is_finished = true;
        exit(EXIT_SUCCESS);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        err(EXIT_FAILURE, "cannot run a child process");
    if (run->is_finished) {
        run->failure_count += status != 0; // a leak that a sanitizer has reported
        return;
    }
    report_failure(run, "the compiler crashed");
    run->mutant_index++;
}

int main(int argc, char **argv)
{
    struct run *run =
        mmap(nullptr, sizeof *run, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (run == MAP_FAILED)
        err(EXIT_FAILURE, "mmap");
    if (argc > 1 && !strcmp(argv[1], "--glslang")) {
        run->parser = GLSPV_PARSER_GLSLANG;
        argc--;
        argv++;
    }
    if (argc < 4)
        errx(EXIT_FAILURE, "usage: glspv-mutants [--glslang] SEED MODULE_COUNT DIRECTORY...");
    run->seed = strtoull(argv[1], nullptr, 0);
    run->required_module_count = strtoull(argv[2], nullptr, 0);
    if (!run->required_module_count || run->required_module_count > HASH_TABLE_SIZE / 2)
        errx(EXIT_FAILURE, "MODULE_COUNT must be from 1 to %d", HASH_TABLE_SIZE / 2);
    for (int i = 3; i < argc; i++)
        add_seed_directory(argv[i]);

    while (!run->is_finished)
        run_until_crash(run);
    print_counts(run);
    return run->failure_count || run->module_count < run->required_module_count ? EXIT_FAILURE
                                                                                : EXIT_SUCCESS;
}
