//! The fast path beside the general one.

use fastrand::Rng;
use leapers::notation::text::Separator;
use leapers::notation::{Comma, Legend, Letters};
use leapers::{Piece, Setting};

use super::super::{Context, Reader, Segment};
use super::*;

/// Headers, and their rows with `#` for a number, `@` for a chess name and `|` for the separator.
const TABLES: [(&str, &str); 20] = [
    ("x y", "#|#"),
    ("y x", "\"#\"|   #"),
    ("a b x y", "#.0|#.00|#|#."),
    ("x y", "+7|#e3"),
    ("x y", "#.000000000000000000e+00|7.500e+02"),
    ("x y", "\"12,345,678\"|1.000.000"),
    ("id x note y", "\"a, \"\"b\"\"\"|#|ok|#"),
    ("x y note", "#|#|(1, 2)"),
    ("piece x y", "zebra|#|#"),
    ("piece to", "\"#,#\"|(#, #)"),
    ("from to", "[#,#]|\"#.0, #\""),
    ("a b piece x y", "1|2|knight|#|#"),
    ("piece x y", "gnu|#|# "),
    ("n x1 y1 x2 y2", "9#|#|#|#|#"),
    ("width height x y", "9#|9#|#|#"),
    ("width height x y", "9|inf|#|#"),
    ("board from to", "9x9#|@|@"),
    ("from to", "@|\"@\""),
    ("from to", "S|@"),
    ("x y note block", "#|#|fine|NA"),
];

fn table(header: &str, separator: Separator, setting: Setting) -> Table {
    let layout = Layout::new(separator, header.split(' ').map(String::from).collect(), &[]);
    let context = Context::new(setting, None).unwrap();
    Table { layout, context, keep_going: false, implied: Shape::PLANE, map: None }
}

fn spell(rng: &mut Rng, form: &str, separator: Separator, is_long: bool) -> Vec<u8> {
    const LONGEST: i64 = 999_999_999_999_999_999;
    let piece = |c| match c {
        '#' if is_long => (rng.i64(-LONGEST..=LONGEST) >> rng.u32(..60)).to_string(),
        '#' => rng.u8(1..=9).to_string(),
        '@' => format!("{}{}", rng.char('a'..='h'), rng.u8(1..=8)),
        '|' => char::from(separator.byte()).into(),
        other => other.into(),
    };
    (form.chars().map(piece).collect::<String>() + "\n").into_bytes()
}

/// A reader with no model takes the general path.
fn general(table: &Table, text: &[u8]) -> Option<Entry> {
    let mut reader = Reader::default();
    reader.read(table, text, Spot { line: 1, at: 0 }, u64::MAX);
    matches!(reader.rows.segments[..], [(_, Segment::Entries { .. })]).then(|| reader.rows.entry(0))
}

/// A fast reader that has learnt from this row, if it is a good one.
fn taught(set: Lanes, table: &Table, text: &[u8]) -> Option<LaneReader> {
    let cells = table.layout.first_rows(text).next()?;
    let (query, entry) = (Query::read(&cells, &table.layout).ok()?, general(table, text)?);
    let board = &table.question(text).ok()?.board;
    Some(LaneReader::new(set, table, &Model { cells: &cells, query: &query, board, entry }))
}

#[test]
fn the_lanes_take_clean_rows_and_agree_on_all_that_they_take() {
    let grid = format!("S........\n{}", ".........\n".repeat(8));
    let (mut rng, mut taken_though_damaged) = (Rng::with_seed(1), 0);
    for (header, form) in TABLES {
        for (separator, set) in Separator::ALL.into_iter().zip(Lanes::all().into_iter().cycle()) {
            let mut setting = Setting { base: Some(rng.i64(0..=1)), ..Setting::default() };
            let has_board = header.starts_with(['n', 'w', 'b']);
            if form.starts_with('S') || !has_board && form.contains('@') && rng.bool() {
                let legend = Legend { wall: None, letters: Letters::Any };
                setting.set_grid(legend.read_file(grid.as_bytes()).unwrap(), "grid");
            }
            let is_long = !has_board && !form.contains("#.") && !form.contains("#e");
            let table = table(header, separator, setting);
            let mut lanes =
                taught(set, &table, &spell(&mut rng, form, separator, is_long)).unwrap();
            for round in 0..40 {
                // The last row is damaged, and falls anywhere among the blocks of 64 bytes.
                let count = if round == 0 { 400 } else { rng.usize(..4) };
                let mut lines: Vec<_> =
                    (0..=count).map(|_| spell(&mut rng, form, separator, is_long)).collect();
                for _ in 0..rng.usize(1..3) {
                    let at = rng.usize(..lines[count].len() - 1);
                    let junk = rng.choice(*b"009-+.,; \t\"()e#ax").unwrap();
                    lines[count].splice(at..at + rng.usize(..2), [junk]);
                }
                let (text, mut rows) = (lines.concat(), Rows::default());
                let end =
                    lanes.read(&table.layout, &text, Spot { line: 0, at: 0 }, u64::MAX, &mut rows);
                assert!(
                    rows.count >= count as u64,
                    "declined {}",
                    lines[end.line as usize].escape_ascii()
                );
                for (index, line) in lines.iter().enumerate().take(rows.count as usize) {
                    let mut entry = rows.entry(index);
                    if let Ok(piece) = Piece::new(entry.piece[0], entry.piece[1]) {
                        entry.piece = [piece.a(), piece.b()];
                    }
                    let is_refused = || {
                        let mut alone = Rows::default();
                        alone.push(end, entry);
                        table.context.batch.run(alone.queries(), &mut [0]).is_err()
                    };
                    let agrees = general(&table, line).map_or_else(is_refused, |it| it == entry);
                    assert!(agrees, "{header}: {}: {entry:?}", line.escape_ascii());
                }
                taken_though_damaged += usize::from(rows.count > count as u64);
            }
        }
    }
    assert!(taken_though_damaged > 300, "{taken_though_damaged}");
}

#[test]
fn every_spelling_of_a_number_is_read_as_the_library_reads_it() {
    const PIECES: [&str; 20] = [
        "0", "000", "1", "12", "345", "6789", "90071993", "-", "+", ".", ".", ",", ",", " ", "'",
        ".0", "e", "e+0", "E+1", "e+1",
    ];
    let (mut rng, mut cells, mut read) = (Rng::with_seed(1), Cells::new(Lanes::widest()), 0);
    for _ in 0..60_000 {
        let text: String = (0..rng.usize(1..8)).map(|_| rng.choice(PIECES).unwrap()).collect();
        let comma = rng.choice([Comma::Groups, Comma::MayBeDecimal]).unwrap();
        cells.split(format!("{}\n", text.trim()).as_bytes(), Separator::TAB, &[1]);
        let (spans, mut out) = (Vec::from_iter(cells.column(0)), [0]);
        let found = integers::read_any(&cells, &spans, Some(comma), &mut out).then_some(out[0]);
        let expected = leapers::notation::integer_in(&text, comma).ok();
        assert_eq!(found, expected.as_ref().and_then(leapers::big::small), "{text:?} {comma:?}");
        read += usize::from(found.is_some());
    }
    assert!(read > 5000, "{read}");
}
