//! Runs the grammar from words to what they mean.

use std::collections::BTreeMap;

use kibitz_board::Player;
use kibitz_files::Fault;
use kibitz_rules::form::{Direction, Facing, Literal, Predicate, Term, Type, Value};

use super::grammar::{self, Production};
use super::tokens::{Token, tokens};

/// No sentence has more words. The limit bounds the depth of the search.
const MAX_WORDS: usize = 400;
/// An error quotes so many words before the one that does not fit.
const CONTEXT: usize = 4;
/// What could come is offered up to so many words.
const OFFERED: usize = 5;

/// One way to understand the words so far.
#[derive(Clone, Default)]
pub(super) struct Sense {
    /// How many tokens it has taken.
    pub end: usize,
    /// The words of the production that the whole sentence has.
    pub form: &'static str,
    pub literals: Vec<Literal>,
    /// Each of these makes a rule of its own with the others.
    pub either: Vec<Literal>,
    /// What the words say that the grammar's variables are.
    pub values: BTreeMap<&'static str, Value>,
    pub quotation: Option<String>,
}

/// The sentence that `words` begin with.
pub(super) fn sentence(words: &[Token], helpers: &[Predicate]) -> Result<Sense, Fault> {
    let length = words.iter().position(|word| word.key == ".").map_or(words.len(), |stop| stop + 1);
    if length > MAX_WORDS {
        let cause = format!("the sentence is too long: the limit is {MAX_WORDS} words");
        return Err(Fault::new(words[0].line, cause));
    }
    let mut parser = Parser { words: &words[..length], helpers, furthest: 0, wanted: Vec::new() };
    let senses = parser.phrase("sentence", Sense::default());
    let vague = "say in which direction it encloses a run, such as \"in any direction\"";
    let fault = if senses.is_empty() { parser.fault() } else { Fault::new(words[0].line, vague) };
    senses.into_iter().find(Sense::is_definite).ok_or(fault)
}

impl Sense {
    /// A variable cannot stand for two things.
    fn with(mut self, name: &'static str, value: Value) -> Option<Self> {
        (*self.values.entry(name).or_insert(value) == value).then_some(self)
    }

    /// "Where it encloses some run" takes its direction from what is done to the run.
    fn is_definite(&self) -> bool {
        let around = Term::variable("Around");
        self.values.contains_key("Around")
            || !self.literals.iter().any(|l| l.args.contains(&around))
    }
}

struct Parser<'a> {
    words: &'a [Token<'a>],
    helpers: &'a [Predicate],
    /// The furthest that any sense has got, and what would have let one go on.
    furthest: usize,
    wanted: Vec<String>,
}

