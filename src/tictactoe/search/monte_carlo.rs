//! Ultimate by Monte Carlo tree search: random games, played more often through the moves that have
//! done well. Where the tree reaches the end of the game, its results become proofs.

use std::ops::Range;

use rand::{Rng, seq::SliceRandom};

use super::{
    Effort,
    nested::{self, Move, Nested},
};
use crate::tictactoe::{
    Level, Outcome, Position, Value,
    budget::Budget,
    rating::{Rating, Ratings},
};

/// How far a move that has been tried little is given the benefit of the doubt.
const CURIOSITY: f32 = 0.4;
/// The tree stops growing at this size, about 200 MB.
const MAX_NODES: usize = 8_000_000;

pub(super) fn rate(position: &Position, effort: Effort, budget: &Budget, rng: &mut impl Rng) -> Ratings {
    let Some(root) = Nested::of(position) else { return Ratings::new() };
    let games = match effort {
        Effort::Play(Level::Easy) => 0,
        Effort::Play(Level::Medium) => 100,
        Effort::Play(Level::Hard) => 3000,
        Effort::Play(Level::Best) | Effort::Survey => u32::MAX / 2,
    };
    let mut tree = Tree { nodes: vec![Node::new(0, None)] };
    tree.expand(0, &root, rng);
    let moves = tree.nodes[0].children();

    // Two visits to each move show every win and loss that is one move away, whatever the level.
    let visit = |tree: &mut Tree, node: usize, rng: &mut _| {
        let mut game = root;
        game.play(tree.nodes[node].played);
        tree.visit(node, game, rng);
        tree.nodes[0].visits += 1;
    };
    for node in moves.clone().chain(moves.clone()) {
        visit(&mut tree, node, rng);
    }
    for game in 0..games {
        let is_settled = || match effort {
            Effort::Survey => tree.nodes[moves.clone()].iter().all(|node| node.proof.is_some()),
            Effort::Play(_) => moves.len() == 1 || tree.proof_from_children(0).is_some(),
        };
        if game % 64 == 0 && (is_settled() || budget.check().is_err()) {
            break;
        }
        // A survey spends a share of its games evenly, so that poor moves are rated too.
        let is_even_turn = effort == Effort::Survey && game % 4 == 0;
        let node =
            if is_even_turn { moves.start + (game / 4) as usize % moves.len() } else { tree.select(0) };
        visit(&mut tree, node, rng);
    }

    let mut moves = tree.nodes[moves].to_vec();
    moves.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    let rating = |node: &Node| node.proof.map_or(Rating::Estimate(node.mean()), Rating::found);
    moves.iter().map(|node| (nested::square_of(node.played), rating(node))).collect()
}

/// A move, with what is known of it from the side of the player who makes it.
#[derive(Clone)]
struct Node {
    played: Move,
    proof: Option<Value>,
    visits: u32,
    /// Two for each win and one for each draw.
    half_points: u32,
    first_child: u32,
    child_count: u8,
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

    /// What the move can be relied on for: a good mean from few games counts for less.
    fn merit(&self) -> f32 {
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
    /// Plays one game through `node`, which led to `game`, and gives its mover's half points.
    fn visit(&mut self, node: usize, mut game: Nested, rng: &mut impl Rng) -> u32 {
        let Node { proof, visits, child_count, .. } = self.nodes[node];
        if proof.is_none() && child_count == 0 && visits > 0 && self.nodes.len() < MAX_NODES {
            self.expand(node, &game, rng);
            self.nodes[node].proof = self.proof_from_children(node);
        }
        let half_points = match self.nodes[node].proof {
            Some(Value::Win(_)) => 2,
            Some(Value::Draw) => 1,
            Some(Value::Loss(_)) => 0,
            None if self.nodes[node].child_count == 0 => match game.play_out(rng) {
                Outcome::Win(mark) => 2 * u32::from(mark != game.turn),
                Outcome::Draw => 1,
            },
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

    fn expand(&mut self, node: usize, game: &Nested, rng: &mut impl Rng) {
        let first = self.nodes.len();
        self.nodes.extend(game.moves().map(|played| {
            let outcome = { *game }.play(played);
            Node::new(
                played,
                outcome.map(|outcome| if outcome == Outcome::Draw { Value::Draw } else { Value::Win(1) }),
            )
        }));
        self.nodes[first..].shuffle(rng);
        self.nodes[node].first_child = first as u32;
        self.nodes[node].child_count = (self.nodes.len() - first) as u8;
    }

    fn proof_from_children(&self, node: usize) -> Option<Value> {
        let children = &self.nodes[self.nodes[node].children()];
        let best = children.iter().filter_map(|child| child.proof).max()?;
        let is_final = matches!(best, Value::Win(_)) || children.iter().all(|child| child.proof.is_some());
        is_final.then(|| best.one_ply_earlier())
    }

    fn select(&self, node: usize) -> usize {
        let doubt = CURIOSITY * (self.nodes[node].visits.max(1) as f32).ln().sqrt();
        let urgency = |child: &Node| match child.proof {
            Some(Value::Draw) => 0.5,
            // Nothing more can be learned there.
            Some(_) => -1.0,
            None if child.visits == 0 => f32::INFINITY,
            None => child.mean() + doubt / (child.visits as f32).sqrt(),
        };
        let urgencies = self.nodes[node].children().map(|child| (urgency(&self.nodes[child]), child));
        urgencies.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(node, |(_, child)| child)
    }
}
