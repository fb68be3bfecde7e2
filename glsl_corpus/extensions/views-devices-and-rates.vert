#version 450
// flags: --target-env=vulkan1.1
// has: BuiltIn DeviceIndex
// has: BuiltIn PrimitiveShadingRateKHR
// has: BuiltIn ViewportMaskNV
#extension GL_EXT_multiview : require
#extension GL_EXT_device_group : require
#extension GL_EXT_fragment_shading_rate : require
#extension GL_NV_viewport_array2 : require
void main() {
    gl_Position = vec4(gl_ViewIndex, gl_DeviceIndex, 0, 1);
    gl_PrimitiveShadingRateEXT = gl_ShadingRateFlag2VerticalPixelsEXT;
    gl_ViewportMask[0] = 3;
}
