//! The main line of each game in a file, with no rules to say what a move does.

use kibitz_board::{Owner, Player, Size, Square};
use sgf_parse::go::{self, Move, Point, Prop};
use sgf_parse::{Color, GameTree, SgfNode, SgfProp};

use super::{Header, Kind};

/// The parser goes one call deeper for each node. This is far more than any game has.
const MAX_NODES: usize = 3000;
/// Some of the other games that SGF has numbers for.
const OTHER_GAMES: [(i64, &str); 8] = [
    (3, "chess"),
    (5, "nine men's morris"),
    (6, "backgammon"),
    (7, "xiangqi"),
    (8, "shogi"),
    (9, "Lines of Action"),
    (11, "Hex"),
    (18, "Amazons"),
];

/// One game, without its variations.
#[derive(Debug, Clone, PartialEq)]
pub struct MainLine {
    /// Which game it is of.
    pub kind: Kind,
    /// Its board.
    pub size: Size,
    /// Who begins, unless the first move says otherwise.
    pub to_move: Player,
    /// The players and the result.
    pub header: Header,
    /// Those that change the board or pass.
    pub nodes: Vec<Node>,
    /// Whether the first of them is the root's set-up.
    pub has_set_up: bool,
    /// Why the nodes end before the record does.
    pub fault: Option<String>,
}

/// What one node does.
#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    /// A stone or a pass, with its comment.
    Move(Player, Option<Square>, String),
    /// Stones that are added and taken away, with the comment.
    Edit(Vec<(Square, Owner)>, String),
}

/// Each game in `text`, or why it cannot be read; with the line on which it begins.
pub fn main_lines(text: &str) -> impl Iterator<Item = (usize, Result<MainLine, String>)> {
    trees(text).into_iter().map(|Tree { line, text, nodes, is_whole }| {
        let read = || {
            if nodes > MAX_NODES {
                return Err(format!("it is too long: the limit is {MAX_NODES} nodes"));
            }
            let tree =
                sgf_parse::parse(&format!("({text})")).map_err(|error| error.to_string())?.pop();
            let mut main_line = main_line(tree.ok_or("it is empty")?)?;
            main_line.fault =
                main_line.fault.or((!is_whole).then(|| "the record breaks off".into()));
            Ok(main_line)
        };
        (line, read())
    })
}

#[derive(Default)]
struct Tree {
    line: usize,
    /// The nodes of its main line.
    text: String,
    nodes: usize,
    is_whole: bool,
}

/// The parser takes a file whole or not at all, so each game is cut out for it. A main line is all that
/// comes before the first closing bracket.
fn trees(text: &str) -> Vec<Tree> {
    let (mut all, mut line, mut depth) = (Vec::<Tree>::new(), 1, 0usize);
    // `settled` is the length of the last tree's text, up to the end of its last whole value.
    let (mut is_in_value, mut is_escaped, mut settled) = (false, false, 0);
    for (at, c) in text.char_indices() {
        line += usize::from(c == '\n');
        let node = (c == '(').then(|| text[at + 1..].trim_start().strip_prefix(';')).flatten();
        // A game that breaks off must not swallow the next, whose root begins a line.
        let is_root = node.is_some_and(|node| {
            let is_named =
                ["FF[", "GM[", "SZ["].iter().any(|own| node.trim_start().starts_with(own));
            depth == 0 || is_named && text[..at].ends_with(['\n', '\r'])
        });
        if is_root {
            all.last_mut()
                .into_iter()
                .filter(|own| !own.is_whole)
                .for_each(|own| own.text.truncate(settled));
            all.push(Tree { line, ..Tree::default() });
            (depth, is_in_value, is_escaped, settled) = (1, false, false, 0);
            continue;
        }
        let Some(tree) = all.last_mut().filter(|_| depth > 0) else { continue };
        match c {
            '(' if !is_in_value => depth += 1,
            ')' if !is_in_value => (depth, tree.is_whole) = (depth - 1, true),
            _ => {
                tree.text.extend((!tree.is_whole).then_some(c));
                tree.nodes += usize::from(c == ';' && !is_in_value && !tree.is_whole);
                let ends_value = is_in_value && c == ']' && !is_escaped;
                is_escaped = is_in_value && c == '\\' && !is_escaped;
                is_in_value = is_in_value && !ends_value || c == '[';
                settled = if ends_value { tree.text.len() } else { settled };
            }
        }
    }
    all.last_mut()
        .into_iter()
        .filter(|own| !own.is_whole)
        .for_each(|own| own.text.truncate(settled));
    all
}

