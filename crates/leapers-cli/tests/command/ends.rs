//! Several starts, targets and blocked squares, and the grids that people bring.

use std::fs;
use std::process::Command;

const FILES: [(&str, &str); 14] = [
    ("goals.txt", "G..#....\n.#.#.##.\n.#...S#.\n.####.#G\n"),
    ("corners.txt", "S..#..\n..#...\n....#.\n.#.#.E\n"),
    ("blocks.txt", "2,0\n2,1\n2,2\n2,3\n4,5\n4,4\n4,3\n4,2\n"),
    ("bars.txt", "S|.|.|.|.\n#|#|#|.|.\n.|.|.|.|.\n.|#|#|#|#\n.|.|.|.|E\n"),
    ("blanks.txt", "#########\n#S  #   #\n# # # # #\n# #   #E#\n#########\n"),
    ("nested.json", "[[0,0,0,1,0,0],[1,1,0,1,0,1],[0,0,0,0,0,1],[0,1,1,1,0,0],[0,0,0,0,0,0]]"),
    ("sheet.csv", "Row,A,B,C,D,E,F\n1,,,#,,,\n2,#,,#,,#,\n3,,,,,#,\n4,,#,#,,,\n"),
    ("tree.txt", "STE\n###\n"),
    ("titled.txt", "Rook maze\nS..\n...\n.E.\n"),
    ("marks.txt", "0 = Wand\n110\n011\n"),
    ("narrow.csv", "0,1\n0,0\n0,0\n0,0\n"),
    ("lines.txt", "+--+--+\n|S   E|\n+--+--+\n"),
    ("trip.csv", "from,to\nS,E\n"),
    ("route.txt", "b2 c4 a3\n"),
];

