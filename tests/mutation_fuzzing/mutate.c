#define _GNU_SOURCE // asprintf
#include "mutate.h"

#include <ctype.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

struct span {
    const char *start;
    int length;
};

// `with` replaces `old`, which may be empty.
struct edit {
    struct span old, with;
};

static const char numbers[] = " 0 1 2 3 4 5 7 8 16 31 32 33 64 255 256 65536 -1 0u 1u 2147483647 "
                              "4294967295u 0.0 1.5 1e38 ";
static const char qualifiers[] = " const flat smooth noperspective centroid sample patch invariant "
                                 "precise highp mediump lowp coherent volatile restrict readonly "
                                 "writeonly nonuniformEXT shared in out inout uniform buffer "
                                 "workgroupcoherent subgroupcoherent shadercallcoherent nonprivate "
                                 "perprimitiveEXT pervertexEXT taskPayloadSharedEXT ";

// Tokens that are interchangeable, separated by spaces.
static const char *const kinds[] = {
    qualifiers,
    " float int uint bool double float16_t int8_t uint8_t int16_t uint16_t int64_t uint64_t ",
    " vec2 ivec2 uvec2 bvec2 dvec2 f16vec2 ",
    " vec3 ivec3 uvec3 bvec3 dvec3 f16vec3 ",
    " vec4 ivec4 uvec4 bvec4 dvec4 f16vec4 mat2 ",
    " mat2 mat3 mat4 mat2x3 mat3x4 mat4x3 dmat3 dmat4 ",
    " sampler2D isampler2D usampler2D sampler2DRect sampler2DMS sampler1DArray sampler2DShadow ",
    " sampler3D samplerCube sampler2DArray samplerCubeArray samplerBuffer ",
    " image2D iimage2D uimage2D image3D imageCube image2DArray image2DMS imageBuffer ",
    " rgba8 rgba16f rgba32f r32f r32i r32ui ",
    " std140 std430 scalar push_constant row_major column_major ",
    " location component index binding set offset align constant_id xfb_offset ",
    (" gl_ScopeDevice gl_ScopeWorkgroup gl_ScopeSubgroup gl_ScopeInvocation gl_ScopeQueueFamily "
     "gl_ScopeShaderCallEXT "),
    " gl_SemanticsRelaxed gl_SemanticsAcquire gl_SemanticsRelease gl_SemanticsAcquireRelease ",
    (" gl_StorageSemanticsNone gl_StorageSemanticsBuffer gl_StorageSemanticsShared "
     "gl_StorageSemanticsImage gl_StorageSemanticsOutput "),
    " gl_MatrixUseA gl_MatrixUseB gl_MatrixUseAccumulator ",
    " rayPayloadEXT rayPayloadInEXT hitAttributeEXT callableDataEXT callableDataInEXT ",
    " points lines triangles line_strip triangle_strip lines_adjacency quads isolines ",
    " + - * / % & | ^ << >> ",
    " < > <= >= == != && || ^^ ",
    " = += -= *= /= %= &= |= <<= ",
    " ++ -- ! ~ ",
    " break continue return discard ",
    " if while switch ",
    " true false ",
    " x y z w xy yx zw xyz zyx xyzw ",
    " min max pow mod step dot distance cross reflect atan ",
    " abs sign floor fract sqrt length normalize sin dFdx fwidth bitCount findMSB transpose ",
    " mix clamp smoothstep fma ",
    " texture textureLod textureProj textureOffset textureGather texelFetch textureSize ",
    " atomicAdd atomicMin atomicMax atomicAnd atomicExchange ",
};

// SplitMix64.
size_t random_below(uint64_t *state, size_t bound)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return (size_t)((z ^ z >> 31) % bound);
}

static bool in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static bool in_operator(char c)
{
    return c && strchr("+-*/%&|^<>=!~", c);
}

static bool in_statement(char c)
{
    return c && !strchr(";{}\n", c);
}

// The run of such characters around a random offset; it may be empty.
static struct span pick_run(uint64_t *state, const char *text, bool (*belongs)(char))
{
    const char *start = text + random_below(state, strlen(text) + 1), *end = start;
    while (belongs(*start) && start > text && belongs(start[-1]))
        start--;
    while (belongs(*end))
        end++;
    return (struct span){start, (int)(end - start)};
}

