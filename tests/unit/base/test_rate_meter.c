/* The meter of rates. */
#include "base/rate_meter.h"
#include "support/fight.h"

static void a_meter_follows_a_surge_at_once_and_a_lull_soon(void **) {
    RateMeter meter = {};
    assert_int_equal(rate_meter_add(&meter, 1, 5000), 0);
    assert_int_equal(rate_meter_add(&meter, 4000, 5001), 100000);
    assert_in_range(rate_meter_add(&meter, 0, 5040), 100000, 100025);
    assert_int_equal(rate_meter_add(&meter, 4, 5080), 100);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_meter_follows_a_surge_at_once_and_a_lull_soon),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
