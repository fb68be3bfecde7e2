// The built-in functions that GLSL 4.60, 8.3 to 8.6, defines by formulas. These use doubles, and
// are lowered as a shader's own functions are.

double compute_inverse_square_root(double x)
{
    return 1.0lf / sqrt(x);
}

double compute_fraction(double x)
{
    return x - floor(x);
}

double compute_modulus(double x, double y)
{
    return x - y * floor(x / y);
}

// GLSL 4.60, 4.7.1, allows two roundings.
double multiply_and_add(double a, double b, double c)
{
    return a * b + c;
}

double clamp_double(double x, double minimum, double maximum)
{
    return min(max(x, minimum), maximum);
}

double interpolate_linearly(double x, double y, double weight)
{
    return x * (1.0lf - weight) + y * weight;
}

double compute_step(double edge, double x)
{
    return double(!(x < edge));
}

double compute_smooth_step(double low_edge, double high_edge, double x)
{
    double t = clamp((x - low_edge) / (high_edge - low_edge), 0.0lf, 1.0lf);
    return t * t * (3.0lf - ldexp(t, 1));
}

double compute_length(double x)
{
    return abs(x);
}

#define DEFINE_LENGTH(T)                                                                           \
    double compute_length(T x)                                                                     \
    {                                                                                              \
        return sqrt(dot(x, x));                                                                    \
    }

DEFINE_LENGTH(dvec2)
DEFINE_LENGTH(dvec3)
DEFINE_LENGTH(dvec4)

#define DEFINE_GEOMETRIC_FUNCTIONS(T)                                                              \
    double compute_distance(T a, T b)                                                              \
    {                                                                                              \
        return length(a - b);                                                                      \
    }                                                                                              \
    T normalize_vector(T x)                                                                        \
    {                                                                                              \
        return x / length(x);                                                                      \
    }                                                                                              \
    T orient_normal(T normal, T incident, T reference)                                             \
    {                                                                                              \
        return dot(reference, incident) < 0.0lf ? normal : -normal;                                \
    }                                                                                              \
    T reflect_vector(T incident, T normal)                                                         \
    {                                                                                              \
        return incident - ldexp(dot(normal, incident), 1) * normal;                                \
    }                                                                                              \
    T refract_vector(T incident, T normal, double ratio)                                           \
    {                                                                                              \
        double cosine = dot(normal, incident);                                                     \
        double k = 1.0lf - ratio * ratio * (1.0lf - cosine * cosine);                              \
        return k < 0.0lf ? T(0.0lf) : ratio * incident - (ratio * cosine + sqrt(k)) * normal;      \
    }

DEFINE_GEOMETRIC_FUNCTIONS(double)
DEFINE_GEOMETRIC_FUNCTIONS(dvec2)
DEFINE_GEOMETRIC_FUNCTIONS(dvec3)
DEFINE_GEOMETRIC_FUNCTIONS(dvec4)

dvec3 compute_cross_product(dvec3 a, dvec3 b)
{
    return a.yzx * b.zxy - b.yzx * a.zxy;
}

// Determinants and inverses, by cofactors. The loops keep the code small after inlining.

double compute_cofactor(dmat2 m, int column, int row)
{
    double minor = m[1 - column][1 - row];
    return column == row ? minor : -minor;
}

double compute_cofactor(dmat3 m, int column, int row)
{
    ivec2 columns = (column + ivec2(1, 2)) % 3, rows = (row + ivec2(1, 2)) % 3;
    return m[columns.x][rows.x] * m[columns.y][rows.y] - m[columns.y][rows.x] * m[columns.x][rows.y];
}

#define DEFINE_MATRIX_FUNCTIONS(T, SIZE)                                                           \
    double compute_determinant(T m)                                                                \
    {                                                                                              \
        double sum = 0.0lf;                                                                        \
        for (int row = 0; row < SIZE; row++)                                                       \
            sum += m[0][row] * compute_cofactor(m, 0, row);                                        \
        return sum;                                                                                \
    }                                                                                              \
    T invert_matrix(T m)                                                                           \
    {                                                                                              \
        T result;                                                                                  \
        for (int i = 0; i < SIZE * SIZE; i++)                                                      \
            result[i / SIZE][i % SIZE] = compute_cofactor(m, i % SIZE, i / SIZE);                  \
        double divisor = 0.0lf;                                                                    \
        for (int row = 0; row < SIZE; row++)                                                       \
            divisor += m[0][row] * result[row][0];                                                 \
        for (int i = 0; i < SIZE * SIZE; i++)                                                      \
            result[i / SIZE][i % SIZE] /= divisor;                                                 \
        return result;                                                                             \
    }

DEFINE_MATRIX_FUNCTIONS(dmat2, 2)
DEFINE_MATRIX_FUNCTIONS(dmat3, 3)

double compute_cofactor(dmat4 m, int column, int row)
{
    dmat3 submatrix;
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 3; k++)
            submatrix[i][k] = m[i + int(i >= column)][k + int(k >= row)];
    double minor = compute_determinant(submatrix);
    return (column + row) % 2 == 0 ? minor : -minor;
}

DEFINE_MATRIX_FUNCTIONS(dmat4, 4)