fn main_line(tree: GameTree) -> Result<MainLine, String> {
    let (kind, root) = with_points(tree)?;
    let (mut header, mut to_move) = (Header::default(), Player::X);
    let side = match kind {
        Kind::Othello => 8,
        Kind::Gomoku => 15,
        _ => 19,
    };
    let mut size = Size::new(side, side);
    for property in root.properties() {
        match property {
            Prop::SZ((cols, rows)) => size = Size::new(usize::from(*rows), usize::from(*cols)),
            Prop::Invalid(name, _) if name == "SZ" => size = None,
            Prop::PL(Color::White) => to_move = Player::O,
            Prop::PB(name) => header.black = Some(name.text.clone()),
            Prop::PW(name) => header.white = Some(name.text.clone()),
            Prop::KM(komi) => header.komi = Some(*komi),
            Prop::RE(result) => header.result = Some(result.text.clone()),
            _ => {}
        }
    }
    let size = size.ok_or(format!("its board must be from 1×1 to {0}×{0}", Size::MAX_SIDE))?;
    let has_set_up = !edits(size, &root)?.is_empty();
    let mut line =
        MainLine { kind, size, to_move, header, nodes: Vec::new(), has_set_up, fault: None };
    line.fault = root.main_variation().try_for_each(|node| line.add(node)).err();
    Ok(line)
}

impl MainLine {
    fn add(&mut self, node: &SgfNode<Prop>) -> Result<(), String> {
        let edits = edits(self.size, node)?;
        let comment = match node.get_property("C") {
            Some(Prop::C(comment)) => comment.text.clone(),
            _ => String::new(),
        };
        self.nodes.extend((!edits.is_empty()).then(|| Node::Edit(edits, comment.clone())));
        for property in node.properties() {
            let (player, chosen) = match property {
                Prop::B(chosen) => (Player::X, chosen),
                Prop::W(chosen) => (Player::O, chosen),
                Prop::Invalid(name, values) if ["B", "W", "AB", "AW", "AE"].contains(&&**name) => {
                    return Err(format!("{name}[{:.20}] names no point", values.join("][")));
                }
                _ => continue,
            };
            let square = match *chosen {
                Move::Pass => None,
                // Older programs write a pass so.
                Move::Move(Point { x: 19, y: 19 }) if self.size.rows() < 20 => None,
                Move::Move(point) => Some(square(self.size, point)?),
            };
            self.nodes.push(Node::Move(player, square, comment.clone()));
        }
        Ok(())
    }
}

/// The parser reads points only in a game of Go, and a record that names no game is one.
fn with_points(tree: GameTree) -> Result<(Kind, SgfNode<Prop>), String> {
    let mut root = match tree {
        GameTree::GoGame(root) => return Ok((Kind::Go, root)),
        GameTree::Unknown(root) => root,
    };
    let kind = match root.get_property("GM") {
        Some(sgf_parse::unknown_game::Prop::GM(2)) => Kind::Othello,
        Some(sgf_parse::unknown_game::Prop::GM(4)) => Kind::Gomoku,
        Some(sgf_parse::unknown_game::Prop::GM(number @ 1..)) => {
            let name = OTHER_GAMES.iter().find(|own| own.0 == *number);
            let name = name.map_or(format!("GM[{number}]"), |own| own.1.into());
            return Err(format!(
                "it is of {name}, and in SGF kibitz reads only Go, Othello and five in a row"
            ));
        }
        _ => Kind::Other,
    };
    root.properties.retain(|property| property.identifier() != "GM");
    let root = go::parse(&root.serialize()).map_err(|error| error.to_string())?.pop();
    Ok((kind, root.ok_or("it is empty")?))
}

fn square(size: Size, Point { x, y }: Point) -> Result<Square, String> {
    let beyond = || {
        format!(
            "a stone in column {} and row {} is off the board",
            u16::from(x) + 1,
            u16::from(y) + 1
        )
    };
    size.shift(Square { row: y, col: x }, (0, 0)).ok_or_else(beyond)
}

fn edits(size: Size, node: &SgfNode<Prop>) -> Result<Vec<(Square, Owner)>, String> {
    let mut all = Vec::new();
    for property in node.properties() {
        let (points, piece) = match property {
            Prop::AB(points) => (points, Some(Player::X)),
            Prop::AW(points) => (points, Some(Player::O)),
            Prop::AE(points) => (points, None),
            _ => continue,
        };
        for &point in points {
            all.push((square(size, point)?, piece));
        }
    }
    all.sort_unstable();
    Ok(all)
}
