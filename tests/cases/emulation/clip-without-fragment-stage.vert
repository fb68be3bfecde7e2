#version 450
// only a fragment stage can emulate clipping
// flags: --gl --device-lacks=shaderClipDistance
// error: shaderClipDistance
void main() { gl_Position = vec4(0); gl_ClipDistance[0] = 1.0; }
