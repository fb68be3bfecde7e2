#version 100
// flags: --gl
// has: BuiltIn FragDepth
// has: OpImageSampleExplicitLod
// has: OpImageSampleDrefImplicitLod
// has: OpFwidth
// has: OpTypeImage %float 3D
#extension GL_EXT_frag_depth : require
#extension GL_EXT_shader_texture_lod : require
#extension GL_EXT_shadow_samplers : require
#extension GL_OES_EGL_image_external : require
#extension GL_OES_standard_derivatives : require
#extension GL_OES_texture_3D : require
precision mediump float;
uniform sampler2D image;
uniform lowp sampler2DShadow shadow;
uniform lowp sampler3D volume;
uniform samplerExternalOES video;
varying vec3 coordinate;
void main() {
    gl_FragDepthEXT = shadow2DEXT(shadow, coordinate);
    gl_FragColor = texture2DLodEXT(image, coordinate.xy, fwidth(coordinate.z)) +
                   texture3D(volume, coordinate) + texture2D(video, coordinate.xy);
}
