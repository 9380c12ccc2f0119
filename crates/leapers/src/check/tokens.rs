//! Splits a line of a route into numbers, names, brackets and arrows, and drops what lies between.

/// A part of a line that has a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// Text that begins as a number does.
    Number(&'a str),
    /// Any other text: a chess name or a letter, if the route is well formed.
    Word(&'a str),
    Open,
    Close,
    /// An arrow or a dash.
    Arrow,
}

/// A line up to its comment. A spreadsheet's error, such as `#REF!` or `#N/A`, is no comment.
pub fn without_comment(line: &str) -> &str {
    let is_error = |text: &str| {
        text.starts_with(char::is_uppercase)
            && !text.contains(|c: char| c == ' ' || c.is_lowercase())
    };
    line.split_once('#').filter(|(_, after)| !is_error(after)).map_or(line, |(before, _)| before)
}

/// The tokens of a line.
#[derive(Clone)]
pub struct Tokens<'a> {
    pub rest: &'a str,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        let mut chars = self.rest.chars();
        loop {
            let text = chars.as_str();
            let first = chars.next()?;
            let starts_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
            let token = match first {
                '0'..='9' => return Some(Token::Number(self.cut(text, 1, number_length))),
                ' ' | ',' => continue,
                // A long dash before a digit may be meant as a minus, so it must not be an arrow.
                '-' | '+' | '−' | '–' | '—' if starts_number(chars.as_str()) => {
                    return Some(Token::Number(self.cut(text, first.len_utf8(), number_length)));
                }
                '(' | '[' | '{' => Token::Open,
                ')' | ']' | '}' => Token::Close,
                '-' | '–' | '—' | '=' | '>' | '→' | '⇒' | '⟶' | '➔' | '➜' => {
                    Token::Arrow
                }
                _ if is_gap(first) => continue,
                _ => return Some(Token::Word(self.cut(text, first.len_utf8(), word_length))),
            };
            self.rest = chars.as_str();
            return Some(token);
        }
    }
}

impl<'a> Tokens<'a> {
    /// Takes the first bytes of `text`, and as many more as `length` finds after them.
    #[inline(always)]
    fn cut(&mut self, text: &'a str, first: usize, length: fn(&str) -> usize) -> &'a str {
        let (token, rest) = text.split_at(first + length(&text[first..]));
        self.rest = rest;
        token
    }
}

/// Separators, quotes, and the mark that ends a DOS file.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;|\"'“”„‘’\x1a".contains(c)
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len())
}

/// A number goes on through letters, and through any mark that a digit follows, as in `1'000` or
/// `1e+6`. So `1-2` and `3rd` are single tokens, which no one reads as numbers.
#[inline(always)]
fn number_length(text: &str) -> usize {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if matches!(text.as_bytes().get(digits), None | Some(b',' | b' ')) {
        return digits;
    }
    let is_end = |&(index, c): &(usize, char)| {
        let digit_follows = text[index + c.len_utf8()..].starts_with(|c: char| c.is_ascii_digit());
        let joins_digits = digit_follows && ".+-_'’\u{a0}\u{2009}\u{202f}".contains(c);
        !c.is_alphanumeric() && !joins_digits
    };
    text.char_indices().find(is_end).map_or(text.len(), |(index, _)| index)
}
