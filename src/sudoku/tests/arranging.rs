//! Tests of [`canonical`] and [`shuffle`], which rearrange a 9×9 puzzle into an equivalent one.

use super::*;

/// Finds the canonical form by brute force, trying all 3,359,232 ways to reorder the rows and
/// columns and to transpose the grid.
fn smallest_of_all(puzzle: &Grid) -> Vec<u8> {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |number: usize| {
        let three = |place: usize| threes[number / 6_usize.pow(place as u32) % 6];
        std::array::from_fn(|line| 3 * three(3)[line / 3] + three(line / 3)[line % 3])
    };
    let orders: Vec<[usize; 9]> = (0..1296).map(order).collect();
    let mut smallest = vec![9; 81];
    for [down, across] in [[9, 1], [1, 9]] {
        for (rows, columns) in
            orders.iter().flat_map(|rows| orders.iter().map(move |other| (rows, other)))
        {
            let text = (0..81).scan(([0; 10], 0), |(labels, used), cell| {
                let digit =
                    usize::from(puzzle.cells()[rows[cell / 9] * down + columns[cell % 9] * across]);
                if digit != 0 && labels[digit] == 0 {
                    *used += 1;
                    labels[digit] = *used;
                }
                Some(labels[digit])
            });
            if text.clone().lt(smallest.iter().copied()) {
                smallest = text.collect();
            }
        }
    }
    smallest
}

#[test]
fn the_canonical_form_is_the_smallest_of_all_and_no_shuffle_changes_it() {
    let random = &mut Random::new(15);
    for case in 0..300 {
        let mut puzzle = any_puzzle(3, random);
        match case % 6 {
            0 => puzzle = random_solution(3, random),
            1 => (0..random.below(300)).for_each(|_| puzzle.set(random.below(81), 0)),
            2 => (0..20).for_each(|_| puzzle.set(random.below(81), random.below(3) as u8)),
            _ => {}
        }
        let form = canonical(&puzzle).unwrap();
        let shuffled = shuffle(&puzzle, case).unwrap();
        assert_eq!(canonical(&shuffled), Ok(form));
        assert_eq!(
            rules_of(&shuffled).solve(&shuffled, 9, PLAIN).count,
            rules_of(&puzzle).solve(&puzzle, 9, PLAIN).count
        );
        if case < 12 {
            assert_eq!(form.cells(), smallest_of_all(&puzzle));
        }
    }
    assert_eq!(canonical(&Grid::blank(4)), Err(Error::BadArgument));
}

/// When rows, columns or groups of three of them are identical, the search for the canonical form
/// tries only one of them. This test checks that the shortcut does not change the result.
#[test]
fn equal_lines_change_no_canonical_form() {
    let random = &mut Random::new(21);
    for case in 0..200 {
        let digits = [1, 2, 9][case % 3];
        let source = Vec::from_iter((0..81).map(|_| random.between(0, digits) as u8));
        let mut copied_lines = || {
            let [bands, lines] = [(); 2].map(|()| random.between(1, 3));
            let starts = [(); 3].map(|()| 3 * random.below(bands));
            std::array::from_fn::<_, 9, _>(|line| starts[line / 3] + line % lines)
        };
        let (rows, columns) = (copied_lines(), copied_lines());
        let mut puzzle = Grid::from_digits(
            9,
            (0..81).map(|cell| source[9 * rows[cell / 9] + columns[cell % 9]]),
        );
        (0..random.below(3)).for_each(|_| puzzle.set(random.below(81), random.below(10) as u8));
        let form = canonical(&puzzle).unwrap();
        assert_eq!(canonical(&shuffle(&puzzle, case as u64).unwrap()), Ok(form), "{puzzle}");
        if case < 4 {
            assert_eq!(form.cells(), smallest_of_all(&puzzle), "{puzzle}");
        }
    }
}
