//! Betza notation, as far as it describes moves that need no other men. See docs/PIECES.md.
//!
//! A text is a row of terms. Each has small letters (modifiers), then an atom (a capital or a
//! bracket) that names leapers, then perhaps a range. The modifiers pick among the atom's octants.

use super::machine_integer;
use crate::error::quoted;
use crate::{Error, Move, Moves, Piece, Result, Square, limits};

const VERTICAL: &str = "fbv";
const HORIZONTAL: &str = "lrs";

/// Reads terms such as `N`, `fsW`, `R4`, `nNN` or `(1,4)`, side by side.
pub fn parse(text: &str) -> Result<Moves> {
    Reader { text, at: 0, is_strict: true }.piece()
}

/// The same without refusing what is ambiguous or idle, which release 0.2.0 read and stored.
pub fn parse_stored(text: &str) -> Result<Moves> {
    Reader { text, at: 0, is_strict: false }.piece()
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    is_strict: bool,
}

/// What a capital letter or a bracket stands for.
struct Atom {
    leapers: Vec<Piece>,
    rides: bool,
}

impl Atom {
    /// On a lone straight leap each direction letter is one move, so that `fsW` has three.
    fn adds_up(&self) -> bool {
        matches!(self.leapers[..], [piece] if piece.a() == 0)
    }

    /// Whether its leaps are neither straight nor diagonal, as the knight's are.
    fn is_oblique(&self) -> bool {
        matches!(self.leapers[..], [piece] if piece.a() != 0 && piece.a() != piece.b())
    }
}

