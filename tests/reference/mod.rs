//! Simple, slow versions of everything that the library has optimised code for. They share no code
//! with the library, so its results can be checked against them. The property tests, the fuzzers
//! and the benchmarks all include this file.

#![allow(dead_code, reason = "each user needs a part")]

pub mod dancing_links;

use std::fmt::Write;

/// Returns the number of mines around each cell. `mines` holds the rows one after another, without
/// gaps.
pub fn neighbour_counts(mines: &[bool], rows: usize, cols: usize) -> Vec<u8> {
    let around = |row: usize, col: usize| {
        let square = (row.saturating_sub(1)..rows.min(row + 2))
            .flat_map(|r| (col.saturating_sub(1)..cols.min(col + 2)).map(move |c| (r, c)));
        square.filter(|&(r, c)| (r, c) != (row, col) && mines[r * cols + c]).count() as u8
    };
    (0..rows * cols).map(|cell| around(cell / cols, cell % cols)).collect()
}

pub fn annotated(field: &[u8], rows: usize, cols: usize) -> Vec<u8> {
    let mines: Vec<bool> = field.iter().map(|&cell| cell == b'*').collect();
    let counts = neighbour_counts(&mines, rows, cols);
    mines.iter().zip(counts).map(|(&mine, count)| if mine { b'*' } else { b'0' + count }).collect()
}

/// Returns the indexes of the rows, and then of the columns, that have an odd number of set bits.
pub fn odd_lines(rows: usize, cols: usize, bit: impl Fn(usize, usize) -> bool) -> [Vec<usize>; 2] {
    let (mut odd_rows, mut odd_cols) = (vec![false; rows], vec![false; cols]);
    for (row, odd_row) in odd_rows.iter_mut().enumerate() {
        for (col, odd_col) in odd_cols.iter_mut().enumerate() {
            *odd_row ^= bit(row, col);
            *odd_col ^= bit(row, col);
        }
    }
    [odd_rows, odd_cols].map(|lines| (0..lines.len()).filter(|&line| lines[line]).collect())
}

/// A backtracking Sudoku solver for square boxes of side `size`. `used` has a mask of the digits
/// that are placed in each row, then in each column, and then in each box, with room for 16 of
/// each.
struct Backtracker<'a> {
    size: usize,
    masks: &'a [u16],
    cells: Vec<u8>,
    used: [u16; 48],
    in_order: bool,
}

impl Backtracker<'_> {
    fn units(&self, cell: usize) -> [usize; 3] {
        let side = self.size * self.size;
        let (row, col) = (cell / side, cell % side);
        [row, 16 + col, 32 + row / self.size * self.size + col / self.size]
    }

    fn open_digits(&self, cell: usize) -> u16 {
        self.units(cell).iter().fold(self.masks[cell], |digits, &unit| digits & !self.used[unit])
    }

    fn search(&mut self, found: &mut Vec<Vec<u8>>, limit: usize) {
        let blanks = (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0);
        let width = |cell| self.open_digits(cell).count_ones();
        let next =
            blanks.min_by_key(|&cell| if self.in_order { width(cell).min(2) } else { width(cell) });
        let Some(cell) = next else { return found.push(self.cells.clone()) };
        let digits = self.open_digits(cell);
        for bit in (0..16).filter(|bit| digits >> bit & 1 == 1) {
            if found.len() < limit {
                self.cells[cell] = bit + 1;
                self.units(cell).iter().for_each(|&unit| self.used[unit] ^= 1 << bit);
                self.search(found, limit);
                self.units(cell).iter().for_each(|&unit| self.used[unit] ^= 1 << bit);
            }
        }
        self.cells[cell] = 0;
    }
}

/// Returns up to `limit` solutions of a Sudoku whose boxes have the side `size`. `masks` has the
/// possible digits of each cell. With `in_order`, these are the lexicographically smallest
/// solutions, in ascending order.
pub fn solutions_of_masks(
    size: usize,
    masks: &[u16],
    limit: usize,
    in_order: bool,
) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    Backtracker { size, masks, cells: vec![0; masks.len()], used: [0; 48], in_order }
        .search(&mut found, limit);
    found
}

