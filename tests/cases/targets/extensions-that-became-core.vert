#version 450
// variant: --target-env=vulkan1.0
// has: OpExtension "SPV_KHR_shader_draw_parameters"
// has: OpExtension "SPV_KHR_multiview"
// has: OpCapability ShaderViewportIndexLayer
// variant: --target-env=vulkan1.2
// lacks: OpExtension
// has: OpCapability ShaderLayer
#extension GL_ARB_shader_draw_parameters : require
#extension GL_EXT_multiview : require
#extension GL_ARB_shader_viewport_layer_array : require
void main() { gl_Layer = gl_DrawIDARB + gl_ViewIndex; }
