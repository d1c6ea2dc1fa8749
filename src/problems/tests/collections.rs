//! Tests of `collections/`, which reads people's Sudoku files as lines, grids, tables and JSON.
//! They check which inputs are accepted, which are errors, and what `--keep` writes.

use super::*;
use crate::sudoku::Symmetry;
use Problem::Sudoku;

const OTHER: &str =
    "1........2.......................................................................";

fn with_reading(reading: Reading<'_>) -> Settings<'_> {
    running(RunSettings { reading, ..RunSettings::default() })
}

/// Replaces the placeholders in `template`: `<P>` by a puzzle, `<Z>` by that puzzle with zeros for
/// blanks, `<G>` by that puzzle on nine lines, `<S>` by its solution, and `<O>` by another puzzle.
fn filled(template: &str) -> String {
    let zeros = PUZZLE.replace('.', "0");
    let grid = rows(PUZZLE, "", ".");
    [("<P>", PUZZLE), ("<Z>", &zeros), ("<S>", SOLUTION), ("<O>", OTHER), ("<G>", &grid)]
        .iter()
        .fold(template.to_owned(), |text, (name, value)| text.replace(name, value))
}

/// Runs `minimize` on `input`, which prints a minimal puzzle unchanged. The output therefore shows
/// whether the puzzle or its solution was read, while solving would print the same for both.
fn read_back(input: &str, reading: Reading) -> Transcript {
    let task = Task::Minimize(Symmetry::None, None);
    run(Sudoku, filled(input), &running(RunSettings { task, reading, ..RunSettings::default() }))
}

#[test]
fn ordinary_collections_are_read() {
    let csv = rows(PUZZLE, ",", "");
    let zeros = PUZZLE.replace('.', "0");
    let pretty = run(
        Sudoku,
        PUZZLE,
        &running(RunSettings {
            format: Some(GridFormat::Pretty),
            task: Task::Minimize(Symmetry::None, None),
            ..RunSettings::default()
        }),
    );
    let forms = [
        format!("{PUZZLE}\n{PUZZLE}"),
        format!("# two of them\n{zeros} 7.2 easy\n\n{PUZZLE}#1\n"),
        format!("puzzle,solution\n{zeros},{SOLUTION}\n\"{PUZZLE}\",\"{SOLUTION}\"\n"),
        format!("id;puzzle;clues\n1;{PUZZLE};24\n2;{zeros};24\n"),
        format!("Grid 01\n{0}Grid 02\n{0}", rows(PUZZLE, "", "0")),
        format!("第一题\n{0}\n\n{0}", spaced(PUZZLE)),
        format!("{0}{0}", pretty.output),
        format!("{0}{0}", rows(PUZZLE, "|", ".").replace('\n', "\n.---+---.\n")),
        format!(
            "board = [\n[\"{}\"]]\n",
            rows(PUZZLE, "\",\"", ".").trim_end().replace('\n', "\"],\n[\"")
        )
        .repeat(2),
        format!("{csv}{csv}"),
        format!("{}{csv}", csv.replacen('\n', "\n \n", 2)),
        format!("{csv}\n{csv}"),
        format!("A,B,C,D,E,F,G,H,I\n{csv},,,,,,,,\n{csv},,,,,,,,\n,,,,,,,,\n"),
        format!("{0}{0}", rows(PUZZLE, "\t", "")),
        format!(
            "sep=,\n{}{}",
            csv.replace('7', "7.0"),
            csv.replace('3', "3.00e+00").replace('4', "4E+00")
        ),
        format!("```csv\nPuzzle,1,,,,,,,\n{csv}{csv}```\n"),
        format!("  ```\n  sep=,\n  {PUZZLE}\n  {PUZZLE}\n  ```\n"),
        format!("{0}{0}", rows(PUZZLE, ";", "\"\"").replace('\n', ";\r\n")),
        format!("{0}\n{0}\nend\n", csv.trim_end().replace('\n', ",")),
    ];
    for form in forms {
        assert_eq!(
            run(Sudoku, &form, &Settings::default()),
            clean(format!("{SOLUTION}\n").repeat(2)),
            "{form}"
        );
    }
}

#[test]
fn an_empty_spreadsheet_row_is_a_spacer_or_a_row_of_blanks() {
    let puzzle = format!("{}{}", ".".repeat(9), &SOLUTION[9..]);
    let csv = rows(&puzzle, ",", "");
    for copies in [1, 2, 9, 10, 11, 25] {
        for spacer in ["", ",,,,,,,,\n", "\n"] {
            let input = vec![&*csv; copies].join(spacer);
            let expected = clean(format!("{SOLUTION}\n").repeat(copies));
            assert_eq!(
                run(Sudoku, input, &Settings::default()),
                expected,
                "{copies} with {spacer:?}"
            );
        }
    }
}

#[test]
fn an_empty_row_that_could_be_either_is_refused() {
    let empty = ",,,,,,,,\n";
    let sheet = format!("{empty}1,,,,,,,,\n{},,,2,,,,,\n{empty}", empty.repeat(6));
    assert_refused(Sudoku, &sheet, "", (1, 1), "cannot tell");
}

#[test]
fn a_damaged_line_never_shifts_a_collection() {
    let first = &format!("{SOLUTION}\n");
    let grid = rows(PUZZLE, "", ".");
    assert_refused(
        Sudoku,
        &format!("{PUZZLE}\n{}\n{PUZZLE}\n", &PUZZLE[1..]),
        first,
        (2, 81),
        "found 80",
    );
    assert_refused(Sudoku, &format!("{PUZZLE}\n{PUZZLE}.\n"), first, (2, 82), "found 82");
    assert_refused(
        Sudoku,
        &format!("{PUZZLE}\nyy{}\n{PUZZLE}", &PUZZLE[2..]),
        first,
        (2, 1),
        "'y'",
    );
    assert_refused(Sudoku, &format!("a,b\n{},{SOLUTION}\n", &PUZZLE[1..]), "", (2, 81), "found 80");
    assert_refused(Sudoku, &format!("{grid}{}", &grid[1..]), first, (10, 9), "found 8");
    assert_refused(Sudoku, &format!("{}\n{grid}", &grid[10..]), "", (9, 1), "row 9 of the grid");
    assert_refused(Sudoku, &format!("id,puzzle\n2,{}\n", &PUZZLE[1..]), "", (2, 83), "found 80");
    assert_refused(
        Sudoku,
        &format!("{PUZZLE} 5\n{} 7\n", &PUZZLE[1..]),
        first,
        (2, 81),
        "found 80",
    );
    let sheet = rows(&PUZZLE[9..], ",", "");
    // A damaged first row with few givens must be an error. If it were read as a title, every later
    // row would move up by one.
    for (row, column, word) in [
        (",,,,,,about 5,,", 7, "about 5"),
        ("NaN,,,,,,,,", 1, "NaN"),
        ("#REF!,,,4,,,,,", 1, "#REF!"),
    ] {
        assert_refused(Sudoku, &format!("{row}\n{sheet}"), "", (1, column), word);
    }
    for word in ["#N/A", "NaN", "5.5", "12", "y"] {
        let row = format!(",4,,{word},,,7,,\n");
        assert_refused(Sudoku, &(row + &sheet), "", (1, 5), word);
        assert_refused(Sudoku, &format!(",4,,,,,7,,{word}\n{sheet}"), "", (1, 11), word);
    }
    assert_refused(Sudoku, "# nothing here\n", "", (2, 1), "expected a puzzle");
}

#[test]
fn the_puzzle_is_found_among_ids_solutions_and_saved_games() {
    for input in [
        "#1 <P>\nPuzzle #2: <Z> # was harder\n",
        "9 9\n<G>9 9\n<G>",
        "<S> <P>\n<S> <Z>\n",
        "https://example.org/play?grid=<Z>&level=1\nhttps://example.org/play?<Z>\n",
        "<?xml version=\"1.0\"?>\n<opensudoku>\n<created>2020-01-01</created>\n<game data=\"<Z>\"/>\n<game data=\"<Z>\"/>\n</opensudoku>\n",
        ":0000:x:<P>:::\n:0000:x:<P>:::\n",
        "0\n<Z>\n<Z>\n",
        "solution,puzzle\n<S>,<Z>\n<S>,<Z>\n",
        "Weekly set,\n,\nname,a\n\"No. #1\",<P>\n//2,<P>\n",
        "# id,state,puzzle\n#a,<S>,<P>\nhttp://b,<S>,<P>\n",
        ",0,1\n0,<S>,<Z>\n1,<S>,<Z>\n",
        "id,puzzle\n1,<P>\nid,puzzle\n2,\"<G>\"\n",
        "名字,题目\n一，二,<P>\n三,<P>\n",
        "[Puzzle]\n<G>[State]\n<G>[PencilMarks]\n12,3,,4\n[Puzzle]\n<G>",
        "<G>\nI006\nE01003\n<G>",
        "Weekly set\nEasy\n<G>Hard\n<G>",
        "<G>Level: easy\n<G>Level: hard\n",
        "[Puzzle]\n\n<G>\n[State]\n\n<G>\n<G>",
        "id,puzzle\n=====\n1,<P>\n-----\n2,<P>\n",
        r#"{"tags": ["a"], "puzzles": ["<P>", "<Z>"], "solutions": ["<S>", "<S>"]}"#,
        r#"{"puzzle": {"0": "<P>", "1": "<Z>"}, "solution": {"0": "<S>", "1": "<S>"}}"#,
        r#"[{"a": "<S>", "b": "<P>"}, {"b": "<Z>"}]"#,
        r#"[["<P>", "<S>"], ["<Z>", "<S>"]]"#,
        "Puzzle 1\n<P>\nSolution 1\n<S>\nPuzzle 2\n<Z>\nSolution 2\n<S>\n",
        "Puzzle:\t<P>\nAnswer:\t<S>\nPuzzle:\t<Z>\nAnswer:\t<S>\n",
        "Set,2024\nid,puzzle\n1,<P>\n2,<Z>\n",
        "puzzle,diagonal,type\n<P>,false,classic\n<Z>,,\n",
        "puzzle,note\n<P>,\"a\nend\nb\"\n<Z>,\n",
        "| id | puzzle |\n|---|---|\n| a\\|b | <P> |\n| \\| | <Z> |\n",
        r#"[{"puzzle": "<P>", "prompt": "Solve the 9x9 <Z>", "cages": []}, {"puzzle": "<Z>"}]"#,
    ] {
        assert_eq!(read_back(input, Reading::default()), clean(filled("<P>\n<P>\n")), "{input}");
    }
}

#[test]
fn a_record_without_its_puzzle_is_an_error() {
    for (input, answered, line, says) in [
        ("id,puzzle\n1,N/A\n2,<P>\n", 0, 2, "found 'N/A'"),
        ("name,puzzle\na,<P>\nb,\nc,<P>\n", 1, 3, "found nothing"),
        ("name,puzzle\na,<P>\nb\nc,<P>\n", 1, 3, "expected 2 fields"),
        ("name,puzzle\nDay 1,<P>\nDay 2\n", 1, 3, "expected 2 fields"),
        ("id,puzzle,solution\n1,,<S>\n", 0, 2, "found nothing"),
        ("1,<P>,<S>\n2,<S>\n", 1, 2, "only a solution"),
        ("1 <P> <S>\n2 <S>\n", 1, 2, "only a solution"),
        ("1 N/A\n2 <P>\n", 0, 1, "'1 N/A'"),
        ("day1 <P>\nday2 lost\nday3 <P>\n", 1, 2, "'day2 lost'"),
        ("puzzle,solution\n3.7E+79,<S>\n", 0, 2, "rounded"),
        ("Grid 01\n<G>Grid 02\nGrid 03\n<G>", 1, 11, "no puzzle after it"),
        ("Grid 01\n<G>Grid 02\n", 1, 11, "no puzzle after it"),
        ("<game data=\"<Z>\"/>\n<game data=\"\"/>\n", 1, 2, "expected a puzzle"),
        ("<P>\n<P> <O>\n", 1, 2, "a second puzzle"),
        ("<P>,<O>\n", 0, 1, "--column"),
        ("id,puzzle\n1,<P>\n\"2,<P>\n3,<P>\n", 1, 3, "never closed"),
        (":0000:x:<P>:611::\n", 0, 1, "HoDoKu"),
        ("<P>\n<G>", 1, 2, "found 9"),
        ("<G><P>\n", 1, 10, "expected 9 cells"),
        ("<P>\n# <O>\n", 1, 2, "may be a puzzle"),
        ("<P>\n1..4..1..1..4.2.\n", 1, 2, "found 16"),
        ("id,puzzle\n1,<P>\nHard ones\n2,<P>\n", 1, 3, "expected 2 fields"),
        (
            "id,puzzle\n1,<P>\n2,<P>,oops\n",
            1,
            3,
            "found 3 (read as a table, with 9×9 puzzles in column 'puzzle'; see --column)",
        ),
        ("a,b\n<P>,<O>\n", 0, 2, "--column"),
        ("{\"a\": \"<P>\",\n\"b\": \"<O>\"}", 0, 1, "--column"),
        ("{\"a\": [\"<P>\"],\n\"b\": [\"1..4..1..1..4.2.\"]}", 1, 2, "may be a puzzle"),
        ("2 9\n<Z>\n<Z>\n", 0, 1, "found 2"),
        (&PUZZLE.replace('9', "0"), 0, 1, "--symbols 0-8"),
        (&"0000000000000000\n".repeat(16), 0, 1, "--box"),
        ("5.|..|.1\n..|.6|5.\n.6|.2|..\n--+--+--\n..|.3|..\n.4|..|..\n6.|..|4.\n", 0, 1, "3×2"),
        (&format!("a,b\n1,<P>\n{}", ",".repeat(5000)), 1, 3, "limit of 4096"),
        ("5 3 0 0 7 0 0 0\n<G><G>", 0, 1, "found 8"),
        ("12 34 567 8 9 12 34 56 78\n", 0, 1, "--pencil-marks"),
        ("[null,\n\"<P>\"]", 0, 1, "found nothing"),
        ("{\"puzzle\": \"<P>\"}\n{\"grid\": \"<P>\"}\n", 1, 2, "the key 'puzzle'"),
        ("{\"puzzle\": null, \"solution\": \"<S>\"}\n", 0, 1, "the key 'puzzle'"),
        ("[\"<P>\",\n\"<P>\"", 2, 2, "',' or ']'"),
        (&"[".repeat(100), 0, 1, "limit of 32"),
    ] {
        let found = read_back(input, Reading::default());
        let failure = found.result.expect_err(input);
        assert!(failure.message().contains(says), "{input}: {failure:?}");
        assert_eq!(
            (found.output, failure.position().line),
            (filled("<P>\n").repeat(answered), line),
            "{input}"
        );
    }
}

#[test]
fn whatever_may_be_a_lost_or_a_misread_puzzle_is_an_error() {
    let unknown_blanks = PUZZLE.replace('.', "o");
    let ellipses = PUZZLE.replace("...", "…");
    for (input, answered, line, says) in [
        ("<P>\nthe rest is lost\n", 1, 2, "put # before"),
        ("<P>\nlost\n<P>\n<P>\n", 1, 2, "put # before"),
        ("<P>\n<P>\nlost\n<P>\n", 2, 3, "put # before"),
        ("Weekly set\n<P>\nlost\n<P>\n<P>\n", 2, 3, "put # before"),
        ("Easy\n<G>Hard\n<G>Evil\n", 2, 21, "put # before"),
        ("puzzle\nTODO\n<P>\n", 0, 2, "'TODO'"),
        ("<P>\nend\n<O>\n", 1, 3, "after the word 'end'"),
        ("1\n<P>\n2\n<P>\n", 1, 4, "--input lines"),
        ("9\n<G>", 1, 11, "--input grids"),
        ("<P> # was <O>\n", 0, 1, "a second puzzle"),
        ("puzzle,b\n<P>,<O>\n", 0, 2, "give --column"),
        (r#"{"grid": "<P>", "history": ["<O>"]}"#, 0, 1, "give --column"),
        ("id,puzzle,note\n1,<P>,\"\n2,<O>,\"\n", 0, 3, "stray quote"),
        ("puzzle,cages\n<P>,a\n", 0, 2, "'cages' names rules"),
        ("puzzle,type\n<P>,a\n<P>,a\n<P>,Killer\n", 2, 4, "'type' names rules"),
        (r#"{"grid": "<P>", "cages": [[0, 1]]}"#, 0, 1, "'cages' names rules"),
        (r#"{"grid": "<P>", "about": {"diagonal": true}}"#, 0, 1, "--diagonal"),
        (r#"{"rules": ["thermo"], "grids": ["<P>", "<P>"]}"#, 0, 1, "'rules' names rules"),
        ("Solution: <S>\nPuzzle: <P>\n", 0, 1, "labelled as a solution"),
        ("Puzzle: <P>\nSolution: <S>\nSolution: <S>\n", 1, 3, "labelled as a solution"),
        ("<P>\nSolutions:\n<S>\n<S>\n", 1, 4, "labelled as a solution"),
        (&format!("{unknown_blanks} <S>\n"), 0, 1, "'o'"),
        (&format!("{unknown_blanks}\n<P>\n"), 0, 1, "'o'"),
        (&format!("Ann,{ellipses}\nBo,<P>\n"), 0, 1, "'…'"),
        ("Ann,1..4.\nBo,<P>\n", 0, 1, "found 5"),
        ("Ann,TODO,3\nBo,<P>,4\n", 0, 1, "'TODO'"),
        (&format!(r#"{{"easy": ["<P>"], "hard": ["{ellipses}"]}}"#), 1, 1, "'…'"),
    ] {
        let settings =
            running(RunSettings { task: Task::Count, limit: Some(2), ..RunSettings::default() });
        let found = run(Sudoku, filled(input), &settings);
        let failure = found.result.expect_err(input);
        assert!(failure.message().contains(says), "{input}: {failure:?}");
        assert_eq!(
            (found.output, failure.position().line),
            ("1\n".repeat(answered), line),
            "{input}"
        );
    }
}

#[test]
fn a_heading_or_a_footer_that_is_set_off_gets_only_a_warning() {
    for (input, answered, line) in [
        ("Easy\n<P>\n<P>\n\nHard\n<P>\n", 3, 5),
        ("Easy\n<P>\n\nHard\n<P>\n<P>\n", 3, 4),
        ("Easy\n<G><G>Hard\n<G>", 3, 20),
        ("<P>\n<P>\n\nMade in May\n", 2, 4),
        ("<P>\nend\nThat is all\n", 1, 3),
    ] {
        let found = read_back(input, Reading::default());
        assert_eq!(
            (found.output, found.result),
            (filled("<P>\n").repeat(answered), Ok(())),
            "{input}"
        );
        let lines = Vec::from_iter(found.warnings.iter().map(|warning| warning.position.line));
        assert_eq!(lines, [line], "{input}");
    }
}

#[test]
fn a_column_and_a_form_can_be_named() {
    let column = |text| Reading { column: Some(Column::parse(text)), ..Reading::default() };
    let form = |form| Reading { form: Some(form), ..Reading::default() };
    let cells = PUZZLE.replace('.', "0").replace("", ",");
    for (input, reading) in [
        ("puzzle,Mine\n<O>,<P>\n", column("mine")),
        ("<O>;<P>\n", column("2")),
        ("mine\n<P>\n", column("mine")),
        (&format!("7{cells}3\n"), column("2")),
        (r#"{"puzzle": "<O>", "題": "<P>"}"#, column("題")),
        (r#"{"puzzle": "<O>", "b": "<P>"}"#, column("2")),
        ("puzzle,b,cages\n<P>,<O>,7\n", column("puzzle")),
        ("1\n<Z>\n", form(Form::Counted)),
        ("1\n<G>", form(Form::Counted)),
        ("9\n<G>", form(Form::Grids)),
        ("7\n<P>\n", form(Form::Lines)),
        ("<P>, but, not, a, table\n", form(Form::Lines)),
        ("<G>", form(Form::Grids)),
        ("puzzle\n<P>\n", form(Form::Table)),
        (r#""<P>""#, form(Form::Json)),
    ] {
        let found = read_back(input, reading);
        assert_eq!(found, clean(filled("<P>\n")), "{input}");
    }
    for (input, reading, says) in [
        ("id,puzzle\n1,<P>\n", column("grid"), "no column or key named 'grid'"),
        ("id,puzzle\n1,<P>\n", column("3"), "no column 3"),
        (&format!("0,1{}\n", ",0".repeat(80)), Reading::default(), "--column"),
        ("<G>", form(Form::Lines), "found 9"),
        ("<G>", form(Form::Json), "a JSON value"),
    ] {
        let failure = read_back(input, reading).result.expect_err(input);
        assert!(failure.message().contains(says), "{input}: {failure:?}");
    }
}

#[test]
fn whatever_is_written_is_read_back() {
    let input = filled("<P>\n<O>\n11") + &".".repeat(79) + &filled("\n<P>\n");
    let pencil_marks = with_reading(Reading { pencil_marks: true, ..Reading::default() });
    for format in [GridFormat::Line, GridFormat::Grid, GridFormat::Pretty].map(Some) {
        let written = |task, input: &str| {
            run(Sudoku, input, &running(RunSettings { task, format, ..RunSettings::default() }))
                .output
        };
        let minimal = written(Task::Minimize(Symmetry::None, None), &input);
        let expected = clean(filled("<S>\nseveral solutions\nno solution\n<S>\n"));
        assert_eq!(run(Sudoku, minimal, &Settings::default()), expected);
        let solved = run(Sudoku, &input, &Settings::default()).output;
        assert_eq!(run(Sudoku, written(Task::Solve, &input), &Settings::default()), clean(&solved));
        let from_marks = run(Sudoku, written(Task::Candidates, &input), &pencil_marks);
        assert_eq!(
            (from_marks.output, from_marks.warnings.len(), from_marks.result),
            (solved, 1, Ok(()))
        );

        let recipe = Recipe { cases: Some(2), density: Some(80), ..Recipe::default() };
        let large = Settings { recipe, ..judged("poj3076") };
        let laid_out = Settings { puzzles: GenerateSettings { format, ..large.puzzles }, ..large };
        let answer = |settings| run(Sudoku, generated(Sudoku, settings), &large);
        assert_eq!(answer(&laid_out), clean(answer(&large).output));
    }
}

#[test]
fn a_puzzle_that_should_be_unique_and_is_not_gets_a_warning() {
    let warnings = |input: &str, settings: &Settings| -> Vec<(u64, String)> {
        let found = run(Sudoku, input, settings);
        assert_eq!(found.result, Ok(()));
        found
            .warnings
            .iter()
            .map(|warning| (warning.position.line, warning.message.to_string()))
            .collect()
    };
    let lines = filled("<P>\n<O>\n<P>\n<O>\n");
    let expected = [
        (2, "puzzle 2 has several solutions; the smallest is printed".to_owned()),
        (4, "there were 2 puzzles with several solutions; this is the last of them".to_owned()),
    ];
    let plain = RunSettings::default();
    // With a budget, puzzles are solved one at a time instead of in batches, so test that path too.
    for run in
        [plain, RunSettings { threads: 2, ..plain }, RunSettings { budget: Some(9999), ..plain }]
    {
        assert_eq!(warnings(&lines, &running(run)), expected);
        assert_eq!(warnings(&lines, &running(RunSettings { limit: Some(1), ..run })), []);
        assert_eq!(
            warnings(&lines, &running(RunSettings { task: Task::Count, limit: Some(9), ..run })),
            []
        );
    }
    assert_eq!(warnings(&lines, &judged("poj3074")), expected);
    assert!(warnings(&".".repeat(36), &Settings::default())[0].1.contains("several solutions"));
    assert_eq!(warnings(&format!("1\n{}", "000000000\n".repeat(9)), &judged("poj2676")), []);
}

#[test]
fn a_grid_of_candidates_is_read_as_pencil_marks() {
    let cell = |(at, digit): (usize, char)| {
        if at % 4 == 0 { "123456789".into() } else { digit.to_string() }
    };
    let cells: Vec<String> = SOLUTION.chars().enumerate().map(cell).collect();
    let rows: String = cells.chunks(9).map(|row| format!("| {} |\n", row.join("  "))).collect();
    let settings = with_reading(Reading { pencil_marks: true, ..Reading::default() });
    assert_eq!(run(Sudoku, format!("*-----*\n{rows}*-----*\n"), &settings), clean(filled("<S>\n")));
}

#[test]
fn kept_records_gain_one_field() {
    let settings = running(RunSettings { keep: true, keep_going: true, ..RunSettings::default() });
    for (input, output) in [
        ("a <P> 7.2\nno solution\n", "a <P> 7.2\t<S>\nno solution\tno solution\n"),
        ("Grid 01\n<G>", "Grid 01\t<P>\t<S>\n"),
        (
            "Title,,\nid,puzzle,note\n\"a,\"\"\nb\",<P>,é\n2,,x\n\x1b[2J,<P>,\n3,<P>\n",
            "id,puzzle,note,solution\n\"a,\"\"\nb\",<P>,é,<S>\n2,,x,error\n\\u{1b}[2J,<P>,,<S>\n3,<P>,,error\n",
        ),
        ("puzzle;solution\r\n<P>;\r\n", "puzzle;solution;solution_2\n<P>;;<S>\n"),
        (
            "| id | grid |\n|---|---|\n| 1 | <P> |\n",
            "| id | grid | solution |\n| --- | --- | --- |\n| 1 | <P> | <S> |\n",
        ),
        (
            r#"[{"id": "a b\"", "grid": "<P>", "n": [1, 2,]}, {}]"#,
            "{\"id\":\"a b\\\"\",\"grid\":\"<P>\",\"n\":[1,2],\"solution\":\"<S>\"}\n{\"solution\":\"error\"}\n",
        ),
        ("a,puzzle\n\u{200b}x\u{feff}y,<P>\n", "a,puzzle,solution\n\u{200b}x\u{feff}y,<P>,<S>\n"),
        (
            "{\"a\": \"\u{200b}\", \"b\": \"<P>\"}",
            "{\"a\":\"\u{200b}\",\"b\":\"<P>\",\"solution\":\"<S>\"}\n",
        ),
        (r#"["<P>"]"#, "{\"puzzle\":\"<P>\",\"solution\":\"<S>\"}\n"),
        (r#"{"p1": "<P>"}"#, "{\"p1\":\"<P>\",\"solution\":\"<S>\"}\n"),
        (
            "{\"p1\": {\"a\": \"<P>\", \"b\": \"\x7f\"}}",
            "{\"p1\":{\"a\":\"<P>\",\"b\":\"\\u007f\",\"solution\":\"<S>\"}}\n",
        ),
    ] {
        assert_eq!(run(Sudoku, filled(input), &settings).output, filled(output));
    }
    let failure = run(Sudoku, filled("1\n<Z>\n"), &settings).result.unwrap_err();
    assert_eq!(failure.cause, Cause::Usage);
}

#[test]
fn puzzles_are_found_after_a_list_that_is_longer_than_the_sample() {
    let after = |key: &str, value: &str, count| {
        read_back(
            &format!(r#"{{"{key}": [{}], "x": ["<P>"]}}"#, value.repeat(count)),
            Reading::default(),
        )
    };
    assert_eq!(after("ids", "17,", 70_000), clean(filled("<P>\n")));
    assert_eq!(after("solutions", r#""<S>","#, 100), clean(filled("<P>\n")));
    assert!(after("y", r#""<S>","#, 100).result.unwrap_err().message().contains("may be a puzzle"));
}

#[test]
fn pencil_marks_are_read_at_any_size() {
    let settings = with_reading(Reading { pencil_marks: true, ..Reading::default() });
    let marks = run(Sudoku, "1..4..1..1..4.2.", &with_task(Task::Candidates)).output;
    let rows = r#"[[1, [2, 3], 3, 4], [[2, 3], "234", 1, 2], [2, 1, null, 3], [4, 3, 2, 1]]"#;
    for input in [&marks, "1 23 3 4\n23 234 1 23\n23 1 34 3\n4 3 2 13\n", rows] {
        assert_eq!(run(Sudoku, input, &settings), clean("1234341221434321\n"), "{input}");
    }
}

#[test]
fn kept_bytes_stay_as_they_are() {
    let mut output = Vec::new();
    let settings = RunSettings { keep: true, ..RunSettings::default() };
    let record = [b"M\xfcller,", PUZZLE.as_bytes()].concat();
    let input = [b"name,puzzle\n", &record[..]].concat();
    Sudoku
        .with(&running(settings), |sudoku| {
            sudoku.run(&mut &input[..], &mut output, &mut |_| panic!())
        })
        .unwrap();
    assert_eq!(
        output,
        [b"name,puzzle,solution\n", &record[..], b",", SOLUTION.as_bytes(), b"\n"].concat()
    );
}

#[test]
fn a_count_above_puzzles_in_any_spelling_is_the_counted_format() {
    let answer = &spaced(SOLUTION);
    assert_eq!(run(Sudoku, filled("2\n<P>\n<P>\n"), &Settings::default()), clean(answer.repeat(2)));
    assert_refused(Sudoku, &filled("2\n<G>"), answer, (11, 1), "the end of the input");
}

#[test]
fn a_spent_budget_is_one_error_in_a_run_that_keeps_going() {
    let mut settings =
        RunSettings { task: Task::Count, budget: Some(1000), keep: true, ..RunSettings::default() };
    let input = filled("<P>\n<O>\n<P>\n");
    assert_eq!(run(Sudoku, &input, &running(settings)).output, filled("<P>\t1\n"));
    settings.keep_going = true;
    let found = run(Sudoku, &input, &running(settings));
    assert_eq!(found.output, filled("<P>\t1\n<O>\terror\n<P>\t1\n"));
    assert_eq!(found.result.unwrap_err().cause, Cause::Solver(crate::Error::BudgetSpent));
}
