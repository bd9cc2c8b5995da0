//! What PGN and PDN have in common: tags, and then moves among comments and variations.

use std::fmt::Write;

use kibitz_board::{Outcome, Player};

/// The lines that are written are no longer, as the PGN standard asks.
const WIDTH: usize = 79;

/// One game as it is written.
#[derive(Debug, Default)]
pub(crate) struct Movetext<'a> {
    /// Where it begins, from 1.
    pub line: usize,
    tags: Vec<(&'a str, &'a str)>,
    /// Those of the main line, without their numbers and their marks.
    pub moves: Vec<String>,
    /// The result that ends the moves.
    ending: Option<&'a str>,
    /// Whether a comment or a variation is never closed.
    pub is_unclosed: bool,
}

impl Movetext<'_> {
    pub fn tag(&self, name: &str) -> Option<&str> {
        let tag = self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name));
        tag.map(|tag| tag.1.trim()).filter(|value| !value.is_empty())
    }

    /// From a score such as `1-0`, `1/2-1/2` or `36-28`, in which x's comes first.
    pub fn result(&self) -> Option<Outcome> {
        let outcome = |text: &str| {
            let (ours, theirs) = text.split_once(['-', '–'])?;
            if ours == theirs {
                return (ours != "0").then_some(Outcome::Draw);
            }
            let is_ahead = ours.parse::<u8>().ok()? > theirs.parse().ok()?;
            Some(Outcome::Win(if is_ahead { Player::X } else { Player::O }))
        };
        self.tag("Result").and_then(outcome).or_else(|| outcome(self.ending?))
    }

    fn is_blank(&self) -> bool {
        self.tags.is_empty() && self.moves.is_empty()
    }

    /// A move may be written with spaces in it, as in `11 - 15`.
    fn add_move(&mut self, word: &str) {
        let unnumbered = match word.split_once(['.', '…']) {
            Some((number, rest)) if number.chars().all(|c| c.is_ascii_digit()) => {
                rest.trim_start_matches('.')
            }
            _ => word,
        };
        let word = unnumbered.trim_end_matches(['!', '?', '*', ',']).replace('–', "-");
        let is_half = |last: &&mut String| {
            let is_numeric =
                |text: &str| text.chars().all(|c| c.is_ascii_digit() || "-x".contains(c));
            let is_joined = last.ends_with(['-', 'x']) || word.starts_with(['-', 'x']);
            is_joined && is_numeric(last) && is_numeric(&word) && word != "--" && *last != "--"
        };
        match self.moves.last_mut().filter(is_half) {
            Some(last) => *last += &word,
            // Signs such as `+-` only judge the position.
            None if word != "--" && !word.contains(|c: char| c.is_ascii_alphanumeric()) => {}
            None if ["e.p.", "ep", "N"].contains(&&*word) => {}
            None => self.moves.push(word),
        }
    }
}

