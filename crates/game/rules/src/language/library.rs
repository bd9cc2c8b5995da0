//! The ideas that a rules file can use by name.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::{Idea, Operator, Term, Type};

/// Each file may use those before it.
const FILES: [&str; 6] = [
    include_str!("../../library/board.rules"),
    include_str!("../../library/pieces.rules"),
    include_str!("../../library/past.rules"),
    include_str!("../../library/moves.rules"),
    include_str!("../../library/endings.rules"),
    include_str!("../../library/setting.rules"),
];

/// Ideas by name. A file's own definition hides one of the same name that it was read with, so that
/// the standard library can grow without changing what any file means.
#[derive(Debug, Clone, Default)]
pub struct Library {
    ideas: Vec<Arc<Idea>>,
    /// For each of `ideas`, how many lie within one another in it.
    nestings: Vec<usize>,
    wordings: Vec<Arc<Idea>>,
    by_name: HashMap<String, usize>,
    /// So many of `ideas` may be hidden.
    inherited: usize,
}

impl Library {
    /// The ideas that come with kibitz.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Library> = LazyLock::new(|| {
            let read = |library: Library, text| match library.read(text) {
                Ok(source) => source.library,
                Err(faults) => panic!("the tests read the library: {faults:#?}"),
            };
            let library = FILES.into_iter().fold(Library::default(), read);
            Library { inherited: library.ideas.len(), ..library }
        });
        &STANDARD
    }

    /// Its ideas, each after those that it uses.
    pub fn ideas(&self) -> &[Arc<Idea>] {
        &self.ideas
    }

    /// The operators' phrases. The body of each is the operator with the parameters.
    pub fn wordings(&self) -> &[Arc<Idea>] {
        &self.wordings
    }

    /// The idea that `name` stands for.
    pub fn idea(&self, name: &str) -> Option<&Arc<Idea>> {
        self.by_name.get(name).map(|&index| &self.ideas[index])
    }

    /// Whether `idea` is the one that its name stands for.
    pub fn has(&self, idea: &Arc<Idea>) -> bool {
        self.idea(&idea.name) == Some(idea)
    }

    /// Adds `idea`, which hides any other of its name.
    pub fn define(&mut self, idea: Idea) {
        self.nestings.push(self.nesting(&idea.body));
        self.by_name.insert(idea.name.clone(), self.ideas.len());
        self.ideas.push(Arc::new(idea));
    }

    /// How many ideas would lie within one another in one with this body.
    pub(super) fn nesting(&self, body: &Term) -> usize {
        let of = |part: &Term| match part {
            Term::Idea(idea, _) => self.by_name.get(&idea.name).map(|&index| self.nestings[index]),
            _ => None,
        };
        1 + body.parts().filter_map(of).max().unwrap_or(0)
    }

    pub(super) fn add_wording(&mut self, wording: Idea) {
        self.wordings.push(Arc::new(wording));
    }

    /// Fails if no idea may be given this name.
    pub fn check_free(&self, name: &str) -> Result<(), String> {
        if Operator::find(name).is_some() {
            return Err(format!("{name} is an operator's name"));
        }
        let is_taken = self.by_name.get(name).is_some_and(|&index| index >= self.inherited);
        if is_taken { Err(format!("{name} is defined twice")) } else { Ok(()) }
    }

    /// The idea or operator `name` with `args`, if their types fit. Text does for a kind.
    pub fn call(&self, name: &str, args: Vec<Term>) -> Result<Term, String> {
        if let Some(idea) = self.idea(name) {
            let types = Vec::from_iter(idea.parameters.iter().map(|(_, own)| *own));
            return Ok(Term::Idea(idea.clone(), fit_all(name, args, &types)?));
        }
        let operator = Operator::find(name).ok_or_else(|| self.unknown(name))?;
        let generic = args.last().map(Term::type_of).filter(|own| Operator::GENERIC.contains(own));
        let types = operator.parameters().iter().map(|own| own.or(generic));
        let types = types.collect::<Option<Vec<_>>>().ok_or_else(|| {
            format!("{name} must end with cells, a path, a number, a fact or a move")
        })?;
        Ok(operator.of(fit_all(name, args, &types)?))
    }

    fn unknown(&self, name: &str) -> String {
        let name = format!("{name:.40}");
        let ideas = self.ideas.iter().map(|idea| idea.name.as_str());
        let known = ideas.chain(Operator::ALL.iter().map(|operator| operator.name()));
        let nearest = known.map(|known| (strsim::osa_distance(&name, known), known)).min();
        match nearest.filter(|&(distance, _)| 2 * distance < name.len()) {
            Some((_, nearest)) => format!("{name} is not defined; the nearest name is {nearest}"),
            None => format!("{name} is not defined"),
        }
    }
}

fn fit_all(name: &str, args: Vec<Term>, types: &[Type]) -> Result<Arc<[Term]>, String> {
    if args.len() != types.len() {
        let wanted = Vec::from_iter(types.iter().map(|own| own.name())).join(", ");
        return Err(format!("{name} takes ({wanted}), and has {} arguments here", args.len()));
    }
    let fit_one = |((arg, &wanted), place)| {
        fit(arg, wanted).map_err(|cause| format!("argument {place} of {name} {cause}"))
    };
    args.into_iter().zip(types).zip(1..).map(fit_one).collect()
}

pub(super) fn fit(term: Term, wanted: Type) -> Result<Term, String> {
    match term {
        Term::Text(name) if wanted == Type::Kind => Ok(Term::Kind(name)),
        _ if term.type_of() == wanted => Ok(term),
        _ => Err(format!("must be of the type {wanted}, and is of the type {}", term.type_of())),
    }
}
