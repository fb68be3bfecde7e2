#version 450
// has: OpExtInstImport "NonSemantic.DebugPrintf"
// has: OpString "vertex %d at %v4f"
#extension GL_EXT_debug_printf : require
layout(location = 0) in vec4 position;
void main() {
    debugPrintfEXT("vertex %d at %v4f", gl_VertexIndex, position);
    gl_Position = position;
}
