//! Whether a rule makes sense in a setting.

use kibitz_board::Player;

use super::Setting;
use crate::language::{Operator, Term, Type};

impl Setting {
    /// Fails if `rule` names a kind or a cell that the game lacks, or has an operator out of its place.
    pub fn check(&self, rule: &Term) -> Result<(), String> {
        let expanded = rule.expand()?;
        for part in expanded.parts() {
            match part {
                Term::Kind(name) if self.kind(name).is_none() => {
                    let names = Vec::from_iter(self.kinds.iter().map(|kind| kind.name.as_str()));
                    let known = names.join(", ");
                    return Err(format!("no piece is called {name:.40}: the game has {known}"));
                }
                Term::Operator(operator, args) => self.check_arguments(*operator, args)?,
                _ => {}
            }
        }
        check_directions(&expanded)
    }

    fn check_arguments(&self, operator: Operator, args: &[Term]) -> Result<(), String> {
        use Operator::*;
        let uses = |inner| args.iter().any(|arg| arg.uses(inner));
        match (operator, args) {
            (Squares, [Term::Text(names)]) => self.squares(names).map(drop),
            (Rows | Columns | Ranks | Compass | Step | Leap | Turned, _) => {
                let mut numbers = args.iter().filter(|arg| arg.type_of() == Type::Number);
                numbers.try_for_each(|number| self.fixed_number(number, Player::X).map(drop))
            }
            (Previously | Always | Total | Streak, _)
                if [Turn, AnyMove, Occurrences].into_iter().any(uses) =>
            {
                Err("the rules cannot remember turns or repetitions".into())
            }
            (May | Afterwards | Forbid | Insist | Maximize | IfStuck, _) if uses(Turn) => {
                Err("only an ending can ask whether a player has a turn".into())
            }
            _ => Ok(()),
        }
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
