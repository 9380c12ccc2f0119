//! Grid files as people save them, grouped by the rule that they show.

use std::io::{self, Read};

use fastrand::Rng;
use leapers::notation::{Legend, Letters, Place, places};
use leapers::{Board, Error, Grid, Setting, Shape, Square, Wrap};

fn legend(wall: Option<&str>, letters: &str) -> Legend {
    Legend { wall: wall.map(Into::into), letters: Letters::Named(letters.chars().collect()) }
}

/// The grid that is read, drawn with `.`, `#` and its letters, and `/` between rows.
fn drawn(legend: &Legend, text: &str) -> String {
    let grid = legend.read(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}")).0;
    let ((width, height), letters) = (grid.shape().size().unwrap(), grid.letters().to_vec());
    let board = Board::from(grid).with_base(0).unwrap();
    let mark = |x, y| match letters.iter().find(|(_, at)| at.map(|z| z as i64) == Square::new(x, y))
    {
        _ if !board.admits((x, y)) => '#',
        Some(&(letter, _)) => letter,
        None => '.',
    };
    let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| mark(x, y)).collect()).collect();
    rows.join("/")
}

/// Each text reads as this drawing, in UTF-8 and in UTF-16.
#[track_caller]
fn assert_all_read(wall: Option<&str>, drawing: &str, texts: &[&str]) {
    let legend = legend(wall, "");
    for text in texts {
        assert_eq!(drawn(&legend, text), drawing, "{text:?}");
        let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(legend.read(&utf16[..]), legend.read(text.as_bytes()), "{text:?}");
    }
}

/// Each text is a form of the same grid of 3 x 2.
#[track_caller]
fn assert_forms(texts: &[&str]) {
    assert_all_read(None, "..#/#..", texts);
}

/// Each text reads as its drawing, with its walls named.
#[track_caller]
fn assert_with_walls(cases: &[(&str, &str, &str)]) {
    cases.iter().for_each(|(wall, text, drawing)| assert_all_read(Some(wall), drawing, &[text]));
}

/// Each text is refused, with a message that holds its cause.
#[track_caller]
fn assert_refused(wall: Option<&str>, cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let outcome = legend(wall, "").read(text.as_bytes()).map_err(|error| error.to_string());
        assert!(outcome.as_ref().is_err_and(|it| it.contains(cause)), "{text:?}: {outcome:?}");
    }
}

#[test]
fn line_ends_and_empty_lines_do_not_count() {
    assert_forms(&["..#\n#..", "\u{feff}..#\r\n#..\r\n\r\n", "..#\r#..\r", "..#\r\r\n#..\r\r\n"]);
    assert_forms(&[
        "\n..#\n\n\n#..\n",
        "  ..#  \n  \n  #..\n",
        "0,0,1\n,,\n1,0,0\n",
        "..#\n#..\n\x1a",
    ]);
}

#[test]
fn the_rows_have_one_width_and_one_alphabet() {
    assert_forms(&[
        "..X\n*..\n",
        "..@\nx..\n",
        "001\n100\n",
        "False,False,True\nTRUE,false,false\n",
    ]);
    assert_forms(&[
        "0.0e+00 0.0e+00 1.0e+00\n1.0e+00 0.0e+00 0.0e+00\n",
        "0,0;0,0;1,0\n1,0;0,0;0,0\n",
    ]);
    assert_refused(
        None,
        &[
            ("...\n..\n", "line 2: the row has 2 squares"),
            ("...\r\n\r\n.?.\r\n", "line 3: column 2 is '?'"),
            ("...\n...\n010\n", "line 3: column 1 is '0'"),
            ("0,0,1\n0,,1\n", "line 2: column 2 is empty"),
            ("0,0,1\n,0,1\n", "line 2: the row starts in column 2"),
            ("##\n##\n", "no free square"),
            ("", "no grid found"),
            ("Dear reader,\nthis is a letter.\n", "no grid found"),
        ],
    );
}

