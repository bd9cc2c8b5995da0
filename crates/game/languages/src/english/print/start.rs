//! The sentences about the board, the pieces and the start.

use kibitz_board::{Board, Player};
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{Kind, Lattice, Rules, Setting};

use super::super::diagram::{self, Labels};
use super::super::grammar::{call, name_of};
use super::super::read::{likely_facing, uses_facing};
use super::Writer;

pub fn sentences(rules: &Rules, writer: &Writer) -> Result<Vec<String>, String> {
    let (setting, expanded) = (&rules.setting, rules.expanded()?);
    let statements = setting.statements();
    let stated =
        |name| Vec::from_iter(statements.iter().filter(|term| name_of(term) == name).cloned());
    let (board, mut all) = (setting.initial.board, Vec::new());
    let say = |terms: Vec<Term>| {
        terms.iter().map(|term| writer.sentence(term, &["say"])).collect::<Result<Vec<_>, _>>()
    };

    let (mut sides, mut kinds) = (stated("side_name"), kinds(setting));
    if sides.len() == 2 && kinds.first().is_some_and(|first| name_of(first) == "in_capitals") {
        sides.push(kinds.remove(0));
    }
    all.extend(say(Vec::from_iter(Operator::Rules.join(sides)))?);
    let names_cells = setting.has_lines() || names_cells(rules);
    let is_staggered = matches!(setting.lattice, Lattice::Hexagons | Lattice::HexagonsLeaningLeft);
    let is_drawn = board != Board::empty(board.size()) || is_staggered || names_cells;
    let size = stated("board").remove(0);
    if is_drawn {
        let drawing =
            diagram::draw(setting, if names_cells { Labels::With } else { Labels::Without });
        all.push(format!(
            "The {} by {} board starts like this:\n\n{drawing}",
            size.args()[0],
            size.args()[1]
        ));
    } else {
        all.extend(say(vec![Operator::Rules.of([size, call("starts_empty", [])])])?);
    }
    if board.cells().count() < board.size().squares().count() && !diagram::shows_lines(setting) {
        all.push(writer.sentence(&call("nothing", []), &["holes"])?);
    }
    all.extend(say([kinds, stated("lattice")].concat())?);
    all.extend(lines(stated("drawn_line"), writer)?);
    all.extend(say(stated("curve"))?);
    all.extend(say([hands(stated("hand")), stated("notation")].concat())?);
    let has_facing = expanded.iter().any(|(_, term)| uses_facing(term))
        || setting.facing != likely_facing(&board);
    let starts = Operator::Starts.of([Some(setting.initial.to_move).into()]);
    all.extend(say(vec![if has_facing {
        Operator::Rules.of([starts, facing(setting)])
    } else {
        starts
    }])?);
    Ok(all)
}

/// Whether the sentences name cells, rows or columns, which the drawing must then label.
fn names_cells(rules: &Rules) -> bool {
    let own = rules.own_ideas();
    let terms = rules.rules.iter().chain(own.iter().map(|idea| &idea.body));
    terms.flat_map(Term::parts).any(|part| matches!(name_of(part), "squares" | "rows" | "columns"))
}

/// That of the side that goes first.
fn facing(setting: &Setting) -> Term {
    let first = setting.initial.to_move;
    let way = if first == Player::X { setting.facing } else { setting.facing.opposite() };
    call("faces", [Some(first).into(), Term::text(way.name())])
}

fn kinds(setting: &Setting) -> Vec<Term> {
    let [x, o]: [Term; 2] = Player::BOTH.map(|side| Some(side).into());
    let letter = |kind: &Kind, owner| {
        Term::text(&String::from_iter(kind.piece(owner).map(|piece| piece.letter())))
    };
    let is_in_both_cases = |kind: &Kind| match Player::BOTH.map(|side| kind.piece(Some(side))) {
        [Some(x), Some(o)] => {
            x.letter().is_ascii_uppercase() && o.letter() == x.letter().to_ascii_lowercase()
        }
        _ => false,
    };
    if setting.kinds == [Kind::plain()]
        && (setting.names == [None, None]
            || setting.initial.board == setting.initial.board.cleared())
    {
        return Vec::new();
    }
    if setting.kinds.iter().all(is_in_both_cases) {
        let listed = setting
            .kinds
            .iter()
            .map(|kind| call("lettered", [Term::text(&kind.name), letter(kind, Some(Player::X))]));
        return [call("in_capitals", [x, o])]
            .into_iter()
            .chain(Operator::Rules.join(listed))
            .collect();
    }
    let mut all = Vec::new();
    for kind in &setting.kinds {
        let name = Term::text(&kind.name);
        if kind.piece(None).is_some() {
            all.push(Operator::NeutralKind.of([name, letter(kind, None)]));
            continue;
        }
        let shown = kind.pieces.iter().map(|piece| {
            call("shown_as", [piece.owner().into(), name.clone(), letter(kind, piece.owner())])
        });
        all.extend(Operator::Rules.join(shown));
    }
    if setting.kinds.iter().all(|kind| kind.piece(None).is_some()) {
        all.push(call("no_plain_pieces", []));
    }
    all
}

/// Hands that both sides have alike take one sentence.
fn hands(statements: Vec<Term>) -> Vec<Term> {
    let (mut all, mut rest) = (Vec::new(), &statements[..]);
    while let [first, others @ ..] = rest {
        let is_pair = |next: &Term| {
            name_of(&first.args()[0]) == "x"
                && name_of(&next.args()[0]) == "o"
                && first.args()[1..] == next.args()[1..]
        };
        let pair = others.first().filter(|next| is_pair(next));
        all.extend(Operator::Rules.join([first].into_iter().chain(pair).cloned()));
        rest = &others[usize::from(pair.is_some())..];
    }
    all
}

fn lines(statements: Vec<Term>, writer: &Writer) -> Result<Vec<String>, String> {
    const IN_A_SENTENCE: usize = 8;
    let lists = statements
        .chunks(IN_A_SENTENCE)
        .filter_map(|some| Operator::Rules.join(some.iter().cloned()));
    lists.map(|list| writer.sentence(&list, &["say"])).collect()
}
