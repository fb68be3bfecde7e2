#version 450
// Vulkan removes subroutines, so their extension requires --gl
// error: extension not supported: GL_ARB_shader_subroutine
#extension GL_ARB_shader_subroutine : require // <- error
void main() {}
