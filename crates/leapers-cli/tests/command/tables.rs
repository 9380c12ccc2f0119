//! Tables as people save them, grouped by the rule of docs/FILES.md that each shows.

use fastrand::Rng;
use leapers::{Cell, Piece, Shape, Solver};
use leapers_cli::{Failure, batch_in_memory};

/// The answers printed, and the message if the run was stopped.
fn batch(options: &str, table: impl AsRef<[u8]>) -> (String, Option<String>) {
    let (options, mut out): (Vec<_>, _) = (options.split_whitespace().collect(), Vec::new());
    let message =
        batch_in_memory(&options, table.as_ref().to_vec(), &mut out).err().map(|failure| {
            match failure {
                Failure::Input(message) => message,
                Failure::Reported(status) => format!("status {status}"),
                other => panic!("{other:?}"),
            }
        });
    (String::from_utf8(out).unwrap(), message)
}

/// Each of these tables asks for the knight's way from 0,0 to 1,2 and to 1000000,0, or the like.
#[track_caller]
fn accepted(forms: &[(&str, &str)]) {
    let expected = ("1\n500000\n".to_owned(), None);
    for &(options, table) in forms {
        assert_eq!(batch(options, table), expected, "{options} {table:?}");
        let utf16 =
            "\u{feff}".encode_utf16().chain(table.trim_start_matches('\u{feff}').encode_utf16());
        let utf16 = Vec::from_iter(utf16.flat_map(u16::to_be_bytes));
        assert_eq!(batch(options, utf16), expected, "{table:?} in UTF-16");
    }
}

/// Each table is refused with this cause, after so many answers of one move.
#[track_caller]
fn refused(cases: &[(&str, &str, usize, &str)]) {
    for &(options, table, answers, cause) in cases {
        let (out, message) = batch(options, table);
        let is_named = message.as_ref().is_some_and(|message| message.contains(cause));
        assert!(
            out == "1\n".repeat(answers) && is_named,
            "{options} {table:?}: {out:?} {message:?}"
        );
    }
}

#[test]
fn encodings_line_ends_and_separators_do_not_count() {
    accepted(&[
        ("", "x,y\n1,2\n1000000,0\n"),
        ("", "\u{feff}Y;X\r\n2;1\r\n0;1.000.000"),
        ("", "to x\tTo-Y \r1\t2\r1e6\t0\r"),
        ("", "x|y\n1|2\n1000000|0\n\u{1a}"),
        ("", "| x | y |\n|---|--:|\n| 1 | 2 |\n| 1000000 | 0 |\n"),
        ("", "```\nx y\n--- ---\n1 2\n  1000000 \t 0  \n```\n"),
        ("", "\n,,\nx , y,\n\n1.0 , 2.0,\n,,\n\"1,000,000\", \"0\",\n\n"),
        ("", "sep=;\n\"x\";\"y\"\n1,0;2,0\n1 000 000;0\n"),
        ("", "start,end\n(0, 0),(1, 2)\n\"[5,5]\",\"1000005,5\"\n"),
        ("", "piece, from, to\nknight, a1, b3\nknight, (0, 0), (1000000, 0)\n"),
        ("", "to\n1,2\n(1000000, 0)\n"),
        ("", "Target square\n1,2\n1000000,0\n"),
    ]);
    assert_eq!(batch("", b"x,\xe9t\xe9,y\n1,\xff\0\xfe,2\n").0, "1\n");
    assert_eq!(batch("", "x,y\n"), (String::new(), None));
    refused(&[("--columns x,y", "1 000,0\n", 0, "two separators")]);
}

#[test]
fn what_is_no_table_is_named() {
    refused(&[
        ("", "[{\"x\": 1, \"y\": 2}]\n", 0, "JSON"),
        ("", "PK\u{3}\u{4}\u{14}\0", 0, "workbook"),
        ("", "x\0,\0y\0\n\0", 0, "UTF-16"),
        ("--columns x,y", &"7".repeat(5 << 20), 0, "line 1 is past the limit"),
    ]);
}

#[test]
fn the_header_is_the_first_line_to_name_a_target_and_no_field_twice() {
    accepted(&[
        ("", "# x y\n1.000000000000000000e+00 2.000000000000000000e+00\n1000000 0\n"),
        ("", "from start to end\nx,y\n1,2\n1000000,0\n"),
        // A sentence that holds a listed word is the header only if a row fits it.
        ("", "Moves to make\nTrial 1\nfrom to\n0,0 1,2\n0,0 1000000,0\n"),
        ("", "A way to go\nTarget\nx,y\n1,2\n1000000,0\n"),
        ("", "name from to\nAda a1 b3\nBo 0,0 1000000,0\n"),
    ]);
    refused(&[
        ("", "", 0, "the table is empty"),
        ("", "1,2,3,4\n", 0, "--columns a,b,x,y"),
        ("", "name,px,py\ngo to it,3,4\n", 0, "no header"),
        ("", "a,b,aim\n1,2,3\n", 0, "no column gives the target"),
        ("", "Moves to make\nx,y,to_x\n1,2,3\n", 0, "'x' and 'to_x' both give the target"),
        ("", "x,y,x.1,y.1\n1,1,5,5\n", 0, "'x' and 'x.1' both give the target"),
        ("", "name from to\nAda a1 b3x\n", 0, "line 2: column 'to'"),
        ("", "from,to\nfoo,bar\nfrom,to\na1,b3\n", 0, "line 2: column 'from'"),
    ]);
}

