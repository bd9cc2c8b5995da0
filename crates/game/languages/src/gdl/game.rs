//! Turns and endings, as `legal`, `next`, `input` and `verdict`.

use kibitz_board::{Outcome, Player};
use kibitz_rules::language::{Operator as Op, Term};

use super::compiler::Compiler;
use super::joins::{Named, named};
use super::logic::{Arg, CELL, Formula, PIECE, Rule, SIDE};
use super::scene::{Role, Scene};

impl Compiler<'_> {
    /// Adds all that the rules say. It is false if the moves are too many to list as `input`.
    pub fn game(&mut self) -> bool {
        let root = Scene::root(Role::Mover);
        let ends = self.turn(&root);
        let can_move = self.any_reached(&root, &ends);
        let ends = self.merged(&root, ends);
        let is_listed = ends.iter().all(|end| end.possible.is_some());
        for Named { name, end } in named(&root, ends) {
            self.assert("legal", [SIDE, name.clone()], Role::Mover.side().and(&end.reached));
            if let Some(possible) = end.possible.as_ref().filter(|_| is_listed) {
                self.assert(
                    "input",
                    [SIDE, name.clone()],
                    Formula::fixed("role", [SIDE]).and(possible),
                );
            }
            self.next_board(name, end);
        }
        self.assert("legal", [SIDE, Arg::word("noop")], Role::Waiter.side());
        if is_listed {
            self.assert("input", [SIDE, Arg::word("noop")], Formula::fixed("role", [SIDE]));
        }
        self.endings(&can_move);
        is_listed
    }

    /// By `may` and `afterwards` alone.
    pub fn unchecked_turn(&mut self, scene: &Scene) -> Vec<Scene> {
        let openings = self.rules_of(&[Op::May]);
        let mut ends = Vec::from_iter(openings.iter().flat_map(|(_, own)| self.moves(scene, own)));
        for (_, sequel) in self.rules_of(&[Op::Afterwards]) {
            ends = self.then(scene, ends, &sequel);
        }
        ends
    }

    pub fn turn(&mut self, scene: &Scene) -> Vec<Scene> {
        let mut ends = self.unchecked_turn(scene);
        for (_, fact) in self.rules_of(&[Op::Forbid]) {
            ends = self.then(scene, ends, &Op::Require.of([Op::Not.of([fact])]));
        }
        for (operator, aim) in self.rules_of(&[Op::Insist, Op::Maximize]) {
            let preferred = self.join(scene, ends).map(|end| match operator {
                Op::Insist => self.insist(scene, &end, &aim),
                _ => self.greatest(scene, &end, &aim),
            });
            ends = Vec::from_iter(preferred);
        }
        for (_, action) in self.rules_of(&[Op::IfStuck]) {
            ends = self.or_else(scene, ends, &action);
        }
        ends
    }

    fn insist(&mut self, scene: &Scene, end: &Scene, fact: &Term) -> Scene {
        let fact = self.fact(end, fact);
        let can_hold = self.any_reached(scene, &[end.provided(&fact)]);
        let bodies = [fact, self.program.not(scene, &can_hold)];
        end.provided(&self.program.any_of(end, "insisted", &[], bodies))
    }

    /// The edits that no condition has asked about are made for the move that is played alone.
    fn next_board(&mut self, name: Arg, mut end: Scene) {
        let choices = Vec::from_iter((0..end.choices.len()).map(Arg::Choice));
        // A name that is just a variable would match the other branches' moves too.
        let is_own =
            if matches!(name, Arg::Choice(_)) { end.reached.clone() } else { Formula::always() };
        let body =
            Formula::all([&Role::Mover.side(), &Formula::fixed("does", [SIDE, name]), &is_own]);
        let played = self.program.relation(
            &Scene::unchosen(),
            "played",
            &choices,
            vec![Rule::new(&choices[..], body)],
        );
        end.choices.iter_mut().for_each(|choice| choice.guard = played.clone());
        let place = vec![Arg::Local("row"), Arg::Local("column")];
        let board =
            self.board(&end).binding(&CELL).with(&CELL, &Arg::Call("square", place.clone()));
        self.assert("next", [Arg::Call("cell", [place, vec![PIECE]].concat())], played.and(&board));
    }

    fn endings(&mut self, can_move: &Formula) {
        let root = Scene::unchosen();
        let mut undecided = Formula::always();
        for (operator, fact) in self.rules_of(&[Op::Win, Op::Lose, Op::Draw]) {
            let bodies = Role::BOTH.map(|you| {
                let winner = if operator == Op::Lose { you.other() } else { you };
                self.fact(&Scene::root(you), &fact).and(&winner.side())
            });
            let winners = self.program.any_of(
                &root,
                if operator == Op::Draw { "drawn" } else { "winner" },
                &[SIDE],
                bodies,
            );
            let applies = self.program.any_of(&root, "ending", &[], [winners.clone()]);
            if operator == Op::Draw {
                self.verdict(Outcome::Draw, undecided.and(&applies));
            } else {
                let [x_wins, o_wins] =
                    Player::BOTH.map(|side| winners.with(&SIDE, &Arg::word(side)));
                let o_alone = o_wins.and(&self.program.not(&root, &x_wins));
                self.verdict(Outcome::Win(Player::X), undecided.and(&x_wins));
                self.verdict(Outcome::Win(Player::O), undecided.and(&o_alone));
            }
            undecided = undecided.and(&self.program.not(&root, &applies));
            undecided = self.program.shortened(&root, "undecided", &undecided);
        }
        let stuck = self.program.not(&root, can_move);
        self.verdict(Outcome::Draw, undecided.and(&stuck));
    }

    fn verdict(&mut self, outcome: Outcome, body: Formula) {
        self.assert("verdict", [Arg::word(outcome)], body);
    }
}
