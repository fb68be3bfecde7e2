// Writes the module that glspv_add_shaders(EMBED) made to standard output.
#include <stdint.h>
#include <stdio.h>

static const uint32_t words[] =
#include "shaders/tint.frag.inc"
    ;

int main(void)
{
    return fwrite(words, sizeof words, 1, stdout) != 1;
}
