//! Seeded games that make no sense, and that use every operator.

use kibitz_rules::language::{Library, Operator as Op, Term, Type};
use kibitz_rules::{Heading, Rules};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const BOARDS: [&str; 5] = [
    "\"A.b*/.#a./B..a\"",
    "\"#Ab./a.*B/..A./b.#.\"",
    "\"A.a/.b./B.*/.A./a.b\"",
    "\"A#.#b/a.B../*#1#.\"",
    "\"A...b...a/........./..#.B..../.....aA../...*...../b.......B/.......#./a..A..ab.\"",
];
const KINDS: &str = r#"piece_kind("ant", "A", "a"). piece_kind("bee", "B", "b").
    piece_kind("one", "1", ""). neutral_kind("rock", "*").
    hand(x, any_kind, 2). hand(x, "bee", 1). hand(o, "bee", 3). hand(neither, "rock", 1)."#;

/// Where a term stands, which limits its operators.
#[derive(Clone, Copy, Default)]
struct Place {
    in_along: bool,
    in_ending: bool,
    in_past: bool,
    /// A number that play must not change.
    is_fixed: bool,
    /// A move with many ways would soon reach every board.
    in_repeat: bool,
}

impl Place {
    fn allows(self, operator: Op) -> bool {
        use Op::*;
        match operator {
            _ if self.is_fixed => {
                [Plus, Minus, Times, Quotient, Height, Width, Stock].contains(&operator)
            }
            Onward => self.in_along,
            Turn => self.in_ending && !self.in_past && !self.in_repeat,
            AnyMove => !self.in_past && !self.in_repeat,
            Occurrences => !self.in_past,
            Choose | Along | Either | Repeat => !self.in_repeat,
            _ => true,
        }
    }

    fn of_argument(self, operator: Op, wanted: Type, index: usize) -> Self {
        use Op::*;
        let needs_fixed = [Rows, Columns, Ranks, Compass, Step, Leap, Turned].contains(&operator);
        Self {
            in_along: self.in_along || operator == Along && index == 1,
            in_past: self.in_past || [Previously, Always, Total, Streak].contains(&operator),
            is_fixed: wanted == Type::Number && (self.is_fixed || needs_fixed),
            in_repeat: self.in_repeat || operator == Repeat,
            ..self
        }
    }
}

struct Maker {
    rng: ChaCha8Rng,
    /// The names of the board's cells.
    cells: Vec<String>,
    /// The share of its terms that are the library's ideas.
    ideas: f64,
}

/// Every third game is made mostly of the library's ideas, as real games are.
pub fn is_of_ideas(seed: u64) -> bool {
    seed % 3 == 2
}

/// The game with this number.
pub fn random_rules(seed: u64) -> Rules {
    let ideas = if is_of_ideas(seed) { 0.7 } else { 0.0 };
    let mut maker = Maker { rng: ChaCha8Rng::seed_from_u64(seed), cells: Vec::new(), ideas };
    let mut text = maker.setting();
    let setting = Rules::read(&text, None).unwrap().setting;
    maker.cells = setting.initial.board.cells().map(|at| setting.square_name(at)).collect();
    if maker.rng.random_bool(0.6) {
        text += &format!("drawn_line({}). drawn_line({}).", maker.names(4), maker.names(2));
        let heading = Heading::ALL[seed as usize % 4].name();
        text += &format!("curve({heading:?}, {}).", maker.names(3));
    }
    text += &maker.play();
    Rules::read(&text, None).unwrap_or_else(|faults| panic!("{text}\n{faults:?}"))
}

