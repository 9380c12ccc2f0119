//! Numbers, squares, pieces, boards and grids as people write them.

use fastrand::Rng;
use leapers::big::{self, BigInt};
use leapers::notation::{
    Comma, OptionName, PassedOver, Place, check_prose, integer, integer_in, piece_range, places,
    shape_range, whole_float,
};
use leapers::{Board, Error, Grid, Piece, Setting, Shape};

use crate::oracle::*;

#[test]
fn numbers_are_read_exactly() {
    let cases = [
        ("+7", 7),
        ("-7", -7),
        (" 7.0 ", 7),
        ("7,0", 7),
        ("7.", 7),
        ("\u{2212}7", -7),
        ("007", 7),
        ("0.000", 0),
        ("-0", 0),
        ("1e9", 1_000_000_000),
        ("1.5e9", 1_500_000_000),
        ("1e+05", 100_000),
        ("700e-2", 7),
        ("0e999999999999", 0),
        ("1e18", 1_000_000_000_000_000_000),
        ("7.000000000000000000e+00", 7),
        ("1.23E+02", 123),
        ("1234.000", 1234),
        ("1,000,000", 1_000_000),
        ("1.000.000", 1_000_000),
        ("1 000", 1000),
        ("1'234", 1234),
        ("1,234.00", 1234),
        ("1.234,0", 1234),
        ("12,34,567", 1_234_567),
        ("9007199254740991.0", 9_007_199_254_740_991_i64),
        ("1.5e+07", 15_000_000),
        ("1.2345e+14", 123_450_000_000_000),
        ("1e+11", 100_000_000_000),
        ("1.5e18", 1_500_000_000_000_000_000),
    ];
    for (text, value) in cases {
        assert_eq!(integer(text), Ok(value.into()), "{text}");
    }
    assert_eq!(integer_in("12,345", Comma::Groups), Ok(12_345.into()));
    assert_eq!(integer("1e9999"), Ok(BigInt::from(10).pow(9999)));
}