static struct span pick_statement(uint64_t *state, const char *text)
{
    struct span run = pick_run(state, text, in_statement);
    run.length = run.start[run.length] == ';' ? run.length + 1 : 0;
    return run;
}

// A word of a list, with the space on each side.
static struct span pick_listed(uint64_t *state, const char *list)
{
    const char *start = list + random_below(state, strlen(list) - 1);
    while (*start != ' ')
        start--;
    return (struct span){start, (int)strcspn(start + 1, " ") + 2};
}

static bool is_listed(const char *list, struct span token)
{
    char padded[48];
    snprintf(padded, sizeof padded, " %.*s ", token.length, token.start);
    return token.length && strstr(list, padded);
}

// Each of these returns whether it found a position for its mutation.

static bool swap_like(uint64_t *state, const char *text, struct edit *edit)
{
    edit->old = pick_run(state, text, random_below(state, 2) ? in_word : in_operator);
    for (size_t i = 0; i < COUNT(kinds); i++) {
        if (is_listed(kinds[i], edit->old)) {
            edit->with = pick_listed(state, kinds[i]);
            return true;
        }
    }
    return false;
}

static bool is_operand(struct span word)
{
    return word.length && word.start[word.length] && strchr(".,;)[]", word.start[word.length]);
}

static bool swap_operands(uint64_t *state, const char *text, struct edit *edit)
{
    *edit = (struct edit){pick_run(state, text, in_word), pick_run(state, text, in_word)};
    return is_operand(edit->old) && is_operand(edit->with);
}

static bool change_number(uint64_t *state, const char *text, struct edit *edit)
{
    *edit = (struct edit){pick_run(state, text, in_word), pick_listed(state, numbers)};
    if (!isdigit((unsigned char)*edit->old.start) ||
        (edit->old.start > text && edit->old.start[-1] == '.'))
        return false;
    edit->old.length = (int)strspn(edit->old.start, "0123456789abcdefABCDEFxuUlLh.");
    return true;
}

static bool delete_statement(uint64_t *state, const char *text, struct edit *edit)
{
    *edit = (struct edit){pick_statement(state, text), {"", 0}};
    return edit->old.length;
}

static bool double_statement(uint64_t *state, const char *text, struct edit *edit)
{
    struct span statement = pick_statement(state, text);
    *edit = (struct edit){{statement.start, 0}, statement};
    return statement.length;
}

static bool insert(uint64_t *state, const char *text, struct span with, struct edit *edit)
{
    struct span statement = pick_statement(state, text);
    *edit = (struct edit){{statement.start, 0}, with};
    return statement.length && with.length;
}

static bool copy_statement(uint64_t *state, const char *text, struct edit *edit)
{
    return insert(state, text, pick_statement(state, text), edit);
}

static bool add_qualifier(uint64_t *state, const char *text, struct edit *edit)
{
    return insert(state, text, pick_listed(state, qualifiers), edit);
}

static bool delete_qualifier(uint64_t *state, const char *text, struct edit *edit)
{
    *edit = (struct edit){pick_run(state, text, in_word), {"", 0}};
    return is_listed(qualifiers, edit->old);
}

char *mutate(uint64_t *state, const char *text, const char *donor)
{
    static bool (*const changes[])(uint64_t *, const char *, struct edit *) = {
        swap_like,        swap_like,      swap_operands, change_number,   delete_statement,
        double_statement, copy_statement, add_qualifier, delete_qualifier};
    enum { ATTEMPTS = 200 };
    size_t choice = random_below(state, COUNT(changes) + 1);
    struct edit edit;
    bool found = false;
    for (int i = 0; i < ATTEMPTS && !found; i++)
        found = choice < COUNT(changes) ? changes[choice](state, text, &edit)
                                        : insert(state, text, pick_statement(state, donor), &edit);
    if (!found)
        edit = (struct edit){{text, 0}, {"", 0}};
    char *mutant;
    if (asprintf(&mutant, "%.*s%.*s%s", (int)(edit.old.start - text), text, edit.with.length,
                 edit.with.start, edit.old.start + edit.old.length) < 0)
        err(EXIT_FAILURE, "asprintf");
    return mutant;
}
