//! Makes the lines of random questions.

use fastrand::Rng;

const PIECES: &str = "knight knight knight wazir king zebra camel 5,8 20,41 2,4 gnu fiveleaper \
    phoenix wizard gold silver shogi-knight crab soldier horse xiangqi-elephant janggi-elephant \
    rook bishop queen nightrider archbishop amazon dragon-horse dabbabarider lance R4 B3W";

const KINDS: &str = "distance distance distance distance route route batch-from batch-to \
    batch-pairs map map histogram count count routes survey means growth";

fn word(rng: &mut Rng, words: &'static str) -> &'static str {
    rng.choice(Vec::from_iter(words.split_whitespace())).unwrap()
}

/// A number up to `most`, with each length about as likely as any other.
fn sized(rng: &mut Rng, most: i64) -> i64 {
    let bits = rng.u32(0..=most.ilog2() + 1);
    rng.i64(1..=most.min(1 << bits))
}

pub fn line(rng: &mut Rng) -> String {
    const HUGE: i64 = 1_000_000_000_000_000_000;
    let (kind, piece) = (word(rng, KINDS), word(rng, PIECES));
    let layout = match kind {
        "survey" | "means" => word(rng, "small small grid thin"),
        "growth" => word(rng, "plane quadrant"),
        _ => word(rng, "small medium grid thin strip huge huge plane quadrant"),
    };
    let (width, height) = match layout {
        "small" => (rng.i64(1..=16), rng.i64(1..=16)),
        "grid" => (rng.i64(2..=60), rng.i64(2..=60)),
        "medium" => (rng.i64(17..=400), rng.i64(17..=400)),
        "thin" => (rng.i64(1..=6), rng.i64(20..=600)),
        "strip" => (rng.i64(1..=12), HUGE),
        "huge" => (100_000 + sized(rng, HUGE / 2), 100_000 + sized(rng, HUGE / 2)),
        _ => (HUGE, HUGE),
    };
    let (board, wrap) = match layout {
        "plane" | "quadrant" => (layout.to_owned(), ""),
        "strip" => (format!("{width}xinf"), word(rng, "- - x")),
        "grid" => (format!("{width}x{height} {}%", rng.u8(1..40)), word(rng, "- - - - x xy")),
        _ => (format!("{width}x{height}"), word(rng, "- - - x y xy")),
    };
    let reach = match kind {
        "growth" => 12,
        "count" | "routes" => 300,
        _ => HUGE,
    };
    let is_small = width.max(height) < 1000;
    let mut along =
        |side: i64| if is_small { rng.i64(1..=side) } else { sized(rng, side.min(reach)) };
    let [from, to] = [(); 2].map(|()| (along(width), along(height)));

    // Blocked squares matter most near an end.
    let mut blocks = String::new();
    for _ in 0..[0, 0, 0, 1, 2, 6][rng.usize(..6)] {
        let (x, y) = if rng.bool() { from } else { to };
        let block = ((x + rng.i64(-3..=3)).clamp(1, width), (y + rng.i64(-3..=3)).clamp(1, height));
        if block != from && block != to {
            blocks += &format!("{},{} ", block.0, block.1);
        }
    }
    let size = match kind {
        "map" | "histogram" => sized(rng, 60),
        "batch-from" | "batch-to" | "batch-pairs" => sized(rng, 2000),
        _ => 0,
    };
    let (wrap, blocks) = (wrap.trim_matches('-'), blocks.trim_end());
    let [from, to] = [from, to].map(|(x, y)| format!("{x},{y}"));
    format!("{kind}\t{piece}\t{board}\t{wrap}\t{blocks}\t{from}\t{to}\t{size}")
}
