// Reports which optional dependencies this build includes. The build defines each macro as 0 or 1.
#include <glspv/glspv.h>

bool glspv_has_part(enum glspv_part part)
{
    static const bool has[] = {
        [GLSPV_PART_GLSLANG] = GLSPV_HAS_GLSLANG,
        [GLSPV_PART_SPIRV_TOOLS] = GLSPV_HAS_SPIRV_TOOLS,
        [GLSPV_PART_JSON] = GLSPV_HAS_JANSSON,
    };
    return (size_t)part < sizeof has / sizeof *has && has[part];
}
