#version 300 es
// flags: --gl
// has: OpCapability ClipDistance
// has: OpCapability CullDistance
// variant: -DANGLE
// variant: -DEXT
#ifdef ANGLE
#extension GL_ANGLE_clip_cull_distance : require
#else
#extension GL_EXT_clip_cull_distance : require
#endif
in vec4 position;
void main() {
    gl_ClipDistance[0] = position.x;
    gl_CullDistance[1] = position.y;
    gl_Position = position;
}
