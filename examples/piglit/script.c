#include "script.h"

#include "scan.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_WINDOW_SIZE = 250, MAX_WINDOW_SIZE = 4096 };

static const char passthrough_shader[] = "#if __VERSION__ >= 130\n"
                                         "#define attribute in\n"
                                         "#endif\n"
                                         "attribute vec4 piglit_vertex;\n"
                                         "void main() { gl_Position = piglit_vertex; }\n";

static const struct {
    const char *header;
    enum glspv_stage stage;
} shader_sections[] = {
    {"[vertex shader]", GLSPV_STAGE_VERTEX},
    {"[tessellation control shader]", GLSPV_STAGE_TESS_CONTROL},
    {"[tessellation evaluation shader]", GLSPV_STAGE_TESS_EVALUATION},
    {"[geometry shader]", GLSPV_STAGE_GEOMETRY},
    {"[fragment shader]", GLSPV_STAGE_FRAGMENT},
    {"[compute shader]", GLSPV_STAGE_COMPUTE},
};

static char *read_file(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        fail_test("cannot open the file: %s", strerror(errno));
    char *text = nullptr;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    fclose(file);
    defer_cleanup(free, text);
    if (length < 0)
        fail_test("the file is empty or unreadable");
    return text;
}

static struct line *split_lines(char *text, int number)
{
    struct line *first = nullptr, **link = &first;
    for (; text; number++) {
        const char *start = strsep(&text, "\n");
        if (is_end_of_line(&start))
            continue;
        *link = allocate_scoped(1, sizeof **link);
        **link = (struct line){.text = start, .number = number};
        link = &(*link)->next;
    }
    return first;
}

bool script_has_stage(const struct script *script, enum glspv_stage stage)
{
    for (size_t i = 0; i < script->source_count; i++) {
        if (script->sources[i].stage == stage)
            return true;
    }
    return false;
}

void add_script_source(struct script *script, enum glspv_stage stage, const char *text)
{
    if (script->source_count == MAX_SOURCES)
        fail_test("more than %d shaders", MAX_SOURCES);
    if (script->glsl_version && !strstr(text, "#version ")) {
        const char *profile = script->es && script->glsl_version > 100 ? " es" : "";
        text = format_text("#version %d%s\n%s", script->glsl_version, profile, text);
    }
    script->sources[script->source_count++] =
        (struct glspv_source){.name = glspv_stage_extension(stage), .text = text, .stage = stage};
}

// No test is skipped: if the compiler lacks a required version or extension, the shaders fail. Only
// the requirements that configure the test are handled.
static void read_requirement(struct script *script, const char *line)
{
    bool es = accept_tokens(&line, "GLSL ES >=");
    if (es || accept_tokens(&line, "GLSL >=")) {
        script->es = es;
        script->glsl_version = (int)(scan_double(&line) * 100 + 0.5);
    } else if (accept_tokens(&line, "SIZE")) {
        script->width = scan_index(&line, MAX_WINDOW_SIZE + 1);
        script->height = scan_index(&line, MAX_WINDOW_SIZE + 1);
        if (!script->width || !script->height)
            fail_test("the window size %ux%u has no pixels", script->width, script->height);
    } else if (accept_tokens(&line, "SSO ENABLED")) {
        script->separable = true;
    } else if (line[0] == '!' || accept_tokens(&line, "SSO") || accept_tokens(&line, "SPIRV")) {
        fail_test("unsupported requirement '%s'", line);
    }
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// A second section of one kind would replace the first, whose checks would then be lost.
static void read_lines(struct line **lines, const char *header, char *body, int number)
{
    if (*lines)
        fail_test("a second section %s", header);
    *lines = split_lines(body, number);
}

static void read_section(struct script *script, const char *header, char *body, int number)
{
    for (size_t i = 0; i < COUNT(shader_sections); i++) {
        if (starts_with(header, shader_sections[i].header)) {
            add_script_source(script, shader_sections[i].stage, body);
            return;
        }
    }
    if (starts_with(header, "[vertex shader passthrough]")) {
        add_script_source(script, GLSPV_STAGE_VERTEX, passthrough_shader);
    } else if (starts_with(header, "[require]")) {
        for (const struct line *line = split_lines(body, number); line; line = line->next) {
            set_scope_line(line->number);
            read_requirement(script, line->text);
        }
    } else if (starts_with(header, "[glspv]")) {
        read_lines(&script->settings, header, body, number);
    } else if (starts_with(header, "[geometry layout]")) {
        read_lines(&script->geometry_layout, header, body, number);
    } else if (starts_with(header, "[vertex data]")) {
        read_lines(&script->vertex_data, header, body, number);
    } else if (starts_with(header, "[test]")) {
        read_lines(&script->commands, header, body, number);
    } else {
        fail_test("unknown section %s", header);
    }
}

// Consumes the lines up to the next section header, and adds their count to `*number`.
static char *consume_section_body(char **text, int *number)
{
    const char *start = *text;
    while (**text && **text != '[') {
        *text += strcspn(*text, "\n");
        *text += **text == '\n';
        ++*number;
    }
    return format_text("%.*s", (int)(*text - start), start);
}

struct script *read_script(const char *path)
{
    struct script *script = allocate_scoped(1, sizeof *script);
    script->width = script->height = DEFAULT_WINDOW_SIZE;

    char *text = format_text("%s\n", read_file(path));
    int number = 1;
    consume_section_body(&text, &number);
    while (*text) {
        set_scope_line(number++);
        const char *header = strsep(&text, "\n");
        int first = number;
        read_section(script, header, consume_section_body(&text, &number), first);
    }
    set_scope_line(0);
    if (!script->source_count)
        fail_test("the file has no shader");
    return script;
}
