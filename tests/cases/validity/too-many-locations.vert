#version 450
// spirv-val allocates memory for each location
// error: 'values' needs more locations than the limit of 65536
layout(location = 0) out float values[65537]; // <- error
void main() { values[1] = 1.0; }
