// Mutations of whole programs: versions, extensions, stages, splices and varyings.
#ifndef GLSPV_TESTS_MUTANTS_MUTATE_PROGRAM_H
#define GLSPV_TESTS_MUTANTS_MUTATE_PROGRAM_H

#include "program.h"

// Applies one random mutation, which may be one of mutate()'s. It may copy text from `donor`.
void mutate_program(uint64_t *state, struct program *program, const struct shader *donor);

// Returns the number in the shader's #version, or 100 if it has none.
int get_version(const struct shader *shader);
bool is_es(const struct shader *shader);

// Blanks the statement or directive at a line and column, both from 1. Returns false if that
// changes nothing.
bool remove_statement(struct shader *shader, uint32_t line, uint32_t column);

#endif