/// The games in `text`. `is_result` tells the word that ends one.
pub(crate) fn games<'a>(text: &'a str, is_result: fn(&str) -> bool) -> Vec<Movetext<'a>> {
    let (mut all, mut game) = (Vec::new(), Movetext::default());
    let (mut depth, mut is_in_comment) = (0usize, false);
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (number, mut rest) in (1..).zip(lines).filter(|(_, line)| !line.starts_with('%')) {
        // A comment that is left open must not swallow the games after it.
        if is_in_comment && rest.starts_with("[Event \"") {
            (is_in_comment, game.is_unclosed) = (false, true);
        }
        loop {
            if is_in_comment {
                let Some((_, after)) = rest.split_once('}') else { break };
                (rest, is_in_comment) = (after, false);
            }
            rest = rest.trim_start_matches(|c: char| {
                c.is_whitespace() || c.is_control() || c == '\u{feff}'
            });
            let Some(first) = rest.chars().next().filter(|&first| first != ';') else { break };
            if game.is_blank() {
                game.line = number;
            }
            let mut length = first.len_utf8();
            match first {
                '{' => is_in_comment = true,
                '(' => depth += 1,
                ')' => depth = depth.saturating_sub(1),
                '[' => {
                    let (tag, taken) = tag(rest);
                    let is_again = |tag: (&str, _)| tag.0 == "Event" && game.tag("Event").is_some();
                    if tag.is_some_and(|tag| !game.moves.is_empty() || is_again(tag)) {
                        game.is_unclosed |= std::mem::take(&mut depth) > 0;
                        all.push(std::mem::replace(
                            &mut game,
                            Movetext { line: number, ..Movetext::default() },
                        ));
                    }
                    game.tags.extend(tag);
                    length = taken;
                }
                _ => {
                    let is_end = |c: char| c.is_whitespace() || "{}()[];$".contains(c);
                    length += rest[length..].find(is_end).unwrap_or(rest.len() - length);
                    match &rest[..length] {
                        _ if depth > 0 || first == '$' => {}
                        word if word == "*" || is_result(word) => {
                            game.ending = Some(word);
                            all.push(std::mem::take(&mut game));
                        }
                        word => game.add_move(word),
                    }
                }
            }
            rest = &rest[length..];
        }
    }
    game.is_unclosed |= is_in_comment || depth > 0;
    all.push(game);
    all.retain(|game| !game.is_blank());
    all
}

/// The name and the value of the tag that `text` begins with, and its length.
fn tag(text: &str) -> (Option<(&str, &str)>, usize) {
    // People leave quotes and brackets in a value as they are.
    let mut ends = text.match_indices(']').map(|(at, _)| at);
    let end = ends.clone().find(|&at| text[..at].trim_end().ends_with('"')).or_else(|| ends.next());
    let inside = text[1..end.unwrap_or(text.len())].trim();
    let tag =
        inside.split_once('"').map(|(name, value)| (name.trim(), value.trim_end_matches('"')));
    (tag, end.map_or(text.len(), |end| end + 1))
}

/// One game's text. `moves` begin with one of `first`'s.
pub(crate) fn write(
    tags: &[(&str, String)],
    first: Player,
    (moves, notes): (&[String], &Annotations),
    result: Option<Outcome>,
) -> String {
    let result = match result {
        Some(Outcome::Win(Player::X)) => "1-0",
        Some(Outcome::Win(Player::O)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    };
    let roster = [
        ("Event", "?"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("White", notes.white.unwrap_or("?")),
        ("Black", notes.black.unwrap_or("?")),
        ("Result", result),
    ];
    let mut text = String::new();
    for (name, value) in
        roster.into_iter().chain(tags.iter().map(|(name, value)| (*name, &**value)))
    {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        _ = writeln!(text, "[{name} \"{value}\"]");
    }
    let (mut words, mut needs_number) = (Vec::new(), true);
    for (turn, (ply, word)) in (first.index()..).zip(moves).enumerate() {
        words.push(match ply % 2 {
            0 => format!("{}. {word}", ply / 2 + 1),
            _ if needs_number => format!("{}... {word}", ply / 2 + 1),
            _ => word.clone(),
        });
        let comment = notes.comments.get(turn).and_then(Option::as_ref);
        // A comment cannot hold a brace, and a line that begins with % is passed over.
        let braced = comment.map(|own| format!("{{{}}}", own.replace('{', "(").replace('}', ")")));
        let braced =
            braced.map(|own| Vec::from_iter(own.split_whitespace()).join(" ").replace(" %", "_%"));
        words.extend(braced.iter().flat_map(|own| own.split(' ')).map(String::from));
        needs_number = comment.is_some();
    }
    let mut column = WIDTH;
    for word in words.into_iter().chain([result.into()]) {
        let fits = column + 1 + word.len() <= WIDTH;
        column = if fits { column + 1 } else { 0 } + word.len();
        _ = write!(text, "{}{word}", if fits { ' ' } else { '\n' });
    }
    text + "\n"
}

/// What a record says beside its moves.
#[derive(Default)]
pub(crate) struct Annotations<'a> {
    pub white: Option<&'a str>,
    pub black: Option<&'a str>,
    /// By turn.
    pub comments: Vec<Option<String>>,
}
