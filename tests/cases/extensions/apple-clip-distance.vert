#version 100
// flags: --gl --strict
// has: BuiltIn ClipDistance
// has: OpConstant %uint 3
#extension GL_APPLE_clip_distance : require
varying highp float gl_ClipDistance[3];
void main() { gl_ClipDistance[1] = float(gl_MaxClipDistances); }
