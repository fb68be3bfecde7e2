#version 310 es
// has: BuiltIn ViewIndex
// has: OpCapability MultiView
#extension GL_OVR_multiview2 : require
layout(num_views = 2) in;
layout(binding = 0) uniform U { mat4 eyes[2]; };
layout(location = 0) in vec4 position;
void main() { gl_Position = eyes[gl_ViewID_OVR] * position; }
