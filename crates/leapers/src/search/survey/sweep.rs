//! Breadth-first search from hundreds of starts at once. Each square holds a bit for each start
//! that has reached it, and a level gives it the bits of the squares that can move to it.

use rayon::prelude::*;

use super::adjacency::Neighbours;
use super::{Adjacency, Pair, Start, Totals};
use crate::math::lanes::Lanes;
use crate::pages::{Pages, filled, with_room};
use crate::{Progress, Result};

/// The words of starts that one sweep follows: an AVX-512 vector.
const MOST_WORDS: usize = 8;
pub const SWEPT_STARTS: usize = 64 * MOST_WORDS;

/// On a board of up to so many squares, visiting them all is quicker than listing the busy ones.
const SMALL_BOARD: usize = 2048;

/// Starts in a block of this side reach a square at about the same level, so it is seldom busy.
const CLUSTER: i128 = 22;

/// The totals from all these starts, which are put in another order. Without `sums`, only the
/// longest distance is found.
///
/// The first sweep is a trial: `None` if it visits more than `most_visits` squares for each start.
pub fn sweep(
    adjacency: &Adjacency,
    starts: &mut [Start],
    sums: bool,
    most_visits: u64,
    progress: &Progress,
) -> Result<Option<Totals>> {
    let group = |memory: &mut Memory, starts: &[Start], most_visits: u64| {
        let budget = most_visits.saturating_mul(starts.len() as u64);
        let sweep = Sweep { adjacency, starts, sums, budget, progress };
        Lanes::widest().run(
            #[inline(always)]
            || match starts.len().div_ceil(64) {
                0..=1 => sweep.run::<1>(memory),
                2 => sweep.run::<2>(memory),
                3..=4 => sweep.run::<4>(memory),
                _ => sweep.run::<MOST_WORDS>(memory),
            },
        )
    };
    if starts.len() <= SWEPT_STARTS {
        return group(&mut Memory::default(), starts, most_visits);
    }
    starts.sort_by_cached_key(|start| start.square.map(|z| (z / CLUSTER) as i32));
    let (first, others) = starts.split_at(SWEPT_STARTS);
    let Some(trial) = group(&mut Memory::default(), first, most_visits)? else { return Ok(None) };
    let others = others.par_chunks(SWEPT_STARTS);
    let others = others.map_init(Memory::default, |memory, starts| group(memory, starts, u64::MAX));
    let others: Vec<_> = others.collect::<Result<_>>()?;
    Ok(Some(others.into_iter().flatten().fold(trial, Totals::merged)))
}

struct Sweep<'a> {
    adjacency: &'a Adjacency,
    starts: &'a [Start],
    sums: bool,
    /// The squares that may be visited, over all levels.
    budget: u64,
    progress: &'a Progress,
}

/// A bit for each start.
type Bits<const WORDS: usize> = [u64; WORDS];

/// The starts that each stand for so many squares.
pub struct WeightClass<const WORDS: usize> {
    pub weight: u64,
    pub members: Bits<WORDS>,
}

pub fn weight_classes<const WORDS: usize>(starts: &[Start]) -> Vec<WeightClass<WORDS>> {
    let mut classes: Vec<WeightClass<WORDS>> = Vec::new();
    for (bit, &Start { weight, .. }) in starts.iter().enumerate() {
        let index = classes.iter().take_while(|class| class.weight != weight).count();
        if index == classes.len() {
            classes.push(WeightClass { weight, members: [0; WORDS] });
        }
        classes[index].members[bit / 64] |= 1 << (bit % 64);
    }
    classes
}

impl Sweep<'_> {
    #[inline(always)]
    fn run<const WORDS: usize>(&self, memory: &mut Memory) -> Result<Option<Totals>> {
        let Self { adjacency, starts, progress, .. } = *self;
        let (area, backward) = (adjacency.area(), adjacency.backward());
        // The starts that reach each square within the last level, and within the one being built.
        let (mut earlier, mut later) = memory.zeroed::<WORDS>(2 * area)?.split_at_mut(area);
        let (mut busy, mut changed) = (Busy::new(adjacency)?, with_room(area)?);
        let classes = if self.sums { weight_classes::<WORDS>(starts) } else { Vec::new() };
        for (bit, start) in starts.iter().enumerate() {
            let square = adjacency.bounds.index(start.square);
            earlier[square][bit / 64] |= 1 << (bit % 64);
            later[square] = earlier[square];
            changed.push(square as u32);
        }
        let (mut totals, mut visits) = (Totals::default(), 0);
        // The latest arrival: its level, the square, and the bit of the start that it came from.
        let mut last = changed.first().map(|&square| (0, square as usize, 0));
        for level in 1.. {
            progress.check()?;
            busy.follow(&changed, adjacency);
            visits += busy.squares.len() as u64;
            if visits > self.budget {
                return Ok(None);
            }
            changed.resize(busy.squares.len(), 0);
            let count = spread(backward, &busy.squares, earlier, later, &mut changed);
            changed.truncate(count);
            if adjacency.lines().len() > 0 {
                for line in adjacency.lines() {
                    ride(line, earlier, later);
                }
                changed.clear();
                for &square in &busy.squares {
                    if differ(&later[square as usize], &earlier[square as usize]) {
                        changed.push(square);
                    }
                }
            }
            let Some(&square) = changed.last() else { break };
            last = Some((level, square as usize, first_arrival(later, earlier, square as usize)));
            for WeightClass { weight, members } in &classes {
                totals.add(weight * arrivals(members, &changed, earlier, later), level);
            }
            std::mem::swap(&mut earlier, &mut later);
        }
        if let Some((level, square, bit)) = last {
            let target = adjacency.bounds.points_from(square).next();
            totals.longest =
                target.map(|to| Pair { distance: level, from: starts[bit].square, to });
        }
        Ok(Some(totals))
    }
}

