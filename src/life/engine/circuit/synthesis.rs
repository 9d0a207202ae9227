//! Logic synthesis: turns a rule's table into a small circuit, in the form of a decision list.
//!
//! A decision list reads "if term 1 then alive, else if term 2 then dead, else ...". Each term is a short
//! chain of gates, and the undecided squares for which it is true all have the same *fate*, or next state.
//! Squares that are already decided are don't-cares, so later terms get simpler. The list is built greedily:
//! a beam search finds the term with the greatest information gain per gate.

use std::array;

use fearless_simd::{Level, dispatch};

use super::netlist::{ALIVE, Gate, Literal, Logic, Netlist, Signal, Squares};
use crate::life::rule::Table;

/// The width of the beam, for each fate. An estimate, which trades the time to compile against gates.
const BEAM: usize = 8;
/// A term has more literals than this only if no shorter one decides anything. An estimate.
const MAX_TERM: usize = 4;
/// The cost of a gate of the starting netlist that is not yet in use. An estimate, low because later terms
/// may share it.
const FEATURE_COST: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
enum Link {
    And,
    Xor,
}

#[derive(Clone)]
struct Term {
    chain: Vec<(Link, Literal)>,
    /// The undecided squares for which the term is true.
    squares: Squares,
    cost: f32,
}

/// A literal that could extend a term.
struct Choice {
    literal: Literal,
    /// The undecided squares for which the literal is true.
    squares: Squares,
    cost: f32,
}

/// Returns gates that compute `table`, or `None` if it would take more than about `max_gates`.
pub(super) fn synthesize(mut netlist: Netlist, table: Table, max_gates: usize) -> Option<Logic> {
    let (alive, mut undecided) = (table.words(), [u64::MAX; 8]);
    let (mut list, mut used) = (Vec::new(), Vec::new());
    while !fates(&undecided, &alive).contains(&0) {
        let choices = choices(&netlist, &undecided, &mut used);
        let term = dispatch!(Level::new(), _simd => best_term(&choices, &undecided, &alive));
        let is_set = term.chain.iter().fold(ALIVE.into(), |so_far, &(link, literal)| match link {
            Link::And => netlist.and(so_far, literal),
            Link::Xor => netlist.xor(so_far, literal),
        });
        list.push((is_set, fates(&term.squares, &alive)[0] == 0));
        undecided = joined(&undecided, Link::Xor, &term.squares);
        netlist.list_gates(is_set.value, &mut used);
        if used.len() + list.len() > max_gates {
            return None;
        }
    }
    let rest = Literal { value: ALIVE, is_inverted: fates(&undecided, &alive)[1] == 0 };
    let answer = list.into_iter().rfold(rest, |rest, (is_set, lives)| {
        if lives { netlist.or(is_set, rest) } else { netlist.and(!is_set, rest) }
    });
    Some(netlist.logic_for(answer))
}

fn choices(netlist: &Netlist, undecided: &Squares, used: &mut Vec<(Signal, Gate)>) -> Vec<Choice> {
    let choice = |literal: Literal| {
        let before = used.len();
        netlist.list_gates(literal.value, used);
        let cost = 1.0 + FEATURE_COST * used.drain(before..).len() as f32;
        Choice { literal, squares: joined(undecided, Link::And, &netlist.squares(literal)), cost }
    };
    netlist.literals().map(choice).collect()
}

/// Returns the best next term. There is always one, since a term of the nine cells singles out any square.
#[expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]
#[inline(always)]
fn best_term(choices: &[Choice], undecided: &Squares, alive: &Squares) -> Term {
    let logarithms: [f32; 513] = array::from_fn(|count| (count.max(1) as f32).log2());
    // `surprise` is the information in one square's fate, in bits, and `entropy` is the total for all the
    // squares.
    let surprise =
        |counts: [usize; 2], fate: usize| logarithms[counts[0] + counts[1]] - logarithms[counts[fate]];
    let entropy =
        |counts: [usize; 2]| (0..2).map(|fate| counts[fate] as f32 * surprise(counts, fate)).sum::<f32>();
    let extended = |term: &Term, link, choice: &Choice| Term {
        chain: [&term.chain[..], &[(link, choice.literal)]].concat(),
        squares: joined(&term.squares, link, &choice.squares),
        cost: term.cost + choice.cost,
    };
    let all = fates(undecided, alive);
    let (mut beam, mut best) = (vec![Term { chain: Vec::new(), squares: *undecided, cost: 1.0 }], None);
    loop {
        let length = beam.first().map_or(MAX_TERM, |term| term.chain.len());
        if let Some((_, term)) = best.take_if(|_| length >= MAX_TERM) {
            return term;
        }
        let links = if (1..MAX_TERM).contains(&length) { &[Link::And, Link::Xor][..] } else { &[Link::And] };
        let mut promising = [Vec::new(), Vec::new()];
        for term in &beam {
            let before = fates(&term.squares, alive);
            for choice in choices {
                for &link in links {
                    let counts = fates(&joined(&term.squares, link, &choice.squares), alive);
                    let cost = term.cost + choice.cost;
                    if counts == before || counts == [0; 2] {
                    } else if counts.contains(&0) {
                        let worth = (entropy(all) - entropy([all[0] - counts[0], all[1] - counts[1]])) / cost;
                        if best.as_ref().is_none_or(|&(best_worth, _)| worth > best_worth) {
                            best = Some((worth, extended(term, link, choice)));
                        }
                    } else {
                        for fate in 0..2 {
                            let gain = counts[fate] as f32 * (surprise(all, fate) - surprise(counts, fate));
                            // Assume that it will take two more gates to finish the term.
                            promising[fate].push((gain / (cost + 2.0), term, link, choice));
                        }
                    }
                }
            }
        }
        let mut next: Vec<Term> = Vec::new();
        for mut terms in promising {
            // Many are the same term in another order, so keep spares for after duplicates are dropped.
            if terms.len() > 4 * BEAM {
                terms.select_nth_unstable_by(4 * BEAM, |a, b| b.0.total_cmp(&a.0));
                terms.truncate(4 * BEAM);
            }
            terms.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
            let full = next.len() + BEAM;
            for term in terms.into_iter().map(|(_, term, link, choice)| extended(term, link, choice)) {
                if next.len() < full && next.iter().all(|other| other.squares != term.squares) {
                    next.push(term);
                }
            }
        }
        beam = next;
    }
}

#[inline]
fn joined(a: &Squares, link: Link, b: &Squares) -> Squares {
    array::from_fn(|word| if link == Link::And { a[word] & b[word] } else { a[word] ^ b[word] })
}

/// Counts the `squares` whose centre is dead next, and those whose centre is alive.
#[inline]
fn fates(squares: &Squares, alive: &Squares) -> [usize; 2] {
    let count =
        |flip: u64| (0..8).map(|word| (squares[word] & (alive[word] ^ flip)).count_ones() as usize).sum();
    [count(u64::MAX), count(0)]
}
