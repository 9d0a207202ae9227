//! What a library pattern is known to do, and the caption that says so.

#[cfg(any(feature = "gui", test))]
use crate::wording::{counted, grouped};

/// A pattern's published behaviour, which the tests verify. Displacements are those of one period, with the
/// larger component first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KnownBehaviour {
    StillLife,
    /// The period.
    Oscillator(u64),
    /// The period and the displacement.
    Spaceship(u64, i64, i64),
    /// The period.
    Gun(u64),
    /// The period and the displacement.
    Puffer(u64, i64, i64),
    /// The generation at which the pattern has become objects that will never meet.
    Settles(u64),
    /// The first generation with no cells.
    Dies(u64),
    /// The pattern grows for at least a thousand generations.
    Grows,
    /// What is eaten, and the first generation at which the eater is alone and whole again.
    Eater(Signal, u64),
    /// The reflector's own period, which is 1 if it is still, and the degrees by which it turns its glider.
    Reflector(u64, u32),
    /// The generations that a Herschel takes to reappear at the other end.
    Conduit(u64),
    /// What goes in, what comes out, and a generation at which the output stands clear.
    Converter(Signal, Signal, u64),
    /// The number of gliders, and the name of the library pattern that they leave.
    Synthesis(u64, &'static str),
}

/// Something that moves, and that an eater, reflector or conduit works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    Glider,
    Lightweight,
    Middleweight,
    Heavyweight,
    Herschel,
}

impl KnownBehaviour {
    /// Returns whether the whole pattern repeats from its first generation.
    pub fn is_periodic(self) -> bool {
        matches!(self, Self::StillLife | Self::Oscillator(_) | Self::Spaceship(..))
    }

    /// Returns the generation from which the pattern is just the object that the entry is named for. That is
    /// never so for a synthesis, whose product has a name of its own.
    pub fn namesake_from(self) -> Option<u64> {
        match self {
            Self::Eater(_, generation) => Some(generation),
            _ => self.is_periodic().then_some(0),
        }
    }

    /// Returns a caption of a few words, for a reader who knows none of Life's terms.
    #[cfg(any(feature = "gui", test))]
    pub(super) fn summary(self) -> String {
        let steps = |count| counted(count, "step");
        match self {
            Self::StillLife => "Never changes".to_owned(),
            Self::Oscillator(period) => format!("Repeats every {}", steps(period)),
            Self::Gun(period) => format!("Fires every {}", steps(period)),
            Self::Spaceship(period, longer, shorter) | Self::Puffer(period, longer, shorter) => {
                let distance = if shorter == 0 || shorter == longer {
                    counted(longer as u64, "cell")
                } else {
                    format!("{longer} by {shorter} cells")
                };
                // With a long period, the library's row has no room for the verb.
                format!("{}{distance} in {}", if period < 100 { "Moves " } else { "" }, steps(period))
            }
            Self::Settles(generation) => format!("Settles after {}", steps(generation)),
            Self::Dies(generation) => format!("Vanishes after {}", steps(generation)),
            Self::Grows => "Keeps growing".to_owned(),
            Self::Eater(signal, _) => format!("Eats a {}", signal.noun()),
            Self::Reflector(_, 180) => "Sends a glider back".to_owned(),
            Self::Reflector(_, degrees) => format!("Turns a glider {degrees} degrees"),
            Self::Conduit(generations) => format!("Passes a signal in {}", steps(generations)),
            Self::Converter(input, output, _) => format!("Turns a {} into a {}", input.noun(), output.noun()),
            Self::Synthesis(gliders, _) => format!("Built from {} gliders", grouped(gliders)),
        }
    }
}

impl Signal {
    /// Returns the word for this signal in a caption, which has no room for a spaceship's full name.
    #[cfg(any(feature = "gui", test))]
    fn noun(self) -> &'static str {
        match self {
            Self::Glider => "glider",
            Self::Lightweight | Self::Middleweight | Self::Heavyweight => "spaceship",
            Self::Herschel => "Herschel",
        }
    }
}
