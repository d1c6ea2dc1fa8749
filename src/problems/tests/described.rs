//! Tests of judges that a user describes in a TOML file, as opposed to the built-in judges.

use super::test_data::{cause, validate};
use super::*;
use crate::kit::judges::Judges;
use crate::kit::{Leniency, Whitespace};
use crate::stream::writer::Writer;
use crate::testing::for_all;
use Problem::{Minesweeper, Parity, Sudoku};
use proptest::sample::select;
use std::cell::Cell;
use std::fmt::Debug;

fn described(text: &str) -> Settings<'_> {
    let setup = Setup { judge: Some(JudgeChoice::Description(text)), ..Setup::default() };
    Settings { setup, ..Settings::default() }
}

fn check(problem: Problem, settings: &Settings, input: &str, output: &str) -> Result<()> {
    check_under(None, problem, settings, [input, output])
}

fn check_under(
    whitespace: Option<Whitespace>,
    problem: Problem,
    settings: &Settings,
    [input, output]: [&str; 2],
) -> Result<()> {
    let leniency = Leniency { whitespace, ..Leniency::default() };
    problem.with(settings, |problem| {
        problem.judge_output(leniency, &mut input.as_bytes(), &mut output.as_bytes(), None)
    })
}

/// TOML values for the texts around an answer. They start and end with various kinds of whitespace,
/// and some contain characters that are special in format strings.
const TEXTS: &[&str] = &[
    r#""""#,
    r#""\n""#,
    r#""Case #{case}: ""#,
    r#""Case {case}:\n""#,
    r#""  {case}.\t{case}  \n\n""#,
    r#"'%s%n {0} {{}} \ "x"'"#,
    r#""第{case}组：""#,
    r#"" \n""#,
    r#""-- a text of more than thirty-two bytes --\n""#,
];
const LINES: &[&str] =
    &[r#""No.""#, r#"" two  words ""#, r#""无解""#, r#""a line that is rather long""#];
const TRUTHS: &[&str] = &["true", "false"];

type KeyValues = &'static [(&'static str, &'static [&'static str])];

