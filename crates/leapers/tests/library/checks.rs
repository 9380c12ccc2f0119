//! The checker, against walking a route square by square.

use fastrand::Rng;
use leapers::big::{self, BigInt, Claim, Listing};
use leapers::notation::Place;
use leapers::{Board, Check, Progress, Route, Run, Shape, Verdict, Wrap};

use crate::game::Game;
use crate::oracle::*;

fn square((x, y): At) -> big::Square {
    big::square(x, y)
}

fn check(solver: &big::Solver, (from, to): (At, At), claim: &Claim) -> Check {
    let ends = [from, to].map(|end| Place::Numbers(square(end)));
    solver.check(claim, ends.each_ref().map(Some)).unwrap()
}

fn listed(squares: &[At]) -> Claim<'static> {
    let pairs: Vec<_> = squares.iter().map(|&(x, y)| [x, y]).collect();
    Claim::Squares(Listing::of_pairs(pairs).unwrap())
}

/// The squares as far as the moves are legal.
fn walk(game: &Game, from: At, moves: &[At]) -> Vec<At> {
    let land = |here: &mut At, step: &At| {
        *here = game.legal(*here).into_iter().find(|(legal, to)| legal == step && to != here)?.1;
        Some(*here)
    };
    [from].into_iter().chain(moves.iter().scan(from, land)).collect()
}