#[test]
fn a_faulty_first_row_is_never_passed_over() {
    assert_refused(
        None,
        &[
            ("oops,0,0\n0,0,0\n", "line 1: column 1 is 'oops'"),
            ("..# the top row\n...\n", "line 1: column 1 is '..#'"),
            ("top row: ..#\n...\n", "line 1: column 1 is 'top'"),
            (". . # top row\n. . .\n", "line 1: column 4 is 'top'"),
            ("…\n.#.\n", "line 1: column 1 is '…'"),
            ("S..G\n.#...\n.#...\n", "line 1: the row has 4 squares"),
            ("S E\n#...#\n#...#\n", "line 1: the row has 2 squares"),
            ("### ###\n#.....#\n#.....#\n", "line 1: column 1 is '###'"),
            ("0 1 2\n0 0 0\n0 1 0\n", "line 1: column 3 is '2'"),
            ("0,1\n0,0,1\n1,0,0\n", "line 1: the row has 2 squares"),
            ("OOO\n...\n", "line 1: column 1 is 'O'"),
            ("rnbqkbnr\n........\n", "line 1: 'rnbqkbnr' may be a title or a row"),
        ],
    );
    assert_refused(Some("#"), &[("Level\n#...#\n", "line 1: 'Level' may be a title or a row")]);
}

#[test]
fn a_title_is_passed_over() {
    let titles = ["My maze, 2026", "# the maze", "Q1", "2010-01-01", "My maze\n=======", "sep=;"];
    let prose = ["Maze 1: open field", "2 rows, 3 columns", "Maze 10x10", "Walls are 0", "Карта"];
    for title in titles.into_iter().chain(prose) {
        assert_forms(&[&format!("{title}\n..#\n#..\n"), &format!("{title}\n\n0 0 1\n1 0 0\n")]);
    }
    assert_forms(&["Map\n0,0,1\n1,0,0\n", "Level 1\n0E+00,0E+00,1E+00\n1E+00,0E+00,0E+00\n"]);
    assert_with_walls(&[
        ("#", "Maze\n====\n. . #\n# . .\n", "..#/#.."),
        ("#", "A maze\n====\n..#.\n#...\n", "..#./#..."),
        ("0", "2026-01-05\n1100000000\n", "..########"),
        ("█", "A small cave\n█·█\n··█\n", "#.#/..#"),
        ("1", "Sheet 1\t\n\t1\n1\t\n", ".#/#."),
    ]);
}

#[test]
fn a_title_that_explains_a_mark_needs_the_walls_named() {
    for title in ["0 = Wand", "# 1 = free, 0 = wall", "water='1'", "Wall: 0"] {
        let text = format!("{title}\n110\n011\n");
        assert_refused(
            None,
            &[(&text, "which marks are walls; remove the line, or give the wall")],
        );
        assert_all_read(Some("0"), "..#/#..", &[&text]);
    }
    assert_refused(None, &[("x = floor\nxx#\n.xx\n", "which marks are walls")]);
    assert_forms(&["seed = 10\n001\n100\n", "Start x=0\n..#\n#..\n"]);
}

#[test]
fn a_size_must_agree_with_the_rows() {
    assert_forms(&["2 3\n001\n100\n", "3x2\n..#\n#..\n", "2\n..#\n#..\n", "# 2 3\n0 0 1\n1 0 0\n"]);
    assert_forms(&["type octile\nheight 2\nwidth 3\nmap\n..@\nT..\n"]);
    assert_with_walls(&[
        ("#", "3 2\n#.#\n...\n", "#.#/..."),
        ("0", "# 2 3\n1 0 1\n1 1 1\n", ".#./..."),
        ("T", "type octile\nheight 1\nwidth 3\nmap\nWT.\n", ".#."),
    ]);
    assert_refused(
        None,
        &[
            ("2\n\n..\n..\n\n.#\n..\n", "line 1: '2' is not a row, and not the size"),
            ("100\n01\n00\n", "line 1: '100' is not a row, and not the size"),
            ("5 3\n...\n.#.\n", "line 1: '5 3' is not a row, and not the size of the grid, 3x2"),
            ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "line 2: 'height 3'"),
            ("type hex\nheight 1\nwidth 2\nmap\n..\n", "of the type 'hex'"),
        ],
    );
}

