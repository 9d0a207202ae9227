//! Starting netlists for the synthesis, with gates for what rules commonly depend on. Unused gates cost
//! nothing.

use std::array;

use super::netlist::{ALIVE, Literal, Netlist};

/// Returns three netlists, which suit totalistic rules, isotropic rules with a few Hensel letters, and those
/// with many.
pub(super) fn netlists() -> [Netlist; 3] {
    let [nw, n, ne, w, _, e, sw, s, se] = array::from_fn(Literal::from);
    let (edges, corners, zero) = ([n, s, w, e], [nw, se, ne, sw], !Literal::from(ALIVE));
    let [mut counted, mut both, mut turned] = array::from_fn(|_| Netlist::of_cells());

    let sums = [[nw, n, ne], [w, e, sw], [s, se, zero]].map(|cells| add(&mut counted, cells));
    let (ones, twos) = (add(&mut counted, sums.map(|sum| sum.0)), add(&mut counted, sums.map(|sum| sum.1)));
    let carry = add(&mut counted, [twos.0, ones.1, zero]).1;
    add(&mut counted, [twos.1, carry, zero]);

    let (of_edges, of_corners) = (count(&mut both, edges), count(&mut both, corners));
    let carry = (0..2).fold(zero, |carry, bit| add(&mut both, [of_edges[bit], of_corners[bit], carry]).1);
    let fours = both.xor(of_edges[2], of_corners[2]);
    both.or(fours, carry);
    turn(&mut both, edges, corners);

    let corners = turn(&mut turned, edges, corners);
    count(&mut turned, edges);
    count(&mut turned, corners);
    [counted, both, turned]
}

/// A full adder. Returns the low and the high bit of the sum.
fn add(netlist: &mut Netlist, [a, b, c]: [Literal; 3]) -> (Literal, Literal) {
    let differ = netlist.xor(a, b);
    let (low, both, one) = (netlist.xor(differ, c), netlist.and(a, b), netlist.and(differ, c));
    (low, netlist.or(both, one))
}

/// Counts four inputs. Returns three bits, the lowest first.
fn count(netlist: &mut Netlist, [a, b, c, d]: [Literal; 4]) -> [Literal; 3] {
    let zero = !Literal::from(ALIVE);
    let (first, second) = (add(netlist, [a, b, zero]), add(netlist, [c, d, zero]));
    let ((ones, carry), pair) = (add(netlist, [first.0, second.0, zero]), netlist.xor(first.1, second.1));
    [ones, netlist.or(pair, carry), netlist.and(first.1, second.1)]
}

/// Reflects the square so that its live edge cells are in one of six canonical arrangements, and returns the
/// corners after that reflection.
fn turn(netlist: &mut Netlist, [n, s, w, e]: [Literal; 4], [nw, se, ne, sw]: [Literal; 4]) -> [Literal; 4] {
    let swap = |netlist: &mut Netlist, is_swapped, a, b| {
        let differ = netlist.xor(a, b);
        let change = netlist.and(differ, is_swapped);
        (netlist.xor(a, change), netlist.xor(b, change))
    };
    let ((nw, sw), (ne, se)) = (swap(netlist, s, nw, sw), swap(netlist, s, ne, se));
    let ((nw, ne), (sw, se)) = (swap(netlist, e, nw, ne), swap(netlist, e, sw, se));
    let (n, s, w, e) = (netlist.or(n, s), netlist.and(n, s), netlist.or(w, e), netlist.and(w, e));
    let has_more_across = netlist.and(w, !s);
    let (ne, sw) = swap(netlist, has_more_across, ne, sw);
    let _edges = [netlist.or(n, w), netlist.and(s, e), netlist.and(n, w), netlist.or(s, e)];
    [nw, se, ne, sw]
}
