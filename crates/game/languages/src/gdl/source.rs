//! The terms that a description was compiled from, as facts that no rule uses.
//!
//! `may(place("stone", empty))` is `(statement 5 (may_ (place_ (text t_stone) empty_)))`. The underscore
//! keeps the names apart from GDL's keywords and from the description's own symbols.

use kibitz_rules::Rules;
use kibitz_rules::language::Term;

use crate::sexp::Sexp;

pub(super) fn facts(rules: &Rules) -> Vec<Sexp> {
    let definitions =
        rules.own_ideas().into_iter().map(|idea| ("definition", text(&idea.to_string())));
    let statements = rules.setting.statements().into_iter().chain(rules.rules.iter().cloned());
    let all = definitions.chain(statements.map(|own| ("statement", term(&own))));
    all.zip(1..).map(|((name, own), number)| Sexp::call(name, [Sexp::word(number), own])).collect()
}

/// What the facts among `sentences` spell.
pub(super) fn rules<'a>(sentences: impl IntoIterator<Item = &'a Sexp>) -> Option<Rules> {
    let mut items = Vec::new();
    for sentence in sentences {
        let (number, item) = match sentence.as_call()? {
            ("definition", [number, own]) => (number, read_text(own)?),
            ("statement", [number, own]) => (number, read_term(own)? + "."),
            _ => continue,
        };
        items.push((number.as_word()?.parse::<usize>().ok()?, item + "\n"));
    }
    items.sort();
    Rules::read(&String::from_iter(items.into_iter().map(|(_, item)| item)), None).ok()
}

fn term(own: &Term) -> Sexp {
    let name = match own {
        Term::Number(number) => return Sexp::word(number),
        Term::Text(words) | Term::Kind(words) => return text(words),
        Term::Parameter(name, _) => escaped(name),
        Term::Operator(operator, _) => escaped(operator.name()),
        Term::Idea(idea, _) => escaped(&idea.name),
    } + "_";
    match own.args() {
        [] => Sexp::Word(name),
        args => Sexp::call(&name, args.iter().map(term)),
    }
}

fn read_term(own: &Sexp) -> Option<String> {
    let (symbol, args) = own.as_call()?;
    let Some(name) = symbol.strip_suffix('_') else {
        let number = symbol.parse().ok().map(Term::Number);
        return number.or_else(|| Some(Term::text(&read_text(own)?))).map(|leaf| leaf.to_string());
    };
    let (name, args) = (unescaped(name)?, args.iter().map(read_term).collect::<Option<Vec<_>>>()?);
    Some(if args.is_empty() { name } else { format!("{name}({})", args.join(", ")) })
}

fn text(words: &str) -> Sexp {
    Sexp::call("text", [Sexp::Word(format!("t_{}", escaped(words)))])
}

fn read_text(own: &Sexp) -> Option<String> {
    let ("text", [symbol]) = own.as_call()? else { return None };
    unescaped(symbol.as_word()?.strip_prefix("t_")?)
}

/// GDL has no quotes and ignores case, so `P` becomes `__50_`, by its code point.
fn escaped(words: &str) -> String {
    let is_plain = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let (mut symbol, mut rest) = (String::new(), words.chars().peekable());
    while let Some(c) = rest.next() {
        match is_plain(&c) || c == '_' && rest.peek().is_some_and(is_plain) {
            true => symbol.push(c),
            false => symbol += &format!("__{:x}_", u32::from(c)),
        }
    }
    symbol
}

fn unescaped(mut symbol: &str) -> Option<String> {
    let mut words = String::new();
    while let Some((plain, rest)) = symbol.split_once("__") {
        let (code, rest) = rest.split_once('_')?;
        words += plain;
        words.push(char::from_u32(u32::from_str_radix(code, 16).ok()?)?);
        symbol = rest;
    }
    Some(words + symbol)
}
