#version 310 es
// ESSL for Vulkan has clip and cull distances and gl_DrawID by extension
// has: OpCapability ClipDistance
// has: OpCapability CullDistance
// has: BuiltIn DrawIndex
#extension GL_EXT_clip_cull_distance : require
#extension GL_ANGLE_clip_cull_distance : require
#extension GL_ANGLE_multi_draw : require
#ifndef GL_EXT_clip_cull_distance
#error GL_EXT_clip_cull_distance is not predefined
#endif
layout(location = 0) in vec4 position;
void main()
{
    gl_Position = position;
    gl_ClipDistance[0] = position.y;
    gl_CullDistance[0] = float(gl_DrawID + gl_MaxCombinedClipAndCullDistances);
}
