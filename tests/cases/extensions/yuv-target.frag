#version 300 es
// flags: --gl
// has: OpImageSampleImplicitLod
#extension GL_EXT_YUV_target : require
precision mediump float;
uniform mediump __samplerExternal2DY2YEXT video;
layout(yuv) out vec4 color;
void main() {
    vec3 rgb = yuv_2_rgb(texture(video, gl_FragCoord.xy).xyz, itu_601);
    color = vec4(rgb_2_yuv(rgb, itu_709), 1);
}
