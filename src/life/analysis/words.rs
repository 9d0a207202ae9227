//! Describing findings in English, for the window, the command line and `Display`.

use std::fmt;

use super::{Census, Findings, Motion, PatternKind, Statistics, Tally};
use crate::wording::grouped;

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.sentence(self.start))
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&list_in_words(&self.objects))
    }
}

impl Findings {
    /// Returns one sentence about a pattern that was studied from the generation `start`.
    pub(crate) fn sentence(&self, start: u128) -> String {
        let generation = grouped(self.generation);
        let noun = match self.kind {
            PatternKind::Dies if self.generation == start => return "There are no live cells.".to_owned(),
            PatternKind::Dies => return format!("Dies out at generation {generation}."),
            PatternKind::Settles if self.generation == start => {
                return "Has settled into separate objects.".to_owned();
            }
            PatternKind::Settles => return format!("Settles at generation {generation}."),
            PatternKind::StillLife => "A still life",
            PatternKind::Oscillator => "An oscillator",
            PatternKind::Spaceship => "A spaceship",
            PatternKind::Gun => "A gun",
            PatternKind::Puffer => "A puffer",
        };
        let motion = self.motion.filter(|_| self.kind != PatternKind::StillLife);
        let period = motion.map(|motion| format!(" of period {}", grouped(motion.period)));
        let travel = motion.filter(|motion| motion.moves()).map(|motion| self.travel(motion));
        let since = (self.generation != start).then(|| format!(", from generation {generation}"));
        format!("{noun}{}.", [period, travel, since].into_iter().flatten().collect::<String>())
    }

    /// Returns the clause that gives the direction and the speed.
    fn travel(&self, motion: Motion) -> String {
        if self.is_hexagonal {
            format!(", moving {} at {} on hexagons", motion.hexagonal_direction(), motion.hexagonal_speed())
        } else {
            format!(", moving {} at {}", motion.direction(), motion.speed())
        }
    }

    /// Describes what is left in the end, as in "two blocks and a glider" or "a gun of period 30".
    #[cfg(any(feature = "gui", test))]
    pub(crate) fn remains(&self) -> String {
        match &self.census {
            Ok(tallies) => list_in_words(tallies),
            Err(_) => self.sentence(self.generation).trim_end_matches('.').to_lowercase(),
        }
    }
}

/// Lists the commonest kinds of object by name, and counts the rest.
fn list_in_words(tallies: &[Tally]) -> String {
    const MAX_KINDS: usize = 4;
    let mut parts: Vec<String> = tallies.iter().take(MAX_KINDS).map(Tally::in_words).collect();
    match tallies.iter().skip(MAX_KINDS).map(|tally| tally.count).sum::<usize>() {
        0 => {}
        others => parts.push(format!("{} more", grouped(others))),
    }
    match parts.split_last() {
        None => "nothing".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}

impl Tally {
    fn in_words(&self) -> String {
        const NUMBERS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
        let prefix = self.apgcode.trim_start_matches("ov_").trim_start_matches('x').split('_').next();
        let noun =
            self.name.clone().unwrap_or_else(|| match prefix.and_then(|prefix| prefix.split_at_checked(1)) {
                Some(("p", period)) => format!("period-{period} oscillator"),
                Some(("q", period)) => format!("period-{period} spaceship"),
                _ => "still life".to_owned(),
            });
        if self.count == 1 {
            let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
            return format!("{article} {noun}");
        }
        let plural = match noun.strip_suffix("loaf") {
            Some(start) => format!("{start}loaves"),
            None if noun.ends_with(['s', 'x']) => format!("{noun}es"),
            None => format!("{noun}s"),
        };
        match NUMBERS.get(self.count.wrapping_sub(2)) {
            Some(word) => format!("{word} {plural}"),
            None => format!("{} {plural}", grouped(self.count)),
        }
    }
}

impl Statistics {
    /// Returns a label and a formatted value for each statistic that is informative, such as `("Heat",
    /// "4.0")`.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let (min, max) = (grouped(self.min_population), grouped(self.max_population));
        let cells =
            if min == max { min } else { format!("{min} to {max}, mean {:.1}", self.mean_population) };
        let size = format!("{} × {}", grouped(self.width), grouped(self.height));
        let mut rows = vec![("Cells", cells), ("Box", size)];
        if self.heat > 0.0 {
            rows.push(("Heat", format!("{:.1}", self.heat)));
            if let Some((all, strict)) = self.volatility.zip(self.strict_volatility) {
                rows.push(("Volatility", format!("{all:.2}, strictly {strict:.2}")));
            }
            rows.push(("Mod", grouped(self.modulus)));
        }
        rows
    }
}
