#include "cache_sources.h"

#include <stdio.h>
#include <string.h>

struct generator {
    uint64_t state;
    char *text;
    bool has_continuations, has_errors;
    int first_header; // the lowest index that this file may include
};

uint32_t generate_number(uint64_t *state, uint32_t bound)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*state >> 33) % bound;
}

static void append_text(struct generator *generator, const char *text)
{
    size_t length = strlen(generator->text);
    ck_assert_uint_lt(length + strlen(text), SOURCE_CAPACITY);
    memcpy(generator->text + length, text, strlen(text) + 1);
}

#define APPEND_ONE_OF(generator, choices)                                                          \
    append_text(generator, (choices)[generate_number(&(generator)->state, COUNT(choices))])

static const char *const statements[] = {
    "v = v * 1.5 + .25e+1;\n",
    "\tv += float(__LINE__);\n",
    "v = SCALE(v,\n    2.0) - OFFSET;\n",
    "v = SCALE\n(v, 3.0); // a # in a comment\r\n",
    "/* a comment\n#endif\n*/ v -= 0.125;\n",
    "{ int i = 0x10; i <<= 2; v *= float(i >= 3 ? i++ : ~i); }\n\n\n",
    "{ float SCALE\n#if A\n= 1.0\n#else\n= 2.0\n#endif\n; v += SCALE; }\n",
    "{ float a_name_longer_than_a_simd_register = v; v /= a_name_longer_than_a_simd_register; }",
    "\n#undef OFFSET\n#define OFFSET (v + 4.0)\n",
    "\n  /* before */ #  line 700\n",
    "\n#\n",
    "\n#if 0\n\"unterminated @ $\n#unknown\n#endif\n",
    "\n#ifdef GL_FRAGMENT_SHADER\nv = -v;\n#endif\n",
};
static const char *const continuations[] = {"v = v \\\n + 7.0;\n", "v = 1\\\n2.0 * v;\n",
                                            "// a comment \\\n v = 0.0;\n"};
static const char *const errors[] = {
    "\n#if A && B\nv = missing;\n#endif\n", "\n#if B && C\nv = 1.0 @ 2.0;\n#endif\n",
    "\n#if A && C\nv = SCALE(v);\n#endif\n", "\n#if A && !B\nv = \"text\" # 09;\n#endif\n"};
static const char *const conditions[] = {"\n#if A\n", "\n#if !B\n", "\n#if A != C // comment\n",
                                         "\n#ifdef UNDEFINED\n"};
static const char *const alternatives[] = {"\n#else\n", "\n#elif B\n", "\n#elif C\n"};
static const char *const includes[HEADER_COUNT] = {"\n#include \"0\"\n", "\n#include \"1\"\n"};

static void generate_block(struct generator *generator, uint32_t depth)
{
    for (uint32_t count = depth ? generate_number(&generator->state, 5) : 14; count; count--) {
        uint32_t choice = generate_number(&generator->state, 20);
        if (choice < 5 && depth < 3) {
            APPEND_ONE_OF(generator, conditions);
            generate_block(generator, depth + 1);
            APPEND_ONE_OF(generator, alternatives);
            generate_block(generator, depth + 1);
            append_text(generator, "\n#endif\n");
        } else if (choice == 5 && generator->first_header < HEADER_COUNT) {
            append_text(generator, includes[generator->first_header]);
        } else if (choice == 6 && generator->has_continuations) {
            APPEND_ONE_OF(generator, continuations);
        } else if (choice == 7 && generator->has_errors) {
            APPEND_ONE_OF(generator, errors);
        } else {
            APPEND_ONE_OF(generator, statements);
        }
    }
}

void generate_sources(struct source_set *sources, uint64_t seed)
{
    struct generator generator = {
        .state = seed, .has_continuations = seed % 2, .has_errors = seed % 3 == 0};
    for (int i = 0; i < HEADER_COUNT; i++) {
        generator.text = sources->header_texts[i];
        generator.text[0] = '\0';
        generator.first_header = i + 1;
        generate_block(&generator, 0);
    }
    generator.text = sources->main_text;
    generator.text[0] = '\0';
    generator.first_header = 0;
    append_text(&generator, "#define SCALE(x, y) ((x) * (y))\n#define OFFSET 1.0\n"
                            "layout(location = 0) in float u;\nlayout(location = 0) out float v;\n"
                            "void main() {\nv = u;\n#include \"0\"\n");
    generate_block(&generator, 0);
    append_text(&generator, seed % 7 == 0 ? "}\n#if C\n/* unterminated" : "}");
}

static struct glspv_include find_header(void *user, const struct glspv_include_request *request)
{
    const struct source_set *sources = user;
    return (struct glspv_include){.name = request->name,
                                  .text = sources->header_texts[request->name[0] - '0']};
}

struct glspv_result *compile_variant(const struct source_set *sources, uint32_t variant,
                                     struct glspv_cache *cache)
{
    const struct glspv_macro macros[] = {{"A", variant & 1 ? "1" : "0"},
                                         {"B", variant & 2 ? "1" : "0"},
                                         {"C", variant & 4 ? "1" : "0"}};
    // Debug lines and preprocessed text expose the tokens' locations and spacing. Version 410 has
    // no line continuations.
    struct glspv_options options = {
        .size = sizeof options,
        .default_version = variant & 8 ? 410 : 450,
        .output = variant & 16 ? GLSPV_OUTPUT_PREPROCESSED : GLSPV_OUTPUT_BINARY,
        .debug = GLSPV_DEBUG_LINES,
        .macros = macros,
        .macro_count = COUNT(macros),
        .include = find_header,
        .include_user = (void *)sources,
        .cache = cache,
    };
    return compile_text("main.frag", sources->main_text, &options);
}
