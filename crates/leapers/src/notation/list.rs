//! Splits the text of a pair or of a list, for squares and for a piece's moves alike.

/// The two parts of `x,y`, `(x, y)` or `[x,y]`.
pub fn pair(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let (x, y) = inside('(', ')').or_else(|| inside('[', ']')).unwrap_or(text).split_once(',')?;
    (!y.contains(',')).then_some((x, y))
}

/// The items of a list such as `a2 b2` or `(1, 2) (3, 4)`. Blanks, line ends and semicolons part
/// them, except inside brackets or beside a pair's comma. So does a comma after a name or a bracket.
pub fn list(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || c == ';';
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let end = match rest.chars().next()? {
            // The first corner of a rectangle does not end the item.
            '(' | '[' => {
                let mut ends = rest.match_indices([')', ']']).map(|(close, _)| close + 1);
                ends.find(|&end| !rest[end..].starts_with(':'))
            }
            first if first.is_alphabetic() => rest.find(|c| is_gap(c) || c == ','),
            _ => {
                let x_end = rest.find(|c| is_gap(c) || c == ',').unwrap_or(rest.len());
                let y = rest[x_end..].trim_start().strip_prefix(',').map(str::trim_start);
                y.map_or(Some(x_end), |y| y.find(is_gap).map(|end| rest.len() - y.len() + end))
            }
        };
        let (item, later) = rest.split_at(end.unwrap_or(rest.len()));
        rest = later.trim_start().strip_prefix(',').unwrap_or(later);
        Some(item)
    })
}
