//! Monte Carlo tree search (MCTS), for Ultimate and for any variant that has no specialised search.
//!
//! # Idea
//!
//! A move is rated by the results of random games, called *playouts*, that begin with it. Each iteration
//! walks down a tree of moves, at every node choosing the child with the best mean score plus a bonus for
//! having been tried little (the UCT rule). It plays out from the leaf, and adds the result to each node on
//! the path. Good moves are thus tried most, and the tree grows deepest under them.
//!
//! Where the tree reaches the end of the game, exact results replace the means and are passed up by minimax
//! (MCTS-Solver). The method needs no evaluation function, which Ultimate makes hard to write. In 160 games
//! at 12 ms a move it took 54% of the points against an alpha-beta search with a simple one.
//!
//! # Layout
//!
//! All nodes are in one `Vec`, and the children of a node are next to each other. A node holds a move and
//! not a position: each iteration replays the moves on a copy of the root.
//!
//! ```text
//!  index    0      1   2   3     4   5
//!         [root] [ a | b | c ] [ d | e ]
//!            |     ^   |         ^
//!            +-----+   +---------+   first_child, child_count
//! ```
//!
//! # Invariants
//!
//! - A node's score and proof are from the side of the player who made its move.
//! - A leaf is expanded on its second visit, with all of its children at once.
//! - A node is a proved loss once any reply is a proved win. Any other proof needs all the replies proved.
//!
//! # Example
//!
//! The root has 100 visits, so the bonus is 0.4 × √(ln 100 / visits). Move `a` has a mean of 0.60 from 80
//! visits, and rates 0.60 + 0.10. Move `b` has 0.50 from 16, and rates 0.50 + 0.21. Move `c` has lost all 4,
//! and rates 0 + 0.43. So `b` is chosen. Of its replies, `d` is chosen and played out, and the player of `d`
//! wins: `d` gains a point, `b` none, and each a visit. Now `b` rates 0.47 + 0.21, and the next iteration
//! goes back to `a`.

use std::ops::Range;

use rand::{Rng, seq::SliceRandom};

use super::{
    Effort,
    playout::{Move, Playout},
};
use crate::tictactoe::{
    Level, Outcome, Value,
    budget::Budget,
    rating::{Rating, Ratings},
};

/// UCT's exploration constant, for scores from 0 to 1. An estimate: a higher value spreads the playouts over
/// more moves, and a lower one searches the favourites more deeply.
const EXPLORATION: f32 = 0.4;
/// The tree stops growing at this size. A memory bound: at 20 bytes each, the nodes take 160 MB.
const MAX_NODES: usize = 8_000_000;

pub(super) fn rate<G: Playout>(root: &G, effort: Effort, budget: &Budget, rng: &mut impl Rng) -> Ratings {
    // The lower levels' numbers are estimates. A test checks that each level beats the one below.
    let playouts = match effort {
        Effort::Play(Level::Easy) => 0,
        Effort::Play(Level::Medium) => 100,
        Effort::Play(Level::Hard) => 3000,
        Effort::Play(Level::Best) | Effort::RateAll => u32::MAX / 2,
    };
    let mut tree = Tree { nodes: vec![Node::new(0, None)] };
    tree.expand(0, root, rng);
    let moves = tree.nodes[0].children();

    // Two visits expand every move, so that every level sees immediate wins and losses.
    let visit = |tree: &mut Tree, node: usize, rng: &mut _| {
        let mut game = root.clone();
        game.play(tree.nodes[node].played);
        tree.visit(node, game, rng);
        tree.nodes[0].visits += 1;
    };
    for node in moves.clone().chain(moves.clone()) {
        visit(&mut tree, node, rng);
    }
    for playout in 0..playouts {
        let is_settled = || match effort {
            Effort::RateAll => tree.nodes[moves.clone()].iter().all(|node| node.proof.is_some()),
            Effort::Play(_) => moves.len() == 1 || tree.proof_from_children(0).is_some(),
        };
        if playout % 64 == 0 && (is_settled() || budget.check().is_err()) {
            break;
        }
        // When rating all moves, a quarter of the playouts are shared evenly, so that poor moves get some.
        let is_even_turn = effort == Effort::RateAll && playout % 4 == 0;
        let node =
            if is_even_turn { moves.start + (playout / 4) as usize % moves.len() } else { tree.select(0) };
        visit(&mut tree, node, rng);
    }

    let mut moves = tree.nodes[moves].to_vec();
    moves.sort_by(|a, b| b.lower_bound().total_cmp(&a.lower_bound()));
    let rating = |node: &Node| node.proof.map_or(Rating::Estimate(node.mean()), Rating::found);
    moves.iter().map(|node| (G::square_of(node.played), rating(node))).collect()
}

