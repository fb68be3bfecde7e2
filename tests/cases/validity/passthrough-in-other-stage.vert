#version 450
// the extension implies an output primitive in a geometry shader only
// lacks: OpExecutionMode
#extension GL_NV_geometry_shader_passthrough : enable
void main() {}
