#version 450
// flags: --gl --device-lacks=shaderFloat64
// error: 'triple' shares a location
layout(vertices = 1) out;
layout(location = 0) patch out dvec3 triple; // <- error
layout(location = 1, component = 2) patch out double number;
void main() { triple = dvec3(number = 1.0lf); }