#[test]
fn listed_names_are_read() {
    accepted(&[
        ("", "piece,board,from,to\nKnight,8,a1,B3\n\"2,1\",plane,\"0,0\",\"1e6,0\"\n"),
        ("", "a,b,width,height,x1,y1,x2,y2\n1,2,3,3,1,1,2,3\n-2,1,inf,9,1,5,1000001,5\n"),
        ("", "sx,sy,tx,ty\n0,0,1,2\n5,5,1000005,5\n"),
        ("", "sx sy gx gy\n0 0 1 2\n5 5 1000005 5\n"),
        ("", "sy,sx,ey,ex\n0,0,2,1\n5,5,5,1000005\n"),
        ("", "x2,y2\n1,2\n1000000,0\n"),
        ("", "start row,start col,goal_row,goal_col\n0,0,2,1\n0,0,0,1000000\n"),
        ("", "Origin;Destination\n0,0;1,2\n0,0;1000000,0\n"),
        ("", "from_square,to_square\na1,b3\n(0, 0),(1000000, 0)\n"),
        ("", "a,b,piece,x,y\n1,2,knight,1,2\nNA,,N,1000000,0\n"),
        // A word such as `source` gives way to a usual name, or to the option.
        ("", "to;source\n1,2;web\n1000000,0;book\n"),
        ("", "x,y,source,goal\n1,2,book,win\n1000000,0,web,win\n"),
        ("--from 0,0", "target;origin\n1,2;web\n1000000,0;book\n"),
    ]);
    assert_eq!(batch("--piece fW", "r1,c1,r2,c2\n1,7,4,7\n").0, "3\n");
}

#[test]
fn no_part_may_be_left_in_doubt() {
    refused(&[
        ("", "a,x,y\n1,2,3\n", 0, "column 'a' needs a column for b"),
        ("--piece zebra", "a,b,x,y\n1,2,3,4\n", 0, "and --piece both give the piece"),
        ("--piece knight", "n m x1 y1 x2 y2\n9 3 1 1 2 1\n", 0, "is column 'm' a side"),
        ("", "a,b,piece,x,y\n1,2,camel,1,2\n", 0, "two different pieces"),
    ]);
}

#[test]
fn names_directly_above_a_header_are_a_title() {
    accepted(&[
        ("", "Start,,End,\nx1,y1,x2,y2\n0,0,1,2\n0,0,1000000,0\n"),
        ("", "Start,End\nx1,y1,x2,y2\n0,0,1,2\n0,0,1000000,0\n"),
    ]);
    assert_eq!(batch("--board 30 --piece W", "from,to\nx2,y2\na1,a3\n"), ("1\n2\n".into(), None));
}

#[test]
fn two_chess_names_need_no_header() {
    for joint in [" ", "\t", ",", ", ", ";", "-", " - ", "–", "->", " -> ", " → ", "=>"] {
        let rows = "c1|f7\nh2|h3\nA8|B7\n".replace('|', joint);
        for table in [rows.clone(), format!("Moves for today\n{rows}# the end\n")] {
            assert_eq!(batch("", &table), ("3\n3\n4\n".into(), None), "{table}");
        }
        assert!(batch("", rows.repeat(9000)).0 == "3\n3\n4\n".repeat(9000), "{joint}");
    }
    refused(&[
        ("--from a1", "a1 b3\n", 0, "--from both give the start"),
        ("", "a1-b3\na1-b3-c5\n", 1, "line 2: column 3 holds 'c5'"),
        ("", "a1,b3x\na1,b3\n", 0, "line 1: column 'to'"),
        ("", "Ziel Start\na1 b3\n", 0, "no column gives the target"),
        ("", "x1,y1\n1,2\n", 0, "no column gives the target"),
    ]);
}