/// The status, standard output and standard error. In `line`, `_` is a blank inside an argument.
fn run(line: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    FILES.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_leapers"));
    command.args(line.split(' ').map(|argument| argument.replace('_', " ")));
    let output = command.current_dir(&folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn answer(line: &str) -> String {
    let (status, out, errors) = run(line);
    assert_eq!(status, 0, "{line}: {errors}");
    out.trim_end().into()
}

#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (line, cause) in cases {
        let (status, out, message) = run(line);
        assert!(status == 2 && out.is_empty() && message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn mazes_are_read_as_they_are_drawn() {
    for (question, distance) in [
        ("S E --board bars.txt", "14"),
        ("S E --board bars.txt --wall #", "14"),
        ("S E --board blanks.txt", "12"),
        ("0,0 5,4 --base 0 --board nested.json", "9"),
        ("1,1 6,1 --board sheet.csv", "9"),
        ("S E --board tree.txt --block T", "-1"),
        ("S E --board titled.txt", "3"),
    ] {
        assert_eq!(answer(&format!("distance {question} --piece 4-way")), distance, "{question}");
    }
}

#[test]
fn a_maze_with_two_readings_names_the_option_that_settles_it() {
    assert_refused(&[
        ("distance S E --board tree.txt", "tree.txt: line 1: column 2 is 'T', which may be a wall"),
        ("batch trip.csv --board tree.txt --piece wazir", "name the walls with --wall"),
        ("distance S E --board titled.txt", "give --piece"),
        ("batch trip.csv --board titled.txt", "give --piece"),
        ("distance 3,1 1,2 --piece king --board marks.txt", "give --wall"),
        ("map 1,1 --board narrow.csv", "grid of 2x3, or the first row of one of 2x4"),
        ("distance S E --board lines.txt", "if each character is a square"),
        ("distance 1,1 2,2 --board blocks.txt", "give it as --block"),
    ]);
}

#[test]
fn the_new_questions_have_their_answers() {
    for (question, distance) in [
        ("S G --piece 4-way --board goals.txt", "7"),
        ("S E --piece 8-way-no-corners --board corners.txt", "9"),
        ("0,0 5,5 --board 6 --base 0 --piece 4-way --block blocks.txt", "16"),
        ("e2 a8:h8 --piece gold --block c4:f4", "6"),
        ("-1,-1:1,1 1e30,0_-9,0 --piece king", "8"),
    ] {
        assert_eq!(answer(&format!("distance {question}")), distance, "{question}");
    }
}

#[test]
fn the_distance_between_sets_is_the_least_between_their_squares() {
    let setting = "--piece gold --block c4:f4 --wrap x";
    let pairs = ["b6", "c6"].into_iter().flat_map(|from| ["a1", "e3", "h2"].map(|to| (from, to)));
    let distance = |(from, to)| answer(&format!("distance {from} {to} {setting}")).parse().unwrap();
    let least: u32 = pairs.map(distance).min().unwrap();
    assert_eq!(distance(("b6:c6", "a1_e3_h2")), least);
}

#[test]
fn every_form_of_answer_tells_the_two_ends() {
    let question = "a1_b2 h8_h5_d3";
    assert_eq!(answer(&format!("route {question}")), "b2\nd3");
    for command in ["distance", "route"] {
        let json = answer(&format!("{command} {question} --json"));
        assert!(json.ends_with(r#""board":"8x8","from":[2,2],"to":[4,3]}"#), "{json}");
    }
    assert_eq!(run(&format!("route {question} --compact")).2, "note: from 2,2 to 4,3\n");
    assert!(answer("distance a1 b2_c2 --piece rook --wrap x --json").ends_with("2]}"));
    assert!(
        answer("distance a1 a2_b1 --piece bishop --json").ends_with(r#""from":null,"to":null}"#)
    );
    assert!(answer(&format!("route {question} --draw")).contains("3 | . . . 1"));
    assert!(!answer("distance a1 b3 --json").contains("from"));
}

#[test]
fn check_accepts_a_shortest_route_between_any_two_ends() {
    assert_eq!(answer("check b2_h8 a3_g1 route.txt"), "shortest");
    assert!(run("check b2_b1 a3_g1 route.txt").1.starts_with("longer"));
}

#[test]
fn a_map_to_targets_follows_one_way_moves_backwards() {
    let setting = "--board 1x4 --piece shogi-pawn --format";
    assert_eq!(answer(&format!("map a2:a3 {setting} csv")), "-1\n0\n0\n1");
    assert_eq!(answer(&format!("map --to a2:a3 {setting} csv")), "1\n0\n0\n-1");
    assert_eq!(answer(&format!("map --to a2 a3 {setting} csv")), "1\n0\n0\n-1");
    assert_eq!(answer(&format!("map --to a3 {setting} histogram")), "0 1\n1 1\n2 1");
    assert!(answer("map G --board goals.txt --piece 4-way --format csv").starts_with("0,1,2,-1,6"));
}

#[test]
fn what_takes_one_square_says_so() {
    assert_refused(&[
        ("count a1 a8:h8", "TO is 8 squares, but count takes one start and one target"),
        ("route a1_b1 h8 --all", "FROM is 2 squares, but route --all takes one"),
        ("route S G --board goals.txt --unsolved --draw", "TO is 2 squares"),
        ("explain 0,0 1,1_2,2", "but explain takes one"),
        ("growth 0,0:1,1", "several squares"),
        ("batch trip.csv --from a1:a2", "--from: 'a1:a2' is several squares"),
    ]);
}

#[test]
fn a_faulty_set_of_squares_names_its_argument() {
    assert_refused(&[
        ("distance a1 _", "TO: no square is given"),
        ("map a1 --to h8", "put every square right after --to"),
        ("map --to a1:9", "--to: 'a1:9' is not a rectangle"),
        ("distance 0,0:1e9,1e9 1,1", "the starts: 1000000002000000001 squares are past the limit"),
        ("distance 0,0 1,1 --block 5,5:1e9,6", "the blocked squares: 1999999992 squares are past"),
        ("distance a1 c1:c2 --block c1:c7", "every square of the target c1:c2 is blocked"),
        ("distance a1 h8 --block goals.txt", "--block: goals.txt: line 1"),
        ("map 0,0 --board 6 --base 0 --block blocks.txt -o blocks.txt", "would replace the input"),
    ]);
}
