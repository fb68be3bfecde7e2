#version 120
// flags: --gl
// has: OpImageSampleExplicitLod .* Grad
// has: OpMemberDecorate %Block 1 Offset 16
// has: BuiltIn FragCoord
#extension GL_ARB_fragment_coord_conventions : require
#extension GL_ARB_shader_texture_lod : require
#extension GL_ARB_texture_rectangle : require
#extension GL_ARB_uniform_buffer_object : require
layout(pixel_center_integer) in vec4 gl_FragCoord;
layout(std140) uniform Block { float scale; vec4 gradients; };
uniform sampler2D image;
uniform sampler2DRect rectangle;
void main() {
    gl_FragColor = texture2DGradARB(image, gl_FragCoord.xy * scale, gradients.xy, gradients.zw) +
                   texture2DRect(rectangle, gl_FragCoord.xy);
}
