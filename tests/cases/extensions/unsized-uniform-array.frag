// flags: --target-env=vulkan1.3
// has: OpTypeRuntimeArray
#version 460
#extension GL_EXT_uniform_buffer_unsized_array : require
layout(binding = 0) uniform Palette { int which; vec4 colors[]; };
layout(location = 0) out vec4 color;

void main() { color = colors[which]; }
