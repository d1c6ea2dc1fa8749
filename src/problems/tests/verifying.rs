//! Tests the Sudoku task `verify`, which grades the answer that each record has beside its puzzle.
//!
//! The inputs in this file use capital letters as short forms for grids. `P` is the puzzle and `R`
//! is its right solution. `U` is an unfinished answer, `W` is a wrong answer, and `S` is an answer
//! that is one cell too short.

use super::*;

/// Replaces the capital letters in `text` with their grids, and runs `verify` on the result.
fn verified(text: &str, answer_column: Option<&str>, keep: bool) -> Transcript {
    let expand = |letter| match letter {
        'P' => PUZZLE.into(),
        'R' => SOLUTION.into(),
        'U' => SOLUTION.replacen('1', ".", 1),
        'W' => SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2"),
        'S' => SOLUTION[1..].into(),
        other => String::from(other),
    };
    let answer_column = answer_column.map(Column::parse);
    let settings =
        running(RunSettings { task: Task::Verify, answer_column, keep, ..RunSettings::default() });
    run(Problem::Sudoku, text.chars().map(expand).collect::<String>(), &settings)
}

/// Asserts that `verify` prints the `grades`, which are separated by spaces here, and gives this
/// number of `warnings`. The run must fail exactly when some grade is not `right`.
#[track_caller]
fn assert_grades(text: &str, answer_column: Option<&str>, grades: &str, warnings: usize) {
    let found = verified(text, answer_column, false);
    let cause = grades.split(' ').any(|grade| grade != "right").then_some(Cause::WrongAnswer);
    assert_eq!(found.result.err().map(|failure| failure.cause), cause, "{text}");
    assert_eq!(
        (found.output.trim().replace('\n', " "), found.warnings.len()),
        (grades.into(), warnings),
        "{text}"
    );
}

#[test]
fn the_answer_is_the_other_grid_in_any_form_and_order() {
    for (heading, record) in [
        ("", "P,@\n"),
        ("", "@\tP\n"),
        ("id;answer;puzzle\r\n", "7;@;P\r\n"),
        ("a,b\n", "\"P\",\"so @, I think\"\n"),
        ("| x | y |\n|---|---|\n", "| P | @ |\n"),
        ("", "ann P @ 12s\n"),
        ("", "@ P\n"),
        ("", "{\"model\": \"@\", \"q\": \"P\"}\n"),
        ("", "[\"P\", \"@\"]\n"),
    ] {
        let grades = [("R", "right"), ("U", "unfinished"), ("W", "wrong"), ("P", "unfinished")];
        for (answer, grade) in grades.into_iter() {
            assert_grades(
                &format!("{heading}{}", record.replace('@', answer).repeat(2)),
                None,
                &[grade; 2].join(" "),
                0,
            );
        }
        let all: String = grades.iter().map(|(answer, _)| record.replace('@', answer)).collect();
        assert_grades(&format!("{heading}{all}"), None, &grades.map(|grade| grade.1).join(" "), 0);
    }
    let columns =
        |cells: &str| Vec::from_iter(cells.replace('.', "0").chars().map(String::from)).join(",");
    assert_grades(&format!("{},{}\n", columns(PUZZLE), columns(SOLUTION)), None, "right", 0);
}

#[test]
fn any_completion_is_right_and_a_mistake_is_wrong_even_beside_blanks() {
    assert_grades("R R\n", None, "right", 0);
    assert_grades("puzzle,x\nR,it is R\n", None, "right", 0);
    let empty = ".".repeat(81);
    let (clash, other_given) = (format!("3{}", &empty[1..]), format!(".4{}", &empty[2..]));
    assert_grades(
        &format!("puzzle,x\n{empty},R\n{empty},W\nP,{clash}\nP,{other_given}\nP,{empty}\n"),
        None,
        "right right wrong wrong unfinished",
        0,
    );
}

#[test]
fn a_missing_answer_is_unfinished_and_a_garbled_one_is_wrong() {
    assert_grades(
        "puzzle,x\nP,R\nP,\nP,n/a\nP,no idea\n",
        None,
        "right unfinished unfinished wrong",
        1,
    );
    assert_grades("P R\nP\nP S\n", None, "right unfinished wrong", 1);
    assert_grades(
        "puzzle,x\nP,from P to R.\nP,it is S\nP,it was P\n",
        None,
        "right wrong unfinished",
        1,
    );
    assert_grades(
        "[{\"q\":\"P\",\"a\":\"R\"}, {\"q\":\"P\",\"a\":null}, {\"q\":\"P\"}, {\"q\":\"P\",\"a\":[1]}]",
        None,
        "right unfinished unfinished wrong",
        1,
    );
}

