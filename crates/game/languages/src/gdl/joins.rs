//! Branches of a move, brought together again under one variable that names what was chosen.

use std::collections::BTreeSet;

use kibitz_rules::language::Term;

use super::boards::Board;
use super::compiler::{Bound, Compiler};
use super::logic::{Arg, CELL, Formula, PIECE, Rule, Tag};
use super::scene::{Choice, Scene};

/// A branch, and a term in its choices that no other branch's can equal.
pub(super) struct Named {
    pub name: Arg,
    pub end: Scene,
}

impl Compiler<'_> {
    /// One scene for all of `ends`, which `scene` leads to.
    pub fn join(&mut self, scene: &Scene, ends: Vec<Scene>) -> Option<Scene> {
        let mut ends = self.merged(scene, ends);
        if ends.len() <= 1 { ends.pop() } else { Some(self.pack(scene, &named(scene, ends))) }
    }

    /// `ends`, with those made one in which the same choices give the same board and marks.
    pub fn merged(&mut self, scene: &Scene, ends: Vec<Scene>) -> Vec<Scene> {
        let mut groups: Vec<Vec<Scene>> = Vec::new();
        for end in ends {
            let is_alike = |own: &Scene| {
                own.choices.len() == end.choices.len()
                    && own.board == end.board
                    && own.marks == end.marks
            };
            self.program.work += groups.len() / 16;
            match groups.iter_mut().find(|group| is_alike(&group[0])) {
                Some(group) => group.push(end),
                None => groups.push(vec![end]),
            }
        }
        groups.iter().map(|group| self.merge(scene, group)).collect()
    }

    fn merge(&mut self, scene: &Scene, group: &[Scene]) -> Scene {
        let mut end = group[0].clone();
        if group.len() > 1 {
            let own = own_choices(scene, &end);
            end.reached = self.program.any_of(
                scene,
                "option",
                &own,
                group.iter().map(|end| end.reached.clone()),
            );
            end.possible = self.possible(scene, &own, group.iter().map(|end| (own.clone(), end)));
            for choice in &mut end.choices[scene.choices.len()..] {
                *choice = Choice { guard: end.reached.clone(), tags: BTreeSet::new() };
            }
        }
        end
    }

    /// `scene` with one more choice, which is between `branches`, by their names.
    fn pack(&mut self, scene: &Scene, branches: &[Named]) -> Scene {
        let (variable, count) = (scene.next_variable(), scene.choices.len());
        let union = |this: &mut Self,
                     label,
                     columns: &[Arg],
                     part: &dyn Fn(&mut Self, &Scene) -> Formula| {
            let mut rules = Vec::new();
            for Named { name, end } in branches {
                let head = [std::slice::from_ref(name), columns].concat();
                rules.push(Rule::new(head, end.reached.and(&part(this, end))));
            }
            this.program.relation(
                scene,
                label,
                &[std::slice::from_ref(&variable), columns].concat(),
                rules,
            )
        };
        let ends = || branches.iter().map(|branch| &branch.end);
        let first = ends().next().unwrap_or(scene);
        let mut packed = Scene {
            deed: None,
            board: first.board.clone(),
            marks: Default::default(),
            ..scene.clone()
        };
        packed.reached = union(self, "option", &[], &|_, _| Formula::always());
        if first.board.has_choice_from(count) || ends().any(|end| end.board != first.board) {
            packed.board = Board::of(union(self, "board", &[CELL, PIECE], &Self::board));
        }
        for name in BTreeSet::from_iter(ends().flat_map(|end| end.marks.keys())) {
            let mut cells = first.marked(name);
            if cells.has_choice_from(count) || ends().any(|end| end.marked(name) != cells) {
                cells = union(self, name, &[CELL], &|_, end| end.marked(name));
            }
            packed.set_mark(name.clone(), cells);
        }
        let shapes = branches.iter().map(|Named { name, end }| (vec![name.clone()], end));
        packed.possible = self.possible(scene, &[variable], shapes);
        let tags = branches.iter().flat_map(|branch| tags(scene, branch)).collect();
        packed.choices.push(Choice { guard: packed.reached.clone(), tags });
        packed
    }

    /// The values that `columns` could have in any state, from a head for each branch.
    fn possible<'s>(
        &mut self,
        scene: &Scene,
        columns: &[Arg],
        branches: impl Iterator<Item = (Vec<Arg>, &'s Scene)>,
    ) -> Option<Formula> {
        let (earlier, mut rules) = (scene.possible.as_ref()?, Vec::new());
        for (head, end) in branches {
            let own = end.possible.as_ref()?.literals().iter();
            rules.push(Rule::new(
                head,
                own.filter(|own| !earlier.literals().contains(own)).cloned().collect(),
            ));
        }
        Some(earlier.and(&self.program.define(&Scene::unchosen(), "shape", columns, rules)))
    }

    /// Writes `action` out round by round, since GDL allows no recursion through negation or longer names.
    pub fn repeat(&mut self, scene: &Scene, action: &Term) -> Scene {
        let start = Arg::Tagged(Tag { word: "start".into(), arity: 0, ordinal: 0 }, Vec::new());
        let mut all = self.pack(scene, &[Named { name: start, end: scene.clone() }]);
        all.possible = None;
        let mut latest = all.clone();
        for _ in 0..self.rounds {
            let ends = self.moves(&latest, action);
            if ends.is_empty() {
                return all;
            }
            // Each name holds that of the round before, so no two rounds share one.
            let ends = self.merged(scene, ends);
            let round = self.pack(scene, &tagged(scene, ends, BTreeSet::new()));
            let is_old = self.is_among(&round, &all);
            latest = round.provided(&self.program.not(&round, &is_old));
            let both = [all, latest.clone()].map(|end| Named { name: scene.next_variable(), end });
            all = self.pack(scene, &both);
        }
        self.bounds.insert(Bound::Rounds);
        all
    }

    /// That some last choice in `earlier` gives the board and the marks of `round`. It ends cycles.
    fn is_among(&mut self, round: &Scene, earlier: &Scene) -> Formula {
        let count = round.choices.len() - 1;
        let (own, rival) = (Arg::Choice(count), round.next_variable());
        let mut pairs = vec![[self.board(round), self.board(earlier)]];
        for name in BTreeSet::from_iter(round.marks.keys().chain(earlier.marks.keys())) {
            pairs.push([round.marked(name), earlier.marked(name)]);
        }
        pairs.retain(|[ours, theirs]| ours != theirs || ours.has_choice_from(count));
        let both = round.reached.and(&earlier.reached.with(&own, &rival));
        let mut bodies = Vec::new();
        for [ours, theirs] in pairs {
            let not_theirs = self.program.not(earlier, &theirs).with(&own, &rival);
            bodies.push(Formula::all([&both, &ours, &not_theirs]));
            bodies.push(Formula::all([
                &both,
                &theirs.with(&own, &rival),
                &self.program.not(round, &ours),
            ]));
        }
        let rules = bodies.into_iter().map(|body| Rule::new([rival.clone()], body)).collect();
        let differs = self.program.relation(round, "differs", &[rival], rules);
        let body = both.and(&self.program.not(round, &differs));
        self.program.any_of(round, "met_before", &[], [body])
    }
}