#[test]
fn a_size_is_told_from_a_row_of_digits() {
    let size = |text: String| Grid::read(text.as_bytes()).unwrap().shape().size().unwrap();
    assert_eq!(size(format!("10\n{}", "..........\n".repeat(10))), (10, 10));
    assert_eq!(size(format!("11\n{}", "00000000001\n".repeat(11))), (11, 11));
    assert_eq!(size(format!("10\n{}", "0,0\n".repeat(10))), (2, 10));
    assert_all_read(Some("9"), ".../.../.#.", &["3x3\n333\n333\n393\n"]);
    assert_all_read(None, "#./.#", &["10\n01\n"]);
    assert_all_read(Some("2"), ".#/#./..", &["1 2\n2 1\n3 3\n", "1 2\n2 4\n3 3\n"]);
}

#[test]
fn labels_of_columns_and_rows_are_passed_over() {
    let columns = ["X1,X2,X3", "A,B,C", "# a,b,c", "0,1,2", "1,2,3", "west,middle,east"];
    columns.iter().for_each(|labels| assert_forms(&[&format!("{labels}\n0,0,1\n1,0,0\n")]));
    let with_corner = [",0,1,2", "y,0,1,2", "row,col0,col1,col2", "Zeile,A,B,C", "V1,V2,V3"];
    with_corner.iter().for_each(|labels| assert_forms(&[&format!("{labels}\n0,0,0,1\n1,1,0,0\n")]));
    assert_forms(&[
        " 0 1 2\n0 0 0 1\n1 1 0 0\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,0,1\n\"2\",1,0,0\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 0 1\n\"2\" 1 0 0\n",
        ",A,B,C\nnorth,False,False,True\nsouth,True,False,False\n",
        ",rows\n0,..#\n1,#..\n",
        "  a b c\n2 . . #\n1 # . .\n",
    ]);
    assert_with_walls(&[
        ("0", "lane,0,1\n0,1,0\n1,1,0\n2,1,1\n", ".#/.#/.."),
        ("0", "rank,a,b\n2,1,0\n1,1,1\n", ".#/.."),
        ("0", "\"V1\" \"V2\"\n\"1\" 1 0\n\"2\" 0 1\n", ".#/#."),
    ]);
    assert_refused(None, &[(",0,1\n0,0,1\n0,0,0\n", "line 3: two rows have the label '0'")]);
}

#[test]
fn squares_are_not_taken_for_labels() {
    for (zero, one) in
        [("0.000000000000000000e+00", "1.000000000000000000e+00"), ("0.00e+00", "1.00e+00")]
    {
        for gap in [" ", ","] {
            let free = format!("{zero}{gap}{zero}\n");
            assert_all_read(None, ".#/..", &[&format!("{zero}{gap}{one}\n{free}")]);
            assert_all_read(None, "../..", &[&free.repeat(2)]);
        }
    }
    assert_with_walls(&[
        ("#", "g,a,b,c\nf,.,#,.\ne,S,#,E\n", "..../..#./.S#E"),
        ("#", "S,a,b\nf,#,a\nE,b,#\n", "S../.#./E.#"),
    ]);
}

#[test]
fn with_named_walls_the_rows_may_spell_words() {
    let rows = "Sabqponm\nabcryxxl\naccszExk\n";
    for top in ["", "3 8\n", "My maze\n", "Heightmap\n", "A small map\n8x3\n"] {
        assert_all_read(Some("x"), "S......./.....##./.....E#.", &[&format!("{top}{rows}")]);
    }
    assert_all_read(Some("#"), "#..../#..E#", &["#egde\n#dfE#\n"]);
    assert_refused(Some("x"), &[(&format!("The hill\n{rows}"), "may be a title or a row")]);
    assert_refused(Some("x"), &[(&format!("abcrycc\n{rows}"), "line 1: the row has 7 squares")]);
}

#[test]
fn a_row_of_digits_that_is_also_the_size_is_refused() {
    assert_refused(Some("0"), &[("3 2\n1 1\n1 0\n1 1\n", "may be the size or a row")]);
    assert_all_read(Some("0"), "../../.#/..", &["2x4\n3 2\n1 1\n1 0\n1 1\n"]);
    assert_all_read(Some("0"), "../##", &["1,1\n0,0\n", "1 1\n0 0\n"]);
}

