/* Uses only operations whose result IEEE 754 fixes. */
#include "base/arithmetic.h"

#include <math.h>

/* A double-double: the sum of two doubles, which has about twice the digits of one. */
typedef struct {
    double high, low;
} Wide;

static const Wide LN_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
/* e to this power is beyond what a double holds, either way. */
constexpr double MAX_EXPONENT = 800;

static Wide wide(double number) {
    return (Wide){number, 0};
}

static Wide exact_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (Wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

static Wide wide_add(Wide a, Wide b) {
    Wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + a.low + b.low);
}

static Wide wide_multiply(Wide a, Wide b) {
    double product = a.high * b.high;
    return exact_sum(product, fma(a.high, b.high, -product) + a.high * b.low + a.low * b.high);
}

static Wide wide_divide(Wide a, Wide b) {
    double quotient = a.high / b.high;
    return exact_sum(quotient, wide_add(a, wide_multiply(b, wide(-quotient))).high / b.high);
}

/* ln m = 2 (s + s^3/3 + s^5/5 + ...), where s = (m - 1) / (m + 1). The small terms need only a double. */
static Wide logarithm(double number) {
    int twos;
    double mantissa = frexp(number, &twos);
    if (mantissa < M_SQRT1_2) {
        mantissa *= 2;
        twos--;
    }
    Wide s = wide_divide(wide(mantissa - 1), exact_sum(mantissa, 1)), square = wide_multiply(s, s), sum = {};
    for (int odd = 29; odd > 5; odd -= 2)
        sum.high = 2.0 / odd + square.high * sum.high;
    for (int odd = 5; odd > 0; odd -= 2)
        sum = wide_add(wide_divide(wide(2), wide(odd)), wide_multiply(square, sum));
    return wide_add(wide_multiply(LN_2, wide(twos)), wide_multiply(s, sum));
}

/* e^r = 1 + r (1 + r/2 (1 + r/3 ...)), for what is left once the powers of two are taken out. */
static double exponential(Wide exponent) {
    double twos = round(exponent.high / LN_2.high);
    Wide rest = wide_add(exponent, wide_multiply(LN_2, wide(-twos))), sum = wide(1);
    for (int term = 18; term > 4; term--)
        sum.high = 1 + rest.high / term * sum.high;
    for (int term = 4; term > 0; term--)
        sum = wide_add(wide(1), wide_divide(wide_multiply(rest, sum), wide(term)));
    return ldexp(sum.high, (int)twos);
}

double power(double base, double exponent) {
    if (!isfinite(base) || !isfinite(exponent))
        return NAN;
    if (base == 0)
        return exponent == 0;
    double sign = base < 0 && fmod(exponent, 2) != 0 ? -1 : 1;
    Wide log = logarithm(fabs(base));
    if (fabs(log.high * exponent) > MAX_EXPONENT)
        return log.high * exponent > 0 ? sign * INFINITY : 0;
    return sign * exponential(wide_multiply(log, wide(exponent)));
}

double modulo(double dividend, double divisor) {
    double rest = fmod(dividend, divisor);
    if (rest != 0 && (rest < 0) != (divisor < 0))
        rest += divisor;
    /* The sum can round to the divisor itself. */
    return rest == 0 || rest == divisor ? 0 : rest;
}

/* sin x = x (1 - x^2/(2 * 3) (1 - x^2/(4 * 5) ...)), once the angle is within a right angle of 0. */
double sine_of_degrees(double degrees) {
    degrees = remainder(degrees, 360);
    double x = (fabs(degrees) > 90 ? copysign(180, degrees) - degrees : degrees) * M_PI / 180, sum = 1;
    for (int even = 22; even > 0; even -= 2)
        sum = 1 - x * x / (even * (even + 1)) * sum;
    return x * sum;
}

double degrees_off_axis(double along, double across) {
    constexpr double DEGREES_IN_A_RADIAN = 57.29577951308232;
    constexpr int HALVINGS = 3;
    double x = fabs(along), y = fabs(across);
    if (y * y == 0)
        return along < 0 ? 180 : 0;
    /* Halving leaves a tangent under 0.2, for which the arctangent's series is short. */
    for (int i = 0; i < HALVINGS; i++)
        x += sqrt(x * x + y * y);
    double tangent = y / x, sum = 0;
    for (int odd = 21; odd > 0; odd -= 2)
        sum = 1.0 / odd - tangent * tangent * sum;
    double degrees = (1 << HALVINGS) * tangent * sum * DEGREES_IN_A_RADIAN;
    return round((along < 0 ? 180 - degrees : degrees) * 1e9) / 1e9;
}
