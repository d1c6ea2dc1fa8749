/* Private functions that pass a matrix's cells to the C library: in place if possible, and
 * otherwise as a copy. A parameter named `part` is the area of the matrix that the call works on.
 * Do not include this file directly: include gridsolve.hpp. */

namespace gridsolve {

namespace detail {

/* An uninitialised buffer. It is on the stack for up to OnStack items, and otherwise on the
 * heap. */
template <class Item, std::size_t OnStack> class scratch {
public:
    explicit scratch(std::size_t count)
        : count_(count),
          items_(count <= OnStack ? local_ : std::allocator<Item>().allocate(count)) {}
    scratch(const scratch &) = delete;
    scratch &operator=(const scratch &) = delete;
    ~scratch() {
        if (count_ > OnStack) std::allocator<Item>().deallocate(items_, count_);
    }

    Item *items() const { return items_; }

private:
    std::size_t count_;
    Item *items_;
    Item local_[OnStack];
};

/* A buffer for a copy of the cells. The judges' largest matrices are 100x100, and people often
 * declare a slightly larger array, so 128x128 avoids an allocation in the usual cases. */
typedef scratch<char, 128 * 128> scratch_cells;

/* A matrix with more rows than this gets its row pointers from the heap. */
const std::size_t pointers_on_stack = 256;

/* ---- Using the rows in place ---- */

/* The status that means "try again with a copy of the cells". The functions below return it if the
 * rows cannot be used in place. It equals GRIDSOLVE_BAD_CELL, so text that the library refuses is
 * also tried again. The code for a copy then throws a precise error, if there is one. */
const gridsolve_status needs_copy = GRIDSOLVE_BAD_CELL;

/* Returns the GRIDSOLVE_CELLS_ constant for the cells. The part must be inside the matrix. */
template <class Matrix> int32_t cell_type_of(const Matrix &matrix, const area &part) {
    switch (sizeof(typename cell_of<Matrix>::type)) {
    case 1:
        return detail::holds_text(matrix, part) ? GRIDSOLVE_CELLS_TEXT : GRIDSOLVE_CELLS_BYTE;
    case 2:
        return GRIDSOLVE_CELLS_I16;
    case 4:
        return GRIDSOLVE_CELLS_I32;
    default:
        return GRIDSOLVE_CELLS_I64;
    }
}

template <class Matrix, class Call>
GRIDSOLVE_INLINE gridsolve_status with_rows(Matrix &matrix, const area &part, Call call,
                                            std::true_type /* is contiguous */) {
    if (!part.rows || !part.cols || !detail::spans(matrix, part.first, part.rows))
        return needs_copy;
    const scratch<const void *, pointers_on_stack> pointers(part.rows);
    for (std::size_t row = 0; row < part.rows; row++) {
        auto &&cells = matrix[part.first + row];
        if (!detail::spans(cells, part.first_col(), part.cols)) return needs_copy;
        pointers.items()[row] = &cells[part.first_col()];
    }
    return call(pointers.items(), part);
}
template <class Matrix, class Call>
gridsolve_status with_rows(Matrix &, const area &, Call, std::false_type) {
    return needs_copy;
}

/* Returns call(pointers, part), where `pointers` has a pointer to each row of the part. Returns
 * needs_copy instead if the rows are not contiguous, or if the part is empty or out of bounds. */
template <class Matrix, class Call>
GRIDSOLVE_INLINE gridsolve_status with_rows(Matrix &matrix, const area &part, Call call) {
    return detail::with_rows(matrix, part, call, has_contiguous_rows<Matrix>());
}

template <class Matrix, class Call>
GRIDSOLVE_INLINE gridsolve_status with_likely_rows(Matrix &matrix, Call call,
                                                   std::true_type /* is contiguous */) {
    const void *pointers[pointers_on_stack];
    const area part = detail::likely_whole(
        matrix, [&](std::size_t row) { pointers[row % pointers_on_stack] = &matrix[row][0]; });
    return part.rows && part.rows <= pointers_on_stack ? call(pointers, part)
                                                       : detail::with_rows(matrix, part, call);
}
template <class Matrix, class Call>
gridsolve_status with_likely_rows(Matrix &, Call, std::false_type) {
    return needs_copy;
}

/* Works like with_rows, on the area that likely_whole guesses. It measures the rows and collects
 * their pointers in a single pass. */
template <class Matrix, class Call>
GRIDSOLVE_INLINE gridsolve_status with_likely_rows(Matrix &matrix, Call call) {
    return detail::with_likely_rows(matrix, call, has_contiguous_rows<Matrix>());
}

/* Returns a pointer to the first cell of a part, or null if the part has no cells. Throws if the
 * part reaches outside the matrix. The matrix must satisfy has_stride. */
template <class Matrix>
GRIDSOLVE_INLINE auto first_cell_of(Matrix &matrix, const area &part) -> decltype(&matrix[0][0]) {
    detail::check_bounds(matrix, part);
    return part.rows && part.cols ? &matrix[part.first][part.first_col()] : nullptr;
}

/* ---- Copying cells in and out ---- */

/* Sets target[i] = convert(source[i]) for `count` cells. The two arrays must not overlap. */
template <class From, class Into, class Convert>
GRIDSOLVE_INLINE void convert_cells(const From *__restrict source, Into *__restrict target,
                                    std::size_t count, Convert convert) {
    std::size_t converted = 0;
#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__clang__)
    /* For short rows, or at -O2, GCC vectorises the loop only if it has blocks of a fixed
     * length. */
    for (; count - converted >= 8; converted += 8) {
#pragma GCC unroll 8
        for (std::size_t index = 0; index < 8; index++)
            target[converted + index] = static_cast<Into>(convert(source[converted + index]));
    }
#endif
    for (; converted < count; converted++)
        target[converted] = static_cast<Into>(convert(source[converted]));
}

template <class Matrix, class Value, class Convert>
GRIDSOLVE_INLINE void copy_row_out(const Matrix &matrix, const area &part, std::size_t row,
                                   Value *values, Convert convert,
                                   std::true_type /* is contiguous */) {
    detail::convert_cells(&matrix[part.first + row][part.first_col()], values, part.cols, convert);
}
template <class Matrix, class Value, class Convert>
void copy_row_out(const Matrix &matrix, const area &part, std::size_t row, Value *values,
                  Convert convert, std::false_type) {
    for (std::size_t col = 0; col < part.cols; col++)
        values[col] = static_cast<Value>(convert(detail::number_at(matrix, part, row, col)));
}

/* Converts the cells of a part, and stores them in `values` row by row with no gaps. The part must
 * be inside the matrix. */
template <class Matrix, class Value, class Convert>
GRIDSOLVE_INLINE void copy_out(const Matrix &matrix, const area &part, Value *values,
                               Convert convert) {
    for (std::size_t row = 0; row < part.rows && part.cols; row++)
        detail::copy_row_out(matrix, part, row, values + row * part.cols, convert,
                             has_contiguous_rows<const Matrix>());
}

/* Works like copy_out, but checks the bounds and returns the values in a new vector. */
template <class Value, class Matrix, class Convert>
std::vector<Value> gather(const Matrix &matrix, const area &part, Convert convert) {
    detail::check_bounds(matrix, part);
    std::vector<Value> values(part.rows * part.cols);
    detail::copy_out(matrix, part, values.data(), convert);
    return values;
}

template <class Matrix, class Value, class Convert>
GRIDSOLVE_INLINE void copy_row_in(Matrix &matrix, const area &part, std::size_t row,
                                  const Value *values, Convert convert,
                                  std::true_type /* is contiguous */) {
    detail::convert_cells(values, &matrix[part.first + row][part.first_col()], part.cols, convert);
}
template <class Matrix, class Value, class Convert>
void copy_row_in(Matrix &matrix, const area &part, std::size_t row, const Value *values,
                 Convert convert, std::false_type) {
    for (std::size_t col = 0; col < part.cols; col++)
        matrix[part.first + row][part.first_col() + col] =
            static_cast<typename cell_of<Matrix>::type>(convert(values[col]));
}

/* Converts `values`, whose rows are `stride` apart, and writes them into the part. This is the
 * reverse of copy_out. */
template <class Matrix, class Value, class Convert>
GRIDSOLVE_INLINE void scatter(Matrix &matrix, const area &part, const Value *values,
                              std::size_t stride, Convert convert) {
    for (std::size_t row = 0; row < part.rows && part.cols; row++)
        detail::copy_row_in(matrix, part, row, values + row * stride, convert,
                            has_contiguous_rows<Matrix>());
}

/* The conversion that changes nothing. Conversions are function objects, because a call through a
 * function pointer is often not inlined. */
struct unchanged {
    long long operator()(long long value) const { return value; }
};

template <class Matrix, class Value>
void scatter(Matrix &matrix, const area &part, const Value *values) {
    detail::scatter(matrix, part, values, part.cols, unchanged());
}

/* ---- Copying text, and having the library check it ---- */

/* Converts a cell to an ASCII character. A value outside ASCII becomes DEL (127), which is never a
 * valid cell, so the library will refuse it. */
struct to_character {
    char operator()(long long cell) const {
        return cell >= 0 && cell < 127 ? static_cast<char>(cell) : '\x7f';
    }
};

template <class Matrix>
GRIDSOLVE_INLINE void copy_characters(const Matrix &matrix, const area &part, char *text,
                                      std::true_type /* has rows of char */) {
    for (std::size_t row = 0; row < part.rows && part.cols; row++)
        std::char_traits<char>::copy(text + row * part.cols,
                                     &matrix[part.first + row][part.first_col()], part.cols);
}
template <class Matrix>
void copy_characters(const Matrix &matrix, const area &part, char *text, std::false_type) {
    detail::copy_out(matrix, part, text, to_character());
}

/* Copies the cells of a part into `text` as characters, row by row with no gaps. The part must be
 * inside the matrix. */
template <class Matrix>
GRIDSOLVE_INLINE void copy_characters(const Matrix &matrix, const area &part, char *text) {
    detail::copy_characters(matrix, part, text, has_rows_of_char<const Matrix>());
}

template <class Matrix>
GRIDSOLVE_INLINE void paste_characters(Matrix &matrix, const area &part, const char *text,
                                       std::true_type /* has rows of char */) {
    for (std::size_t row = 0; row < part.rows && part.cols; row++)
        std::char_traits<char>::copy(&matrix[part.first + row][part.first_col()],
                                     text + row * part.cols, part.cols);
}
template <class Matrix>
void paste_characters(Matrix &matrix, const area &part, const char *text, std::false_type) {
    detail::scatter(matrix, part, text);
}

/* Copies `text` back into the part. This is the reverse of copy_characters. */
template <class Matrix>
GRIDSOLVE_INLINE void paste_characters(Matrix &matrix, const area &part, const char *text) {
    detail::paste_characters(matrix, part, text, has_rows_of_char<Matrix>());
}

/* Checks the text again to get the library's message, and throws that error. */
[[noreturn]] inline void refuse_text(int32_t kind, const char *text, const area &part,
                                     std::size_t stride) {
    gridsolve_diagnostic diagnostic;
    const gridsolve_status status =
        gridsolve_check_text(kind, text, part.rows, part.cols, stride, &diagnostic);
    throw error(status, message_of(diagnostic));
}

/* Throws unless the text has only the characters that `kind`, a GRIDSOLVE_TEXT_ constant,
 * allows. */
GRIDSOLVE_INLINE void check_text(int32_t kind, const char *text, const area &part,
                                 std::size_t stride) {
    if (gridsolve_check_text(kind, text, part.rows, part.cols, stride, nullptr) != GRIDSOLVE_OK)
        refuse_text(kind, text, part, stride);
}

/* Returns the number of cells in a part. Throws if the part reaches outside the matrix. */
template <class Matrix> std::size_t checked_cell_count(const Matrix &matrix, const area &part) {
    detail::check_bounds(matrix, part);
    return part.rows * part.cols;
}

} // namespace detail

} // namespace gridsolve
