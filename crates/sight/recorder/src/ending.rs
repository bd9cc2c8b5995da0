//! Where the game ends and the counting begins.
//!
//! In counting, pieces go for good without being captured, and one side puts down several in a row.
//! The game ends where those signs begin to outweigh its moves by the most.

use kibitz_board::{Recordable, Square};

use crate::beam::Beam;
use crate::trail::Trail;

/// A move in turn weighs this much against one sign.
const MOVE_WEIGHT: f32 = 0.3;
/// Fewer signs can be a misread frame, or passes before the last neutral points.
const ENOUGH: f32 = 3.5;

#[derive(Clone, Default)]
pub(crate) struct Ending {
    /// One for each frame after which the best game was another.
    standings: Vec<Standing>,
    /// For each square, the frame since which its piece has been gone.
    gone_since: Vec<Option<usize>>,
}

/// The best game as of one frame.
#[derive(Clone)]
pub(crate) struct Standing {
    pub frame: usize,
    pub trail: Trail,
    pub rivals: Vec<Trail>,
    /// The squares that show something else.
    pub astray: Vec<Square>,
}

impl Ending {
    pub fn note<G: Recordable>(&mut self, frame: usize, beam: &Beam<G>) {
        let (leader, mut astray) = (beam.leader(), Vec::new());
        let board = &leader.trail.board;
        self.gone_since.resize(leader.points.len(), None);
        for ((square, point), since) in
            board.size().squares().zip(&leader.points).zip(&mut self.gone_since)
        {
            astray.extend(point.is_astray().then_some(square));
            *since =
                (point.is_astray() && board.at(square).is_some()).then(|| since.unwrap_or(frame));
        }
        let standing =
            Standing { frame, trail: leader.trail.clone(), rivals: beam.rivals(), astray };
        match self.standings.last_mut() {
            Some(last)
                if Trail::ptr_eq(&last.trail, &standing.trail)
                    && last.astray == standing.astray =>
            {
                last.rivals = standing.rivals;
            }
            _ => self.standings.push(standing),
        }
    }

    /// The best game as of its last frame, and whether there were frames after that.
    pub fn last_of_game(&self) -> Option<(&Standing, bool)> {
        let last = self.standings.last()?;
        let moves = last.trail.back().filter(|step| step.number > 0);
        let moves =
            moves.map(|step| (step.frame.0, if step.is_unseen { 1.0 } else { -MOVE_WEIGHT }));
        let mut signs = Vec::from_iter(
            moves.chain(self.gone_since.iter().flatten().map(|&frame| (frame, 1.0))),
        );
        signs.sort_by_key(|&(frame, _)| usize::MAX - frame);
        let (mut end, mut most, mut sum) = (None, ENOUGH, 0.0);
        for of_frame in signs.chunk_by(|a, b| a.0 == b.0) {
            sum += of_frame.iter().map(|(_, weight)| weight).sum::<f32>();
            if sum > most {
                (end, most) = (Some(of_frame[0].0), sum);
            }
        }
        let before =
            end.and_then(|end| self.standings.iter().rfind(|standing| standing.frame < end));
        Some((before.unwrap_or(last), before.is_some()))
    }
}
