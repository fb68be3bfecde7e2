#version 150
// flags: --gl
// has: OpMatrixTimesVector
#extension GL_ARB_compatibility : require
void main() { gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex; }
