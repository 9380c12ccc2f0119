//! Grid files as people save them.

use fastrand::Rng;
use leapers::notation::{Legend, Letters, Place};
use leapers::{Board, Grid, Shape, Square};

fn rectangle(width: i64, height: i64) -> Shape {
    Shape::rectangle(width, height).unwrap()
}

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

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let expected = Grid::from_fn(3, 2, |x, y| (x, y) == (2, 0) || (x, y) == (0, 1)).unwrap();
    let forms = [
        "..#\n#..",
        "\u{feff}..#\r\n#..\r\n\r\n",
        "..#\r#..\r",
        "My maze, 2026\n\n..#  \n  \n#..\n",
        "# the maze\n. . #\n# . .\n",
        "2 3\n001\n100\n",
        "0,0,1\n,,\n1,0,0\n",
        "..#\n\n\n#..\n",
        "..#\r\r\n#..\r\r\n",
        "# 0 = free, 1 = wall\n001\n100\n",
        "0=free 1=rock\n001\n100\n",
        "Map\n0,0,1\n1,0,0\n",
        "row,col0,col1,col2\n0,0,0,1\n1,1,0,0\n",
        "y,0,1,2\n0,0,0,1\n1,1,0,0\n",
        "# a,b,c\n0,0,1\n1,0,0\n",
        "# 2 3\n0 0 1\n1 0 0\n",
        ",A,B,C\n0,False,False,True\n1,True,False,False\n",
        "2 rows, 3 columns\n..#\n#..\n",
        "Rows 1-2, zoom 3x\n..#\n#..\n",
        "X1,X2,X3\n0,0,1\n1,0,0\n",
        "Maze 1: open field\n001\n100\n",
        "# = wall, . = free\n..#\n#..\n",
        "sep=;\n0;0;1;\n1;0;0;\n",
        "\".\"\t\".\"\t\"#\"\n\"#\"\t\".\"\t\".\"\n",
        "\"..#\"\n\"#..\"\n",
        ",0,1,2\n0,0.0,0.0,1.0\n1,1.0,0.0,0.0\n",
        "0,1,2\nFalse,False,True\nTrue,False,False\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,0,1\n\"2\",1,0,0\n",
        ",,,\n,0,0,1\n,1,0,0\n",
        "0.0e+00 0.0e+00 1.0e+00\n1.0e+00 0.0e+00 0.0e+00\n",
        "Level 1\n0E+00,0E+00,1E+00\n1E+00,0E+00,0E+00\n",
        " 0 1 2\n0 0 0 1\n1 1 0 0\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 0 1\n\"2\" 1 0 0\n",
        "2 3\n0 0 1\n1 0 0\n",
        "0,0;0,0;1,0\n1,0;0,0;0,0\n",
        "..X\n*..\n",
        "Q1\n..#\n#..\n",
        "My maze\n=======\n..#\n#..\n",
        "3x2\n..@\nx..\n",
        "Maze 3 x 2, saved 2010-01-01\n..#\n#..\n",
        "2010-01-01\n001\n100\n",
        "A,B,C\n0,0,1\n1,0,0\n",
        ",rows\n0,..#\n1,#..\n",
        "type octile\nheight 2\nwidth 3\nmap\nG.@\nTS.\n",
    ];
    for form in forms {
        assert_eq!(Grid::read(form.as_bytes()).as_ref(), Ok(&expected), "{form:?}");
        let utf16: Vec<_> = ("\u{feff}".to_owned() + form.trim_start_matches('\u{feff}'))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(Grid::read(&utf16[..]).as_ref(), Ok(&expected), "{form:?}");
    }
}

#[test]
fn a_heading_of_zeros_and_ones_is_told_from_a_row() {
    let shape = |text: String| Grid::read(text.as_bytes()).unwrap().shape();
    assert_eq!(shape(format!("10\n{}", "..........\n".repeat(10))), rectangle(10, 10));
    assert_eq!(shape(format!("11\n{}", "00000000001\n".repeat(11))), rectangle(11, 11));
    assert_eq!(shape("10\n01\n".into()), rectangle(2, 2));
    assert_eq!(shape("0,1\n0.0,1.0\n".into()), rectangle(2, 1));
}

#[test]
fn a_grid_two_squares_wide_keeps_its_top_row() {
    let usual = Legend::default();
    assert_eq!(drawn(&usual, ",0,1\n,0,0\n,0,0\n"), ".#/../..");
    assert_eq!(drawn(&usual, "0,1\n0,0\n"), ".#/..");
    assert_eq!(drawn(&usual, ",0,1\n0,1,0\n1,0,0\n"), "#./..");
}

