// Options for OpenGL source and for linking. Include <glspv/glspv.h> instead.
#ifndef GLSPV_GL_H
#define GLSPV_GL_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum glspv_gl_api {
    GLSPV_GL_API_ANY, // every version of GLSL and of GLSL ES
    GLSPV_GL_API_CORE,
    GLSPV_GL_API_COMPATIBILITY,
    GLSPV_GL_API_ES,
    GLSPV_GL_API_WEBGL1, // these two imply `strict` and `robust`
    GLSPV_GL_API_WEBGL2,
};

// The OpenGL conventions that GLSPV_DIALECT_GL emulates on Vulkan. If a convention is disabled, the
// shader has Vulkan's behavior. The comments name the members of glspv_gl_state that each
// convention reads.
//
// Position, point size, clip distances and colors are corrected in the last pre-rasterization
// stage. glspv_compile() treats a vertex, evaluation or geometry shader as that stage unless
// `not_last_stage` is set.
struct glspv_gl_options {
    uint32_t size;

    bool remap_depth; // maps clip-space depth from -w..w to 0..w; see GLSPV_GL_DEPTH_ZERO_TO_ONE

    // Either option applies `surface` to gl_Position, and converts gl_FragCoord, gl_PointCoord,
    // gl_SamplePosition, derivatives and interpolateAtOffset to GL's window coordinates, using
    // `window_size`. `flip_y` alone generates less code, for a surface that is never rotated.
    bool flip_y;
    bool pre_rotation;

    bool draw_ids;    // `vertex_id_offset`, `instance_id_offset`, and GLSPV_GL_INDEXED_DRAW
    bool depth_range; // gl_DepthRange comes from `depth_range`; otherwise it is a loose uniform
    bool num_samples; // gl_NumSamples comes from `num_samples`; otherwise it is a loose uniform

    // Only the planes in `clip_mask` clip. If the stage writes gl_ClipVertex, its distances are
    // computed from the loose uniform gl_ClipPlane.
    bool clip_mask;
    bool clip_position; // with `clip_mask`: clip gl_Position if no clip output is written

    bool point_size; // `point_size` is the default, and `point_size_range` clamps
    bool alpha_test; // `alpha_function` and `alpha_reference` test the output at location 0

    bool two_sided_color; // gl_Color and gl_SecondaryColor follow GLSPV_GL_TWO_SIDED_COLOR
    // color outputs such as gl_FrontColor follow GLSPV_GL_CLAMP_VERTEX_COLOR
    bool clamp_vertex_color;
    bool flat_color;         // glShadeModel(GL_FLAT): colors without a qualifier are flat
    bool depth_texture_mode; // shadow2D and its variants use `depth_texture_mode`, not GL_LUMINANCE
    bool multisampled_fetch; // framebuffer fetch reads the current sample of its attachments
    bool not_last_stage;     // a separately compiled pre-rasterization stage follows

    uint32_t frag_color_count; // gl_FragColor is broadcast to this many locations from 0; 0 means 1
    uint32_t descriptor_set;   // the set of every descriptor
    uint32_t state_offset;     // of glspv_gl_state among the push constants; a multiple of 16

    // GL_PROGRAM_SEPARABLE: the program may be passed to glspv_join(). Implies `reflect`.
    bool separable;

    // Transform feedback is written to the storage buffers described by glspv_gl_feedback_state,
    // without VK_EXT_transform_feedback. Only a vertex stage can be captured in this mode.
    bool feedback_storage;

    // The device blends, through VK_EXT_blend_operation_advanced. Otherwise a shader with
    // blend_support_... qualifiers fetches the framebuffer and applies the GLSPV_GL_BLEND_...
    // equation.
    bool native_blend;
    uint8_t reserved[1];

    // The API, versions and extensions that the GL layer supports. Other versions and extensions,
    // and their macros, are unavailable to shaders.
    enum glspv_gl_api api;
    uint32_t max_version; // of the API's own GLSL, such as 330; 0 means the newest
    uint32_t reserved_2;
    // Names as in GL_EXTENSIONS; unknown names are ignored. NULL exposes every extension of `api`.
    const char *const *extensions;
    size_t extension_count;

    bool draw_id_offset; // gl_DrawID includes `draw_id_offset` of glspv_gl_extended_state
    bool coord_replace;  // a fragment shader's gl_TexCoord follows GLSPV_GL_COORD_REPLACE_0

    // shadow2D and its variants read a glspv_gl_depth_mode for each sampler from the loose uniform
    // GLSPV_GL_DEPTH_MODE_PREFIX + the name of its descriptor, in place of `depth_texture_mode`.
    bool sampler_depth_modes;

    // GL_TEXTURE_CUBE_MAP_SEAMLESS is disabled: every cube sampler requires a 2D array view.
    bool nonseamless_cube_maps;

