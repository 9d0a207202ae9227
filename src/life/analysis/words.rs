//! Findings in words, for the window and the command line alike.

use super::{Findings, Kind};
use crate::wording::grouped;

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
