#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
int one_branch() { if (n > 0) return 1; } // <- missing-return
int both_branches() { if (n > 0) return 1; else return 2; }
int counted_loop() { for (int i = 0; i < n; i++) return i; } // <- missing-return
int endless_loop() { while (true) if (n++ > 4) return 1; }
int no_default() { switch (n) { case 0: return 1; } } // <- missing-return
int has_default() { switch (n) { case 0: return 1; default: return 2; } }
int all_values() {
    float odd;
    if (f < 0.5) odd = 0.0; else odd = 1.0;
    if (odd == 0.0) return 1; else if (odd == 1.0) return 2;
}
int all_selected_values() {
    int k = n > 0 ? 1 : 2;
    if (k == 2) return 1; else if (k == 1) return 2;
}
int value_not_compared() { // <- missing-return
    int k = n > 0 ? 1 : m > 0 ? 2 : 3;
    if (k == 1) return 1; else if (k == 2) return 2;
}
int incremented_value() { // <- missing-return
    int k = 1;
    k++;
    if (k == 1) return 1;
}
void load(out int k) { k = n; }
int output_argument() { // <- missing-return
    int k = 1;
    load(k);
    if (k == 1) return 1;
}
int value_from_next_iteration() { // <- missing-return
    int k = 1;
    while (true) { if (k == 1) { if (n > 0) return 1; } else break; k = 2; }
}
int value_assigned_again() { // <- missing-return
    int k = n > 0 ? 1 : 2;
    if (k == 1) return 1; else { if (m > 0) k = 1; if (k == 2) return 2; }
}
int exclusion_ends_with_branch() { // <- missing-return
    int k = n > 0 ? 1 : 2;
    if (k == 1) m++;
    if (k == 2) return 2;
}
void main() {}
