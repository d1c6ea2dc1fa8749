/* Each solution here is right, unless its argument names a mistake to make. With AS_FUNCTION, its
 * main tests the solving part as a function, and neither reads nor prints a case. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *mistake = "";

static int makes(const char *name) { return *mistake == *name && !strcmp(mistake, name); }

#ifdef AS_FUNCTION
#include <gridsolve.h>

#define MAIN_THAT_STRESSES(harness, function, judge_name)                \
    int main(int argc, char **argv) {                                    \
        gridsolve_run_options options = GRIDSOLVE_RUN_OPTIONS_INIT;      \
        options.judge = judge_name, options.runs = 18;                   \
        if (argc > 1) mistake = argv[1];                                 \
        return harness(function, NULL, stdout, &options, NULL);          \
    }
#endif
