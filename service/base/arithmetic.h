/* Functions that give the same bits on every machine, which those of the maths library do not promise. */
#pragma once

/* Within one unit in the last place, and exact where a double can hold the result. `base` may be negative only with a
 * whole `exponent`, and 0 only with one that is not negative. */
double power(double base, double exponent);
/* The remainder that has the sign of `divisor`, which must not be 0. */
double modulo(double dividend, double divisor);
/* Within 1e-15. */
double sine_of_degrees(double degrees);
/* The angle, from 0 to 180, of a direction that goes `along` an axis and `across` it. To nine decimals. */
double degrees_off_axis(double along, double across);
