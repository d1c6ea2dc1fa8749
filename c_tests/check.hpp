/* Helpers that the C++ tests share. Include this file before the other headers. */
#ifndef CHECK_HPP
#define CHECK_HPP

#include "check.h"

#include <gridsolve.hpp>

/* Returns the status of the gridsolve::error that `call` throws, or GRIDSOLVE_OK if it throws
 * none. */
template <class Call> static gridsolve_status thrown_by(Call call) {
    try {
        call();
    } catch (const gridsolve::error &error) {
        return error.status();
    }
    return GRIDSOLVE_OK;
}

#define REFUSES(...) CHECK(thrown_by([&] { __VA_ARGS__; }) < 0)

#endif
