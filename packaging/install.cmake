# The programs and `cmake --install`, for the top-level CMakeLists.txt.

set(programs minesweeper sudoku parity)
list(TRANSFORM programs REPLACE ".+" "${from}/release/gridsolve-\\0${CMAKE_EXECUTABLE_SUFFIX}")
add_custom_target(gridsolve_programs ALL
  COMMAND ${cargo} build --release --features=cli ${cargo_flags}
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${programs} "${PROJECT_BINARY_DIR}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

include(GNUInstallDirs)

# A path from one installed folder to another, so that the packages work under any prefix.
function(path_between result from to)
  file(RELATIVE_PATH path "${from}/." "${to}/.")
  string(REGEX REPLACE "/$" "" path "./${path}")
  set(${result} "${path}" PARENT_SCOPE)
endfunction()

# pkg-config splits its flags into words as a shell does, and takes `#` for a comment.
function(pkg_config_path result base from to)
  path_between(path "${from}" "${to}")
  string(REGEX REPLACE "[ \t\\\\\"'#]" "\\\\\\0" path "${path}")
  string(SUBSTRING "${path}" 1 -1 path)
  set(${result} "\${${base}}${path}" PARENT_SCOPE)
endfunction()

pkg_config_path(PC_PREFIX pcfiledir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
pkg_config_path(PC_LIBDIR prefix "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
pkg_config_path(PC_INCLUDEDIR prefix "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
path_between(LIB_TO_INCLUDE "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
path_between(LIB_TO_BIN "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_BINDIR}")
set(REAL_FILE ${LOADED})
math(EXPR POINTER_BITS "8 * ${CMAKE_SIZEOF_VOID_P}")
foreach(file gridsolve.pc gridsolve-config.cmake gridsolve-config-version.cmake)
  configure_file(packaging/${file}.in packages/${file} @ONLY)
endforeach()

install(FILES include/gridsolve.h include/gridsolve.hpp TYPE INCLUDE)
install(DIRECTORY include/gridsolve TYPE INCLUDE)
install(FILES "${static}" ${import} TYPE LIB)
install(FILES "${PROJECT_BINARY_DIR}/packages/gridsolve.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(DIRECTORY "${PROJECT_BINARY_DIR}/packages/" DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/gridsolve"
  FILES_MATCHING PATTERN *.cmake)
install(PROGRAMS ${programs} TYPE BIN)
install(FILES LICENSE THIRD-PARTY-NOTICES.md TYPE DOC)
if(WIN32)
  install(PROGRAMS "${shared}" TYPE BIN)
else()
  file(CREATE_LINK ${LOADED} "${PROJECT_BINARY_DIR}/${LINKED}" SYMBOLIC)
  install(PROGRAMS "${shared}" "${PROJECT_BINARY_DIR}/${LINKED}" TYPE LIB)
endif()
