use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

#[derive(Clone)]
enum Heard {
    Turn(Turn),
    Board(RequestId, Board),
    Label(Label),
}

/// What the nodes of a run send, and what the person is to be told of it.
#[derive(Default)]
struct Run {
    id: RequestId,
    phase: u8,
    sent: Vec<Heard>,
    told: Vec<Remark>,
}

impl Run {
    /// A training game that x wins, one cut off at the ply limit, then the wannabe's: one that ends
    /// with an illegal move, and one that o wins.
    fn new() -> Self {
        let mut run = Self::default();
        run.begin(Turn::CALIBRATING, Turn::CALIBRATE);
        run.sent.push(Heard::Board(run.id, "...".parse().unwrap()));
        run.game(Turn::TRAINING, Turn::CLOSE, Some(Label::X_WINS));
        run.game(Turn::TRAINING, Turn::ABANDON, None);
        run.begin(Turn::LEARNING, Turn::LEARN);
        run.game(Turn::PLAYING, Turn::ABANDON, Some(Label::ILLEGAL));
        run.game(Turn::PLAYING, Turn::CLOSE, Some(Label::O_WINS));
        run.begin(Turn::FINISHED, Turn::REST);
        run
    }

    fn ask(&mut self, task: u8) -> Turn {
        self.id.sequence += 1;
        let turn = Turn { id: self.id, phase: self.phase, task, ..Turn::default() };
        self.sent.push(Heard::Turn(turn.clone()));
        turn
    }

    fn begin(&mut self, phase: u8, task: u8) {
        let is_new = std::mem::replace(&mut self.phase, phase) != phase || self.told.is_empty();
        let turn = self.ask(task);
        self.told.extend(is_new.then_some(Remark::Phase(turn)));
    }

    fn game(&mut self, phase: u8, closing: u8, outcome: Option<u8>) {
        (self.id.game, self.id.turn) = (self.id.game + 1, 0);
        self.begin(phase, Turn::SET_UP);
        let boards = ["...", "x..", "xo."].map(|board| board.parse().unwrap());
        for (turn, board) in (0..).zip(boards) {
            self.id.turn = turn;
            self.ask(if phase == Turn::TRAINING { Turn::WATCH } else { Turn::JUDGE });
            self.sent.push(Heard::Board(self.id, board));
            self.told.push(Remark::Board(moment(self.id), board));
            if phase == Turn::PLAYING && turn < 2 {
                self.sent.push(Heard::Label(Label { id: self.id, outcome: Label::PLAY_ON }));
            }
            if phase == Turn::TRAINING || turn < 2 {
                self.ask(Turn::MOVE);
            }
        }
        let label = outcome.map(|outcome| Label { id: self.id, outcome });
        self.sent.extend(label.clone().map(Heard::Label));
        self.id.turn += u32::from(label.is_none());
        let turn = self.ask(closing);
        self.told.push(Remark::Closed(turn, outcome.map(|_| boards[2]), label));
    }
}

fn tell(commentary: &mut Commentary, heard: &[Heard], now: Instant) -> Vec<Remark> {
    let mut told = Vec::new();
    for message in heard.iter().cloned() {
        match message {
            Heard::Turn(turn) => drop(commentary.turn(turn, now)),
            Heard::Board(id, board) => commentary.board(id, board),
            Heard::Label(label) => commentary.label(label),
        }
        told.extend(std::iter::from_fn(|| commentary.next(now)));
    }
    told
}

#[test]
fn boards_and_labels_in_any_order_and_any_repeats_give_the_same_remarks() {
    let (run, now) = (Run::new(), Instant::now());
    for seed in 0..1000 {
        let (mut dice, mut timed) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
        let spread = dice.random_range(0..50);
        for (sent, message) in (0..).zip(&run.sent) {
            let shift = dice.random_range(-spread..=spread);
            let time = if matches!(message, Heard::Turn(_)) { sent } else { sent + shift };
            timed.push((time, message));
            timed.extend(dice.random_bool(0.3).then(|| (time + dice.random_range(1..50), message)));
        }
        timed.sort_by_key(|&(time, _)| time);
        let heard = Vec::from_iter(timed.into_iter().map(|(_, message)| message.clone()));
        assert_eq!(tell(&mut Commentary::default(), &heard, now), run.told, "seed {seed}");
    }
}

#[test]
fn a_lost_board_or_label_is_waited_for_and_then_left_out() {
    let (run, now) = (Run::new(), Instant::now());
    let is_kept = |message: &Heard| match message {
        Heard::Board(id, _) | Heard::Label(Label { id, .. }) => moment(*id) != (4, 2),
        Heard::Turn(_) => true,
    };
    let heard = Vec::from_iter(run.sent.iter().filter(|message| is_kept(message)).cloned());
    let [before @ .., _, Remark::Closed(closing, ..), finish] = &run.told[..] else { panic!() };

    let mut commentary = Commentary::default();
    assert_eq!(tell(&mut commentary, &heard, now), before);
    let deadline = commentary.deadline().unwrap();
    let rest = Vec::from_iter(std::iter::from_fn(|| commentary.next(deadline)));
    assert_eq!(rest, [Remark::Closed(closing.clone(), None, None), finish.clone()]);
    assert_eq!(commentary.deadline(), None);
}

#[test]
fn a_new_run_is_told_from_its_start() {
    let (run, now, mut commentary) = (Run::new(), Instant::now(), Commentary::default());
    assert!(commentary.turn(Turn { run: 7, ..Turn::default() }, now));
    let id = RequestId { game: 9, turn: 0, sequence: 99 };
    assert!(commentary.turn(Turn { run: 7, id, ..Turn::default() }, now));
    tell(&mut commentary, &[Heard::Board(id, "xxx".parse().unwrap())], now);
    assert_eq!(tell(&mut commentary, &run.sent, now), run.told);
}
