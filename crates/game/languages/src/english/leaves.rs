//! What single words can be, before any phrase: numbers, names, and what pronouns refer to.

use kibitz_board::Player;
use kibitz_rules::language::{Operator, Term, Type};

use super::grammar::Grammar;
use super::names::{Names, Topic, is_free_name, is_listed};
use super::tokens::{Class, Token};
use super::words::{self, Symbol};

/// Some tokens as one symbol, with their meaning unless they are just a word.
pub(super) struct Leaf {
    pub symbol: Symbol,
    pub length: usize,
    pub term: Option<Term>,
}

impl Leaf {
    fn word(symbol: Symbol) -> Self {
        Self { symbol, length: 1, term: None }
    }

    fn of(form: &str, term: Term) -> Self {
        Self { symbol: Symbol::form(term.type_of(), form), length: 1, term: Some(term) }
    }
}

/// The leaves that begin at each token.
pub(super) fn leaves(grammar: &Grammar, names: &Names, tokens: &[Token]) -> Vec<Vec<Leaf>> {
    let mut context = Context::new(names, tokens);
    let mut all = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let mut own = named(names, token);
        // A kind called "stone" is no word for any piece.
        if names.kind(token).is_none() || !is_listed("pieces", token.symbol) {
            let word = context.possessive(&tokens[index..]).unwrap_or(token.symbol);
            own.extend([word, word.itself()].map(Leaf::word));
        } else {
            own.push(Leaf::word(Symbol::word(&format!(
                "{}_by_name",
                words::singular(&token.text)
            ))));
        }
        if names.kinds.len() == 1 && names.kind(token).is_some() {
            own.push(Leaf::word(Symbol::word("piece")));
        }
        own.extend(context.pronoun(token));
        own.extend(literals(grammar, token));
        own.extend(cell_names(&tokens[index..]));
        context.pass(names, tokens, index);
        all.push(own);
    }
    all
}

/// What the next sentence's "it" or "they" would mean.
pub(super) fn topic(names: &Names, tokens: &[Token]) -> Topic {
    let mut context = Context::new(names, tokens);
    (0..tokens.len()).for_each(|index| context.pass(names, tokens, index));
    let has_pronoun = tokens.iter().any(|token| token.is_any(&["it", "they", "he", "she"]));
    let earlier = Some(names.topic.clone()).filter(|_| has_pronoun).unwrap_or_default();
    let side = context.subjects.first().map_or(earlier.side, |(side, _)| Some(side.clone()));
    Topic { side, kind: context.kind.or(earlier.kind) }
}

fn named(names: &Names, token: &Token) -> Vec<Leaf> {
    let mut all = Vec::new();
    if let Some(kind) = names.kind(token) {
        all.extend(["say", "new"].map(|form| Leaf::of(form, kind.term())));
        all.extend((kind.owners.len() == 1).then(|| Leaf::of("sole", kind.term())));
    }
    all.extend(names.side(token).map(|side| Leaf::of("name", Some(side).into())));
    let first = names.first.unwrap_or(Player::X);
    for (word, side) in [("first", first), ("second", first.opponent())] {
        all.extend(token.is(word).then(|| Leaf::of("order", Some(side).into())));
    }
    for (name, own) in &names.parameters {
        if token.class == Class::Word && **name == token.text {
            all.push(Leaf::of("say", Term::Parameter(name.clone(), *own)));
        }
    }
    all
}

fn literals(grammar: &Grammar, token: &Token) -> Vec<Leaf> {
    let (text, mut all) = (token.text.as_str(), Vec::new());
    match token.class {
        Class::Quotation => {
            let forms = ["say", "name", "title", "letter"];
            all.extend(forms.map(|form| Leaf::of(form, Term::text(text))));
            all.push(Leaf::of("new", Term::Kind(text.into())));
            if let Some(rule) = Term::read(text).ok().filter(|term| term.type_of() == Type::Rule) {
                all.push(Leaf::of("quoted", rule));
            }
        }
        Class::Diagram => all.push(Leaf::of("diagram", Term::text(text))),
        _ => {
            all.extend(words::number(text).map(|number| Leaf::of("numeral", number.into())));
            all.extend(words::ordinal(text).map(|number| Leaf::of("nth", number.into())));
            all.extend((text.len() == 1).then(|| Leaf::of("letter", Term::text(text))));
            if is_free_name(text, grammar) {
                let name = words::singular(text);
                all.push(Leaf::of("name", Term::text(&name)));
                let is_kind = !is_listed("any piece", token.symbol);
                all.extend(is_kind.then(|| Leaf::of("new", Term::Kind(name.into()))));
            }
            if is_free_name(text, grammar) || is_listed("sides", token.symbol) {
                all.push(Leaf::of("title", Term::text(&words::capitalized(text))));
            }
            if token.is_any(&["piece", "pieces"]) {
                all.push(Leaf::of("name", Term::text("piece")));
            }
            if is_listed("sides", token.symbol) {
                all.push(Leaf::of("colour", Term::text(&words::capitalized(text))));
            }
        }
    }
    all
}

pub(super) fn is_cell_name(text: &str) -> bool {
    matches!(text.as_bytes(), [letter, digits @ ..] if letter.is_ascii_alphabetic()
        && (1..=2).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit))
}