#[test]
fn named_walls_make_every_other_character_free() {
    let cases = [
        ("#", "## ##\n#   #\n     \n#a?b#\n", "##.##/#...#/...../#...#"),
        ("#", "# #\n# #\n", "#.#/#.#"),
        ("#", "# # #\n#   #\n", "#.#.#/#...#"),
        ("#", "3 2\n#.#\n...\n", "#.#/..."),
        ("#", "# . #\n. . X\n", "#.#/..."),
        ("02", "1 0 3\n2.0 1.0 0.0\n", ".#./#.#"),
        ("2", "1 2\n2 1\n3 3\n", ".#/#./.."),
        ("|+-", "+-+\n| |\n+ +\n", "###/#.#/#.#"),
        ("█", "A small cave\n█·█\n··█\n", "#.#/..#"),
        ("#", "S # E\n     \n# # #\n", "S.#.E/...../#.#.#"),
        ("#", "S #\n   \n# E\n", "S.#/.../#.E"),
        ("#", "S   E\n     \n", "S...E/....."),
        ("#", "S #\n\n  #\n\n# E\n", "S.#/..#/#.E"),
        ("#", "Maze\n====\n. . #\n# . .\n", "..#/#.."),
        ("#", "S..\n\n..E\n", "S../..E"),
        ("0", "# 2 3\n1 0 1\n1 1 1\n", ".#./..."),
        ("0", "lane,0,1\n0,1,0\n1,1,0\n2,1,1\n", ".#/.#/.."),
        ("0", "rank,a,b\n2,1,0\n1,1,1\n", ".#/.."),
        ("0", "\"col1\" \"col2\"\n\"1\" 1 0\n\"2\" 0 1\n", ".#/#."),
        ("#", "SooE\no##o\n", "S..E/.##."),
        ("#", "S,,#\n,,\n#,,E\n", "S.#/.../#.E"),
        ("1", "Sheet 1\t\n\t1\n1\t\n", ".#/#."),
        ("0", "# 1 = free, 0 = wall\n110\n011\n", "..#/#.."),
        ("0", "\"V1\" \"V2\"\n\"1\" 1 0\n\"2\" 0 1\n", ".#/#."),
        ("⬛", "⬜\u{fe0f}⬛\u{fe0f}\n⬛⬜\n", ".#/#."),
        ("⬛\u{fe0f}", "⬜\u{fe0f},⬛\n⬛\u{fe0f},⬜\n", ".#/#."),
        ("🧑\u{200d}🌾", "🧑\u{200d}🚀🧑\u{200d}🌾\ne\u{301}🧑\n", ".#/.."),
        ("T", "type octile\nheight 1\nwidth 3\nmap\nWT.\n", ".#."),
    ];
    for (wall, text, expected) in cases {
        assert_eq!(drawn(&legend(Some(wall), ""), text), expected);
    }
    let thick = "1 1\n".repeat(40) + "0 1\n";
    assert_eq!(drawn(&legend(Some("1"), ""), &thick), "##/".repeat(40) + ".#");

    for (text, message) in [
        ("Level\n#...#\n", "line 1: 'Level' may be a title or a row"),
        ("S ## \n\n ## E\n", "line 2: an empty line"),
        ("S#E\n\n###\n", "line 2: an empty line"),
        ("S.#\n\n..E\n# #\n", "line 2: an empty line"),
        ("S . #\n.   E\n", "3 squares if blanks part them, and 5 if"),
        ("S . #\n     \n. . E\n", "3 squares if blanks part them, and 5 if"),
        (",,\n,S,#\n,,E\n", "is 3x3 with the empty cells along its edge, and 2x2 without"),
        ("S,.,#\n.,,E\n", "line 2: column 2 is empty"),
        ("## #\n#\n####\n", "blanks at the end of a row count too"),
    ] {
        let error = legend(Some("#"), "").read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn letters_mark_free_squares() {
    let any = Legend { wall: None, letters: Letters::Any };
    assert_eq!(drawn(&legend(None, "SE"), "S.X\nX.E\n"), "S.#/#.E");
    assert_eq!(drawn(&legend(None, "SX"), "S.#\n#.X\n"), "S.#/#.X");
    assert_eq!(drawn(&legend(None, "SE"), "SE\n"), "SE");
    assert_eq!(drawn(&legend(None, "AB"), "A,0,1\n1,0,B\n"), "A.#/#.B");
    assert_eq!(drawn(&legend(None, ""), "S.#\n#.G\n"), "S.#/#.G");
    assert_eq!(drawn(&any, "k.X\n..Q\n"), "k.#/..Q");
    assert_eq!(drawn(&Legend { wall: Some("#".into()), ..any.clone() }, "Soo\n#oE\n"), "S../#.E");

    let board = Board::from(any.read(&b"S..\n..E\n"[..]).unwrap().0);
    let on = |text: &str, board: &Board| text.parse::<Place>().unwrap().on_small(board);
    assert_eq!(on("E", &board), Ok(Square::new(3, 2)));
    assert_eq!(on("E", &board.clone().with_base(0).unwrap()), Ok(Square::new(2, 1)));
    assert!(on("e", &board).is_err() && on("E", &Shape::CHESS.into()).is_err());

    for (legend, text, message) in [
        (legend(None, "SE"), "S.E\n..E\n", "line 2: column 3 is a second 'E'"),
        (legend(None, "SE"), "S.W\n..E\n", "line 1: column 3 is 'W'"),
        (legend(None, "SE"), "S E\n#...#\n#...#\n", "line 1: the row has 2 squares"),
        (any.clone(), "Maze\n....\n", "line 1: 'Maze' may be a title or a row"),
        (any, "SWW\n..E\n", "line 1: column 3 is a second 'W'"),
    ] {
        let error = legend.read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn what_is_passed_over_is_named() {
    let notes = |text: &str| legend(None, "S").read(text.as_bytes()).unwrap().1;
    assert_eq!(notes("2 2\n\nS.\n.#\n\n"), [""; 0]);
    assert_eq!(
        notes("S.\n..\n\n.#\n"),
        ["the rows above and below the empty line 3 are read as one grid"]
    );
    assert_eq!(
        notes("My maze\nS,.\n.,E\n,\n"),
        ["passed over line 1 ('My maze'), line 4 (',')", "read E as a free square"]
    );
}

#[test]
fn a_faulty_grid_is_refused_with_the_place() {
    let cases = [
        ("...\n..\n", "line 2: the row has 2 squares"),
        ("...\r\n\r\n.o.\r\n", "line 3: column 2 is 'o'"),
        ("A..\n...\n", "line 1: column 1 is 'A'"),
        ("2\n\n..\n..\n\n.#\n..\n", "line 1: '2' is not a row, and not the size"),
        ("# 1 = free, 0 = wall\n110\n011\n", "line 1: '# 1 = free, 0 = wall' seems to give"),
        ("# free: 1, wall: 0\n1,1\n0,1\n", "another meaning"),
        ("1 for land, 0 for water\n110\n011\n", "another meaning"),
        ("2\n..\n..\n.#\n..\n", "line 1: '2' is not a row, and not the size"),
        ("Walls are 0\n110\n011\n", "another meaning"),
        ("rnbqkbnr\n........\n", "line 1: 'rnbqkbnr' may be a title or a row"),
        ("SooE\n....\n", "line 1: 'SooE' may be a title or a row"),
        ("#####\n#S E#\n#####\n", "if blanks or empty cells are free"),
        ("S # E\n# # #\n", "if blanks or empty cells are free"),
        ("#####\n#. .#\n#####\n", "if blanks are free squares"),
        ("oops,0,0\n0,0,0\n", "line 1: column 1 is 'oops'"),
        ("S,0,T\n0,0,0\n", "line 1: column 3 is 'T'"),
        ("..# the top row\n...\n", "line 1: column 1 is '..#'"),
        ("…\n.#.\n", "line 1: column 1 is '…'"),
        ("S..G\n.#...\n.#...\n", "line 1: the row has 4 squares"),
        ("### ###\n#.....#\n#.....#\n", "line 1: column 1 is '###'"),
        ("S E\n#...#\n#...#\n", "line 1: the row has 2 squares"),
        ("0 1 2\n#...#\n#...#\n", "line 1: column 1 is '0'"),
        ("0 1 2\n0 0 0\n0 1 0\n", "line 1: column 3 is '2'"),
        ("0,1\n0,0,1\n1,0,0\n", "line 1: the row has 2 squares"),
        (",0,1\n0,0,1\n0,0,0\n", "line 3: two rows have the label '0'"),
        ("100\n01\n00\n", "line 1: '100' is not a row, and not the size"),
        ("5 3\n...\n.#.\n", "line 1: '5 3' is not a row, and not the size of the grid, 3x2"),
        ("3x3\n...\n.#.\n", "line 1: '3x3' is not a row, and not the size"),
        ("Size: 3 x 3\n...\n.#.\n", "line 1: 'Size: 3 x 3'"),
        ("7\n...\n.#.\n", "line 1: '7'"),
        (",,,\n,#,#,\n,,,\n", "if blanks or empty cells are free"),
        ("OOO\n...\n", "line 1: column 1 is 'O'"),
        ("0,0,1\n0,,1\n", "line 2: column 2 is empty"),
        ("0,0,1\n,0,1\n", "line 2: the row starts in column 2"),
        ("...\n010\n", "line 2: column 1 is '0'"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "line 2: 'height 3'"),
        ("type hex\nheight 1\nwidth 2\nmap\n..\n", "of the type 'hex'"),
        ("8/8/8/3k4/8/8/4P3/4K3 w - - 0 1\n", "FEN position, not a board"),
        ("| . | # |\n|---|---|\n| . | . |\n", "Markdown table"),
        ("```\n..#\n```\n", "Markdown code fence"),
        ("PK\u{3}\u{4}\u{14}\0", "workbook"),
        ("", "no grid found"),
    ];
    for (text, message) in cases {
        let error = Grid::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

/// The lines of a random grid in a random form.
fn write(rng: &mut Rng, blocked: &[Vec<bool>]) -> Vec<String> {
    let (width, height) = (blocked[0].len(), blocked.len());
    let marks = rng
        .choice([[".", "#"], [".", "X"], ["0", "1"], ["0.0", "1.0"], ["False", "True"]])
        .unwrap();
    let separators = [",", ";", "\t", " ", ", ", ""];
    let between = separators[rng.usize(..if marks[0].len() == 1 { 6 } else { 5 })];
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
        let blocked: Vec<Vec<_>> =
            (0..height).map(|y| (0..width).map(|x| x + y > 0 && rng.bool()).collect()).collect();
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
