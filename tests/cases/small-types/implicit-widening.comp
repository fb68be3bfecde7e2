#version 460
// as in glslc, a half that can only be stored widens to a float without a constructor
// flags: --target-env=vulkan1.2
// has: OpFConvert %float
// lacks: Capability Float16
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_int32 : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { float wide; float16_t narrow; };
void main() { wide = narrow; }
