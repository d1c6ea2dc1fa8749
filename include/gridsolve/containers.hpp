/* What the type of a matrix tells about its cells. A part of gridsolve.hpp, which is the one to include. */

namespace gridsolve {

namespace detail {

/* ---- Lengths and cells ---- */

template <class Item, std::size_t Length> std::size_t length_of(const Item (&)[Length]) { return Length; }
template <class Part> auto length_of(const Part &part) -> decltype(static_cast<std::size_t>(part.size())) {
    return static_cast<std::size_t>(part.size());
}

template <class Part, class = void> struct has_length : std::false_type {};
template <class Part>
struct has_length<Part, decltype(void(detail::length_of(std::declval<const Part &>())))> : std::true_type {};

/* A pointer is trusted to have room for any area. */
template <class Part> std::size_t room_in(const Part &part, std::true_type) { return detail::length_of(part); }
template <class Part> std::size_t room_in(const Part &, std::false_type) { return ~std::size_t(); }
template <class Part> std::size_t room_in(const Part &part) { return detail::room_in(part, has_length<Part>()); }

template <class Part> struct item_of {
    typedef typename std::remove_reference<decltype(std::declval<const Part &>()[0])>::type type;
};
template <class Matrix> struct cell_of : std::decay<decltype(std::declval<const Matrix &>()[0][0])> {};
template <class Matrix> struct is_text : std::is_same<typename cell_of<Matrix>::type, char> {};

/* ---- How the cells lie in memory ---- */

/* Only the exact standard types count below. A class that is derived from one may index its items in
 * any way, so its cells are copied. */

template <class Part> struct is_vector_or_string : std::false_type {};
template <class Item, class Allocator> struct is_vector_or_string<std::vector<Item, Allocator> > : std::true_type {};
template <class Item, class Traits, class Allocator>
struct is_vector_or_string<std::basic_string<Item, Traits, Allocator> > : std::true_type {};

/* A built-in array or a std::array. The latter is known by its tuple_size, since including its header
 * would clash with a global variable named array. */
template <class Part, class = void> struct is_fixed_array : std::is_array<Part> {};
template <class Part>
struct is_fixed_array<Part, typename std::enable_if<std::tuple_size<Part>::value * sizeof(*std::declval<Part &>().data()) == sizeof(Part)>::type>
    : std::true_type {};

/* Whether a part only points to its items, so that they outlive a temporary copy of it. */
template <class Part> struct is_view : std::is_pointer<Part> {};
template <class Cell> struct is_view<row_view<Cell> > : std::true_type {};

/* Whether the items of a part are known to lie side by side. */
template <class Part>
struct is_contiguous : std::integral_constant<bool, is_vector_or_string<Part>::value || is_fixed_array<Part>::value || is_view<Part>::value> {};

template <class Matrix> struct row_traits {
    typedef decltype(std::declval<Matrix &>()[0]) row_result;
    typedef decltype(std::declval<Matrix &>()[0][0]) cell_result;
    typedef typename std::remove_cv<typename std::remove_reference<row_result>::type>::type row_type;
    typedef typename std::remove_reference<cell_result>::type cell_type;

    /* Whether m[row][col] is a reference to an integer of up to 8 bytes. In a vector<bool> it is a proxy. */
    static const bool has_integers = std::is_lvalue_reference<cell_result>::value && std::is_integral<cell_type>::value &&
                                     !std::is_volatile<cell_type>::value && sizeof(cell_type) <= 8;
    /* Whether the cells of a row outlive the expression m[row]. */
    static const bool rows_stay = std::is_lvalue_reference<row_result>::value || is_view<row_type>::value;
};

/* Whether the library can work on each row where it lies. */
template <class Matrix, class Traits = row_traits<Matrix> >
struct has_contiguous_rows
    : std::integral_constant<bool, Traits::has_integers && Traits::rows_stay && is_contiguous<typename Traits::row_type>::value> {};

template <class Matrix> struct has_rows_of_char : std::integral_constant<bool, has_contiguous_rows<Matrix>::value && is_text<Matrix>::value> {};

/* Whether those rows also lie a fixed stride apart, as in an array of arrays. */
template <class Matrix>
struct has_stride : std::integral_constant<bool, has_contiguous_rows<Matrix>::value && is_fixed_array<typename row_traits<Matrix>::row_type>::value &&
                                                     is_contiguous<typename std::remove_cv<Matrix>::type>::value> {};

/* The stride of such a matrix, in cells. */
template <class Matrix> struct stride_of : std::integral_constant<std::size_t, sizeof(typename row_traits<Matrix>::row_type) / sizeof(typename cell_of<Matrix>::type)> {};

} // namespace detail

} // namespace gridsolve
