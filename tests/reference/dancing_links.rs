//! A reference solver for Sudokus under any rules, which tests and benchmarks compare with the
//! library.
//!
//! It solves a puzzle as contestants usually do: as an exact cover problem, with Knuth's dancing
//! links, always choosing the shortest column. The matrix has a row for each possible digit of each
//! cell. It has a column for each cell, and one for each digit of each unit. A unit is a set of
//! cells that must hold every digit once.

#[derive(Clone, Copy)]
struct Node {
    /// The indexes of the neighbouring nodes: left, right, up and down.
    next: [usize; 4],
    column: usize,
    cell: usize,
    digit: u8,
}

const LEFT: usize = 0;
const RIGHT: usize = 1;
const UP: usize = 2;
const DOWN: usize = 3;

/// The matrix, as circular linked lists. Node 0 is the root, and the next nodes are the heads of
/// the columns.
struct Links {
    nodes: Vec<Node>,
    sizes: Vec<usize>,
    cells: Vec<u8>,
}

impl Links {
    fn add_row(&mut self, columns: &[usize], cell: usize, digit: u8) {
        let (first, len) = (self.nodes.len(), columns.len());
        for (at, &column) in columns.iter().enumerate() {
            let above = self.nodes[column].next[UP];
            let next = [first + (at + len - 1) % len, first + (at + 1) % len, above, column];
            self.nodes.push(Node { next, column, cell, digit });
            self.nodes[above].next[DOWN] = first + at;
            self.nodes[column].next[UP] = first + at;
            self.sizes[column] += 1;
        }
    }

    /// Unlinks a node from the list that runs in the directions `back` and `on`, which is its row
    /// or its column. If `is_in` is true, links the node back in instead.
    fn relink(&mut self, node: usize, [back, on]: [usize; 2], is_in: bool) {
        let (before, after) = (self.nodes[node].next[back], self.nodes[node].next[on]);
        self.nodes[before].next[on] = if is_in { node } else { after };
        self.nodes[after].next[back] = if is_in { node } else { before };
    }

    /// Visits the other nodes of the circular list that contains `start`, in the direction `way`.
    fn around(&mut self, start: usize, way: usize, mut visit: impl FnMut(&mut Self, usize)) {
        let mut node = self.nodes[start].next[way];
        while node != start {
            visit(self, node);
            node = self.nodes[node].next[way];
        }
    }

    fn cover(&mut self, column: usize) {
        self.relink(column, [LEFT, RIGHT], false);
        self.around(column, DOWN, |links, row| {
            links.around(row, RIGHT, |links, node| {
                links.relink(node, [UP, DOWN], false);
                links.sizes[links.nodes[node].column] -= 1;
            });
        });
    }

    fn uncover(&mut self, column: usize) {
        self.around(column, UP, |links, row| {
            links.around(row, LEFT, |links, node| {
                links.relink(node, [UP, DOWN], true);
                links.sizes[links.nodes[node].column] += 1;
            });
        });
        self.relink(column, [LEFT, RIGHT], true);
    }

    fn search(&mut self, found: &mut Vec<Vec<u8>>, limit: usize) {
        let mut shortest = 0;
        self.around(0, RIGHT, |links, column| {
            if links.sizes[column] < links.sizes[shortest] {
                shortest = column;
            }
        });
        if shortest == 0 {
            return found.push(self.cells.clone());
        }
        self.cover(shortest);
        self.around(shortest, DOWN, |links, row| {
            if found.len() < limit {
                links.cells[links.nodes[row].cell] = links.nodes[row].digit;
                links.around(row, RIGHT, |links, node| links.cover(links.nodes[node].column));
                links.search(found, limit);
                links.around(row, LEFT, |links, node| links.uncover(links.nodes[node].column));
            }
        });
        self.uncover(shortest);
    }
}

/// Returns the units of a grid as lists of cells: the rows, the columns and the regions. `names`
/// has a byte for each cell, and cells with the same byte form a region.
pub fn units(names: &[u8]) -> Vec<Vec<usize>> {
    let side = names.len().isqrt();
    let mut regions = vec![Vec::new(); 256];
    names.iter().enumerate().for_each(|(cell, &name)| regions[usize::from(name)].push(cell));
    let rows = (0..side).map(|row| (row * side..(row + 1) * side).collect());
    let columns = (0..side).map(|col| (col..side * side).step_by(side).collect());
    rows.chain(columns).chain(regions.into_iter().filter(|cells| !cells.is_empty())).collect()
}

/// Returns a bit mask of the possible digits of each cell: only its digit if the cell is filled, or
/// every digit if the cell is 0.
pub fn masks(cells: &[u8]) -> Vec<u32> {
    let all = (1 << cells.len().isqrt()) - 1;
    cells.iter().map(|&digit| if digit == 0 { all } else { 1 << (digit - 1) }).collect()
}

/// Returns up to `limit` solutions, in any order. `masks` has the possible digits of each cell.
pub fn solutions(units: &[Vec<usize>], masks: &[u32], limit: usize) -> Vec<Vec<u8>> {
    let side = masks.len().isqrt();
    let heads = 1 + masks.len() + units.len() * side;
    let head = |at| Node {
        next: [(at + heads - 1) % heads, (at + 1) % heads, at, at],
        column: at,
        cell: 0,
        digit: 0,
    };
    let nodes = (0..heads).map(head).collect();
    let mut links = Links { nodes, sizes: vec![0; heads], cells: vec![0; masks.len()] };
    links.sizes[0] = usize::MAX;
    let mut units_of = vec![Vec::new(); masks.len()];
    for (unit, cells) in units.iter().enumerate() {
        cells.iter().for_each(|&cell| units_of[cell].push(unit));
    }
    let mut columns = Vec::new();
    for (cell, mask) in masks.iter().enumerate() {
        for bit in (0..side).filter(|bit| mask >> bit & 1 == 1) {
            columns.clear();
            columns.push(1 + cell);
            columns.extend(units_of[cell].iter().map(|unit| 1 + masks.len() + unit * side + bit));
            links.add_row(&columns, cell, bit as u8 + 1);
        }
    }
    let mut found = Vec::new();
    links.search(&mut found, limit);
    found
}
