//! From GDL's sentences to Prolog.
//!
//! Every relation gets the prefix `g_` and every symbol is quoted, so a description can call nothing but
//! its own relations.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_files::Fault;
use kibitz_languages::sexp::Sexp;

/// A name and an arity.
type Relation<'a> = (&'a str, usize);
/// The relations that each one's rules use, and whether under a `not`.
type Uses<'a> = BTreeMap<Relation<'a>, BTreeSet<(Relation<'a>, bool)>>;

const INPUTS: [Relation; 2] = [("true", 1), ("does", 2)];

pub(super) fn program(sentences: &[(Sexp, usize)]) -> Result<String, Fault> {
    let (mut uses, mut clauses) = (Uses::new(), BTreeMap::<_, String>::new());
    for (sentence, line) in sentences {
        let (head, body) = match sentence.as_call() {
            Some(("<=", [head, body @ ..])) => (head, body),
            _ => (sentence, &[][..]),
        };
        let translate = || {
            let relation = relation(head).filter(|head| !INPUTS.contains(head))?;
            let used = body.iter().map(used).collect::<Option<Vec<_>>>()?;
            let goals = ordered(body).into_iter().map(goal).collect::<Option<Vec<_>>>()?;
            Some((
                relation,
                used.concat(),
                format!("{} :- {}.\n", call("g_", head)?, joined(goals, ", ", "true")),
            ))
        };
        let cause =
            || format!("`{:.60}` is not a sentence of GDL in KIF syntax", sentence.to_string());
        let (relation, used, clause) = translate().ok_or_else(|| Fault::new(*line, cause()))?;
        uses.entry(relation).or_default().extend(used);
        clauses.entry(relation).or_default().push_str(&clause);
    }
    Ok(declarations(&uses)? + &String::from_iter(clauses.into_values()))
}

/// Recursive relations are tabled, so that they end whatever the order of their literals.
fn declarations(uses: &Uses) -> Result<String, Fault> {
    let mut text = String::from(":- style_check(-singleton).\n");
    let indicator = |(name, arity): Relation| format!("{}/{arity}", quoted(&format!("g_{name}")));
    let undefined =
        uses.values().flatten().map(|&(used, _)| used).filter(|used| !uses.contains_key(used));
    text.extend(
        BTreeSet::from_iter(undefined)
            .into_iter()
            .map(|name| format!(":- dynamic {}.\n", indicator(name))),
    );
    for (&relation @ (name, arity), used) in uses {
        let reached = reached(uses, relation);
        if !reached.contains(&relation) {
            continue;
        }
        if used.iter().any(|&(used, is_negated)| {
            is_negated && (used == relation || self::reached(uses, used).contains(&relation))
        }) {
            return Err(Fault::new(None, format!("`{name}` depends on its own negation")));
        }
        text += &format!(":- table {}.\n", indicator(relation));
        let head =
            format!("{}{}", quoted(&format!("g_{name}")), bracketed(&vec!["_".into(); arity]));
        for (input, _) in INPUTS.iter().filter(|input| reached.contains(input)) {
            text += &format!(":- assertz(depends(g_{input}, {head})).\n");
        }
    }
    Ok(text)
}

fn reached<'a>(uses: &Uses<'a>, start: Relation<'a>) -> BTreeSet<Relation<'a>> {
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(relation) = waiting.pop() {
        let used = uses.get(&relation).into_iter().flatten().map(|&(used, _)| used);
        waiting.extend(used.filter(|&used| reached.insert(used)));
    }
    reached
}

fn relation(atom: &Sexp) -> Option<Relation<'_>> {
    atom.as_call().filter(|(name, _)| !name.starts_with('?')).map(|(name, args)| (name, args.len()))
}

/// The relations in `literal`, each with whether it is negated.
fn used(literal: &Sexp) -> Option<Vec<(Relation<'_>, bool)>> {
    match literal.as_call()? {
        ("distinct", [_, _]) => Some(Vec::new()),
        ("not", [inner]) => {
            Some(used(inner)?.into_iter().map(|(relation, _)| (relation, true)).collect())
        }
        ("or" | "and", all) => Some(all.iter().map(used).collect::<Option<Vec<_>>>()?.concat()),
        _ => Some(vec![(relation(literal)?, false)]),
    }
}

/// In GDL the order means nothing. In Prolog a test must wait until its variables have values.
fn ordered(body: &[Sexp]) -> Vec<&Sexp> {
    fn is_test(literal: &Sexp) -> bool {
        match literal.as_call() {
            Some(("or" | "and", all)) => all.iter().any(is_test),
            other => matches!(other, Some(("not" | "distinct", _))),
        }
    }
    let (mut ordered, mut tests, mut known) = (Vec::new(), Vec::new(), BTreeSet::new());
    for literal in body {
        if is_test(literal) {
            tests.push(literal);
        } else {
            ordered.push(literal);
            known.extend(literal.words());
        }
        let is_ready = |test: &mut &Sexp| {
            test.words().iter().all(|word| !word.starts_with('?') || known.contains(word))
        };
        ordered.extend(tests.extract_if(.., is_ready));
    }
    [ordered, tests].concat()
}

fn goal(literal: &Sexp) -> Option<String> {
    let each = |all: &[Sexp]| all.iter().map(goal).collect::<Option<Vec<_>>>();
    Some(match literal.as_call()? {
        ("distinct", [one, other]) => format!("{} \\== {}", call("", one)?, call("", other)?),
        ("not", [inner]) => format!("\\+ ({})", goal(inner)?),
        ("or", all) => format!("({})", joined(each(all)?, " ; ", "fail")),
        ("and", all) => format!("({})", joined(each(all)?, ", ", "true")),
        _ => call("g_", literal)?,
    })
}

fn joined(goals: Vec<String>, by: &str, none: &str) -> String {
    if goals.is_empty() { none.to_owned() } else { goals.join(by) }
}

/// A term, or with a `prefix` a relation's atom.
pub(super) fn call(prefix: &str, term: &Sexp) -> Option<String> {
    match term.as_call()? {
        (name, []) if name.starts_with('?') => {
            Some(format!("V{}", String::from_iter(name.bytes().map(|byte| format!("{byte:02x}")))))
        }
        (name, _) if name.starts_with('?') => None,
        (name, args) => {
            let args = args.iter().map(|arg| call("", arg)).collect::<Option<Vec<_>>>()?;
            Some(format!("({}{})", quoted(&format!("{prefix}{name}")), bracketed(&args)))
        }
    }
}

fn bracketed(args: &[String]) -> String {
    if args.is_empty() { String::new() } else { format!("({})", args.join(", ")) }
}

fn quoted(name: &str) -> String {
    let spelt = |c: char| match c.is_ascii_alphanumeric() || c == '_' {
        true => c.to_string(),
        false => format!("\\x{:x}\\", u32::from(c)),
    };
    format!("'{}'", String::from_iter(name.chars().map(spelt)))
}
