#version 410
// flags: --gl
// variant: -DLAYER
// has: BuiltIn Layer
// variant: -DVIEWPORT
// has: BuiltIn ViewportIndex
#ifdef LAYER
#extension GL_AMD_vertex_shader_layer : require
#define TARGET gl_Layer
#else
#extension GL_AMD_vertex_shader_viewport_index : require
#define TARGET gl_ViewportIndex
#endif
in int index;
void main() {
    TARGET = index;
    gl_Position = vec4(0);
}