#[test]
fn a_first_row_of_0_and_1_may_be_labels() {
    let both = "labels above a grid of 2x3, or the first row of one of 2x4";
    assert_refused(None, &[("0,1\n0,0\n0,0\n0,0\n", both), ("0;1\n0;0\n0;0\n1;0\n", both)]);
    assert_all_read(Some("1"), ".#/..", &["0,1\n0,0\n"]);
    let clear =
        [",0,1\n,0,0\n", "2 2\n0,1\n0,0\n", ",0,1\n0,0,1\n1,0,0\n", "0,1\n0.0,1.0\n0.0,0.0\n"];
    assert_all_read(None, ".#/..", &clear);
}

#[test]
fn a_separator_between_every_two_squares_parts_them() {
    let texts = [
        ". . #\n# . .\n",
        ".;.;#;\n#;.;.;\n",
        ",,,\n,.,.,#\n,#,.,.\n",
        "\".\"\t\".\"\t\"#\"\n\"#\"\t\".\"\t\".\"\n",
        "\"..#\"\n\"#..\"\n",
        ".|.|#\n||\n#|.|.\n",
        "| . | . | # |\n| # | . | . |\n",
        "| | |#|\n|#| | |\n",
    ];
    assert_forms(&texts);
    assert_all_read(Some("#"), "..#/#..", &texts);
    assert_with_walls(&[
        ("|+-", "+-+\n| |\n+ +\n", "###/#.#/#.#"),
        ("#", "..|#\n#|..\n", "...#/#..."),
    ]);
}

#[test]
fn a_nested_list_is_a_grid() {
    assert_forms(&[
        "[[0,0,1],[1,0,0]]",
        "[\n  [\n    false,\n    false,\n    true\n  ],\n  [true, false, false],\n]\n",
        "[[0. 0. 1.]\n [1. 0. 0.]]\n",
        "[['.', '.', '#'], ['#', '.', '.']]",
        "[[' ', ' ', '#'], ['#', ' ', ' ']]",
        "[\"..#\", \"#..\"]",
        "['  #', '#  ']",
        "[0, 0, 1]\n[1, 0, 0]\n",
    ]);
    assert_all_read(None, ".#/..", &["[[0,1],[0,0]]"]);
    assert_with_walls(&[("2", "[[0,1,2],[2,1,0]]", "..#/#.."), ("[]", "[].\n...\n", "##./...")]);
    assert_refused(
        None,
        &[
            ("[[0,0],[0,0],[0]]", "row 3: the row has 1 squares"),
            ("[[0,0],[0,0]", "not closed"),
            ("[[[0]]]", "not one list of rows"),
            ("[[0]]\n[[0]]\n", "not one list of rows"),
            ("[.][#]\n[.][.]\n", "not one list of rows"),
            ("[\"\\u2588.\"]", "an escape"),
            ("maze = [\n[0,1],\n[1,0]]\n", "line 2: column 1 is"),
        ],
    );
}

#[test]
fn if_no_mark_means_free_then_blanks_or_empty_cells_do() {
    for wall in [None, Some("#")] {
        assert_all_read(wall, "#####/#S.E#/#####", &["#####\n#S E#\n#####\n"]);
        assert_all_read(wall, "S.#.E/...../#.#.#", &["S # E\n     \n# # #\n"]);
        let sheets = [
            "S,,#\n,,\n#,,E\n",
            "c0,c1,c2\nS,,#\n,,\n#,,E\n",
            "Maze,,\nS,,#\n,,\n#,,E\n",
            "Maze,,,\n,A,B,C\n1,S,,#\n2,,,\n3,#,,E\n",
            "Row,A,B,C\n1,S,,#\n2,,,\n3,#,,E\n",
            "S #\n\n   \n\n# E\n",
        ];
        assert_all_read(wall, "S.#/.../#.E", &sheets);
        assert_all_read(
            wall,
            "#./..",
            &["Row,A,B\n1,#,\n2,,\n", "Row,A,B,\n1,#,,\n2,,,\n", "Row,A,B\n1,#,\n\n,,\n2,,\n,,\n"],
        );
        assert_refused(
            wall,
            &[
                ("S ## \n\n ## E\n", "line 2: an empty line"),
                ("S#E\n\n###\n", "line 2: an empty line"),
                ("start,,#\n#,,E\n", "line 1: column 1 is 'start'"),
                ("## #\n#\n####\n", "blanks at the end of a row count too"),
                (",,\n,S,#\n,,E\n", "an edge of the 3x3 grid is empty, and may be a margin"),
            ],
        );
    }
    assert_refused(
        None,
        &[
            ("  #S#\n  # #\n", "may be a margin"),
            ("#####\n#. .#\n#####\n", "if blanks are free squares"),
        ],
    );
}

