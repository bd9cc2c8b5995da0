//! Questions in English.

use kibitz_board::{Board, Content, Game as _, Outcome, Position, Square};
use kibitz_languages::english;
use kibitz_records::{Answer, Asked, Reply};
use kibitz_rules::Setting;
use kibitz_rules::language::{Operator, Term};

use super::{Inquiry, contradicts, last_state};
use crate::change::{Change, Core};
use crate::grammar::plainer;
use crate::moves::{Suspicion, forbidden};
use crate::{About, Question};

/// More squares than this are counted, and not named.
const MOST_NAMED: usize = 4;

/// `words` are those of a question about the end, or what follows one about a move.
pub(super) fn question(
    setting: &Setting,
    asked: Asked,
    about: About,
    known: usize,
    words: &str,
) -> Question {
    let turn = asked.boards.len() - 1 - usize::from(about == About::Move);
    let position = Position { board: asked.boards[turn], to_move: asked.first.after(turn) };
    let text = match about {
        About::End => words.into(),
        About::Move => {
            let (deed, more) = deed(setting, &position, &asked.boards[turn + 1]);
            format!("may {} {deed} here{more}?{words}", setting.side_name(position.to_move))
        }
    };
    Question { asked, about, position, text, known, is_trial: false }
}

/// A turn in a few words: what the player does, and then what else changes.
fn deed(
    setting: &Setting,
    &Position { board, to_move }: &Position,
    next: &Board,
) -> (String, String) {
    let (change, name) = (Change::between(&board, next), |square| setting.square_name(square));
    let kind = |at: Square| {
        let kind = next.content(at).piece().and_then(|piece| setting.kind_of(piece));
        format!("a {}", kind.filter(|_| setting.kinds.len() > 1).map_or("piece", |own| &own.name))
    };
    let mut rest = board.differences(next);
    // Of two pieces that move, as in castling, the rarer one leads.
    let commonness = |core: &Core| match *core {
        Core::Travel { piece, .. } => board.count_like(piece),
        _ => 0,
    };
    let mut becoming = String::new();
    let (core, ends) = match change
        .cores(to_move, &board)
        .into_iter()
        .min_by_key(commonness)
        .unwrap_or(Core::Pass)
    {
        Core::Travel { piece, from, to } => {
            if next.content(to).piece() != Some(piece) {
                becoming = format!(", and become {}", kind(to));
            }
            let verb = if board.content(to) == Content::Empty { "go" } else { "capture" };
            (format!("{verb} from {} to {}", name(from), name(to)), vec![from, to])
        }
        Core::Put { on, .. } => (format!("put {} on {}", kind(on), name(on)), vec![on]),
        Core::Remove(_) => (format!("take the piece off {}", name(rest[0])), vec![rest[0]]),
        Core::Pass => ("pass".into(), Vec::new()),
    };
    rest.retain(|square| !ends.contains(square));
    let list = |squares: &[Square]| match squares.len() {
        ..=MOST_NAMED => Vec::from_iter(squares.iter().map(|&at| name(at))).join(" and "),
        count => format!("{count} squares"),
    };
    let (cleared, filled): (Vec<_>, Vec<_>) =
        rest.into_iter().partition(|&at| next.content(at) == Content::Empty);
    let more = match (&cleared[..], &filled[..]) {
        ([], []) => String::new(),
        (&[from], &[to]) if board.content(from) == next.content(to) => {
            format!(", and also from {} to {}", name(from), name(to))
        }
        (_, []) => format!(", and capture on {}", list(&cleared)),
        ([], &[on]) if board.content(on) == Content::Empty => {
            format!(", and put {} on {}", kind(on), name(on))
        }
        _ => format!(", and change {}", list(&[cleared, filled].concat())),
    };
    (core, more + &becoming)
}

/// About the last board of `asked`. `ending` is a fact that holds there, and that may end the game.
pub(super) fn about_end(inquiry: &Inquiry, asked: &Asked, ending: Option<&Term>) -> String {
    let (game, setting) = (&inquiry.game, &inquiry.rules.setting);
    let state = last_state(game, asked.first, &asked.boards);
    let guess = match (game.outcome(&state), ending) {
        _ if game.count_moves(&state) == 0 => {
            let stuck = setting.side_name(game.to_move(&state));
            return format!("{stuck} cannot move here: is the game over?");
        }
        (Some(Outcome::Win(winner)), _) => {
            format!("? So far it seems that {} has won.", setting.side_name(winner))
        }
        (Some(Outcome::Draw), _) => "? So far it seems to be a draw.".into(),
        // What no game has shown may just as well be forbidden, as a suicide is in Go.
        (None, Some(fact)) => {
            let Asked { first: to_move, boards } = asked.last_turn();
            let (deed, more) = deed(setting, &Position { board: boards[0], to_move }, &boards[1]);
            let rule = perhaps(setting, &Operator::Win.of([plainer(fact)]));
            format!(", or was {} not allowed to {deed}{more}?{rule}", setting.side_name(to_move))
        }
        (None, None) => "?".into(),
    };
    format!("is the game over here{guess}")
}

fn perhaps(setting: &Setting, rule: &Term) -> String {
    format!(" Perhaps: {}", english::sentence(rule, setting).unwrap_or_else(|_| rule.to_string()))
}

/// One for each sort of move that the rules still allow, and that was hardly played.
pub(super) fn about_suspicions(inquiry: &Inquiry) -> impl Iterator<Item = Question> {
    let setting = &inquiry.rules.setting;
    inquiry.theory.suspicions.iter().filter_map(move |suspicion| {
        let Suspicion { history, next, literals, played, expected } = suspicion;
        let asked =
            Asked { first: history.first, boards: [&history.boards[..], &[*next]].concat() };
        let allowed = Answer { asked, reply: Reply::Allowed };
        let rule = perhaps(setting, &Operator::Forbid.of([plainer(&forbidden(literals))]));
        let words =
            format!(" Such moves were played {played} times, where chance gives {expected}.{rule}");
        (!contradicts(&inquiry.game, setting, &allowed)).then(|| {
            question(setting, allowed.asked, About::Move, history.boards.len() - 1, &words)
        })
    })
}
