//! Writes ideas out, until only operators are left.

use std::sync::Arc;

use super::{MAX_DEPTH, Term};

/// The most operators in one expanded term. Chess's largest has some hundreds.
const MAX_SIZE: usize = 200_000;

/// An expanded term, with the size and the depth that it has when its shared parts are written out.
#[derive(Clone)]
struct Expanded {
    term: Term,
    size: usize,
    depth: usize,
}

impl Term {
    /// The same term in operators alone, unless ideas within ideas make that too large.
    pub fn expand(&self) -> Result<Term, String> {
        let mut steps_left = MAX_SIZE;
        expand(self, &[], 0, &mut steps_left).map(|expanded| expanded.term).ok_or_else(|| {
            format!(
                "with its ideas written out this is too large: the limits are {MAX_SIZE} operators, nested {} deep",
                2 * MAX_DEPTH
            )
        })
    }
}

fn expand(
    term: &Term,
    bound: &[(Arc<str>, Expanded)],
    nesting: usize,
    steps_left: &mut usize,
) -> Option<Expanded> {
    *steps_left = steps_left.checked_sub(1).filter(|_| nesting <= 2 * MAX_DEPTH)?;
    let args = term.args().iter().map(|arg| expand(arg, bound, nesting + 1, steps_left));
    let args = args.collect::<Option<Vec<_>>>()?;
    match term {
        Term::Idea(idea, _) => {
            let names = idea.parameters.iter().map(|(name, _)| name.clone());
            expand(&idea.body, &Vec::from_iter(names.zip(args)), nesting + 1, steps_left)
        }
        Term::Operator(operator, _) => {
            let size = 1 + args.iter().map(|arg| arg.size).sum::<usize>();
            let depth = 1 + args.iter().map(|arg| arg.depth).max().unwrap_or(0);
            let term = Term::Operator(*operator, args.into_iter().map(|arg| arg.term).collect());
            (size <= MAX_SIZE && depth <= 2 * MAX_DEPTH).then_some(Expanded { term, size, depth })
        }
        leaf => {
            let is_leaf = |name| matches!(leaf, Term::Parameter(own, _) if own == name);
            let value = bound.iter().find(|(name, _)| is_leaf(name)).map(|(_, arg)| arg.clone());
            value.or_else(|| Some(Expanded { term: leaf.clone(), size: 1, depth: 1 }))
        }
    }
}
