//! Exit statuses, streams and files.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

const LEAPERS: &str = env!("CARGO_BIN_EXE_leapers");

fn start(folder: &Path, line: &str) -> Child {
    let mut command = Command::new(LEAPERS);
    command.args(line.split(' ')).current_dir(folder).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The status, standard output and standard error.
fn run_in(folder: &Path, line: &str) -> (i32, String, String) {
    let output = start(folder, line).wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(line: &str) -> (i32, String, String) {
    run_in(Path::new("."), line)
}

#[test]
fn unreachable_is_an_answer_with_its_reason_apart() {
    for (command, answer) in [("distance", "-1\n"), ("route", "-1\n"), ("count", "0\n")] {
        let (status, out, reason) = run(&format!("{command} 1,1 2,2 --board 3"));
        assert!(status == 0 && out == answer && reason.contains("edges"), "{command}");
        let json: serde_json::Value =
            run(&format!("{command} 1,1 2,2 --board 3 --json")).1.parse().unwrap();
        assert!(json["distance"].is_null() && json["reason"].is_string());
    }
}

#[test]
fn bad_input_has_status_2_and_one_line_that_names_it() {
    let cases = [
        ("distance 1,1 9,1 --board 8", "9,1 is off the board"),
        ("distance a1 i1", "i1 is off the board"),
        ("distance a1 1,1", "--board"),
        ("distance 0,0 1.5,1", "TO: '1.5' is a fraction"),
        ("distance 0,0 1e999999999,1", "limit"),
        ("distance 1,1 1e19,1 --board quadrant", "10^18"),
        ("distance a1 h8 --piece unicorn", "unknown piece"),
        ("distance a1 h8 --board 0", "--board: a side"),
        ("distance a1 h8 --board round", "'round' is not a board"),
        ("distance a1 h8 --board 8,8", "8x5"),
        ("distance a1 h8 --block h8", "target h8 is blocked"),
        ("distance 1,1 2,3 --board 1e9 --method search", "would fit"),
        ("distance a1 h8 --method gaussian", "plane"),
        ("explain a1 h8", "8x8, so give --board plane"),
        ("route 0,0 1000,1000 --draw", "too big to draw"),
        ("map 0,0", "--window or --moves"),
        ("map 0,0 --window 1e9", "would fit"),
        ("map 0,0 --window 7000 --format png", "would fit"),
        ("map 0,0 --window 5 --format histogram", "no window"),
        ("map a1 --output map.jpg", "--format"),
        ("survey --board plane", "bounded"),
    ];
    for (line, cause) in cases {
        let (status, out, message) = run(line);
        assert!(status == 2 && out.is_empty() && message.lines().count() == 1, "{line}: {message}");
        assert!(message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn failing_to_read_or_write_has_status_1() {
    for line in [
        "batch missing.csv",
        "distance a1 h8 --board missing.txt",
        "map a1 --output missing/map.csv",
    ] {
        let (status, _, message) = run(line);
        assert!(status == 1 && message.contains("missing"), "{line}: {message}");
    }
}

#[test]
fn json_numbers_are_exact() {
    let out = run("route 0,0 -2e30,1e30 --json").1;
    let far = format!("1{}", "0".repeat(30));
    assert_eq!(
        out.trim(),
        format!(
            r#"{{"distance":{far},"start":[0,0],"runs":[{{"repeat":{far},"moves":[[-2,1]]}}],"piece":[1,2],"board":"plane"}}"#
        )
    );
}

#[test]
fn a_closed_pipe_ends_an_endless_route_quietly() {
    let mut child = start(Path::new("."), "route 1,1 3,1e18 --board 3xinf");
    let first: Vec<_> =
        BufReader::new(child.stdout.take().unwrap()).lines().take(2).map(Result::unwrap).collect();
    let output = child.wait_with_output().unwrap();
    assert!(first == ["1,1", "2,3"] && output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    for (line, header) in [("batch --columns from,to", ""), ("batch", "from to\n")] {
        let mut child = start(Path::new("."), line);
        let (mut input, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        input.write_all(header.as_bytes()).unwrap();
        for (query, answer) in [("a1 h8\n", "6"), ("0,0 1,0\r", "3"), ("\n4,5 1,1\n", "3")] {
            input.write_all(query.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn one_note_names_what_a_table_passed_over_and_what_was_used() {
    let scratch = tempfile::tempdir().unwrap();
    let note = |table: &str, options: &str| {
        fs::write(scratch.path().join("table"), table).unwrap();
        run_in(scratch.path(), &format!("batch table{options}")).2
    };
    assert_eq!(note("x,y\n1,2\n", ""), "");
    assert_eq!(
        note("Week 3\nid,to,name\n1,h8,Ada\n# end\n", ""),
        "note: passed over line 1 ('Week 3'), line 4 ('# end'), the columns 'id', 'name'; \
         used the piece knight, the board 8x8 and the start 1,1\n"
    );
    assert_eq!(
        note("x,y\n0,1,2\n1,3,4\n", " --piece gnu --from 5,5"),
        "note: passed over the column 'row names'; \
         used the piece gnu, the board plane and the start 5,5\n"
    );
    assert!(note("0,1\n5,5\n", " --columns x,y").contains("a data frame's header"));
}

#[test]
fn an_output_file_is_replaced_whole_or_left_alone() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for (name, text) in
        [("good.csv", "x,y\n1,2\n"), ("bad.csv", "x,y\n1,2\n3,?\n"), ("out", "precious")]
    {
        fs::write(folder.join(name), text).unwrap();
    }
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    assert_eq!(
        (run_in(folder, "batch bad.csv --output out").0, read("out")),
        (2, "precious".into())
    );
    assert_eq!(run_in(folder, "batch bad.csv --output new").0, 2);
    assert_eq!(
        (run_in(folder, "batch good.csv --output ./good.csv").0, read("good.csv")),
        (2, "x,y\n1,2\n".into())
    );
    assert_eq!((run_in(folder, "batch good.csv --output out").0, read("out")), (0, "1\n".into()));
    assert_eq!(folder.read_dir().unwrap().count(), 3);
}

#[test]
fn a_file_name_stays_text_in_a_spreadsheet() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("=1+1,.txt"), ".\n").unwrap();
    let out = run_in(scratch.path(), "survey --board =1+1,.txt --format csv").1;
    assert_eq!(out.lines().nth(1), Some("1,2,\"./=1+1,.txt\",1,,0,1,1,1,1"));
}

#[test]
fn a_map_as_csv_tells_hidden_from_unreachable() {
    assert_eq!(
        run("map 0,0 --base 0 --board 3 --block 2,2 --parity even --format csv").1,
        "0,,2\n,-1,\n2,,-1\n"
    );
}

#[test]
fn colour_follows_the_environment() {
    let has_colour = |variables: &[(&str, &str)]| {
        let output = Command::new(LEAPERS)
            .args(["map", "a1"])
            .env_clear()
            .envs(variables.iter().copied())
            .output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[]) && !has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn completions_know_the_commands() {
    assert!(run("completions bash").1.contains("survey"));
}
