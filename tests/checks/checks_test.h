// Runs checked shaders on lavapipe, with the resources that shaders/scene.glsl declares.
#ifndef GLSPV_TESTS_CHECKS_TEST_H
#define GLSPV_TESTS_CHECKS_TEST_H

#include <check.h>
#include <glspv/glspv.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { REGION_COUNT = 6, REGION_WORDS = 8, REPORT_WORDS = 2048 };

// io, two blocks, two images and the color target. Each image has 4 by 2 floats.
extern const char *const region_names[REGION_COUNT];

struct scene {
    uint32_t memory[REGION_COUNT][REGION_WORDS];
    uint32_t report[REPORT_WORDS];
    uint32_t groups;
    size_t report_size; // in bytes; the size of the report buffer bound to the shader
};

// Word i of the buffers is 10 + i, 100 + i and 200 + i; of the images 1.0 + i, 11.0 + i and -1.0.
struct scene *create_scene(void);

// Compiles and validates the shader at `path`, with the macro FAULT defined as `inject_error`.
struct glspv_result *compile_shader(const char *path, bool inject_error,
                                    struct glspv_options options,
                                    struct glspv_check_options checks);

// Dispatches the workgroups, or draws one triangle over the target.
void run_shader(struct scene *scene, const struct glspv_module *module);

char *read_text(const char *path);

void add_shader_tests(TCase *tests);
void add_buffer_tests(TCase *tests);

#endif
