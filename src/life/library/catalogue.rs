//! The list of built-in patterns, by shelf. To add one, put its RLE file in `assets/patterns`, with a name
//! and one comment, and add a line here. The tests check that it behaves as the line says.

use super::{
    Entry,
    KnownBehaviour::{Dies, Grows, Gun, Oscillator, Puffer, Settles, Spaceship, StillLife},
    Shelf,
};

macro_rules! entry {
    ($file:literal, $claim:expr) => {
        Entry::new(include_str!(concat!("../../../assets/patterns/", $file, ".rle")), $claim)
    };
}

macro_rules! shelf {
    ($title:literal, $entries:expr) => {
        Shelf {
            #[cfg(feature = "gui")]
            title: $title,
            entries: $entries.into(),
        }
    };
}

#[rustfmt::skip]
#[expect(clippy::too_many_lines, reason = "it is one list")]
pub(super) fn shelves() -> Vec<Shelf> {
    vec![
        shelf!("Guns", [
            entry!("gosper-glider-gun", Gun(30)),
            entry!("simkin-glider-gun", Gun(120)),
            entry!("new-gun", Gun(46)),
            entry!("ak94-gun", Gun(94)),
            entry!("b-52-bomber", Gun(104)),
        ]),
        shelf!("Spaceships", [
            entry!("glider", Spaceship(4, 1, 1)),
            entry!("lightweight-spaceship", Spaceship(4, 2, 0)),
            entry!("middleweight-spaceship", Spaceship(4, 2, 0)),
            entry!("heavyweight-spaceship", Spaceship(4, 2, 0)),
            entry!("copperhead", Spaceship(10, 1, 0)),
            entry!("loafer", Spaceship(7, 1, 0)),
            entry!("weekender", Spaceship(7, 2, 0)),
            entry!("spider", Spaceship(5, 1, 0)),
            entry!("turtle", Spaceship(3, 1, 0)),
            entry!("dart", Spaceship(3, 1, 0)),
            entry!("canada-goose", Spaceship(4, 1, 1)),
            entry!("crab", Spaceship(4, 1, 1)),
            entry!("schick-engine", Spaceship(12, 6, 0)),
            entry!("coe-ship", Spaceship(16, 8, 0)),
            entry!("ecologist", Spaceship(20, 10, 0)),
            entry!("sir-robin", Spaceship(6, 2, 1)),
        ]),
        shelf!("Puffers", [
            entry!("puffer-train", Puffer(140, 70, 0)),
            entry!("space-rake", Puffer(20, 10, 0)),
            entry!("backrake", Puffer(8, 4, 0)),
            entry!("blinker-puffer", Puffer(8, 4, 0)),
            entry!("pufferfish", Puffer(12, 6, 0)),
            entry!("ten-cell-seed", Puffer(288, 24, 24)),
        ]),
        shelf!("Long lives", [
            entry!("r-pentomino", Settles(1103)),
            entry!("acorn", Settles(5206)),
            entry!("diehard", Dies(130)),
            entry!("b-heptomino", Settles(148)),
            entry!("pi-heptomino", Settles(173)),
            entry!("herschel", Settles(128)),
            entry!("century", Settles(103)),
            entry!("thunderbird", Settles(243)),
            entry!("rabbits", Settles(17_331)),
            entry!("lidka", Settles(29_053)),
        ]),
        shelf!("Oscillators", [
            entry!("blinker", Oscillator(2)),
            entry!("pulsar", Oscillator(3)),
            entry!("toad", Oscillator(2)),
            entry!("beacon", Oscillator(2)),
            entry!("clock", Oscillator(2)),
            entry!("bipole", Oscillator(2)),
            entry!("caterer", Oscillator(3)),
            entry!("jam", Oscillator(3)),
            entry!("mold", Oscillator(4)),
            entry!("mazing", Oscillator(4)),
            entry!("pinwheel", Oscillator(4)),
            entry!("octagon-ii", Oscillator(5)),
            entry!("fumarole", Oscillator(5)),
            entry!("unix", Oscillator(6)),
            entry!("burloaferimeter", Oscillator(7)),
            entry!("koks-galaxy", Oscillator(8)),
            entry!("figure-eight", Oscillator(8)),
            entry!("worker-bee", Oscillator(9)),
            entry!("tumbler", Oscillator(14)),
            entry!("pentadecathlon", Oscillator(15)),
            entry!("queen-bee-shuttle", Oscillator(30)),
            entry!("twin-bees-shuttle", Oscillator(46)),
        ]),
        shelf!("Still lifes", [
            entry!("block", StillLife),
            entry!("beehive", StillLife),
            entry!("eater", StillLife),
            entry!("loaf", StillLife),
            entry!("boat", StillLife),
            entry!("tub", StillLife),
            entry!("ship", StillLife),
            entry!("pond", StillLife),
            entry!("barge", StillLife),
            entry!("long-boat", StillLife),
            entry!("long-ship", StillLife),
            entry!("mango", StillLife),
            entry!("snake", StillLife),
            entry!("aircraft-carrier", StillLife),
            entry!("ship-tie", StillLife),
            entry!("boat-tie", StillLife),
            entry!("half-bakery", StillLife),
            entry!("paperclip", StillLife),
            entry!("hat", StillLife),
            entry!("integral-sign", StillLife),
            entry!("shillelagh", StillLife),
            entry!("big-s", StillLife),
        ]),
        shelf!("Other rules", [
            entry!("brians-brain-spark", Grows),
            entry!("wireworld-diodes", Oscillator(12)),
            entry!("star-wars-outpost", Grows),
            entry!("bosco", Oscillator(166)),
            entry!("langtons-ant", Grows),
            entry!("immigration-rivals", Grows),
            entry!("hexagonal-spinner", Oscillator(48)),
            entry!("hexagonal-ship", Spaceship(4, 2, 0)),
            entry!("triangular-flicker", Oscillator(6)),
            entry!("triangular-glider", Spaceship(8, 2, 0)),
            entry!("triangular-bar", Oscillator(8)),
        ]),
    ]
}