#[test]
fn the_answers_are_found_by_a_flag_or_a_name_and_a_reference_is_never_graded_in_their_place() {
    let table = "puzzle,solution,x\nP,R,W\nP,R,\n";
    assert_grades(table, Some("X"), "wrong unfinished", 0);
    assert_grades(table, Some("2"), "right right", 0);
    for name in
        ["answer", "response", "reply", "output", "attempt", "predictions", "my answer", "myAnswer"]
    {
        assert_grades(&table.replace(",x", &format!(",{name}")), None, "wrong unfinished", 0);
        let gave_up =
            format!("{{\"q\": \"P\", \"expected_answer\": \"R\", \"{name}\": \"no idea\"}}");
        assert_grades(&gave_up, None, "wrong", 1);
    }
    assert_grades("puzzle,solution,answer\nP,R,12\n", None, "wrong", 1);
    assert_grades("q,attempt,reply,reply_time\nP,2,from P to R,3.5\n", None, "right", 0);
    assert_grades("name,puzzle,solution,rating\nann,P,R,easy\n", None, "right", 0);
    assert_grades("ann,P,R\n", None, "right", 0);
    for (text, column, says) in [
        (table, None, "give --answer-column"),
        (table, Some("mine"), "no column or key named 'mine'"),
        ("puzzle,solution,mine\nP,R,no idea\n", None, "only the reference"),
        ("puzzle,solution,mine\nP,R,\n", None, "only the reference"),
        ("P,R,no idea\n", None, "only the reference"),
        ("puzzle,answer,reply\nP,R,no idea\n", None, "give --answer-column"),
        ("puzzle,answer\nP,1.38e+80\n", None, "rounded"),
        ("puzzle,answer\nP,\"\nU,\"\nP,R\n", None, "stray quote"),
        ("a,b,c\nP,U,R\n", Some("c"), "give --column"),
        ("id,puzzle\n1,P\n", None, "found no answers"),
        ("P\nP\n", None, "found no answers"),
        ("puzzle,solution,x\nP,R,**W**.\n", None, "give --answer-column"),
        ("a,b\n1.2.3....................,\n", None, "needs --box"),
        ("P R W\n", None, "several grids"),
        ("P R S\n", None, "several grids"),
    ] {
        let found = verified(text, column, false);
        assert!(
            found.output.is_empty() && found.result.unwrap_err().message().contains(says),
            "{text}"
        );
    }
}

/// Returns the 9×9 grid `cells` in many of the ways in which people and language models write one.
/// The words are in lower case, because [`verified`] replaces some capital letters with grids.
fn shapes_of(cells: &str) -> Vec<String> {
    let rows = |gap: &str, write: &dyn Fn(usize, String) -> String| -> String {
        let row = |at: usize| Vec::from_iter(cells.chars().skip(9 * at).take(9).map(String::from));
        (0..9).map(|at| write(at + 1, row(at).join(gap))).collect()
    };
    let spaced = rows(" ", &|_, row| row + "\n");
    let drawn = rows("", &|number, row| {
        let border = if number % 3 == 1 { "├───┼───┼───┤\n" } else { "" };
        format!("{border}│{}│{}│{}│\n", &row[..3], &row[3..6], &row[6..])
    });
    vec![
        format!("**{cells}**"),
        format!("it is {cells}."),
        format!("grid 1: [{}]", rows(", ", &|_, row| format!("[{row}], "))),
        format!("here is the 9x9:\n\n```text\n{spaced}```\neach row has 1-9."),
        format!("<answer>{}</answer>", spaced.trim()),
        format!("{spaced}\nso each unit has 1, 2, 3, 4, 5, 6, 7, 8, 9"),
        format!("tried 1 2 3 4 5 6 7\n{}", rows("", &|_, row| row + "\n")),
        drawn,
        rows(" ", &|number, row| format!("row {number}: {row}\n")),
        rows(", ", &|number, row| format!("{number}. {row}\n")),
        rows(" ", &|_, row| format!("- {row}\n")),
        format!("\\begin{{matrix}}{}\\end{{matrix}}", rows(" & ", &|_, row| row + " \\\\\n")),
        format!(
            "| |1|2|3|4|5|6|7|8|9|\n|---|---|\n{}",
            rows("|", &|number, row| format!("|{number}|{}|\n", row.replace('5', "**5**")))
        ),
    ]
}

