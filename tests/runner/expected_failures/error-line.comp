#version 450
// Fails with: no error at line 6
// error: missing
layout(local_size_x = 1) in;
layout(binding = 0) buffer Io { int v[64]; } io;
void main() { // <- error
    io.v[0] = missing;
}
