#version 450
// count: 1 OpCapability
// lacks: OpExtension
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) out vec4 color;
void main() { color = vec4(1.0); }
