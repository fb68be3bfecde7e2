#version 330
// flags: --gl
// has: OpFNegate
// has: OpFMul
#extension GL_ARB_shader_subroutine : require
subroutine float Transform(float value);
subroutine(Transform) float negate(float value) { return -value; }
subroutine(Transform) float square(float value) { return value * value; }
subroutine uniform Transform transform;
out float result;
void main() { result = transform(gl_FragCoord.x); }
