#include "mutate_program.h"

#include "mutate.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PICK(array) (array)[random_below(state, COUNT(array))]

struct mutation {
    uint64_t *state;
    struct program *program;
    struct shader *shader; // a random one of the program's
    const struct shader *donor;
};

static const char *const extensions[] = {
#define EXTENSION(name, ...) #name,
#include "frontend/builtins/extension_list.h"
#undef EXTENSION
};

static size_t get_line_length(const char *text)
{
    return strcspn(text, "\n");
}

static const char *get_next_line(const char *text)
{
    text += get_line_length(text);
    return *text ? text + 1 : text;
}

int get_version(const struct shader *shader)
{
    const char *directive = strstr(shader->text, "#version");
    return directive ? (int)strtol(directive + strlen("#version"), nullptr, 10) : 100;
}

bool is_es(const struct shader *shader)
{
    int version = get_version(shader);
    return version == 100 || version == 300 || version == 310 || version == 320;
}

static const char *find_version_end(const struct shader *shader)
{
    const char *directive = strstr(shader->text, "#version");
    return directive ? get_next_line(directive) : shader->text;
}

// Returns the line after the last #version or #extension.
static const char *find_declarations(const struct shader *shader)
{
    const char *start = find_version_end(shader);
    for (const char *directive; (directive = strstr(start, "#extension"));)
        start = get_next_line(directive);
    return start;
}

static const char *find_main(const struct shader *shader)
{
    return strstr(shader->text, "void main");
}

static void prepend_to_main(struct shader *shader, const char *statement)
{
    const char *function = find_main(shader), *brace = function ? strchr(function, '{') : nullptr;
    if (brace)
        replace_text(shader, brace + 1, 0, "\n%s\n", statement);
}

static void enable_extension(struct shader *shader, const char *name)
{
    replace_text(shader, find_version_end(shader), 0, "#extension GL_%s : enable\n",
                 name + (*name == '_'));
}

static void copy_extensions(struct shader *shader, const struct shader *donor)
{
    for (const char *line = donor->text; (line = strstr(line, "#extension")); line++)
        replace_text(shader, find_version_end(shader), 0, "%.*s\n", (int)get_line_length(line),
                     line);
}

static void change_tokens(const struct mutation *mutation)
{
    struct shader *shader = mutation->shader;
    char *text = mutate(mutation->state, shader->text, mutation->donor->text);
    replace_text(shader, shader->text, strlen(shader->text), "%s", text);
    free(text);
}

static void change_version(const struct mutation *mutation)
{
    static const char *const versions[] = {"100",
                                           "300 es",
                                           "310 es",
                                           "320 es",
                                           "110",
                                           "120",
                                           "130",
                                           "140",
                                           "150",
                                           "330",
                                           "400",
                                           "410",
                                           "420",
                                           "430",
                                           "440",
                                           "450",
                                           "460",
                                           "460",
                                           "150 compatibility",
                                           "460 compatibility"};
    uint64_t *state = mutation->state;
    const char *version = PICK(versions);
    for (size_t i = 0; i < mutation->program->shader_count; i++) {
        struct shader *shader = &mutation->program->shaders[i];
        replace_text(shader, shader->text, (size_t)(find_version_end(shader) - shader->text),
                     "#version %s\n", version);
        if (is_es(shader))
            replace_text(shader, find_declarations(shader), 0, "precision highp float;\n");
    }
}

static void add_extensions(const struct mutation *mutation)
{
    uint64_t *state = mutation->state;
    for (size_t count = 1 + random_below(state, 12); count; count--)
        enable_extension(mutation->shader, PICK(extensions));
    if (random_below(state, 8) == 0)
        replace_text(mutation->shader, find_declarations(mutation->shader), 0,
                     "#extension all : warn\n");
}

// Enables the same extension of another vendor, such as GL_NV_ray_tracing for GL_EXT_ray_tracing,
// or else removes a directive.
static void change_extension(const struct mutation *mutation)
{
    struct shader *shader = mutation->shader;
    const char *line = nullptr;
    size_t count = 0;
    for (const char *next = shader->text; (next = strstr(next, "#extension GL_")); next++)
        if (random_below(mutation->state, ++count) == 0)
            line = next;
    if (!line)
        return;
    char suffix[64] = "";
    sscanf(line, "#extension GL_%*[A-Z]%63[A-Za-z0-9_]", suffix);
    if (random_below(mutation->state, 2))
        replace_text(shader, line, get_line_length(line), " ");
    for (size_t i = 0; i < COUNT(extensions); i++)
        if (!strcmp(strchr(extensions[i], '_'), suffix) && random_below(mutation->state, 2))
            enable_extension(shader, extensions[i]);
}