#[test]
fn named_walls_make_every_other_character_free() {
    assert_with_walls(&[
        ("#", "## ##\n#   #\n     \n#a?b#\n", "##.##/#...#/...../#...#"),
        ("#", "S   E\n     \n", "S...E/....."),
        ("#", "# . #\n. . X\n", "#.#/..."),
        ("#", "SooE\no##o\n", "S..E/.##."),
        ("W", "FRMW\nMWFR\nRFWM\n", "...#/.#../..#."),
        ("02", "1 0 3\n2.0 1.0 0.0\n", ".#./#.#"),
        ("⬛", "⬜\u{fe0f}⬛\u{fe0f}\n⬛⬜\n", ".#/#."),
        ("⬛\u{fe0f}", "⬜\u{fe0f},⬛\n⬛\u{fe0f},⬜\n", ".#/#."),
        ("🧑\u{200d}🌾", "🧑\u{200d}🚀🧑\u{200d}🌾\ne\u{301}🧑\n", ".#/.."),
        ("1", &("1 1\n".repeat(40) + "0 1\n"), &("##/".repeat(40) + ".#")),
    ]);
    assert_refused(
        Some("#"),
        &[
            ("S.#\n\n..E\n# #\n", "line 2: an empty line"),
            ("S . #\n.   E\n", "3 squares if blanks part them, and 5 if"),
            ("S . #\n     \n. . E\n", "3 squares if blanks part them, and 5 if"),
            ("S,.,#\n.,,E\n", "line 2: column 2 is empty"),
        ],
    );
}

#[test]
fn a_file_of_another_kind_is_refused_as_what_it_is() {
    for wall in [None, Some("#")] {
        assert_refused(
            wall,
            &[
                ("8/8/8/3k4/8/8/4P3/4K3 w - - 0 1\n", "FEN position, not a board"),
                ("| . | # |\n|---|---|\n| . | . |\n", "Markdown table"),
                ("```\n..#\n```\n", "Markdown code fence"),
                ("PK\u{3}\u{4}\u{14}\0", "workbook"),
                ("P2\n# made by hand\n2 2\n255\n0 255\n255 0\n", "PGM or PPM picture"),
                ("P5 2 1 255\n\u{1}\u{1}", "PGM or PPM picture"),
            ],
        );
    }
    for list in ["2,0\n2,1\n4,5\n", "x,y\n2,0\n4,5\n", "a1 b2\nc3\n", "[[2,0],[4,5]]"] {
        assert_refused(None, &[(list, "a list of squares, not a grid; to block them")]);
    }
}

#[test]
fn the_ends_and_the_named_letters_are_free() {
    assert_eq!(drawn(&legend(None, ""), "S.#\nG.G\nE..\n"), "S.#/G.G/E..");
    assert_eq!(drawn(&legend(None, "SX"), "S.#\n#.X\n"), "S.#/#.X");
    assert_eq!(drawn(&legend(None, "AB"), "A,0,1\n1,0,B\n"), "A.#/#.B");
    assert_refused(None, &[("S..\n.WE\n", "line 2: column 2 is 'W', which may be a wall")]);

    let any = Legend { wall: None, letters: Letters::Any };
    assert_eq!(drawn(&any, "k.X\n..Q\n"), "k.#/..Q");
    assert!(any.read(&b"SWW\n..E\n"[..]).is_err());
    let board = Board::from(any.read(&b"S..\n..E\n"[..]).unwrap().0);
    let on = |text: &str, board: &Board| text.parse::<Place>().unwrap().on_small(board);
    assert_eq!(on("E", &board), Ok(Square::new(3, 2)));
    assert_eq!(on("E", &board.clone().with_base(0).unwrap()), Ok(Square::new(2, 1)));
    assert!(on("e", &board).is_err() && on("E", &Shape::CHESS.into()).is_err());
}

