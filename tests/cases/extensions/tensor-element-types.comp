#version 460
// flags: --target-env=vulkan1.3
// has: OpTypeTensorARM %bfloat16
// has: OpTypeTensorARM %fp8e4m3
// has: OpTypeTensorARM %fp8e5m2
// count: 3 OpTensorQuerySizeARM
#extension GL_ARM_tensors : require
#extension GL_ARM_tensors_bfloat16 : require
#extension GL_ARM_tensors_float_e4m3 : require
#extension GL_ARM_tensors_float_e5m2 : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
layout(binding = 0) buffer Io { uvec3 sizes; };
layout(binding = 1) uniform tensorARM<bfloat16_t, 1> bfloat16_tensor;
layout(binding = 2) uniform tensorARM<floate4m3_t, 2> e4m3_tensor;
layout(binding = 3) uniform tensorARM<floate5m2_t, 3> e5m2_tensor;
void main() {
    sizes = uvec3(tensorSizeARM(bfloat16_tensor, 0), tensorSizeARM(e4m3_tensor, 1),
                  tensorSizeARM(e5m2_tensor, 2));
}