impl Parser<'_> {
    fn phrase(&mut self, symbol: &str, sense: Sense) -> Vec<Sense> {
        if symbol == "helper" {
            return self.helper(&sense);
        }
        let mut all = Vec::new();
        for (&Production { words, is_either, .. }, meaning) in grammar::productions(symbol) {
            let mut begun = sense.clone();
            begun.form = if symbol == "sentence" { words } else { sense.form };
            let literals = if is_either { &mut begun.either } else { &mut begun.literals };
            literals.extend(meaning.iter().cloned());
            let mut senses = vec![begun];
            for (index, part) in words.split(['{', '}']).enumerate() {
                let go_on = |sense| match index % 2 {
                    0 => Vec::from_iter(self.expect(part, sense)),
                    _ if part.starts_with(char::is_lowercase) => self.phrase(part, sense),
                    _ => self.constant(part, sense),
                };
                senses = senses.into_iter().flat_map(go_on).collect();
            }
            all.extend(senses);
        }
        all
    }

    fn expect(&mut self, text: &str, mut sense: Sense) -> Option<Sense> {
        let wanted = tokens(text);
        for (index, token) in wanted.iter().enumerate() {
            match self.words.get(sense.end) {
                Some(word) if word.key == token.key => sense.end += 1,
                // The last full stop of a text may be left out.
                None if token.key == "." => {}
                _ => return self.want(sense.end, offer(&wanted[index..])),
            }
        }
        Some(sense)
    }

    fn want<T>(&mut self, place: usize, what: String) -> Option<T> {
        if place > self.furthest {
            (self.furthest, self.wanted) = (place, Vec::new());
        }
        if place == self.furthest && !self.wanted.contains(&what) {
            self.wanted.push(what);
        }
        None
    }

    fn constant(&mut self, placeholder: &'static str, mut sense: Sense) -> Vec<Sense> {
        let (name, word) = (placeholder.trim_start_matches('-'), self.words.get(sense.end));
        let ways = |words: fn(Facing) -> &'static str| {
            Facing::ALL.map(|way| (words(way), Value::Way(way)))
        };
        let options = match name {
            "Way" | "Second" | "Around" | "Closing" => {
                Direction::ALL.map(|way| (grammar::direction(way), Value::Direction(way))).into()
            }
            "Down" => ways(grammar::way).into(),
            "Edge" => ways(grammar::edge).into(),
            "Opposite" => {
                let is_opposite =
                    |way: Facing| sense.values.get("Edge") == Some(&Value::Way(way.opposite()));
                let ways = Facing::ALL.into_iter().filter(|&way| is_opposite(way));
                ways.map(|way| (grammar::edge(way), Value::Way(way))).collect()
            }
            "First" => vec![("x", Value::Player(Player::X)), ("o", Value::Player(Player::O))],
            "Start" => {
                let Some(board) = word.filter(|word| word.is_quotation()) else {
                    let example = "a board in quotes, such as \"xxx/.../ooo\"";
                    return Vec::from_iter(self.want(sense.end, example.into()));
                };
                (sense.quotation, sense.end) = (Some(board.text.to_owned()), sense.end + 1);
                return vec![sense];
            }
            _ => return Vec::from_iter(self.number(placeholder, sense)),
        };
        let choose = |(words, value)| self.expect(words, sense.clone())?.with(name, value);
        Vec::<(&str, Value)>::into_iter(options).filter_map(choose).collect()
    }

    fn number(&mut self, placeholder: &'static str, mut sense: Sense) -> Option<Sense> {
        let name = placeholder.trim_start_matches('-');
        let (least, most) = grammar::range(name).into_inner();
        let number = self.words.get(sense.end).and_then(|word| word.key.parse().ok());
        let Some(number) = number.filter(|number| (least..=most).contains(number)) else {
            return self.want(sense.end, format!("a number from {least} to {most}"));
        };
        sense.end += 1;
        sense.with(name, Value::Number(if name == placeholder { number } else { -number }))
    }

    fn helper(&mut self, sense: &Sense) -> Vec<Sense> {
        let name =
            self.words.get(sense.end).filter(|word| word.is_quotation()).map(|word| word.text);
        let mut all = Vec::new();
        for helper in self.helpers {
            if name != Some(helper.name()) {
                self.want::<()>(sense.end, format!("the name \"{}\"", helper.name()));
                continue;
            }
            let named = Sense { end: sense.end + 1, ..sense.clone() };
            let mut senses = vec![(named, Vec::new())];
            for (index, &kind) in helper.types().iter().enumerate() {
                let lead = if index == 0 { "holds of" } else { "and" };
                let mut longer = Vec::new();
                for (sense, args) in senses {
                    for &(variable, words) in
                        grammar::REFERENTS.iter().filter(|(name, _)| type_of(name) == kind)
                    {
                        let said = self.expect(&format!("{lead} {words}"), sense.clone());
                        longer.extend(said.map(|sense| {
                            (sense, [&args[..], &[Term::variable(variable)]].concat())
                        }));
                    }
                }
                senses = longer;
            }
            all.extend(senses.into_iter().map(|(mut sense, args)| {
                sense.literals.push(Literal::new(helper.clone(), args));
                sense
            }));
        }
        if name.is_some() && self.helpers.is_empty() {
            self.want::<()>(
                sense.end,
                format!("a name that follows the line \"{}\"", grammar::HELPERS),
            );
        }
        all
    }

    fn fault(&self) -> Fault {
        let line = self.words[self.furthest.min(self.words.len() - 1)].line;
        let before = &self.words[self.furthest.saturating_sub(CONTEXT)..self.furthest];
        let place = match before {
            [] => "at the start of a sentence".into(),
            _ => format!(
                "after \"{}\"",
                Vec::from_iter(before.iter().map(|word| word.text)).join(" ")
            ),
        };
        let found = match self.words.get(self.furthest) {
            None => format!("the text ends {place}"),
            Some(word) if word.key == "." => format!("the sentence cannot end {place}"),
            Some(word) => format!("\"{:.40}\" cannot come {place}", word.text),
        };
        let wanted = match &self.wanted[..] {
            [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
            one => one.concat(),
        };
        Fault::new(line, format!("{found}; write {wanted}"))
    }
}

fn type_of(referent: &str) -> Type {
    match referent {
        "Player" => Type::Player,
        "Board" => Type::Board,
        _ => Type::Square,
    }
}

fn offer(tokens: &[Token]) -> String {
    let words = tokens.iter().map(|token| token.text).take_while(|&word| word != ".");
    match Vec::from_iter(words) {
        words if words.is_empty() => "a full stop".into(),
        words if words.len() > OFFERED => format!("\"{} …\"", words[..OFFERED].join(" ")),
        words => format!("\"{}\"", words.join(" ")),
    }
}
