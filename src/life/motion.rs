//! The kinds of pattern, and how one that repeats moves.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Dies,
    /// Into separate periodic objects and escaping ships.
    Settles,
}

/// How long something takes to repeat, and how far it has then moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Motion {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

impl Motion {
    pub fn moves(self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    /// In cells a generation, right and down.
    pub fn velocity(self) -> (f64, f64) {
        (self.dx as f64 / self.period as f64, self.dy as f64 / self.period as f64)
    }

    pub fn periodic_kind(self) -> Kind {
        match (self.moves(), self.period) {
            (true, _) => Kind::Spaceship,
            (false, 1) => Kind::StillLife,
            (false, _) => Kind::Oscillator,
        }
    }

    /// The same speed over a shorter period, if that is a whole number of generations and of cells.
    pub fn divided_by(self, parts: u64) -> Option<Self> {
        let is_whole =
            [self.period, self.dx.unsigned_abs(), self.dy.unsigned_abs()].iter().all(|n| n % parts == 0);
        is_whole.then(|| Self {
            period: self.period / parts,
            dx: self.dx / parts as i64,
            dy: self.dy / parts as i64,
        })
    }

    pub fn has_velocity_of(self, other: Self) -> bool {
        let scaled = |motion: Self, by: Self| [motion.dx, motion.dy].map(|cells| cells * by.period as i64);
        scaled(self, other) == scaled(other, self)
    }

    /// In the Life world's notation, in which `c` is one cell a generation.
    pub fn speed(self) -> String {
        let (across, down) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        let common = greatest_common_divisor(self.period, greatest_common_divisor(across, down));
        let (longer, shorter) = (across.max(down) / common, across.min(down) / common);
        let cells = match longer {
            _ if shorter != 0 && shorter != longer => format!("({longer},{shorter})"),
            1 => String::new(),
            _ => longer.to_string(),
        };
        if self.period == common { format!("{cells}c") } else { format!("{cells}c/{}", self.period / common) }
    }

    pub fn direction(self) -> String {
        let words =
            [("north", self.dy < 0), ("south", self.dy > 0), ("west", self.dx < 0), ("east", self.dx > 0)];
        words.into_iter().filter_map(|(word, applies)| applies.then_some(word)).collect::<Vec<_>>().join("-")
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

pub(super) fn least_common_multiple(a: u64, b: u64) -> u64 {
    (a / greatest_common_divisor(a, b)).saturating_mul(b)
}
