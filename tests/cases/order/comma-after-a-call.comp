#version 450
// a call followed by an assignment looks like the parser's form of a converted out argument, and is not one
// expect: v[32] = 3 3 7 7 4
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int seen;
void note(int x) { seen = x; }
void seven(out int x) { x = 7; }
int next() { return ++seen; }
void main() {
    int a = v[3], b = v[9];
    note(a), b = a;
    v[32] = seen; v[33] = b;
    float converted;
    seven(a), converted = a;
    v[34] = a; v[35] = int(converted);
    seen = v[2];
    v[36] = (next(), next());
}
