/* The isolated harness inside the test framework cmocka.
 *
 * cmocka catches SIGSEGV, and then jumps to its next test. If a child process kept that handler, it
 * would run the remaining tests a second time. */
#include "check.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>

#include <cmocka.h>

static void check_parity(const int32_t *cells, size_t rows, size_t cols, size_t stride, gridsolve_parity_result *result,
                         void *largest_side) {
    if (rows > *(size_t *)largest_side) raise(SIGSEGV);
    gridsolve_parity_check_i32(cells, rows, cols, stride, result);
}

static gridsolve_status stress(size_t largest_side, gridsolve_diagnostic *error) {
    gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;
    options.isolate = 1;
    options.judge = "seconds = 60";
    options.runs = 3;
    options.max_size = 2;
    options.max_cases = 2;
    return gridsolve_parity_stress(check_parity, &largest_side, NULL, &options, error);
}

static void a_crash_is_a_verdict(void **state) {
    gridsolve_diagnostic error;
    (void)state;
    assert_int_equal(stress(0, &error), GRIDSOLVE_WRONG_ANSWER);
    assert_non_null(strstr(error.message, "crashed: signal: 11"));
}

static void a_right_function_passes(void **state) {
    (void)state;
    assert_int_equal(stress(2, NULL), GRIDSOLVE_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_crash_is_a_verdict), cmocka_unit_test(a_right_function_passes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
