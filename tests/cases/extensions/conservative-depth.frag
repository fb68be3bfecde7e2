#version 330
// flags: --gl
// has: OpExecutionMode %main DepthGreater
// variant: -DAMD
// variant: -DARB
#ifdef AMD
#extension GL_AMD_conservative_depth : require
#else
#extension GL_ARB_conservative_depth : require
#endif
layout(depth_greater) out float gl_FragDepth;
void main() { gl_FragDepth = gl_FragCoord.z + 0.125; }
