//! A game on bit boards.

use kibitz_board::{Board, Game, Outcome, Player, Position, Size};

use super::bits::Bits;
use super::instance::{Instance, Mobility};
use super::pattern::{Effect, Pattern, Planes, patterns};

/// For each side to move, the instances of each clause, with the outcome that an ending names.
pub(super) type Instances = [Vec<Vec<(Option<Outcome>, Instance)>>; 2];

/// A game on at most 64 × `N` squares. A move is the state that it leads to.
#[derive(Debug, Clone)]
pub struct PackedGame<const N: usize> {
    initial: Position,
    moves: [Vec<(Effect<N>, Vec<Pattern<N>>)>; 2],
    endings: [Vec<(Outcome, Pattern<N>)>; 2],
    /// Whether two moves may lead to one board.
    may_repeat: bool,
}

/// A [`Position`] of a [`PackedGame`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Packed<const N: usize> {
    sides: [Bits<N>; 2],
    to_move: Player,
}

impl<const N: usize> Packed<N> {
    #[inline]
    fn planes(&self) -> Planes<N> {
        let [x, o] = self.sides;
        [x, o, !(x | o)]
    }

    /// The index of each of a player's pieces, counted row by row.
    #[inline]
    pub fn pieces(&self, player: Player) -> impl Iterator<Item = usize> + use<N> {
        self.sides[player.index()].indices().map(|index| index as usize)
    }
}

impl<const N: usize> PackedGame<N> {
    pub(super) fn new(initial: Position, moves: &Instances, endings: &Instances) -> Self {
        let size = initial.board.size();
        let of_side = |side: Player| moves[side.index()].iter().flatten().map(|(_, move_)| move_);
        Self {
            initial,
            moves: Player::BOTH.map(|side| patterns(of_side(side), size)),
            endings: endings.each_ref().map(|clauses| ending_patterns(clauses, size)),
            may_repeat: !Player::BOTH.into_iter().flat_map(of_side).all(Instance::shows_in_full),
        }
    }

    /// The state for a position of this game.
    #[inline]
    pub fn pack(&self, position: &Position) -> Packed<N> {
        let side =
            |side: Player| Bits(std::array::from_fn(|at| position.board.word(at)[side.index()]));
        Packed { sides: Player::BOTH.map(side), to_move: position.to_move }
    }

    /// The position for a state.
    #[inline]
    pub fn unpack(&self, state: &Packed<N>) -> Position {
        let words = (0..N).map(|word| state.sides.map(|side| side.0[word]));
        Position {
            board: Board::of_words(self.initial.board.size(), words),
            to_move: state.to_move,
        }
    }

    /// The outcome of every ending that holds, in order.
    #[inline]
    pub(crate) fn verdicts(&self, state: &Packed<N>) -> impl Iterator<Item = Outcome> + use<'_, N> {
        let planes = state.planes();
        let holds = move |(_, pattern): &&(_, _)| !self.matches(pattern, &planes).is_empty();
        self.endings[state.to_move.index()].iter().filter(holds).map(|(outcome, _)| *outcome)
    }

    #[inline]
    fn matches(&self, pattern: &Pattern<N>, planes: &Planes<N>) -> Bits<N> {
        let anchors = pattern.matches(planes);
        let is_barred = !pattern.mobility.is_empty()
            && !anchors.is_empty()
            && !pattern.mobility.iter().all(|&mobility| self.holds(mobility, planes));
        if is_barred { Bits::NONE } else { anchors }
    }

    fn holds(&self, mobility: Mobility, planes: &Planes<N>) -> bool {
        match mobility {
            Mobility::Stuck(player) => !self.can_move(player, planes),
            Mobility::CanMove(player) => self.can_move(player, planes),
            Mobility::MustPass(player) => {
                !self.can_change(player, planes) && self.can_change(player.opponent(), planes)
            }
        }
    }

    /// Each effect of a player's moves, and the anchors at which it is allowed.
    #[inline]
    fn options(
        &self,
        player: Player,
        planes: Planes<N>,
    ) -> impl Iterator<Item = (&Effect<N>, Bits<N>)> {
        self.moves[player.index()].iter().map(move |(effect, patterns)| {
            let anchors = patterns.iter().map(|pattern| self.matches(pattern, &planes));
            (effect, anchors.fold(Bits::NONE, |all, anchors| all | anchors))
        })
    }

    #[inline]
    fn can_move(&self, player: Player, planes: &Planes<N>) -> bool {
        self.options(player, *planes).any(|(_, anchors)| !anchors.is_empty())
    }

    fn can_change(&self, player: Player, planes: &Planes<N>) -> bool {
        let sides = [planes[0], planes[1]];
        self.moves[player.index()].iter().any(|(effect, patterns)| {
            let plain = patterns.iter().filter(|pattern| pattern.mobility.is_empty());
            let mut anchors = plain.flat_map(|pattern| pattern.matches(planes).indices());
            anchors.any(|anchor| effect.apply(sides, anchor) != sides)
        })
    }
}

fn ending_patterns<const N: usize>(
    clauses: &[Vec<(Option<Outcome>, Instance)>],
    size: Size,
) -> Vec<(Outcome, Pattern<N>)> {
    let mut all = Vec::new();
    for (clause, outcome) in clauses.iter().flat_map(|clause| Outcome::ALL.map(|o| (clause, o))) {
        let instances = clause.iter().filter(|(named, _)| *named == Some(outcome));
        let found = patterns(instances.map(|(_, instance)| instance), size).into_iter();
        all.extend(found.flat_map(|(_, patterns)| patterns).map(|pattern| (outcome, pattern)));
    }
    all
}

impl<const N: usize> Game for PackedGame<N> {
    type State = Packed<N>;
    type Move = Packed<N>;

    fn initial(&self) -> Packed<N> {
        self.pack(&self.initial)
    }

    #[inline]
    fn to_move(&self, state: &Packed<N>) -> Player {
        state.to_move
    }

    fn moves(&self, state: &Packed<N>) -> Vec<Packed<N>> {
        let (mut moves, to_move) = (Vec::with_capacity(32), state.to_move.opponent());
        for (effect, anchors) in self.options(state.to_move, state.planes()) {
            let after = |anchor| Packed { sides: effect.apply(state.sides, anchor), to_move };
            moves.extend(anchors.indices().map(after));
        }
        if self.may_repeat {
            moves.sort_unstable();
            moves.dedup();
        }
        moves
    }

    #[inline]
    fn play(&self, _: &Packed<N>, &next: &Packed<N>) -> Packed<N> {
        next
    }

    #[inline]
    fn outcome(&self, state: &Packed<N>) -> Option<Outcome> {
        let is_stuck = || !self.can_move(state.to_move, &state.planes());
        self.verdicts(state).next().or_else(|| is_stuck().then_some(Outcome::Draw))
    }
}
