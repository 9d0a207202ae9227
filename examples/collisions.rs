//! Collides two gliders in every lane and phase, and lists what each distinct collision leaves.
//!
//! `cargo run --no-default-features --example collisions`

use std::{
    collections::{BTreeMap, HashSet},
    error::Error,
};

use ninefold::life::{LimitError, Pattern};

/// Runs two gliders, and returns the last generation in which they have not yet affected each other.
fn approach(mut first: Pattern, mut second: Pattern) -> Result<Option<Pattern>, LimitError> {
    for _ in 0..120 {
        let both = first.union(&second)?;
        (first, second) = (first.after(1)?, second.after(1)?);
        if both.after(1)? != first.union(&second)? {
            return Ok(Some(both));
        }
    }
    Ok(None)
}

fn main() -> Result<(), Box<dyn Error>> {
    // This glider travels south-east. Both start far enough back to meet near the origin.
    let glider: Pattern = "bo$2bo$3o!".parse()?;
    let first = glider.moved(-12, -12)?;
    let mut seen = HashSet::new();
    for (title, turns, lanes, phases) in [("Head-on", 2, -10..10, 0..8), ("At right angles", 1, 0..2, 0..64)]
    {
        let mut results = BTreeMap::<String, u32>::new();
        // Moving the second glider sideways changes its lane, and running it ahead changes its phase.
        for (lane, phase) in lanes.flat_map(|lane| phases.clone().map(move |phase| (lane, phase))) {
            let second = glider.moved(lane - 20, -20)?.after(phase)?.rotated(turns)?;
            let Some(collision) = approach(first.clone(), second)? else { continue };
            if seen.contains(&collision.at_origin()?) {
                continue;
            }
            // Rotations and reflections of a collision count as the same one.
            for turns in 0..4 {
                let turned = collision.rotated(turns)?;
                seen.extend([turned.at_origin()?, turned.flipped_left_right()?.at_origin()?]);
            }
            *results.entry(collision.census()?.to_string()).or_default() += 1;
        }
        println!("{title}: {} collisions", results.values().sum::<u32>());
        for (objects, count) in results {
            println!("{count:>5}  {objects}");
        }
    }
    Ok(())
}
