#version 450
// a converted half constant needs no shaderFloat16
// lacks: OpCapability Float16
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : enable
layout(location = 0) in vec3 a;
layout(location = 0) out vec4 color;
void main() { color = vec4(a, 1.0hf); }
