//! A question as a person sees it in a terminal, and answers it.

use kibitz_board::{Outcome, Player};
use kibitz_learn::{About, Question};
use kibitz_playing::diagram;
use kibitz_records::Reply;
use kibitz_rules::Setting;

/// The position, with the squares of its move in brackets, and the question. What the position does not
/// show can matter, so the squares of the turn before are named.
pub fn show(setting: &Setting, question: &Question) -> String {
    let [before, after] = question.turn();
    let picture = diagram(setting, &question.position.board, &before.differences(&after));
    let earlier =
        question.asked.boards.iter().nth_back(2).filter(|_| question.about == About::Move);
    let past = match earlier.map(|earlier| earlier.differences(&before)).as_deref() {
        _ if question.about == About::End && before == after => {
            "The last turn was a pass.\n".into()
        }
        None => String::new(),
        Some([]) => "The last turn was a pass.\n".into(),
        Some(squares) => {
            let names = Vec::from_iter(squares.iter().map(|&square| setting.square_name(square)));
            format!("The last turn changed {}.\n", names.join(", "))
        }
    };
    let mut text = question.text.clone();
    text.get_mut(..1)
        .filter(|_| !question.text.starts_with("x ") && !question.text.starts_with("o "))
        .into_iter()
        .for_each(str::make_ascii_uppercase);
    format!("{picture}\n\n{past}{text}")
}

/// What can be typed.
pub fn choices(question: &Question) -> &'static str {
    match question.about {
        About::Move => "Type yes, no or skip.",
        About::End => {
            "Type who has won: x, o, or d for a draw. Or type no, illegal if the last move is, or skip."
        }
    }
}

/// What `typed` says to `question`, if it is an answer.
pub fn typed_reply(question: &Question, typed: &str) -> Option<Reply> {
    match (question.about, typed.trim().trim_end_matches(['.', '!']).to_lowercase().as_str()) {
        (_, "skip" | "s") => Some(Reply::Declined),
        (About::Move, "yes" | "y") => Some(Reply::Allowed),
        (About::Move, "no" | "n") | (_, "illegal") => Some(Reply::Refused),
        (About::End, "no" | "n") => Some(Reply::GoesOn),
        (About::End, "x") => Some(Reply::Ends(Outcome::Win(Player::X))),
        (About::End, "o") => Some(Reply::Ends(Outcome::Win(Player::O))),
        (About::End, "d" | "draw") => Some(Reply::Ends(Outcome::Draw)),
        _ => None,
    }
}
