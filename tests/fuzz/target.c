// Compiles any text, and aborts if the result violates a guarantee of the public header.
//
// A first line such as `//frag 3` chooses the stage and one of the option sets. Without one, the
// text is compiled for the common stages, so that any shader file will do as an input.
#include "target.h"

#include "validity.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require_invariant(bool condition, const char *invariant,
                              const struct glspv_result *result)
{
    if (condition)
        return;
    fprintf(stderr, "violated invariant: %s\n%s", invariant, result->log);
    abort();
}

static void check_result(struct glspv_result *result)
{
    require_invariant(result->status != GLSPV_ERROR_INVALID, "accepted, so valid", result);
    bool compiled = result->status == GLSPV_OK, has_error = false;
    for (size_t i = 0; i < result->diagnostic_count; i++)
        has_error |= result->diagnostics[i]->severity == GLSPV_SEVERITY_ERROR;
    require_invariant(result->module_count == (compiled ? 1 : 0), "a module on success only",
                      result);
    require_invariant(compiled != has_error, "an error on failure only", result);
    glspv_result_free(result);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct glspv_options preprocess = {.size = sizeof preprocess,
                                                    .output = GLSPV_OUTPUT_PREPROCESSED};
    struct glspv_source source = {"input", size ? (const char *)data : "", size, GLSPV_STAGE_AUTO};
    char head[16] = "", stage[8], digit;
    memcpy(head, source.text, size < sizeof head ? size : sizeof head - 1);
    if (sscanf(head, "//%7[a-z] %c", stage, &digit) == 2) {
        source.stage = glspv_stage_from_word(stage);
        check_result(compile_validated(&source, option_set((unsigned char)(digit - '0'))));
        check_result(glspv_compile(&source, &preprocess));
        return 0;
    }
    static const enum glspv_stage stages[] = {GLSPV_STAGE_VERTEX, GLSPV_STAGE_FRAGMENT,
                                              GLSPV_STAGE_COMPUTE};
    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
        source.stage = stages[i];
        check_result(compile_validated(&source, option_set(0)));
    }
    return 0;
}
