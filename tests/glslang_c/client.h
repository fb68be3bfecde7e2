// Builds one program at a time through glslang's C interface, and inspects its last module.
#ifndef GLSPV_TESTS_GLSLANG_C_CLIENT_H
#define GLSPV_TESTS_GLSLANG_C_CLIENT_H

#include "../api/suite.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <spirv/unified1/spirv.h>

#include <stdint.h>

extern const char *module_directory; // receives a copy of each module, unless it is NULL
extern glslang_input_t input;        // for the next shader
extern glslang_shader_t *shader;     // the most recently added shader
extern glslang_program_t *program;

// Starts a new program, for Vulkan 1.0 with the default limits.
void start_program(void);

// Adds a shader to the program.
void add_shader(glslang_stage_t stage, const char *code);

// Preprocesses and parses the last shader.
bool try_parse(void);

void expect_parse_success(void);
void expect_link_success(int messages);
void expect_map_success(void);
void expect_generate_success(glslang_stage_t stage, glslang_spv_options_t options);

// Runs all remaining steps for a program with one shader.
void expect_compile_success(void);

#define assert_contains(text, phrase)                                                              \
    ck_assert_msg(strstr(text, phrase), "no '%s' in: %s", phrase, text)

size_t count_instructions(SpvOp op);
bool has_constant(uint32_t value);
bool has_text(const char *text);

// Returns the operand of `decoration` on the object called `name`, or -1.
int get_decoration(const char *name, SpvDecoration decoration);

// Returns the Offset of member `member` of the struct called `name`.
int get_member_offset(const char *name, uint32_t member);

#endif
