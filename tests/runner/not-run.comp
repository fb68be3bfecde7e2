#version 450
// Each variant needs what lavapipe lacks. The expected value is wrong, so a run would fail.
// expect: v[0] = 99
// variant: -DLISTED --target-env=vulkan1.1
// variant: -DNAMED
// needs: textureSampleWeighted
// variant: -DSIZE
// needs: subgroups of 3
// variant: -DSHAPE
// needs: matrices 3x5x7 f16 f16 f32 f32
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
#ifdef LISTED
#extension GL_NV_shader_sm_builtins : require
void main() { v[1] = int(gl_SMCountNV); }
#else
void main() { v[1] = 1; }
#endif
