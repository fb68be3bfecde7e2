#version 460
// flags: --target-env=vulkan1.3
// has: OpColorAttachmentReadEXT
// has: OpDepthAttachmentReadEXT
// has: OpStencilAttachmentReadEXT
// has: OpExecutionMode %main NonCoherentDepthAttachmentReadEXT
#extension GL_EXT_shader_tile_image : require
layout(non_coherent_depth_attachment_readEXT) in;
layout(location = 0) tileImageEXT highp attachmentEXT destination;
layout(location = 0) out vec4 color;
void main() {
    color = colorAttachmentReadEXT(destination) * depthAttachmentReadEXT();
    color.a = float(stencilAttachmentReadEXT());
}