// Adds the extension and the layout qualifiers that the shader's stage requires.
static void add_stage_declarations(uint64_t *state, struct shader *shader)
{
    static const char *const layouts[GLSPV_STAGE_CALLABLE + 1] = {
        [GLSPV_STAGE_TESS_CONTROL] = "layout(vertices = 3) out;\n",
        [GLSPV_STAGE_TESS_EVALUATION] = "layout(triangles) in;\n",
        [GLSPV_STAGE_GEOMETRY] = "layout(triangles) in;\nlayout(points, max_vertices = 3) out;\n",
        [GLSPV_STAGE_MESH] = "layout(triangles, max_vertices = 3, max_primitives = 3) out;\n",
    };
    if (layouts[shader->stage])
        replace_text(shader, find_declarations(shader), 0, "%s", layouts[shader->stage]);
    bool is_nv = random_below(state, 4) == 0;
    if (shader->stage == GLSPV_STAGE_TASK || shader->stage == GLSPV_STAGE_MESH)
        enable_extension(shader, is_nv ? "NV_mesh_shader" : "EXT_mesh_shader");
    if (shader->stage >= GLSPV_STAGE_RAY_GENERATION) {
        replace_text(shader, shader->text, (size_t)(find_version_end(shader) - shader->text),
                     "#version 460\n");
        enable_extension(shader, is_nv ? "NV_ray_tracing" : "EXT_ray_tracing");
    }
}

static void change_stage(const struct mutation *mutation)
{
    mutation->shader->stage = 1 + random_below(mutation->state, GLSPV_STAGE_CALLABLE);
    add_stage_declarations(mutation->state, mutation->shader);
}

// Copies the donor's extensions, declarations and functions, and calls its main().
static void splice_shader(const struct mutation *mutation)
{
    struct shader *shader = mutation->shader;
    const char *start = find_declarations(mutation->donor), *function = find_main(mutation->donor);
    if (!function || function < start || !find_main(shader))
        return;
    size_t suffix = random_below(mutation->state, 1000);
    char call[32];
    snprintf(call, sizeof call, "spliced%zu();", suffix);
    prepend_to_main(shader, call);
    replace_text(shader, find_main(shader), 0, "\n%.*svoid spliced%zu%s\n", (int)(function - start),
                 start, suffix, function + strlen("void main"));
    copy_extensions(shader, mutation->donor);
}

// Adds a graphics stage that only has an empty main(), for add_varyings() to extend.
static void add_stage(const struct mutation *mutation)
{
    static const enum glspv_stage stages[] = {GLSPV_STAGE_GEOMETRY, GLSPV_STAGE_TESS_EVALUATION,
                                              GLSPV_STAGE_TESS_CONTROL};
    uint64_t *state = mutation->state;
    const struct shader *first = mutation->program->shaders;
    enum glspv_stage stage = mutation->program->shader_count > 1    ? PICK(stages)
                             : first->stage == GLSPV_STAGE_FRAGMENT ? GLSPV_STAGE_VERTEX
                                                                    : GLSPV_STAGE_FRAGMENT;
    if (first->stage >= GLSPV_STAGE_COMPUTE ||
        (stage <= GLSPV_STAGE_GEOMETRY && stage != GLSPV_STAGE_VERTEX && get_version(first) < 150))
        return;
    struct shader *shader = add_shader(mutation->program, stage);
    if (!shader)
        return;
    replace_text(shader, shader->text, 0, "%.*s%svoid main() {\n}\n",
                 (int)(find_version_end(first) - first->text), first->text,
                 is_es(first) ? "precision highp float;\n" : "");
    copy_extensions(shader, first);
    add_stage_declarations(state, shader);
}

struct varying {
    const char *type, *qualifier, *array;
    size_t id;
};

static void declare_varying(struct shader *shader, const struct varying *varying, bool is_output)
{
    enum glspv_stage stage = shader->stage;
    bool is_arrayed = stage == GLSPV_STAGE_TESS_CONTROL ||
                      (is_output ? stage == GLSPV_STAGE_MESH : stage != GLSPV_STAGE_FRAGMENT);
    char name[32], statement[160];
    snprintf(name, sizeof name, "varying%zu%s%s", varying->id,
             !is_arrayed                                      ? ""
             : is_output && stage == GLSPV_STAGE_TESS_CONTROL ? "[gl_InvocationID]"
                                                              : "[0]",
             *varying->array ? "[1]" : "");
    if (is_output)
        snprintf(statement, sizeof statement, "%s = %s(1);", name, varying->type);
    else
        snprintf(statement, sizeof statement, "if (%s == %s(1)) %s;", name, varying->type,
                 stage == GLSPV_STAGE_FRAGMENT ? "discard" : "return");
    if (!find_main(shader))
        return;
    bool is_legacy = get_version(shader) < 130;
    replace_text(shader, find_main(shader), 0, "\n%s %s %s%s varying%zu%s%s;\n",
                 is_legacy ? "" : varying->qualifier,
                 is_legacy   ? "varying"
                 : is_output ? "out"
                             : "in",
                 is_es(shader) ? "mediump " : "", varying->type, varying->id,
                 is_arrayed ? "[]" : "", varying->array);
    prepend_to_main(shader, statement);
}

