//! Words and their forms. Reading sees only a word's stem; printing adds endings.

use std::sync::LazyLock;

use kibitz_rules::Lattice;
use kibitz_rules::language::Type;
use rustc_hash::FxHashMap;

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINALS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth";

/// A word's stem, or a type in one of its forms. It is a hash, so a text can bring words of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Symbol(u64);

impl Symbol {
    pub fn word(word: &str) -> Self {
        if word.chars().any(char::is_uppercase) {
            return Self::hash(0, stem(&word.to_lowercase()));
        }
        Self::hash(0, stem(word))
    }

    pub fn quotation(text: &str) -> Self {
        Self::hash(1, [text, ""])
    }

    pub fn form(own: Type, form: &str) -> Self {
        Self::hash(2 + own as u8, [form, ""])
    }

    /// The word itself, for which none of its synonyms will do.
    pub fn itself(self) -> Self {
        Self(!self.0)
    }

    /// FNV-1a.
    fn hash(class: u8, [text, end]: [&str; 2]) -> Self {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(
            [class]
                .into_iter()
                .chain(text.bytes())
                .chain(end.bytes())
                .fold(0xcbf2_9ce4_8422_2325, mix),
        )
    }
}

/// The lines of `words.txt` under `[heading]`, each cut at its `=`.
pub(super) fn table(heading: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let is_heading = move |line: &str| line.strip_prefix('[') == Some(&format!("{heading}]"));
    let lines = include_str!("phrases/words.txt").lines();
    let lines = lines.skip_while(move |line| !line.starts_with('[') || !is_heading(line)).skip(1);
    let lines = lines.take_while(|line| !line.starts_with('['));
    lines.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "))
}

static PLURALS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| table("plurals").collect());

/// The word that each irregular form, or plural, is a form of.
static BASES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let lines = table("forms").chain(table("plurals"));
    lines.flat_map(|(base, forms)| forms.split(' ').map(move |form| (form, base))).collect()
});

/// What "move", "moves" and "moving" share, and an `i` for a last `y`. It need not be a word.
fn stem(word: &str) -> [&str; 2] {
    let mut stem = word;
    match BASES.get(word) {
        Some(base) if *base != word => return self::stem(base),
        None if word.len() > 3 && word.is_ascii() => {}
        _ => return [word, ""],
    }
    if !stem.ends_with("ss") {
        stem = stem.strip_suffix('s').unwrap_or(stem);
    }
    let has_vowel = |rest: &&str| rest.len() > 2 && rest.contains(['a', 'e', 'i', 'o', 'u', 'y']);
    if let Some(rest) = stem.strip_suffix("ing").or(stem.strip_suffix("ed")).filter(has_vowel) {
        let is_doubled = matches!(rest.as_bytes(), [.., a, b] if a == b && !b"ls".contains(b));
        stem = &rest[..rest.len() - usize::from(is_doubled)];
    }
    match stem.split_at(stem.len() - 1) {
        (rest, "e") if rest.len() > 2 => [rest, ""],
        (rest, "y") if rest.len() > 2 => [rest, "i"],
        _ => [stem, ""],
    }
}

/// A contraction or a possessive as two words.
pub(super) fn split(word: &str) -> (&str, Option<&str>) {
    static CONTRACTIONS: LazyLock<Vec<(&str, &str)>> =
        LazyLock::new(|| table("contractions").collect());
    if !word.contains('\'') && !word.eq_ignore_ascii_case("cannot") {
        return (word, None);
    }
    let found = CONTRACTIONS.iter().find(|(short, _)| short.eq_ignore_ascii_case(word));
    if let Some((first, second)) = found.and_then(|(_, long)| long.split_once(' ')) {
        return (first, Some(second));
    }
    match word.strip_suffix("'s").or(word.strip_suffix("'S")).or(word.strip_suffix('\'')) {
        Some(owner) if !owner.is_empty() => (owner, Some("'s")),
        _ => (word, None),
    }
}

/// A noun's plural, or a verb's third person.
pub(super) fn with_s(word: &str) -> String {
    if let Some((_, plural)) = PLURALS.iter().find(|(singular, _)| *singular == word) {
        return (*plural).into();
    }
    match word.strip_suffix('y') {
        Some(rest) if !rest.ends_with(['a', 'e', 'o', 'u']) => format!("{rest}ies"),
        _ if ["s", "x", "ch", "sh", "go"].iter().any(|end| word.ends_with(end)) => {
            format!("{word}es")
        }
        _ => format!("{word}s"),
    }
}

/// A noun in the singular and in small letters.
pub(super) fn singular(word: &str) -> String {
    let word = word.to_lowercase();
    if let Some((singular, _)) = PLURALS.iter().find(|(_, plural)| *plural == word) {
        return (*singular).into();
    }
    let short = word.strip_suffix("ies").map(|rest| format!("{rest}y"));
    let guesses = [short, word.strip_suffix("es").map(String::from)];
    let is_right =
        |guess: &String| with_s(guess) == word && (!guess.ends_with('s') || guess.ends_with("ss"));
    let plain = word.strip_suffix('s').filter(|rest| !rest.ends_with(['s', 'u']));
    guesses.into_iter().flatten().find(is_right).unwrap_or_else(|| plain.unwrap_or(&word).into())
}

/// The value of "12", "twelve" or "thirty".
pub(super) fn number(word: &str) -> Option<i32> {
    let place = |list: &str| list.split(' ').position(|name| name.eq_ignore_ascii_case(word));
    let named = || place(NUMBERS).or(place(TENS).map(|tens| 20 + 10 * tens));
    word.parse().ok().or_else(|| named().map(|number| number as i32))
}

/// The value of "2nd" or "second".
pub(super) fn ordinal(word: &str) -> Option<i32> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end));
    let named = ORDINALS.split(' ').position(|name| name.eq_ignore_ascii_case(word));
    named.map(|number| number as i32).or_else(|| digits?.parse().ok())
}

/// In a word up to twelve, and else in digits.
pub(super) fn number_name(number: i32) -> String {
    let named = NUMBERS.split(' ').take(13).zip(0..).find(|&(_, own)| own == number);
    named.map_or_else(|| number.to_string(), |(name, _)| name.into())
}

pub(super) fn ordinal_name(number: i32) -> Option<&'static str> {
    ORDINALS.split(' ').zip(0..).skip(1).find(|&(_, own)| own == number).map(|(name, _)| name)
}

/// The word that is printed for `word` on such a board: "point" for "square" in Go.
pub(super) fn on_lattice(word: &str, lattice: Lattice) -> &str {
    static CHANGES: LazyLock<[Vec<(&str, &str)>; 3]> = LazyLock::new(|| {
        ["among points", "among hexagons", "among squares"].map(|name| table(name).collect())
    });
    let changes = match lattice {
        Lattice::Squares => &CHANGES[2],
        Lattice::Points | Lattice::Lines => &CHANGES[0],
        Lattice::Hexagons | Lattice::HexagonsLeaningLeft => &CHANGES[1],
    };
    changes.iter().find(|(usual, _)| *usual == word).map_or(word, |(_, own)| own)
}

pub(super) fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(chars).collect()
}
