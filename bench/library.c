// Measures any library that has libshaderc's C interface:
//
//     glspv-bench-library MODE LIBRARY SHADER...
#include "bench.h"

#include <shaderc/shaderc.h>

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define FUNCTION(name) __typeof__(shaderc_##name) *name // NOLINT(bugprone-macro-parentheses)
#define LOAD(job, handle, name) ((job)->name = find_symbol(handle, "shaderc_" #name))

struct job {
    FUNCTION(compiler_initialize);
    FUNCTION(compile_into_spv);
    FUNCTION(result_get_compilation_status);
    FUNCTION(result_release);
    void *library;
    shaderc_compiler_t compiler;
    shaderc_compile_options_t options;
    const struct bench_file *shaders;
    int shader_count;
    double started; // before the library was loaded
};

static void *find_symbol(void *handle, const char *name)
{
    void *function = dlsym(handle, name);
    if (!function)
        bench_exit_with_error(name, "symbol not found in the library");
    return function;
}

static void load_library(struct job *job, const char *path)
{
    job->started = bench_get_seconds();
    void *handle = dlopen(path, RTLD_LAZY);
    if (!handle)
        bench_exit_with_error(path, dlerror());
    job->library = handle;
    LOAD(job, handle, compiler_initialize);
    LOAD(job, handle, compile_into_spv);
    LOAD(job, handle, result_get_compilation_status);
    LOAD(job, handle, result_release);
    job->compiler = job->compiler_initialize();
}

static shaderc_shader_kind get_shader_kind(const char *path)
{
    static const char *const extensions[] = {
        [shaderc_vertex_shader] = ".vert",       [shaderc_fragment_shader] = ".frag",
        [shaderc_compute_shader] = ".comp",      [shaderc_geometry_shader] = ".geom",
        [shaderc_tess_control_shader] = ".tesc", [shaderc_tess_evaluation_shader] = ".tese",
    };
    const char *extension = strrchr(path, '.');
    for (size_t kind = 0; extension && kind < sizeof extensions / sizeof *extensions; kind++)
        if (strcmp(extension, extensions[kind]) == 0)
            return (shaderc_shader_kind)kind;
    bench_exit_with_error(path, "the file extension does not specify a stage");
}

static void compile_shader(const struct job *job, long iteration)
{
    const struct bench_file *shader = &job->shaders[iteration % job->shader_count];
    shaderc_compilation_result_t result =
        job->compile_into_spv(job->compiler, shader->bytes, shader->size,
                              get_shader_kind(shader->path), shader->path, "main", job->options);
    if (job->result_get_compilation_status(result) != shaderc_compilation_status_success)
        bench_exit_with_error(shader->path, "does not compile");
    job->result_release(result);
}

static void compile_repeatedly(const struct job *job, long count)
{
    for (long iteration = 0; iteration < count; iteration++)
        compile_shader(job, iteration);
}

// Seconds from before loading the library to the end of its first compile.
static void measure_first_compile(const struct job *job)
{
    compile_shader(job, 0);
    printf("%.9f\n", bench_get_seconds() - job->started);
}

// Seconds for each shader, after all have been compiled once.
static void measure_warm_compiles(const struct job *job)
{
    compile_repeatedly(job, job->shader_count);
    for (int i = 0; i < job->shader_count; i++) {
        double start = bench_get_seconds();
        compile_shader(job, i);
        printf("%.9f\n", bench_get_seconds() - start);
    }
}

static void measure_optimized_compiles(const struct job *unoptimized_job)
{
    FUNCTION(compile_options_initialize) =
        find_symbol(unoptimized_job->library, "shaderc_compile_options_initialize");
    FUNCTION(compile_options_set_optimization_level) =
        find_symbol(unoptimized_job->library, "shaderc_compile_options_set_optimization_level");
    struct job job = *unoptimized_job;
    job.options = compile_options_initialize();
    compile_options_set_optimization_level(job.options, shaderc_optimization_level_performance);
    measure_warm_compiles(&job);
}

struct worker {
    const struct job *job;
    pthread_t thread;
    double rate; // passes over the shaders in a second
};

static void *run_worker(void *argument)
{
    struct worker *worker = argument;
    compile_repeatedly(worker->job, worker->job->shader_count);
    double start = bench_get_seconds(), elapsed = 0;
    int passes = 0;
    for (; elapsed < 0.25; passes++) {
        compile_repeatedly(worker->job, worker->job->shader_count);
        elapsed = bench_get_seconds() - start;
    }
    worker->rate = passes / elapsed;
    return nullptr;
}

// Seconds for a pass over the shaders with one thread at work, and with two.
static void measure_threads(const struct job *job)
{
    struct worker workers[] = {{.job = job}, {.job = job}};
    for (int count = 1; count <= 2; count++) {
        double rate = 0;
        for (int i = 0; i < count; i++)
            if (pthread_create(&workers[i].thread, nullptr, run_worker, &workers[i]) != 0)
                bench_exit_with_error("threads", "cannot be started");
        for (int i = 0; i < count; i++) {
            pthread_join(workers[i].thread, nullptr);
            rate += workers[i].rate;
        }
        printf("%.9f\n", 1 / rate);
    }
}

static void print_resident_bytes(void)
{
    long pages;
    FILE *stream = fopen("/proc/self/statm", "r");
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the kernel writes this file.
    if (!stream || fscanf(stream, "%*d %ld", &pages) != 1)
        bench_exit_with_error("/proc/self/statm", "cannot be read");
    fclose(stream);
    printf("%ld\n", pages * sysconf(_SC_PAGESIZE));
}

// Resident bytes after 1,000 compiles, and after 100,000.
static void measure_memory(const struct job *job)
{
    compile_repeatedly(job, 1000);
    print_resident_bytes();
    compile_repeatedly(job, 99000);
    print_resident_bytes();
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*measure)(const struct job *);
    } modes[] = {{"first", measure_first_compile},
                 {"warm", measure_warm_compiles},
                 {"optimized", measure_optimized_compiles},
                 {"threads", measure_threads},
                 {"memory", measure_memory}};

    for (size_t i = 0; argc > 3 && i < sizeof modes / sizeof *modes; i++) {
        if (strcmp(argv[1], modes[i].name) != 0)
            continue;
        struct job job = {.shaders = bench_read_files(argv + 3, argc - 3),
                          .shader_count = argc - 3};
        load_library(&job, argv[2]);
        modes[i].measure(&job);
        return 0;
    }
    bench_exit_with_error(
        argv[0], "expected first, warm, optimized, threads or memory, a library, and shaders");
}
