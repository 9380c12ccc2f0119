//! Tables as people save them.

use fastrand::Rng;
use leapers::{Piece, Shape, Solver};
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

#[test]
fn every_ordinary_form_gives_the_same_answers() {
    let forms = [
        ("", "x,y\n1,2\n1000000,0\n"),
        ("", "\u{feff}Y;X\r\n2;1\r\n0;1.000.000"),
        ("", "to x\tTo-Y \r1\t2\r1e6\t0\r"),
        (
            "",
            "Moves to make\nfrom start to end\n\n,,\nx , y,\n\n1.0 , 2.0,\n,,\n\"1,000,000\", \"0\",\n\n",
        ),
        ("", "sep=;\n\"x\";\"y\"\n1,0;2,0\n1 000 000;0\n"),
        ("", ",Unnamed: 0,id,x,y,distance\n0,0,7,1,2,99\n1,1,8,1000000,0,99\n"),
        ("", "note,x,y,more\n\"a, \"\"b\"\"\n3,4,5\",1,2\n5\" nail,1000000,0,n/a\n"),
        ("", "# x y\n1.000000000000000000e+00 2.000000000000000000e+00\n  1000000 \t 0  \n"),
        ("", "start,end\n(0, 0),(1, 2)\n\"[5,5]\",\"1000005,5\"\n"),
        ("", "to\n1,2\n(1000000, 0)\n"),
        ("", "piece,board,from,to\nKnight,8,a1,B3\n\"2,1\",plane,\"0,0\",\"1e6,0\"\n"),
        (
            "",
            "a,b,width,height,x1,y1,x2,y2,weight\n1,2,3,3,1,1,2,3,80\n-2,1,inf,9,1,5,1000001,5,90\n",
        ),
        ("--columns from,to", "4,5 5,7\n0,0   1e6,0\n"),
        ("--columns _,x,y --counted", "\n2\nq1;1;2\nq2;1000000;0\n"),
        ("", "Q1\n2026\nTarget\nx,y\n1,2\n1000000,0\n"),
        ("", "         x  y\n0        1  2\n1  1000000  0\n"),
        ("", "\"x\" \"y\"\n\"1\" 1 2\n\"2\" 1e+06 0\n"),
        ("--columns x,y", "Title\nx,y\n1,2\n1000000,0\n"),
        ("", "Piece: knight\nFrom: the 2026 final\nx,y\n1,2\n1000000,0\n"),
        ("--piece 1,2", "Piece,1,2\nx,y\n1,2\n1000000,0\n"),
        ("", "x,y,note\n1,2,\"\n\nsee below\n\"\n1000000,0,\",\"\n"),
        ("", "sx,sy,tx,ty\n0,0,1,2\n5,5,1000005,5\n"),
        ("", "start row,start col,goal_row,goal_col\n0,0,2,1\n0,0,0,1000000\n"),
        ("", "\"\",\"X\",\"to_x\",\"to_y\"\n\"1\",7,1,2\n\"2\",9,1.0e+06,0\n"),
        ("", "x y\n4 1 2\n17 1000000 0\n"),
        ("", "x,y\n0,1,2\n1,1000000,0\n"),
        ("", "\"x\",\"y\"\n\"near\",1,2\n\"far\",1000000,0\n"),
        ("--columns _,x,y", "x,y\n17,1,2\n4,1000000,0\n"),
        ("", "x,y\n# close to home\n1,2\n# part 2\n1000000,0\n# end\n\u{1a}"),
        ("", "# made by \"sort\nx y\n1 2\n# part 2 \"far\n1000000 0\n"),
        ("", "name,x,y\n#1,1,2\n#2,1000000,0\n"),
        ("", "Knight queries, 2026\nJanuary 5, 2026\n2026-01-05\nx,y\n1,2\n1000000,0\n"),
        ("", "Moves to make\nTrial 1\nfrom to\n0,0 1,2\n0,0 1000000,0\n"),
        ("", "Exported with R\nResults for FC Porto\nFAQ\nSample size: 100\nx,y\n1,2\n1000000,0\n"),
        ("", "Data from Q1 2026\nWrap up\nWrapper output\nPeriodic report\nx,y\n1,2\n1000000,0\n"),
        ("", "x,y,country,topology,Block name\n1,2,FR,plane,north\n1000000,0,BR,plane,south\n"),
        ("", "x y\n1 2\n## Easy\n1000000 0\n"),
        ("", "to;source\n1,2;web\n1000000,0;book\n"),
        ("--from 0,0", "target;origin\n1,2;web\n1000000,0;book\n"),
        (
            "--piece N --board plane --from 0,0",
            "x,y,wall_us,block_no,home base\n1,2,5,1,7\n1000000,0,6,2,8\n",
        ),
        ("--columns x,y", "Week 3\n1,2\n1000000,0\n"),
        ("", "version 1\nx,y\n1,2\n1000000,0\n"),
        ("", "grade,x,y,tag\nA,1,2,N\nB,1000000,0,Y\n"),
        (
            "",
            "x,y,type,shape,wrap_x,Toroidal,holes\n1,2,N,flat,0,False,[]\n1000000,0,N,flat,0,no,\n",
        ),
        ("", "x,y,source,goal,wall_time,whole\n1,2,book,win,0.5,yes\n1000000,0,web,win,1.5,no\n"),
        ("", "start,goal\na1,b3\n(0, 0),(1000000, 0)\n"),
        ("", "Origin;Destination\n0,0;1,2\n0,0;1000000,0\n"),
        ("", "from_square,to_square\na1,b3\n(0, 0),(1000000, 0)\n"),
        ("--columns _,x,y", ",0,1\n0,1,2\n1,1000000,0\n"),
        ("--columns _,_,x,y", ",Unnamed: 0,0,1\n0,0,1,2\n1,1,1000000,0\n"),
        ("--columns _,x,y", "\"V1\" \"V2\"\n\"1\" 1 2\n\"2\" 1e+06 0\n"),
        ("--columns _,x,y", "   0  1\n0  1  2\n1  1000000  0\n"),
        ("--columns n,x,y", "n,c1,r1\n8,2,3\nplane,1000000,0\n"),
        ("--board plane", "Distances from 0,0\n# counted from 0\nx,y\n1,2\n1000000,0\n"),
        ("", "Base camp,x,y\nlow,1,2\nhigh,1000000,0\n"),
        ("--columns y1,x1,y2,x2", "r1,c1,r2,c2\n0,0,2,1\n0,0,0,1000000\n"),
        ("--columns x1,y1,x2,y2", "Trips\nx0 y0 x1 y1\n0 0 1 2\n0 0 1000000 0\n"),
        ("--columns x,y", "\"V1\",\"V2\"\n1,2\n1000000,0\n"),
        ("--columns from,to", "\"V1\",\"V2\"\na1,b3\n(0, 0),(1000000, 0)\n"),
        ("", "Infinite chessboard, no wrapping\nResults for Q1\nx,y\n1,2\n#####\n1000000,0\n"),
        ("", "a,b,piece,x,y\n1,2,knight,1,2\nNA,,N,1000000,0\n"),
        ("", "x,y,block\n1,2,\n1000000,0,NA\n"),
        ("--columns x,y", "sep=;\n1;2\n1000000;0\n"),
        ("--columns x,y", "Knight queries\n2026-01-05\n1 2\n1000000 0\n"),
        ("--columns n,x1,y1,x2,y2 --counted", "2\n8\n1 1\n2 3\n\n9999999\n1 5 \n1000001 5\n"),
        ("--counted", "2\nx y\n1 2\n1000000 0\n"),
        ("--piece knight --board plane --from 0,0", "x,y,score\n1,2,3\n1000000,0,4\n"),
    ];
    for (options, table) in forms {
        let expected = ("1\n500000\n".to_owned(), None);
        assert_eq!(batch(options, table), expected, "{table:?}");
        let utf16 =
            "\u{feff}".encode_utf16().chain(table.trim_start_matches('\u{feff}').encode_utf16());
        assert_eq!(
            batch(options, Vec::from_iter(utf16.flat_map(u16::to_be_bytes))),
            expected,
            "{table:?}"
        );
    }
    assert_eq!(batch("", b"x,\xe9t\xe9,y\n1,\xff\0\xfe,2\n").0, "1\n");
    assert_eq!(batch("", "x,y\n"), (String::new(), None));
}

