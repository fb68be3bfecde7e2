#version 450
// variant: -DNVX
// has: BuiltIn PositionPerViewNV
// variant: -DSTEREO
// has: BuiltIn SecondaryPositionNV
#ifdef NVX
#extension GL_NVX_multiview_per_view_attributes : require
#define SECOND_POSITION gl_PositionPerViewNV[1]
#else
#extension GL_NV_stereo_view_rendering : require
#define SECOND_POSITION gl_SecondaryPositionNV
#endif
layout(location = 0) in vec4 position;
void main() {
    gl_Position = position;
    SECOND_POSITION = position + vec4(0.125, 0, 0, 0);
}
