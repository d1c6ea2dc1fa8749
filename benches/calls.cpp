// Compares the speed of each C and C++ call with the loop that a contest programmer would write
// instead, on random inputs. `make race-calls` builds and runs this program, and
// docs/performance.md has the figures.
#include <gridsolve.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <random>

using std::size_t;
using std::string;
using std::vector;

// The loops are not inlined, so that each one pays for a function call, as the library does.
#define LOOP __attribute__((noinline)) static

static std::mt19937 random_bits;
static volatile size_t sink;

static void require(bool holds, const char *what) {
    if (holds) return;
    std::fprintf(stderr, "the answers differ: %s\n", what);
    std::exit(1);
}

// ---- Timing ----

// The table that is printed next. `row_names` lists its rows in the order in which they were first
// measured, and `figures` holds the ratios of each row.
static vector<string> row_names;
static std::map<string, vector<double>> figures;

template <class Work> static double seconds_for(size_t cases, size_t repeats, Work work) {
    const auto start = std::chrono::steady_clock::now();
    for (size_t repeat = 0; repeat < repeats; repeat++)
        for (size_t index = 0; index < cases; index++) {
            work(index);
            asm volatile("" ::: "memory");
        }
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Adds a figure to the row `name`: how many times as fast `ours` is as `theirs`. The two take turns
// for 21 rounds, and the fastest round of each is used.
template <class Theirs, class Ours> static void race(const string &name, size_t cases, Theirs theirs, Ours ours) {
    const size_t repeats = 1 + static_cast<size_t>(0.0005 / seconds_for(cases, 1, theirs));
    double their_best = 1e9, our_best = 1e9;
    for (int round = 0; round < 21; round++) {
        their_best = std::min(their_best, seconds_for(cases, repeats, theirs));
        our_best = std::min(our_best, seconds_for(cases, repeats, ours));
    }
    if (figures[name].empty()) row_names.push_back(name);
    figures[name].push_back(their_best / our_best);
}

static void print_table(const char *heading) {
    std::printf("\n%s\n", heading);
    for (const string &name : row_names) {
        std::printf("%-52s", name.c_str());
        for (const double ratio : figures[name]) std::printf(" %7.2f", ratio);
        std::printf("\n");
    }
    row_names.clear();
    figures.clear();
}

// ---- Minesweeper ----

// The field starts at [1][1] inside a border of NULs, so the loop needs no bounds checks.
template <size_t Room> LOOP void annotate_loop(const char (*__restrict field)[Room], int rows, int cols, char (*__restrict answer)[Room]) {
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++) {
            char digit = '0';
            for (int down = -1; down <= 1; down++)
                for (int right = -1; right <= 1; right++) digit += field[row + down][col + right] == '*';
            answer[row][col] = field[row][col] == '*' ? '*' : digit;
        }
}

template <size_t Room> LOOP void count_loop(const uint8_t (*__restrict mines)[Room], int rows, int cols, uint8_t (*__restrict counts)[Room]) {
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++) {
            uint8_t count = 0;
            for (int down = -1; down <= 1; down++)
                for (int right = -1; right <= 1; right++) count += (down || right) && mines[row + down][col + right];
            counts[row][col] = count;
        }
}

// A vector has no border around the field, so this loop checks bounds. Each mine adds one to the
// counts of its neighbours inside the field.
template <class Matrix, class Cell> LOOP vector<vector<int>> neighbour_counts_loop(const Matrix &mines, Cell mine) {
    const int rows = static_cast<int>(mines.size()), cols = static_cast<int>(mines[0].size());
    vector<vector<int>> counts(rows, vector<int>(cols));
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            if (mines[row][col] != mine) continue;
            for (int near_row = std::max(row - 1, 0); near_row <= std::min(row + 1, rows - 1); near_row++)
                for (int near_col = std::max(col - 1, 0); near_col <= std::min(col + 1, cols - 1); near_col++) counts[near_row][near_col]++;
            counts[row][col]--;
        }
    return counts;
}

