/* Tests that the shared library can be unloaded. A thread loads the library, solves a batch on
 * several threads, and unloads the library. The thread then ends while the library is gone. */
#include "check.h"
#include <pthread.h>

#ifdef _WIN32
#include <windows.h>
#define load(path) LoadLibraryA(path)
#define is_loaded(path) GetModuleHandleA("gridsolve.dll")
#define dlsym(library, name) (void *)(uintptr_t)GetProcAddress(library, name)
#define dlclose(library) !FreeLibrary(library)
#else
#include <dlfcn.h>
#define load(path) dlopen(path, RTLD_NOW)
#define is_loaded(path) dlopen(path, RTLD_NOW | RTLD_NOLOAD)
#endif

enum { PUZZLES = 64 };

static void *use_and_unload(void *path) {
    const gridsolve_sudoku_options options = {.struct_size = sizeof options, .threads = 4};
    char puzzles[PUZZLES][81];
    __typeof__(gridsolve_sudoku_solve_batch) *solve_batch;
    void *library = load(path);
    CHECK(library && (*(void **)&solve_batch = dlsym(library, "gridsolve_sudoku_solve_batch")));
    for (int i = 0; i < PUZZLES; i++) memcpy(puzzles[i], PUZZLE, 81);
    CHECK_OK(solve_batch(puzzles[0], PUZZLES, 81, 2, puzzles[0], NULL, NULL, &options));
    CHECK(!memcmp(puzzles[PUZZLES - 1], SOLUTION, 81));
    CHECK(!dlclose(library) && !is_loaded(path));
    return NULL;
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    for (int round = 0; round < 12; round++) {
        pthread_t thread;
        CHECK(!pthread_create(&thread, NULL, use_and_unload, argv[1]) && !pthread_join(thread, NULL));
    }
    return 0;
}
