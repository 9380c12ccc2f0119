//! `leapers pieces`: lists the named pieces, or draws one piece's moves.

use std::io::Write;

use leapers::{Move, Moves, Square};
use serde_json::{Value, json};

use crate::failure::Result;
use crate::{json, output};

/// The drawing shows at most so many squares on each side of the piece.
const MOST_REACH: i64 = 19;

/// It has room for so many steps of a ride without a limit.
const ENDLESS_RIDE: u64 = 3;

pub fn run(piece: Option<&str>, as_json: bool) -> Result<()> {
    match piece.map(str::parse::<Moves>).transpose()? {
        Some(piece) if as_json => output::print(described(&piece)),
        Some(piece) => output::print(drawing(&piece)),
        None => list(as_json),
    }
}

fn list(as_json: bool) -> Result<()> {
    let with_other_names = |(name, betza)| {
        [name]
            .into_iter()
            .chain(Moves::other_names(name).iter().copied())
            .map(move |name| (name, betza))
    };
    let pieces: Vec<_> = Moves::named().flat_map(with_other_names).collect();
    if as_json {
        let objects = pieces.iter().map(|(name, betza)| json!({ "name": name, "betza": betza }));
        return output::print(Value::from_iter(objects));
    }
    let width = pieces.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    output::write(None, |out| {
        Ok(pieces.iter().try_for_each(|(name, betza)| writeln!(out, "{name:width$}  {betza}"))?)
    })
}

/// The most times that a move plays its step, if there is a limit.
fn most_repeats(one: Move) -> Option<u64> {
    if let Move::Ride { most, .. } = one { most } else { Some(1) }
}

fn described(piece: &Moves) -> Value {
    let moves = piece.iter().map(|one| {
        let via = Value::from_iter(one.passed().iter().map(json::pair));
        json!({ "step": json::pair(&one.step()), "most": most_repeats(one), "via": via })
    });
    json!({ "piece": json::piece(&piece.clone().into()), "moves": Value::from_iter(moves) })
}

/// The mark and the name of each kind of move. A later one is drawn over an earlier one.
const MARKS: [(char, &str); 3] = [('o', "if the way is free"), ('*', "rides"), ('x', "leaps")];

fn mark(one: Move) -> char {
    match one {
        Move::Leap(_) => 'x',
        Move::Ride { .. } => '*',
        _ => 'o',
    }
}

/// The squares one move from the piece, with forward up, and then the moves of each kind.
fn drawing(piece: &Moves) -> String {
    let length = |one: Move| one.step().x.abs().max(one.step().y.abs());
    let reach = |one| length(one).saturating_mul(most_repeats(one).unwrap_or(ENDLESS_RIDE) as i64);
    let shown = piece.iter().filter(|&one| length(one) <= MOST_REACH);
    let reach = shown.clone().map(reach).max().unwrap_or(0).min(MOST_REACH);

    let side = 2 * reach as usize + 1;
    let mut rows = vec![vec!['.'; side]; side];
    let mut draw = |at: Square, mark| rows[(reach - at.y) as usize][(reach + at.x) as usize] = mark;
    let mut legend = Vec::new();
    for (kind, meaning) in MARKS {
        for one in shown.clone().filter(|&one| mark(one) == kind) {
            let repeats = most_repeats(one).map_or(i64::MAX, |most| most as i64);
            (1..=repeats.min(reach / length(one))).for_each(|times| draw(one.step() * times, kind));
        }
        let moves: Vec<_> = piece.iter().filter(|&one| mark(one) == kind).map(spelt).collect();
        if !moves.is_empty() {
            legend.insert(0, format!("{kind} {meaning}: {}", moves.join("; ")));
        }
    }
    draw(Square::new(0, 0), '@');
    if shown.count() < piece.iter().len() {
        legend.push(format!("Steps of over {MOST_REACH} squares are not drawn."));
    }
    let spaced = |row: &Vec<char>| row.iter().map(char::to_string).collect::<Vec<_>>().join(" ");
    rows.iter().map(spaced).chain(legend).collect::<Vec<_>>().join("\n")
}

/// A move as the legend lists it, under a mark that already tells its kind.
fn spelt(one: Move) -> String {
    let passed: String = one.passed().iter().map(|square| format!(" {square}")).collect();
    match most_repeats(one) {
        Some(most) if most > 1 => format!("{} up to {most} times", one.step()),
        _ if passed.is_empty() => one.step().to_string(),
        _ => format!("{} via{passed}", one.step()),
    }
}
