#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
void main() {
    float one_branch, both_branches, same_condition, flagged, other_condition, early_exit;
    if (n > 0) one_branch = 1.0;
    f = one_branch; // <- maybe-uninitialized
    if (n > 0) both_branches = 1.0; else both_branches = 2.0;
    f = both_branches;
    if (n > 1) same_condition = 1.0;
    if (n > 1) f = same_condition;
    bool is_set = false;
    if (n > 2) { flagged = 1.0; is_set = true; }
    if (is_set) f = flagged;
    if (n > 3) other_condition = 1.0;
    if (m > 3) f = other_condition; // <- maybe-uninitialized
    if (n > 4) early_exit = 1.0; else return;
    f = early_exit;
    float chained, found, unrelated;
    if (n == 0) chained = 1.0; else if (n == 1) chained = 2.0;
    for (int i = 0; i < 4; i++) if (values[i] == n) found = 1.0;
    f = chained + found;
    if (n == 0) unrelated = 1.0; else if (m == 1) unrelated = 2.0;
    f = unrelated; // <- maybe-uninitialized
    float updated, masked;
    if (n > 5) updated = masked = 1.0;
    updated *= 2.0;
    f = updated; // <- maybe-uninitialized
    if (masked > 0.0 && n > 5) f = 0.0;
}