fn own_choices(scene: &Scene, end: &Scene) -> Vec<Arg> {
    (scene.choices.len()..end.choices.len()).map(Arg::Choice).collect()
}

fn tags(scene: &Scene, branch: &Named) -> BTreeSet<Tag> {
    match &branch.name {
        Arg::Tagged(tag, _) => BTreeSet::from([tag.clone()]),
        _ => branch.end.choices[scene.choices.len()].tags.clone(),
    }
}

/// A name for each of `ends`. One that has added nothing to an earlier name keeps that.
pub(super) fn named(scene: &Scene, mut ends: Vec<Scene>) -> Vec<Named> {
    let has_name = |end: &Scene| {
        end.deed.is_none()
            && matches!(&end.choices[scene.choices.len()..], [only] if !only.tags.is_empty())
    };
    let kept = ends
        .iter()
        .position(has_name)
        .map(|index| Named { name: scene.next_variable(), end: ends.remove(index) });
    let taken = kept.as_ref().map(|kept| tags(scene, kept)).unwrap_or_default();
    kept.into_iter().chain(tagged(scene, ends, taken)).collect()
}

fn tagged(scene: &Scene, ends: Vec<Scene>, mut taken: BTreeSet<Tag>) -> Vec<Named> {
    let mut all = Vec::new();
    for end in ends {
        let own = own_choices(scene, &end);
        let idle = if own.is_empty() { "pass" } else { "choose" };
        let mut tag =
            Tag { word: end.deed.clone().unwrap_or(idle.into()), arity: own.len(), ordinal: 0 };
        while !taken.insert(tag.clone()) {
            tag.ordinal += 1;
        }
        all.push(Named { name: Arg::Tagged(tag, own), end });
    }
    all
}
