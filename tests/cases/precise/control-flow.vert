#version 460
// precise reaches the conditions that decide which value is stored, and no others
// variant: '-DCODE=if (TEST) gl_Position = a; else gl_Position = b;'
// count: 2 NoContraction
// variant: '-DCODE=gl_Position = a; if (TEST) return; gl_Position = b;'
// count: 2 NoContraction
// variant: '-DCODE=vec4 p = a; while (other.x > 0.0) { if (TEST) break; p = p.yzwx; } gl_Position = p;'
// count: 2 NoContraction
// variant: '-DCODE=vec4 p[2] = vec4[](a, a); if (TEST) p[gl_VertexIndex] = b; gl_Position = p[0];'
// count: 2 NoContraction
// variant: '-DCODE=if (TEST) other = a; gl_Position = b;'
// lacks: NoContraction
#define TEST a.x * b.x + a.y > 0.0
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 other;
precise gl_Position;
void main() { CODE }
