#version 450
// the sparse Offset functions take an offset that is not constant
// error: must be a constant
#extension GL_ARB_sparse_texture2 : require
layout(binding = 0) uniform sampler2D image;
layout(location = 0) flat in ivec2 shift;
layout(location = 0) out vec4 color;
void main() { sparseTextureOffsetARB(image, vec2(0.5), shift, color); } // <- error
