//! Clauses as rules of `may` and `ends` in GDL.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_rules::Rules;

use super::{
    boards, clause, constant, gdl_board, is_known, literal, number, predicate, rules, variable,
};
use crate::clauses::value::Type;
use crate::sexp::{self, Sexp};

const DIGESTS: &str = include_str!("gdl.digests");
/// It joins the other moves to a forced pass, which depends on them.
const BRIDGE: &str = "(<= (may ?p ?move) (may_choose ?p ?move))";

/// A file's sentences, by the relation that each defines.
pub(super) type Relations<'s> = BTreeMap<&'s str, BTreeSet<&'s Sexp>>;

/// The rules in a GDL file, if it has nothing but clauses and all of the background that they need.
pub fn from_gdl(text: &str) -> Option<Rules> {
    let (forms, mut relations) = (sexp::parse(text).ok()?, Relations::new());
    for (form, _) in &forms {
        relations.entry(sentence(form).0.as_call()?.0).or_default().insert(form);
    }
    check_complete(&relations)?;
    let mut take = |name| relations.remove(name).unwrap_or_default();
    // What `input` lists does not change the game.
    let [mut may, chosen, ends, _] = ["may", "may_choose", "ends", "input"].map(&mut take);
    let has_bridge = may.extract_if(.., |form| form.to_string() == BRIDGE).count() == 1;
    let is_forced = |form: &&Sexp| form.words().contains(&"forced_pass");
    let is_in_order = match has_bridge {
        true => may.iter().all(is_forced) && !chosen.iter().any(is_forced),
        false => chosen.is_empty() && !may.iter().any(is_forced),
    };
    let in_file = || forms.iter().map(|(form, _)| form);
    let moves =
        Vec::from_iter(in_file().filter(|form| may.contains(form) || chosen.contains(form)));
    let mut endings = Vec::from_iter(ends.iter().copied());
    endings.sort_by_key(|form| sentence(form).0.items().get(1).and_then(number));

    let stated = Vec::from_iter(moves.iter().chain(&endings).flat_map(|form| sentence(form).1));
    let (board, first, facing) = gdl_board::take(&mut relations, &stated, endings.len())?;
    // Only the forms of `next` and `acts` that speak of `then` carry out a sequel.
    let has_then =
        |forms: &BTreeSet<&Sexp>| forms.iter().any(|form| form.words().contains(&"then"));
    let sequels = [relations.get("next")?, relations.get("acts")?, &may, &chosen].map(has_then);
    if !is_in_order
        || (sequels[2] || sequels[3]) && !(sequels[0] && sequels[1])
        || !relations.values().all(|forms| is_known(DIGESTS, forms.iter().copied()))
    {
        return None;
    }
    let endings = (1..).zip(endings).map(|(number, form)| outcome(number, form));
    let clauses = moves.into_iter().map(legal_move).chain(endings).collect::<Option<Vec<_>>>()?;
    rules(board, first, facing, &clauses)
}

/// Its head and its body.
fn sentence(form: &Sexp) -> (&Sexp, &[Sexp]) {
    match form.as_call() {
        Some(("<=", [head, body @ ..])) => (head, body),
        _ => (form, &[]),
    }
}

/// In GDL a relation that is not defined is false, so taking one away is an edit.
fn check_complete(relations: &Relations) -> Option<()> {
    let mut needed = vec!["role", "legal", "next", "terminal", "goal"];
    for literal in relations.values().flatten().flat_map(|form| sentence(form).1) {
        needed.push(match literal.as_call()? {
            ("not", [inner]) => inner.as_call()?.0,
            (name, _) => name,
        });
    }
    let may_lack = ["true", "does", "distinct", "ends", "may_choose"];
    needed.iter().all(|name| may_lack.contains(name) || relations.contains_key(name)).then_some(())
}

fn legal_move(form: &Sexp) -> Option<String> {
    let (head, mut body) = (sentence(form).0, sentence(form).1.to_vec());
    let [_, player, action] = head.items() else { return None };
    let mut take = |name: &str, args: &[&Sexp]| {
        let wanted = Sexp::call(name, args.iter().copied().cloned());
        body.iter().position(|own| *own == wanted).map(|index| body.remove(index))
    };
    let (action, sequel) = match action.as_call()? {
        ("then", [action, fate, args @ ..]) => (action, Some((fate.as_word()?, args))),
        _ => (action, None),
    };
    let (name, squares) = match action.as_call()? {
        ("pass", squares) if take("forced_pass", &[player]).is_some() => {
            ("forced_pass".into(), squares)
        }
        ("pass", squares) => ("pass".into(), squares),
        (name, squares) => (format!("{name}_piece"), squares),
    };
    // What the action says in a clause, its rule must say in GDL.
    if let [left @ .., to] = squares
        && let [from, ..] = left
    {
        take("own", &[player, from])?;
        left.iter().try_for_each(|left| take("distinct", &[left, to]).map(drop))?;
    }
    let mut literals = conditions(&body)?;
    let edits = Vec::from_iter([(name.as_str(), squares)].into_iter().chain(sequel));
    for (&(name, args), &boards) in edits.iter().zip(boards(edits.len())) {
        let predicate = predicate(name)?;
        let mover = (predicate.types[0] == Type::Player).then_some(player);
        let args = Vec::from_iter(mover.into_iter().chain(args).cloned());
        literals.push(literal(predicate, &args, boards, term)?);
    }
    Some(clause(&format!("legal_move({}, Board, Next)", term(player, Type::Player)?), &literals))
}

fn outcome(place: i32, form: &Sexp) -> Option<String> {
    let (head, mut body) = sentence(form);
    let [_, own_place, outcome] = head.items() else { return None };
    let mut mover = "_".to_owned();
    if let [first, rest @ ..] = body
        && let Some(("true", [fact])) = first.as_call()
        && let Some(("control", [player])) = fact.as_call()
    {
        (mover, body) = (term(player, Type::Player)?, rest);
    }
    let head = format!("outcome({mover}, Board, {})", term(outcome, Type::Outcome)?);
    (number(own_place)? == place).then_some(clause(&head, &conditions(body)?))
}

fn conditions(body: &[Sexp]) -> Option<Vec<String>> {
    let mut literals = Vec::new();
    for own in body {
        let (name, args) = match own.as_call()? {
            // These only give a variable its values.
            ("on_board" | "result", [Sexp::Word(word)]) if word.starts_with('?') => continue,
            ("role", args) => ("player", args),
            call => call,
        };
        literals.push(literal(predicate(name)?, args, ["Board"; 2], term)?);
    }
    Some(literals)
}

fn term(arg: &Sexp, wanted: Type) -> Option<String> {
    match (arg.as_word().map(|word| word.strip_prefix('?')), arg.as_call()?) {
        (Some(Some(name)), _) if matches!(wanted, Type::Player | Type::Square | Type::Outcome) => {
            variable(name)
        }
        (Some(_), _) => constant(std::slice::from_ref(arg), wanted),
        (None, ("square", parts)) if wanted == Type::Square => constant(parts, wanted),
        _ => None,
    }
}
