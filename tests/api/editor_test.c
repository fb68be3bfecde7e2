// Tests of glspv/editor.h. A position is given as text in which `|` marks it.
#include "support.h"

#include <glspv/editor.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char header_text[] = "#ifndef LIGHT_H\n"
                                  "#define LIGHT_H\n"
                                  "struct Light { vec3 color; float range; };\n"
                                  "float attenuate(Light light) { return light.range; }\n"
                                  "#endif\n";

static const char main_text[] =
    "#version 450\n"
    "#include \"light.glsl\"\n"
    "#include \"light.glsl\"\n"
    "#define SCALED(v) ((v) * gain)\n"
    "#define JOIN(a, b) a##b\n"
    "#define UNUSED (gain + 1.0)\n"
    "layout(set = 1, binding = 2) uniform Scene { float time; mat3 basis; Light lights[4]; } "
    "scene;\n"
    "layout(std430, binding = 0) buffer Data { uint binding; vec3 points[]; };\n"
    "layout(location = 0) out vec4 result;\n"
    "const vec2 half_size = vec2(3, 0.2) * 0.5;\n"
    "float gain = 2.0, ab = 1.0;\n"
    "float blend(float a);\n"
    "float blend(vec2 a, out int n) { n = 1; return a.x; }\n"
    "#line 100 7\n"
    "#if 0\n"
    "inactive\n"
    "text\n"
    "#endif\n"
    "void main() {\n"
    "    float total = SCALED(scene.time) + JOIN(a, b);\n"
    "    for (int i = 0; i < 4; i++) { float gain = attenuate(scene.lights[i]); total += gain; }\n"
    "    result = vec4(scene.lights[0].color * blend(total), clamp(points[0].x, 0.0, "
    "gl_FragCoord.y));\n"
    "}\n"
    "float blend(float a) { return a; }\n";

static struct glspv_include include_header(void *user, const struct glspv_include_request *request)
{
    (void)user;
    return strcmp(request->name, "light.glsl") == 0
               ? (struct glspv_include){.name = "light.glsl", .text = header_text}
               : (struct glspv_include){.text = "not found"};
}

static const char *source_text;

static struct glspv_document *open_encoded_text(const char *name, const char *text,
                                                enum glspv_encoding encoding)
{
    source_text = text;
    struct glspv_document *document = glspv_open_document(
        &(struct glspv_source){.name = name, .text = text},
        &(struct glspv_options){.size = sizeof(struct glspv_options), .include = include_header},
        &(struct glspv_document_options){.size = sizeof(struct glspv_document_options),
                                         .encoding = encoding,
                                         .detect_dialect = true});
    ck_assert_ptr_nonnull(document);
    return document;
}

static struct glspv_document *open_text(const char *text)
{
    return open_encoded_text("a.frag", text, GLSPV_ENCODING_UTF8);
}

static struct glspv_position find_position(const char *marked)
{
    char plain[128];
    size_t offset = strcspn(marked, "|");
    snprintf(plain, sizeof plain, "%.*s%s", (int)offset, marked, marked + offset + 1);
    const char *match = strstr(source_text, plain);
    ck_assert_msg(match, "the source lacks '%s'", plain);
    struct glspv_position position = {};
    for (const char *c = source_text; c < match + offset; c++)
        position = *c == '\n' ? (struct glspv_position){position.line + 1, 0}
                              : (struct glspv_position){position.line, position.character + 1};
    return position;
}

static void assert_hover(struct glspv_document *document, const char *marked,
                         const char *declaration, const char *details)
{
    const struct glspv_hover *hover = glspv_get_hover(document, nullptr, find_position(marked));
    ck_assert_msg(hover, "no hover at '%s'", marked);
    ck_assert_str_eq(hover->declaration, declaration);
    ck_assert_str_eq(hover->details, details);
}

// Returns "FILE:LINE:CHARACTER " for each reference, or the error message.
static const char *format_references(const struct glspv_references *references)
{
    static char text[512];
    ck_assert_ptr_nonnull(references);
    *text = '\0';
    for (size_t i = 0; i < references->count; i++) {
        struct glspv_range range = references->items[i]->range;
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s:%u:%u ", range.file,
                 range.start.line, range.start.character);
    }
    return references->error_message ? references->error_message : text;
}

static const char *plan_rename(struct glspv_document *document, const char *marked,
                               const char *name)
{
    return format_references(glspv_plan_rename(document, nullptr, find_position(marked), name));
}

