#version 300 es
// flags: --gl
// has: BuiltIn BaseVertex
// has: BuiltIn BaseInstance
// variant: --strict
// variant: -DSHADER_BUILTIN
#ifdef SHADER_BUILTIN
#extension GL_ANGLE_base_vertex_base_instance_shader_builtin : require
#else
#extension GL_ANGLE_base_vertex_base_instance : require
#endif
void main() { gl_Position = vec4(gl_BaseVertex, gl_BaseInstance, 0, 1); }
