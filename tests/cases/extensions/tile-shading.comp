#version 460
// flags: --target-env=vulkan1.3
// has: OpExecutionMode %main TileShadingRateQCOM 2 2 1
// has: BuiltIn TileOffsetQCOM
// has: OpVariable \S+ TileAttachmentQCOM
#extension GL_QCOM_tile_shading : require
layout(shading_rate_xQCOM = 2, shading_rate_yQCOM = 2, shading_rate_zQCOM = 1) in;
layout(set = 0, binding = 0, tile_attachmentQCOM, rgba8) uniform image2D attachment;
void main() { imageStore(attachment, ivec2(gl_TileOffsetQCOM), vec4(1)); }