// One field, stored in every container type that is measured. Each timed call annotates the same
// field again, which takes the same work as annotating it for the first time.
template <size_t Room> struct field_case {
    int rows, cols;
    char bordered[Room][Room], lines[Room][Room];
    uint8_t mask[Room][Room];
    std::array<std::array<char, Room>, Room> nested;
    vector<string> strings, fresh_strings;
    vector<vector<char>> characters;
    vector<vector<int>> numbers;
    vector<char *> pointers;

    void fill(int row_count, int col_count) {
        rows = row_count;
        cols = col_count;
        for (int row = 0; row < rows; row++) {
            string line(cols, '.');
            numbers.emplace_back(cols);
            for (int col = 0; col < cols; col++) {
                if (random_bits() % 5 == 0) line[col] = '*';
                bordered[row + 1][col + 1] = lines[row][col] = nested[row][col] = line[col];
                numbers[row][col] = mask[row + 1][col + 1] = line[col] == '*';
            }
            strings.push_back(line);
            characters.emplace_back(line.begin(), line.end());
            pointers.push_back(characters.back().data());
        }
        fresh_strings = strings;
    }
};

template <size_t Room> static void race_minesweeper(size_t cases, int least, int most) {
    static char answer[Room][Room];
    static uint8_t counts[Room][Room], our_counts[Room][Room];
    vector<field_case<Room>> fields(cases);
    std::uniform_int_distribution<int> side(least, most);
    for (auto &field : fields) field.fill(side(random_bits), side(random_bits));

    const auto loop = [&](size_t index) { annotate_loop(fields[index].bordered, fields[index].rows, fields[index].cols, answer); };
    const auto part = [&](size_t index, size_t first) { return gridsolve::area(fields[index].rows, fields[index].cols, first); };
    race("gridsolve_minesweeper_annotate", cases, loop, [&](size_t index) {
        gridsolve_minesweeper_annotate(&fields[index].bordered[1][1], fields[index].rows, fields[index].cols, Room);
    });
    race("gridsolve_minesweeper_annotate_rows", cases, loop, [&](size_t index) {
        gridsolve_minesweeper_annotate_rows(fields[index].pointers.data(), fields[index].rows, fields[index].cols, nullptr);
    });
    race("annotate, char array with an area", cases, loop, [&](size_t index) { gridsolve::annotate(fields[index].bordered, part(index, 1)); });
    race("annotate, char array", cases, loop, [&](size_t index) { gridsolve::annotate(fields[index].lines); });
    race("annotate, std::array with an area", cases, loop, [&](size_t index) { gridsolve::annotate(fields[index].nested, part(index, 0)); });
    race("annotate, vector<string>", cases, loop, [&](size_t index) { gridsolve::annotate(fields[index].strings); });
    race("annotate, vector<vector<char>>", cases, loop, [&](size_t index) { gridsolve::annotate(fields[index].characters); });
    const auto their_count = [&](size_t index) { count_loop(fields[index].mask, fields[index].rows, fields[index].cols, counts); };
    const auto our_count = [&](size_t index) {
        gridsolve_minesweeper_count(&fields[index].mask[1][1], fields[index].rows, fields[index].cols, Room, &our_counts[1][1], Room);
    };
    race("gridsolve_minesweeper_count", cases, their_count, our_count);
    race("neighbour_counts, vector<vector<int>>", cases, [&](size_t index) { sink = neighbour_counts_loop(fields[index].numbers, 1).size(); },
         [&](size_t index) { sink = gridsolve::neighbour_counts(fields[index].numbers).size(); });
    race("neighbour_counts, vector<string>", cases, [&](size_t index) { sink = neighbour_counts_loop(fields[index].fresh_strings, '*').size(); },
         [&](size_t index) { sink = gridsolve::neighbour_counts(fields[index].fresh_strings).size(); });

    for (size_t index = 0; index < cases; index++) {
        const auto &field = fields[index];
        loop(index);
        their_count(index);
        our_count(index);
        for (int row = 0; row < field.rows; row++) {
            for (const char *ours : {&field.bordered[row + 1][1], field.lines[row], field.nested[row].data(), field.strings[row].data(),
                                     field.characters[row].data()})
                require(!std::memcmp(ours, &answer[row + 1][1], field.cols), "annotate");
            require(!std::memcmp(&our_counts[row + 1][1], &counts[row + 1][1], field.cols), "count");
        }
        require(gridsolve::neighbour_counts(field.numbers) == neighbour_counts_loop(field.numbers, 1), "neighbour_counts");
        require(gridsolve::neighbour_counts(field.fresh_strings) == neighbour_counts_loop(field.numbers, 1), "neighbour_counts of text");
    }
}

