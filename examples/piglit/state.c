// GL state that Vulkan lacks. It lives in glspv_gl_state, which is pushed before each draw, so none
// of these commands needs a new module or pipeline.
#include "context.h"

static const struct capability {
    const char *name;
    uint32_t flag;
    bool inverted; // the flag is set while the capability is disabled
} capabilities[] = {
    {"GL_PROGRAM_POINT_SIZE", GLSPV_GL_FIXED_POINT_SIZE, true},
    {"GL_VERTEX_PROGRAM_TWO_SIDE", GLSPV_GL_TWO_SIDED_COLOR, false},
    // In GL, these are arguments of glClampColor, glClipControl and glPointParameter.
    {"GL_CLAMP_VERTEX_COLOR", GLSPV_GL_CLAMP_VERTEX_COLOR, false},
    {"GL_ZERO_TO_ONE", GLSPV_GL_DEPTH_ZERO_TO_ONE, false},
    {"GL_LOWER_LEFT", GLSPV_GL_POINT_ORIGIN_LOWER_LEFT, false},
};

static void set_bit(uint32_t *bits, uint32_t bit, bool value)
{
    *bits = value ? *bits | bit : *bits & ~bit;
}

static void set_capability(struct glspv_gl_state *state, const char **line, bool enabled)
{
    for (uint32_t i = 0; i < MAX_CLIP_PLANES; i++) {
        if (accept_tokens(line, format_text("GL_CLIP_PLANE%u", i))) {
            set_bit(&state->clip_mask, 1u << i, enabled);
            return;
        }
    }
    const struct capability *capability = SCAN_TABLE_ENTRY(line, capabilities);
    set_bit(&state->flags, capability->flag, enabled != capability->inverted);
}

// enable CAPABILITY
void enable_capability(struct context *gl, const char **line)
{
    if (!try_set_extended_capability(gl, line, true))
        set_capability(&gl->state, line, true);
}

// disable CAPABILITY
void disable_capability(struct context *gl, const char **line)
{
    if (!try_set_extended_capability(gl, line, false))
        set_capability(&gl->state, line, false);
}

// alpha func FUNCTION REFERENCE
void set_alpha_function(struct context *gl, const char **line)
{
    static const char *const functions[] = {
        [GLSPV_GL_NEVER] = "GL_NEVER",     [GLSPV_GL_LESS] = "GL_LESS",
        [GLSPV_GL_EQUAL] = "GL_EQUAL",     [GLSPV_GL_LEQUAL] = "GL_LEQUAL",
        [GLSPV_GL_GREATER] = "GL_GREATER", [GLSPV_GL_NOTEQUAL] = "GL_NOTEQUAL",
        [GLSPV_GL_GEQUAL] = "GL_GEQUAL",   [GLSPV_GL_ALWAYS] = "GL_ALWAYS",
    };
    gl->state.alpha_function = (uint32_t)SCAN_NAME(line, functions);
    gl->state.alpha_reference = scan_float(line);
}

// blend equation EQUATION, where only the advanced ones blend
void set_blend_equation(struct context *gl, const char **line)
{
    static const char *const equations[] = {
        "GL_NONE",      "GL_MULTIPLY",       "GL_SCREEN",     "GL_OVERLAY",
        "GL_DARKEN",    "GL_LIGHTEN",        "GL_COLORDODGE", "GL_COLORBURN",
        "GL_HARDLIGHT", "GL_SOFTLIGHT",      "GL_DIFFERENCE", "GL_EXCLUSION",
        "GL_HSL_HUE",   "GL_HSL_SATURATION", "GL_HSL_COLOR",  "GL_HSL_LUMINOSITY",
    };
    gl->state.flags &= ~(uint32_t)GLSPV_GL_BLEND_MASK;
    gl->state.flags |= (uint32_t)SCAN_NAME(line, equations) * GLSPV_GL_BLEND_MULTIPLY;
}

// depth range NEAR FAR
void set_depth_range(struct context *gl, const char **line)
{
    scan_floats(line, gl->state.depth_range, 2);
}

void set_depth_texture_mode(struct context *gl, const char **line)
{
    static const char *const modes[] = {
        [GLSPV_GL_LUMINANCE] = "luminance",
        [GLSPV_GL_INTENSITY] = "intensity",
        [GLSPV_GL_ALPHA] = "alpha",
        [GLSPV_GL_RED] = "red",
    };
    gl->state.depth_texture_mode = (uint32_t)SCAN_NAME(line, modes);
    if (gl->active_texture)
        gl->active_texture->depth_mode = gl->state.depth_texture_mode;
}

// point size SIZE
void set_point_size(struct context *gl, const char **line)
{
    gl->state.point_size = scan_float(line);
}

// point size range MIN MAX
void set_point_size_range(struct context *gl, const char **line)
{
    scan_floats(line, gl->state.point_size_range, 2);
}
