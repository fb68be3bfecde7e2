// The function that libFuzzer calls for each input.
#ifndef GLSPV_TESTS_FUZZ_TARGET_H
#define GLSPV_TESTS_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
