// Compile and link helpers for the tests. Every module is validated and disassembled.
#ifndef GLSPV_TESTS_LINK_SUPPORT_H
#define GLSPV_TESTS_LINK_SUPPORT_H

#include <glspv/glspv.h>

#include <check.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define BIT(stage) (1U << GLSPV_STAGE_##stage)

// A source, as VERT(450, void main() {}).
#define SOURCE(extension, version, ...)                                                            \
    {.name = "a." extension, .text = "#version " #version "\n" #__VA_ARGS__}
#define VERT(...) SOURCE("vert", __VA_ARGS__)
#define TESC(...) SOURCE("tesc", __VA_ARGS__)
#define TESE(...) SOURCE("tese", __VA_ARGS__)
#define GEOM(...) SOURCE("geom", __VA_ARGS__)
#define FRAG(...) SOURCE("frag", __VA_ARGS__)
#define COMP(...) SOURCE("comp", __VA_ARGS__)

#define SOURCES(...)                                                                               \
    (const struct glspv_source[])                                                                  \
    {                                                                                              \
        __VA_ARGS__, {0}                                                                           \
    }

// The options of the next call. Each test starts with Vulkan source.
extern struct glspv_options options;
extern struct glspv_gl_options gl;
extern struct glspv_link_options link_options;

// The last result, valid until the next call or the end of the test.
extern struct glspv_result *result;

// Both functions expect success. A list of sources ends with an entry whose `text` is NULL.
const struct glspv_reflection *compile_source(const struct glspv_source *source);
const struct glspv_reflection *link_program(const struct glspv_source *sources);

// Expects linking to fail with `message` in the log.
void expect_link_failure(const struct glspv_source *sources, const char *message);

// Sets `strict`, and expects each source to compile, and their link to fail with a located error.
void expect_strict_link_failure(const struct glspv_source *sources, const char *message);

// Returns the entry of `list` called exactly `name`, or NULL.
#define ENTRY(list, name)                                                                          \
    find_entry(result->reflection->list##s, result->reflection->list##_count, name)
const struct glspv_resource *find_entry(const struct glspv_resource *const *list, size_t count,
                                        const char *name);
const struct glspv_block *find_block(const char *name);

// Return the value of a decoration on the interface variable `name` in module `module`, or -1.
int get_location(size_t module, const char *name);
int get_component(size_t module, const char *name);
int get_binding(size_t module, const char *name);
int get_descriptor_set(size_t module, const char *name);
int get_feedback_offset(size_t module, const char *name);

bool module_contains(size_t module, const char *text);

TCase *create_test_case(const char *name, const TTest *const *tests, size_t count);
TCase *create_numbering_tests(void);
TCase *create_linking_tests(void);
TCase *create_reflection_tests(void);
TCase *create_json_tests(void);
TCase *create_rebind_tests(void);
TCase *create_program_binary_tests(void);
TCase *create_strict_tests(void);
TCase *create_limits_tests(void);
TCase *create_gl_api_tests(void);
TCase *create_subroutine_tests(void);

#endif