#[test]
fn every_row_has_the_cells_of_the_first() {
    accepted(&[
        ("", "x,y,distance\n1,2\n1000000,0,\n"),
        ("", "note,x,y\n\"a, \"\"b\"\"\n3,4,5\",1,2\n5\" nail,1000000,0\n"),
        ("", "x,y,note\n1,2,\"\n\nsee below\n\"\n1000000,0,\",\"\n"),
    ]);
    refused(&[
        ("", "x,y,\n1,2,\n3,4\n", 1, "line 3: the row has 2 cells, but the table has 3"),
        ("", "x,y\n1,2\n3\n", 1, "line 3: column 'y' is missing"),
        ("", "x,y,expected\n1,2,1\n3,4\n", 1, "line 3: column 'expected' is missing"),
        ("", "x y expected\n1 2 1\n3 4 \n", 1, "line 3: column 'expected' is missing"),
        ("", "x,y,expected\n1,2\n3,4,3\n", 1, "the first row has only 2 cells"),
        ("", "x,y\n1,2\n1,000,5\n", 1, "line 3: column 3 holds '5'"),
        ("", "x,,y,distance\n1,2,7\n", 0, "line 2: column 'distance' is missing"),
    ]);
}

#[test]
fn no_quote_may_swallow_a_row() {
    refused(&[
        ("", "x,y,note\n1,2,\"a\nb\"\n1,2,\"open\n3,4,\n", 1, "line 4: a quote is opened and not"),
        ("", "x,y,note\n1,2,\"so\n3,4,\"to say\n", 0, "line 2: a quote opens a cell"),
        ("", "x,y,note\n1,2,\"\n3,4,\"a, b\"\n", 0, "line 2: a quote opens a cell"),
        ("", "x,y,note\n1,2,ok\n1,2,\"\n3,4,\"\n", 1, "line 3: a lone quote"),
        ("", "note;x;y\nok;1;2\n\" ;1;2\n \";3;4\n", 1, "line 3: a lone quote"),
        ("", "x note y\n1 ok 2\n1 \" 2\n3 no 4\n5 \" 6\n", 1, "line 3: a lone quote"),
    ]);
}

#[test]
fn titles_and_comments_are_passed_over() {
    let titles = [
        "Exported from S3",
        "Topology homework",
        "Knight queries, 2026\nJanuary 5, 2026\n2026-01-05",
        "Q1\n2026",
        "Piece: knight\nSample size: 100\nWrap up",
        "version 1",
    ];
    for title in titles {
        accepted(&[("", &format!("{title}\nx,y\n1,2\n1000000,0\n"))]);
    }
    accepted(&[
        ("", "x,y\n# close to home\n1,2\n# part 2\n#####\n1000000,0\n# end\n"),
        ("", "# made by \"sort\nx y\n1 2\n# part 2 \"far\n## Easy\n1000000 0\n"),
        ("", "name,x,y\n#1,1,2\n#2,1000000,0\n"),
    ]);
}

#[test]
fn a_line_that_may_be_a_row_is_never_passed_over() {
    refused(&[
        ("", "8,oops\nx,y\n5,5\n", 0, "line 1: '8,oops' may be a row"),
        ("", "3,NA,first\nx,y,note\n3,4,second\n", 0, "stands above the header in line 2"),
        ("", "x,y,note\n8,NA,a\nx,y\n5,5\n", 0, "line 2: column 'y'"),
        ("", "x y\n1 2\n# 4\n", 1, "line 3: column 'x'"),
        ("", "x,y\n1,2\n#3,4\n", 1, "line 3: column 'x'"),
        ("", "x,y\n1,2\n#N/A,#N/A\n", 1, "line 3: column 'x'"),
        ("", "x,y\n1,2\n#VALUE!,\n", 1, "line 3: column 'x'"),
        ("", "x,y\n1,2\n#####,\n", 1, "line 3: column 'x'"),
        ("", "x;y\n#SPILL!\n1;2\n", 0, "line 2: column 'y' is missing"),
        ("", "x,y\n1,2\n\"\"\"\",\"\"\"\"\n3,4\n", 1, "line 3: column 'x'"),
        ("--columns x,y", "#NAME?,\n1,2\n", 0, "line 1: column 'x'"),
        ("--columns x,y", "Title\noops,2\n1,2\n", 0, "line 2: column 'x'"),
        ("--columns x,y", "Title\n1;2?\n1 2\n", 0, "line 2: column 'y' is missing"),
        ("--columns x,y", "a1,b3\nc1,d3\n", 0, "line 1: column 'x'"),
        ("--columns from,to", "a1,b3x\na1,b3\n", 0, "line 1: column 'to'"),
        ("--columns _,x,y", "0,1\n1,2,3\n", 0, "line 1: column 'y' is missing"),
        ("", "id,x,y\n1,1,2\n2,2,1\nTotal,3,3\n", 2, "line 4: a row labelled 'Total'"),
    ]);
}

