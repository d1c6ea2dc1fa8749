cmake_minimum_required(VERSION 3.13)
project(consumer C CXX)

find_package(gridsolve 0.1 REQUIRED)
add_compile_options(-Wall -Wextra -Werror)

add_executable(shared poj2676.cpp)
target_link_libraries(shared gridsolve::gridsolve)

add_executable(static demo.c)
target_link_libraries(static gridsolve::static)