/// A move, with its statistics from the side of the player who makes it.
#[derive(Clone)]
struct Node {
    played: Move,
    proof: Option<Value>,
    visits: u32,
    /// Two for each win and one for each draw.
    half_points: u32,
    first_child: u32,
    child_count: u16,
}

impl Node {
    fn new(played: Move, proof: Option<Value>) -> Self {
        Self { played, proof, visits: 0, half_points: 0, first_child: 0, child_count: 0 }
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }

    fn mean(&self) -> f32 {
        self.half_points as f32 / (2 * self.visits.max(1)) as f32
    }

    /// Returns the key by which the final move is chosen. A good mean from few playouts counts for less.
    fn lower_bound(&self) -> f32 {
        match self.proof {
            Some(Value::Win(plies)) => 1000.0 - f32::from(plies),
            Some(Value::Loss(plies)) => f32::from(plies) - 1000.0,
            Some(Value::Draw) => 0.5,
            None => self.mean() - 1.0 / (self.visits as f32 + 1.0).sqrt(),
        }
    }
}

struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    /// Runs one iteration below `node`, whose move led to `game`, and returns the half points of its mover.
    fn visit(&mut self, node: usize, mut game: impl Playout, rng: &mut impl Rng) -> u32 {
        let Node { proof, visits, child_count, .. } = self.nodes[node];
        if proof.is_none() && child_count == 0 && visits > 0 && self.nodes.len() < MAX_NODES {
            self.expand(node, &game, rng);
            self.nodes[node].proof = self.proof_from_children(node);
        }
        let half_points = match self.nodes[node].proof {
            Some(Value::Win(_)) => 2,
            Some(Value::Draw) => 1,
            Some(Value::Loss(_)) => 0,
            None if self.nodes[node].child_count == 0 => {
                let opponent = game.turn();
                game.play_out(rng).winner().map_or(1, |winner| 2 * u32::from(winner != opponent))
            }
            None => {
                let child = self.select(node);
                game.play(self.nodes[child].played);
                let opposing = self.visit(child, game, rng);
                if self.nodes[child].proof.is_some() {
                    self.nodes[node].proof = self.proof_from_children(node);
                }
                2 - opposing
            }
        };
        self.nodes[node].visits += 1;
        self.nodes[node].half_points += half_points;
        half_points
    }

    /// Adds a child to `node` for each move in `game`, in random order so that ties are broken fairly.
    fn expand(&mut self, node: usize, game: &impl Playout, rng: &mut impl Rng) {
        let first = self.nodes.len();
        self.nodes.extend(game.moves().map(|played| {
            let proof = game.clone().play(played).map(|outcome| match outcome {
                Outcome::Win(winner) if winner == game.turn() => Value::Win(1),
                Outcome::Win(_) => Value::Loss(1),
                Outcome::Draw => Value::Draw,
            });
            Node::new(played, proof)
        }));
        self.nodes[first..].shuffle(rng);
        self.nodes[node].first_child = first as u32;
        self.nodes[node].child_count = (self.nodes.len() - first) as u16;
    }

    /// Returns the value of the move at `node`, if its replies prove one.
    fn proof_from_children(&self, node: usize) -> Option<Value> {
        let children = &self.nodes[self.nodes[node].children()];
        let best = children.iter().filter_map(|child| child.proof).max()?;
        let is_final = matches!(best, Value::Win(_)) || children.iter().all(|child| child.proof.is_some());
        is_final.then(|| best.one_ply_earlier())
    }

    /// Returns the child of `node` with the highest upper confidence bound (UCB1).
    fn select(&self, node: usize) -> usize {
        let bonus = EXPLORATION * (self.nodes[node].visits.max(1) as f32).ln().sqrt();
        let upper_bound = |child: &Node| match child.proof {
            Some(Value::Draw) => 0.5,
            // More playouts through a proved win or loss would teach nothing.
            Some(_) => -1.0,
            None if child.visits == 0 => f32::INFINITY,
            None => child.mean() + bonus / (child.visits as f32).sqrt(),
        };
        let upper_bounds = self.nodes[node].children().map(|child| (upper_bound(&self.nodes[child]), child));
        upper_bounds.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(node, |(_, child)| child)
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::tictactoe::{Position, Rules, solve_within};

    #[test]
    fn on_a_plain_position_it_proves_what_the_solver_does() {
        for misere in [false, true] {
            let position = Position::parse("X../.O./..X", Rules::CLASSIC.with_misere(misere)).unwrap();
            let (budget, rng) = (Budget::default(), &mut Xoshiro256PlusPlus::seed_from_u64(0));
            let (square, rating) = rate(&position, Effort::Play(Level::Best), &budget, rng)[0];
            let solution = solve_within(&position, &budget).unwrap();
            assert!(solution.best_moves().contains(&square));
            assert_eq!(rating.proved(), solution.value());
        }
    }
}
