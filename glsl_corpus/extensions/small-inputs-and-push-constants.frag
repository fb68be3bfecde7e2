#version 450
// flags: --target-env=vulkan1.2
// has: OpCapability StorageInputOutput16
// has: OpCapability StoragePushConstant8
// has: OpCapability (UniformAndStorageBuffer16BitAccess|StorageUniform16)
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(push_constant) uniform P { u8vec4 tint; };
layout(binding = 0) uniform U { f16mat4 matrix; i64vec2 range; };
layout(location = 0) in f16vec4 colour;
layout(location = 0) out f16vec4 result;
void main() { result = matrix * sqrt(colour) * f16vec4(tint) + float16_t(abs(range.x)); }