// ---- Parity ----

template <class Cell, size_t Room, class Matrix> LOOP int32_t verdict_loop(const Matrix &matrix, int side) {
    Cell columns[Room] = {};
    int odd_rows = 0, odd_columns = 0;
    for (int row = 0; row < side; row++) {
        const Cell *__restrict cells = &matrix[row][0];
        Cell sum = 0;
        for (int col = 0; col < side; col++) {
            sum ^= cells[col];
            columns[col] ^= cells[col];
        }
        if (sum & 1) {
            odd_rows++;
            sink = row;
        }
    }
    for (int col = 0; col < side; col++) odd_columns += columns[col] & 1;
    if (odd_rows + odd_columns == 0) return GRIDSOLVE_PARITY_EVEN;
    return odd_rows == 1 && odd_columns == 1 ? GRIDSOLVE_PARITY_CHANGE_BIT : GRIDSOLVE_PARITY_CORRUPT;
}

template <size_t Words> LOOP int32_t packed_verdict_loop(const uint64_t (*matrix)[Words], int side) {
    uint64_t columns[Words] = {};
    int odd_rows = 0, odd_columns = 0;
    for (int row = 0; row < side; row++) {
        uint64_t sum = 0;
        for (size_t word = 0; word < Words; word++) {
            sum ^= matrix[row][word];
            columns[word] ^= matrix[row][word];
        }
        if (__builtin_parityll(sum)) {
            odd_rows++;
            sink = row;
        }
    }
    for (const uint64_t word : columns) odd_columns += __builtin_popcountll(word);
    if (odd_rows + odd_columns == 0) return GRIDSOLVE_PARITY_EVEN;
    return odd_rows == 1 && odd_columns == 1 ? GRIDSOLVE_PARITY_CHANGE_BIT : GRIDSOLVE_PARITY_CORRUPT;
}

template <size_t Room, class Matrix> LOOP void encode_loop(Matrix &matrix, int side) {
    int columns[Room] = {};
    for (int row = 0; row + 1 < side; row++) {
        int *__restrict cells = &matrix[row][0];
        int sum = 0;
        for (int col = 0; col + 1 < side; col++) {
            sum ^= cells[col];
            columns[col] ^= cells[col];
        }
        cells[side - 1] = sum;
        columns[side - 1] ^= sum;
    }
    std::copy(columns, columns + side, &matrix[side - 1][0]);
}

// One matrix, stored in every container type that is measured. `fill` makes all its rows and
// columns even, and then flips `flips` random bits.
template <size_t Room> struct parity_case {
    int side;
    int ints[Room][Room];
    long long longs[Room][Room];
    char bytes[Room][Room];
    uint64_t words[Room][(Room + 63) / 64];
    std::array<std::array<int, Room>, Room> nested;
    vector<vector<int>> vectors;
    vector<string> strings;

    void fill(int length, int flips) {
        side = length;
        for (int row = 0; row < side; row++)
            for (int col = 0; col < side; col++) ints[row][col] = random_bits() % 2;
        encode_loop<Room>(ints, side);
        while (flips--) ints[random_bits() % side][random_bits() % side] ^= 1;
        for (int row = 0; row < side; row++) {
            vectors.emplace_back(ints[row], ints[row] + side);
            strings.emplace_back(side, '0');
            for (int col = 0; col < side; col++) {
                longs[row][col] = nested[row][col] = ints[row][col];
                bytes[row][col] = static_cast<char>(ints[row][col]);
                strings[row][col] += bytes[row][col];
                words[row][col / 64] |= static_cast<uint64_t>(ints[row][col]) << col % 64;
            }
        }
    }
};

