use super::*;
use crate::Error;

const PLANE: Facts = Facts {
    method: Method::Auto,
    blocks: Blocks::None,
    is_plane: true,
    is_quadrant: false,
    has_plain_leaps: true,
    has_long_rides: false,
    is_leaper: true,
    has_formula: true,
    preparation: 0,
    wave_size: None,
    degree: 8,
};
const BOARD: Facts = Facts { is_plane: false, wave_size: Some(4_000_000), ..PLANE };
const MAZE: Facts = Facts { blocks: Blocks::Grid, ..BOARD };
const WINDOW: Question =
    Question::Map { pairs: 100, wave_size: None, searched: 900, formula_cost: 0 };
const COUNT: Question = Question::Routes { wave_size: Some(4_000_000), has_detour: false };

#[test]
fn each_method_on_each_ground() {
    let (distance, explain) = (Question::Distance, Question::Explain);
    let histogram = Question::Histogram { wave_size: None };
    let tiny_maze = Facts { wave_size: Some(64), ..MAZE };
    let union = Facts { is_leaper: false, ..PLANE };
    let slow_to_prepare = Facts { is_leaper: false, preparation: 5_000_000, ..BOARD };
    let nightrider = Facts { has_plain_leaps: false, has_long_rides: true, ..slow_to_prepare };
    let survey = |squares, has_corner_rule| Question::Survey { squares, has_corner_rule };
    // The columns are auto, formula, gaussian and search.
    let table = [
        (PLANE, distance, "formula formula gaussian too-large"),
        (union, distance, "formula formula unsupported too-large"),
        (BOARD, distance, "formula formula unsupported wave"),
        (slow_to_prepare, distance, "wave formula unsupported wave"),
        (MAZE, distance, "guided unsupported unsupported wave"),
        (nightrider, distance, "guided formula unsupported wave"),
        (tiny_maze, distance, "wave unsupported unsupported wave"),
        (PLANE, WINDOW, "formula formula gaussian wave"),
        (MAZE, WINDOW, "wave unsupported unsupported wave"),
        (PLANE, histogram, "law formula gaussian sparse"),
        (MAZE, histogram, "sparse unsupported unsupported sparse"),
        (PLANE, Question::Growth, "law unsupported unsupported law"),
        (BOARD, Question::Growth, "unsupported unsupported unsupported unsupported"),
        (PLANE, COUNT, "formula formula unsupported too-large"),
        (MAZE, COUNT, "wave unsupported unsupported wave"),
        (BOARD, COUNT, "guided formula unsupported wave"),
        (BOARD, survey(64, true), "sweep formula unsupported sweep"),
        (BOARD, survey(4_000_000, true), "formula formula unsupported wave"),
        (MAZE, survey(4_000_000, false), "wave unsupported unsupported wave"),
        (PLANE, explain, "gaussian unsupported gaussian unsupported"),
        (union, explain, "unsupported unsupported unsupported unsupported"),
        (BOARD, explain, "unsupported unsupported unsupported unsupported"),
    ];
    for (facts, question, expected) in table {
        let choice = |method| match plan(&Facts { method, ..facts }, question) {
            Ok(plan) => format!("{plan:?}").split(' ').take(1).collect::<String>(),
            Err(Error::TooLarge(_)) => "too-large".into(),
            Err(Error::Unsupported(_)) => "unsupported".into(),
            Err(other) => other.to_string(),
        };
        let chosen = Method::ALL.map(choice).join(" ").to_lowercase();
        assert_eq!(chosen, expected, "{facts:?} {question:?}");
    }
}
