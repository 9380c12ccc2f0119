//! The pieces that have a name.

use crate::Moves;

/// A piece's names, the usual one first, and its definition: in Betza notation, if that can say it.
pub type Named = (&'static [&'static str], &'static str);

const NAMED: &[Named] = &[
    (&["wazir", "4-way"], "W"),
    (&["ferz", "fers"], "F"),
    (&["dabbaba"], "D"),
    (&["knight"], "N"),
    (&["alfil"], "A"),
    (&["threeleaper"], "H"),
    (&["camel"], "C"),
    (&["zebra"], "Z"),
    (&["tripper"], "G"),
    (&["fourleaper"], "(0,4)"),
    (&["giraffe"], "(1,4)"),
    (&["stag"], "(2,4)"),
    (&["antelope"], "(3,4)"),
    (&["commuter"], "(4,4)"),
    (&["flamingo"], "(1,6)"),
    (&["king", "commoner", "mann", "8-way"], "K"),
    (&["gnu", "wildebeest"], "NC"),
    (&["bison"], "CZ"),
    (&["buffalo"], "NCZ"),
    (&["okapi"], "NZ"),
    (&["squirrel"], "NAD"),
    (&["alibaba"], "AD"),
    (&["phoenix"], "WA"),
    (&["kirin"], "FD"),
    (&["champion"], "WAD"),
    (&["wizard"], "FC"),
    (&["frog"], "FH"),
    (&["war-machine"], "WD"),
    (&["carpenter"], "ND"),
    (&["centaur"], "KN"),
    (&["fiveleaper", "root-25", "root-25-leaper"], "(0,5)(3,4)"),
    (&["root-50-leaper", "root-50"], "(5,5)(1,7)"),
    (&["rook"], "R"),
    (&["bishop"], "B"),
    (&["queen"], "Q"),
    (&["nightrider"], "NN"),
    (&["dabbabarider"], "DD"),
    (&["alfilrider"], "AA"),
    (&["camelrider"], "CC"),
    (&["zebrarider"], "ZZ"),
    (&["archbishop", "princess", "cardinal"], "BN"),
    (&["chancellor", "empress", "marshall"], "RN"),
    (&["amazon"], "QN"),
    (&["dragon-king"], "RF"),
    (&["dragon-horse"], "BW"),
    (&["shogi-knight"], "fN"),
    (&["shogi-pawn"], "fW"),
    (&["lance", "shogi-lance"], "fR"),
    (&["gold", "shogi-gold"], "WfF"),
    (&["silver", "shogi-silver"], "FfW"),
    (&["soldier"], "fsW"),
    (&["crab"], "fbsN"),
    (&["barc"], "fsbN"),
    (&["horse", "mao", "xiangqi-horse"], "nN"),
    (&["xiangqi-elephant"], "nA"),
    (&["janggi-elephant"], "nZ"),
    (&["moa"], "1,2 via 1,1"),
    (&["8-way-no-corners"], "0,1 + 1,1 via 0,1 1,0"),
];

impl Moves {
    /// Every named piece: its usual name, and a text that defines it, mostly in Betza notation.
    pub fn named() -> impl ExactSizeIterator<Item = (&'static str, &'static str)> {
        NAMED.iter().map(|&(names, betza)| (names[0], betza))
    }

    /// The other names of the piece with this usual name.
    #[doc(hidden)]
    pub fn other_names(name: &str) -> &'static [&'static str] {
        find(name).map_or(&[], |(names, _)| &names[1..])
    }

    /// Whether a word is any name of a piece.
    #[doc(hidden)]
    pub fn is_name(word: &str) -> bool {
        find(word).is_some()
    }
}

/// Whether two names are one: letter case, spaces, `-` and `_` do not count.
pub fn is_same(name: &str, text: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(name).eq(letters(text))
}

/// The piece that has this name.
pub fn find(text: &str) -> Option<Named> {
    NAMED.iter().copied().find(|(names, _)| names.iter().any(|name| is_same(name, text)))
}

/// The name that a misspelt one most likely means.
pub fn nearest(text: &str) -> Option<&'static str> {
    const MOST_EDITS: usize = 2;
    const LONGEST_NAME: usize = 32;
    let text = Some(text).filter(|text| (4..=LONGEST_NAME).contains(&text.len()))?.to_lowercase();
    let names = NAMED.iter().flat_map(|(names, _)| names.iter().copied());
    let (edits, name) = names.map(|name| (strsim::osa_distance(name, &text), name)).min()?;
    // Two edits turn almost any short word into another.
    (edits <= MOST_EDITS.min(text.len() / 3)).then_some(name)
}