template <size_t Room> static void race_parity(size_t cases, int least, int most) {
    vector<parity_case<Room>> all(cases);
    std::uniform_int_distribution<int> side(least, most);
    for (size_t index = 0; index < cases; index++) all[index].fill(side(random_bits), index % 3);

    // Compares the speed of two ways to get a matrix's verdict, and checks that their verdicts
    // agree.
    typedef const parity_case<Room> &matrix;
    const auto race_verdicts = [&](const char *name, auto theirs, auto ours) {
        race(name, cases, [&](size_t index) { sink = theirs(all[index]); }, [&](size_t index) { sink = ours(all[index]); });
        for (matrix each : all) require(theirs(each) == ours(each), name);
    };
    const auto in_c = [](const void *cells, int32_t type, int length, size_t stride) {
        gridsolve_parity_result result;
        gridsolve_parity_check(cells, type, length, length, stride, &result);
        return result.verdict;
    };
    const auto on_ints = [](matrix each) { return verdict_loop<int, Room>(each.ints, each.side); };
    race_verdicts("gridsolve_parity_check_i32", on_ints, [](matrix each) {
        gridsolve_parity_result result;
        gridsolve_parity_check_i32(each.ints[0], each.side, each.side, Room, &result);
        return result.verdict;
    });
    race_verdicts("gridsolve_parity_check, int64_t", [](matrix each) { return verdict_loop<long long, Room>(each.longs, each.side); },
                  [&](matrix each) { return in_c(each.longs, GRIDSOLVE_CELLS_I64, each.side, Room); });
    race_verdicts("gridsolve_parity_check, bytes", [](matrix each) { return verdict_loop<char, Room>(each.bytes, each.side); },
                  [&](matrix each) { return in_c(each.bytes, GRIDSOLVE_CELLS_BYTE, each.side, Room); });
    race_verdicts("gridsolve_parity_check, bits", [](matrix each) { return packed_verdict_loop(each.words, each.side); },
                  [&](matrix each) { return in_c(each.words, GRIDSOLVE_CELLS_BITS, each.side, (Room + 63) / 64); });
    race_verdicts("check_parity, int array with an area", on_ints,
                  [](matrix each) { return gridsolve::check_parity(each.ints, gridsolve::area(each.side, each.side)).verdict; });
    race_verdicts("check_parity, std::array with an area", [](matrix each) { return verdict_loop<int, Room>(each.nested, each.side); },
                  [](matrix each) { return gridsolve::check_parity(each.nested, gridsolve::area(each.side, each.side)).verdict; });
    race_verdicts("check_parity, vector<vector<int>>", [](matrix each) { return verdict_loop<int, Room>(each.vectors, each.side); },
                  [](matrix each) { return gridsolve::check_parity(each.vectors).verdict; });
    race_verdicts("check_parity, vector<string>", [](matrix each) { return verdict_loop<char, Room>(each.strings, each.side); },
                  [](matrix each) { return gridsolve::check_parity(each.strings).verdict; });

    // These calls change the matrices, so they are measured last. Repairing is compared with the
    // loop that only finds the verdict, and does not flip the bit.
    race("gridsolve_parity_repair", cases, [&](size_t index) { sink = on_ints(all[index]); },
         [&](size_t index) { gridsolve_parity_repair(all[index].ints, GRIDSOLVE_CELLS_I32, all[index].side, all[index].side, Room, nullptr); });
    race("gridsolve_parity_encode", cases, [&](size_t index) { encode_loop<Room>(all[index].ints, all[index].side); },
         [&](size_t index) { gridsolve_parity_encode(all[index].ints, GRIDSOLVE_CELLS_I32, all[index].side, all[index].side, Room); });
    race("encode_parity, vector<vector<int>>", cases, [&](size_t index) { encode_loop<Room>(all[index].vectors, all[index].side); },
         [&](size_t index) { gridsolve::encode_parity(all[index].vectors); });
    for (matrix each : all)
        require(on_ints(each) == GRIDSOLVE_PARITY_EVEN && verdict_loop<int, Room>(each.vectors, each.side) == GRIDSOLVE_PARITY_EVEN, "encode");
}

