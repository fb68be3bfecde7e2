#version 460
// gl_DrawID is the offset alone on a device without DrawIndex
// flags: --gl --gl-draw-id-offset --device-lacks=shaderDrawParameters
// lacks: DrawParameters|DrawIndex
// has: Offset 112
void main() { gl_Position = vec4(gl_DrawID); }
