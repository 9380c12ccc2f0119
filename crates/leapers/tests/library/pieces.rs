//! Pieces as text, and the setting round them.

use std::collections::BTreeSet;

use fastrand::Rng;
use leapers::notation::{places, stored_piece};
use leapers::{
    Board, Grid, Move, Moves, Piece, Setting, Shape, Solver, Standing, Unreachable, Wrap,
};

use crate::game::random_moves;

fn piece(text: &str) -> Moves {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn betza_directions() {
    let cases = [
        ("fW", "0,1"),
        ("fsW", "0,1 1,0 -1,0"),
        ("flW", "0,1 -1,0"),
        ("fF", "1,1 -1,1"),
        ("flF", "-1,1"),
        ("lfF", "-1,1"),
        ("vF", "1,1 -1,1 1,-1 -1,-1"),
        ("fN", "1,2 -1,2"),
        ("ffN", "1,2 -1,2"),
        ("fsN", "2,1 -2,1"),
        ("fhN", "1,2 -1,2 2,1 -2,1"),
        ("lN", "-2,1 -2,-1"),
        ("fbN", "1,2 -1,2 1,-2 -1,-2"),
        ("lfN", "-1,2"),
        ("flN", "-2,1"),
        ("hrN", "1,2 2,-1 -1,-2 -2,1"),
        ("hlN", "-1,2 2,1 1,-2 -2,-1"),
        ("ffrrN", "1,2 -1,2 2,1 2,-1"),
        ("fK", "0,1 1,1 -1,1"),
        ("frlW", "0,1 1,0 -1,0"),
        ("lfbrN", "-1,2 2,-1"),
        ("fhNbKsW", "1,2 -1,2 2,1 -2,1 0,-1 1,-1 -1,-1 1,0 -1,0"),
        ("fsK", "1,0 -1,0 1,1 -1,1"),
        ("mfWcfF", "0,1"),
        ("fmW", "0,1"),
        ("crab", "1,2 -1,2 2,-1 -2,-1"),
        ("f(1,4)", "1,4 -1,4"),
    ];
    for (betza, steps) in cases {
        let set = |text: &str| piece(text).iter().collect::<BTreeSet<_>>();
        assert_eq!(set(betza), set(&format!("only {steps}")), "{betza}");
    }
}

#[test]
fn one_piece_has_many_spellings() {
    let groups: [&[&str]; 15] = [
        &["gnu", "GNU", "NC", "1,2+1,3", "knight + camel", "+1,2+(1,3)", "1e+0,2+C", "(2,1)(3,1)"],
        &["rook", "R", "WW", "W0", "RR", "RW", "mRcpR"],
        &["R4", "W4", "WW4", "R4R2"],
        &["knight", "N", "N1", "nN+N", "only 1,2 2,1 -1,2 -2,1 (1, -2) +2,-1 -1,-2\n-2,-1 0,0"],
        &["shogi-knight", "Shogi Knight", "shogi_knight", "fN"],
        &["nightrider", "NN", "N0", "(1,2)0"],
        &["0,0", "cN"],
        &["wazir", "4-way", "4 way", "W", "0,1 via 0,0 0,1"],
        &["king", "8-way", "mann", "8-way-no-corners+F"],
        &["archbishop", "princess", "cardinal"],
        &["chancellor", "empress", "Marshall"],
        &["horse", "1,2 via 0,1", "2,1 VIA (1, 0)", "nN + 1,2 via 0,1 1,1"],
        &["moa", "1,2 via 1,1", "-2,1 via -1,1", "1,2 via 1,1 1,1 + 1,2 via 1,1 0,1"],
        &["8-way-no-corners", "0,1 + 1,1 via 0,1 1,0", "1,1 via 1,0 0,1+W"],
        &["lance", "forward 0,1 (ridden)"],
    ];
    for group in groups {
        assert!(group.iter().all(|text| piece(text) == piece(group[0])), "{group:?}");
    }
    assert_eq!(piece("fhN+bhN").leaper(), Some(Piece::KNIGHT));
    assert!(piece("R12").iter().all(|one| matches!(one, Move::Ride { most: Some(12), .. })));
    for text in groups.into_iter().flatten() {
        assert_eq!(piece(&piece(text).to_string()), piece(text), "{text}");
    }
    for (name, betza) in Moves::named() {
        assert_eq!(piece(name), piece(betza));
        assert_eq!(piece(&piece(name).to_string()), piece(name));
    }
    for (name, leaper) in [("wazir", (0, 1)), ("camel", (1, 3)), ("flamingo", (1, 6))] {
        assert_eq!(name.parse(), Piece::new(leaper.0, leaper.1));
    }
}

#[test]
fn a_bad_piece_is_refused_with_its_cause() {
    let cases = [
        ("NL", "letter 2, 'L', is ambiguous"),
        ("WpR", "letter 2, 'p', makes a hopper"),
        ("afsW", "letter 1, 'a', adds a second leg"),
        ("FX", "letter 2, 'X'"),
        ("Nf", "letter 2, 'f'"),
        ("hN", "letter 1, 'h'"),
        ("nNN", "letter 1, 'n'"),
        ("N(1,4", "letter 2, '('"),
        ("Né", "letter 2, 'é'"),
        ("elephant", "janggi-elephant"),
        ("nightridr", "did you mean nightrider?"),
        ("1,2 1,3", "'only 1,2 1,3' for exactly these moves, or '1,2+1,3'"),
        ("1.5,2", "fraction"),
        ("only", "needs moves"),
        ("N+", "missing"),
        ("N+1,1e19", "limit"),
        ("n(0,5000)", "at most 1000"),
        ("0,5000 via 0,1", "at most 1000"),
        ("fhNrlbK", "letter 4, 'r', begins 'rlb', which dialects pair up differently; write s"),
        ("frlK", "begins 'frl'"),
        ("fblF", "begins 'fbl'"),
        ("lrfN", "begins 'lrf'"),
        ("WnF", "letter 2, 'n', does nothing"),
        ("nK", "8-way-no-corners"),
        ("nB", "does nothing"),
        ("1,2 via 2,1", "the via square 2,1 lies outside its leap"),
        ("1,2 via -1,1", "outside its leap"),
        ("1,2 via", "between one leap and the squares"),
        ("knight via 1,1", "between one leap and the squares"),
        ("only 1,2 via 1,1 2,1 via 1,1", "join several leaps with +"),
        ("only 1,2 (hopping)", "no kind of move"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<Moves>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_word_is_not_read_as_betza_notation() {
    for word in ["pawn", "gryphon", "Grasshopper", "fire dragon", "WHITE_PAWN", "pawn2", "6-way"] {
        let message = word.parse::<Moves>().unwrap_err().to_string();
        assert!(message.starts_with("unknown piece") && !message.contains("letter"), "{message}");
    }
    assert!(Moves::is_name("Shogi Knight") && Moves::is_name("4-way") && !Moves::is_name("N"));
}

#[test]
fn a_stored_text_keeps_the_moves_that_0_2_0_gave_it() {
    for (stored, moves) in [("WnF", "K"), ("nR+camel", "RC"), ("fhNrlbK", "fhNrKlbK"), ("N", "N")] {
        let read = stored_piece(stored).unwrap();
        assert_eq!(piece(&read.to_string()), piece(moves), "{stored}");
    }
    assert!(stored_piece("pawn").is_err());
}

#[test]
fn any_piece_reads_back_from_its_text() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let fixed = Moves::new(random_moves(&mut rng, 2)).unwrap();
        let facing = Moves::facing_forward(random_moves(&mut rng, 2)).unwrap();
        for built in [Moves::union(&[fixed.clone(), facing.clone()]).unwrap(), fixed, facing] {
            assert_eq!(piece(&built.to_string()), built);
        }
    }
}

#[test]
fn a_diagonal_needs_its_via_squares_free() {
    let reaches = |text, blocks: &[(i64, i64)]| {
        let board = Board::from(Shape::CHESS).with_blocked(blocks.to_vec()).unwrap();
        let next = Solver::for_moves(piece(text), board).next_squares((1, 1)).unwrap();
        next.iter().filter(|&&square| square == (2, 2).into()).count()
    };
    let blocks: [&[_]; 4] = [&[(8, 8)], &[(1, 2)], &[(2, 1)], &[(1, 2), (2, 1)]];
    assert_eq!(blocks.map(|blocks| reaches("8-way", blocks)), [1, 1, 1, 1]);
    assert_eq!(blocks.map(|blocks| reaches("1,1 via 0,1", blocks)), [1, 1, 1, 0]);
    assert_eq!(blocks.map(|blocks| reaches("8-way-no-corners", blocks)), [1, 0, 0, 0]);
    assert_eq!(blocks.map(|blocks| reaches("only 1,1 via 0,1", blocks)), [1, 0, 1, 0]);
}

#[test]
fn forward_is_up_as_the_board_is_drawn() {
    let grid = Board::from(Grid::from_fn(3, 3, |_, _| false).unwrap());
    let next = |text, board: &Board| {
        Solver::for_moves(piece(text), board.clone()).next_squares((2, 2)).unwrap()
    };
    assert_eq!(next("fW", &Shape::CHESS.into()), [(2, 3).into()]);
    assert_eq!(next("fW", &grid), [(2, 1).into()]);
    assert_eq!(next("only 0,1", &grid), [(2, 3).into()]);
}

#[test]
fn a_setting_speaks_of_squares_as_they_were_written() {
    let grid = Some(Grid::from_fn(8, 8, |_, _| false).unwrap().into());
    let setting = Setting { board: grid, blocks: places("b2\nc3").unwrap(), ..Setting::default() };
    let complaint = |ends: [&str; 2]| {
        setting.pose(&ends.map(|end| end.parse().unwrap())).unwrap_err().to_string()
    };
    assert_eq!(complaint(["a1", "b2"]), "the target b2 is blocked");
    assert!(complaint(["a1", "8,8"]).contains("write all squares one way"));

    let board = setting.board(&[]).unwrap();
    let standings = [(2, 7), (2, 2), (9, 1)].map(|square| board.standing(square));
    assert_eq!(standings, [Standing::Blocked, Standing::Free, Standing::OffBoard]);
    let torus = Board::from(Shape::CHESS).with_base(0).unwrap().with_wrap(Wrap::Both).unwrap();
    let kept = Setting { board: Some(torus), ..Setting::default() }.board(&[]).unwrap();
    assert_eq!((kept.origin(), kept.wrap()), ((0, 0).into(), Wrap::Both));
    assert!(Board::from(Shape::QUADRANT).with_wrap(Wrap::X).is_err());
}

#[test]
fn blocked_squares_are_blamed_only_if_they_matter() {
    let reason = |blocks: &[(i64, i64)], to| {
        let board =
            Board::from(Shape::rectangle(3, 3).unwrap()).with_blocked(blocks.to_vec()).unwrap();
        Solver::new(Piece::KNIGHT, board).answer((1, 1), to).unwrap().distance
    };
    assert_eq!(reason(&[(3, 3)], (2, 2)), Err(Unreachable::Edges));
    assert_eq!(reason(&[(2, 3), (3, 2)], (3, 3)), Err(Unreachable::Blocked));
}

#[test]
fn lists_of_squares_are_read_however_they_are_parted() {
    let spelt =
        |text| places(text).map(|all| all.iter().map(ToString::to_string).collect::<Vec<_>>());
    for text in ["1,2 -3,4", "1, 2\n-3 ,4\n", "(1, 2), (-3, 4)", "[1,2][-3,4]", "1,2; -3,4"] {
        assert_eq!(spelt(text).unwrap(), ["1,2", "-3,4"], "{text}");
    }
    for text in ["a2 b2", "A2,B2", " a2, b2 "] {
        assert_eq!(spelt(text).unwrap(), ["a2", "b2"], "{text}");
    }
    assert!(["1,2,3,4", "1 2 3", "(1,2", ",,"].into_iter().all(|text| spelt(text).is_err()));
}

#[test]
fn an_earlier_search_does_not_hide_a_lattice() {
    let cylinder = Board::from(Shape::new(Some(6), None).unwrap()).with_wrap(Wrap::X).unwrap();
    let camel = Solver::for_moves(piece("camel"), cylinder.with_blocked([(3, 3)]).unwrap());
    assert_eq!(camel.distance((1, 1), (2, 2)), Ok(Some(3)));
    assert_eq!(camel.answer((1, 1), (2, 1)).unwrap().distance, Err(Unreachable::Colour));
}