#[test]
fn a_letter_with_too_many_squares_is_terrain() {
    let text = format!("S{0}\n", "o".repeat(1099)) + &("o".repeat(1100) + "\n").repeat(1100);
    let legend = Legend { wall: Some("#".into()), letters: Letters::Any };
    assert_eq!(legend.read(text.as_bytes()).unwrap().0.letters(), [('S', Square::new(0, 0))]);
}

/// A setting with this grid, read before its questions are known.
fn setting(text: &str) -> Setting {
    let (mut setting, legend) = (Setting::default(), Legend { wall: None, letters: Letters::Any });
    setting.set_grid(legend.read_file(text.as_bytes()).unwrap(), "maze.txt");
    setting
}

/// The option that a question needs.
fn needs(setting: &Setting, ends: &str) -> Option<String> {
    match setting.admit(&places(ends).unwrap()) {
        Err(Error::NeedsOption { lead, option }) if lead.starts_with("maze.txt: line 1") => {
            Some(option.to_string())
        }
        other => other.map(|()| None).unwrap(),
    }
}

#[test]
fn each_question_must_name_the_other_letters() {
    let tree = setting("STE\n###\n");
    assert_eq!(needs(&tree, "S E").as_deref(), Some("wall"));
    assert_eq!(needs(&tree, "S T"), None);
    assert_eq!(needs(&Setting { blocks: places("T").unwrap(), ..tree }, "S E"), None);
}

#[test]
fn a_default_does_not_stand_in_for_an_option_in_the_title() {
    let mut maze = setting("Rook maze, wrap: xy\nS..\n.E.\n");
    assert_eq!(needs(&maze, "S E").as_deref(), Some("piece"));
    maze.piece = Some("rook".parse().unwrap());
    assert_eq!(needs(&maze, "S E").as_deref(), Some("wrap"));
    maze.wrap = Some(Wrap::None);
    assert_eq!(needs(&maze, "S E"), None);
}

#[test]
fn one_note_names_what_was_passed_over() {
    assert_eq!(setting("2 2\n\nS.\n.#\n\n").note("S"), None);
    assert_eq!(
        setting("My maze\nS,.\n.,.\n\n.,E\n,\n").note("S").unwrap(),
        "maze.txt: passed over line 1 ('My maze'), line 6 (','), the empty line 4 among the rows; \
         used the piece knight, the board 2x3 and the start S"
    );
}

/// The lines of a random grid in a random form.
fn write(rng: &mut Rng, blocked: &[Vec<bool>]) -> Vec<String> {
    let (width, height) = (blocked[0].len(), blocked.len());
    let marks = rng
        .choice([[".", "#"], [".", "X"], ["0", "1"], ["0.0", "1.0"], ["False", "True"]])
        .unwrap();
    let separators = [",", ";", "\t", " ", ", ", "|", ""];
    let between = separators[rng.usize(..if marks[0].len() == 1 { 7 } else { 6 })];
    let row = |row: &Vec<bool>| Vec::from_iter(row.iter().map(|&is| marks[usize::from(is)]));
    let mut lines: Vec<_> = blocked.iter().map(|squares| row(squares).join(between)).collect();
    match rng.u8(..5) {
        0 => lines.insert(0, "The garden maze".into()),
        1 if width > 2 => lines.insert(0, format!("{width} {height}")),
        2 if !between.trim_matches(' ').is_empty() => {
            (0..height).for_each(|y| lines[y] = format!("{y}{between}{}", lines[y]));
            lines.insert(0, (0..width).map(|x| format!("{between}{x}")).collect());
        }
        _ => {}
    }
    lines
}

