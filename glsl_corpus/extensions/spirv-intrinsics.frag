#version 450
// has: OpExecutionMode %main StencilRefReplacingEXT
// has: BuiltIn FragStencilRefEXT
// has: OpQuantizeToF16
// has: OpExtInst .* NMin
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 5027);
spirv_decorate(11, 5014) out int reference;
spirv_instruction(id = 116) float quantize(float x);
spirv_instruction(set = "GLSL.std.450", id = 79) float nan_min(float a, float b);
layout(location = 0) in float x;
void main() { reference = int(nan_min(quantize(x), 255.0)); }
