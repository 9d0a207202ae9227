//! Findings in words, for the window and the command line alike.

use super::{Findings, Kind, Motion, greatest_common_divisor};
use crate::wording::grouped;

impl Motion {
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

    fn direction(self) -> String {
        let words =
            [("north", self.dy < 0), ("south", self.dy > 0), ("west", self.dx < 0), ("east", self.dx > 0)];
        words.into_iter().filter_map(|(word, applies)| applies.then_some(word)).collect::<Vec<_>>().join("-")
    }
}

impl Findings {
    /// One sentence, for a pattern that was studied from the generation `start`.
    pub fn sentence(&self, start: u128) -> String {
        let generation = grouped(self.generation);
        let noun = match self.kind {
            Kind::Dies if self.generation == start => return "There are no live cells.".to_owned(),
            Kind::Dies => return format!("Dies out at generation {generation}."),
            Kind::Settles if self.generation == start => {
                return "Has settled into separate objects.".to_owned();
            }
            Kind::Settles => return format!("Settles at generation {generation}."),
            Kind::StillLife => "A still life",
            Kind::Oscillator => "An oscillator",
            Kind::Spaceship => "A spaceship",
            Kind::Gun => "A gun",
            Kind::Puffer => "A puffer",
        };
        let motion = self.motion.filter(|_| self.kind != Kind::StillLife);
        let period = motion.map(|motion| format!(" of period {}", grouped(motion.period)));
        let travel = motion
            .filter(|motion| motion.moves())
            .map(|motion| format!(", moving {} at {}", motion.direction(), motion.speed()));
        let since = (self.generation != start).then(|| format!(", from generation {generation}"));
        format!("{noun}{}.", [period, travel, since].into_iter().flatten().collect::<String>())
    }
}
