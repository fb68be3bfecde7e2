#version 460
// a pointer to a tile attachment cannot be an argument
// flags: --target-env=vulkan1.3
// error: a tile attachment cannot be passed to the parameter 'target'
#extension GL_QCOM_tile_shading : require
layout(set = 0, binding = 0, tile_attachmentQCOM, rgba32f) uniform image2D color;
void clear(writeonly image2D target) { imageStore(target, ivec2(0), vec4(0.0)); }
void main() { clear(color); } // <- error
