// Assembles its argument.
#include <glspv/glspv.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    struct glspv_source source = {.name = "a.spvasm", .text = argv[argc - 1]};
    struct glspv_result *result = glspv_assemble(&source, NULL);
    fputs(result->log, stderr);
    bool failed = result->status != GLSPV_OK;
    glspv_result_free(result);
    return failed;
}