#[test]
fn a_damaged_grid_is_the_same_grid_or_an_error() {
    let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
    for _ in 0..6000 {
        // With fewer rows, a lost first cell can leave a good frame with the labels 0 and 1.
        let (width, height) = (rng.choice([1, 2, 3, 4, 9, 40]).unwrap(), rng.usize(4..7));
        // A first row 0,1 needs its walls named, and with one free mark a slip could make a blank floor.
        let may_block = |x: usize, y: usize| x + y > 1;
        let blocked: Vec<Vec<_>> = (0..height)
            .map(|y| (0..width).map(|x| may_block(x, y) && rng.bool()).collect())
            .collect();
        let expected = Grid::from_fn(width, height, |x, y| blocked[y][x]).unwrap();
        let (mut lines, end) =
            (write(&mut rng, &blocked), rng.choice(["\n", "\r\n", "\r", "\n\n"]).unwrap());
        assert_eq!(Grid::read(lines.join(end).as_bytes()).as_ref(), Ok(&expected), "{lines:?}");

        // Damage that makes another good square, or empties a line, cannot be seen.
        let index = rng.usize(..lines.len());
        let (line, junk) =
            (&mut lines[index], rng.choice(["?", "Q", " ", ",", ";", "\"", "NA", "é"]).unwrap());
        let at = rng.usize(..line.len());
        match rng.u8(..3) {
            0 if width > 1 => _ = line.remove(at),
            1 if width > 1 => line.replace_range(at..=at, junk),
            _ => line.insert_str(at, junk),
        }
        if let Ok(grid) = Grid::read(lines.join(end).as_bytes()) {
            assert_eq!(grid, expected, "{lines:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 600, "{accepted}");
}

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(5);
        self.0.read(&mut buffer[..len])
    }
}

#[test]
fn a_mutated_file_is_refused_or_is_a_sound_grid() {
    let samples = [
        "My maze\n=====\n3 2\nS.#\n#.E\n",
        "#####\n#S k#\n     \n#####\n",
        ",0,1,2\n0,0.0,True,1\n1,1,0,0\n2,S,0,G\n",
        "Row;A;B\n1;#;\n2;;S\n",
        "[['.', '#'],\n ['S', ' ']]",
        "[\"S.\", \"#.\"]",
        "|S| |#|\n|.|.|E|\n",
        "# 2 2\n1 0\n0 1\n",
        "type octile\nheight 2\nwidth 2\nmap\n.G\nTS\n",
        "█·█\n··█\n",
    ];
    let (mut rng, mut accepted) = (Rng::with_seed(3), 0);
    for _ in 0..5000 {
        let mut file = rng.choice(samples).unwrap().as_bytes().to_vec();
        for _ in 0..rng.usize(1..5) {
            // Replaces a stretch with one from any sample.
            let other = rng.choice(samples).unwrap().as_bytes();
            let mut stretch = |len: usize| {
                let (start, longest) = (rng.usize(..=len), rng.choice([0, 1, 2, 40]).unwrap());
                start..rng.usize(start..=len.min(start + longest))
            };
            let (old, new) = (stretch(file.len()), stretch(other.len()));
            file.splice(old, other[new].iter().copied());
        }
        let wall = rng.choice([None, None, Some("#"), Some("0,"), Some(" █")]).unwrap();
        let (any, shown) =
            (Legend { letters: Letters::Any, ..legend(wall, "") }, file.escape_ascii());
        let read = any.read_file(&file[..]).ok();
        assert_eq!(any.read_file(Trickle(&file)).ok(), read, "{wall:?} {shown}");
        let named = legend(wall, "").read_file(&file[..]).ok();
        assert_eq!(
            named.map(|it| it.remarks),
            read.clone().map(|it| it.remarks),
            "{wall:?} {shown}"
        );
        let Some(grid) = read.map(|file| file.grid) else { continue };
        let ((width, height), letters) = (grid.shape().size().unwrap(), grid.letters().to_vec());
        assert!(width * height <= file.len() as i64 + 1, "{wall:?} {shown}");
        let board = Board::from(grid).with_base(0).unwrap();
        assert!(
            letters.iter().all(|(_, at)| board.admits(at.map(|z| z as i64))),
            "{wall:?} {shown}"
        );
        accepted += 1;
    }
    assert!(accepted > 500, "{accepted}");
}
