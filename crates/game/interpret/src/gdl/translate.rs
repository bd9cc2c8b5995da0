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
/// The server asks each of these once for a state or a move.
const OUTPUTS: [&str; 7] = ["role", "init", "base", "legal", "next", "goal", "terminal"];

/// A relation that rests on no more derived ones than this is quicker to prove than to look up.
const MAX_UNTABLED: usize = 2;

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

/// Recursive relations are tabled, so that they end whatever the order of their literals. So are those
/// that rest on many others, which would else be proved again for each use.
fn declarations(uses: &Uses) -> Result<String, Fault> {
    let mut text = String::from(":- style_check(-singleton).\n");
    let indicator = |(name, arity): Relation| format!("{}/{arity}", quoted(&format!("g_{name}")));
    let all = uses.values().flatten().map(|&(used, _)| used).chain(uses.keys().copied());
    let all = Vec::from_iter(BTreeSet::from_iter(all.chain(INPUTS)));
    let index = |relation: &Relation| all.binary_search(relation).unwrap_or_default();
    let used_by = |relation| uses.get(relation).into_iter().flatten();
    let edges =
        Vec::from_iter(all.iter().map(|own| used_by(own).map(|(used, _)| index(used)).collect()));
    for (own, relation @ (name, arity)) in all.iter().enumerate() {
        if !uses.contains_key(relation) {
            text += &format!(":- dynamic {}.\n", indicator(*relation));
            continue;
        }
        let below = reached(&edges, own);
        let negates_itself = |(used, is_negated): &(Relation, bool)| {
            *is_negated && reached(&edges, index(used))[own]
        };
        if below[own] && used_by(relation).any(negates_itself) {
            return Err(Fault::new(None, format!("`{name}` depends on its own negation")));
        }
        let derived =
            below.iter().zip(&edges).filter(|(is_below, used)| **is_below && !used.is_empty());
        if below[own] || derived.count() > MAX_UNTABLED && !OUTPUTS.contains(name) {
            text += &format!(":- table {}.\n", indicator(*relation));
            let head =
                format!("{}{}", quoted(&format!("g_{name}")), bracketed(&vec!["_".into(); *arity]));
            for (input, _) in INPUTS.iter().filter(|input| below[index(input)]) {
                text += &format!(":- assertz(depends(g_{input}, {head})).\n");
            }
        }
    }
    Ok(text)
}

/// For each relation, whether `start` rests on it. `edges` has those that each one uses.
fn reached(edges: &[Vec<usize>], start: usize) -> Vec<bool> {
    let (mut reached, mut waiting) = (vec![false; edges.len()], vec![start]);
    while let Some(relation) = waiting.pop() {
        for &used in &edges[relation] {
            if !std::mem::replace(&mut reached[used], true) {
                waiting.push(used);
            }
        }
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
