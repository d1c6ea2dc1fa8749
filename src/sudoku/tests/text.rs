//! Tests of printing a [`Grid`] as text and parsing it again.

use super::*;

#[test]
fn a_grid_of_any_side_is_parsed_from_what_it_displays() {
    let random = &mut Random::new(21);
    for side in 1..=25 {
        let cells = Vec::from_iter((0..side * side).map(|_| random.between(0, side) as u8));
        let grid = Grid::new(&cells).unwrap();
        let (line, rows) = (grid.to_string(), format!("{grid:#}"));
        assert_eq!((line.len(), rows.lines().count()), (side * side, side));
        let spaced = line.chars().flat_map(|cell| [cell, ' ']).collect();
        for text in
            [line.replace('.', "0"), line.to_lowercase(), rows.replace('\n', "\r\n"), spaced, line]
        {
            assert_eq!(text.parse(), Ok(grid), "{text}");
        }
    }
}

#[test]
fn text_that_is_not_a_grid_is_refused() {
    // These 256 numbers have 289 digits in all. They must not be mistaken for a 17×17 grid with one
    // character for each cell.
    let numbers = "10 ".repeat(33) + &"1 ".repeat(223);
    for (text, error) in [
        ("", Error::BadArgument),
        ("12.", Error::BadArgument),
        (&".".repeat(26 * 26), Error::BadArgument),
        (&numbers, Error::BadArgument),
        ("123.", Error::BadCell),
        ("12?.", Error::BadCell),
        ("12é.", Error::BadCell),
    ] {
        assert_eq!(text.parse::<Grid>(), Err(error), "{text}");
    }
}