    bool line_stipple;     // `line_stipple` and `viewport_size` of glspv_gl_extended_state
    bool dither;           // `dither_formats` of glspv_gl_extended_state
    bool sample_shading;   // the fragment shader runs, and interpolates its inputs, for each sample
    bool widen_outputs;    // color outputs have four components; added ones are (0, 0, 0, 1)
    bool ignore_precision; // lowp and mediump generate no RelaxedPrecision
    uint8_t reserved_state[7];
};

#define GLSPV_GL_DEPTH_MODE_PREFIX "gl_DepthTextureMode_"

// The id of a separable program's bool specialization constant "glspv_last_stage", which
// glspv_join() sets to false if another pre-rasterization stage follows.
enum { GLSPV_GL_LAST_STAGE_ID = 0xfffe };

// The input attachment indices that gl_LastFragDepthARM and gl_LastFragStencilARM read.
enum { GLSPV_GL_DEPTH_ATTACHMENT = 8, GLSPV_GL_STENCIL_ATTACHMENT = 9 };

// The bits of glspv_gl_state's `flags`.
enum {
    GLSPV_GL_DEPTH_ZERO_TO_ONE = 1 << 0,       // glClipControl(..., GL_ZERO_TO_ONE): no remapping
    GLSPV_GL_POINT_ORIGIN_LOWER_LEFT = 1 << 1, // GL_POINT_SPRITE_COORD_ORIGIN is GL_LOWER_LEFT
    GLSPV_GL_FIXED_POINT_SIZE = 1 << 2,        // GL_PROGRAM_POINT_SIZE is disabled
    GLSPV_GL_TWO_SIDED_COLOR = 1 << 3,         // GL_VERTEX_PROGRAM_TWO_SIDE is enabled
    GLSPV_GL_CLAMP_VERTEX_COLOR = 1 << 4,      // GL_CLAMP_VERTEX_COLOR is true
    GLSPV_GL_INDEXED_DRAW = 1 << 5,            // without it, gl_BaseVertex is 0
    GLSPV_GL_FLOAT_COLOR_BUFFER = 1 << 6,      // advanced blending does not clamp the source color

    // Four bits contain the advanced blend equation, or 0 for none.
    GLSPV_GL_BLEND_MULTIPLY = 1 << 8,
    GLSPV_GL_BLEND_SCREEN = 2 << 8,
    GLSPV_GL_BLEND_OVERLAY = 3 << 8,
    GLSPV_GL_BLEND_DARKEN = 4 << 8,
    GLSPV_GL_BLEND_LIGHTEN = 5 << 8,
    GLSPV_GL_BLEND_COLORDODGE = 6 << 8,
    GLSPV_GL_BLEND_COLORBURN = 7 << 8,
    GLSPV_GL_BLEND_HARDLIGHT = 8 << 8,
    GLSPV_GL_BLEND_SOFTLIGHT = 9 << 8,
    GLSPV_GL_BLEND_DIFFERENCE = 10 << 8,
    GLSPV_GL_BLEND_EXCLUSION = 11 << 8,
    GLSPV_GL_BLEND_HSL_HUE = 12 << 8,
    GLSPV_GL_BLEND_HSL_SATURATION = 13 << 8,
    GLSPV_GL_BLEND_HSL_COLOR = 14 << 8,
    GLSPV_GL_BLEND_HSL_LUMINOSITY = 15 << 8,
    GLSPV_GL_BLEND_MASK = 15 << 8,

    // Shifted left by i, up to 7: gl_TexCoord[i] is gl_PointCoord. Set only in a draw of points.
    GLSPV_GL_COORD_REPLACE_0 = 1 << 16,
};

// In the order of GL's enums and of VkCompareOp.
enum glspv_gl_compare {
    GLSPV_GL_NEVER,
    GLSPV_GL_LESS,
    GLSPV_GL_EQUAL,
    GLSPV_GL_LEQUAL,
    GLSPV_GL_GREATER,
    GLSPV_GL_NOTEQUAL,
    GLSPV_GL_GEQUAL,
    GLSPV_GL_ALWAYS,
};

enum glspv_gl_depth_mode { GLSPV_GL_LUMINANCE, GLSPV_GL_INTENSITY, GLSPV_GL_ALPHA, GLSPV_GL_RED };

