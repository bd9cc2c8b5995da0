//! Whether a rule makes sense in a setting.

use kibitz_board::Player;

use super::Setting;
use crate::language::{Operator, Term, Type};

impl Setting {
    /// Fails if `rule` names a kind or a cell that the game lacks, or has an operator out of its place.
    pub fn check(&self, rule: &Term) -> Result<(), String> {
        use Operator as Op;
        let expanded = rule.expand()?;
        for part in expanded.parts() {
            match (part, part.args()) {
                (Term::Kind(name), _) if self.kind(name).is_none() => {
                    let names = Vec::from_iter(self.kinds.iter().map(|kind| kind.name.as_str()));
                    let known = names.join(", ");
                    return Err(format!("no piece is called {name:.40}: the game has {known}"));
                }
                (Term::Operator(Op::Squares, _), [Term::Text(names)]) => drop(self.squares(names)?),
                (
                    Term::Operator(
                        Op::Rows
                        | Op::Columns
                        | Op::Ranks
                        | Op::Compass
                        | Op::Step
                        | Op::Leap
                        | Op::Turned,
                        _,
                    ),
                    args,
                ) => {
                    for number in args.iter().filter(|arg| arg.type_of() == Type::Number) {
                        self.fixed_number(number, Player::X)?;
                    }
                }
                (Term::Operator(Op::Previously | Op::Always | Op::Total | Op::Streak, _), [of]) => {
                    if of.uses(Op::Turn) || of.uses(Op::AnyMove) || of.uses(Op::Occurrences) {
                        return Err("the rules cannot remember turns or repetitions".into());
                    }
                }
                (Term::Operator(Op::Win | Op::Lose | Op::Draw | Op::Rules, _), _) => {}
                (Term::Operator(own, _), [of]) if own.result() == Some(Type::Rule) => {
                    if of.uses(Op::Turn) {
                        return Err("only an ending can ask whether a player has a turn".into());
                    }
                }
                _ => {}
            }
        }
        check_directions(&expanded)
    }
}

fn check_directions(term: &Term) -> Result<(), String> {
    match term {
        Term::Operator(Operator::Onward, _) => {
            Err("no direction has been chosen to go on in".into())
        }
        Term::Operator(Operator::Along, args) => args.iter().take(1).try_for_each(check_directions),
        _ => term.args().iter().try_for_each(check_directions),
    }
}