static const char *find_completion_detail(struct glspv_document *document, const char *marked,
                                          const char *name)
{
    const struct glspv_completions *completions =
        glspv_get_completions(document, nullptr, find_position(marked));
    for (size_t i = 0; completions && i < completions->count; i++)
        if (strcmp(completions->items[i]->name, name) == 0)
            return completions->items[i]->detail;
    return nullptr;
}

START_TEST(hover_shows_types_values_and_layouts)
{
    struct glspv_document *document = open_text(main_text);
    ck_assert_int_eq(document->status, GLSPV_OK);
    assert_hover(document, "|half_size", "const vec2 half_size = vec2(1.5, 0.1)", "");
    assert_hover(document, "|basis", "mat3 basis",
                 "member of Scene: offset 16, size 48, stride 16 (std140)");
    assert_hover(document, "[0].|color", "vec3 color",
                 "member of Light: offset 0, size 12 (std140)");
    assert_hover(document, "(|points", "vec3 points[]",
                 "member of Data: offset 16, stride 16 (std430)");
    assert_hover(document, "(|scene.time", "layout(set = 1, binding = 2) uniform Scene scene",
                 "size 128 (std140)");
    assert_hover(document, "= |SCALED", "#define SCALED(v) ((v) * gain)", "");
    assert_hover(document, "|blend(total", "float blend(float a)", "");
    assert_hover(document, "|clamp", "float clamp(float, float, float)", "built-in");
    assert_hover(document, "|gl_FragCoord", "in vec4 gl_FragCoord", "built-in");
    assert_hover(document, "|Light lights", "struct Light {\n    vec3 color;\n    float range;\n}",
                 "");
    ck_assert_ptr_null(glspv_get_hover(document, nullptr, find_position("430, |binding")));
    glspv_close_document(document);
}
END_TEST

START_TEST(navigation_follows_macros_and_includes)
{
    struct glspv_document *document = open_text(main_text);
    const struct glspv_range *range =
        glspv_find_definition(document, nullptr, find_position("|attenuate"));
    ck_assert_str_eq(range->file, "light.glsl");
    ck_assert(range->start.line == 3 && range->start.character == 6 && range->end.character == 15);
    range = glspv_find_definition(document, nullptr, find_position("|blend(total"));
    ck_assert_uint_eq(range->start.line, find_position("|blend(float a) {").line);
    range = glspv_find_definition(document, nullptr, find_position("\"|light.glsl"));
    ck_assert_str_eq(range->file, "light.glsl");
    ck_assert_str_eq(
        format_references(glspv_find_references(document, nullptr, find_position("|gain = 2"))),
        "a.frag:3:25 a.frag:5:16 a.frag:10:6 ");
    ck_assert_str_eq(format_references(glspv_find_references(document, "light.glsl",
                                                             (struct glspv_position){1, 8})),
                     "light.glsl:0:8 light.glsl:1:8 ");
    ck_assert_uint_eq(document->inactive_range_count, 1);
    range = document->inactive_ranges[0];
    ck_assert(range->start.line == 15 && range->end.line == 16 && range->end.character == 4);
    glspv_close_document(document);
}
END_TEST

START_TEST(rename_is_complete_or_rejected)
{
    struct glspv_document *document = open_text(main_text);
    ck_assert_str_eq(plan_rename(document, "].|color", "tint"), "a.frag:21:34 light.glsl:2:20 ");
    ck_assert_str_eq(plan_rename(document, "|blend(total", "f"),
                     "a.frag:11:6 a.frag:21:42 a.frag:23:6 ");
    ck_assert_str_eq(plan_rename(document, "|ab =", "c"), "'##' forms 'ab' at a.frag:20");
    ck_assert_str_eq(plan_rename(document, "|total =", "i"),
                     "'i' conflicts with the declaration at a.frag:21");
    ck_assert_str_eq(plan_rename(document, "|total =", "2x"), "'2x' is not an identifier");
    ck_assert_str_eq(plan_rename(document, "|total =", "vec3"),
                     "'vec3' is a reserved or built-in name");
    ck_assert_str_eq(plan_rename(document, "|clamp", "c"), "'clamp' is not declared in the source");
    glspv_close_document(document);
    document = open_text("#version 450\n#define X x\n"
                         "int f(int x) { return X; }\nint g(int x) { return X; }\n");
    ck_assert_str_eq(plan_rename(document, "f(int |x", "y"),
                     "a macro also uses 'x' at a.frag:2 for another symbol");
    glspv_close_document(document);
    document = open_text("#version 400\nsubroutine void T();\nsubroutine(T) void f() {}\n"
                         "subroutine uniform T u;\nvoid main() { u(); }\n");
    ck_assert_str_eq(plan_rename(document, "T |u", "v"), "a.frag:3:21 a.frag:4:14 ");
    glspv_close_document(document);
}
END_TEST

