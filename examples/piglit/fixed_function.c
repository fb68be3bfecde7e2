// The compatibility profile's default stages, for a program that lacks them, and its built-in
// uniforms. For glspv the stages are ordinary GLSL, and the uniforms are reflected under their GL
// names.
#include "context.h"

#include <fnmatch.h>
#include <string.h>

// Lighting, texturing and fog are disabled.
static const char vertex_shader[] = "#version 110\n"
                                    "void main() {\n"
                                    "    gl_Position = ftransform();\n"
                                    "    gl_FrontColor = gl_Color;\n"
                                    "    gl_FrontSecondaryColor = gl_SecondaryColor;\n"
                                    "    gl_TexCoord[0] = gl_MultiTexCoord0;\n"
                                    "}\n";
static const char fragment_shader[] = "#version 110\n"
                                      "void main() { gl_FragColor = gl_Color; }\n";

// The initial lighting state. The first matching pattern applies, and unlisted uniforms are zero.
static const struct {
    const char *pattern;
    float values[4];
} initial_values[] = {
    {"gl_LightSource?0?.diffuse", {1, 1, 1, 1}},
    {"gl_LightSource?0?.specular", {1, 1, 1, 1}},
    {"gl_LightSource*.position", {0, 0, 1, 0}},
    {"gl_LightSource*.halfVector", {0, 0, 1, 1}},
    {"gl_LightSource*.spotDirection", {0, 0, -1}},
    {"gl_LightSource*.spotCutoff", {180}},
    {"gl_LightSource*.spotCosCutoff", {-1}},
    {"gl_LightSource*.constantAttenuation", {1}},
    {"gl_*Material.ambient", {0.2f, 0.2f, 0.2f, 1}},
    {"gl_*Material.diffuse", {0.8f, 0.8f, 0.8f, 1}},
    {"gl_LightModel.ambient", {0.2f, 0.2f, 0.2f, 1}},
    {"gl_*.ambient", {0, 0, 0, 1}},
    {"gl_*.diffuse", {0, 0, 0, 1}},
    {"gl_*.specular", {0, 0, 0, 1}},
    {"gl_*.emission", {0, 0, 0, 1}},
    {"gl_NormalScale", {1}},
};

// A scale and then a translation of x, y and z, which is sufficient for glOrtho.
struct transform {
    float scale[3], shift[3];
};

static const struct transform identity = {.scale = {1, 1, 1}};

static bool has_draw_command(const struct script *script)
{
    for (const struct line *line = script->commands; line; line = line->next) {
        const char *text = line->text;
        if (accept_tokens(&text, "draw") || accept_tokens(&text, "xfb draw"))
            return true;
    }
    return false;
}

// A script without draws is not modified, since the added stages could make its link fail.
void add_fixed_function_stages(struct script *script)
{
    if (script->es || !has_draw_command(script))
        return;
    if (!script_has_stage(script, GLSPV_STAGE_VERTEX))
        add_script_source(script, GLSPV_STAGE_VERTEX, vertex_shader);
    if (!script_has_stage(script, GLSPV_STAGE_FRAGMENT))
        add_script_source(script, GLSPV_STAGE_FRAGMENT, fragment_shader);
}

static void store_matrix(const struct context *gl, const struct program *program,
                         const struct glspv_resource *uniform, const struct transform *transform)
{
    bool inverse = strstr(uniform->name, "Inverse"), transpose = strstr(uniform->name, "Transpose");
    uint32_t size = uniform->rows;
    float matrix[16] = {[15] = 1};
    for (uint32_t i = 0; i < 3; i++) {
        float scale = transform->scale[i], shift = transform->shift[i];
        matrix[i * size + i] = inverse ? 1 / scale : scale;
        if (size == 4)
            matrix[transpose ? i * 4 + 3 : 12 + i] = inverse ? -shift / scale : shift;
    }
    for (uint32_t element = 0; element < uniform->array_size; element++)
        store_uniform(gl, program, uniform, element, matrix);
}

static void store_matrices(const struct context *gl, const struct program *program,
                           const char *pattern, const struct transform *transform)
{
    const struct glspv_reflection *reflection = program->reflection;
    for (size_t i = 0; i < reflection->uniform_count; i++) {
        if (fnmatch(pattern, reflection->uniforms[i]->name, 0) == 0)
            store_matrix(gl, program, reflection->uniforms[i], transform);
    }
}

static void store_initial_value(const struct context *gl, const struct program *program,
                                const struct glspv_resource *uniform)
{
    for (size_t i = 0; i < COUNT(initial_values); i++) {
        if (fnmatch(initial_values[i].pattern, uniform->name, 0) == 0) {
            store_uniform(gl, program, uniform, 0, initial_values[i].values);
            return;
        }
    }
}

void set_fixed_function_uniforms(const struct context *gl, const struct program *program)
{
    const struct glspv_reflection *reflection = program->reflection;
    for (size_t i = 0; i < reflection->uniform_count; i++)
        store_initial_value(gl, program, reflection->uniforms[i]);
    store_matrices(gl, program, "gl_*Matrix*", &identity);
}

// ortho [LEFT RIGHT BOTTOM TOP]
void set_ortho_projection(struct context *gl, const char **line)
{
    float edges[4] = {0, (float)gl->framebuffer->width, 0, (float)gl->framebuffer->height};
    if (!is_end_of_line(line))
        scan_floats(line, edges, 4);
    struct transform projection = {.scale[2] = -1};
    for (size_t i = 0; i < 2; i++) {
        float low = edges[2 * i], high = edges[2 * i + 1];
        projection.scale[i] = 2 / (high - low);
        projection.shift[i] = -(high + low) / (high - low);
    }
    // The model-view matrix is always the identity.
    require_linked_program(gl);
    for (size_t i = 0; i < gl->program_count; i++)
        store_matrices(gl, &gl->programs[i], "gl_*ProjectionMatrix*", &projection);
}

// clip plane INDEX A B C D
void set_clip_plane(struct context *gl, const char **line)
{
    uint32_t index = scan_index(line, MAX_CLIP_PLANES);
    float plane[4];
    scan_floats(line, plane, 4);
    require_linked_program(gl);
    for (const struct program *program = gl->programs; program < gl->programs + gl->program_count;
         program++) {
        const struct glspv_reflection *reflection = program->reflection;
        const struct glspv_resource *planes =
            glspv_find_resource(reflection->uniforms, reflection->uniform_count,
                                format_text("gl_ClipPlane[%u]", index), nullptr);
        if (planes)
            store_uniform(gl, program, planes, index, plane);
    }
}
