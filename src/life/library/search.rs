//! Searching the library by name, kind, discoverer, period and speed.

use super::{Entry, KnownBehaviour, Shelf};
use crate::life::motion::Motion;

impl Entry {
    /// Returns whether every word of `search` is true of this entry, which is on `shelf`. Case is ignored,
    /// and an empty search matches everything.
    ///
    /// The number in a period (`p30` or `period 30`) must be whole, or `p3` would also find periods 30 and
    /// 312. So must a speed's divisor: `c/7` finds c/7 and 2c/7, but `c/1` does not find c/10. Any other word
    /// may be part of the name, kind, discoverer or caption.
    pub fn matches(&self, shelf: &Shelf, search: &str) -> bool {
        let (author, kind) = (self.pattern.author().unwrap_or_default(), other_words(self.claim));
        let text = format!("{} {} {author} {} {kind}", self.name(), shelf.title, self.summary());
        let (text, search) = (text.to_lowercase(), search.to_lowercase());
        let motion = motion(self.claim);
        let has_period = |period: u64| motion.is_some_and(|motion| motion.period == period);
        let mut words = search.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let period = match word {
                "period" => words.next_if(|next| next.parse::<u64>().is_ok()),
                _ => word.strip_prefix("period-").or_else(|| word.strip_prefix('p')),
            };
            let is_true = match (period.and_then(|digits| digits.parse().ok()), word.split_once("c/")) {
                (Some(period), _) => has_period(period),
                (None, Some((_, divisor))) => motion.is_some_and(|motion| {
                    // A speed that is only half typed finds every speed that it could become.
                    let speed = motion.speed();
                    motion.moves()
                        && if divisor.is_empty() { speed.contains(word) } else { speed.ends_with(word) }
                }),
                (None, None) => text.contains(word) || motion.is_some() && "period".starts_with(word),
            };
            if !is_true {
                return false;
            }
        }
        true
    }
}

/// Returns the period and displacement that the claim states, if it states any.
fn motion(claim: KnownBehaviour) -> Option<Motion> {
    use KnownBehaviour::{Gun, Oscillator, Puffer, Reflector, Spaceship, StillLife};
    match claim {
        StillLife => Some(Motion { period: 1, dx: 0, dy: 0 }),
        Oscillator(period) | Gun(period) | Reflector(period, _) => Some(Motion { period, dx: 0, dy: 0 }),
        Spaceship(period, dx, dy) | Puffer(period, dx, dy) => Some(Motion { period, dx, dy }),
        _ => None,
    }
}

/// Returns the Life community's words for a kind, where the shelf's title and the caption lack them.
fn other_words(claim: KnownBehaviour) -> &'static str {
    match claim {
        KnownBehaviour::Spaceship(_, _, 0) | KnownBehaviour::Puffer(_, _, 0) => "orthogonal",
        KnownBehaviour::Spaceship(_, dx, dy) | KnownBehaviour::Puffer(_, dx, dy) if dx == dy => "diagonal",
        KnownBehaviour::Spaceship(..) => "oblique",
        KnownBehaviour::Settles(_) | KnownBehaviour::Dies(_) => "methuselah",
        KnownBehaviour::Reflector(1, _) => "stable",
        KnownBehaviour::Conduit(_) => "herschel",
        KnownBehaviour::Converter(..) => "converter",
        _ => "",
    }
}