/// Gives each of these squares the bits of those that can move to it. Lists the squares that
/// gain any in `changed`, and says how many they are.
#[inline(always)]
fn spread<const WORDS: usize>(
    backward: &Neighbours,
    squares: &[u32],
    earlier: &[Bits<WORDS>],
    later: &mut [Bits<WORDS>],
    changed: &mut [u32],
) -> usize {
    let Some(last) = earlier.len().checked_sub(1) else { return 0 };
    // The `min` changes nothing, but is cheaper than the bounds check that it replaces.
    let add = |all, &other: &u32| {
        combine(all, &earlier[last.min(other as usize)], |all, bits| all | bits)
    };
    let mut count = 0;
    for &square in squares {
        let known = earlier[square as usize];
        let (mut all, list) = (known, backward.of(square as usize));
        let (eights, rest) = list.as_chunks::<8>();
        for eight in eights {
            for other in eight {
                all = add(all, other);
            }
        }
        for other in rest {
            all = add(all, other);
        }
        later[square as usize] = all;
        changed[count] = square;
        count += usize::from(differ(&all, &known));
    }
    count
}

/// The pairs of one of these starts and one of these squares that the later level has joined.
#[inline(always)]
fn arrivals<const WORDS: usize>(
    starts: &Bits<WORDS>,
    squares: &[u32],
    earlier: &[Bits<WORDS>],
    later: &[Bits<WORDS>],
) -> u64 {
    let mut counts = [0; WORDS];
    for square in squares.iter().map(|&square| square as usize) {
        let new = combine(later[square], &earlier[square], |now, before| now ^ before);
        let new = combine(new, starts, |new, starts| (new & starts).count_ones().into());
        counts = combine(counts, &new, |count, more| count + more);
    }
    counts.iter().sum()
}

/// Gives each square of a line the bits of all that come before it.
#[inline(always)]
fn ride<const WORDS: usize>(line: &[u32], earlier: &[Bits<WORDS>], later: &mut [Bits<WORDS>]) {
    let mut riders = [0; WORDS];
    for square in line.iter().map(|&square| square as usize) {
        later[square] = combine(riders, &later[square], |riders, known| riders | known);
        riders = combine(riders, &earlier[square], |riders, more| riders | more);
    }
}

/// Unlike `!=`, this makes no call.
#[inline(always)]
fn differ<const WORDS: usize>(one: &Bits<WORDS>, other: &Bits<WORDS>) -> bool {
    let mut differences = 0;
    for i in 0..WORDS {
        differences |= one[i] ^ other[i];
    }
    differences != 0
}

/// Word by word, in a loop that becomes one vector instruction.
#[inline(always)]
fn combine<const WORDS: usize>(
    mut left: Bits<WORDS>,
    right: &Bits<WORDS>,
    f: impl Fn(u64, u64) -> u64,
) -> Bits<WORDS> {
    for i in 0..WORDS {
        left[i] = f(left[i], right[i]);
    }
    left
}

/// The first start that has just reached a square.
fn first_arrival<const WORDS: usize>(
    now: &[Bits<WORDS>],
    before: &[Bits<WORDS>],
    square: usize,
) -> usize {
    let words = now[square].iter().zip(before[square]).map(|(now, before)| now ^ before);
    let mut firsts = words.enumerate().filter(|&(_, word)| word != 0);
    firsts.next().map_or(0, |(index, word)| 64 * index + word.trailing_zeros() as usize)
}

/// What one thread keeps from sweep to sweep, since fresh memory can cost more than a sweep does.
#[derive(Default)]
struct Memory(Option<Pages<u64>>);

impl Memory {
    /// The bits begin on a cache line, so that no vector of them straddles two.
    fn zeroed<const WORDS: usize>(&mut self, len: usize) -> Result<&mut [Bits<WORDS>]> {
        let needed = len * WORDS + MOST_WORDS;
        let mut kept = self.0.take().filter(|words| words.len() >= needed);
        kept.iter_mut().for_each(|words| words[..needed].fill(0));
        let words = self.0.insert(kept.map_or_else(|| Pages::new(needed), Ok)?);
        let skipped = words.as_ptr().align_offset(8 * MOST_WORDS).min(MOST_WORDS);
        Ok(&mut words[skipped..].as_chunks_mut().0[..len])
    }
}

/// The squares whose bits may change at the next level, or have yet to be copied to it.
struct Busy {
    squares: Vec<u32>,
    /// Empty on a small board, or one with lines, where every square counts as busy.
    is_listed: Vec<bool>,
}

impl Busy {
    fn new(adjacency: &Adjacency) -> Result<Self> {
        let area = adjacency.area();
        if area <= SMALL_BOARD || adjacency.lines().len() > 0 {
            let is_entered = |&square: &u32| !adjacency.backward().of(square as usize).is_empty();
            return Ok(Self {
                squares: (0..area as u32).filter(is_entered).collect(),
                is_listed: Vec::new(),
            });
        }
        Ok(Self { squares: with_room(area)?, is_listed: filled(area, false)? })
    }

    fn follow(&mut self, changed: &[u32], adjacency: &Adjacency) {
        let Self { squares, is_listed } = self;
        if is_listed.is_empty() {
            return;
        }
        squares.drain(..).for_each(|square| is_listed[square as usize] = false);
        // With a good part of the board changing, listing costs more than it saves.
        if changed.len() > is_listed.len() / 8 {
            return squares.extend(0..is_listed.len() as u32);
        }
        for square in changed {
            for &next in adjacency.forward.of(*square as usize).iter().chain([square]) {
                if !std::mem::replace(&mut is_listed[next as usize], true) {
                    squares.push(next);
                }
            }
        }
    }
}