impl<'a> Reader<'a> {
    fn piece(mut self) -> Result<Moves> {
        let mut moves = Vec::new();
        // A text may repeat its terms millions of times, so the list is cut down as it grows.
        while self.at < self.text.len() {
            moves.extend(self.term()?);
            if moves.len() > 2 * limits::MOVES {
                moves = Moves::new(moves)?.iter().collect();
            }
        }
        Moves::facing_forward(moves)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// An error that points at the character at this offset.
    fn blame(&self, at: usize, complaint: &str) -> Error {
        let place = self.text[..at].chars().count() + 1;
        let letter = quoted(self.text[at..].chars().next().unwrap_or(' '));
        Error::Invalid(format!("letter {place}, {letter}, {complaint}"))
    }

    /// The moves of the next term.
    fn term(&mut self) -> Result<Vec<Move>> {
        let start = self.at;
        let modifiers = self.take_while(|c| c.is_ascii_lowercase());
        let captures_only = modifiers.contains('c') && !modifiers.contains('m');
        for (offset, letter) in modifiers.char_indices() {
            match unsupported(letter) {
                // What a capture needs does not matter, since captures are left out.
                Some(_) if captures_only => {}
                Some(meaning) => {
                    return Err(self.blame(start + offset, &format!("{meaning}: not supported")));
                }
                None if "mcnfbvlrsh".contains(letter) => {}
                None => return Err(self.blame(start + offset, "is no modifier")),
            }
        }
        if self.rest().is_empty() {
            return Err(self.blame(self.at - 1, "needs a capital letter after it"));
        }
        let mut atom = self.atom()?;
        let most = match self.take_while(|c| c.is_ascii_digit()) {
            "" => None,
            digits => {
                atom.rides = true;
                Some(machine_integer(digits)? as u64).filter(|&most| most > 0)
            }
        };
        if captures_only {
            return Ok(Vec::new());
        }
        let lame = match modifiers.find('n') {
            Some(offset) => self.makes_lame(start + offset, &atom, most)?,
            None => false,
        };
        let kind = |step| match (lame, atom.rides) {
            (true, _) => Move::Lame(step),
            (false, true) => Move::Ride { step, most },
            (false, false) => Move::Leap(step),
        };
        let directions = self.directions(start, modifiers, &atom)?;
        let is_picked = |&octant: &Octant| {
            directions.is_empty() || directions.iter().any(|d| d.picks(octant, atom.adds_up()))
        };
        let steps = |&piece| Octant::all().filter(is_picked).map(move |octant| octant.step(piece));
        Ok(atom.leapers.iter().flat_map(steps).map(kind).collect())
    }

    /// Whether the `n` at this offset makes a lame leap of the atom.
    fn makes_lame(&self, at: usize, atom: &Atom, most: Option<u64>) -> Result<bool> {
        let passes_squares = atom.leapers.iter().any(|piece| piece.b() > 1);
        if !passes_squares && self.is_strict {
            let complaint = "does nothing to a step that passes no square; for diagonals that \
                             cut no corner, write 8-way-no-corners or '1,1 via 0,1 1,0'";
            return Err(self.blame(at, complaint));
        }
        if passes_squares && atom.rides && most != Some(1) {
            return Err(self.blame(at, "makes a rider lame: not supported"));
        }
        Ok(passes_squares)
    }

    fn atom(&mut self) -> Result<Atom> {
        let (start, rest) = (self.at, self.rest());
        if let Some(inside) = rest.strip_prefix('(') {
            let leaps = inside.split_once(')').and_then(|(leaps, _)| leaps.split_once(','));
            let (a, b) =
                leaps.ok_or_else(|| self.blame(start, "must begin a leap such as (1,4)"))?;
            let bracket = &rest[..a.len() + b.len() + "(,)".len()];
            self.at += bracket.len();
            if self.rest().starts_with(bracket) {
                let complaint = "repeats a leap; write it once, or with a 0 after it for a rider";
                return Err(self.blame(self.at, complaint));
            }
            let leapers = vec![Piece::new(machine_integer(a)?, machine_integer(b)?)?];
            return Ok(Atom { leapers, rides: false });
        }
        let letter = rest.chars().next().unwrap_or(' ');
        let leaps: &[_] = match letter {
            'W' | 'R' => &[(0, 1)],
            'F' | 'B' => &[(1, 1)],
            'K' | 'Q' => &[(0, 1), (1, 1)],
            'D' => &[(0, 2)],
            'N' => &[(1, 2)],
            'A' => &[(2, 2)],
            'H' => &[(0, 3)],
            'C' => &[(1, 3)],
            'Z' => &[(2, 3)],
            'G' => &[(3, 3)],
            'L' | 'J' => {
                let complaint = "is ambiguous: write C for the camel or Z for the zebra";
                return Err(self.blame(start, complaint));
            }
            _ => return Err(self.blame(start, "is none of W F D N A H C Z G K R B Q or (a,b)")),
        };
        self.at += 1;
        let doubled = self.rest().starts_with(letter);
        self.at += usize::from(doubled);
        let leapers = leaps.iter().map(|&(a, b)| Piece::new(a, b)).collect::<Result<_>>()?;
        Ok(Atom { leapers, rides: doubled || "RBQ".contains(letter) })
    }

    /// The directions among the modifiers that begin at `start`, paired up from the left.
    fn directions(&self, start: usize, modifiers: &str, atom: &Atom) -> Result<Vec<Direction>> {
        let (mut directions, mut letters) = (Vec::new(), modifiers.char_indices().peekable());
        // The letters of the direction before, as a range of `modifiers`.
        let mut previous = 0..0;
        while let Some((offset, first)) = letters.next() {
            let partners = match first {
                'h' => "lr",
                _ if VERTICAL.contains(first) => "lrsh",
                _ if HORIZONTAL.contains(first) => "fbvh",
                _ => continue,
            };
            let second = letters.next_if(|&(_, next)| next == first || partners.contains(next));
            let these = offset..offset + 1 + usize::from(second.is_some());
            if self.is_strict
                && previous.end == offset
                && is_ambiguous(&modifiers[previous.clone()], &modifiers[these.clone()], atom)
            {
                let complaint = format!(
                    "begins '{}', which dialects pair up differently; write s for left and right \
                     or v for forward and back, with one direction to a term, as in bKsW",
                    &modifiers[previous.start..these.end]
                );
                return Err(self.blame(start + previous.start, &complaint));
            }
            previous = these;
            directions.push(match (first, second.map_or(first, |(_, second)| second)) {
                ('h', 'h') => return Err(self.blame(start + offset, "needs a direction beside it")),
                ('h', hand) => Direction::Hand(hand),
                (side, 'h') => Direction::Half(side),
                _ if second.is_none_or(|(_, second)| second == first) => Direction::Towards(first),
                (side, main) => Direction::Crossing { side, main },
            });
        }
        Ok(directions)
    }
}

/// Whether pairing up from the left has parted two opposite letters, and left one of them alone.
/// So `rlb` becomes `r` and `lb`, where Betza himself meant right, left and back.
fn is_ambiguous(one: &str, next: &str, atom: &Atom) -> bool {
    let crossing = match (one.len(), next.len()) {
        (1, 2) => next,
        (2, 1) => one,
        _ => return false,
    };
    let touching = [&one[one.len() - 1..], &next[..1]];
    let are_opposite = matches!(touching, ["l", "r"] | ["r", "l"] | ["f", "b"] | ["b", "f"]);
    let crosses = crossing[..1] != crossing[1..] && !crossing.contains('h');
    // The crab, `fbsN`, has one meaning everywhere.
    let is_like_the_crab = atom.is_oblique() && crossing.contains('s');
    are_opposite && crosses && !is_like_the_crab && !atom.adds_up()
}

fn unsupported(modifier: char) -> Option<&'static str> {
    Some(match modifier {
        'p' | 'g' => "makes a hopper, which needs other men",
        'j' => "makes a leap that must jump another man",
        'a' => "adds a second leg",
        'i' => "is for a first move alone",
        'e' => "is en passant",
        'o' => "wraps the piece, which here is the board's part",
        'z' | 'q' => "bends a ride",
        _ => return None,
    })
}

