//! The subset and fish searches against a plain one that tries every choice.

use super::*;
use crate::random::Random;
use crate::sudoku::{Symmetry, generate};
use crate::testing::for_all;
use std::cell::RefCell;
use std::collections::BTreeSet;

/// A candidate: its cell, and its digit from 0.
type Mark = (usize, usize);

/// A technique, its size, and the candidates that it removes.
type Finding = (Technique, u32, Vec<Mark>);

/// `mark_at(line, place)` is a 9×9 table. Wherever some lines have their marks in as many places,
/// the other lines lose theirs in those places.
fn try_every_choice(
    sheet: &Sheet,
    technique: Technique,
    mark_at: impl Fn(usize, usize) -> Mark,
    findings: &mut Vec<Finding>,
) {
    let is_marked = |(cell, digit): Mark| sheet.marks[cell] >> digit & 1 == 1;
    let places_of = |line| (0..9).filter(|&place| is_marked(mark_at(line, place))).collect();
    let places: Vec<Vec<usize>> = (0..9).map(places_of).collect();
    for choice in (0..512_u32).filter(|choice| (2..=4).contains(&choice.count_ones())) {
        let (chosen, others): (Vec<_>, Vec<_>) = (0..9).partition(|line| choice >> line & 1 == 1);
        if chosen.iter().any(|&line| places[line].is_empty()) {
            continue;
        }
        let taken: BTreeSet<_> = chosen.iter().flat_map(|&line| &places[line]).collect();
        let mut removed = Vec::new();
        for &line in &others {
            let lost = places[line].iter().filter(|place| taken.contains(place));
            removed.extend(lost.map(|&place| mark_at(line, place)));
        }
        if taken.len() == chosen.len() && !removed.is_empty() {
            removed.sort_unstable();
            findings.push((technique, choice.count_ones(), removed));
        }
    }
}

fn every_subset(sheet: &Sheet) -> Vec<Finding> {
    let mut findings = Vec::new();
    for unit in 0..27 {
        let cell = |at: usize| match (unit / 9, unit % 9) {
            (0, row) => 9 * row + at,
            (1, col) => 9 * at + col,
            (_, square) => square / 3 * 27 + square % 3 * 3 + at / 3 * 9 + at % 3,
        };
        try_every_choice(
            sheet,
            Technique::NakedSubset,
            |at, digit| (cell(at), digit),
            &mut findings,
        );
        try_every_choice(
            sheet,
            Technique::HiddenSubset,
            |digit, at| (cell(at), digit),
            &mut findings,
        );
    }
    findings
}

fn every_fish(sheet: &Sheet) -> Vec<Finding> {
    let mut findings = Vec::new();
    for digit in 0..9 {
        try_every_choice(sheet, Technique::Fish, |row, col| (9 * row + col, digit), &mut findings);
        try_every_choice(sheet, Technique::Fish, |col, row| (9 * row + col, digit), &mut findings);
    }
    findings
}

/// No digit is placed, and each cell has its solution and `percent` of the other digits.
fn random_sheet(percent: usize, random: &mut Random) -> Sheet {
    let options = &Options::default();
    let puzzle = generate(3, random.bits(), Symmetry::None, None, options).unwrap();
    let mut sheet = Sheet::new(&Grid::from_digits(3, []));
    for (marks, digit) in
        sheet.marks.iter_mut().zip(puzzle.solve(1, options).solution.unwrap().sets())
    {
        *marks = (0..9).fold(digit, |marks, bit| marks | u16::from(random.chance(percent)) << bit);
    }
    sheet
}

#[test]
fn the_smallest_subset_or_fish_is_found_wherever_there_is_one() {
    type Searches = (fn(&Sheet) -> Option<Step>, fn(&Sheet) -> Vec<Finding>);
    let searches: [Searches; 2] = [(Sheet::subset, every_subset), (Sheet::fish, every_fish)];
    let seen = RefCell::new(BTreeSet::new());
    for_all(16, 25..50_usize, |percent, random| {
        for (search, plain_search) in searches {
            let mut sheet = random_sheet(percent, random);
            while let Some(step) = search(&sheet) {
                let findings = plain_search(&sheet);
                let size = findings.iter().map(|finding| finding.1).min().unwrap();
                let marks = (0..81).flat_map(|cell| (0..9).map(move |digit| (cell, digit)));
                let removed = marks.filter(|&(cell, digit)| step.removed()[cell] >> digit & 1 == 1);
                assert!(findings.contains(&(step.technique(), size, removed.collect())), "{step}");
                seen.borrow_mut().insert((step.technique() as u8, size));
                sheet.apply(&step);
            }
            assert_eq!(plain_search(&sheet), []);
        }
    });
    assert_eq!(seen.borrow().len(), 9, "not every kind and size was met: {seen:?}");
}
