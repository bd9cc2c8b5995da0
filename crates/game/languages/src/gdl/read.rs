use kibitz_board::{Board, Player, Position, Size};
use kibitz_rules::form::{Facing, Predicate, Rules, Type};

use super::{DEEDS, Gdl, library, print};
use crate::plain::{self, Call, Dialect, PLAYER, Plain};
use crate::sexp::{self, Sexp};

/// The rules in a file that is as [`print`] would write it, but for its layout, its comments and the
/// order of its sentences. Any other needs a reasoner.
pub fn read(text: &str) -> Option<Rules> {
    let forms = Vec::from_iter(sexp::parse(text).ok()?.into_iter().map(|(form, _)| form));
    let facts = Vec::from_iter(forms.iter().map(Sexp::words));
    let count = |name| facts.iter().filter(|words| words.len() == 2 && words[0] == name).count();
    let size = Size::new(count("row"), count("column"))?;
    let has = |fact: String| facts.iter().any(|words| words.iter().copied().eq(fact.split(' ')));
    let side = |fact: String| Player::BOTH.into_iter().find(|side| has(format!("{fact} {side}")));
    let board =
        Board::from_fn(size, |square| side(format!("init cell {} {}", square.row, square.col)));
    let faces = |way: &(_, &str)| has(format!("heads x forward {}", way.1));
    let facing = Facing::ALL.into_iter().zip(["south", "north", "east", "west"]).find(faces);

    let (mut moves, mut endings) = (Vec::new(), Vec::new());
    for form in &forms {
        let Some(("<=", [head, body @ ..])) = form.as_call() else { continue };
        match head.as_call()? {
            ("may" | "may_choose", [player, action]) if *player == Gdl::variable(PLAYER) => {
                moves.push(move_of(action, body, size)?);
            }
            ("ends", [number, _]) => {
                let plain = Plain { conditions: conditions(body, size)?, deeds: Vec::new() };
                endings.push((number.as_word()?.parse::<u32>().ok()?, plain));
            }
            _ => {}
        }
    }
    endings.sort_by_key(|&(number, _)| number);
    let rules = Rules {
        initial: Position { board, to_move: side("init control".into())? },
        facing: facing.map(|(way, _)| way).unwrap_or_default(),
        moves: Plain::clauses(&moves),
        endings: Plain::clauses(&Vec::from_iter(endings.into_iter().map(|(_, plain)| plain))),
    };
    library(&rules, rules.endings.len()).accounts_for(&forms, &print(&rules).ok()?).then_some(rules)
}

fn move_of(action: &Sexp, body: &[Sexp], size: Size) -> Option<Plain> {
    let deed = |(name, args): (&str, &[Sexp])| {
        let (_, predicate) = DEEDS.iter().find(|(known, _)| *known == name)?;
        let player = (predicate.types()[0] == Type::Player).then(|| Gdl::variable(PLAYER));
        Gdl::call(predicate, &Vec::from_iter(player.into_iter().chain(args.iter().cloned())), size)
    };
    let mut deeds = match action.as_call()? {
        ("then", [action, fate, args @ ..]) => {
            vec![deed(action.as_call()?)?, deed((fate.as_word()?, args))?]
        }
        action => vec![deed(action)?],
    };
    // That the piece is the mover's goes without saying in the typed form.
    let lifts = matches!(deeds[0].predicate, Predicate::MovePiece | Predicate::JumpPiece);
    let mut conditions = conditions(body.get(usize::from(lifts)..)?, size)?;
    if let Some(forced) = conditions.pop_if(|last| last.predicate == Predicate::ForcedPass) {
        deeds[0] = forced;
    }
    Some(Plain { conditions, deeds })
}

/// Without the literals that are there only for GDL's sake.
fn conditions(body: &[Sexp], size: Size) -> Option<Vec<Call>> {
    let calls = body.iter().filter_map(Sexp::as_call);
    let calls = calls
        .filter(|(name, _)| !["role", "true", "result", "on_board", "distinct"].contains(name));
    calls.map(|(name, args)| Gdl::call(plain::predicate(name)?, args, size)).collect()
}