/// One of the eight mirror images of a leap. They stay apart even where their steps coincide.
#[derive(Clone, Copy)]
struct Octant {
    right: bool,
    forward: bool,
    /// Whether the longer leap is forward or back.
    steep: bool,
}

impl Octant {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|i| Self { right: i & 1 != 0, forward: i & 2 != 0, steep: i & 4 != 0 })
    }

    fn step(self, piece: Piece) -> Square {
        let (x, y) = if self.steep { (piece.a(), piece.b()) } else { (piece.b(), piece.a()) };
        Square::new(if self.right { x } else { -x }, if self.forward { y } else { -y })
    }

    /// Whether it lies on the letter's side of the start.
    fn leans(self, letter: char) -> bool {
        match letter {
            'f' | 'b' => self.forward == (letter == 'f'),
            'r' | 'l' => self.right == (letter == 'r'),
            _ => true,
        }
    }

    /// Whether its longer leap goes the letter's way.
    fn heads(self, letter: char) -> bool {
        self.leans(letter) && self.steep == VERTICAL.contains(letter)
    }
}

#[derive(Clone, Copy)]
enum Direction {
    /// `f`, or `ff`.
    Towards(char),
    /// `lf`: mainly forward, and to the left.
    Crossing { side: char, main: char },
    /// `fh`: the forward half.
    Half(char),
    /// `hr`: the right-handed moves.
    Hand(char),
}

impl Direction {
    /// Whether it includes this image of a leap. See `Atom::adds_up`.
    fn picks(self, octant: Octant, adds_up: bool) -> bool {
        match self {
            Self::Towards(letter) => octant.heads(letter),
            Self::Crossing { side, main } if adds_up => octant.heads(side) || octant.heads(main),
            Self::Half(letter) | Self::Hand(letter) if adds_up => octant.heads(letter),
            Self::Crossing { side, main } => octant.leans(side) && octant.heads(main),
            Self::Half(side) => octant.leans(side),
            Self::Hand(hand) => ((octant.right == octant.forward) == octant.steep) == (hand == 'r'),
        }
    }
}
