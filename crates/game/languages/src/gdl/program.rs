//! The relations of a description, each defined once.
//!
//! A relation's leading arguments are those of its scene's choices that its rules speak of. It is right
//! for the choices that the scene allows, and may say anything of others.

use std::collections::{BTreeSet, HashMap};

use super::logic::{Arg, Formula, Literal, Name, Rule};
use super::scene::Scene;

#[derive(Debug)]
pub(super) struct Relation {
    /// What it is called, unless another has that name first.
    pub label: String,
    /// Whether the label says enough without the idea that it is a part of.
    pub is_named: bool,
    pub rules: Vec<Rule>,
}

#[derive(Debug, Default)]
pub(super) struct Program {
    pub relations: Vec<Relation>,
    /// The size of all that it has been asked to define, whether or not it had it already.
    pub work: usize,
    indices: HashMap<Vec<Rule>, usize>,
}

/// The labels that need no idea's name.
const PLAIN_LABELS: [&str; 4] = ["board", "filled", "played", "winner"];

impl Program {
    /// A formula in `columns` that holds if any of `rules` does. It is a relation only if need be.
    pub fn define(
        &mut self,
        scene: &Scene,
        label: &str,
        columns: &[Arg],
        rules: Vec<Rule>,
    ) -> Formula {
        let is_outer = |own: &Arg| scene.has(own) || columns.contains(own);
        let mut rules = Vec::from_iter(rules.into_iter().map(|rule| rule.substituted(is_outer)));
        rules.retain(|rule| !rule.body.is_never());
        if rules.iter().any(|rule| rule.head == columns && rule.body == Formula::always()) {
            return Formula::always();
        }
        rules.dedup();
        match &rules[..] {
            [only]
                if only.head == columns
                    && !is_recursive(only)
                    && only.variables().into_iter().all(is_outer) =>
            {
                only.body.clone()
            }
            _ => self.relation(scene, label, columns, rules),
        }
    }

    /// [`Program::define`], for rules whose heads are `columns`.
    pub fn any_of(
        &mut self,
        scene: &Scene,
        label: &str,
        columns: &[Arg],
        bodies: impl IntoIterator<Item = Formula>,
    ) -> Formula {
        let rules = bodies.into_iter().map(|body| Rule::new(columns, body)).collect();
        self.define(scene, label, columns, rules)
    }

    /// The same as one literal.
    pub fn shortened(&mut self, scene: &Scene, label: &str, formula: &Formula) -> Formula {
        if formula.literals().len() <= 1 {
            return formula.clone();
        }
        let columns =
            Vec::from_iter(formula.variables().into_iter().filter(|own| !scene.has(own)).cloned());
        self.relation(scene, label, &columns, vec![Rule::new(&columns[..], formula.clone())])
    }

    pub fn not(&mut self, scene: &Scene, formula: &Formula) -> Formula {
        match self.shortened(scene, "both", formula).literals() {
            [] => Formula::never(),
            literals => literals.iter().map(Literal::negated).collect(),
        }
    }

    /// A literal in `columns` of the relation that `rules` define.
    pub fn relation(
        &mut self,
        scene: &Scene,
        label: &str,
        columns: &[Arg],
        rules: Vec<Rule>,
    ) -> Formula {
        let mut rules =
            Vec::from_iter(rules.into_iter().map(|rule| rule.substituted(|own| scene.has(own))));
        rules.retain(|rule| !rule.body.is_never());
        if rules.iter().all(is_recursive) {
            return Formula::never();
        }
        let used = rules.iter().flat_map(Rule::variables).filter(|own| scene.has(own));
        let leading = Vec::from_iter(BTreeSet::from_iter(used).into_iter().cloned());
        let mut seen = BTreeSet::new();
        let mut rules = Vec::from_iter(rules.iter().map(|rule| completed(scene, &leading, rule)));
        rules.retain(|rule| seen.insert(rule.clone()));
        self.work += rules.iter().map(|rule| rule.head.len() + rule.body.size()).sum::<usize>();
        let index = *self.indices.entry(rules).or_insert_with_key(|rules| {
            let is_named = PLAIN_LABELS.contains(&label);
            self.relations.push(Relation { label: label.into(), is_named, rules: rules.clone() });
            self.relations.len() - 1
        });
        Formula::atom(Name::Defined(index), [&leading, columns].concat())
    }
}

fn is_recursive(rule: &Rule) -> bool {
    rule.body.literals().iter().any(|literal| literal.name == Name::Own)
}

/// `rule` as it is written: with the `leading` arguments, safe, and with its choices numbered afresh.
pub(super) fn completed(scene: &Scene, leading: &[Arg], rule: &Rule) -> Rule {
    let lengthened = |literal: &Literal| match literal.name {
        Name::Own => Literal { args: [leading, &literal.args].concat(), ..*literal },
        _ => literal.clone(),
    };
    let body = Formula::from_iter(rule.body.literals().iter().map(lengthened));
    let mut rule = Rule::new([leading, &rule.head].concat(), guarded(scene, leading, body));
    for variable in rule.clone().variables() {
        // Only cells are ever left open. Recursion may pass on what its head has.
        let is_passed_on = rule.head.contains(variable) && recursion_has(&rule, variable);
        if !is_passed_on {
            rule.body = rule.body.binding(variable);
        }
    }
    let mut literals = rule.body.literals().to_vec();
    literals.sort_by_key(|literal| literal.is_negated);
    rule.body = Formula::from_iter(literals);
    let mut order = Vec::new();
    rule.map(|own| match own {
        Arg::Choice(_) => {
            Arg::Choice(order.iter().position(|met| met == own).unwrap_or_else(|| {
                order.push(own.clone());
                order.len() - 1
            }))
        }
        _ => own.clone(),
    })
}

fn recursion_has(rule: &Rule, variable: &Arg) -> bool {
    let mut literals = rule.body.literals().iter();
    literals.any(|literal| literal.name == Name::Own && literal.args.contains(variable))
}

/// Holds `body` to the choices that can be made, so that a reasoner need not try every combination.
fn guarded(scene: &Scene, leading: &[Arg], body: Formula) -> Formula {
    let is_narrow = |literal: &&Literal| {
        !literal.is_negated && matches!(literal.name, Name::Defined(_) | Name::Own)
    };
    let narrow = Vec::from_iter(body.literals().iter().filter(is_narrow));
    if narrow.iter().any(|literal| leading.iter().all(|own| literal.args.contains(own))) {
        return body;
    }
    let mut guards = Formula::always();
    for (index, choice) in scene.choices.iter().enumerate().rev() {
        let variable = Arg::Choice(index);
        let is_used = leading.contains(&variable) || guards.variables().contains(&variable);
        if is_used && !guards.binds(&variable) {
            guards = choice.guard.and(&guards);
        }
    }
    guards.and(&body)
}