#[test]
fn text_that_speaks_of_an_option_needs_that_option() {
    let cases = [
        ("--piece knight", "Zebra queries"),
        ("--piece knight", "Piece = NC"),
        ("--board plane", "Trips on 10 x 10"),
        ("--board plane", "# Board: 8"),
        ("--from 0,0", "from: c3"),
        ("--block 9,9", "block = 2,3"),
        ("--wrap none", "wrap: xy"),
    ];
    for (option, text) in cases {
        let cause = format!("give {}", option.split(' ').next().unwrap());
        let above = format!("{text}\nx;y\n1;2\n1000000;0\n");
        let among = format!("x;y\n1;2\n# {text}\n1000000;0\n");
        refused(&[("", &above, 0, &cause), ("--keep-going", &among, 1, &cause)]);
        accepted(&[(option, &above), (option, &among)]);
    }
    assert_eq!(batch("", "Zebra on 9x9\npiece,n,to\nzebra,9,c4\n").0, "1\n");
}

#[test]
fn other_columns_are_ignored() {
    accepted(&[
        ("", ",Unnamed: 0,id,x,y,distance\n0,0,7,1,2,99\n1,1,8,1000000,0,99\n"),
        ("", "test_id,Case,No.,x,y,expected,steps\n1,1,1,1,2,1,1\n2,2,2,1000000,0,9,9\n"),
        ("", "\"\",\"X\",\"to_x\",\"to_y\"\n\"1\",7,1,2\n\"2\",9,1.0e+06,0\n"),
        ("", "grade,x,y,country,wall_time\nA,1,2,FR,0.5\nB,1000000,0,BR,1.5\n"),
        ("", "x,y,topology,Block name\n1,2,plane,north\n1000000,0,plane,south\n"),
        ("", "x,y,note\n1,2,near\n1000000,0,42\n"),
        ("--piece knight --board plane", "x,y,score,prey\n1,2,3,rook\n1000000,0,4,king\n"),
    ]);
    assert_eq!(batch("", "Exported from S3\ntest_id,from,to,expected\n1,a1,h8,6\n").0, "6\n");
}

#[test]
fn a_column_that_may_be_a_misnamed_field_needs_the_options() {
    refused(&[
        ("", "x,y,size\n1,2,\n1,2,8\n", 0, "column 'size' holds '8'"),
        ("--piece N", "x,y,size\n1,2,9x9\n", 0, "give --board to have it ignored"),
        ("--board 9", "x,y,leaper\n1,2,zebra\n", 0, "give --piece to have it ignored"),
        ("--piece N --board 8", "begin,to\nc3,b3\n", 0, "give --from to have it ignored"),
    ]);
}

#[test]
fn a_column_named_after_an_option_must_say_nothing() {
    accepted(&[("", "x,y,block,wrap_x\n1,2,,0\n1000000,0,NA,False\n")]);
    refused(&[
        ("", "from,to,block\na1,b3,\na1,b3,\na1,d4,c2\n", 2, "line 4: column 'block' holds 'c2'"),
        ("", "piece,board,from,to,Base\nknight,8,a1,d4,0\n", 0, "no column can set --base"),
        ("--board 8 --wrap x", "x,y,wrap\n2,3,no\n", 0, "column 'wrap' holds 'no'"),
    ]);
}

#[test]
fn rows_may_begin_with_names_that_the_header_leaves_out() {
    accepted(&[
        ("", "         x  y\n0        1  2\n1  1000000  0\n"),
        ("", "\"x\" \"y\"\n\"1\" 1 2\n\"2\" 1e+06 0\n"),
        ("", "x y\n4 1 2\n17 1000000 0\n"),
        ("", "x,y\n0,1,2\n1,1000000,0\n"),
        ("", "\"x\",\"y\"\n\"near\",1,2\n\"far\",1000000,0\n"),
        ("--columns _,x,y", "x,y\n17,1,2\n4,1000000,0\n"),
    ]);
    refused(&[
        ("", "x\ty\nabout 1\t2\n", 0, "column 'x': 'about 1' is not"),
        ("", "x,y\n7,2,3\n", 0, "column 3 holds '3'"),
        ("", "x y\n7 2 3\n5 6 7\n", 0, "column 3 holds '3'"),
        ("", "x y\n1 000 2\n2 000 3\n", 0, "column 3 holds '2'"),
        ("", "x y\n1 2 3\n4 5 6\n2 2 2\n", 0, "skip that with _ in --columns"),
        ("", "\"x\",\"y\",\"distance\"\n\"1\",5,6,\n", 0, "as 'to 1,5' and as 'to 5,6'"),
        ("", "\"x\" \"y\" \"distance\"\n\"1\" 5 6 \n", 0, "as 'to 1,5' and as 'to 5,6'"),
    ]);
}