#[test]
fn doubtful_numbers_are_refused_with_the_cause() {
    let cases = [
        ("fraction", &["1.5", "1e-1", "0,5", "1e-999999999999", "1,234.5"][..]),
        ("ambiguous", &["1.000", "1,000", "-12.345", "12,345"]),
        ("spreadsheet", &["1.23E+09", "1E+18", "1E+11", "1e+15", "1.5E+07", "1.23457e+07"]),
        (
            "from 2^53 up",
            &["9007199254740992.0", "1.000000000000000000e+17", "-1.234567890123456789e+18"],
        ),
        ("limit", &["1e10000", "1e999999999", "1e99999999999999999999"]),
        (
            "not a whole number",
            &[
                "", "-", ".", "e5", "1e", "1 2", "1,2,3", "0x10", "nan", "inf", "--1", "1,00,0",
                "\u{663}",
            ],
        ),
    ];
    for (cause, texts) in cases {
        for text in texts {
            assert!(integer(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
    assert!(integer_in("1,000", Comma::Groups).is_err());
}

#[test]
fn a_float_is_judged_as_its_text_is() {
    for value in [0.0, -7.0, 1.5, 1e15, 2f64.powi(53) - 1.0, 2f64.powi(53), -1e17, f64::NAN] {
        let text = integer(&format!("{value:.1}")).ok();
        assert_eq!(
            whole_float(value, f64::MANTISSA_DIGITS).ok().map(BigInt::from),
            text,
            "{value}"
        );
    }
    assert!(whole_float(f64::INFINITY, f64::MANTISSA_DIGITS).is_err());
}

#[test]
fn two_sides_are_not_one_grouped_number() {
    assert_eq!("10 000".parse(), Ok(rectangle(10_000, 10_000)));
    assert_eq!("1,000,000".parse(), Ok(rectangle(1_000_000, 1_000_000)));
    for text in ["100 100", "100,100", "8 8"] {
        assert!(text.parse::<Shape>().unwrap_err().to_string().contains("8x5"), "{text}");
    }
}

#[test]
fn chess_names_do_not_move() {
    let on = |text: &str, board: Board| text.parse::<Place>().unwrap().on(&board).unwrap();
    let grid = Board::from(Grid::from_fn(3, 5, |_, _| false).unwrap());
    assert_eq!(on("a1", Shape::PLANE.into()), big::square(1, 1));
    assert_eq!(on("a1", grid.clone()), big::square(1, 5));
    assert_eq!(on("C5", grid.clone().with_base(0).unwrap()), big::square(2, 0));
    assert_eq!(on("[ -3 , 1e2 ]", grid.clone()), big::square(-3, 100));
    assert_eq!(grid.name(&big::square(2, 1)).as_deref(), Some("b5"));
    assert_eq!(Board::from(Shape::PLANE).name(&big::square(1, i64::MAX)), None);
    assert!("a6".parse::<Place>().unwrap().on(&grid).is_err());
    assert!(
        ["a0", "ab", "1", "(1,2", "1,2,3", "a+1", "é1"]
            .iter()
            .all(|text| text.parse::<Place>().is_err())
    );
}

#[test]
fn ranges_list_their_members() {
    assert_eq!(
        piece_range("..1,2").unwrap(),
        [(0, 1), (0, 2), (1, 1), (1, 2)].map(|(a, b)| Piece::new(a, b).unwrap())
    );
    assert_eq!(
        shape_range("..2X3").unwrap(),
        [(1, 1), (1, 2), (1, 3), (2, 2), (2, 3)].map(|(w, h)| rectangle(w, h))
    );
    assert!(piece_range("..1e18,1e18").is_err() && shape_range("..quadrant").is_err());
}

#[test]
fn random_text_is_refused_or_reads_back_the_same() {
    let mut rng = Rng::with_seed(2);
    let tokens = [
        "0", "1", "23", "000", ",", ",", ".", "e", "+", "-", " ", "(", ")", "x", "inf", "#", "\n",
        "\"", ";", "é", "a",
    ];
    let mut read = 0;
    for _ in 0..100_000 {
        let text: String = (0..rng.usize(..9)).map(|_| rng.choice(tokens).unwrap()).collect();
        if let Ok(number) = integer(&text) {
            read += 1;
            let float = text.trim().parse::<f64>().ok().filter(|float| float.abs() < 1e15);
            assert!(float.is_none_or(|float| number == (float as i64).into()), "{text:?}");
        }
        if let Ok(shape) = text.parse::<Shape>() {
            assert_eq!(shape.to_string().parse(), Ok(shape));
        }
        if let Ok(Place::Numbers(square)) = text.parse() {
            assert_eq!(square.to_string().parse(), Ok(Place::Numbers(square)));
        }
        if let Ok(grid) = Grid::read(text.as_bytes()) {
            assert!(
                grid.shape()
                    .size()
                    .is_some_and(|(width, height)| width * height <= text.len() as i64)
            );
        }
    }
    assert!(read > 1000);
}

/// The option that a title of a table on the chessboard asks for, if none is given.
fn option_asked(title: &str) -> Option<OptionName> {
    assert_eq!(check_prose(title.as_bytes(), Shape::CHESS, |_| true), Ok(()));
    match check_prose(title.as_bytes(), Shape::CHESS, |_| false) {
        Err(Error::NeedsOption { option, .. }) => Some(option),
        other => other.map(|()| None).unwrap(),
    }
}

#[test]
fn a_title_that_names_a_piece_a_size_or_an_option_needs_that_option() {
    for (option, titles) in [
        (
            OptionName::Piece,
            &["Rook maze", "# ZEBRAS", "The shogi knight's trips", "piece=2,3"][..],
        ),
        (OptionName::Board, &["Trips on 10x10", "10 × 12", "On 3xinf", "Board: big"]),
        (OptionName::Wrap, &["wrap: xy", "# made with --wrap=x"]),
        (OptionName::Base, &["Base = 0"]),
    ] {
        titles.iter().for_each(|title| assert_eq!(option_asked(title), Some(option), "{title}"));
    }
}

#[test]
fn other_prose_is_not_interpreted() {
    let titles =
        ["Exported from S3", "Topology homework", "Figur: Dame", "Knights on 8x8", "Box 3x"];
    for title in titles.into_iter().chain(["Piece: knight", "wrap = none", "Keyboard: US"]) {
        assert_eq!(option_asked(title), None, "{title}");
    }
}

#[test]
fn a_note_names_the_first_lines_that_were_passed_over() {
    let mut passed = PassedOver::default();
    assert!(passed.is_empty());
    passed.other("the column 'id'");
    passed.line(1, b"Trips\n");
    assert_eq!(passed.to_string(), "passed over line 1 ('Trips'), the column 'id'");
    (2..100).for_each(|number| passed.line(number, b"#"));
    assert!(passed.to_string().ends_with("line 8 ('#'), 91 more, the column 'id'"));
}

/// Where a text's squares lie as targets, as numbers.
fn located(board: &Board, text: &str) -> Result<String, String> {
    let squares = places(text).and_then(|places| board.locate_all(&places, "target"));
    let squares = squares.map_err(|error| error.to_string())?;
    Ok(Vec::from_iter(squares.iter().map(ToString::to_string)).join(" "))
}

#[test]
fn a_rectangle_is_its_free_squares_from_any_two_corners() {
    let board = Board::from(Shape::CHESS).with_blocked_places(&places("b1:b7").unwrap()).unwrap();
    for text in ["a1:c2", "C1:a2", "3,2:1,1", "(1, 1):(3, 2)", "1, 1 : 3, 2", "a1:c1 a2 a1:c2"] {
        assert_eq!(located(&board, text).unwrap(), "1,1 3,1 1,2 3,2", "{text}");
    }
    assert_eq!(located(&board, "(8,8):(8,8) (1,1)").unwrap(), "8,8 1,1");
    assert_eq!(places("c1:c7").unwrap()[0].to_string(), "c1:c7");
}

#[test]
fn a_letter_is_every_square_that_holds_it() {
    let board =
        Board::from(Grid::read(&b"G.G\n.SG\n"[..]).unwrap()).with_blocked([(3, 2)]).unwrap();
    assert_eq!(located(&board, "G S").unwrap(), "1,1 3,1 2,2");
    let one = board.locate(&Place::Letter('G'), "target").unwrap_err().to_string();
    assert!(one.contains("G marks 3 squares"), "{one}");
}

#[test]
fn faulty_sets_of_squares_are_refused_with_their_role() {
    let board = Board::from(Shape::QUADRANT).with_blocked([(2, 1), (2, 2)]).unwrap();
    for (text, cause) in [
        ("", "no target is given"),
        ("a1 b1", "the target b1 is blocked"),
        ("b1:b2", "every square of the target b1:b2 is blocked"),
        ("0,0:2,2", "the targets: the corner 0,0 is off the board"),
        ("1,1:1e18,1e18", "the targets: 1000000000000000000000000000000000000 squares are past"),
        ("1,1:1000,1000 1,1:1000,1000", "the targets: 2000000 squares are past the limit"),
        ("a1:3,3", "not a rectangle"),
        ("a1:", "not a rectangle"),
    ] {
        assert!(located(&board, text).unwrap_err().contains(cause), "{text}");
    }
    for text in ["a1 b2", "a1:b2"] {
        assert!(text.parse::<Place>().unwrap_err().to_string().contains("several squares"));
    }
}

/// The blocked squares in a file.
fn block_file(text: &str) -> Result<String, String> {
    let mut setting = Setting::default();
    let read = setting.add_block_file(text.as_bytes(), "blocks").and_then(|()| setting.admit([]));
    read.map_err(|error| error.to_string())?;
    Ok(Vec::from_iter(setting.blocks.iter().map(ToString::to_string)).join(" "))
}

#[test]
fn a_file_of_blocks_reads_the_same_however_it_was_saved() {
    for text in [
        "2,0\n4,5\n",
        "2,0 4,5",
        "\u{feff}x,y\r\n2,0\r\n,\r\n4,5\r\n",
        "Fallen rocks\n\nX;Y\n2;0\n# more\n4;5\n",
        "2 0\n4\t5\n",
        "row,col\n0,2\n5,4\n",
        ",x,y\n0,2,0\n1,4,5\n",
        "# x y\n2.0e+00 0.0e+00\n4.0e+00 5.0e+00\n",
        "\"2\",\"0\"\n(4, 5),\n",
        "[[2, 0], [4, 5]]",
        "[\n  (2, 0),\n  (4, 5),\n]\n",
    ] {
        assert_eq!(block_file(text).as_deref(), Ok("2,0 4,5"), "{text:?}");
    }
    for (text, cause) in [
        ("2,0\n4,oops\n", "blocks: line 2: 'oops' is not a whole number"),
        ("2,oops\n4,5\n", "blocks: line 1: 'oops' is not a whole number"),
        ("x,y\n#DIV/0!,1\n", "line 2: '#DIV/0!' is not a whole number"),
        ("x,y,blocked\n2,0,0\n", "line 2: '2,0,0' is not a square"),
        ("Rocks: a1 b2\n", "blocks: line 1"),
        ("x,y\n2,0,1\n", "line 2: '2,0,1' does not have the header's 2 cells"),
        ("base: 0\n2,1\n", "give the base option"),
    ] {
        assert!(block_file(text).unwrap_err().contains(cause), "{text:?}");
    }
}

#[test]
fn a_row_with_a_further_column_is_no_title_of_a_block_file() {
    for text in ["x,y,kind\n2,1,rock\n", "rock;2;1\n", "2 1 rock\n", "\"rock\",\"2\",\"1\"\n"] {
        assert!(block_file(text).unwrap_err().contains("more than a square"), "{text:?}");
    }
    assert_eq!(block_file("Level 3 of 12\n2,1\n").as_deref(), Ok("2,1"));
}

#[test]
fn a_block_files_header_and_comments_are_no_squares() {
    let read = |text: &str| {
        let mut setting = leapers::Setting::default();
        setting.add_block_file(text.as_bytes(), "f").map_err(|error| error.to_string())?;
        Ok::<_, String>(Vec::from_iter(setting.blocks.iter().map(ToString::to_string)).join(" "))
    };
    let headed = ["V1,V2\n2,1\n", "x1,y1\n\n2,1\n", "id,x,y\nrock #1,2,1\n"];
    let commented = ["2,1 # rock\n", "2 1 # rock\n", "y,x # turned\n1,2# rock\n"];
    for text in headed.into_iter().chain(commented) {
        assert_eq!(read(text).as_deref(), Ok("2,1"), "{text:?}");
    }
    assert_eq!(read("x1,y1\na2\n").as_deref(), Ok("x1 y1 a2"));
    for text in ["r,c\n2,1\n", "y1,x1\n2,1\n", "a1 b2\n2,1\n", "x,y\n2,#REF!\n"] {
        assert!(read(text).is_err_and(|message| message.starts_with("f: line 2")), "{text:?}");
    }
}
