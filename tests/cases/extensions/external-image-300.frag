#version 300 es
// flags: --gl
// has: OpImageFetch
#extension GL_OES_EGL_image_external_essl3 : require
uniform mediump samplerExternalOES video;
out mediump vec4 color;
void main() { color = texelFetch(video, textureSize(video, 0) - 1, 0); }
