//! The robot as a person's companion at the table. It has the conductor's part and the
//! protagonist's, since the person is the only other player, and speaks to them as the operator.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use kibitz_board::Board;
use kibitz_bus::msg::{self, Clearance, ErrorCode, Help, Move, Moved, RequestId, Turn, View};
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_guard::Alarm;
use kibitz_people::Look;
use kibitz_table::{Table, Viewer};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use crate::convert::game::{Seen, board_message, can_be_mended, viewer_code};
use crate::convert::guard::verdict;
use crate::journal::fresh_sequence;

const WHO: Viewer = Viewer::Protagonist;
/// The nodes that it needs, beside the guard.
pub const NODES: [&str; 4] = ["table", "pendulum_camera", "vision", "arm"];
/// The guard is looked at this often. An alarm that lasts for so many looks is told of.
const GLANCE: Duration = Duration::from_millis(100);
const LASTING: u32 = 100;

/// The guard's last word, and how many times it has seen a hand.
type Guarding = (Result<(), Alarm>, u32);

/// Looks, and has the arm move.
pub struct Companion<'a> {
    turns: Publisher<Turn>,
    looks: Publisher<msg::Look>,
    views: Inbox<View>,
    moves: Publisher<Move>,
    moved: Inbox<Moved>,
    pleas: Inbox<Help>,
    hands: Publisher<msg::Board>,
    guard: watch::Receiver<Guarding>,
    _guard: kibitz_bus::transport::Endpoint,
    tell: &'a dyn Fn(&str),
    run: u32,
    /// The last that was used. In game 0, vision learns what the table looks like.
    id: RequestId,
    angle: u8,
}

impl<'a> Companion<'a> {
    /// Waits for the other nodes. It passes what a person should know to `tell`.
    pub async fn new(
        [conductor, agent, operator]: [&Bus; 3],
        tell: &'a dyn Fn(&str),
    ) -> Result<Self> {
        let (words, guard) = watch::channel((Err(Alarm::Stale), 0));
        let note = move |word: Clearance| {
            let verdict = verdict(&word);
            words.send_modify(|guarding: &mut Guarding| {
                let is_new = guarding.0.is_ok() && verdict.is_err_and(Alarm::is_a_hand);
                *guarding = (verdict, guarding.1 + u32::from(is_new));
            });
        };
        let run = fresh_sequence();
        let companion = Self {
            turns: conductor.publisher(topics::turn())?,
            looks: agent.publisher(topics::look(WHO))?,
            views: Inbox::of(agent, topics::view(WHO))?,
            moves: agent.publisher(topics::moves(WHO))?,
            moved: Inbox::of(agent, topics::moved(WHO))?,
            pleas: Inbox::of(operator, topics::help(Viewer::Arm))?,
            hands: operator.publisher(topics::hands())?,
            _guard: operator.watch(topics::clearance(), note)?,
            guard,
            tell,
            run,
            id: RequestId { sequence: run, ..RequestId::default() },
            angle: 0,
        };
        operator.wait_for(&NODES).await?;
        Ok(companion)
    }

    /// Ends game 0, once `board` has been seen. Unless vision needs no lesson, that must be empty.
    pub async fn begin(&mut self, board: &Board) -> Result<()> {
        self.lay_out(board).await?;
        self.id.game = 1;
        Ok(())
    }

    fn next_id(&mut self) -> RequestId {
        self.id.sequence += 1;
        self.id
    }

    /// Looks once the hands have gone. After a doubt, the next look is from another angle.
    pub async fn look(&mut self) -> Result<Look> {
        let mut guard = self.guard.clone();
        tokio::select! {
            clear = guard.wait_for(|(verdict, _)| verdict.is_ok()) => drop(clear?),
            () = complain(self.guard.clone(), self.tell) => {}
        }
        let visits = self.guard.borrow().1;
        let look = msg::Look { id: self.next_id(), angle: self.angle };
        let view = self.views.ask(&self.looks, &look, |v| (v.id == look.id).then_some(v)).await?;
        if self.guard.borrow().1 != visits {
            return Ok(Look::Hand);
        }
        let look = match Seen::in_view(&view) {
            Err(cause) if !can_be_mended(view.status) => bail!(cause),
            seen => Look::of(seen.map(|seen| seen.board())),
        };
        if !matches!(look, Look::Board(_)) {
            self.angle = (self.angle + 1) % Table::ANGLES;
        }
        Ok(look)
    }

    /// Has the arm make the table match `board`.
    pub async fn lay_out(&mut self, board: &Board) -> Result<()> {
        let (id, tell) = (self.next_id(), self.tell);
        let (phase, task, agent) = (Turn::PLAYING, Turn::SET_UP, viewer_code(WHO));
        self.turns.send(&Turn {
            run: self.run,
            id,
            phase,
            task,
            agent,
            side: msg::Board::EMPTY,
        })?;
        let request = Move { id, target: board_message(board) };
        let pass_on = async {
            let mut last = None;
            loop {
                let plea = self.pleas.next().await;
                if last.replace(plea.id) != Some(plea.id) {
                    tell(&plea.words);
                }
            }
        };
        let code = tokio::select! {
            code = self.moved.ask(&self.moves, &request, |m| (m.id == id).then_some(m.code)) => code?,
            () = complain(self.guard.clone(), tell) => ErrorCode::FAILURE,
            () = pass_on => ErrorCode::FAILURE,
        };
        ensure!(code == ErrorCode::SUCCESS, "the arm could not make its move (MoveIt code {code})");
        Ok(())
    }

    /// Has the simulator's hand make the board `board`, and waits until the guard has seen it come.
    pub async fn play_by_hand(&mut self, board: &Board) -> Result<()> {
        const PATIENCE: Duration = Duration::from_secs(60);
        drop(timeout(PATIENCE, self.guard.wait_for(|(verdict, _)| verdict.is_ok())).await);
        let visits = self.guard.borrow().1;
        self.hands.send(&board_message(board))?;
        drop(timeout(PATIENCE, self.guard.wait_for(|guarding| guarding.1 != visits)).await);
        Ok(())
    }
}

/// Tells of each alarm that lasts, for ever.
async fn complain(guard: watch::Receiver<Guarding>, tell: &dyn Fn(&str)) {
    let mut looks = 0;
    loop {
        sleep(GLANCE).await;
        let verdict = guard.borrow().0;
        looks = if verdict.is_ok() { 0 } else { looks + 1 };
        if let (Err(alarm), LASTING) = (verdict, looks) {
            tell(&format!("kibitz waits for the way to be clear: {alarm}."));
        }
    }
}