#[test]
fn a_fault_is_named_after_the_answers_before_it() {
    let cases = [
        ("", "x,y\n1,2\n\n3,1.000\n", "1\n", "line 4: column 'y': '1.000' is ambiguous"),
        ("", "x;y\n1;2\n3;1,000\n", "1\n", "line 3: column 'y': '1,000' is ambiguous"),
        ("", "x,y\n1,2\n1E+18,0\n", "1\n", "spreadsheet"),
        ("", "x,y\n1,2\n3,\n", "1\n", "line 3: column 'y': the cell is empty"),
        ("", "x,y\n1,2\n3\n", "1\n", "line 3: column 'y' is missing"),
        ("", "x,y\n1,2\n1,000,5\n", "1\n", "line 3: column 3 holds '5'"),
        ("", "x,y\n1,2\n\"1\"2,3\n", "1\n", "line 3: column 'x'"),
        (
            "",
            "x,y,note\n1,2,\"a\nb\"\n1,2,\"open\n3,4,\n",
            "1\n",
            "line 4: a quote is opened and not closed",
        ),
        ("", "x,y,note\n1,2,\"so\n3,4,\"to say\n", "", "line 2: a quote opens a cell"),
        ("", "x,y,note\n1,2,ok\n1,2,\"\n3,4,\"\n", "1\n", "line 3: a lone quote"),
        ("", "note;x;y\nok;1;2\n\" ;1;2\n \";3;4\n", "1\n", "line 3: a lone quote"),
        ("", "x note y\n1 ok 2\n1 \" 2\n3 no 4\n5 \" 6\n", "1\n", "line 3: a lone quote"),
        ("", "Piece,zebra,\n\nx,y\n1,2\n", "", "line 1: 'Piece,zebra,' seems to say"),
        ("", "Trial 1\n# Board: 8\nx y\n1 2\n", "", "line 2: '# Board: 8' seems to say"),
        ("", "a=2, b=3\nx,y\n1,2\n", "", "only a column or --piece"),
        ("", "\"Start\";\"3,4\"\nx;y\n1;2\n", "", "only a column or --from"),
        ("", "x,y,note\n1,2,\"\n3,4,\"a, b\"\n", "", "line 2: a quote opens a cell"),
        ("", "x,y,note\n1,2,\"\n3,4,\"quoted\"\n", "", "line 2: a quote opens a cell"),
        ("", "x,y,size\n1,2,\n1,2,8\n", "1\n", "line 3: column 'size' holds '8'"),
        ("", "x,y,leaper\n1,2,zebra\n", "", "column 'leaper' holds 'zebra'"),
        ("", "x,y,to_x\n1,2,3\n", "", "'x' and 'to_x' both give the target"),
        ("", "a,x,y\n1,2,3\n", "", "column 'a' needs a column for b"),
        ("", "a,b,aim\n1,2,3\n", "", "no column gives the target"),
        ("", "1,2,3,4\n", "", "--columns a,b,x,y"),
        ("", "", "", "--columns"),
        (
            "",
            "1,2,first\nx,y,note\n3,4,second\n",
            "",
            "line 1: '1,2,first' may be a row, but stands above the header",
        ),
        ("", "from,to\na1,b3\na1,\"2,3\"\n", "1\n", "line 3: chess names mean"),
        ("", "board,x,y\nmaze.txt,1,1\n", "", "column 'board': 'maze.txt' is not a board"),
        ("--piece zebra", "a,b,x,y\n1,2,3,4\n", "", "and --piece both give the piece"),
        (
            "--board 8",
            "x,y\n2,3\n9,1\n1,?\n",
            "1\n",
            "line 3: columns 'x' and 'y': the target 9,1 is off",
        ),
        ("--board 8", "x,y\n2,3\n1e30,1\n2,3\n", "1\n", "line 3: the square"),
        ("--columns x,y --counted", "3\n1 2\n", "1\n", "promises 3 queries, but there are 1"),
        ("--columns x,y --counted", "1\n1 2\n1 2\n", "1\n", "line 3: --counted"),
        ("--columns x,y", "2\n1 2\n1 2\n", "", "give --counted"),
        ("--columns x,y", "y,x\n1,2\n", "", "line 1: the header names other columns"),
        ("", "x,y,leaper\n1,2,knight\n1,2,zebra\n", "1\n", "line 3: column 'leaper' holds 'zebra'"),
        ("", "name,x,y\nfoo,1.5,2\nname,x,y\nbar,3,4\n", "", "line 2: column 'x'"),
        ("", "x,y\n7,2,3\n", "", "column 3 holds '3'"),
        ("", "x,y\n1,2\n\"\"\"\",\"\"\"\"\n3,4\n", "1\n", "line 3: column 'x'"),
        ("", "\"x\",\"y\",\"distance\"\n\"1\",5,6,\n", "", "as 'to 1,5' and as 'to 5,6'"),
        ("", "x,y,distance\n0,5,6,\n1,7,7,\n", "", "as 'to 0,5' and as 'to 5,6'"),
        ("--columns x,y", "1 000,0\n", "", "two separators"),
        ("", "x,y,note\n8,NA,a\nx,y\n5,5\n", "", "line 2: column 'y'"),
        ("", "from,to\nfoo,bar\nfrom,to\na1,b3\n", "", "line 2: column 'from'"),
        ("", "x,,y,distance\n1,2,7\n", "", "line 2: the row has 3 of 4 cells"),
        ("", "x,y,board_file\n1,2,maze.txt\n", "", "column 'board_file' holds"),
        ("", "x y\n7 2 3\n5 6 7\n", "", "column 3 holds '3'"),
        ("", "x y\n1 000 2\n2 000 3\n", "", "column 3 holds '2'"),
        ("", "x y\n1 2\n# 4\n", "1\n", "line 3: column 'x'"),
        ("", "piece,x,y\nNA,1,2\n", "", "write N+A"),
        ("", "x,y,moves\n1,2,WF\n", "", "column 'moves' holds"),
        ("--board 8", "x,y,torus\n1,2,yes\n", "", "column 'torus' holds"),
        ("", "8,oops\nx,y\n5,5\n", "", "line 1: '8,oops' may be a row"),
        ("", "x,y\n1,2\n#3,4\n", "1\n", "line 3: column 'x'"),
        ("", "x,y\n1,2\n#N/A,#N/A\n", "1\n", "line 3: column 'x'"),
        ("", "id,x,y\n1,1,2\nTotal,1,2\n", "1\n", "line 3: a row labelled 'Total'"),
        ("", "Leaper: camel\nx,y\n1,2\n", "", "give --piece"),
        ("", "Piece = NC\nx,y\n1,2\n", "", "give --piece"),
        ("", "Results for the (2, 3)-leaper\nx,y\n1,2\n", "", "give --piece"),
        ("", "Zebra queries\nx,y\n1,2\n", "", "give --piece"),
        ("", "x,y\n1,2\n# now the camel\n1,3\n", "1\n", "line 3: '# now the camel'"),
        ("", "Board size: 9\nx,y\n1,2\n", "", "give --board"),
        ("", "Trips on 10 x 10\nfrom,to\na1,b3\n", "", "give --board"),
        ("--board 8", "Squares are 0-based\nx,y\n1,2\n", "", "give --base"),
        ("--board 8", "Blocked: c2\nx,y\n1,2\n", "", "give --block"),
        ("--piece knight", "n m x1 y1 x2 y2\n9 3 1 1 2 1\n", "", "is column 'm' a side"),
        ("", "piece,board,from,to,block\nknight,8,a1,d4,c2\n", "", "column 'block' holds 'c2'"),
        ("", "piece,board,from,to,base\nknight,8,a1,d4,0\n", "", "column 'base' holds '0'"),
        ("", "board,x,y\n\"200,200\",2,3\n", "", "'200,200' is not a board"),
        ("", "x,y,x.1,y.1\n1,1,5,5\n", "", "'x' and 'x.1' both give the target"),
        ("", "# x y\n2.000000000000000000e+16 0\n", "", "from 2^53 up"),
        ("", "a,b,piece,x,y\n1,2,camel,1,2\n", "", "two different pieces"),
        ("", "x,y,betza\n1,2,NC\n", "", "column 'betza' holds 'NC'"),
        ("", "name,px,py\ngo to it,3,4\n", "", "no header"),
        ("", "| x | y |\n|---|---|\n| 1 | 2 |\n", "", "Markdown table"),
        ("", "[{\"x\": 1, \"y\": 2}]\n", "", "JSON"),
        ("", "PK\u{3}\u{4}\u{14}\0", "", "workbook"),
        ("", "version 1\n0\ta.map\t5\t3\t0\t0\t4\t2\t4.8\n", "", "its .map file"),
        ("--columns n,x,y --counted", "2\n8\n2 3\n8 2\n3\n", "1\n", "line 4: line 1 of this query"),
        ("--columns n,x,y --counted", "2\n8\n2 3\n8\n", "1\n", "line 4: the query has fewer lines"),
        ("--board 8 --block c3", "from,to\na1,c3\n", "", "column 'to': the target c3 is blocked"),
        ("", "x\0,\0y\0\n\0", "", "UTF-16"),
        ("", "x y\n1 2 3\n4 5 6\n2 2 2\n", "", "skip that with _ in --columns"),
        ("", "x,y\n1,2\n#VALUE!,\n", "1\n", "line 3: column 'x'"),
        ("", "x;y\n#SPILL!\n1;2\n", "", "line 2: column 'y' is missing"),
        ("", "x,y\n1,2\n#####,\n", "1\n", "line 3: column 'x'"),
        ("--columns x,y", "#NAME?,\n1,2\n", "", "line 1: '#NAME?,' may be a row"),
        ("--columns x,y", "a1,b3\nc1,d3\n", "", "line 1: column 'x'"),
        ("--columns from,to", "a1,b3x\na1,b3\n", "", "line 1: column 'to'"),
        ("", "x,y,type\n1,2,N\n1,2,B\n", "1\n", "line 3: column 'type' holds 'B'"),
        ("", "from,to,board_type\na1,b2,infinite\n", "", "column 'board_type' holds"),
        ("--columns _,x,y", "0,1\n1,2,3\n", "", "line 1: column 'y' is missing"),
        ("", "x,y,blocked fields\n1,2,b3 c2\n", "", "no column can set --block"),
        ("", "x,y,who\n1,2,fN\n", "", "column 'who' holds 'fN'"),
        ("", "x,y,p\n1,2,Q\n", "", "column 'p' holds 'Q'"),
        ("", "x,y,Figur\n1,2,Turm\n", "", "column 'Figur' holds 'Turm'"),
        ("", "piece,n,from,to,shape\nN,8,a1,b3,square\nN,8,a1,h8,Torus\n", "1\n", "give --wrap"),
        ("--board 8", "x,y,world\n2,3,cylinder\n", "", "give --wrap"),
        ("--board 8 --wrap x", "x,y,wrap\n2,3,no\n", "", "column 'wrap' holds 'no'"),
        ("--piece knight,camel", "x,y\n1,2\n", "", "write 'knight+camel'"),
        (
            "--counted --columns n,x1,y1,x2,y2",
            "1\n8\n1 1\n7 0\n",
            "",
            "in line 3 of this query: the target 7,0 is off the board (8x8, counted from 1,1); if squares count from 0, give --base 0",
        ),
        ("--columns x,z", "1 2\n", "", "unknown column 'z'"),
    ];
    for (options, table, answers, cause) in cases {
        let (out, message) = batch(options, table);
        assert!(
            out == answers && message.as_ref().is_some_and(|m| m.contains(cause)),
            "{table:?}: {out:?} {message:?}"
        );
    }
    assert!(
        batch("--columns x,y", vec![b'7'; 50 << 20])
            .1
            .unwrap()
            .contains("line 1 is past the limit")
    );
}

