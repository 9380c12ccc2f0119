//! Users' text, made safe to show.

/// The text on one line, with each character that would steer a terminal, reorder the line or
/// break an XML file written as an escape.
///
/// ```
/// assert_eq!(leapers::picture::printable("café\x1b[2J\n"), r"café\u{1b}[2J\n");
/// ```
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        // Line separators, overrides of the writing direction, and the two that XML forbids.
        let steers = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
        if steers || c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}