#[test]
fn verdicts_agree_with_walking() {
    let (mut rng, mut seen) = (Rng::with_seed(51), [0; 3]);
    for _ in 0..4000 {
        let game = Game::random(&mut rng, 10);
        let solver = big::Solver::for_piece(game.piece().into(), game.board());
        let from = game.random_square(&mut rng);
        let (mut runs, mut moves) = (Vec::new(), Vec::new());
        for _ in 0..rng.usize(..3) {
            let here = *walk(&game, from, &moves).last().unwrap();
            // A ride round a ring more than once is left to the library alone.
            let short = game
                .legal(here)
                .into_iter()
                .filter(|((x, y), _)| (1..=20).contains(&x.abs().max(y.abs())));
            let steps: Vec<_> = short.map(|(step, _)| step).chain([(1, 0)]).collect();
            let turn: Vec<_> = (0..rng.usize(1..3)).map(|_| *rng.choice(&steps).unwrap()).collect();
            let repeat = [1, 1, 2, 3, 25][rng.usize(..5)];
            moves.extend(turn.repeat(repeat));
            runs.push(Run { repeat: repeat.into(), moves: turn.into_iter().map(square).collect() });
        }
        if game.wrap != Wrap::None && game.plain.width * game.plain.height < 20 {
            continue;
        }
        let squares = walk(&game, from, &moves);
        let to = *squares.last().unwrap();
        let distance = game.distance(from, to);
        let expected = if squares.len() <= moves.len() {
            (Verdict::Illegal, Some(squares.len()))
        } else if moves.len() as i64 == distance {
            (Verdict::Shortest, None)
        } else {
            let in_time =
                |played: usize| game.distance(squares[played], to) + played as i64 == distance;
            (Verdict::Longer, (0..squares.len()).find(|&played| !in_time(played)))
        };
        let mut claims = vec![Claim::Runs(runs)];
        if expected.0 != Verdict::Illegal {
            claims.push(listed(&squares));
        }
        for claim in claims {
            let check = check(&solver, (from, to), &claim);
            let context = format!("{game} from {from:?}: {claim:?}: {}", check.reason);
            assert_eq!(
                (check.verdict, check.fault),
                (expected.0, expected.1.map(BigInt::from)),
                "{context}"
            );
        }
        seen[expected.0 as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

#[test]
fn listed_squares_are_legal_if_each_is_next_to_the_last() {
    let mut rng = Rng::with_seed(52);
    for _ in 0..3000 {
        let game = Game::random(&mut rng, 6);
        let solver = big::Solver::for_piece(game.piece().into(), game.board());
        let (from, to) = (game.random_square(&mut rng), game.random_square(&mut rng));
        let verdict = check(&solver, (from, to), &listed(&[from, to])).verdict;
        let is_move = game.next(from).contains(&to);
        let expected = if is_move { Verdict::Shortest } else { Verdict::Illegal };
        assert_eq!(verdict, expected, "{game}: {from:?} to {to:?}");
    }
}

#[test]
fn a_route_of_another_solver_is_judged_by_its_squares() {
    let (mut rng, mut legal) = (Rng::with_seed(53), 0);
    for _ in 0..3000 {
        let (home, game) = (Game::random(&mut rng, 5), Game::random(&mut rng, 5));
        let finder = big::Solver::for_piece(home.piece().into(), home.board());
        let [from, to] = [(); 2].map(|()| square(home.random_square(&mut rng)));
        let Ok(route) = finder.route(&from, &to).unwrap() else { continue };
        let piece = if rng.bool() { home.piece() } else { game.piece() };
        let solver = big::Solver::for_piece(piece.into(), game.board());
        for named_on in [None, Some(finder.board())] {
            let write = |z| named_on.map_or(format!("{z} "), |on| on.name(&z).unwrap() + " ");
            let text: String = route.squares().map(write).collect();
            let expected = solver.check(&Claim::read(text.as_bytes()).unwrap(), [None; 2]).unwrap();
            let found = solver.check_route(&route, named_on, [&[]; 2]).unwrap();
            let context = format!("{text} of {home} on {game}");
            legal += usize::from(found.verdict != Verdict::Illegal && from != to);
            assert_eq!(
                (found.verdict, found.fault),
                (expected.verdict, expected.fault),
                "{context}"
            );
        }
    }
    assert!(legal > 100, "{legal}");
}

#[test]
fn a_square_is_found_where_walking_first_meets_it() {
    let mut rng = Rng::with_seed(54);
    for _ in 0..500 {
        let wrap = [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both][rng.usize(..4)];
        let board = Board::from(rectangle(rng.i64(1..9), rng.i64(1..9))).with_wrap(wrap).unwrap();
        let mut run = || Run {
            repeat: rng.i32(1..12).into(),
            moves: (0..rng.usize(1..4)).map(|_| square((rng.i64(-2..3), rng.i64(-2..3)))).collect(),
        };
        let route = Route::from_runs(square((1, 1)), vec![run(), run()]).wrapped_on(&board);
        let squares: Vec<_> = route.squares().collect();
        let others = (0..20).map(|_| square((rng.i64(-3..12), rng.i64(-3..12))));
        for sought in others.chain(squares.clone()) {
            let expected = squares.iter().position(|z| *z == sought).map(BigInt::from);
            assert_eq!(route.position(&sought, &Progress::default()).unwrap(), expected);
        }
    }
}

#[test]
fn with_several_ends_any_route_between_a_nearest_pair_is_shortest() {
    let (mut rng, mut seen) = (Rng::with_seed(55), [0; 2]);
    for _ in 0..500 {
        let game = Game::random(&mut rng, 8);
        let solver = big::Solver::for_piece(game.piece().into(), game.board());
        let ends = [(); 2].map(|()| [(); 3].map(|()| game.random_square(&mut rng)));
        let places = ends.map(|ends| ends.map(|end| Place::Numbers(square(end))));
        let check = |claim| solver.check_between(&claim, [&places[0], &places[1]]).unwrap().verdict;
        let pairs = || ends[0].into_iter().flat_map(|from| ends[1].map(|to| (from, to)));
        let distances = pairs().map(|(from, to)| game.distance(from, to));
        let least = distances.filter(|&moves| moves >= 0).min();
        assert_eq!(check(Claim::NoRoute) == Verdict::Shortest, least.is_none(), "{game}: {ends:?}");
        for (from, to) in pairs() {
            let Some(route) = game.solver().route(from, to).unwrap() else { continue };
            let is_least = Some(game.distance(from, to)) == least;
            let expected = if is_least { Verdict::Shortest } else { Verdict::Longer };
            let squares: Vec<_> = route.squares().map(|z| (z.x as i64, z.y as i64)).collect();
            assert_eq!(check(listed(&squares)), expected, "{game}: {ends:?}: {squares:?}");
            assert_eq!(check(Claim::Runs(route.widen().runs().unwrap())), expected, "{game}");
            seen[expected as usize] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

#[test]
fn a_route_must_begin_and_end_among_the_several_ends() {
    let king = big::Solver::for_piece("king".parse().unwrap(), Shape::CHESS);
    let [starts, targets] = ["a1 a4", "c1:c2"].map(|text| leapers::notation::places(text).unwrap());
    for (text, reason, fault) in [
        ("b1 c1", "the route begins on b1, not on any of the 2 starts", None),
        ("a1 b2 c3", "the route ends on c3, not on any of the 2 targets", Some(2)),
        ("a4 b4 b3 c2", "the route has 3 moves, and a shortest one has 2", Some(1)),
    ] {
        let check = king.check_between(&Claim::read(text.as_bytes()).unwrap(), [&starts, &targets]);
        let check = check.unwrap();
        assert_eq!((&*check.reason, check.fault), (reason, fault.map(BigInt::from)));
    }
}

#[test]
fn standing_still_is_no_move() {
    let torus = || Board::from(Shape::CHESS).with_wrap(Wrap::Both).unwrap();
    for text in ["a1 a1 b1", "1 x (8,0) (1,0)", "1 x (0,0) (1,0)"] {
        assert_eq!(judge("rook", torus(), ((1, 1), (2, 1)), text), (Verdict::Illegal, Some(1)));
    }
}

#[test]
fn numbers_of_any_size_get_a_verdict() {
    let chess = |text| judge("rook", Shape::CHESS.into(), ((1, 1), (2, 1)), text);
    for text in ["a1 1e50,1 b1", "1,1\n-9223372036854775808,1\n2,1", "2 x (1e50,0)"] {
        assert_eq!(chess(text), (Verdict::Illegal, Some(1)), "{text}");
    }
    assert_eq!(chess("5 x (1,0) (0,1e50)"), (Verdict::Illegal, Some(2)));
    for far in ["4611686018427387904", "9999999999999999999", "99999999999999999999"] {
        let text = format!("0 0\n{far} 0\n{far} 1\n0 1");
        let verdict = judge("rook", Shape::PLANE.into(), ((0, 0), (0, 1)), &text);
        assert_eq!(verdict, (Verdict::Longer, Some(1)), "{text}");
    }
}

fn judge(piece: &str, board: Board, (from, to): (At, At), text: &str) -> (Verdict, Option<i64>) {
    let claim = Claim::read(text.as_bytes()).unwrap();
    let solver = big::Solver::for_piece(piece.parse().unwrap(), board);
    let check = check(&solver, (from, to), &claim);
    (check.verdict, check.fault.map(|number| number.try_into().unwrap()))
}

#[test]
fn compact_routes_are_not_walked() {
    const FAR: i64 = 1_000_000_000_000_000_000;
    let plane = || Board::from(Shape::PLANE);
    let ends = ((0, 0), (FAR, 0));
    assert_eq!(judge("wazir", plane(), ends, "1e18 x (1,0)"), (Verdict::Shortest, None));
    let detour = "7 x (1,0)\n1 x (0,1)\n999999999999999993 x (1,0)\n1 x (0,-1)";
    assert_eq!(judge("wazir", plane(), ends, detour), (Verdict::Longer, Some(8)));
    let blocked = || plane().with_blocked([(FAR / 2, 0)]).unwrap();
    assert_eq!(judge("wazir", blocked(), ends, "1e18 x (1,0)"), (Verdict::Illegal, Some(FAR / 2)));
    assert_eq!(judge("rook", blocked(), ends, "10 x (1e17,0)"), (Verdict::Illegal, Some(5)));

    // 3·k ≡ 1 (mod 10^18) first holds for this k.
    let ring =
        Board::from(rectangle(FAR, 1)).with_wrap(Wrap::X).unwrap().with_blocked([(2, 1)]).unwrap();
    let lap = judge("only 3,0", ring, ((1, 1), (1, 1)), "1e18 x (3,0)");
    assert_eq!(lap, (Verdict::Illegal, Some(666_666_666_666_666_667)));
}

/// The verdict on a text as the knight's route from a1 to e3.
fn a1_to_e3(text: &str) -> (Verdict, Option<i64>) {
    judge("knight", Shape::CHESS.into(), ((1, 1), (5, 3)), text)
}

#[track_caller]
fn assert_all(verdict: Verdict, texts: &[&str]) {
    for text in texts {
        assert_eq!(a1_to_e3(text), (verdict, None), "{text}");
    }
}

#[test]
fn squares_may_stand_between_separators_brackets_quotes_and_arrows() {
    let texts = [
        "a1\nc2\ne3\n",
        "\u{feff}A1 C2 E3\r\n\r\n",
        "1,1\n(3, 2)\n5 3",
        "1;1\n3;2\n;\n5;3",
        "1\t1\n3|2\n\"5\",\"3\"",
        "1.0,1.0\n+3,2e0\n5,3",
        "a1 → c2 → e3",
        "1,1 → 3,2 → 5,3",
        "1,1->3,2 --> 5,3",
        "a1-c2–e3",
        "a1-c2, c2-e3",
        "(1,1)-(3,2)-(5,3)",
        "[(1, 1), (3, 2), (5, 3)]",
        "[[1 1]\n [3 2]\n [5 3]]",
        "[\n [\n  1,\n  1\n ],\n [\n  3,\n  2\n ],\n [\n  5,\n  3\n ]\n]",
        "['a1', 'c2', 'e3']",
        "['1,1', '3,2', '5,3']",
    ];
    assert_all(Verdict::Shortest, &texts);
    let grouped = judge("R", Shape::PLANE.into(), ((0, 0), (1234, 0)), "(0,0) (1 234, 0)");
    assert_eq!(grouped, (Verdict::Shortest, None));
}

#[test]
fn runs_may_share_a_line() {
    assert_all(
        Verdict::Shortest,
        &["2 x (2,1)", "2×2,1", "1 x (2,1)\n1 X (2,1)", "1 x (2,1), 1 x (2,1)"],
    );
}

#[test]
fn a_header_a_count_and_comments_are_passed_over() {
    let texts = [
        "x,y\n1,1\n3,2\n5,3",
        "\"X\";\"Y\"\n1;1\n3;2\n5;3",
        "y,x\n1,1\n2;3\n3,5",
        "x1,y1\n1,1\n3,2\n5,3",
        "\"V1\",\"V2\"\n\n1,1\n3,2\n5,3",
        "a1,c2\ne3",
        "2\na1 c2 e3",
        "3\n1 1\n3 2\n5 3",
        "2 moves\n2 x (2,1)",
        "# my route\na1 # the start\nc2\n#\ne3",
    ];
    assert_all(Verdict::Shortest, &texts);
}

#[test]
fn any_other_text_is_unreadable() {
    let no_squares = ["hello", "N O", "a1 Q e3", "\0\0", "2", "1,1\n#REF!,2\n5,3"];
    let broken_pairs = ["1,1\n3\n2\n5,3", "0,1,1\n1,3,2\n2,5,3", "(1,1,3) (2,5,3)", "1,1-3,2-5,3"];
    let mixed_forms = ["a1\n2 x (2,1)", "2 x (2,1)\ne3", "-1\na1", "7\na1 c2 e3", "2\n2\na1 c2 e3"];
    let broken_runs = ["2 x", "-2 x (2,1)", "2 x a1", "1 x (2,1) and 1 x (2,1)"];
    for texts in [&no_squares[..], &broken_pairs, &mixed_forms, &broken_runs] {
        assert_all(Verdict::Unreadable, texts);
    }
}

#[test]
fn only_a_route_that_was_read_is_illegal() {
    assert_all(Verdict::Illegal, &["-1", "c2 e3"]);
    assert_all(Verdict::Unreadable, &["", "\n# none\n", "y1,x1\n1,1\n2,3\n3,5"]);
    assert_eq!(judge("knight", Shape::CHESS.into(), ((1, 1), (1, 1)), "").0, Verdict::Shortest);
    for (text, fault) in [("a1 c2", 1), ("a1 c2 z9", 2), ("a1-c2 c2 e3", 2)] {
        assert_eq!(a1_to_e3(text), (Verdict::Illegal, Some(fault)), "{text}");
    }
    let no_route = judge("camel", Shape::CHESS.into(), ((1, 1), (2, 1)), "-1\n");
    assert_eq!(no_route, (Verdict::Shortest, None));
}

#[test]
fn a_long_listing_may_change_its_notation_and_its_width() {
    for (first, fault) in [(1, 4095), (1, 4096), (1, 4097), ((1 << 31) - 5000, 8192)] {
        let write = |y: i64| if y % 3 == 0 { format!("a{y}\n") } else { format!("1,{y}\n") };
        let mut lines: Vec<_> = (first..=first + 9000).map(write).collect();
        let ends = ((1, first), (1, first + 9000));
        let verdict =
            |lines: &[String]| judge("wazir", Shape::QUADRANT.into(), ends, &lines.concat());
        assert_eq!(verdict(&lines), (Verdict::Shortest, None));
        lines.remove(fault);
        assert_eq!(verdict(&lines), (Verdict::Illegal, Some(fault as i64)));
    }
}
