//! Any piece on any board, through each command.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// The status and standard output, given standard input. Arguments are split at blanks, and `_`
/// stands for a blank inside one.
fn run(line: &str, input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_leapers"));
    command.args(line.split(' ').map(|argument| argument.replace('_', " ")));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn answer(line: &str) -> String {
    let (status, out) = run(line, "");
    assert_eq!(status, 0, "{line}");
    out
}

#[test]
fn check_accepts_whatever_route_prints() {
    let short = [
        "a1 h8",
        "a1 a1",
        "a1 b1 --piece camel",
        "e1 e8 --piece horse --block e2_d4",
        "1,1 8,8 --board 8 --wrap xy --piece NN --block 2,3",
        "a1 z30 --board 40 --piece 5,8",
        "0,0 3e30,3e30 --piece 1e30,2e30",
        "0,0 1e18,0 --piece rook --block 5,0",
    ];
    let long =
        ["0,0 1e18,7 --piece 0,5+3,4", "0,0 1e100,1 --piece gnu", "1,1 3,1e18 --board 3xinf"];
    let forms = short.iter().map(|question| (question, ""));
    for (question, form) in
        forms.chain(short.iter().chain(&long).map(|question| (question, " --compact")))
    {
        let route = answer(&format!("route {question}{form}"));
        assert_eq!(
            run(&format!("check {question}"), &route),
            (0, "shortest\n".into()),
            "{question}"
        );
    }
}

#[test]
fn check_names_the_first_move_at_fault() {
    let expected =
        "illegal\nthe move from b3 to d4 lands on a blocked square\nfirst at fault: move 2\n";
    assert_eq!(run("check a1 e6 --block d4", "a1 b3 d4 e6"), (3, expected.into()));
    let (status, out) = run("check a1 c2 --json", "a1\nb3\nd4\nc2\n");
    let object: Value = out.parse().unwrap();
    assert_eq!((status, &object["verdict"], &object["move"]), (3, &json!("longer"), &json!(1)));
    assert_eq!(run("check a1 e6 --block d4", "1 x (1,2) (2,1) (1,2)"), (3, expected.into()));
    let (status, out) = run("check a1 c2", "NO");
    assert!(status == 3 && out.starts_with("unreadable\nline 1: 'NO' is not a square"), "{out}");
    let (status, out) = run("check a1 c2", &answer("route a1 c2 --json"));
    assert!(status == 3 && out.starts_with("unreadable\nline 1: this is JSON"), "{out}");
}

#[test]
fn infinitely_many_routes_are_an_answer() {
    let question = "count 1,1 4,6 --piece nightrider --board quadrant";
    assert_eq!(answer(question), "inf\n");
    assert!(answer(&format!("{question} --json")).starts_with(r#"{"distance":3,"routes":"inf""#));
}

#[test]
fn all_routes_are_as_many_as_the_count() {
    let all = answer("route a1 h8 --all");
    assert_eq!(all.lines().collect::<std::collections::BTreeSet<_>>().len(), 108);
    for route in all.lines().step_by(9) {
        assert_eq!(run("check a1 h8", route).1, "shortest\n", "{route}");
    }
    assert_eq!(answer("route a1 b1 --all --piece camel"), "-1\n");
    assert_eq!(answer("route 1,1 2,1 --all --board 2 --wrap x --piece wazir"), "1,1 2,1\n");
}

#[test]
fn a_listed_route_may_leave_machine_integers() {
    let route = answer("route 9223372036854775000,0 9223372036854776000,0 --piece wazir");
    let expected = (0..=1000u64).map(|step| format!("{},0", 9_223_372_036_854_775_000 + step));
    assert!(route.lines().eq(expected));
}

#[test]
fn json_shows_the_defaults() {
    for command in ["distance", "route", "count"] {
        let object: Value = answer(&format!("{command} a1 h8 --json")).parse().unwrap();
        assert_eq!((&object["piece"], &object["board"]), (&json!([1, 2]), &json!("8x8")));
        let object: Value =
            answer(&format!("{command} 0,0 1,0 --piece bishop --json")).parse().unwrap();
        assert_eq!((&object["piece"], &object["board"]), (&json!("bishop"), &json!("plane")));
    }
}

#[test]
fn a_survey_puts_new_columns_last() {
    let table = answer("survey --piece wazir --piece -1,1+W --board 1..2 --means --format csv");
    let expected = r#"a,b,board,components,reason,diameter,from_x,from_y,to_x,to_y,mobility,total_distance,mean_distance,piece
0,1,1x1,1,,0,1,1,1,1,0,0,,"0,1"
0,1,2x2,1,,2,1,1,2,2,2,16,1.3333333333333333,"0,1"
,,1x1,1,,0,1,1,1,1,0,0,,"1,1+W"
,,2x2,1,,1,1,1,2,2,3,12,1,"1,1+W"
"#;
    assert_eq!(table, expected);
}

#[test]
fn each_listed_piece_is_its_betza_text() {
    let list = answer("pieces");
    assert!(list.lines().count() > 50);
    for (name, betza) in list.lines().filter_map(|line| line.split_once(' ')) {
        assert_eq!(name.parse::<leapers::Moves>(), betza.parse(), "{name}");
    }
}

#[test]
fn the_help_of_explain_leaves_out_the_options_that_it_cannot_use() {
    let help = answer("explain --help");
    assert!(help.contains("--piece") && !help.contains("--wrap"), "{help}");
}
