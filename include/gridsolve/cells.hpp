/* Handing a matrix's cells to the library: where they lie if possible, and otherwise as a copy. A part of
 * gridsolve.hpp, which is the one to include. */

namespace gridsolve {

namespace detail {

/* Uninitialised room for some items. Up to OnStack of them need no allocation. */
template <class Item, std::size_t OnStack> class scratch {
public:
    explicit scratch(std::size_t count) : count_(count), items_(count <= OnStack ? local_ : std::allocator<Item>().allocate(count)) {}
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

/* The statements' largest matrices are 100x100, and an array for them is often a little larger. */
typedef scratch<char, 128 * 128> scratch_cells;

/* A matrix with more rows than this gets its row pointers from the heap. */
const std::size_t pointers_on_stack = 256;

/* ---- Rows where they lie ---- */

/* The library's status for text that it does not take. The functions below also return it if the
 * rows cannot be used where they lie. Either way the caller goes on with a copy of the cells, and
 * that path throws the error if there is one. */
const gridsolve_status needs_copy = GRIDSOLVE_BAD_CELL;

/* The GRIDSOLVE_CELLS_ constant for a part that lies within its matrix. */
template <class Matrix> int32_t cell_type_of(const Matrix &matrix, const area &part) {
    switch (sizeof(typename cell_of<Matrix>::type)) {
    case 1: return detail::holds_text(matrix, part) ? GRIDSOLVE_CELLS_TEXT : GRIDSOLVE_CELLS_BYTE;
    case 2: return GRIDSOLVE_CELLS_I16;
    case 4: return GRIDSOLVE_CELLS_I32;
    default: return GRIDSOLVE_CELLS_I64;
    }
}

template <class Matrix, class Call>
GRIDSOLVE_INLINE gridsolve_status with_rows(Matrix &matrix, const area &part, Call call, std::true_type /* is contiguous */) {
    if (!part.rows || !part.cols || !detail::spans(matrix, part.first, part.rows)) return needs_copy;
    const scratch<const void *, pointers_on_stack> pointers(part.rows);
    for (std::size_t row = 0; row < part.rows; row++) {
        auto &&cells = matrix[part.first + row];
        if (!detail::spans(cells, part.first_col(), part.cols)) return needs_copy;
        pointers.items()[row] = &cells[part.first_col()];
    }
    return call(pointers.items(), part);
}
template <class Matrix, class Call> gridsolve_status with_rows(Matrix &, const area &, Call, std::false_type) { return needs_copy; }

/* Calls call(pointers, part), with a pointer to each row of the part. Returns its status, or needs_copy. */
template <class Matrix, class Call> GRIDSOLVE_INLINE gridsolve_status with_rows(Matrix &matrix, const area &part, Call call) {
    return detail::with_rows(matrix, part, call, has_contiguous_rows<Matrix>());
}

template <class Matrix, class Call>
GRIDSOLVE_INLINE gridsolve_status with_likely_rows(Matrix &matrix, Call call, std::true_type /* is contiguous */) {
    const void *pointers[pointers_on_stack];
    const area part = detail::likely_whole(matrix, [&](std::size_t row) { pointers[row % pointers_on_stack] = &matrix[row][0]; });
    return part.rows && part.rows <= pointers_on_stack ? call(pointers, part) : detail::with_rows(matrix, part, call);
}
template <class Matrix, class Call> gridsolve_status with_likely_rows(Matrix &, Call, std::false_type) { return needs_copy; }

/* with_rows for the likely_whole of a matrix. It measures the rows and collects them in one pass. */
template <class Matrix, class Call> GRIDSOLVE_INLINE gridsolve_status with_likely_rows(Matrix &matrix, Call call) {
    return detail::with_likely_rows(matrix, call, has_contiguous_rows<Matrix>());
}

/* The first cell of a part, in a matrix that has a stride. It is null if the part has no cells, and the call
 * throws if the part reaches outside the matrix. */
template <class Matrix> GRIDSOLVE_INLINE auto first_cell_of(Matrix &matrix, const area &part) -> decltype(&matrix[0][0]) {
    detail::check_bounds(matrix, part);
    return part.rows && part.cols ? &matrix[part.first][part.first_col()] : nullptr;
}

/* ---- Copying cells in and out ---- */

/* Converts cells that lie side by side into others that do not overlap them. */
template <class From, class Into, class Convert>
GRIDSOLVE_INLINE void convert_cells(const From *__restrict source, Into *__restrict target, std::size_t count, Convert convert) {
    std::size_t converted = 0;
#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__clang__)
    /* GCC makes vector code of a short row, or at -O2, only from blocks of a fixed length. */
    for (; count - converted >= 8; converted += 8) {
#pragma GCC unroll 8
        for (std::size_t index = 0; index < 8; index++) target[converted + index] = static_cast<Into>(convert(source[converted + index]));
    }
#endif
    for (; converted < count; converted++) target[converted] = static_cast<Into>(convert(source[converted]));
}

template <class Matrix, class Value, class Convert>
GRIDSOLVE_INLINE void copy_row_out(const Matrix &matrix, const area &part, std::size_t row, Value *values, Convert convert, std::true_type /* is contiguous */) {
    detail::convert_cells(&matrix[part.first + row][part.first_col()], values, part.cols, convert);
}
template <class Matrix, class Value, class Convert>
void copy_row_out(const Matrix &matrix, const area &part, std::size_t row, Value *values, Convert convert, std::false_type) {
    for (std::size_t col = 0; col < part.cols; col++) values[col] = static_cast<Value>(convert(detail::number_at(matrix, part, row, col)));
}

/* Converts the cells of a part that lies within its matrix, and stores them as dense rows. */
template <class Matrix, class Value, class Convert>
GRIDSOLVE_INLINE void copy_out(const Matrix &matrix, const area &part, Value *values, Convert convert) {
    for (std::size_t row = 0; row < part.rows && part.cols; row++)
        detail::copy_row_out(matrix, part, row, values + row * part.cols, convert, has_contiguous_rows<const Matrix>());
}

template <class Value, class Matrix, class Convert>
std::vector<Value> gather(const Matrix &matrix, const area &part, Convert convert) {
    detail::check_bounds(matrix, part);
    std::vector<Value> values(part.rows * part.cols);
    detail::copy_out(matrix, part, values.data(), convert);
    return values;
}

template <class Matrix, class Value, class Convert>
GRIDSOLVE_INLINE void copy_row_in(Matrix &matrix, const area &part, std::size_t row, const Value *values, Convert convert, std::true_type /* is contiguous */) {
    detail::convert_cells(values, &matrix[part.first + row][part.first_col()], part.cols, convert);
}
template <class Matrix, class Value, class Convert>
void copy_row_in(Matrix &matrix, const area &part, std::size_t row, const Value *values, Convert convert, std::false_type) {
    for (std::size_t col = 0; col < part.cols; col++)
        matrix[part.first + row][part.first_col() + col] = static_cast<typename cell_of<Matrix>::type>(convert(values[col]));
}

/* The reverse of copy_out, for values whose rows are a stride apart. */
template <class Matrix, class Value, class Convert>
GRIDSOLVE_INLINE void scatter(Matrix &matrix, const area &part, const Value *values, std::size_t stride, Convert convert) {
    for (std::size_t row = 0; row < part.rows && part.cols; row++)
        detail::copy_row_in(matrix, part, row, values + row * stride, convert, has_contiguous_rows<Matrix>());
}

/* The conversions are classes, because a call through a function pointer is often not inlined. */
struct unchanged {
    long long operator()(long long value) const { return value; }
};

template <class Matrix, class Value> void scatter(Matrix &matrix, const area &part, const Value *values) {
    detail::scatter(matrix, part, values, part.cols, unchanged());
}

/* ---- Text, which the library judges ---- */

/* A number that is no character becomes DEL, which is no cell. */
struct to_character {
    char operator()(long long cell) const { return cell >= 0 && cell < 127 ? static_cast<char>(cell) : '\x7f'; }
};

template <class Matrix>
GRIDSOLVE_INLINE void copy_characters(const Matrix &matrix, const area &part, char *text, std::true_type /* has rows of char */) {
    for (std::size_t row = 0; row < part.rows && part.cols; row++)
        std::char_traits<char>::copy(text + row * part.cols, &matrix[part.first + row][part.first_col()], part.cols);
}
template <class Matrix> void copy_characters(const Matrix &matrix, const area &part, char *text, std::false_type) {
    detail::copy_out(matrix, part, text, to_character());
}

/* Stores the cells of a part that lies within its matrix as dense rows of characters. */
template <class Matrix> GRIDSOLVE_INLINE void copy_characters(const Matrix &matrix, const area &part, char *text) {
    detail::copy_characters(matrix, part, text, has_rows_of_char<const Matrix>());
}

template <class Matrix>
GRIDSOLVE_INLINE void paste_characters(Matrix &matrix, const area &part, const char *text, std::true_type /* has rows of char */) {
    for (std::size_t row = 0; row < part.rows && part.cols; row++)
        std::char_traits<char>::copy(&matrix[part.first + row][part.first_col()], text + row * part.cols, part.cols);
}
template <class Matrix> void paste_characters(Matrix &matrix, const area &part, const char *text, std::false_type) {
    detail::scatter(matrix, part, text);
}

/* The reverse of copy_characters. */
template <class Matrix> GRIDSOLVE_INLINE void paste_characters(Matrix &matrix, const area &part, const char *text) {
    detail::paste_characters(matrix, part, text, has_rows_of_char<Matrix>());
}

[[noreturn]] inline void refuse_text(int32_t kind, const char *text, const area &part, std::size_t stride) {
    gridsolve_diagnostic diagnostic;
    const gridsolve_status status = gridsolve_check_text(kind, text, part.rows, part.cols, stride, &diagnostic);
    throw error(status, message_of(diagnostic));
}

/* Throws unless the characters are of this GRIDSOLVE_TEXT_ kind. */
GRIDSOLVE_INLINE void check_text(int32_t kind, const char *text, const area &part, std::size_t stride) {
    if (gridsolve_check_text(kind, text, part.rows, part.cols, stride, nullptr) != GRIDSOLVE_OK) refuse_text(kind, text, part, stride);
}

/* The number of cells in a part. Throws if the part reaches outside the matrix. */
template <class Matrix> std::size_t checked_cell_count(const Matrix &matrix, const area &part) {
    detail::check_bounds(matrix, part);
    return part.rows * part.cols;
}

} // namespace detail

} // namespace gridsolve
