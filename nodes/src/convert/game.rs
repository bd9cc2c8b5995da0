//! Boards, sides, outcomes and views.

use anyhow::{Context, Result, bail, ensure};
use kibitz_board::{Board, Content, Outcome, Owner, Piece, Player, Size, Square};
use kibitz_bus::msg::{self, Label, View};
use kibitz_reader::{Belief, Reading};
use kibitz_records::Reply;
use kibitz_table::{BoardPose, Viewer};
use kibitz_vision::Scan;

/// A plain piece's number, which is also its side's.
pub fn piece_code(piece: Owner) -> u8 {
    match piece {
        None => msg::Board::EMPTY,
        Some(Player::X) => msg::Board::X,
        Some(Player::O) => msg::Board::O,
    }
}

/// The side with this number.
pub fn side(code: u8) -> Option<Player> {
    Player::BOTH.into_iter().find(|&player| piece_code(Some(player)) == code)
}

/// A viewer's number.
pub fn viewer_code(viewer: Viewer) -> u8 {
    match viewer {
        Viewer::Protagonist => msg::Turn::PROTAGONIST,
        Viewer::Antagonist => msg::Turn::ANTAGONIST,
        Viewer::Wannabe => msg::Turn::WANNABE,
        Viewer::Arm => msg::Shot::ARM,
    }
}

/// Whether a turn's numbers mean something, and it names a side if its task needs one.
pub fn is_sound(turn: &msg::Turn) -> bool {
    use msg::Turn;
    let needs_side = matches!(turn.task, Turn::WATCH | Turn::MOVE | Turn::JUDGE);
    turn.run < turn.id.sequence
        && turn.phase <= Turn::FINISHED
        && turn.task <= Turn::TRY
        && turn.agent <= Turn::WANNABE
        && (side(turn.side).is_some() || !needs_side)
}

/// The label of a board with this outcome.
pub fn label_code(outcome: Option<Outcome>) -> u8 {
    match outcome {
        None => Label::PLAY_ON,
        Some(Outcome::Win(Player::X)) => Label::X_WINS,
        Some(Outcome::Win(Player::O)) => Label::O_WINS,
        Some(Outcome::Draw) => Label::DRAW,
    }
}

/// The outcome that a label gives, if it gives one.
pub fn outcome(label: &Label) -> Option<Outcome> {
    Outcome::ALL.into_iter().find(|&outcome| label_code(Some(outcome)) == label.outcome)
}

/// What a label says of the turn that led to its board.
pub fn reply(label: &Label) -> Option<Reply> {
    match label.outcome {
        Label::PLAY_ON => Some(Reply::GoesOn),
        Label::ILLEGAL | Label::REFUSED => Some(Reply::Refused),
        _ => outcome(label).map(Reply::Ends),
    }
}

/// Whether `label` answered the turn before `turn`.
pub fn is_label_before(label: &Label, turn: &msg::Turn) -> bool {
    label.id.sequence.checked_add(1) == Some(turn.id.sequence)
}

/// The letters of pieces, in the order of their numbers.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789*@+=%&$!?^~";

/// The number of the owner's piece with the first of the [`LETTERS`].
fn first_kind_code(owner: Owner) -> u8 {
    match owner {
        Some(Player::X) => msg::Board::X_KINDS,
        Some(Player::O) => msg::Board::O_KINDS,
        None => msg::Board::NEUTRAL_KINDS,
    }
}

/// The number of what a square holds.
pub(super) fn content_code(content: Content) -> u8 {
    match content {
        Content::Hole => msg::Board::HOLE,
        Content::Empty => msg::Board::EMPTY,
        Content::Piece(piece) if content == piece.owner().into() => piece_code(piece.owner()),
        Content::Piece(piece) => {
            let place = LETTERS.chars().take_while(|&letter| letter != piece.letter()).count();
            first_kind_code(piece.owner()) + place as u8
        }
    }
}

/// What a square with this number holds.
pub(super) fn content(code: u8) -> Option<Content> {
    let owner = match code {
        msg::Board::EMPTY | msg::Board::X | msg::Board::O => return Some(side(code).into()),
        msg::Board::HOLE => return Some(Content::Hole),
        msg::Board::NEUTRAL_KINDS.. => None,
        msg::Board::O_KINDS.. => Some(Player::O),
        msg::Board::X_KINDS.. => Some(Player::X),
        _ => return None,
    };
    let letter = LETTERS.chars().nth((code - first_kind_code(owner)).into())?;
    let content = Content::Piece(Piece::new(owner, letter)?);
    // A plain piece has only its short number.
    (content_code(content) == code).then_some(content)
}

/// `board` as a message.
pub fn board_message(board: &Board) -> msg::Board {
    let size = board.size();
    let squares = size.squares().map(|square| content_code(board.content(square))).collect();
    msg::Board { rows: size.rows(), cols: size.cols(), squares }
}

