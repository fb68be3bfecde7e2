#version 450
// gl_FragDepth is written as the `out` argument of a built-in function, and only read as its bias
// flags: --gl
// variant: -DARGUMENTS=gl_FragDepth
// has: BuiltIn FragDepth
// has: DepthReplacing
// variant: -DARGUMENTS=texel,gl_FragDepth
// lacks: DepthReplacing
#extension GL_ARB_sparse_texture2 : require
layout(binding = 0) uniform sampler2DShadow shadow_map;
in vec3 position;
out int code;
void main() {
    float texel;
    code = sparseTextureARB(shadow_map, position, ARGUMENTS);
}