// ---- Sudoku ----

template <class Matrix, class Cell> LOOP bool is_valid_loop(const Matrix &board, Cell blank, Cell one) {
    unsigned in_row[9] = {}, in_column[9] = {}, in_box[9] = {}, repeated = 0;
    for (int row = 0; row < 9; row++)
        for (int col = 0; col < 9; col++) {
            const unsigned digit = board[row][col] == blank ? 0 : 1u << (board[row][col] - one);
            const int box = row / 3 * 3 + col / 3;
            repeated |= (in_row[row] | in_column[col] | in_box[box]) & digit;
            in_row[row] |= digit;
            in_column[col] |= digit;
            in_box[box] |= digit;
        }
    return !repeated;
}

// One puzzle, stored in every container type that is measured.
struct sudoku_case {
    string line;
    int32_t ints[9][9];
    long long longs[9][9];
    vector<vector<char>> characters;
    vector<vector<int>> vectors;

    // Makes an easy puzzle with about 40 givens. Solving it is quick, so the cost of passing the
    // cells to the solver shows clearly in the time.
    void fill() {
        int32_t solution[9][9];
        gridsolve_sudoku_generate(ints[0], 3, 9, random_bits(), 0, 0, nullptr);
        std::memcpy(solution, ints, sizeof ints);
        gridsolve_sudoku_solve_i32(solution[0], 9);
        for (int row = 0; row < 9; row++) {
            for (int col = 0; col < 9; col++) {
                if (random_bits() % 7 < 2) ints[row][col] = solution[row][col];
                longs[row][col] = ints[row][col];
                line += ints[row][col] ? static_cast<char>('0' + ints[row][col]) : '.';
            }
            characters.emplace_back(line.end() - 9, line.end());
            vectors.emplace_back(ints[row], ints[row] + 9);
        }
    }
};

template <class Rows> static void copy_rows(Rows &target, const Rows &source) {
    for (int row = 0; row < 9; row++) std::memcpy(&target[row][0], &source[row][0], 9 * sizeof source[0][0]);
}