/// The board in a message, if it holds one.
pub fn board(message: &msg::Board) -> Option<Board> {
    let size = Size::new(message.rows.into(), message.cols.into())?;
    if message.squares.len() != size.area() {
        return None;
    }
    let mut board = Board::empty(size);
    for (square, &code) in size.squares().zip(&message.squares) {
        board.set(square, content(code)?);
    }
    Some(board)
}

/// A view of `scan`, still without its stamp and id.
pub fn view_message(Scan { reading, likeliest, survey, .. }: &Scan) -> View {
    let contents = (!likeliest.is_plain()).then(|| board_message(likeliest).squares);
    let contents = contents.into_iter().flatten().map(f64::from);
    View {
        status: View::OK,
        rows: reading.size.rows(),
        cols: reading.size.cols(),
        beliefs: reading.beliefs.iter().flat_map(|belief| belief.0).chain(contents).collect(),
        board_pose: pose_numbers(&survey.board_pose),
        ..View::default()
    }
}

/// The status that stands for `error`.
pub fn view_status(error: &kibitz_vision::Error) -> u8 {
    match error {
        kibitz_vision::Error::NoMarks => View::NO_MARKS,
        kibitz_vision::Error::NoGrid => View::NO_GRID,
        kibitz_vision::Error::Indistinct => View::INDISTINCT,
        kibitz_vision::Error::NoBoard => View::NO_BOARD,
        kibitz_vision::Error::OpenCv(_) | kibitz_vision::Error::Setup(_) => View::BAD_PICTURE,
    }
}

/// Whether a person at the table can mend what a view with this status has met.
pub fn can_be_mended(status: u8) -> bool {
    matches!(status, View::OK | View::NO_MARKS | View::NO_GRID | View::NO_BOARD | View::INDISTINCT)
}

/// Fails with the words for a view's status, unless that is OK.
pub fn check_status(status: u8) -> Result<()> {
    match status {
        View::OK => Ok(()),
        View::NO_BOARD => bail!(kibitz_vision::Error::NoBoard),
        View::NO_MARKS => bail!(kibitz_vision::Error::NoMarks),
        View::NO_GRID => bail!(kibitz_vision::Error::NoGrid),
        View::INDISTINCT => bail!(kibitz_vision::Error::Indistinct),
        View::NOT_CALIBRATED => bail!("this viewpoint has not been calibrated"),
        View::NO_INTRINSICS => bail!("the camera_info has no focal length: calibrate the camera"),
        _ => bail!("the picture cannot be read"),
    }
}

/// What a view says of the board.
#[derive(Debug, Clone)]
pub struct Seen {
    /// How probable each colour is on each square.
    pub reading: Reading,
    /// The most probable board, with its kinds and holes.
    pub likeliest: Board,
}

impl Seen {
    /// What `view` says, or why it says nothing.
    pub fn in_view(view: &View) -> Result<Self> {
        check_status(view.status)?;
        let size =
            Size::new(view.rows.into(), view.cols.into()).context("the view has no board")?;
        let (colours, contents) =
            view.beliefs.split_at_checked(3 * size.area()).context("the view lacks beliefs")?;
        let are_numbers = colours.iter().all(|belief| (0.0..=1.0).contains(belief))
            && contents.iter().all(|&code| f64::from(code as u8) == code)
            && view.board_pose.iter().all(|value| value.is_finite());
        ensure!(are_numbers, "the view's numbers are out of range");
        let beliefs = colours.as_chunks().0.iter().copied().map(Belief).collect();
        let reading = Reading { size, beliefs };
        let squares = contents.iter().map(|&code| code as u8).collect();
        let likeliest = match contents {
            [] => Some(reading.most_probable()),
            _ => board(&msg::Board { rows: view.rows, cols: view.cols, squares }),
        };
        Ok(Self { reading, likeliest: likeliest.context("the view's contents are no board")? })
    }

    /// The board, or else every square that is in doubt.
    pub fn board(&self) -> Result<Board, Vec<Square>> {
        self.reading.board().map(|_| self.likeliest)
    }
}

/// The board that a view is sure of, or why it is not.
pub fn seen_board(view: &View) -> Result<Board> {
    Seen::in_view(view)?.board().or_else(|squares| {
        bail!("in doubt: {}", Vec::from_iter(squares.iter().map(ToString::to_string)).join(", "))
    })
}

/// The board's pose that a view or a survey gives.
pub fn board_pose([x, y, turn]: [f64; 3]) -> BoardPose {
    BoardPose::new([x, y].into(), turn)
}

/// The numbers for that pose.
pub fn pose_numbers(pose: &BoardPose) -> [f64; 3] {
    [pose.translation.x, pose.translation.y, pose.rotation.angle()]
}
