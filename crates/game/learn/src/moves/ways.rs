//! Sets of directions as bits, and the cheapest name for each.

use kibitz_board::Player;
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{Setting, Way};

use crate::Bits;
use crate::grammar::{price, term};

const LINKS: [&str; 14] = [
    "any_way",
    "straight",
    "diagonally",
    "forward",
    "diagonally_forward",
    "sideways",
    "backward",
    "diagonally_backward",
    "step(0, 1)",
    "step(0, -1)",
    "step(1, 1)",
    "step(1, -1)",
    "step(-1, 1)",
    "step(-1, -1)",
];
const LEAPS: [&str; 5] =
    ["l_shape(A, B)", "leaps(B, A)", "leaps(A, B)", "leaps(C, B)", "leaps(D, A)"];

/// The names of one leap's directions repeat its numbers, so a union of them says little more than one.
const REPEATED: f64 = 0.1;

/// Up to eight directions as x sees them. Those of o are the opposite ones.
#[derive(Debug)]
pub(crate) struct Compass {
    ways: Vec<Way>,
    /// The named sets of them.
    named: Vec<(Term, u8)>,
    /// For each set, its price and the names whose union it is, as bits.
    cheapest: Vec<(Bits, u16)>,
}

impl Compass {
    pub fn of_links(setting: &Setting) -> Self {
        Self::new(setting, LINKS.map(|name| term(name, [])).into(), 1.0)
    }

    /// So many cells one way, and so many across.
    pub fn of_leaps(setting: &Setting, long: i32, short: i32) -> Self {
        let numbers = [long, short, -long, -short].map(Term::from);
        Self::new(setting, LEAPS.map(|name| term(name, numbers.each_ref())).into(), REPEATED)
    }

    /// The first of `names` is for all the directions. Each other set costs what that does, and this `share`
    /// of the difference between their names.
    fn new(setting: &Setting, names: Vec<Term>, share: f64) -> Self {
        let ways = ways_of(setting, &names[0]);
        let mut compass =
            Self { ways, named: Vec::new(), cheapest: vec![(Bits::INFINITY, 0); 256] };
        compass.named = Vec::from_iter(
            names.into_iter().filter_map(|name| Some((name.clone(), compass.set(setting, &name)?))),
        );
        let union = price(&Operator::EitherWay.of([]));
        let prices = Vec::from_iter(compass.named.iter().map(|(name, _)| price(name) + union));
        compass.cheapest[0] = (-union, 0);
        for set in 0..256 {
            let (bits, names) = compass.cheapest[set];
            for (index, (&(_, own), price)) in compass.named.iter().zip(&prices).enumerate() {
                let larger = &mut compass.cheapest[set | usize::from(own)];
                if bits + price < larger.0 {
                    *larger = (bits + price, names | 1 << index);
                }
            }
        }
        let all = price(compass.all());
        compass.cheapest.iter_mut().for_each(|(bits, _)| *bits = all + share * (*bits - all));
        compass
    }

    pub fn all(&self) -> &Term {
        &self.named[0].0
    }

    /// The place of a direction in which `mover` goes.
    pub fn place(&self, way: Way, mover: Player) -> Option<usize> {
        let seen = if mover == Player::X { way } else { way.reversed() };
        self.ways.iter().position(|&own| own == seen)
    }

    /// `None` if `ways` has a direction that is not here.
    pub fn set(&self, setting: &Setting, ways: &Term) -> Option<u8> {
        let places = ways_of(setting, ways).into_iter().map(|way| self.place(way, Player::X));
        places.map(|place| Some(1 << place?)).sum()
    }

    pub fn price(&self, set: u8) -> Bits {
        self.cheapest[usize::from(set)].0
    }

    /// The sets that include `needed`, and are cheaper than every smaller one that does.
    pub fn around(&self, needed: u8) -> Vec<u8> {
        let mut all: Vec<u8> = Vec::new();
        for set in (needed..=u8::MAX).filter(|set| set & needed == needed) {
            let is_beaten =
                |other: &u8| other & set == *other && self.price(*other) <= self.price(set);
            if self.price(set).is_finite() && !all.iter().any(is_beaten) {
                all.push(set);
            }
        }
        all
    }

    pub fn name(&self, set: u8) -> Option<Term> {
        let names = self.cheapest[usize::from(set)].1;
        let used = self.named.iter().enumerate().filter(|(index, _)| names >> index & 1 == 1);
        Operator::EitherWay.join(used.map(|(_, (name, _))| name.clone()))
    }
}

fn ways_of(setting: &Setting, ways: &Term) -> Vec<Way> {
    ways.expand().and_then(|ways| setting.ways(&ways, Player::X, None)).unwrap_or_default()
}