static void race_sudoku() {
    const size_t cases = 500;
    vector<sudoku_case> all(cases);
    for (auto &each : all) each.fill();
    sudoku_case work = all[0];
    char solution[81];

    race("is_valid_sudoku, vector<vector<char>>", cases, [&](size_t index) { sink = is_valid_loop(all[index].characters, '.', '1'); },
         [&](size_t index) { sink = gridsolve::is_valid_sudoku(all[index].characters); });
    const auto on_ints = [&](size_t index) { sink = is_valid_loop(all[index].ints, 0, 1); };
    race("is_valid_sudoku, int[9][9]", cases, on_ints, [&](size_t index) { sink = gridsolve::is_valid_sudoku(all[index].ints); });
    race("gridsolve_sudoku_verify", cases, on_ints, [&](size_t index) { sink = gridsolve_sudoku_verify(all[index].ints[0], nullptr, 3, 9, nullptr); });
    for (const auto &each : all) require(is_valid_loop(each.ints, 0, 1) && gridsolve::is_valid_sudoku(each.characters), "is_valid_sudoku");
    print_table("Checking a Sudoku, against the loop");

    // If a call solves its puzzle in place, its time includes making a fresh copy of the puzzle.
    const auto on_text = [&](size_t index) { gridsolve_sudoku_solve(all[index].line.data(), 1, solution, nullptr, nullptr); };
    race("gridsolve_sudoku_solve_i32", cases, on_text, [&](size_t index) {
        copy_rows(work.ints, all[index].ints);
        gridsolve_sudoku_solve_i32(work.ints[0], 9);
    });
    race("gridsolve_sudoku_enumerate", cases, on_text, [&](size_t index) {
        gridsolve_sudoku_enumerate(all[index].ints[0], 3, 9, [](const int32_t *, void *) { return 0; }, nullptr, nullptr, nullptr);
    });
    race("gridsolve_sudoku_parse", cases, on_text, [&](size_t index) { gridsolve_sudoku_parse(all[index].line.data(), 81, &work.line[0], nullptr, nullptr); });
    race("solve, int[9][9]", cases, on_text, [&](size_t index) {
        copy_rows(work.ints, all[index].ints);
        gridsolve::solve(work.ints);
    });
    race("solve, long long[9][9]", cases, on_text, [&](size_t index) {
        copy_rows(work.longs, all[index].longs);
        gridsolve::solve(work.longs);
    });
    race("solve, vector<vector<int>>", cases, on_text, [&](size_t index) {
        copy_rows(work.vectors, all[index].vectors);
        gridsolve::solve(work.vectors);
    });
    race("solve, vector<vector<char>>", cases, on_text, [&](size_t index) {
        copy_rows(work.characters, all[index].characters);
        gridsolve::solve(work.characters);
    });
    race("count_solutions, string", cases, on_text, [&](size_t index) { sink = gridsolve::count_solutions(all[index].line, 2); });
    race("for_each_solution, int[9][9]", cases, on_text,
         [&](size_t index) { sink = gridsolve::for_each_solution(all[index].ints, [](const int32_t(&)[9][9]) {}); });
    race("for_each_solution, vector<vector<char>>", cases, on_text,
         [&](size_t index) { sink = gridsolve::for_each_solution(all[index].characters, [](const vector<vector<char>> &) {}); });
    race("solve, string", cases, on_text, [&](size_t index) {
        work.line = all[index].line;
        gridsolve::solve(work.line);
    });
    for (int cell = 0; cell < 81; cell++) {
        const int row = cell / 9, col = cell % 9, digit = solution[cell] - '0';
        require(work.line[cell] == solution[cell] && work.characters[row][col] == solution[cell], "solving text");
        require(work.ints[row][col] == digit && work.longs[row][col] == digit && work.vectors[row][col] == digit, "solving numbers");
    }
    print_table("Solving a Sudoku, against gridsolve_sudoku_solve");

    string texts, solutions(81 * cases, ' ');
    vector<string> lines, solved_lines;
    vector<std::array<std::array<int, 9>, 9>> grids(cases), solved_grids;
    for (size_t index = 0; index < cases; index++) {
        texts += all[index].line;
        lines.push_back(all[index].line);
        for (int cell = 0; cell < 81; cell++) grids[index][cell / 9][cell % 9] = all[index].ints[cell / 9][cell % 9];
    }
    const auto in_c = [&](size_t) { gridsolve_sudoku_solve_batch(texts.data(), cases, 81, 1, &solutions[0], nullptr, nullptr, nullptr); };
    race("solve_batch, strings", 1, in_c, [&](size_t) { gridsolve::solve_batch(solved_lines = lines); });
    race("solve_batch, std::array of int", 1, in_c, [&](size_t) { gridsolve::solve_batch(solved_grids = grids); });
    for (size_t index = 0; index < cases; index++)
        require(solved_lines[index] == solutions.substr(81 * index, 81) && '0' + solved_grids[index][8][8] == solved_lines[index][80], "solve_batch");
    print_table("Solving many, against gridsolve_sudoku_solve_batch");
}

int main(int count, char **words) {
    random_bits.seed(count > 1 ? std::atoi(words[1]) : 1);
    std::printf("back end: %s. Each figure is our speed as a multiple of the other's.\n", gridsolve_backend());
    const int ranges[3][2] = {{2, 8}, {9, 32}, {33, 99}};
    for (const auto &range : ranges) race_minesweeper<104>(16, range[0], range[1]);
    race_minesweeper<1008>(1, 1000, 1000);
    print_table("Minesweeper, against the loop, at sides                  2-8    9-32   33-99    1000");
    for (const auto &range : ranges) race_parity<104>(16, range[0], range[1]);
    race_parity<1008>(1, 1000, 1000);
    print_table("Parity, against the loop, at sides                       2-8    9-32   33-99    1000");
    race_sudoku();
}
