#version 100
// flags: --gl
// lacks: %position RelaxedPrecision
#extension GL_OES_fragment_precision_high : require
#if GL_OES_fragment_precision_high && GL_FRAGMENT_PRECISION_HIGH
varying highp vec4 position;
#endif
void main() { gl_FragColor = position; }
