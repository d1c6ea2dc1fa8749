/* What the C++ tests share. Include it first. */
#ifndef CHECK_HPP
#define CHECK_HPP

#include "check.h"

#include <gridsolve.hpp>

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
