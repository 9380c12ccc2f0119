//! The options of `map` and `route` that draw.

use std::fs;
use std::process::Command;

/// The status, what was printed on either stream, and the file `out.*` afterwards.
fn draw(line: &str) -> (i32, String, Vec<u8>) {
    let scratch = tempfile::tempdir().unwrap();
    let name = line.split(' ').find(|word| word.starts_with("out.")).unwrap_or("out");
    fs::write(scratch.path().join(name), "old").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_leapers"));
    command.args(line.split(' ')).current_dir(&scratch).env_remove("CLICOLOR_FORCE");
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed, fs::read(scratch.path().join(name)).unwrap())
}

fn svg(line: &str) -> String {
    String::from_utf8(draw(&format!("{line} -o out.svg")).2).unwrap()
}

#[test]
fn with_no_route_the_old_picture_gives_way_to_one_that_says_so() {
    let (status, printed, png) = draw("route a1 b1 --piece camel -o out.png");
    assert!(status == 0 && printed.starts_with("-1\nunreachable") && png.starts_with(b"\x89PNG"));
    let picture = svg("route a1 b1 --piece camel");
    assert!([": no route<", ">start<", ">target<"].iter().all(|words| picture.contains(words)));
}

#[test]
fn a_puzzle_is_drawn_without_its_answer() {
    let drawing = "2 | . # E\n1 | S . .\n  +------\n    a b c\n";
    assert_eq!(draw("route a1 c2 --board 3x2 --block b2 --unsolved --draw").1, drawing);
    assert!(svg("route a1 h8 --unsolved").contains("<title>The knight from a1 to h8 on 8 × 8<"));
}

#[test]
fn size_and_title_reach_the_picture() {
    for command in ["map a1", "route a1 h8"] {
        let png = draw(&format!("{command} --size 640x480 -o out.png")).2;
        assert_eq!(png[16..24], [640u32, 480].map(u32::to_be_bytes).concat());
        assert!(svg(&format!("{command} --title a<b")).contains("<title>a&lt;b</title>"));
    }
}

#[test]
fn a_refusal_names_the_option_at_fault() {
    for (line, cause) in [
        ("route a1 h8 --title T", "--draw or --output"),
        ("route a1 h8 --unsolved", "--draw or --output"),
        ("route a1 h8 --draw --size 400", "PNG or SVG"),
        ("map a1 --title T -o out.csv", "--title"),
        ("map a1 --format histogram --size 400", "for a picture"),
        ("map 0,0 --format histogram", "needs --moves"),
        ("map a1 --pice camel", "'--pice'"),
        ("distance --jsno a1 h8", "'--jsno'"),
        ("map a1 --size 3 -o out.png", "--size: a picture has at least"),
        ("map a1 --size 1e9 -o out.png", "--size: a picture has at most"),
    ] {
        let (status, printed, file) = draw(line);
        assert!(status == 2 && printed.contains(cause) && file == b"old", "{line}: {printed}");
    }
}

#[test]
fn a_map_takes_several_starts_among_its_options() {
    let printed = draw("map -1,0 --piece wazir 2,0 -4,0 --window 0 --format csv").1;
    assert_eq!(printed, "0,1,1,0,1,1,0\n");
    assert_eq!(
        draw("map 1,1 5,1 --board 5x1 --piece king --format histogram").1,
        "0 2\n1 2\n2 1\n"
    );
    assert!(svg("map a1 h8").contains("from the nearest of a1 and h8"));
}
