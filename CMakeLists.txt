# Builds the libraries with Cargo, and defines gridsolve::gridsolve (shared) and gridsolve::static.
# As the top project it also builds the programs, and installs. docs/link.md has the details.

cmake_minimum_required(VERSION 3.22)
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/Cargo.toml" VERSION REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" VERSION "${VERSION}")
project(gridsolve VERSION ${VERSION} LANGUAGES C)

find_program(GRIDSOLVE_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" PATHS "$ENV{HOME}/.cargo/bin" REQUIRED)
get_filename_component(rust_folder "${GRIDSOLVE_CARGO}" DIRECTORY)
find_program(GRIDSOLVE_RUSTC rustc HINTS "${rust_folder}" REQUIRED)

# On Windows, Rust's default target need not suit the C compiler.
set(rust_target "")
if(WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT CMAKE_SYSTEM_PROCESSOR MATCHES "ARM64|aarch64")
  if(MINGW)
    set(rust_target x86_64-pc-windows-gnu)
  else()
    set(rust_target x86_64-pc-windows-msvc)
  endif()
endif()
set(GRIDSOLVE_RUST_TARGET "${rust_target}" CACHE STRING "The Rust target, if it is not Rust's default")
set(GRIDSOLVE_CARGO_FLAGS "" CACHE STRING "More flags for Cargo")

set(target_flag "")
if(GRIDSOLVE_RUST_TARGET)
  set(target_flag "--target=${GRIDSOLVE_RUST_TARGET}")
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Set GRIDSOLVE_RUST_TARGET to the Rust target that matches the C compiler.")
endif()

# The shared library has several names. BUILT is the file that Cargo makes, LOADED is the name that programs
# look for, and LINKED is the name that linkers look for.
set(STATIC libgridsolve.a)
set(SONAME "")
set(link_flags "")
if(WIN32)
  set(BUILT gridsolve.dll)
  set(LOADED gridsolve.dll)
  set(LINKED libgridsolve.dll.a)
  if(NOT MINGW)
    set(LINKED gridsolve.dll.lib)
    set(STATIC gridsolve.lib)
  endif()
elseif(APPLE)
  set(BUILT libgridsolve.dylib)
  set(LOADED libgridsolve.0.dylib)
  set(LINKED ${BUILT})
  set(SONAME @rpath/${LOADED})
  set(link_flags "-Clink-arg=-Wl,-install_name,${SONAME}")
else()
  set(BUILT libgridsolve.so)
  set(LOADED libgridsolve.so.0)
  set(LINKED ${BUILT})
  set(SONAME ${LOADED})
  set(link_flags "-Clink-arg=-Wl,-soname,${SONAME}")
endif()

# The system libraries that the static one needs are those of any Rust library.
file(WRITE "${PROJECT_BINARY_DIR}/empty.rs" "")
execute_process(
  COMMAND "${GRIDSOLVE_RUSTC}" ${target_flag} --crate-type=staticlib --print=native-static-libs empty.rs
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
  ERROR_VARIABLE said)
if(said MATCHES "native-static-libs: ([^\r\n]*)")
  set(PRIVATE_LIBS "${CMAKE_MATCH_1}")
elseif(MINGW AND GRIDSOLVE_CARGO_FLAGS MATCHES "build-std")
  set(PRIVATE_LIBS "-lkernel32 -lntdll -luserenv -lws2_32 -ldbghelp")
else()
  message(FATAL_ERROR "rustc cannot build for this system:\n${said}")
endif()
separate_arguments(private_libs UNIX_COMMAND "${PRIVATE_LIBS}")
# The C compiler adds these itself, and `gcc -static` has no libgcc_s.
list(FILTER private_libs EXCLUDE REGEX "^-l(gcc_s|c|System)$|^/defaultlib:")
list(JOIN private_libs " " PRIVATE_LIBS)

separate_arguments(cargo_flags UNIX_COMMAND "${GRIDSOLVE_CARGO_FLAGS}")
list(APPEND cargo_flags --locked --no-default-features ${target_flag} "--target-dir=${PROJECT_BINARY_DIR}/cargo")
set(cargo "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS "RUSTC=${GRIDSOLVE_RUSTC}" "${GRIDSOLVE_CARGO}")
set(from "${PROJECT_BINARY_DIR}/cargo/${GRIDSOLVE_RUST_TARGET}")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.rs)
list(APPEND sources Cargo.toml Cargo.lock build.rs packaging/hidden-symbols)

set(shared "${PROJECT_BINARY_DIR}/${LOADED}")
set(static "${PROJECT_BINARY_DIR}/${STATIC}")
set(import "")
if(WIN32)
  # Windows looks for a DLL beside the program, and most programs are here.
  set(shared "${CMAKE_BINARY_DIR}/${LOADED}")
  set(import "${from}/shipped/${LINKED}")
endif()
set(copy_static "${CMAKE_COMMAND}" -E copy)
if(CMAKE_OBJCOPY AND NOT APPLE AND NOT MSVC)
  # This hides the symbols that would clash with another Rust library's, or replace the C library's.
  set(copy_static "${CMAKE_OBJCOPY}" @packaging/hidden-symbols)
endif()
add_custom_command(
  OUTPUT "${shared}" "${static}"
  BYPRODUCTS ${import}
  COMMAND ${cargo} rustc --profile=shipped --lib --crate-type=cdylib,staticlib ${cargo_flags} -- ${link_flags}
  COMMAND "${CMAKE_COMMAND}" -E copy "${from}/shipped/${BUILT}" "${shared}"
  COMMAND ${copy_static} "${from}/shipped/${STATIC}" "${static}"
  DEPENDS ${sources}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
add_custom_target(gridsolve_libraries ALL DEPENDS "${shared}" "${static}")

add_library(gridsolve::gridsolve SHARED IMPORTED GLOBAL)
add_library(gridsolve::static STATIC IMPORTED GLOBAL)
set_target_properties(gridsolve::gridsolve PROPERTIES
  IMPORTED_LOCATION "${shared}" IMPORTED_SONAME "${SONAME}" IMPORTED_IMPLIB "${import}")
set_target_properties(gridsolve::static PROPERTIES IMPORTED_LOCATION "${static}" INTERFACE_LINK_LIBRARIES "${private_libs}")
foreach(library gridsolve::gridsolve gridsolve::static)
  target_include_directories(${library} INTERFACE "${PROJECT_SOURCE_DIR}/include")
  add_dependencies(${library} gridsolve_libraries)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  include(packaging/install.cmake)
endif()
