#version 460
// an integer fragment input must be flat, in a block too
// flags: --gl
// error: must be 'flat'
in Block { ivec2 cell; } block;
out ivec2 color;
void main() { color = block.cell; }
