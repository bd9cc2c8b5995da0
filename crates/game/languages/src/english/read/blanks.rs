//! Fills in what single sentences leave open, from the text as a whole.

use kibitz_board::Player;
use kibitz_files::Fault;
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{Setting, Way};

use super::super::grammar::{call, name_of};
use super::super::laws::tidy;
use super::super::terms::{map, replace};
use super::Said;
use super::play::only_captures;

struct Blanks<'a> {
    setting: &'a Setting,
    /// Some pieces, and a path that they take without jumping or capturing.
    steps: Vec<(Term, Term)>,
    is_diagonal: bool,
    /// Whether no step goes backward.
    is_onward: bool,
    end: Term,
    promoted: Option<Term>,
}

/// `rules`, with no drafts left in them.
pub fn fill(
    rules: &[Said],
    sentences: &[Said],
    setting: &Setting,
    faults: &mut Vec<Fault>,
) -> Vec<Said> {
    let (blanks, mut all) = (Blanks::new(rules, sentences, setting), Vec::new());
    for rule in rules {
        for term in blanks.as_pieces_step(&rule.term) {
            match blanks.fill(&term) {
                Ok(term) => all.push(rule.with(tidy(&term))),
                Err(cause) => faults.push(rule.fault(cause)),
            }
        }
    }
    all
}

fn named<'a>(term: &'a Term, name: &'a str) -> impl Iterator<Item = &'a Term> {
    term.parts().filter(move |part| name_of(part) == name)
}

/// The pieces that a rule moves.
fn subject(rule: &Term) -> Option<&Term> {
    named(rule, "pick").next().map(|pick| &pick.args()[0])
}

fn ways_of(path: &Term) -> Option<&Term> {
    path.args().last().filter(|_| matches!(name_of(path), "go" | "slide" | "steps" | "up_to"))
}

impl<'a> Blanks<'a> {
    fn new(rules: &[Said], sentences: &[Said], setting: &'a Setting) -> Self {
        let mut steps = Vec::new();
        for rule in rules.iter().map(|rule| &rule.term).filter(|rule| !only_captures(rule)) {
            for path in named(rule, "go_on").map(|motion| &motion.args()[0]) {
                let pieces = subject(rule).filter(|_| name_of(path) != "as_it_moves");
                steps.extend(pieces.map(|pieces| (pieces.clone(), path.clone())));
            }
        }
        let said = steps
            .iter()
            .filter_map(|(_, path)| ways_of(path).cloned())
            .filter(|ways| name_of(ways) != "loosely");
        let links = links(Operator::EitherWay.join(said), setting);
        let is_diagonal = !links.is_empty() && links.iter().all(|&(down, right)| down * right != 0);
        let (ahead, across) = setting.facing.heading(Player::X);
        let is_onward = !links.is_empty()
            && links.iter().all(|&(down, right)| down * ahead + right * across >= 0);
        let ends = sentences.iter().filter(|said| name_of(&said.term) == "game_ends");
        let end = Operator::Or.join(ends.map(|said| said.term.args()[0].clone()));
        let crownings = rules.iter().flat_map(|rule| named(&rule.term, "become"));
        let promoted = Operator::Union.join(crownings.map(|part| Operator::OfKind.of(part.args())));
        Self {
            setting,
            steps,
            is_diagonal,
            is_onward,
            end: end.unwrap_or_else(|| call("no_move_left", [])),
            promoted,
        }
    }

    /// A jump or a capture in no stated direction goes as the piece steps, so each kind of step has a rule.
    fn as_pieces_step(&self, rule: &Term) -> Vec<Term> {
        let yours = call("yours", []);
        let is_open =
            rule.parts().any(|part| matches!(name_of(part), "as_it_steps" | "as_it_moves"));
        let Some(own) = subject(rule).filter(|_| is_open) else {
            return vec![rule.clone()];
        };
        let mut subjects = Vec::new();
        for (pieces, _) in self.steps.iter().filter(|_| *own == yours) {
            subjects.extend((!subjects.contains(&pieces)).then_some(pieces));
        }
        subjects.extend(subjects.is_empty().then_some(own));
        let for_pieces = |pieces: &Term| {
            let steps = self.steps.iter().filter(|(own, _)| own == pieces || *own == yours);
            let paths = Vec::from_iter(steps.filter_map(|(_, path)| self.fill(path).ok()));
            let ways = Operator::EitherWay.join(paths.iter().filter_map(ways_of).cloned());
            let ways = ways.clone().filter(|_| links(ways, self.setting).len() > 1);
            replace(rule, &mut |part| match name_of(part) {
                "as_it_steps" => ways.clone(),
                "as_it_moves" => Operator::EitherPath.join(paths.clone()),
                "pick" if part.args()[0] == *own => Some(call("pick", [pieces.clone()])),
                _ => None,
            })
        };
        subjects.into_iter().map(for_pieces).collect()
    }

    fn fill(&self, term: &Term) -> Result<Term, &'static str> {
        let term = term.map(|arg| self.fill(arg))?;
        let has_hands = !self.setting.hands.is_empty();
        Ok(match (name_of(&term), term.args()) {
            ("otherwise", [rule]) => rule.clone(),
            ("as_it_steps", _) => call("any_way", []),
            ("as_it_moves", _) => return Err("no sentence says how these pieces move"),
            ("loosely", [ways]) if self.is_onward && name_of(ways) == "diagonally" => {
                call("diagonally_forward", [])
            }
            ("loosely", [ways]) if self.is_diagonal => slanted(ways),
            ("loosely", [ways]) => ways.clone(),
            ("at_the_end", _) => self.end.clone(),
            ("unpromoted", _) => match self.promoted.clone() {
                Some(promoted) => Operator::Complement.of([promoted]),
                None => Operator::Everywhere.into(),
            },
            ("board_rows", _) => i32::from(self.setting.size().rows()).into(),
            ("board_columns", _) => i32::from(self.setting.size().cols()).into(),
            ("owned", pieces) if has_hands => Operator::Plus
                .of([Operator::Count.of(pieces), call("in_hand", [Operator::AnyKind.into()])]),
            ("owned", pieces) => Operator::Count.of(pieces),
            ("all_placed", _) if has_hands => call("hand_empty", []),
            ("all_placed", _) => return Err(NO_HANDS),
            _ if matches!(term, Term::Parameter(..)) => return Err(NO_DIRECTION),
            _ => term,
        })
    }
}

const NO_HANDS: &str = "no sentence says how many pieces there are to place: write one such as \
    \"Each player has three pieces\"";
const NO_DIRECTION: &str = "say in which direction it encloses a run, such as \"in any direction\"";

/// The rows and columns that each of `ways` adds for x; none if any is a leap.
fn links(ways: Option<Term>, setting: &Setting) -> Vec<(i32, i32)> {
    let ways = ways.and_then(|ways| setting.ways(&ways.expand().ok()?, Player::X, None).ok());
    let link = |way| if let Way::Link(down, right) = way { Some((down, right)) } else { None };
    ways.into_iter().flatten().map(link).collect::<Option<_>>().unwrap_or_default()
}

/// Where pieces step diagonally, that is how they go forward and backward.
fn slanted(ways: &Term) -> Term {
    match name_of(ways) {
        "forward" => call("diagonally_forward", []),
        "backward" => call("diagonally_backward", []),
        _ => map(ways, slanted),
    }
}