// Adds varyings between the shader and the previous stage. One in eight has no output.
static void add_varyings(const struct mutation *mutation)
{
    static const char *const types[] = {"float",  "vec2",    "vec3",    "vec4",    "mat2",
                                        "mat3",   "mat4",    "int",     "uvec2",   "mat3x2",
                                        "ivec3",  "double",  "dvec2",   "dvec3",   "dmat2",
                                        "mat2x3", "f16vec2", "int16_t", "uint64_t"};
    static const char *const qualifiers[] = {"", "", "", "flat", "centroid", "noperspective"};
    static const char *const arrays[] = {"", "", "", "[2]", "[3]", "[6]"};
    enum { ES_100_TYPE_COUNT = 7, CORE_TYPE_COUNT = 16 };
    uint64_t *state = mutation->state;
    struct program *program = mutation->program;
    if (program->shader_count == 1)
        add_stage(mutation);
    struct shader *consumer = &program->shaders[random_below(state, program->shader_count)];
    struct shader *producer = nullptr;
    for (size_t i = 0; i < program->shader_count && consumer->stage == GLSPV_STAGE_VERTEX; i++)
        consumer = &program->shaders[i];
    for (struct shader *s = program->shaders; s < program->shaders + program->shader_count; s++)
        if (s->stage < consumer->stage && (!producer || s->stage > producer->stage))
            producer = s;
    if (!producer)
        return;
    for (size_t count = 1 + random_below(state, 8); count; count--) {
        size_t type =
            random_below(state, get_version(consumer) < 130 ? ES_100_TYPE_COUNT : COUNT(types));
        struct varying varying = {.type = types[type]};
        varying.qualifier = type < ES_100_TYPE_COUNT ? PICK(qualifiers) : "flat";
        varying.array = PICK(arrays);
        varying.id = random_below(state, 100000);
        if (type >= CORE_TYPE_COUNT) {
            enable_extension(producer, "EXT_shader_explicit_arithmetic_types");
            enable_extension(consumer, "EXT_shader_explicit_arithmetic_types");
        }
        if (random_below(state, 8))
            declare_varying(producer, &varying, true);
        declare_varying(consumer, &varying, false);
    }
}

// Links the donor as a further stage.
static void add_donor(const struct mutation *mutation)
{
    if (mutation->donor->stage == mutation->shader->stage)
        return;
    struct shader *shader = add_shader(mutation->program, mutation->donor->stage);
    if (shader)
        replace_text(shader, shader->text, 0, "%s", mutation->donor->text);
}

void mutate_program(uint64_t *state, struct program *program, const struct shader *donor)
{
    static void (*const mutations[])(const struct mutation *) = {
        change_tokens,    change_tokens, change_tokens, change_tokens,  change_tokens,
        change_tokens,    change_tokens, change_tokens, change_version, add_extensions,
        change_extension, change_stage,  change_stage,  splice_shader,  splice_shader,
        add_stage,        add_varyings,  add_donor};
    struct shader *shader = &program->shaders[random_below(state, program->shader_count)];
    PICK(mutations)(&(struct mutation){state, program, shader, donor});
}

bool remove_statement(struct shader *shader, uint32_t line, uint32_t column)
{
    char *start = shader->text;
    for (uint32_t i = 1; i < line && *start; i++)
        start += get_next_line(start) - start;
    char *end = start + get_line_length(start);
    if (start[strspn(start, " \t")] != '#') {
        char *line_start = start;
        start += column && column <= end - start ? column - 1 : 0;
        end = start + strcspn(start, ";{}");
        if (*end != ';')
            return false;
        end++;
        while (start > line_start && !strchr(";{}", start[-1]))
            start--;
    }
    bool is_changed = false;
    for (; start < end; start++) {
        if (!isspace((unsigned char)*start)) {
            *start = ' ';
            is_changed = true;
        }
    }
    return is_changed;
}