#[test]
fn an_answer_is_graded_in_any_shape_among_words() {
    let [unfinished, wrong] = [SOLUTION.replacen('1', ".", 1), SOLUTION.replacen('1', "2", 1)];
    let answers = [
        (SOLUTION, "right", 0),
        (&unfinished, "unfinished", 0),
        (&wrong, "wrong", 0),
        (&SOLUTION[2..], "wrong", 1),
    ];
    for (cells, grade, warnings) in answers {
        for (shape, copy) in shapes_of(cells).into_iter().zip(shapes_of(PUZZLE)) {
            let after_copy = format!("from\n{copy}\nwe get\n{shape}");
            for reply in [shape].into_iter().chain((warnings == 0).then_some(after_copy)) {
                let table = format!("puzzle,x\nP,\"{reply}\"\n");
                let json = format!("{{\"x\": {reply:?}, \"q\": \"P\"}}\n");
                for text in [table, json] {
                    assert_grades(&text, Some("x"), grade, warnings);
                    if warnings == 0 {
                        assert_grades(&text, None, grade, 0);
                    }
                }
            }
        }
    }
    assert_grades("P,R\nP,\"from\nP\nto\nR\"\n", None, "right right", 0);
    assert_grades("P **R**\nP it is R.\n", None, "right right", 0);
}

#[test]
fn a_row_or_a_cell_too_many_is_wrong() {
    let rows_of = |cells: &str| shapes_of(cells).swap_remove(4);
    let (right, first_row) = (rows_of(SOLUTION), &rows_of(SOLUTION)[8..25]);
    for extra in [format!(">{first_row}\n"), ">1 ".into(), ">7 ".into()] {
        let reply = right.replacen('>', &extra, 1);
        assert_grades(&format!("puzzle,x\nP,\"{reply}\"\n"), Some("x"), "wrong", 1);
    }
}

#[test]
fn the_last_grid_that_is_not_the_puzzle_is_graded() {
    let (right, draft) = (spaced(SOLUTION), spaced(&SOLUTION.replacen('1', ".", 1)));
    let listed = |label: &str, cells: &dyn Fn(usize) -> String| {
        String::from_iter((0..9).map(|at| format!("{label} {}: {}\n", at + 1, cells(at))))
    };
    let column =
        |at| String::from_iter(SOLUTION.chars().skip(at).step_by(9).flat_map(|cell| [cell, ' ']));
    for (reply, grade) in [
        ("W is no good, so R".into(), "right"),
        ("R, or rather W".into(), "wrong"),
        ("is it R?".into(), "right"),
        ("R solves P".into(), "right"),
        (format!("so far:\n{draft}<answer>\n{right}</answer>"), "right"),
        (format!("{right}\n{draft}"), "unfinished"),
        (format!("{right}{}", spaced(PUZZLE)), "right"),
        (format!("row two is 6 5 4 1 2 8 9 7 3\n{right}"), "right"),
        (format!("answer: {right}"), "right"),
        (right.replace('\n', "\n\n"), "right"),
        (format!("**{}**", right.trim().replace('\n', "**\n**")), "right"),
        (right.clone() + &listed("column", &column), "right"),
        (right.clone() + &listed("row", &|_| "1 2 3 4 5 6 7 8 9".into()), "right"),
    ] {
        assert_grades(&format!("puzzle,reply\nP,\"{reply}\"\n"), None, grade, 0);
    }
}

#[test]
fn a_long_reply_is_read_to_its_end_or_refused() {
    let record =
        |len: usize| format!("{{\"q\": \"P\", \"x\": \"{}R\"}}\n", "thinking ".repeat(len / 9));
    assert_grades(&record(100_000), None, "right", 0);
    let found = verified(&(record(0) + &record(1 << 20)), None, false);
    assert!(found.output == "right\n" && found.result.unwrap_err().message().contains("1 MiB"));
}

#[test]
fn named_answers_are_graded_even_if_none_is_a_grid() {
    for (text, column) in [
        ("puzzle\tx\nP\tno, sorry\nP\t\n", "x"),
        ("P\tno, sorry\nP\t\n", "2"),
        ("{\"q\": \"P\", \"x\": \"no\"}\n{\"q\": \"P\", \"x\": null}\n", "x"),
    ] {
        assert_grades(text, Some(column), "wrong unfinished", 1);
    }
}

#[test]
fn records_are_kept_beside_their_verdicts() {
    assert_eq!(
        verified("id,a,b\n1,P,R\n", None, true),
        clean(format!("id,a,b,verdict\n1,{PUZZLE},{SOLUTION},right\n"))
    );
}
