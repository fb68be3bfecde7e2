#version 330
// flags: --gl
// has: BuiltIn HelperInvocation
#extension GL_ARB_ES2_compatibility : require
#extension GL_ARB_ES3_1_compatibility : require
out int limit;
void main() { limit = gl_HelperInvocation ? 0 : gl_MaxVaryingVectors; }