pub fn solutions(size: usize, cells: &[u8], limit: usize, in_order: bool) -> Vec<Vec<u8>> {
    let all = u16::MAX >> (16 - size * size);
    let masks: Vec<u16> =
        cells.iter().map(|&digit| if digit == 0 { all } else { 1 << (digit - 1) }).collect();
    solutions_of_masks(size, &masks, limit, in_order)
}

/// Reads input with the rules of `scanf`, as the published C solutions of the three problems do. A
/// method returns `None` for input on which gridsolve does not promise to behave like them.
struct Scanner<'a>(&'a [u8]);

impl Scanner<'_> {
    fn is_at_end(&mut self) -> bool {
        self.0 = self.0.trim_ascii_start();
        self.0.is_empty()
    }

    fn character(&mut self) -> Option<u8> {
        self.0 = self.0.trim_ascii_start();
        self.0.split_off_first().copied().filter(u8::is_ascii_graphic)
    }

    /// Reads an integer, or returns `None` if it has more than `most_digits` digits. Callers allow
    /// only one digit in a cell, because gridsolve may read more as a row typed without spaces.
    fn number(&mut self, most_digits: usize) -> Option<i32> {
        self.0 = self.0.trim_ascii_start();
        let sign = usize::from(matches!(self.0.first(), Some(b'+' | b'-')));
        let digits = self.0[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let text = self.0.split_off(..sign + digits).filter(|_| digits <= most_digits)?;
        // Give up if a non-ASCII byte follows. It may start a full-width digit or a zero-width
        // space, and gridsolve could then read on as if the number continued.
        str::from_utf8(text).ok()?.parse().ok().filter(|_| self.0.first().is_none_or(u8::is_ascii))
    }

    fn size(&mut self) -> Option<usize> {
        usize::try_from(self.number(7)?).ok()
    }
}

/// Returns the output for a Minesweeper input, or `None` if [`Scanner`] cannot read the input.
pub fn minesweeper_program(input: &[u8]) -> Option<String> {
    let (mut input, mut output) = (Scanner(input), String::new());
    for number in 1.. {
        let (rows, cols) = if input.is_at_end() { (0, 0) } else { (input.size()?, input.size()?) };
        if (rows, cols) == (0, 0) {
            break;
        }
        let field: Vec<u8> = (0..rows * cols).map(|_| input.character()).collect::<Option<_>>()?;
        let text = String::from_utf8(annotated(&field, rows, cols)).ok()?;
        writeln!(output, "Field #{number}:").ok()?;
        (0..rows).try_for_each(|row| writeln!(output, "{}", &text[row * cols..][..cols])).ok()?;
        output.push('\n');
    }
    Some(output)
}

/// Returns the output for a parity input, or `None` if [`Scanner`] cannot read the input.
pub fn parity_program(input: &[u8]) -> Option<String> {
    let (mut input, mut output) = (Scanner(input), String::new());
    while !input.is_at_end()
        && let side @ 1.. = input.size()?
    {
        let cells: Vec<i32> = (0..side * side).map(|_| input.number(1)).collect::<Option<_>>()?;
        let [rows, cols] = odd_lines(side, side, |row, col| cells[row * side + col] & 1 == 1);
        output += &match (&rows[..], &cols[..]) {
            ([], []) => "OK\n".into(),
            ([row], [col]) => format!("Change bit ({},{})\n", row + 1, col + 1),
            _ => "Corrupt\n".into(),
        };
    }
    Some(output)
}

/// Returns the output for a Sudoku input, with at most `limit` solutions for each puzzle, or `None`
/// if [`Scanner`] cannot read the input.
pub fn sudoku_program(input: &[u8], limit: usize) -> Option<String> {
    let (mut input, mut output) = (Scanner(input), String::new());
    for _ in 0..input.size()? {
        let cells: Vec<u8> =
            (0..81).map(|_| u8::try_from(input.number(1)?).ok()).collect::<Option<_>>()?;
        for row in solutions(3, &cells, limit, true).concat().chunks(9) {
            output += &(row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n");
        }
    }
    Some(output)
}
