// Reading struct glspv_gl_state from the push constants.
#ifndef GLSPV_GL_STATE_H
#define GLSPV_GL_STATE_H

#include "tree/node_builder.h"

// Returns an access to `member` of glspv_gl_state.
#define GLSPV_STATE_MEMBER(shader, member)                                                         \
    glspv_make_state_member(shader, offsetof(struct glspv_gl_state, member))

// The equivalents for glspv_gl_feedback_state, which follows glspv_gl_state in the push constants.
#define GLSPV_FEEDBACK_OFFSET(member)                                                              \
    (sizeof(struct glspv_gl_state) + offsetof(struct glspv_gl_feedback_state, member))
#define GLSPV_FEEDBACK_STATE_MEMBER(shader, member)                                                \
    glspv_make_state_member(shader, GLSPV_FEEDBACK_OFFSET(member))

// The equivalents for glspv_gl_extended_state, which follows both.
#define GLSPV_EXTENDED_OFFSET(member)                                                              \
    (sizeof(struct glspv_gl_state) + sizeof(struct glspv_gl_feedback_state) +                      \
     offsetof(struct glspv_gl_extended_state, member))
#define GLSPV_EXTENDED_STATE_MEMBER(shader, member)                                                \
    glspv_make_state_member(shader, GLSPV_EXTENDED_OFFSET(member))

struct glspv_node *glspv_make_state_member(struct glspv_shader *shader, size_t offset);

// Returns an expression that tests `flag` in the state's `flags`.
struct glspv_node *glspv_make_state_flag(struct glspv_shader *shader, uint32_t flag);

// Returns `word >> shift & mask`, for state that is packed in the uint `word`.
struct glspv_node *glspv_make_bit_field(struct glspv_shader *shader, struct glspv_node *word,
                                        struct glspv_node *shift, uint32_t mask);

// Returns whether the options enable `flip_y` or `pre_rotation`.
bool glspv_transforms_surface(const struct glspv_shader *shader);

// Transform the direction `vector` from GL window space to Vulkan framebuffer space, and back.
struct glspv_node *glspv_transform_to_surface(struct glspv_shader *shader,
                                              struct glspv_node *vector);
struct glspv_node *glspv_transform_to_window(struct glspv_shader *shader,
                                             struct glspv_node *vector);

// Returns an access to `surface[column][row]` of the state.
struct glspv_node *glspv_make_surface_element(struct glspv_shader *shader, uint32_t column,
                                              uint32_t row);

// Reads gl_DepthRange and gl_NumSamples from the state, if the options enable that.
void glspv_lower_state_uniforms(struct glspv_shader *shader);

#endif
