//! The searches are called directly, so that no wave can stand in for them.

use std::collections::VecDeque;

use fastrand::Rng;

use super::*;
use crate::{Board, Error, Move, Moves, Progress, Shape};

/// Rides of every kind, with a few leaps and lame leaps.
fn random_piece(rng: &mut Rng) -> Moves {
    let named = ["rook", "DD", "bishop", "queen", "nightrider", "archbishop", "RD", "B3R"];
    if let Some(name) = named.get(rng.usize(..24)) {
        return name.parse().unwrap();
    }
    let mut moves = Vec::new();
    for kind in 0..rng.u8(2..7) {
        let (step, most) = ((rng.i64(-2..=2), rng.i64(-2..=2)), (rng.u8(..4) == 0).then_some(3));
        let both = [step, (-step.0, -step.1)].map(Into::into);
        moves.extend(both.into_iter().take(rng.usize(1..=2)).map(|step| match kind {
            3 => Move::Leap(step),
            4 => Move::Lame(step),
            _ => Move::Ride { step, most },
        }));
    }
    Moves::new(moves).unwrap()
}

fn plain_distances(graph: &Graph, from: Point) -> FxHashMap<Point, i128> {
    let mut known = FxHashMap::from_iter([(from, 0)]);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((square, moves)) = queue.pop_front() {
        graph.landings(square, |next, _| {
            known.entry(next).or_insert_with(|| {
                queue.push_back((next, moves + 1));
                moves + 1
            });
        });
    }
    known
}

#[test]
fn every_answer_is_that_of_a_queue() {
    let (mut rng, progress) = (Rng::with_seed(1), Progress::default());
    // How often each distance was found, and last how often none was proved.
    let mut outcomes = [0; 8];
    for _ in 0..600 {
        let (width, height) = (rng.i64(2..=30), rng.i64(2..=30));
        let (piece, count) = (random_piece(&mut rng), rng.usize(..40));
        let mut square = || (rng.i64(1..=width), rng.i64(1..=height));
        let board = Board::from(Shape::rectangle(width, height).unwrap());
        let board = board.with_blocked((0..count).map(|_| square())).unwrap();
        let ends = (0..5).filter_map(|_| board.admit(square().into(), "end").ok());
        let (ends, graph) = (ends.collect::<Vec<_>>(), Graph::new(piece, board.clone()));
        let Some(&from) = ends.first() else { continue };
        let expected = plain_distances(&graph, from);
        for &to in &ends {
            // A small budget cuts rides short.
            let mut budget = Budget { left: [8000, 100_000][rng.usize(..2)], progress: &progress };
            let outcome = match squeeze::suits(&graph) {
                true => squeeze::search(&graph, (from, to), &mut budget),
                false => search(&graph, (from, to), 0..i128::MAX, &mut budget),
            };
            let found = match outcome {
                Ok(Outcome::Found(runs)) => {
                    assert!(graph.allows(from, &runs, &progress).unwrap());
                    assert_eq!(runs.iter().fold(from, |here, run| here + run.displacement()), to);
                    Some(runs.iter().map(crate::Run::length).sum())
                }
                Ok(Outcome::NoRoute) => None,
                Ok(Outcome::OverBudget) | Err(Error::TooLarge(_)) => continue,
                Err(error) => panic!("{error}"),
            };
            assert_eq!(found, expected.get(&to).copied(), "{graph:?}: {from} to {to}");
            outcomes[found.map_or(7, |moves: i128| moves.min(6) as usize)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count >= 20), "{outcomes:?}");
}