START_TEST(completion_follows_scope_version_and_stage)
{
    struct glspv_document *document = open_text(main_text);
    ck_assert_pstr_eq(find_completion_detail(document, "|total +=", "i"), "int");
    ck_assert_pstr_eq(find_completion_detail(document, "|result = ", "i"), nullptr);
    ck_assert_pstr_eq(find_completion_detail(document, "|result = ", "points"), "vec3[]");
    ck_assert_pstr_eq(find_completion_detail(document, "|result = ", "gl_FragCoord"), "vec4");
    ck_assert_pstr_eq(find_completion_detail(document, "|result = ", "gl_Position"), nullptr);
    ck_assert_pstr_eq(find_completion_detail(document, "|result = ", "texture"), "");
    ck_assert_pstr_eq(find_completion_detail(document, "|result = ", "texture2DLod"), nullptr);
    ck_assert_pstr_eq(find_completion_detail(document, "|result = ", "subgroupAdd"), nullptr);
    ck_assert_pstr_eq(find_completion_detail(document, "|result = ", "packInt2x16"), nullptr);
    ck_assert_pstr_eq(find_completion_detail(document, "scene.|time", "basis"), "mat3");
    ck_assert_pstr_eq(find_completion_detail(document, "a.x|;", "xy"), "vec2");
    ck_assert_pstr_eq(find_completion_detail(document, "a.|x;", "z"), nullptr);
    ck_assert_pstr_eq(find_completion_detail(document, "(|location", "binding"), "");
    ck_assert_pstr_eq(find_completion_detail(document, "#|line", "define"), "");
    glspv_close_document(document);
}
END_TEST

START_TEST(queries_work_after_errors)
{
    static const char *const errors[] = {
        "#include \"missing.glsl\"",
        "#if",
        "#ifdef X",
        "#error stop",
        "#def",
        "int a = 1 @ 2;",
        "/* open",
        "int 5;",
        "void f() { a; b; c; d; e; g; h; i; j; k; l; m; n; o; p; q; r; s; t; u; v; w; }"};
    for (size_t i = 0; i < COUNT(errors); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "#version 450\n%s\nstruct S { vec3 v; } s[2];\n"
                 "void main() {\n    float x = = s[0].v.y;\n    x = mix(x, s[1].\n}\n",
                 errors[i]);
        struct glspv_document *document = open_text(text);
        ck_assert_int_eq(document->status, GLSPV_ERROR_SOURCE);
        ck_assert_uint_eq(document->diagnostics[0]->range.start.line, 1);
        assert_hover(document, "s[0].|v", "vec3 v", "member of S");
        assert_hover(document, "(|x,", "float x", "");
        ck_assert_pstr_eq(find_completion_detail(document, "s[1].|", "v"), "vec3");
        const struct glspv_signature_help *help =
            glspv_get_signature_help(document, nullptr, find_position("s[1].|"));
        ck_assert_uint_eq(help->active_parameter, 1);
        ck_assert_str_eq(help->overloads[help->active_overload]->label,
                         "float mix(float, float, float)");
        glspv_close_document(document);
    }
}
END_TEST

START_TEST(signature_help_and_outline)
{
    struct glspv_document *document = open_text(main_text);
    const struct glspv_signature_help *help =
        glspv_get_signature_help(document, nullptr, find_position("blend(|total"));
    ck_assert_uint_eq(help->overload_count, 2);
    ck_assert_str_eq(help->overloads[help->active_overload]->label, "float blend(float a)");
    ck_assert_str_eq(help->overloads[1]->label + help->overloads[1]->parameter_offsets[2],
                     "out int n)");
    const struct glspv_outline *outline = glspv_get_outline(document, nullptr);
    char names[256] = "";
    for (size_t i = 0; i < outline->count; i++)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s ",
                 outline->items[i]->name, outline->items[i]->members ? "{}" : "");
    ck_assert_str_eq(
        names,
        "SCALED JOIN UNUSED Scene{} scene Data{} result half_size gain ab blend main blend ");
    ck_assert(outline->items[11]->range.start.line == 18 &&
              outline->items[11]->range.end.line == 22);
    glspv_close_document(document);
}
END_TEST