const SHARED_KEYS: KeyValues = &[
    ("cases", &[r#""One""#, r#""counted""#, r#""terminator""#, r#""end-of-file""#]),
    ("title", TEXTS),
    ("between", TEXTS),
    ("after", TEXTS),
    ("max-cases", &["1", "3", "inf"]),
    ("seconds", &["2", "0.25", "1e1"]),
    ("megabytes", &["0x40", "1_024"]),
    ("whitespace", &["'exact'", "'strict'", "'free-end'", "'line-ends'", "'tokens'"]),
];

fn own_keys(problem: Problem) -> KeyValues {
    match problem {
        Minesweeper => &[
            ("min-size", &["1", "2", "5"]),
            ("max-size", &["5", "40", "'auto'"]),
            ("mine", &["'*'", "'#'", "'9'", "'.'"]),
            ("safe", &["'.'", "'0'", "'\"'"]),
            ("max-rows", &["2", "7"]),
            ("max-columns", &["6", "150"]),
        ],
        Parity => &[
            ("min-size", &["1", "3"]),
            ("max-size", &["4", "20"]),
            ("even", LINES),
            ("corrupt", LINES),
            ("change", &["'{row} {column}'", "'({column}, {row}) {case}'", "'yes'"]),
        ],
        Sudoku => &[
            ("box", &["'2x2'", "'2x3'", "'3x2'", "'3x3'", "'2x5'"]),
            ("symbols", &["'1-9'", "'a-f'", "'0-3'", "'1-10'", "'0-11'", "'1-9A'"]),
            ("blank", &["'0'", "'.'", "'-'", "'#'"]),
            ("rows", &["'spaced'", "'packed'", "'one-line'"]),
            ("promise", &["'unique'", "'solvable'", "'nothing'", "'last-blanks'"]),
            ("unique", LINES),
            ("several", LINES),
            ("none", LINES),
            ("none", LINES),
            ("clash", LINES),
            ("takes-any-solution", TRUTHS),
            ("slow-cases", TRUTHS),
        ],
    }
}

/// Returns a judge description with random keys. The keys may contradict each other, so the
/// description may be invalid.
fn random_description(problem: Problem, random: &mut Random) -> String {
    let mut lines = Vec::new();
    for &(key, values) in SHARED_KEYS.iter().chain(own_keys(problem)) {
        if random.chance(40) && !lines.iter().any(|line: &String| line.starts_with(key)) {
            lines.push(format!("{key} = {}\n", values[random.below(values.len())]));
        }
    }
    let judges = problem.judges();
    if random.chance(70) {
        lines.push(format!("base = '{}' # A comment.\n", judges[random.below(judges.len())].0));
    }
    random.shuffle(&mut lines);
    lines.concat()
}

fn assert_printed_as_it_is_parsed<Dialect: Copy + Debug + PartialEq>(
    judges: &Judges<Dialect>,
    choice: JudgeChoice,
) {
    let judge = judges.choose(Some(choice)).unwrap();
    let writer = &mut Writer::in_memory(Vec::new());
    judges.print(&judge, writer).unwrap();
    assert_eq!(judges.parse(str::from_utf8(writer.held()).unwrap()), Ok(judge));
}

fn assert_round_trip(problem: Problem, choice: JudgeChoice) {
    match problem {
        Minesweeper => assert_printed_as_it_is_parsed(&minesweeper::JUDGES, choice),
        Sudoku => assert_printed_as_it_is_parsed(&sudoku::JUDGES, choice),
        Parity => assert_printed_as_it_is_parsed(&parity::JUDGES, choice),
    }
}

#[test]
fn the_printed_description_of_a_built_in_judge_is_that_judge() {
    for problem in PROBLEMS {
        for (name, _) in problem.judges() {
            assert_round_trip(problem, JudgeChoice::Name(name));
        }
    }
}

#[test]
fn every_job_works_under_a_random_description() {
    let drawn = Cell::new(0);
    let tried = Cell::new(0);
    for_all(600, select(&PROBLEMS), |problem, random| {
        drawn.update(|count| count + 1);
        let text = &random_description(problem, random);
        let settings = &mut described(text);
        let most_cases =
            match problem.with(settings, |problem| Ok(problem.statement().limits.max_cases)) {
                Ok(most_cases) => most_cases,
                Err(refusal) => {
                    assert!(refusal.cause == Cause::Usage && refusal.position().line > 0, "{text}");
                    return;
                }
            };
        tried.update(|count| count + 1);
        assert_round_trip(problem, JudgeChoice::Description(text));

        let cases = Some(most_cases.min(4));
        settings.recipe =
            Recipe { suite: Some(Suite::Quick), seed: random.bits(), cases, ..Recipe::default() };
        settings.run.limit = Some(3);
        let input = &generated(problem, settings);
        assert_eq!(validate(problem, input, settings), Ok(()), "{text}{input}");
        let Transcript { output, result, .. } = &run(problem, input, settings);
        assert_eq!(result, &Ok(()), "{text}{input}");
        let slowly = run_source(problem, &mut splits::bytewise(input.as_bytes()), settings);
        assert_eq!(&slowly.output, output, "{text}{input}");

        let with_answer = problem.with(settings, |problem| {
            let [mut input, mut output, mut answer] = [input, output, output].map(String::as_bytes);
            problem.judge_output(Leniency::default(), &mut input, &mut output, Some(&mut answer))
        });
        assert_eq!(with_answer, Ok(()), "{text}{input}");
        let crlf = &output.replace('\n', "\r\n");
        assert_eq!(
            check_under(Some(Whitespace::Strict), problem, settings, [input, crlf]),
            Ok(()),
            "{text}{input}"
        );
        let mut spoilt = output.clone();
        spoilt.insert(spoilt.floor_char_boundary(random.between(0, output.len())), '@');
        assert_eq!(
            cause(check(problem, settings, input, &spoilt)),
            Some(Cause::WrongAnswer),
            "{text}{spoilt}"
        );
    });
    assert!(2 * tried.get() > drawn.get(), "only {} descriptions were valid", tried.get());
}

#[test]
fn titles_stand_around_the_bare_answers_on_any_number_of_threads() {
    let frame = "title = 'No. {case}: '\nbetween = \"--\\n\"\nafter = \"\\n\"\n";
    for (problem, base) in
        [(Minesweeper, "boj4108"), (Parity, "poj2260"), (Sudoku, "uva989"), (Sudoku, "poj3074")]
    {
        let text = format!("base = '{base}'\ncases = 'end-of-file'\n{frame}");
        let bare = format!("base = '{base}'\ncases = 'one'\n");
        let mut input = String::new();
        let mut answers = Vec::new();
        for case in 1..=120 {
            let recipe = Recipe { suite: Some(Suite::Ordinary), seed: case, ..Recipe::default() };
            let one = generated(problem, &Settings { recipe, ..described(&bare) });
            answers.push(format!("No. {case}: {}\n", run(problem, &one, &described(&bare)).output));
            input += &one;
        }
        for threads in [1, 3] {
            let settings = &mut described(&text);
            settings.run.threads = threads;
            assert_eq!(run(problem, &input, settings), clean(answers.join("--\n")), "{base}");
        }
    }
}

#[test]
fn a_sudoku_judge_may_have_a_line_for_every_verdict() {
    let text = "base = 'poj3074'\npromise = 'nothing'\nunique = 'U'\nseveral = 'S'\nnone = 'N'\n";
    let wrong_given = PUZZLE.replacen('.', "4", 1);
    let input = format!("{PUZZLE}\n{:.<81}\n{wrong_given}\n{:.<81}\nend\n", "", "11");
    assert_eq!(run(Sudoku, &input, &described(text)).output, "U\nS\nN\nN\n");
    let with_clash = format!("{text}clash = 'C'");
    assert_eq!(run(Sudoku, &input, &described(&with_clash)), clean("U\nS\nN\nC\n"));
}

#[test]
fn a_wrong_answer_is_placed_by_its_case_and_cell_whatever_the_titles() {
    let message = |problem, text, input: &str, output: &str| {
        check(problem, &described(text), input, output).unwrap_err().message().to_owned()
    };
    let fields = "1 2\n*.\n2 2\n..\n.*\n0 0\n";
    let says = message(Minesweeper, "base = 'boj4108'", fields, "*1\n11\n2*\n");
    assert!(says.starts_with("case 2, row 2, column 1: expected '1*'"), "{says}");
    let titled = "base = 'boj4108'\ntitle = '#{case} '";
    let says = message(Minesweeper, titled, fields, "#1 *1\n#2 12\n1*\n");
    assert!(says.starts_with("case 2, row 1, column 2:"), "{says}");
    let says = message(Minesweeper, titled, fields, "#1 *1\n#3 11\n1*\n");
    assert!(says.starts_with("case 2: expected '#2 11'"), "{says}");

    let any = "box = '2x2'\nrows = 'one-line'\npromise = 'solvable'\ntakes-any-solution = true\ntitle = '{case}: '";
    let empty = "1\n0000000000000000\n";
    assert_eq!(check(Sudoku, &described(any), empty, "1: 4321214334121234\n"), Ok(()));
    let says = message(Sudoku, any, empty, "1: 4321214434121234\n");
    assert!(
        says.starts_with("case 1, row 2, column 4: the digit repeats row 2, column 3"),
        "{says}"
    );
}

#[test]
fn blanks_in_a_text_of_the_judge_count_as_the_whitespace_rule_says() {
    use Whitespace::*;
    let settings = &described("even = '  a  b '\nafter = 'end'");
    let first_to_accept = |output| {
        let accepts =
            |&rule: &_| check_under(Some(rule), Parity, settings, ["1\n0\n0\n", output]).is_ok();
        [Exact, Strict, FreeEnd, LineEnds, Tokens].into_iter().find(accepts)
    };
    assert_eq!(first_to_accept("  a  b \nend"), Some(Exact));
    assert_eq!(first_to_accept("  a  b \nend\n"), Some(Strict));
    assert_eq!(first_to_accept("  a  b \nend\n\n"), Some(FreeEnd));
    assert_eq!(first_to_accept("  a  b\nend"), Some(LineEnds));
    assert_eq!(first_to_accept("  a b \nend"), Some(Tokens));
    assert_eq!(first_to_accept("a  b \nend"), Some(Tokens));
    assert_eq!(first_to_accept("  ab \nend"), None);
    assert_eq!(first_to_accept("  a  b \n"), None);
}

#[test]
fn an_input_that_ends_in_another_way_than_described_is_refused() {
    for (problem, cases, input, line, says) in [
        (Parity, "counted", "2\n1\n0\n", 4, "case 2 of the 2 announced"),
        (Parity, "counted", "2\n1\n0\n0\n", 4, "has no terminator"),
        (Parity, "counted", "2\n1 0\n0 1\n", 2, "expected the size of a matrix"),
        (Parity, "end-of-file", "1\n0\n0\n1\n1\n", 3, "has no terminator"),
        (Minesweeper, "counted", "2\n1 1\n*\n0 0\n", 4, "has no terminator"),
        (Minesweeper, "counted", "1\n1 1\n*\n.\n", 4, "more follow"),
        (Minesweeper, "one", "0 0\n", 1, "exactly one case"),
    ] {
        let failure =
            run(problem, input, &described(&format!("cases = '{cases}'"))).result.unwrap_err();
        assert!(failure.position().line == line && failure.message().contains(says), "{failure:?}");
    }
}

#[test]
fn no_output_is_right_for_a_puzzle_that_gets_no_answer() {
    let input = "1\n1 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n";
    assert_eq!(
        cause(check(Sudoku, &described("box = '2x2'"), input, "")),
        Some(Cause::InvalidInput)
    );
    assert_eq!(check(Sudoku, &described("base = 'original'\nbox = '2x2'"), input, ""), Ok(()));
}

#[test]
fn a_setters_answer_in_another_script_may_be_saved_in_any_form() {
    let right = "第1组：OK\n";
    for answer in
        [format!("\u{feff}{right}").into_bytes(), utf16("第1组：OK\r\n", u16::to_le_bytes)]
    {
        let judged = Parity.with(&described("title = '第{case}组：'"), |parity| {
            let [mut input, mut output] = ["1\n0\n0\n", right].map(str::as_bytes);
            parity.judge_output(Leniency::default(), &mut input, &mut output, Some(&mut &*answer))
        });
        assert_eq!(judged, Ok(()));
    }
}

#[test]
fn flags_win_over_a_description() {
    let text = "min-size = 4\nmax-rows = 5\nmax-columns = 6\nmax-cases = 1\nmine = '#'";
    let mut settings = described(text);
    settings.setup.mine = Some('x');
    settings.limits = GivenLimits { max_size: Some(2), max_cases: Some(2), ..GivenLimits::NONE };
    settings.recipe.density = Some(100);
    assert_eq!(generated(Minesweeper, &settings), "2 2\nxx\nxx\n2 2\nxx\nxx\n0 0\n");
}

#[test]
fn a_mistake_in_a_description_is_named_with_its_line() {
    let long_text = format!("\ntitle = '{}'", "é".repeat(101));
    let long_file = "#\n".repeat(40_000);
    let deep = format!("\ntitle = {}", "[".repeat(60_000));
    for (problem, text, line, says) in [
        (Parity, "cases = 'one'\ntitel = 'x'", 2, "did you mean 'title'?"),
        (Parity, "\nmine = '#'", 2, "no key 'mine'"),
        (Parity, "\nbase = 'poj2206'", 2, "did you mean 'poj2260'?"),
        (Parity, "\ncases = 'many'", 2, r#""terminator" or "end-of-file", found the text 'many'"#),
        (Parity, "\ncases = one", 2, "not valid TOML"),
        (Parity, "\ntitle = \"x\n", 2, "not valid TOML"),
        (Parity, "\ntitle\n", 2, "not valid TOML"),
        (Parity, "\ntitle =\n", 2, "not valid TOML"),
        (Parity, "even = 'a'\neven = 'b'", 2, "already set on line 1"),
        (Parity, "\n[judge]\neven = 'a'", 2, "no tables or arrays"),
        (Parity, "\njudge.even = 'a'", 2, "no tables or arrays"),
        (Parity, &deep, 2, "no tables or arrays"),
        (Parity, "\neven = \"a\\n\"", 2, "one line"),
        (Parity, "\neven = ''", 2, "some words"),
        (Parity, "\ntitle = \"\\u001b[2J\"", 2, "control character"),
        (Parity, &long_text, 2, "limit of 200 bytes"),
        (Parity, &long_file, 32_769, "limit of 64 KiB"),
        (Parity, "max-size = 3\nmin-size = 5", 1, "less than min-size"),
        (Parity, "\nmax-size = 0", 2, "from 1 to"),
        (Parity, "\nmax-cases = 99999999999999999999", 2, "64 bits"),
        (Parity, "\nseconds = nan", 2, "0.001"),
        (Minesweeper, "\nmine = '.'", 2, "are both '.'"),
        (Minesweeper, "\nmine = '1'", 2, "the counts 0 to 8"),
        (Minesweeper, "\nsafe = 'ab'", 2, "one visible"),
        (Minesweeper, "max-rows = 2\nmin-size = 3", 2, "max-rows is less"),
        (Sudoku, "\nbox = '1x9'", 2, "at least 2"),
        (Sudoku, "box = '2x2'\nsymbols = 'A-P'", 2, "16 symbols"),
        (Sudoku, "\nsymbols = '0-F'", 2, "'0' cannot be the blank"),
        (Sudoku, "\npromise = 'nothing'", 2, "the key none"),
        (Sudoku, "\nmax-size = 2", 2, "the key box"),
        (Sudoku, "\nmax-size = 4", 2, "the key box"),
        (Sudoku, "base = 'hdu4069'\nbox = '2x2'", 2, "always 9×9"),
        (Sudoku, "\nslow-cases = 'yes'", 2, "true or false"),
    ] {
        let Transcript { output, result, .. } = run(problem, "", &described(text));
        let failure = result.unwrap_err();
        assert_eq!((&*output, failure.cause), ("", Cause::Usage));
        assert!(failure.position().line == line && failure.message().contains(says), "{failure:?}");
    }
}