// The run-time values of the GL conventions: pass these 80 bytes to vkCmdPushConstants(). The
// reflection's `push_constant_stages` lists the stages that read them. This layout is fixed.
struct glspv_gl_state {
    float surface[4]; // a column-major mat2 from GL's x and y to Vulkan's: a flip and a rotation
    float window_size[2]; // of GL's framebuffer in pixels, before any rotation
    float depth_range[2]; // near and far
    float point_size_range[2];
    float point_size;
    float alpha_reference;
    uint32_t alpha_function;    // a glspv_gl_compare
    uint32_t clip_mask;         // bit i: GL_CLIP_DISTANCEi is enabled
    int32_t vertex_id_offset;   // gl_VertexID is gl_VertexIndex plus this
    int32_t instance_id_offset; // gl_InstanceID is gl_InstanceIndex plus this: -firstInstance
    int32_t num_samples;
    uint32_t flags;
    uint32_t depth_texture_mode; // a glspv_gl_depth_mode, for all of the draw's textures
    uint32_t reserved;           // zero
};

// With `feedback_storage`, these 32 bytes follow glspv_gl_state among the push constants. They
// describe a draw of separate points, lines or triangles without indices. This layout is fixed.
struct glspv_gl_feedback_state {
    uint32_t offsets[4];  // byte offset of the draw's first vertex in each buffer; multiples of 4
    int32_t first_vertex; // as passed to vkCmdDraw()
    int32_t first_instance;
    uint32_t vertex_count; // of one instance, rounded down to whole primitives
    uint32_t capacity; // vertices that fit in every buffer, rounded likewise; 0 disables capture
};

// The precision to which the red, green and blue of an attachment are dithered.
enum glspv_gl_dither_format {
    GLSPV_GL_DITHER_NONE,
    GLSPV_GL_DITHER_RGB4,
    GLSPV_GL_DITHER_RGB5,
    GLSPV_GL_DITHER_RGB565,
};

// With `draw_id_offset`, `line_stipple` or `dither`, these 16 bytes are at offset 112 from
// glspv_gl_state among the push constants: after glspv_gl_feedback_state, even if that is unused.
// This layout is fixed.
struct glspv_gl_extended_state {
    int32_t draw_id_offset;  // the index of a draw in the loop that implements glMultiDraw*
    uint32_t line_stipple;   // pattern | factor << 16; 0 unless the draw has stippled lines
    uint32_t viewport_size;  // width | height << 16, of GL's viewport
    uint32_t dither_formats; // bits 4i to 4i + 3: the glspv_gl_dither_format of location i < 8
};

// Returns the initial state of a GL context with a `width` by `height` framebuffer. With `flip_y`,
// GL's top row is the image's first row, as a swapchain requires; otherwise GL's bottom row is, as
// a GL texture requires. The image is then rotated clockwise by `quarter_turns`, as for
// VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR.
GLSPV_API struct glspv_gl_state glspv_gl_default_state(uint32_t width, uint32_t height, bool flip_y,
                                                       uint32_t quarter_turns);

// As glBindAttribLocation and glBindFragDataLocationIndexed. A layout qualifier takes precedence.
struct glspv_location_binding {
    const char *name;
    uint32_t location;
    uint32_t index; // of a fragment output, for dual-source blending
};

enum glspv_gl_primitive {
    GLSPV_GL_DEFAULT_PRIMITIVE,
    GLSPV_GL_POINTS,
    GLSPV_GL_LINES,
    GLSPV_GL_LINES_ADJACENCY,
    GLSPV_GL_LINE_STRIP,
    GLSPV_GL_TRIANGLES,
    GLSPV_GL_TRIANGLES_ADJACENCY,
    GLSPV_GL_TRIANGLE_STRIP,
};

// For glspv_link() in any dialect, and for glspv_compile() of GL source.
struct glspv_link_options {
    uint32_t size;
    uint32_t varying_locations; // the device's maxVertexOutputComponents / 4; 0 means 32
    const struct glspv_location_binding *attributes;
    size_t attribute_count;
    const struct glspv_location_binding *fragment_outputs;
    size_t fragment_output_count;

    // As glTransformFeedbackVaryings, with gl_NextBuffer and gl_SkipComponents1 to 4. The shader's
    // xfb_ qualifiers take precedence.
    const char *const *feedback_varyings;
    size_t feedback_varying_count;
    bool feedback_separate; // GL_SEPARATE_ATTRIBS

    bool keep_unread_outputs; // the outputs of the program's last stage are always kept

    // A GL program with an evaluation stage but no control stage gets a pass-through control stage
    // with this patch size (0 means 3). Its tessellation levels are the loose uniforms
    // gl_DefaultTessLevelOuter and gl_DefaultTessLevelInner.
    uint32_t patch_vertices;

    // As glProgramParameteriARB, for a shader that enables GL_ARB_geometry_shader4. Its layout
    // qualifiers take precedence.
    enum glspv_gl_primitive geometry_input;  // not a strip; the default is triangles
    enum glspv_gl_primitive geometry_output; // points or a strip; the default is a triangle strip
    uint32_t geometry_vertices;              // GL_GEOMETRY_VERTICES_OUT_ARB
    uint32_t reserved;
};

#ifdef __cplusplus
}
#endif

#endif
