/* Private type traits that find out a matrix's cell type, and how its cells are stored. They decide
 * whether the C library can use the cells in place, or needs a copy. In these templates a `Part` is
 * any indexable container: a matrix or one of its rows. Do not include this file directly: include
 * gridsolve.hpp. */

namespace gridsolve {

namespace detail {

/* ---- Lengths and cells ---- */

template <class Item, std::size_t Length> std::size_t length_of(const Item (&)[Length]) {
    return Length;
}
template <class Part>
auto length_of(const Part &part) -> decltype(static_cast<std::size_t>(part.size())) {
    return static_cast<std::size_t>(part.size());
}

template <class Part, class = void> struct has_length : std::false_type {};
template <class Part>
struct has_length<Part, decltype(void(detail::length_of(std::declval<const Part &>())))>
    : std::true_type {};

/* room_in returns the number of items in a container. A pointer has no known length, so it gets the
 * largest size_t, and passes every bounds check. */
template <class Part> std::size_t room_in(const Part &part, std::true_type) {
    return detail::length_of(part);
}
template <class Part> std::size_t room_in(const Part &, std::false_type) { return ~std::size_t(); }
template <class Part> std::size_t room_in(const Part &part) {
    return detail::room_in(part, has_length<Part>());
}

template <class Part> struct item_of {
    typedef typename std::remove_reference<decltype(std::declval<const Part &>()[0])>::type type;
};
template <class Matrix>
struct cell_of : std::decay<decltype(std::declval<const Matrix &>()[0][0])> {};
template <class Matrix> struct is_text : std::is_same<typename cell_of<Matrix>::type, char> {};

/* ---- How the cells are stored in memory ---- */

/* The traits below match only the exact standard types. A class that is derived from one of them
 * may have its own operator[], so its cells are copied. */

template <class Part> struct is_vector_or_string : std::false_type {};
template <class Item, class Allocator>
struct is_vector_or_string<std::vector<Item, Allocator>> : std::true_type {};
template <class Item, class Traits, class Allocator>
struct is_vector_or_string<std::basic_string<Item, Traits, Allocator>> : std::true_type {};

/* True for a built-in array or a std::array. We recognise std::array by its tuple_size, because
 * including <array> would clash with a user's global variable named array. */
template <class Part, class = void> struct is_fixed_array : std::is_array<Part> {};
template <class Part>
struct is_fixed_array<Part, typename std::enable_if<std::tuple_size<Part>::value *
                                                        sizeof(*std::declval<Part &>().data()) ==
                                                    sizeof(Part)>::type> : std::true_type {};

/* True if a container only points to its items, so that they outlive a temporary copy of it. */
template <class Part> struct is_view : std::is_pointer<Part> {};
template <class Cell> struct is_view<row_view<Cell>> : std::true_type {};

/* True if the items of a container are known to be adjacent in memory. */
template <class Part>
struct is_contiguous
    : std::integral_constant<bool, is_vector_or_string<Part>::value ||
                                       is_fixed_array<Part>::value || is_view<Part>::value> {};

template <class Matrix> struct row_traits {
    typedef decltype(std::declval<Matrix &>()[0]) row_result;
    typedef decltype(std::declval<Matrix &>()[0][0]) cell_result;
    typedef
        typename std::remove_cv<typename std::remove_reference<row_result>::type>::type row_type;
    typedef typename std::remove_reference<cell_result>::type cell_type;

    /* True if m[row][col] is a reference to an integer of up to 8 bytes. That is not so for rows of
     * vector<bool>, where it is a proxy object. */
    static const bool has_integers = std::is_lvalue_reference<cell_result>::value &&
                                     std::is_integral<cell_type>::value &&
                                     !std::is_volatile<cell_type>::value && sizeof(cell_type) <= 8;
    /* True if the cells of a row stay valid after the expression m[row] has been evaluated. */
    static const bool rows_stay_valid =
        std::is_lvalue_reference<row_result>::value || is_view<row_type>::value;
};

/* True if each row is an array of integers that the C library can use in place. */
template <class Matrix, class Traits = row_traits<Matrix>>
struct has_contiguous_rows
    : std::integral_constant<bool, Traits::has_integers && Traits::rows_stay_valid &&
                                       is_contiguous<typename Traits::row_type>::value> {};

template <class Matrix>
struct has_rows_of_char
    : std::integral_constant<bool, has_contiguous_rows<Matrix>::value && is_text<Matrix>::value> {};

/* True if the rows are contiguous and also a fixed distance apart, as in an array of arrays. */
template <class Matrix>
struct has_stride
    : std::integral_constant<bool,
                             has_contiguous_rows<Matrix>::value &&
                                 is_fixed_array<typename row_traits<Matrix>::row_type>::value &&
                                 is_contiguous<typename std::remove_cv<Matrix>::type>::value> {};

/* The distance in cells between the starts of two rows, for a matrix that satisfies has_stride. */
template <class Matrix>
struct stride_of
    : std::integral_constant<std::size_t, sizeof(typename row_traits<Matrix>::row_type) /
                                              sizeof(typename cell_of<Matrix>::type)> {};

} // namespace detail

} // namespace gridsolve
