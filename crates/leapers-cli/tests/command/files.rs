//! Grids and tables together, and what is said of them on standard error.

use std::fs::{self, File};
use std::process::Command;

const FILES: [(&str, &str); 15] = [
    ("numbered.csv", "0,1\n1,2\n"),
    ("zero.txt", "# A long remark on how this file was made, with base=0\nS..\n..E\n"),
    ("rooms.txt", "A..\n..B\n"),
    ("late.csv", "from,to\na1,c2\nA,B\n"),
    ("frame.txt", "x y\n4 3 4\n9 5 5\n"),
    ("zebra.txt", "Zebra, wrap: xy\n....\n....\n....\n"),
    ("maze.txt", "S.X.\n..X.\nX...\n...E\n"),
    ("door.txt", "# ###\n#   #\n##  #\n"),
    ("titled.txt", "The yard\n...\n.#.\n"),
    ("lake.map", "type octile\nheight 3\nwidth 4\nmap\n.W..\n....\n....\n"),
    (
        "lake.scen",
        "version 1\n0\tlake.map\t4\t3\t0\t0\t2\t1\t2.4\n0\tlake.map\t4\t3\t1\t0\t2\t1\t1\n1\tlake.map\t4\t3\t0\t0\t3\t1\t3.4\n",
    ),
    ("other.scen", "version 1\n0\tlake.map\t9\t9\t0\t0\t2\t1\t2.4\n"),
    ("letters.csv", "from,to\nS,E\nE,a3\n"),
    ("clean.csv", "x,y\n\n1,2\n\n"),
    ("untidy.csv", "Trips\n,x,y,note\n0,1,2,ok\n,,,\n# end\n"),
];

/// The status, standard output and standard error, with `maze.txt` on standard input.
fn run(line: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in FILES {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_leapers"));
    command.stdin(File::open(folder.path().join("maze.txt")).unwrap());
    let output = command.args(line.split(' ')).current_dir(&folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn clean_files_are_answered_without_a_remark() {
    for (line, answer) in [
        ("distance S E --board maze.txt", "2\n"),
        ("distance S E --board - --piece wazir", "6\n"),
        ("count S E --board maze.txt", "1\n"),
        ("distance 2,1 4,3 --board door.txt --wall # --piece wazir", "4\n"),
        ("batch letters.csv --board - --piece wazir", "6\n5\n"),
        ("batch clean.csv", "1\n"),
        ("batch late.csv --board rooms.txt --wall #", "1\n1\n"),
    ] {
        assert_eq!(run(line), (0, answer.into(), String::new()), "{line}");
    }
}

#[test]
fn what_is_passed_over_is_named_once() {
    let notes = "note: passed over line 1 ('Trips'), line 4 (',,,'), line 5 ('# end'), \
                 the columns 1 (unnamed), 'note'; \
                 used the piece knight, the board plane and the start 0,0\n";
    assert_eq!(run("batch untidy.csv"), (0, "1\n".into(), notes.into()));
    let note = "note: titled.txt: passed over line 1 ('The yard'); used the piece knight, the board 3x2 and the start 1,1\n";
    assert_eq!(run("distance 1,1 3,2 --board titled.txt"), (0, "1\n".into(), note.into()));
}

#[test]
fn what_is_assumed_is_told() {
    for (line, answer, note) in [
        ("distance 0,0 2,1 --board zero.txt --base 0", "1\n", "passed over line 1"),
        ("batch numbered.csv --columns x,y", "3\n1\n", "a data frame's header"),
        ("batch frame.txt", "3\n4\n", "the column 'row names'"),
    ] {
        let (status, out, notes) = run(line);
        assert!(status == 0 && out.starts_with(answer) && notes.contains(note), "{line}: {notes}");
    }
}

#[test]
fn a_scenario_needs_only_its_map() {
    let (status, out, errors) = run("batch lake.scen --board lake.map --keep-going");
    assert_eq!((status, out.as_str(), errors.lines().count()), (2, "1\n\n2\n", 1), "{errors}");
    assert!(errors.contains("line 3") && errors.contains("the start 1,0 is blocked"), "{errors}");
}

#[test]
fn a_doubtful_board_is_refused_with_the_cause() {
    for (line, cause) in [
        ("batch other.scen --board lake.map", "the grid is 4x3, not 9x9"),
        ("batch lake.scen --board lake.map --base 1", "counts from 0"),
        ("batch --board -", "give the table as a file"),
        ("distance 1,1 3,2 --board rooms.txt", "line 1: column 1 is 'A'"),
        ("distance 1,1 2,1 --board zero.txt", "give --base"),
        ("distance S Q --board maze.txt", "no free square marked 'Q'"),
        ("distance S E", "'S' is not a square"),
        ("distance a1 3,2 --board lake.map", "write all squares one way"),
        ("distance a1 b3 --board 8 --wall #", "--wall"),
        ("distance a1 b3 --board 8/8/8/3k4/8/8/4P3/4K3", "FEN"),
    ] {
        let (status, out, message) = run(line);
        assert!(status == 2 && out.is_empty() && message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn a_default_does_not_stand_in_for_a_grids_title() {
    for (options, missing) in [("", "--piece"), (" --piece zebra", "--wrap")] {
        let (status, _, message) = run(&format!("distance 1,1 3,1 --board zebra.txt{options}"));
        assert!(status == 2 && message.contains(missing), "{message}");
    }
    assert_eq!(run("distance 1,1 3,1 --board zebra.txt --piece zebra --wrap xy").1, "1\n");
}