#[test]
fn a_title_that_sets_an_option_is_refused_without_it() {
    let titles = [
        (
            "--piece knight",
            &[
                "Shogi knight",
                "War machine",
                "Piece NC",
                "Betza NC",
                "Leaper 2 3",
                "Moves: only 1,2",
                "Distances for NC",
                "fN distances",
                "Trips of a zebra",
            ][..],
        ),
        ("--from 0,0", &["Start at c3", "Starting at c3"]),
        ("--block 9,9", &["Blocked squares 2,3", "Wall: 2,3", "Walls at 2,3", "Holes: 2,3"]),
    ];
    for (option, titles) in titles {
        for table in titles.iter().map(|title| format!("{title}\nx;y\n1;2\n")) {
            let name = option.split(' ').next().unwrap();
            assert!(batch("", &table).1.is_some_and(|message| message.contains(name)), "{table}");
            assert_eq!(batch(option, &table), ("1\n".into(), None), "{table}");
        }
    }
}

#[test]
fn a_title_about_the_edges_is_refused_without_the_option() {
    let bases = [
        "# coordinates start at 0",
        "# counted from 0",
        "Zero indexed",
        "Numbered 0 to 7",
        "Top left is (0, 0)",
    ];
    let wraps = ["Wrap-around edges", "The board wraps", "Periodic boundaries"];
    for (option, titles) in [("--base 0", &bases[..]), ("--wrap xy", &wraps)] {
        for table in titles.iter().map(|title| format!("{title}\nx1,y1,x2,y2\n1,1,2,3\n")) {
            let message = batch("--board 8", &table).1;
            assert!(message.is_some_and(|message| message.contains(&option[..6])), "{table}");
            assert_eq!(batch(&format!("--board 8 {option}"), &table), ("1\n".into(), None));
        }
    }
    for table in ["Infinite board\nfrom,to\na1,b2\n", "Infinite chessboard\nfrom,to\na1,b2\n"] {
        assert!(batch("", table).1.is_some_and(|message| message.contains("give --board")));
        assert_eq!(batch("--board plane", table), ("2\n".into(), None));
    }
}

#[test]
fn a_column_about_blocks_or_wrapping_is_never_ignored() {
    let names =
        "Blocked squares,blocked_squares,holes,avoid,wrap_x,wrapY,isToroidal,cylinder,0-based";
    for name in names.split(',') {
        let message = batch("", format!("piece,n,from,to,{name}\nN,8,a1,h8,1\n")).1;
        assert!(message.is_some_and(|message| message.contains("no column can set")), "{name}");
    }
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
