#define _GNU_SOURCE // nftw, vasprintf
#include "program.h"

#include "mutate.h"

#include <err.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Larger seeds take longer to validate, and find no more bugs.
enum { MAX_SEED_SIZE = 1 << 13, MAX_SEED_COUNT = 1 << 17, MAX_DIRECTORY_COUNT = 32 };

static char *seed_paths[MAX_SEED_COUNT];
static size_t seed_count;
static size_t directory_starts[MAX_DIRECTORY_COUNT + 1]; // indices into seed_paths
static size_t directory_count;

static bool is_shader_test(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && !strcmp(extension, ".shader_test");
}

static int add_seed(const char *path, const struct stat *status, int type, struct FTW *)
{
    if (type != FTW_F || !status->st_size || status->st_size > MAX_SEED_SIZE ||
        !(glspv_stage_from_path(path) || is_shader_test(path)))
        return 0;
    if (seed_count == MAX_SEED_COUNT)
        errx(EXIT_FAILURE, "more than %d seeds", MAX_SEED_COUNT);
    seed_paths[seed_count++] = strdup(path);
    return 0;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void add_seed_directory(const char *directory)
{
    size_t start = seed_count;
    if (directory_count == MAX_DIRECTORY_COUNT)
        errx(EXIT_FAILURE, "more than %d directories", MAX_DIRECTORY_COUNT);
    if (nftw(directory, add_seed, 16, 0) != 0)
        err(EXIT_FAILURE, "%s", directory);
    if (seed_count == start)
        errx(EXIT_FAILURE, "no shaders under %s", directory);
    qsort((void *)(seed_paths + start), seed_count - start, sizeof *seed_paths, compare_paths);
    directory_starts[++directory_count] = seed_count;
}

size_t get_seed_count(void)
{
    return seed_count;
}

struct shader *add_shader(struct program *program, enum glspv_stage stage)
{
    if (program->shader_count == MAX_SHADER_COUNT)
        return nullptr;
    struct shader *shader = &program->shaders[program->shader_count++];
    shader->stage = stage;
    shader->text[0] = '\0';
    return shader;
}

void replace_text(struct shader *shader, const char *start, size_t length, const char *format, ...)
{
    char *replacement;
    va_list arguments;
    va_start(arguments, format);
    int replacement_length = vasprintf(&replacement, format, arguments);
    va_end(arguments);
    if (replacement_length < 0)
        err(EXIT_FAILURE, "vasprintf");
    size_t offset = (size_t)(start - shader->text), tail_size = strlen(start + length) + 1;
    if (offset + (size_t)replacement_length + tail_size <= sizeof shader->text) {
        memmove(shader->text + offset + replacement_length, start + length, tail_size);
        memcpy(shader->text + offset, replacement, (size_t)replacement_length);
    }
    free(replacement);
}

static void remove_line_comments(char *text)
{
    for (char *comment; (comment = strstr(text, "//"));) {
        text = comment + strcspn(comment, "\n");
        memmove(comment, text, strlen(text) + 1);
        text = comment;
    }
}

// The [require] section gives the version of a shader that has no #version.
static void add_required_version(struct shader *shader, const char *file_text)
{
    const char *es = strstr(file_text, "GLSL ES >= "), *desktop = strstr(file_text, "GLSL >= ");
    if (strstr(shader->text, "#version") || !(es || desktop))
        return;
    const char *number = strchr(es ? es : desktop, '=') + 2;
    replace_text(shader, shader->text, 0, "#version %.1s%.2s%s\n", number,
                 strlen(number) < 2 ? "" : number + 2, es && *number == '3' ? " es" : "");
}

static void parse_shader_test(struct program *program, const char *text)
{
    for (enum glspv_stage stage = GLSPV_STAGE_VERTEX; stage <= GLSPV_STAGE_COMPUTE; stage++) {
        char header[64];
        snprintf(header, sizeof header, "[%s shader]", glspv_stage_name(stage));
        for (const char *start = text; (start = strstr(start, header));) {
            start += strlen(header);
            start += strspn(start, "\r\n");
            const char *end = strstr(start, "\n[");
            struct shader *shader = add_shader(program, stage);
            if (!shader)
                return;
            replace_text(shader, shader->text, 0, "%.*s\n",
                         (int)(end ? (size_t)(end - start) : strlen(start)), start);
            add_required_version(shader, text);
        }
    }
}

static void read_seed(struct program *program, const char *path)
{
    char text[MAX_SEED_SIZE + 1];
    FILE *file = fopen(path, "rb");
    if (!file)
        err(EXIT_FAILURE, "%s", path);
    text[fread(text, 1, MAX_SEED_SIZE, file)] = '\0';
    fclose(file);
    program->seed_path = path;
    // The project's shaders have `// flags:` comments, and piglit's have a [config] section.
    program->is_gl = is_shader_test(path) || strstr(text, " --gl") || strstr(text, "[config]");
    remove_line_comments(text);
    if (is_shader_test(path)) {
        parse_shader_test(program, text);
        return;
    }
    struct shader *shader = add_shader(program, glspv_stage_from_path(path));
    replace_text(shader, shader->text, 0, "%s\n", text + strspn(text, "\r\n"));
}

void read_random_seed(uint64_t *state, struct program *program)
{
    program->shader_count = 0;
    const size_t *range = &directory_starts[random_below(state, directory_count)];
    read_seed(program, seed_paths[range[0] + random_below(state, range[1] - range[0])]);
    if (!program->shader_count) {
        struct shader *shader = add_shader(program, GLSPV_STAGE_VERTEX);
        replace_text(shader, shader->text, 0, "void main() {}\n");
    }
}
