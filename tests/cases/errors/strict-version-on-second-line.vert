// ESSL 3.00, 3.4 allows nothing before the directive.
// flags: --gl
// variant: -w
// variant: --strict --gl-api=es
// error: must be on the first line
#version 300 es
void main() {}
