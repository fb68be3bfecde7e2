// Subroutines: their reflection, link rules and limits.
#include "support.h"

#include <stdio.h>
#include <string.h>

#define MAIN(body) "void main() { " body " }"
#define TYPE "subroutine void T();"
#define ONE TYPE "subroutine(T) void a() {}"

START_TEST(subroutines_are_reflected)
{
    options.dialect = GLSPV_DIALECT_GL;
    const struct glspv_reflection *reflection = link_program(SOURCES(
        VERT(
            430, uniform float x; subroutine float A(); subroutine float B();
            subroutine(A) float first() { return x; } layout(index = 0)
                subroutine(A, B) float both() { return 2.0; } subroutine uniform A pair[2],
            unused;
            layout(location = 1) subroutine uniform B pick;
            void main() { gl_Position = vec4(pair[1]() + pick()); }),
        FRAG(
            430, subroutine void C(); subroutine(C) void only() {} subroutine uniform C pick;
            void main() { pick(); })));
    ck_assert_uint_eq(reflection->uniform_count, 1);
    ck_assert_int_eq(ENTRY(uniform, "x")->location, 0);
    ck_assert_uint_eq(reflection->subroutine_count, 3);
    ck_assert_uint_eq(reflection->subroutines[0]->index, 1);
    ck_assert_uint_eq(reflection->subroutines[1]->index, 0);
    ck_assert_uint_eq(reflection->subroutines[1]->type_count, 2);
    ck_assert_str_eq(reflection->subroutines[1]->types[1], "B");
    ck_assert_int_eq(reflection->subroutines[2]->stage, GLSPV_STAGE_FRAGMENT);

    ck_assert_uint_eq(reflection->subroutine_uniform_count, 3);
    const struct glspv_resource *pair = ENTRY(subroutine_uniform, "pair[0]");
    ck_assert_str_eq(pair->type_name, "A");
    ck_assert_int_eq(pair->location, 2);
    ck_assert_uint_eq(pair->array_size, 2);
    ck_assert_int_eq(reflection->subroutine_uniforms[1]->location, 1);
    ck_assert_int_eq(reflection->subroutine_uniforms[2]->location, 0);
    ck_assert_uint_eq(reflection->subroutine_uniforms[2]->stages, BIT(FRAGMENT));
    ck_assert_int_ne(reflection->subroutine_uniforms[1]->offset,
                     reflection->subroutine_uniforms[2]->offset);
    uint32_t initial = 0;
    memcpy(&initial,
           (const char *)reflection->blocks[pair->block]->initial_data + pair->offset +
               pair->array_stride,
           sizeof initial);
    ck_assert_uint_eq(initial, 1);

    char *json = glspv_reflection_json(reflection);
    ck_assert(strstr(json, "\"subroutine_uniforms\"") && strstr(json, "\"both\""));
    glspv_free(json);
}
END_TEST

// Two sources of one stage, each of which compiles.
// clang-format off
static const struct {
    const char *first, *second, *error;
} links[] = {
    {TYPE "subroutine uniform T u;" MAIN("u();"), ONE "subroutine uniform T u;", nullptr},
    {TYPE "subroutine uniform T u;" MAIN(""), "", "no subroutine has the type"},
    {ONE MAIN(""), "subroutine int T();", "differs"},
    {ONE MAIN(""), "void a(int x) {}", "can't be overloaded"},
    {ONE "subroutine uniform T u;" MAIN(""), "uint u;", "differs"},
    {ONE "subroutine uniform T u;" MAIN(""), "subroutine void U(); subroutine uniform U u;", "another type"},
    {TYPE "layout(index = 3) subroutine(T) void a() {}" MAIN(""), TYPE "layout(index = 3) subroutine(T) void b() {}", "has the index 3"},
    {TYPE "subroutine uniform T u; subroutine(T) void a() { u(); }" MAIN("u();"), "", "recursively"},
    {ONE "layout(location = 0) subroutine uniform T u[2]; layout(location = 1) subroutine uniform T v;" MAIN(""), "", "overlapping locations"},
    {ONE "subroutine uniform T u[4];" MAIN("u[3]();"), "", nullptr},
    {ONE "subroutine uniform T u[5];" MAIN("u[3]();"), "", "MaxSubroutineUniformLocations"},
    {ONE "subroutine(T) void b() {}" MAIN(""), TYPE "subroutine(T) void c() {}", "MaxSubroutines"},
};
// clang-format on

START_TEST(enforces_subroutine_link_rules)
{
    char first[512], second[512];
    snprintf(first, sizeof first, "#version 430\n%s", links[_i].first);
    snprintf(second, sizeof second, "#version 430\n%s", links[_i].second);
    const struct glspv_source *sources =
        SOURCES({.name = "a.vert", .text = first}, {.name = "b.vert", .text = second});
    options.dialect = GLSPV_DIALECT_GL;
    options.strict = true;
    options.resource_limits = (struct glspv_resource_limit[]){
        {"MaxSubroutineUniformLocations", 4}, {"MaxSubroutines", strstr(first, "index") ? 4 : 2}};
    options.resource_limit_count = 2;
    if (links[_i].error)
        expect_strict_link_failure(sources, links[_i].error);
    else
        link_program(sources);
}
END_TEST

TCase *create_subroutine_tests(void)
{
    const TTest *tests[] = {subroutines_are_reflected};
    TCase *all = create_test_case("subroutines", tests, COUNT(tests));
    tcase_add_loop_test(all, enforces_subroutine_link_rules, 0, COUNT(links));
    return all;
}