impl Maker {
    fn any<'a>(&mut self, words: &[&'a str]) -> &'a str {
        words.choose(&mut self.rng).unwrap()
    }

    fn names(&mut self, count: usize) -> Term {
        let names = (0..count).map(|_| self.cells.choose(&mut self.rng).unwrap().as_str());
        Term::text(&Vec::from_iter(names).join(" "))
    }

    fn setting(&mut self) -> String {
        use kibitz_rules::{Facing, Lattice, Notation};
        format!(
            "{KINDS} diagram({}). lattice({:?}). notation({:?}). x_faces({:?}). starts({}).\n",
            self.any(&BOARDS),
            self.any(&Lattice::ALL.map(Lattice::name)),
            self.any(&Notation::ALL.map(Notation::name)),
            self.any(&Facing::ALL.map(Facing::name)),
            self.any(&["x", "o"]),
        )
    }

    /// Most rules show a term's value as a board, so that no fault in it is hidden.
    fn play(&mut self) -> String {
        let mut term = |own, depth| self.term(own, depth, Place::default());
        let number = term(Type::Number, 3);
        let steps = format!("({number}) - ({number}) / 5 * 5");
        let shown = [
            term(Type::Cells, 4).to_string(),
            term(Type::Cells, 3).to_string(),
            format!("reach(yours, {})", term(Type::Path, 3)),
            format!("reach(theirs, go({}))", term(Type::Ways, 2)),
            format!("reach(first(everywhere), power({steps}, go(leaps(0, 1) | leaps(1, 0))))"),
            format!("if({}, rows(1, 1), rows(2, 2))", term(Type::Fact, 3)),
        ];
        let marks = "mark(\"a\", yours); mark(\"b\", first(empty))";
        let mut text = format!("may({marks}; {}).\n", term(Type::Move, 3));
        for _ in 0..if self.ideas > 0.0 { 4 } else { 0 } {
            text += &format!("may(pick(yours); {}).\n", self.term(Type::Move, 2, Place::default()));
        }
        text += "may(choose(\"a\", yours); choose(\"b\", next_to(marked(\"a\")) | first(empty));
            carry(marked(\"a\"), marked(\"b\"))).\n";
        for cells in shown {
            text += &format!("may({marks}; mark(\"a\", {cells}); clear(everywhere); ");
            text += "put(you, any_kind, marked(\"a\"))).\n";
        }
        let others =
            [Op::Afterwards, Op::Forbid, Op::Insist, Op::Maximize, Op::IfStuck, Op::IfStuck];
        for rule in others.into_iter().chain([Op::Lose, Op::Win, Op::Draw]) {
            let place = Place { in_ending: rule >= Op::Win, ..Place::default() };
            if self.rng.random_bool(0.25) {
                let argument = self.term(rule.parameters()[0].unwrap(), 2, place);
                text += &format!("{}.\n", rule.of([argument]));
            }
        }
        if self.rng.random_bool(0.2) {
            let place = Place { in_ending: true, ..Place::default() };
            text += &format!("win(could(turn; require({}))).", self.term(Type::Fact, 2, place));
        }
        text
    }

    fn term(&mut self, wanted: Type, depth: usize, place: Place) -> Term {
        let is_leaf = depth == 0 || place.is_fixed && self.rng.random_bool(0.8);
        let leaves: &[&str] = match wanted {
            Type::Side => &["you", "you", "other", "x", "o", "neither"],
            Type::Kind => &["any_kind", "\"ant\"", "\"bee\"", "\"one\"", "\"rock\""],
            Type::Text => &["\"a\"", "\"b\""],
            _ if !is_leaf => &[],
            Type::Number if place.is_fixed => &["-1", "0", "1", "1", "2"],
            Type::Number => &["-2", "0", "1", "2", "3", "count(yours)", "count(empty)"],
            Type::Cells => &["yours", "theirs", "empty", "of_kind(\"ant\")", "marked(\"a\")"],
            Type::Ways if place.in_along && self.rng.random_bool(0.6) => return Op::Onward.into(),
            Type::Ways => {
                &["forward", "sideways", "upward", "step(1, 1)", "leap(1, -2)", "straight"]
            }
            Type::Path => return Op::Go.of([self.term(Type::Ways, 0, place)]),
            Type::Fact => &["has_more_pieces", "your_turn", "some(your(\"bee\"))"],
            _ => &["pass", "clear(marked(\"a\"))", "put(you, \"bee\", first(empty))"],
        };
        if !leaves.is_empty() {
            return Term::read(self.any(leaves)).unwrap();
        }
        if self.rng.random_bool(self.ideas)
            && let Some(term) = self.idea(wanted, depth, place)
        {
            return term;
        }
        let gives = |own: &&Op| own.result().map_or(wanted != Type::Ways, |own| own == wanted);
        let fitting =
            Vec::from_iter(Op::ALL.iter().filter(gives).filter(|&&own| place.allows(own)));
        let operator = **fitting.choose(&mut self.rng).unwrap();
        if operator == Op::Squares {
            return operator.of([self.names(3)]);
        }
        let mut args = Vec::new();
        for (index, own) in operator.parameters().iter().enumerate() {
            let own = own.unwrap_or(wanted);
            args.push(self.term(own, depth - 1, place.of_argument(operator, own, index)));
        }
        operator.of(args)
    }

    fn idea(&mut self, wanted: Type, depth: usize, place: Place) -> Option<Term> {
        let ideas = Library::standard().ideas().iter().filter(|own| own.body.type_of() == wanted);
        let idea = *Vec::from_iter(ideas).choose(&mut self.rng)?;
        let mut inner = place;
        for part in idea.body.expand().unwrap().parts() {
            match part {
                Term::Operator(own, _) if *own != Op::Onward && !place.allows(*own) => return None,
                Term::Operator(own, _) => inner = inner.of_argument(*own, wanted, 0),
                _ => {}
            }
        }
        let mut args = Vec::new();
        for &(_, own) in &idea.parameters {
            args.push(self.term(own, depth - 1, Place { is_fixed: own == Type::Number, ..inner }));
        }
        Some(Term::Idea(idea.clone(), args.into()))
    }
}
