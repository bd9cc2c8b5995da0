//! Any well-typed rules print, and are read back as the same game.

use std::sync::Arc;

use kibitz_languages::english;
use kibitz_rules::language::{Idea, Library, Operator, Term, Type};
use kibitz_rules::{BoardGame, Rules};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::support::{difference, rules};

const SETTINGS: [&str; 2] = [
    r#"diagram("x.x./.o../..x./o..o")."#,
    r#"piece_kind("pawn", "P", "p"). piece_kind("frog", "F", "f"). neutral_kind("rock", "*").
       sides("Red", "Blue"). diagram("P.F./.p*./..P#/f..p")."#,
];

struct Maker {
    rng: ChaCha8Rng,
    kinds: Vec<Term>,
    own: Vec<Arc<Idea>>,
    parameters: Vec<(Arc<str>, Type)>,
}

/// An operator or an idea, by the types of its arguments and a use of it.
type Head = (Vec<Type>, Term);

impl Maker {
    fn heads(&self, wanted: Type) -> Vec<Head> {
        let mut all = Vec::new();
        for &operator in Operator::ALL.iter().filter(|operator| !operator.is_setting()) {
            if operator.result().map_or(Operator::GENERIC.contains(&wanted), |own| own == wanted) {
                let types = operator.parameters().iter().map(|own| own.unwrap_or(wanted));
                all.push((types.collect(), operator.of([])));
            }
        }
        let own = self.own.iter().cycle().take(6 * self.own.len());
        for idea in Library::standard()
            .ideas()
            .iter()
            .chain(own)
            .filter(|idea| idea.body.type_of() == wanted)
        {
            let types = idea.parameters.iter().map(|(_, own)| *own);
            all.push((types.collect(), Term::Idea(idea.clone(), [].into())));
        }
        all
    }

    fn term(&mut self, wanted: Type, depth: usize) -> Term {
        let parameter = self.parameters.iter().find(|(_, own)| *own == wanted).cloned();
        match wanted {
            _ if parameter.is_some() && self.rng.random_bool(0.4) => {
                Term::Parameter(parameter.unwrap().0, wanted)
            }
            Type::Number if depth == 0 || self.rng.random_bool(0.7) => {
                self.rng.random_range(-1..4).into()
            }
            Type::Text => {
                Term::text(["it", "a1", "b2 c1", "origin"].choose(&mut self.rng).unwrap())
            }
            Type::Kind => self.kinds.choose(&mut self.rng).unwrap().clone(),
            _ => {
                let mut heads = self.heads(wanted);
                let is_flat = |types: &[Type]| {
                    types.iter().all(|&own| own != wanted && own != Type::Move && own != Type::Fact)
                };
                heads.retain(|(types, _)| {
                    depth > 0 || types.is_empty() || wanted == Type::Path && is_flat(types)
                });
                let (types, head) = heads.choose(&mut self.rng).unwrap().clone();
                let args =
                    types.iter().map(|&own| self.term(own, depth.saturating_sub(1))).collect();
                match head {
                    Term::Idea(idea, _) => Term::Idea(idea, args),
                    Term::Operator(operator, _) => Term::Operator(operator, args),
                    _ => unreachable!(),
                }
            }
        }
    }

    fn invent(&mut self, name: &str) {
        let types = [
            Type::Cells,
            Type::Ways,
            Type::Number,
            Type::Fact,
            Type::Move,
            Type::Path,
            Type::Kind,
            Type::Side,
        ];
        let count = self.rng.random_range(0..3);
        let chosen = types.choose_multiple(&mut self.rng, count).zip(["A", "B"]);
        self.parameters = chosen.map(|(&own, name)| (name.into(), own)).collect();
        let own = *types[..6].choose(&mut self.rng).unwrap();
        let (body, parameters) = (self.term(own, 2), std::mem::take(&mut self.parameters));
        self.own.push(Arc::new(Idea {
            name: name.into(),
            parameters,
            body,
            phrases: vec![],
            comment: String::new(),
        }));
    }
}

/// A small game with one more rule, in which a random term makes a difference.
fn random_rules(seed: u64) -> Rules {
    let mut game = rules(&format!(
        "{} may(move_piece(yours, go(straight), empty_or_theirs)).",
        SETTINGS[seed as usize % 2]
    ));
    let named = game.setting.kinds.iter().map(|kind| Term::Kind(kind.name.as_str().into()));
    let kinds = named.chain([Operator::AnyKind.into()]).collect();
    let mut maker =
        Maker { rng: ChaCha8Rng::seed_from_u64(seed), kinds, own: vec![], parameters: vec![] };
    for name in ["warren", "centre"] {
        maker.invent(name);
    }
    let rule = std::iter::repeat_with(|| {
        let depth = maker.rng.random_range(2..6);
        let place = |cells| {
            Library::standard().call("place", vec![Operator::AnyKind.into(), cells]).unwrap()
        };
        match maker.rng.random_range(0..4) {
            0 => Operator::May.of([place(maker.term(Type::Cells, depth - 1))]),
            1 => Operator::May.of([maker.term(Type::Move, depth - 1)]),
            _ => maker.term(Type::Rule, depth),
        }
    });
    let is_of_play =
        |rule: &Term| Rules { rules: vec![rule.clone()], ..game.clone() }.expanded().is_ok();
    let rule = rule.filter(is_of_play).find(|rule| game.setting.check(rule).is_ok());
    game.rules.extend(rule);
    game
}

#[test]
fn random_rules_are_read_back() {
    let seeds = std::env::var("KIBITZ_SEEDS").map_or(400, |seeds| seeds.parse().unwrap());
    let (mut failures, mut played) = (Vec::new(), 0);
    for seed in 0..seeds {
        let rules = random_rules(seed);
        let text = english::print(&rules).unwrap();
        let failure = match (english::read(&text), BoardGame::new(&rules)) {
            _ if text.contains("rule language") => Some("it is quoted".into()),
            (Err(faults), _) => Some(format!("{faults:?}")),
            (Ok(again), Ok(game)) => {
                played += 1;
                BoardGame::new(&again)
                    .map_or_else(|fault| Some(fault.cause), |other| difference(&game, &other, 2, 8))
            }
            _ => None,
        };
        let last = rules.rules.last().unwrap();
        failures.extend(failure.map(|why| format!("seed {seed}: {why}\n{last}\n{text}")));
    }
    assert!(failures.is_empty(), "{} failed\n{}", failures.len(), failures.join("\n"));
    assert!(played > seeds / 2, "only {played} could be played");
}
