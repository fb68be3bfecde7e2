#version 310 es
// has: OpExecutionMode %main DepthLess
#extension GL_EXT_conservative_depth : require
layout(depth_less) out highp float gl_FragDepth;
void main() { gl_FragDepth = gl_FragCoord.z * 0.5; }
