use std::collections::HashMap;

use kibitz_board::{Board, Player, Size, Square};
use kibitz_files::Fault;

use super::ground::Grounder;
use super::instance::Instance;
use crate::form::{Facing, Predicate, Type, Value, When};

/// A helper of a player, a board and up to two squares, compiled so that it can be asked.
#[derive(Debug, Clone)]
pub struct Probe {
    types: Vec<Type>,
    instances: HashMap<Vec<Value>, Vec<Instance>>,
}

impl Probe {
    /// `None` if `predicate` is no helper, or has other arguments than those.
    pub fn new(predicate: &Predicate, size: Size, facing: Facing) -> Result<Option<Self>, Fault> {
        let Predicate::Helper(helper) = predicate else { return Ok(None) };
        let mut grounder = Grounder::new(size, facing);
        let solutions = grounder.solve(helper)?.iter().map(|(args, ways)| {
            (args.clone(), ways.iter().flat_map(|needs| Instance::all_meeting(needs)).collect())
        });
        let count = |kind| helper.types.iter().filter(|&&t| t == kind).count();
        let counts = [Type::Player, Type::Board, Type::Square].map(count);
        let fits = matches!(counts, [0..=1, 0..=1, 0..=2])
            && counts.iter().sum::<usize>() == helper.types.len();
        Ok(fits.then(|| Self { types: helper.types.clone(), instances: solutions.collect() }))
    }

    /// Whether it holds, with `squares` as its squares in order.
    pub fn holds(&self, player: Player, board: &Board, squares: &[Square]) -> bool {
        let mut squares = squares.iter();
        let value = |kind: &Type| match kind {
            Type::Player => Some(Value::Player(player)),
            Type::Board => Some(Value::Board(When::Before)),
            _ => squares.next().copied().map(Value::Square),
        };
        let args: Option<Vec<Value>> = self.types.iter().map(value).collect();
        let instances = args.and_then(|args| self.instances.get(&args));
        instances.is_some_and(|instances| instances.iter().any(|instance| instance.matches(board)))
    }
}