START_TEST(positions_are_physical_and_encoded)
{
    static const uint32_t characters[] = {
        [GLSPV_ENCODING_UTF8] = 22, [GLSPV_ENCODING_UTF16] = 18, [GLSPV_ENCODING_UTF32] = 17};
    for (size_t i = 0; i < COUNT(characters); i++) {
        struct glspv_document *document = open_encoded_text(
            "a.frag", "#version 450\r\n#line 50 3\r\nint a = /* \u65e5\U0001F600 */ nope; int b;",
            (enum glspv_encoding)i);
        struct glspv_range range = document->diagnostics[0]->range;
        ck_assert_str_eq(range.file, "a.frag");
        ck_assert_uint_eq(range.start.line, 2);
        ck_assert_uint_eq(range.start.character, characters[i]);
        ck_assert_uint_eq(range.end.character, characters[i] + 4);
        ck_assert_str_eq(
            glspv_get_hover(document, nullptr, (struct glspv_position){2, characters[i] + 10})
                ->declaration,
            "int b");
        glspv_close_document(document);
    }
}
END_TEST

START_TEST(dialect_is_detected)
{
    static const struct {
        const char *text;
        enum glspv_dialect dialect;
        int version;
        enum glspv_status status;
    } cases[] = {
        {"void main() { gl_FragColor = gl_Color; }", GLSPV_DIALECT_GL, 110, GLSPV_OK},
        {"precision mediump float; void main() { gl_FragColor = vec4(1); }", GLSPV_DIALECT_GL, 100,
         GLSPV_OK},
        {"#version 300 es\nout lowp vec4 c; void main() { c = vec4(1); }", GLSPV_DIALECT_GL, 300,
         GLSPV_OK},
        {"#version 330\nuniform vec4 u; out vec4 c; void main() { c = u; }", GLSPV_DIALECT_GL, 330,
         GLSPV_OK},
        {"uint f(double d) { return uint(d); }", GLSPV_DIALECT_TARGET, 460, GLSPV_OK},
        {"#version 450\nlayout(set = 0, binding = 0) uniform sampler2D s; uniform vec4 u;",
         GLSPV_DIALECT_TARGET, 450, GLSPV_ERROR_SOURCE},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct glspv_document *document = open_text(cases[i].text);
        ck_assert_msg(document->dialect == cases[i].dialect &&
                          document->version == cases[i].version &&
                          document->status == cases[i].status,
                      "case %zu: dialect %d, version %d, status %d", i, document->dialect,
                      document->version, document->status);
        glspv_close_document(document);
    }
}
END_TEST

static void run_every_query(struct glspv_document *document, struct glspv_position position)
{
    const struct glspv_hover *hover = glspv_get_hover(document, nullptr, position);
    ck_assert(!hover || hover->range.start.line == position.line);
    glspv_find_definition(document, nullptr, position);
    glspv_plan_rename(document, nullptr, position, nullptr);
    glspv_get_completions(document, nullptr, position);
    glspv_get_signature_help(document, nullptr, position);
    glspv_get_outline(document, nullptr);
}

START_TEST(every_prefix_of_a_source_can_be_queried)
{
    char text[sizeof main_text] = "";
    struct glspv_position position = {};
    for (size_t i = 0; main_text[i]; i++) {
        struct glspv_document *document = open_text(text);
        run_every_query(document, position);
        glspv_close_document(document);
        text[i] = main_text[i];
        position = text[i] == '\n' ? (struct glspv_position){position.line + 1, 0}
                                   : (struct glspv_position){position.line, position.character + 1};
    }
    struct glspv_document *document = glspv_open_document(nullptr, nullptr, nullptr);
    ck_assert_int_eq(document->status, GLSPV_ERROR_OPTIONS);
    run_every_query(document, position);
    glspv_close_document(document);
}
END_TEST

int main(void)
{
    const TTest *const tests[] = {hover_shows_types_values_and_layouts,
                                  navigation_follows_macros_and_includes,
                                  rename_is_complete_or_rejected,
                                  completion_follows_scope_version_and_stage,
                                  queries_work_after_errors,
                                  signature_help_and_outline,
                                  positions_are_physical_and_encoded,
                                  dialect_is_detected,
                                  every_prefix_of_a_source_can_be_queried};
    return run_tests("editor", tests, COUNT(tests));
}
