// Declarations shared by all of glspv's public headers. Include <glspv/glspv.h> instead.
#ifndef GLSPV_BASE_H
#define GLSPV_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define GLSPV_API __attribute__((visibility("default")))
#else
#define GLSPV_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// The graphics stages are in pipeline order.
enum glspv_stage {
    GLSPV_STAGE_AUTO,
    GLSPV_STAGE_VERTEX,
    GLSPV_STAGE_TESS_CONTROL,
    GLSPV_STAGE_TESS_EVALUATION,
    GLSPV_STAGE_GEOMETRY,
    GLSPV_STAGE_TASK,
    GLSPV_STAGE_MESH,
    GLSPV_STAGE_FRAGMENT,
    GLSPV_STAGE_COMPUTE,
    GLSPV_STAGE_RAY_GENERATION,
    GLSPV_STAGE_INTERSECTION,
    GLSPV_STAGE_ANY_HIT,
    GLSPV_STAGE_CLOSEST_HIT,
    GLSPV_STAGE_MISS,
    GLSPV_STAGE_CALLABLE,
};

// Returns the file extension of `stage` without the dot, such as "frag"; NULL for an invalid stage.
GLSPV_API const char *glspv_stage_extension(enum glspv_stage stage);

// Returns the display name of `stage`, such as "tessellation control"; NULL for an invalid stage.
GLSPV_API const char *glspv_stage_name(enum glspv_stage stage);

// Returns the stage named by `word`: a file extension ("frag") or a `#pragma shader_stage` name
// ("fragment", "tesscontrol"). Returns GLSPV_STAGE_AUTO if `word` is neither.
GLSPV_API enum glspv_stage glspv_stage_from_word(const char *word);

// Returns the stage of a `path` such as "a.frag" or "a.frag.glsl", or GLSPV_STAGE_AUTO.
GLSPV_API enum glspv_stage glspv_stage_from_path(const char *path);

// The optional components of a build. An option that requires a missing component fails with
// GLSPV_ERROR_OPTIONS.
enum glspv_part {
    GLSPV_PART_GLSLANG,     // the glslang parser
    GLSPV_PART_SPIRV_TOOLS, // validation, assembly and `spirv_opt`
    GLSPV_PART_JSON,        // glspv_reflection_json(), and checks, whose tables are JSON
};

GLSPV_API bool glspv_has_part(enum glspv_part part);

#ifdef __cplusplus
}
#endif

#endif