/// "a1", "a1, b2 and c3" or "a1 to a7 to g7". Only the longest list counts.
fn cell_names(tokens: &[Token]) -> Vec<Leaf> {
    let is_cell = |token: &Token| token.class == Class::Word && is_cell_name(&token.text);
    let mut all = Vec::new();
    for (form, links) in [("cells", &["and", "or"][..]), ("route", &["to", "through", "via"])] {
        let (mut names, mut length) = (Vec::new(), 0);
        loop {
            let is_link = length > 0 && tokens.get(length).is_some_and(|token| token.is_any(links));
            let place = length + usize::from(is_link);
            let Some(cell) = tokens.get(place).filter(|token| is_cell(token)) else { break };
            if form == "route" && length > 0 && !is_link {
                break;
            }
            names.push(cell.text.as_str());
            length = place + 1;
        }
        if names.len() > usize::from(form == "route") {
            all.push(Leaf { length, ..Leaf::of(form, Term::text(&names.join(" "))) });
        }
    }
    all
}

/// Who the latest subject is.
#[derive(Clone, Copy, PartialEq)]
enum Person {
    You,
    Opponent,
    Third,
}

/// What the sentence has named so far.
struct Context<'a> {
    earlier: &'a Topic,
    person: Person,
    /// Each side, and whether its name was in the plural.
    subjects: Vec<(Term, Option<bool>)>,
    kind: Option<Term>,
}

impl<'a> Context<'a> {
    fn new(names: &'a Names, tokens: &[Token]) -> Self {
        let speaks_to_you = tokens.iter().any(|token| token.is_any(&["you", "your"]));
        let person = if speaks_to_you { Person::You } else { Person::Third };
        Self { earlier: &names.topic, person, subjects: Vec::new(), kind: None }
    }

    fn pass(&mut self, names: &Names, tokens: &[Token], index: usize) {
        let token = &tokens[index];
        if self.kind.is_none() {
            let is_piece = token.class == Class::Word && is_listed("pieces", token.symbol)
                || token.symbol == Symbol::word("piece");
            let any = is_piece.then(|| Operator::AnyKind.into());
            self.kind = names.kind(token).map(|kind| kind.term()).or(any);
        }
        let before = |count| index.checked_sub(count).map(|place| &tokens[place]);
        let is_followed = |words| tokens.get(index + 1).is_some_and(|next| next.is_any(words));
        let is_other =
            token.is_any(&["player", "side"]) && before(1).is_some_and(|t| t.is("other"));
        let letter = Player::BOTH.into_iter().find(|side| token.is(&side.to_string()));
        if is_followed(&["'s"]) {
        } else if token.is("opponent") || is_other {
            let length = 2 + usize::from(is_other);
            let opens_clause = before(length - 1).is_some_and(|first| first.after_comma)
                || before(length).is_none_or(|word| is_listed("conjunctions", word.symbol));
            if opens_clause {
                self.person = Person::Opponent;
            }
            self.subjects.push((Operator::Other.into(), None));
        } else if let Some(side) = names.side(token).or(letter) {
            let is_plural = names
                .kind(token)
                .map(|_| words::singular(&token.text) != token.text.to_lowercase());
            self.person = Person::Third;
            self.subjects.push((Some(side).into(), is_plural));
        } else if token.is("you") {
            self.person = Person::You;
        } else if token.is_any(&["player", "players", "whoever"]) {
            self.person = Person::Third;
            let is_named =
                is_followed(&["x", "o"]) || before(1).is_some_and(|t| names.side(t).is_some());
            self.subjects.extend((!is_named).then(|| (Operator::You.into(), None)));
        }
    }

    /// A phrase's "your" is whoever the clause is about, so "their" may mean it, and "your" may not.
    fn possessive(&self, tokens: &[Token]) -> Option<Symbol> {
        let is_of_opponent =
            tokens.get(1).is_some_and(|next| next.symbol == Symbol::word("opponent"));
        let is_theirs = tokens[0].is_any(&["their", "his", "her"]);
        match self.person {
            _ if is_of_opponent => None,
            Person::Opponent if tokens[0].is("your") => Some(Symbol::word("the_opponents")),
            Person::You if is_theirs => Some(Symbol::word("the_opponents")),
            _ => None,
        }
    }

    fn pronoun(&self, token: &Token) -> Vec<Leaf> {
        if !token.is_any(&["it", "they", "he", "she"]) {
            return Vec::new();
        }
        let kind = self.kind.clone().or(self.earlier.kind.clone());
        let mut all = Vec::from_iter(kind.map(|kind| Leaf::of("pronoun", kind)));
        let agrees = |(_, is_plural): &&(Term, Option<bool>)| {
            is_plural.is_none_or(|is_plural| is_plural == token.is("they"))
        };
        let earlier = self.earlier.side.clone().unwrap_or(Operator::You.into());
        let side = self.subjects.iter().find(agrees).map_or(earlier, |(side, _)| side.clone());
        if !token.is("it") || !matches!(side, Term::Operator(Operator::You | Operator::Other, _)) {
            all.push(Leaf::of("pronoun", side));
        }
        all
    }
}