#[test]
fn columns_may_be_named_by_the_option() {
    accepted(&[
        ("--columns from,to", "4,5 5,7\n0,0   1e6,0\n"),
        ("--columns x,y", "Title\nx,y,score\n1,2,7\n1000000,0,8\n"),
        ("--columns x,y", "Week 3\nsep=;\n1;2\n1000000;0\n"),
        ("--columns x,y", "Knight queries\n2026-01-05\n1 2\n1000000 0\n"),
        ("--columns y1,x1,y2,x2", "r1,c1,r2,c2\n0,0,2,1\n0,0,0,1000000\n"),
        // Other labels are passed over, even those that could be read as a row.
        ("--columns n,x,y", "n,c1,r1\n8,2,3\nplane,1000000,0\n"),
        ("--columns x1,y1,x2,y2", "Trips\nx0 y0 x1 y1\n0 0 1 2\n0 0 1000000 0\n"),
        ("--columns from,to", "\"V1\",\"V2\"\na1,b3\n(0, 0),(1000000, 0)\n"),
        ("--columns _,x,y", "\"V1\" \"V2\"\n\"1\" 1 2\n\"2\" 1e+06 0\n"),
        ("--columns _,x,y", ",0,1\n0,1,2\n1,1000000,0\n"),
        ("--columns _,_,x,y", ",Unnamed: 0,0,1\n0,0,1,2\n1,1,1000000,0\n"),
        ("--columns _,x,y", "   0  1\n0  1  2\n1  1000000  0\n"),
    ]);
    refused(&[
        ("--columns x,z", "1 2\n", 0, "unknown column 'z'"),
        ("--columns x,y", "y,x\n1,2\n", 0, "line 1: the header names other columns"),
    ]);
}

#[test]
fn a_count_must_be_announced_and_right() {
    accepted(&[
        ("--counted", "2\nx y\n1 2\n1000000 0\n"),
        ("--counted --columns _,x,y", "\n2\nq1;1;2\nq2;1000000;0\n# done\n"),
        ("--counted --columns n,x1,y1,x2,y2", "2\n8\n1 1\n2 3\n\n9999999\n1 5 \n1000001 5\n"),
    ]);
    let many = format!("30000\n{}", "1 2\n".repeat(40_000));
    refused(&[
        ("--columns x,y", "2\n1 2\n1 2\n", 0, "give --counted"),
        ("--counted --columns x,y", "3\n1 2\n", 1, "promises 3 queries, but there are 1"),
        ("--counted --columns x,y", "1\n1 2\n1 2\n", 1, "line 3: --counted"),
        ("--counted --columns x,y", &many, 30_000, "line 30002: --counted"),
        ("--counted --columns n,x,y", "2\n8\n2 3\n8 2\n3\n", 1, "line 4: line 1 of this query"),
        ("--counted --columns n,x,y", "2\n8\n2 3\n8\n", 1, "line 4: the query has fewer lines"),
    ]);
}

#[test]
fn a_bad_cell_is_named_after_the_answers_before_it() {
    refused(&[
        ("", "x,y\n1,2\n\n3,1.000\n", 1, "line 4: column 'y': '1.000' is ambiguous"),
        ("", "x;y\n1;2\n3;1,000\n", 1, "line 3: column 'y': '1,000' is ambiguous"),
        ("", "x,y\n1,2\n1E+18,0\n", 1, "spreadsheet"),
        ("", "# x y\n2.000000000000000000e+16 0\n", 0, "from 2^53 up"),
        ("", "x,y\n1,2\n3,\n", 1, "line 3: column 'y': the cell is empty"),
        ("", "x,y\n1,2\n\"1\"2,3\n", 1, "line 3: column 'x'"),
        ("", "piece,x,y\nNA,1,2\n", 0, "write N+A"),
        ("", "board,x,y\nmaze.txt,1,1\n", 0, "column 'board': 'maze.txt' is not a board"),
        ("", "board,x,y\n9,2,3\n\"200,200\",2,3\n", 1, "'200,200' is not a board"),
        ("", "from,to\na1,b3\na1,\"2,3\"\n", 1, "line 3: chess names mean"),
        ("--board 8", "x,y\n2,3\n9,1\n1,?\n", 1, "line 3: columns 'x' and 'y': the target 9,1 is"),
        ("--board 8", "x,y\n2,3\n1e30,1\n2,3\n", 1, "line 3: the square"),
        ("--board 8 --block c3", "from,to\na1,b3\na1,c3\n", 1, "column 'to': the target c3 is"),
        ("--counted --columns n,x,y", "1\n8\n7 0\n", 0, "in line 2 of this query: the target"),
        ("--board 8", "x,y\n7,0\n", 0, "if squares count from 0, give --base 0"),
    ]);
}

