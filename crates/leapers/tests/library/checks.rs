//! The checker, against walking a route square by square.

use fastrand::Rng;
use leapers::big::{self, BigInt, Claim};
use leapers::notation::Place;
use leapers::{Board, Run, Shape, Verdict, Wrap};

use crate::game::Game;
use crate::oracle::*;

fn square((x, y): At) -> big::Square {
    big::square(x, y)
}

/// The squares as far as the moves are legal.
fn walk(game: &Game, from: At, moves: &[At]) -> Vec<At> {
    let land = |here: &mut At, step: &At| {
        *here = game.legal(*here).into_iter().find(|(legal, _)| legal == step)?.1;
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
            claims.push(Claim::Squares(
                squares.iter().copied().map(square).map(Place::Numbers).collect(),
            ));
        }
        for claim in claims {
            let check = solver.check(&square(from), &square(to), &claim).unwrap();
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

fn judge(piece: &str, board: Board, (from, to): (At, At), text: &str) -> (Verdict, Option<i64>) {
    let claim = Claim::read(text.as_bytes()).unwrap();
    let solver = big::Solver::for_piece(piece.parse().unwrap(), board);
    let check = solver.check(&square(from), &square(to), &claim).unwrap();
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

#[test]
fn routes_are_read_as_they_are_printed_or_typed() {
    let chess = |text| judge("knight", Shape::CHESS.into(), ((1, 1), (5, 3)), text);
    for text in ["a1\nc2\ne3\n", "\u{feff}A1 C2 E3\r\n\r\n", "1,1\n(3, 2)\n5 3", "2 x (2,1)"] {
        assert_eq!(chess(text), (Verdict::Shortest, None), "{text}");
    }
    for (text, fault) in
        [("-1", None), ("", None), ("c2 e3", None), ("a1 c2", Some(1)), ("a1 c2 z9", Some(2))]
    {
        assert_eq!(chess(text), (Verdict::Illegal, fault), "{text}");
    }
    assert_eq!(
        judge("camel", Shape::CHESS.into(), ((1, 1), (2, 1)), "-1\n"),
        (Verdict::Shortest, None)
    );
    for text in ["a1\n2 x (2,1)", "-1\na1", "2 x", "-2 x (2,1)", "hello"] {
        assert!(Claim::read(text.as_bytes()).is_err(), "{text}");
    }
}
