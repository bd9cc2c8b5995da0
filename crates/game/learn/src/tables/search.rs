//! A beam search for the conjunction that holds of many wanted examples, and of few others.

use rustc_hash::FxHashSet;

use super::{Column, Literal, Table, count};
use crate::Bits;

/// Among the many long conjunctions some fit by chance, so each literal costs this much more than the last.
const LONGER: Bits = 2.5;

/// What to look for in a table.
pub(crate) struct Search<'a> {
    pub wanted: &'a [u64],
    pub unwanted: &'a [u64],
    /// The bits that are saved by a conjunction that holds of so many wanted and unwanted examples.
    pub worth: &'a dyn Fn(usize, usize) -> Bits,
    pub may_use: &'a dyn Fn(&Column) -> bool,
    pub longest: usize,
    /// How many conjunctions of each length are made longer.
    pub beam: usize,
}

#[derive(Debug, Clone)]
pub(crate) struct Conjunction {
    pub literals: Vec<Literal>,
    /// Every example that it holds of.
    pub words: Vec<u64>,
    /// Its worth, less the bits that state it.
    pub gain: Bits,
}

/// The words of a set that are not 0, each with its place.
type Sparse = Vec<(u32, u64)>;

/// A column, and whether it must hold.
type Signed = (usize, bool);

struct Node {
    literals: Vec<Signed>,
    bits: Bits,
    wanted: Sparse,
    unwanted: Sparse,
}

impl Table {
    /// The conjunction of the greatest gain that the search finds, if that is more than nothing.
    pub fn best(&self, search: &Search) -> Option<Conjunction> {
        let all = [search.wanted, search.unwanted].map(count);
        let prior = (all[0] as f64 / (all[0] + all[1]) as f64).log2();
        let usable =
            Vec::from_iter(self.columns.iter().enumerate().filter(|own| (search.may_use)(own.1)));
        let (wanted, unwanted) = (sparse(search.wanted), sparse(search.unwanted));
        let mut beam = vec![Node { literals: Vec::new(), bits: 0.0, wanted, unwanted }];
        let mut best = ((search.worth)(all[0], all[1]).max(0.0), Vec::new());
        for length in 1..=search.longest {
            // Each has its promise, its parent's place in the beam, its last literal, and its counts.
            let mut longer = Vec::new();
            for (parent, node) in beam.iter().enumerate() {
                let [wanted, unwanted] =
                    [&node.wanted, &node.unwanted].map(|own| ones(own, |_| !0));
                for &(index, column) in &usable {
                    let bits = node.bits + column.bits + LONGER * node.literals.len() as Bits;
                    if (search.worth)(wanted, 0) - bits <= best.0 {
                        break;
                    }
                    let is_worthy = |found| (search.worth)(found, 0) - bits > best.0;
                    let found = ones(&node.wanted, |place| column.words[place]);
                    let signs = [(true, found), (false, wanted - found)]
                        .map(|sign| Some(sign).filter(|sign| sign.1 > 0 && is_worthy(sign.1)));
                    if signs == [None, None] {
                        continue;
                    }
                    let others = ones(&node.unwanted, |place| column.words[place]);
                    for (holds, found) in signs.into_iter().flatten() {
                        let others = if holds { others } else { unwanted - others };
                        let gain = (search.worth)(found, others) - bits;
                        if gain > best.0 {
                            best = (gain, [&node.literals[..], &[(index, holds)]].concat());
                        }
                        if 0 < others && others < unwanted && length < search.longest {
                            // The information gain, as in FOIL.
                            let precision = (found as f64 / (found + others) as f64).log2();
                            let promise = found as f64 * (precision - prior) - bits / 2.0;
                            longer.push((promise, parent, (index, holds), [found, others]));
                        }
                    }
                }
            }
            longer.sort_by(|one, other| other.0.total_cmp(&one.0));
            let mut known = FxHashSet::default();
            longer.retain(|&(.., counts)| {
                (search.worth)(counts[0], 0) > best.0 && known.insert(counts)
            });
            let chosen = longer.iter().take(search.beam);
            beam = chosen.map(|&(_, parent, last, _)| self.extended(&beam[parent], last)).collect();
        }
        (best.0 > 0.0).then(|| self.conjunction(&best.1, best.0, search.wanted.len()))
    }

    fn extended(&self, node: &Node, (index, holds): Signed) -> Node {
        let (column, flip) = (&self.columns[index], u64::from(!holds).wrapping_neg());
        let narrowed = |set: &Sparse| {
            let words =
                set.iter().map(|&(at, word)| (at, word & (column.words[at as usize] ^ flip)));
            words.filter(|&(_, word)| word != 0).collect()
        };
        Node {
            literals: [&node.literals[..], &[(index, holds)]].concat(),
            bits: node.bits + column.bits + LONGER * node.literals.len() as Bits,
            wanted: narrowed(&node.wanted),
            unwanted: narrowed(&node.unwanted),
        }
    }

    fn conjunction(&self, signed: &[Signed], gain: Bits, length: usize) -> Conjunction {
        let (mut literals, mut words) = (Vec::new(), vec![!0; length]);
        for &(index, holds) in signed {
            let (column, flip) = (&self.columns[index], u64::from(!holds).wrapping_neg());
            words.iter_mut().zip(&column.words).for_each(|(own, word)| *own &= word ^ flip);
            literals.push(if holds { column.literal.clone() } else { column.literal.negated() });
        }
        Conjunction { literals, words, gain }
    }
}

fn sparse(words: &[u64]) -> Sparse {
    (0..).zip(words.iter().copied()).filter(|&(_, word)| word != 0).collect()
}

/// How many of a set's bits are also on in the words that `other` gives.
#[inline]
fn ones(set: &Sparse, other: impl Fn(usize) -> u64) -> usize {
    set.iter().map(|&(place, word)| (word & other(place as usize)).count_ones() as usize).sum()
}