#[test]
fn several_ends_are_refused_as_such() {
    refused(&[
        ("", "from,to\na1,b3\na1,a8:h8\n", 1, "line 3: column 'to': 'a8:h8' is several squares"),
        ("", "from,to\na1 b1,h8\n", 0, "batch takes one start and one target"),
        ("--from a1:a8", "to\nh8\n", 0, "--from: 'a1:a8' is several squares"),
    ]);
    let (_folder, board) = board_file("goals.txt", "S.G\n..G\n");
    refused(&[(&board, "from,to\nS,G\n", 0, "2 squares")]);
}

/// A grid in a file of this name, and the option that reads it.
fn board_file(name: &str, grid: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, grid).unwrap();
    (folder, format!("--piece wazir --board {}", path.display()))
}

#[test]
fn a_letter_of_a_grid_is_free_only_for_the_rows_that_name_it() {
    let (_folder, board) = board_file("tree.txt", "STE\n###\n");
    refused(&[
        (&board, "from,to\nS,E\n", 0, "--wall"),
        (&board, "from,to\nS,T\nT,E\nS,E\n", 2, "line 4"),
    ]);
    assert_eq!(batch(&format!("{board} --wall #T"), "from,to\nS,E\n").0, "-1\n");
    assert_eq!(batch(&format!("{board} --from T"), "to\nS\nE\nS\n").0, "1\n1\n1\n");
}

#[test]
fn a_scenario_is_answered_only_on_its_own_map() {
    let (_folder, board) =
        board_file("field.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n");
    let scenario = |maps: &[&str]| {
        let rows = maps.iter().map(|map| format!("0\t{map}\t3\t2\t0\t0\t1\t0\t1\n"));
        format!("version 1\n{}", String::from_iter(rows))
    };
    for map in ["field.map", "maps/dao/field.map", "maps\\Field.map"] {
        assert_eq!(batch(&board, scenario(&[map; 3])), ("1\n1\n1\n".into(), None));
    }
    let (forest, mixed) =
        (scenario(&["forest.map"]), scenario(&["field.map", "field.map", "forest.map"]));
    refused(&[
        ("", &forest, 0, "its .map file"),
        (&board, &forest, 0, "the scenario is for the map 'forest.map'"),
        (&board, &mixed, 2, "line 4: the row is for the map 'forest.map'"),
        (&board, &scenario(&["field.map"]).replace("\t3\t", "\t4\t"), 0, "line 2"),
    ]);
    assert_eq!(batch(&format!("{board} --columns _,_,_,_,x1,y1,x2,y2,_"), forest).0, "1\n");
}

/// Rows that need a search, bad rows and comments, over many chunks.
#[test]
fn a_long_table_among_blocks_agrees_with_the_library() {
    let board = leapers::Board::from(Shape::rectangle(300, 300).unwrap()).with_blocked([(2, 3)]);
    let map = Solver::new(Piece::KNIGHT, board.unwrap()).map((1, 1), Default::default()).unwrap();
    let (mut rng, mut table, mut expected) = (Rng::with_seed(1), "x,y\n".to_owned(), String::new());
    for _ in 0..100_000 {
        let (x, y) = (rng.i64(1..=301), rng.i64(4..=300));
        table += &format!("{x},{y}\n{}", if rng.u16(..3000) == 0 { "# more\n" } else { "" });
        if let Cell::Moves(moves) = map.get((x, y)) {
            expected += &moves.to_string();
        }
        expected += "\n";
    }
    assert!(batch("--board 300 --block 2,3 --keep-going", table).0 == expected);
}

#[test]
fn large_and_small_numbers_keep_their_order() {
    let table = "a,b,x,y\n1,2,2e30,1e30\n1,2,1,2\n1e40,2e40,-4e40,2e40\n2,4,1e30,1\n1,2,2,2\n";
    for method in ["auto", "gaussian"] {
        assert_eq!(
            batch(&format!("--method {method}"), table).0,
            format!("1{}\n1\n2\n-1\n4\n", "0".repeat(30))
        );
    }
}

#[test]
fn queries_are_echoed_as_parsed() {
    let table = "to\n\nh8\n\"1,0\"\n";
    assert_eq!(
        batch("--format csv --piece camel", table).0,
        "line,a,b,board,from_x,from_y,to_x,to_y,distance\n3,1,3,8x8,1,1,8,8,5\n4,1,3,plane,0,0,1,0,-1\n"
    );
    let last = batch("--format jsonl --piece camel", table)
        .0
        .lines()
        .last()
        .unwrap()
        .parse::<serde_json::Value>()
        .unwrap();
    assert!(last["line"] == 4 && last["to_x"] == 1 && last["distance"].is_null());
    let echo = batch("--format csv", "a,b,x,y\n-2,1,1,2\n-2.0,1,1,2\n-2,1,1e30,0\n").0;
    assert_eq!(echo.matches(",1,2,plane,").count(), 3, "{echo}");
}

