#version 310 es
// has: BuiltIn ViewportIndex
// has: OpTypeImage %float 2D 0 0 0 2 Rg16f
#extension GL_NV_image_formats : require
#extension GL_OES_viewport_array : require
layout(binding = 0, rg16f) uniform writeonly highp image2D image;
void main() { imageStore(image, ivec2(gl_ViewportIndex), vec4(1.0)); }
