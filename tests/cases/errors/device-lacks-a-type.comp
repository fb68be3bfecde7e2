#version 450
// flags: --target-env=vulkan1.2
// variant: -DT=int8_t --device-lacks=shaderInt8
// error: shaderInt8
// variant: -DT=int16_t --device-lacks=shaderInt16
// error: shaderInt16
// variant: -DT=int64_t --device-has=shaderInt8,shaderFloat64
// error: shaderInt64
// variant: -DT=float16_t --device-lacks=shaderFloat16
// error: shaderFloat16
// variant: -DT=double --device-lacks=shaderFloat64
// error: shaderFloat64
// variant: -DT=double --device-has=shaderFloat64,VK_KHR_shader_non_semantic_info
// variant: -DT=int --device-lacks=shaderInt64
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    v[0] = int(T(v[1]) * T(v[2])); // <- error
}
