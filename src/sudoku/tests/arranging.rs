use super::*;

/// Tries all 3,359,232 arrangements.
fn smallest_of_all(puzzle: &Grid) -> Vec<u8> {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |number: usize| {
        let three = |place: usize| threes[number / 6_usize.pow(place as u32) % 6];
        std::array::from_fn(|line| 3 * three(3)[line / 3] + three(line / 3)[line % 3])
    };
    let (orders, mut smallest) = ((0..1296).map(order).collect::<Vec<[usize; 9]>>(), vec![9; 81]);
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
            0 => puzzle = thin_puzzle(3, random).solve(1, PLAIN).solution.unwrap(),
            1 => (0..random.below(300)).for_each(|_| puzzle.set(random.below(81), 0)),
            2 => (0..20).for_each(|_| puzzle.set(random.below(81), random.below(3) as u8)),
            _ => {}
        }
        let (form, shuffled) = (canonical(&puzzle).unwrap(), shuffle(&puzzle, case).unwrap());
        assert_eq!(canonical(&shuffled), Ok(form));
        assert_eq!(shuffled.solve(9, PLAIN).count, puzzle.solve(9, PLAIN).count);
        if case < 12 {
            assert_eq!(form.cells(), smallest_of_all(&puzzle));
        }
    }
    assert_eq!(canonical(&Grid::from_digits(2, [])), Err(Error::BadArgument));
}
