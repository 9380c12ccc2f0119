//! Pictures show the right squares in the right places.

use fastrand::Rng;
#[cfg(feature = "image")]
use leapers::picture::Size;
use leapers::picture::palette::{self, Rgb};
use leapers::picture::{Format, Picture};
use leapers::{Board, Cell, Error, Grid, Parity, Progress, Shape, Solver, View, Wrap};

use crate::oracle::*;

fn text(picture: &Picture) -> String {
    let mut text = b"\n".to_vec();
    picture.write_text(&mut text, false).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_grid_is_drawn_as_its_file_is() {
    let knight = solver((1, 2), Grid::read("...#\n....\n....".as_bytes()).unwrap());
    let route = knight.route((1, 1), (4, 2)).unwrap().unwrap();
    let picture = Picture::of_route(&knight, &route).unwrap();
    let expected = "
1 | 0 . . #
2 | . . . 2
3 | . 1 . .
  +--------
    1 2 3 4
";
    assert_eq!(text(&picture), expected);
    assert!(text(&picture.lettered(true)).starts_with("\n3 | 0 . . #"));
}

#[test]
fn the_plane_is_drawn_with_y_upward() {
    let ferz = solver((1, 1), Shape::PLANE);
    let map = ferz.map((0, 0), View { window: Some(1), ..View::default() }).unwrap();
    let expected = "
 1 |  1  -  1
 0 |  -  0  -
-1 |  1  -  1
   +---------
     -1  0  1
";
    assert_eq!(text(&Picture::of_map(&ferz, map)), expected);
}

fn any(piece: &str, board: impl Into<Board>) -> Solver {
    Solver::for_moves(piece.parse().unwrap(), board)
}

fn route(solver: &Solver, from: (i64, i64), to: (i64, i64)) -> Picture {
    Picture::of_route(solver, &solver.route(from, to).unwrap().unwrap()).unwrap()
}

fn map(solver: &Solver, from: (i64, i64), view: View) -> Picture {
    Picture::of_map(solver, solver.map(from, view).unwrap())
}

fn window(radius: u64) -> View {
    View { window: Some(radius), ..View::default() }
}

fn hex([r, g, b]: Rgb) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// These attributes of each element with this tag and colour.
fn shapes<const N: usize>(svg: &str, tag: &str, colour: Rgb, names: [&str; N]) -> Vec<[f32; N]> {
    let value = |line: &str, name: &str| {
        let (_, rest) = line.split_once(&format!(" {name}=\"")).unwrap();
        rest[..rest.find('"').unwrap()].parse().unwrap()
    };
    let wanted = |line: &&str| line.starts_with(&format!("<{tag} ")) && line.contains(&hex(colour));
    svg.lines().filter(wanted).map(|line| names.map(|name| value(line, name))).collect()
}

/// A route's lines, measured in squares from its start, with y upward. Arrowheads are left out.
fn lines(picture: &Picture) -> Vec<[f32; 4]> {
    const SIDE: f32 = 56.0;
    let svg = picture.to_svg().unwrap();
    let [x, y] = *shapes(&svg, "circle", palette::START, ["cx", "cy"]).last().unwrap();
    let lines = shapes(&svg, "line", palette::ROUTE, ["x1", "y1", "x2", "y2"]).into_iter();
    lines
        .map(|[x1, y1, x2, y2]| [x1 - x, y - y1, x2 - x, y - y2].map(|z| z / SIDE))
        .filter(|[x1, y1, x2, y2]| (x2 - x1).hypot(y2 - y1) > 0.3)
        .collect()
}

#[test]
fn text_and_csv_spell_every_cell_of_a_map() {
    let mut rng = Rng::with_seed(12);
    let blocks: Vec<_> = (0..400).map(|_| (rng.i64(2..=2500), rng.i64(1..=40))).collect();
    let wide = Board::from(Shape::rectangle(2500, 40).unwrap());
    let odd = View { parity: Some(Parity::Odd), moves: Some(300), ..View::default() };
    let cases = [
        (any("camel", wide.clone()), View::default()),
        (any("knight", wide.with_blocked(blocks).unwrap()), odd),
        (any("wazir", Shape::rectangle(1, 300_000).unwrap()), View::default()),
        (any("1000000000000,1000000000001", Shape::PLANE), window(5)),
    ];
    for (solver, view) in cases {
        let map = solver.map((1, 1), view).unwrap();
        let spelt = |[unreachable, blocked, hidden]: [&str; 3]| -> Vec<Vec<String>> {
            let word = |cell| match cell {
                Cell::Moves(distance) => distance.to_string(),
                Cell::Unreachable => unreachable.into(),
                Cell::Blocked => blocked.into(),
                Cell::Hidden => hidden.into(),
            };
            map.rows().map(|row| row.map(word).collect()).collect()
        };
        let (cells, signs) = (spelt(["-1", "-1", ""]), spelt(["-", "#", "."]));
        let picture = Picture::of_map(&solver, map);
        let csv = String::from_utf8(picture.to_bytes(Format::Csv).unwrap()).unwrap();
        assert!(csv.lines().eq(cells.iter().map(|row| row.join(","))));
        let text = text(&picture);
        let rows = text.lines().filter_map(|line| line.split_once('|'));
        let rows = rows.map(|(_, row)| row.split_whitespace().collect::<Vec<_>>());
        assert!(rows.rev().eq(signs));
    }
}

#[test]
fn a_picture_with_no_route_marks_both_ends_and_a_puzzle_gives_nothing_away() {
    let camel = any("camel", Shape::rectangle(4, 2).unwrap());
    let none = Picture::of_no_route(&camel, (1, 1), (2, 1)).unwrap().lettered(true);
    let expected = "
2 | . . . .
1 | S E . .
  +--------
    a b c d
no route from S to E
";
    assert_eq!(text(&none), expected);
    assert_eq!(none.title(), "The camel from a1 to b1 on 4 × 2: no route");
    assert!(none.titled("Mine").to_svg().unwrap().contains("no route"));

    let puzzle = Picture::of_puzzle(&camel, (1, 1), (4, 2)).unwrap();
    assert_eq!(puzzle.title(), "The camel from (1,1) to (4,2) on 4 × 2");
    let svg = puzzle.to_svg().unwrap();
    assert!(svg.contains(&hex(palette::START)) && svg.contains(&hex(palette::TARGET)));
    assert!(!svg.contains(&hex(palette::ROUTE)));
}

#[test]
fn a_wrapped_move_leaves_by_one_edge_and_enters_by_the_other() {
    let torus = any("knight", Board::from(Shape::CHESS).with_wrap(Wrap::Both).unwrap());
    let picture = route(&torus, (8, 4), (2, 5));
    assert_eq!(lines(&picture), [[0.0, 0.0, 0.5, 0.25], [-7.5, 0.25, -6.0, 1.0]]);
    assert!(picture.title().contains("torus") && picture.to_svg().unwrap().contains("joined"));
}

#[test]
fn rides_and_lame_leaps_show_the_squares_that_they_pass() {
    let dots = |picture: &Picture| {
        shapes(&picture.to_svg().unwrap(), "circle", palette::ROUTE, ["r"]).len()
    };
    // One more stands in the legend.
    assert_eq!(dots(&route(&any("rook", Shape::CHESS), (1, 1), (1, 5))), 3 + 1);
    assert_eq!(dots(&route(&any("nightrider", Shape::CHESS), (1, 1), (4, 7))), 2 + 1);
    assert_eq!(dots(&route(&any("0,4", Shape::CHESS), (1, 1), (1, 5))), 0);

    let horse = any("horse", Board::from(Shape::CHESS).with_blocked([(8, 8)]).unwrap());
    assert_eq!(lines(&route(&horse, (1, 1), (2, 3))), [[0.0, 0.0, 0.0, 1.0], [0.0, 1.0, 1.0, 2.0]]);
}

#[test]
fn a_map_to_targets_marks_them_as_targets() {
    let gold = any("gold", Shape::CHESS);
    let picture = Picture::of_map(&gold, gold.map_to([(1, 8), (5, 8)], View::default()).unwrap());
    assert_eq!(picture.title(), "Moves of the gold to the nearest of (1,8) and (5,8) on 8 × 8");
    let svg = picture.to_svg().unwrap();
    assert!(svg.contains(">target<") && !svg.contains(">start<"));
}

#[test]
fn a_ride_over_a_map_leaves_each_number_on_its_own_colour() {
    let rook = any("rook", Shape::CHESS);
    let (start, target) = ((1, 1).into(), (5, 1).into());
    let picture = map(&rook, (1, 1), View::default())
        .with_ends(&[start], &[target])
        .with_moves(&[(start, (4, 0).into())]);
    let svg = picture.to_svg().unwrap();
    let one_move = palette::Palette::new(Some((0, 2))).colour(1);
    assert_eq!(shapes(&svg, "circle", one_move, ["cx"]).len(), 4, "b1 to e1");
    assert!(shapes(&svg, "circle", palette::ROUTE, ["cx"]).is_empty());
    assert!(svg.contains(">target<") && !svg.contains("passed through"));
}

#[test]
fn the_legend_names_what_is_shown_and_the_bar_does_not_repeat_the_numbers() {
    let knight = solver((1, 2), Grid::read("..#\n...\n...".as_bytes()).unwrap());
    let svg = map(&knight, (1, 1), View::default()).to_svg().unwrap();
    assert!([">blocked<", ">unreachable<", ">start<", ">4<"].iter().all(|key| svg.contains(key)));
    assert!(!svg.contains(">moves<") && !svg.contains("not within"));

    let near = map(&any("knight", Shape::PLANE), (0, 0), View { moves: Some(9), ..window(40) });
    let svg = near.to_svg().unwrap();
    assert!(svg.contains(">moves<") && svg.contains(">not within 9 moves<"));
}

#[test]
fn a_title_stays_text() {
    let picture = route(&any("knight", Shape::CHESS), (1, 1), (8, 8));
    assert!(picture.to_svg().unwrap().contains("<title>The knight from (1,1) to (8,8) on 8 × 8"));
    let titled = picture.titled("<b>R&D\x1b");
    assert!(titled.to_svg().unwrap().contains(r"<title>&lt;b&gt;R&amp;D\u{1b}</title>"));
    assert!(text(&titled).starts_with("\n<b>R&D\\u{1b}\n8 |"));
}

#[test]
fn a_large_svg_is_cut_into_bands() {
    let svg = map(&any("50,81", Shape::PLANE), (0, 0), window(800)).to_svg().unwrap();
    let images: Vec<_> = svg.lines().filter(|line| line.starts_with("<image")).collect();
    assert!(images.len() == 2 && images.iter().all(|image| image.len() < 3_100_000));
}

#[test]
fn drawing_stops_when_the_solver_is_cancelled() {
    let progress = Progress::default();
    let picture = route(&any("knight", Shape::CHESS).with_progress(&progress), (1, 1), (8, 8));
    progress.cancel();
    assert_eq!(picture.to_svg(), Err(Error::Cancelled));
}

#[cfg(feature = "image")]
mod pixels {
    use super::*;

    /// The width, the height and the pixels.
    fn decode(picture: &Picture) -> (u32, u32, Vec<Rgb>) {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(picture.to_png().unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        (frame.width, frame.height, bytes.as_chunks().0.to_vec())
    }

    fn count(picture: &Picture, wanted: impl Fn(&Rgb) -> bool) -> usize {
        decode(picture).2.iter().filter(|&pixel| wanted(pixel)).count()
    }

    #[test]
    fn each_square_of_a_large_map_has_the_shade_of_its_distance() {
        let board = Board::from(Shape::rectangle(90, 60).unwrap()).with_blocked([(9, 7)]).unwrap();
        let solver = any("zebra", board);
        let field = solver.map((1, 1), View::default()).unwrap();
        let rows: Vec<Vec<_>> = field.rows().rev().map(Iterator::collect).collect();
        let most = field.to_vec().into_iter().max().unwrap() as u64;
        let shades = palette::Palette::new(Some((0, most)));
        // A thumbnail is the squares alone, within a margin of two pixels.
        let picture = Picture::of_map(&solver, field).sized(Size::exact(184, 124).unwrap());
        let (_, _, pixels) = decode(&picture);
        for (y, x) in (0..54).flat_map(|y| (0..90).map(move |x| (y, x))) {
            let expected = match rows[y][x] {
                Cell::Moves(distance) => shades.colour(distance),
                _ => palette::BLOCKED,
            };
            assert_eq!(pixels[(2 + 2 * y) * 184 + 2 + 2 * x], expected, "column {x}, row {y}");
        }
    }

    #[test]
    fn shown_squares_fill_a_large_field() {
        let shades = palette::shades();
        for (piece, parity) in
            [("knight", Some(Parity::Odd)), ("camel", Some(Parity::Even)), ("2,4", None)]
        {
            let picture = map(&any(piece, Shape::PLANE), (0, 0), View { parity, ..window(150) });
            let filled = count(&picture, |pixel| shades.contains(pixel));
            assert!(filled > 903 * 903 * 99 / 100, "{piece}: {filled}");
            assert!(picture.to_svg().unwrap().contains("enlarged"), "{piece}");
        }
    }

    #[test]
    fn an_image_has_the_size_that_was_asked_for() {
        let (mut rng, mut drawn) = (Rng::with_seed(5), 0);
        for _ in 0..150 {
            let (width, height) = (rng.i64(1..=20).pow(2), rng.i64(1..=20).pow(2));
            let wrap = rng.choice([Wrap::None, Wrap::X, Wrap::Both]).unwrap();
            let board = Board::from(Shape::rectangle(width, height).unwrap()).with_wrap(wrap);
            let solver = any(rng.choice(["knight", "camel", "king"]).unwrap(), board.unwrap());
            let parity = rng.choice([None, Some(Parity::Odd)]).unwrap();
            let picture = match solver.route((1, 1), (width, height)).unwrap() {
                Some(way) if rng.bool() => Picture::of_route(&solver, &way).unwrap(),
                _ => map(&solver, (1, 1), View { parity, ..View::default() }),
            };
            let [x, y] = [(); 2].map(|()| rng.u32(16..500));
            let longest = picture.clone().sized(Size::longest(x.into()).unwrap());
            let (width, height, _) = decode(&longest);
            assert_eq!(width.max(height), x);
            let exact = picture.sized(Size::exact(x.into(), y.into()).unwrap());
            if exact.to_svg().is_ok() {
                let (width, height, _) = decode(&exact);
                assert_eq!((width, height), (x, y));
                drawn += 1;
            }
        }
        assert!(drawn > 140, "{drawn}");
    }
}