/// Long enough for several blocks, with quoted line breaks falling on the cuts between them.
#[test]
fn random_tables_agree_with_the_library() {
    for seed in 0..8 {
        let mut rng = Rng::with_seed(seed);
        let (separator, end) =
            ([",", ";", "\t", " "][seed as usize % 4], rng.choice(["\n", "\r\n", "\r"]).unwrap());
        let (mut table, mut expected) =
            (["a", "note", "b", "x", "y"].join(separator) + end, String::new());
        for _ in 0..12_000 {
            let [a, b, x, y] = [(); 4].map(|()| {
                rng.i64(-1_000_000_000_000_000_000..=1_000_000_000_000_000_000) >> rng.u32(..62)
            });
            let distance = Solver::new(Piece::new(a, b).unwrap(), Shape::PLANE)
                .distance((0, 0), (x, y))
                .unwrap();
            expected += &format!("{}\n", distance.map_or(-1, |moves| moves as i64));
            let mut spell = |z: i64| {
                if rng.u8(..30) > 0 {
                    z.to_string()
                } else {
                    rng.choice([format!("\"{z}\""), format!("{z}.0e0"), format!(" {z}e0 ")])
                        .unwrap()
                }
            };
            let [a, b, x, y] = [a, b, x, y].map(&mut spell);
            let row_in_a_note =
                format!("\"see\n{}\n\"", ["1", "no", "2", "3", "4"].join(separator));
            let note = if seed >= 4 && rng.bool() { row_in_a_note } else { "text".into() };
            table += &([a, note, b, x, y].join(separator) + end);
        }
        let lines = table.replace("\r\n", "\n").matches(['\n', '\r']).count();
        let (out, message) = batch("", table + "oops");
        assert!(out == expected, "seed {seed}");
        assert!(message.unwrap().starts_with(&format!("line {}:", lines + 1)), "seed {seed}");
    }
}

#[test]
fn stray_quotes_in_notes_never_lose_a_row_in_silence() {
    let notes = ["ok", "", "\"", " \" ", "\"\"", "\"open", "\"a, b\"", "\"a\"", "\"a\" b"];
    for separator in [",", ";", "\t"] {
        for place in 0..3 {
            let row = |mut cells: Vec<&str>, note| {
                cells.insert(place, note);
                cells.join(separator) + "\n"
            };
            for case in 0..notes.len().pow(3) {
                let picks = [1, 9, 81].map(|unit| notes[case / unit % notes.len()]);
                // An open quote and a later lone one are a proper cell of CSV.
                if picks.contains(&"\"open") && picks.iter().any(|note| note.trim() == "\"") {
                    continue;
                }
                let rows = picks.map(|note| row(vec!["1", "2"], note)).concat();
                let table = row(vec!["x", "y"], "note") + &rows;
                if let (out, None) = batch("", &table) {
                    assert_eq!(out, "1\n1\n1\n", "{table:?}");
                }
            }
        }
    }
}

#[test]
fn any_piece_is_answered_on_any_board() {
    let table = "piece,from,to\nrook,a1,h8\nNC,a1,b2\ngnu,a1,b2\n\"only 1,0\",b1,a1\nzebra,a1,c4\n";
    assert_eq!(batch("", table).0, "2\n3\n3\n-1\n1\n");
    assert_eq!(batch("--wrap x", table).0, "2\n2\n2\n7\n1\n");
    assert_eq!(batch("--piece wazir --wrap xy", "n,x,y\n9,9,9\n5,3,4\n").0, "2\n4\n");
    assert_eq!(batch("--base 0 --block c2", "board,from,to\n8,a1,e3\nplane,a1,e3\n").0, "4\n4\n");

    let echo = batch("--format csv", table).0;
    let rows: Vec<_> = echo.lines().collect();
    assert_eq!(
        rows[2..5],
        ["3,,,8x8,1,1,2,2,3,NC", "4,,,8x8,1,1,2,2,3,gnu", "5,,,8x8,2,1,1,1,-1,\"only 1,0\""]
    );
    assert_eq!(batch("", &echo).0, "2\n3\n3\n-1\n1\n");
    let echo = batch("--format csv", "piece,x,y\n\"only\n1,0\",4,0\n").0;
    assert_eq!(batch("", &echo).0, "4\n");
    let json: serde_json::Value =
        batch("--format jsonl --piece king", "x,y\n2,5\n").0.parse().unwrap();
    assert!(json["a"].is_null() && json["piece"] == "king" && json["distance"] == 5);
}

#[test]
fn a_distance_past_64_bits_is_printed_whole() {
    // Each step up goes 9 to the right, which 9 steps to the left must undo.
    let table = "piece,x,y\n\"only 9,1 -1,0\",0,1e18\nknight,1,2\n";
    assert_eq!(batch("", table), ("10000000000000000000\n1\n".into(), None));
}

