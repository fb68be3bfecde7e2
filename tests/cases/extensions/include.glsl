const int included_value = 42;
