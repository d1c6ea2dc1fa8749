//! Tests of reading and answering Sudokus with other sizes, symbols and regions than the usual 9×9.

use super::test_data::{seeded, validate};
use super::*;
use crate::sudoku::{Demand, Grid, Options, Rules};

const FOUR: &str = "1..4..1..1..4.2.";
const FOUR_SOLVED: &str = "1234341221434321";

/// A function that takes a puzzle and its solution, and writes one record of a file. Most layouts
/// write only the puzzle.
type Layout<'a> = &'a dyn Fn(&[Grid; 2]) -> String;

fn with_variant(variant: Variant<'_>, task: Task) -> Settings<'_> {
    let reading = Reading { variant, ..Reading::default() };
    let puzzles = GenerateSettings { variant, ..GenerateSettings::default() };
    Settings { puzzles, ..running(RunSettings { reading, task, ..RunSettings::default() }) }
}

fn sudoku(input: &str, settings: &Settings) -> Transcript {
    run(Problem::Sudoku, input, settings)
}

/// Returns two puzzles, each with its solution. With 70% of the cells given, the first puzzle
/// contains every digit, so the reader can tell which set of symbols is in use.
fn samples(rules: &Rules, random: &mut Random) -> Vec<[Grid; 2]> {
    let options = &Options::default();
    let make = |_| {
        let givens = rules.cells() * 7 / 10;
        let puzzle = Demand { givens: Some(givens), ..Demand::default() }
            .generate(rules, random.bits(), options)
            .unwrap();
        [puzzle, rules.solve(&puzzle, 1, options).solution.unwrap()]
    };
    (0..2).map(make).collect()
}

#[test]
fn every_size_is_read_in_every_layout_and_answered_in_its_symbols() {
    let random = &mut Random::new(3);
    for side in [4, 6, 8, 10, 12, 16, 25] {
        let [rows, columns] = Rules::usual_boxes(side).unwrap();
        let samples = samples(&Rules::boxes(rows, columns).unwrap(), random);
        // The damage below replaces the last symbol for digit 2 in the text. That symbol must be a
        // cell of the second puzzle.
        assert!(samples[1][0].cells().contains(&2));
        let characters = |text: &str| text.chars().map(String::from).collect::<Vec<_>>();
        let alphabets = [
            (characters("123456789ABCDEFGHIJKLMNOP"), "0"),
            (characters("123456789abcdefghijklmnop"), "."),
            (characters("ABCDEFGHIJKLMNOPQRSTUVWXY"), "-"),
            ((1..=25).map(|number| number.to_string()).collect(), "0"),
            (characters("0123456789ABCDEFGHIJKLMNO"), "."),
        ];
        for (symbols, blank) in &alphabets[..if side > 10 { 5 } else { 4 }] {
            let gap = if symbols[side - 1].len() > 1 { " " } else { "" };
            let spelled = |square: &Grid, blank: &str, gap: &str, width: usize| {
                let spell =
                    |&digit: &u8| if digit == 0 { blank } else { &symbols[usize::from(digit) - 1] };
                let line = |digits: &[u8]| digits.iter().map(spell).collect::<Vec<_>>().join(gap);
                square.cells().chunks(width).map(line).collect::<Vec<_>>().join("\n")
            };
            let line = |square: &Grid| spelled(square, blank, gap, side * side);
            let layouts: [(&str, Layout); 10] = [
                ("", &|[puzzle, _]| line(puzzle)),
                ("\u{feff}# mine\r\n", &|[puzzle, _]| line(puzzle) + " # easy\r"),
                ("", &|[puzzle, _]| spelled(puzzle, blank, gap, side)),
                ("", &|[puzzle, _]| format!("Grid 1\n{}", spelled(puzzle, blank, " ", side))),
                ("", &|[puzzle, _]| spelled(puzzle, "", ",", side) + "\n"),
                ("", &|[puzzle, _]| spelled(puzzle, "", "\t", side) + "\n"),
                ("", &|[puzzle, _]| format!("7,{}", spelled(puzzle, blank, ",", side * side))),
                ("id,a,b\n", &|[puzzle, solution]| {
                    format!("7,{},{}", line(solution), line(puzzle))
                }),
                ("| puzzle | by |\n|---|---|\n", &|[puzzle, _]| {
                    format!("| {} | me |", line(puzzle))
                }),
                ("quiz;n\n", &|[puzzle, _]| format!("\"{}\";3", spelled(puzzle, blank, " ", side))),
            ];
            let answers: String =
                samples.iter().map(|[_, solution]| line(solution) + "\n").collect();
            let first_answer = line(&samples[0][1]) + "\n";
            for (heading, layout) in layouts {
                let text = samples
                    .iter()
                    .fold(heading.to_owned(), |text, sample| text + &layout(sample) + "\n");
                assert_eq!(sudoku(&text, &Settings::default()), clean(&answers), "{text}");
                // Damage one cell of the second puzzle by writing `@`, which is neither a digit
                // nor a blank. In every layout, the run must answer the first puzzle and then fail
                // on the damaged line. It must not guess the cell, skip the record, or read the
                // solution column in place of the puzzle.
                let at = text.rfind(&symbols[1]).unwrap();
                let damaged = format!("{}@{}", &text[..at], &text[at + 1..]);
                let damaged_line = text[..at].matches('\n').count() as u64 + 1;
                let found = sudoku(&damaged, &Settings::default());
                let failure = found.result.expect_err(&damaged);
                assert_eq!(found.output, first_answer, "{failure:?}\n{damaged}");
                assert_eq!(failure.cause, Cause::Text, "{failure:?}\n{damaged}");
                assert_eq!(failure.position().line, damaged_line, "{failure:?}\n{damaged}");
            }
        }
    }
}

#[test]
fn what_generate_prints_is_read_back() {
    let jigsaw = "aaabbb aacbbd acccbd eccddd eeefdf eeffff";
    let variants = [
        Variant { box_shape: Some([3, 2]), ..Variant::default() },
        Variant { has_diagonals: true, ..Variant::default() },
        Variant { regions: Some(jigsaw), ..Variant::default() },
        Variant { symbols: Some("0-11"), ..Variant::default() },
        Variant { symbols: Some("WORDPLAYX"), ..Variant::default() },
    ];
    for variant in variants {
        for format in [None, Some(GridFormat::Grid), Some(GridFormat::Pretty)] {
            let mut settings = with_variant(variant, Task::Count);
            settings.puzzles.format = format;
            settings.recipe.cases = Some(2);
            assert_eq!(sudoku(&generated(Problem::Sudoku, &settings), &settings), clean("1\n1\n"));
        }
    }
}

#[test]
fn threads_change_no_generated_byte_and_no_answer() {
    let making = |threads| Settings {
        recipe: Recipe { cases: Some(600), ..Recipe::default() },
        puzzles: GenerateSettings { threads, format: Some(GridFormat::Line), ..Default::default() },
        ..Settings::default()
    };
    let made = generated(Problem::Sudoku, &making(1));
    assert_eq!(generated(Problem::Sudoku, &making(3)), made);
    let text = format!("{made}11{}\nno solution\n{made}{SOLUTION}\n1.345\n{made}", ".".repeat(79));
    for task in
        [Task::Solve, Task::Score, Task::Canonical, Task::Minimize(Default::default(), Some(7))]
    {
        let run = RunSettings { task, ..RunSettings::default() };
        let alone = sudoku(&text, &running(run));
        assert!(alone.output.lines().count() > 1200 && alone.warnings.len() < 2);
        assert_eq!(sudoku(&text, &running(RunSettings { threads: 3, ..run })), alone);
    }
}

#[test]
fn threads_keep_the_order_the_records_and_the_faults() {
    let record = |id: usize| match id % 50 {
        7 => format!("{id},11..............\n"),
        9 => format!("{id},1..4\n"),
        _ => format!("{id},{}\n", &(FOUR[..id % 16].to_owned() + "................")[..16]),
    };
    let text = (1..700).map(record).fold("id,puzzle\n".to_owned(), |text, line| text + &line);
    for budget in [None, Some(9)] {
        let run = RunSettings {
            task: Task::Count,
            keep: true,
            keep_going: true,
            budget,
            ..RunSettings::default()
        };
        let alone = sudoku(&text, &running(run));
        assert!(alone.output.starts_with("id,puzzle,count\n1,1...............,"));
        assert!(
            ["\n7,11..............,0\n8,", "\n9,1..4,error\n"]
                .iter()
                .all(|part| alone.output.contains(part))
        );
        assert_eq!(sudoku(&text, &running(RunSettings { threads: 3, ..run })), alone);
    }
}

#[test]
fn faults_name_the_size() {
    let refused = |input: &str, printed: &str, place, says| {
        assert_refused(Problem::Sudoku, input, printed, place, says)
    };
    let answer = &format!("{FOUR_SOLVED}\n");
    refused(&".".repeat(49), "", (1, 1), "7×7 has no usual boxes");
    refused(&"0 0 0 0 0\n".repeat(5), "", (1, 1), "5×5 has no usual boxes");
    refused(&".".repeat(1296), "", (1, 82), "36×36 is past the limit");
    refused(&format!("{FOUR}\n{PUZZLE}\n"), answer, (2, 3), "with 4×4 puzzles");
    refused(&format!("{PUZZLE}\n{FOUR}\n"), &format!("{SOLUTION}\n"), (2, 17), "with 9×9 puzzles");
    refused(&format!("{FOUR}\n1..4..1..1..4.5.\n"), answer, (2, 15), "1 to 4");
    refused(&format!("{FOUR}\n1 {}\n", &FOUR[1..]), answer, (2, 18), "found 15");
    refused(
        "1..4\n..1.\n.1..\n4.2.\n\n1..4\n..1.\n.1..\n\n1..4\n",
        answer,
        (9, 1),
        "row 4 of the grid",
    );
    refused(&format!("{FOUR} {FOUR_SOLVED}\n{FOUR_SOLVED}\n"), answer, (2, 1), "only a solution");
    refused(&format!("id,puzzle\nx,lost\ny,{FOUR}\n"), "", (2, 3), "4×4");
    refused(&format!("id,a\n1,lost\n2,{FOUR}\n"), "", (2, 3), "4×4");
    refused(",,,\n1,,,\n,,,\n,,2,\n,,,\n", "", (1, 1), "cannot tell");
    let reading = Reading { column: Some(Column::Named("b")), ..Reading::default() };
    let unnamed = sudoku(
        &format!("id,a\n1,{FOUR}\n"),
        &running(RunSettings { reading, ..RunSettings::default() }),
    );
    assert!(unnamed.result.unwrap_err().message().contains("'b'"));
}

#[test]
fn ambiguous_symbols_are_reported_and_a_flag_resolves_them() {
    let sparse = format!("1{}\n", ".".repeat(255));
    let guessed = sudoku(&sparse, &Settings::default());
    assert!(
        guessed.output.starts_with("123456789ABCDEFG")
            && guessed.warnings[0].message.contains("--symbols")
    );
    let shown_later = sudoku(&format!("{sparse}0{}", &sparse[1..]), &Settings::default());
    assert!(shown_later.output.starts_with("1023456789ABCDEF") && shown_later.result.is_ok());
    let lacks_one = format!("123456789ABCDEF{}\n", ".".repeat(241));
    assert_refused(Problem::Sudoku, &lacks_one, "", (1, 1), "--symbols 0-F or 1-G");
    let settled = sudoku(
        &sparse,
        &with_variant(Variant { symbols: Some("0-F"), ..Variant::default() }, Task::Solve),
    );
    assert!(settled.output.starts_with("1023456789ABCDEF"));
    assert!(matches!(&settled.warnings[..], [only] if only.message.contains("several solutions")));
}

#[test]
fn nine_by_nine_input_that_starts_like_a_small_puzzle_stays_nine_by_nine() {
    let beside_id = format!("1000000000000001 {PUZZLE} {SOLUTION} {}\n", "note ".repeat(20));
    assert_eq!(sudoku(&beside_id, &Settings::default()), clean(format!("{SOLUTION}\n")));
    let cells = format!("1{}5{}", "0".repeat(60), "0".repeat(20));
    for width in [4, 6, 8, 16] {
        let line = |cells: &[u8]| {
            cells.iter().map(|&cell| format!("{} ", char::from(cell))).collect::<String>() + "\n"
        };
        let wrapped: String = cells.replace('5', "9").as_bytes().chunks(width).map(line).collect();
        let counting =
            running(RunSettings { task: Task::Count, limit: Some(3), ..RunSettings::default() });
        assert_eq!(sudoku(&wrapped, &counting), clean("3\n"), "{width}");
    }
}

#[test]
fn hdu4069_has_its_three_answers() {
    let hdu = &judged("hdu4069");
    // In this judge's input, a cell is its digit plus 16, 32, 64 and 128 for a wall above, right,
    // below and left. These walls make each row a region.
    let row = |digits: &str| {
        let walls = |col| 80 + if col == 0 { 128 } else { 0 } + if col == 8 { 32 } else { 0 };
        let cells = digits
            .bytes()
            .enumerate()
            .map(|(col, digit)| (walls(col) + (digit - b'0')).to_string());
        cells.collect::<Vec<_>>().join(" ") + "\n"
    };
    let walled = |cells: &str| {
        (0..9).map(|at| row(&cells.replace('.', "0")[9 * at..][..9])).collect::<String>()
    };
    let cases = [SOLUTION.replace('5', "."), SOLUTION.replace('5', "1"), PUZZLE.into()]
        .map(|cells| walled(&cells));
    let text = format!("3\n{}", cases.join("\n"));
    let answers = format!(
        "Case 1:\n{}Case 2:\nNo solution\nCase 3:\nMultiple Solutions\n",
        rows(SOLUTION, "", "")
    );
    assert_eq!(sudoku(&text, hdu), clean(answers));
    assert_eq!(validate(Problem::Sudoku, &text, hdu), Ok(()));
    for (old, new, says) in [
        ("209 83", "241 83", "disagree"),
        ("209 83", "209 90", "found 90"),
        ("209 83", "241 211", "1 cells"),
    ] {
        let spoilt = text.replacen(old, new, 1);
        assert!(sudoku(&spoilt, hdu).result.unwrap_err().message().contains(says));
        assert!(validate(Problem::Sudoku, &spoilt, hdu).unwrap_err().message().contains(says));
    }
    assert!(
        validate(Problem::Sudoku, &text.replacen("209", "81", 1), hdu)
            .unwrap_err()
            .message()
            .contains("no wall on the edge")
    );
    let made =
        sudoku(&generated(Problem::Sudoku, &Settings { recipe: seeded(1), ..*hdu }), hdu).output;
    assert!(
        [":\nNo", ":\nMultiple"]
            .iter()
            .all(|verdict| (1..6).contains(&made.matches(verdict).count()))
    );
}

#[test]
fn an_empty_spreadsheet_row_is_a_spacer_or_a_row_of_blanks() {
    for grid in [",,,\n3,4,1,2\n2,1,4,3\n4,3,2,1\n", "1,,,4\n,,1,\n,1,,\n4,,2,\n"] {
        for (copies, spacer) in [(1, ""), (2, ""), (3, ",,,\n"), (9, ",,,\n"), (40, ",,,\n")] {
            let text = vec![grid; copies].join(spacer);
            let answers = format!("{FOUR_SOLVED}\n").repeat(copies);
            assert_eq!(sudoku(&text, &Settings::default()), clean(answers), "{text}");
        }
    }
    let padded = "Week 1,,,\n,,,\n1,,,4\n,,1,\n,1,,\n4,,2,\n,,,\n,,,\n";
    assert_eq!(sudoku(padded, &Settings::default()), clean(format!("{FOUR_SOLVED}\n")));
}