#[test]
fn keep_going_leaves_bad_rows_empty() {
    let table = "x,y\n2,3\n9,9\n?,1\n1e30,1\n3,2\n";
    let status = Some("status 2".to_owned());
    assert_eq!(batch("--board 8 --keep-going", table), ("1\n\n\n\n1\n".into(), status));
    let csv = batch("--board 8 --keep-going --format csv", table).0;
    assert_eq!(csv.lines().nth(2), Some("3,,,,,,,,"));
    let jsonl = batch("--board 8 --keep-going --format jsonl", table).0;
    let json: serde_json::Value = jsonl.lines().nth(1).unwrap().parse().unwrap();
    assert!(json["line"] == 3 && json["distance"].is_null() && json["error"].is_string());
    assert_eq!(batch("--keep-going", "x,y\n1,2\n"), ("1\n".into(), None));
}

#[test]
fn a_long_judge_file_keeps_its_queries_whole() {
    let queries = "300\n1 1\n2 3\n8\n1 1\n8 8\n".repeat(30_000);
    let (out, message) = batch("--counted --columns n,x1,y1,x2,y2", format!("60000\n{queries}"));
    assert!(out == "1\n6\n".repeat(30_000) && message.is_none(), "{message:?}");
}

/// A random table of these targets in a random form: its options, and its lines.
fn write(rng: &mut Rng, targets: &[(i64, i64)]) -> (&'static str, Vec<String>) {
    let (count, between) = (targets.len(), rng.choice([",", ";", "\t", " ", ", "]).unwrap());
    let (options, above, row) = rng
        .choice([
            ("", "x|y", "X|Y"),
            ("", "Knight queries\nto_y|to_x", "Y|X"),
            ("", "# x|y", "X.0|Y.0"),
            ("", "\"x\"|\"y\"", "\"I\"|X|Y"),
            ("", "id|x|note|y", "I|\"X\"|fine|Y"),
            ("", "x|y|distance", "X|Y|7"),
            ("", "piece|col|row", "knight|X|Y"),
            ("", "from|to", "\"0,0\"|(X, Y)"),
            ("--columns x,y", "", "X|Y"),
            ("--columns x,y", "Knight queries", "X|Y"),
            ("--columns x,y", "c1|r1", "X|Y"),
            ("--columns x,y --counted", "N", "X|Y"),
            ("--columns a,b,x,y --counted", "N", "1|2\nX|Y"),
        ])
        .unwrap();
    let mut text = above.replace('N', &count.to_string());
    for (index, (x, y)) in targets.iter().enumerate() {
        let row = row.replace('X', &x.to_string()).replace('Y', &y.to_string());
        text += &format!("\n{}", row.replace('I', &(index + 1).to_string()));
    }
    (options, text.trim_start().replace('|', between).lines().map(String::from).collect())
}

#[test]
fn a_damaged_table_gives_the_same_answers_or_an_error() {
    let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
    let knight = Solver::new(Piece::KNIGHT, Shape::PLANE);
    for _ in 0..2000 {
        let targets: Vec<_> =
            (0..rng.usize(2..5)).map(|_| (rng.i64(-99..99), rng.i64(-99..99))).collect();
        let distance = |&to| format!("{}\n", knight.distance((0, 0), to).unwrap().unwrap());
        let expected = (targets.iter().map(distance).collect::<String>(), None);
        let (options, mut lines) = write(&mut rng, &targets);
        assert_eq!(batch(options, lines.join("\n")), expected, "{options} {lines:?}");

        // A changed digit makes another good row, so the damage adds to a line or spoils a cell.
        let index = rng.usize(..lines.len());
        let junk =
            rng.choice(["?", "#", "\"", "\"\"", "NA", "oops", "(", "é", ";", "\t", "/"]).unwrap();
        let (line, is_digit) = (&mut lines[index], |c: char| c.is_ascii_digit());
        let at = rng.usize(..=line.len());
        let digits = line[at..].chars().take_while(|&c| is_digit(c)).count();
        let splits_cells = junk.trim_matches([';', '\t']).is_empty();
        if splits_cells && line.contains('x') {
            // That makes another good header, with an unnamed column.
            continue;
        }
        line.replace_range(at..at + if rng.bool() && !splits_cells { digits } else { 0 }, junk);
        if index + 1 == lines.len() && rng.u8(..8) == 0 {
            lines[index] = rng.choice(["#VALUE!", "#REF!,", "#N/A;"]).unwrap().into();
        }
        let outcome = batch(options, lines.join("\n"));
        if outcome.1.is_none() {
            assert_eq!(outcome, expected, "{options} {lines:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
}
