//! Describes a rule in sentences, for someone who cannot read its notation.

use super::{Family, Larger, Table, neighbours_of};
use crate::{life::Lattice, wording::counted};

const CONWAY: [&str; 4] = [
    "A live cell with fewer than two live neighbours dies.",
    "With two or three, it lives on.",
    "With more than three, it dies.",
    "A dead cell with exactly three comes to life.",
];

const WIREWORLD: [&str; 4] = [
    "An electron is a head followed by a tail, and runs along wire.",
    "A head becomes a tail, and a tail becomes wire again.",
    "Wire becomes a head if one or two of its eight neighbours are heads.",
    "Empty cells never change.",
];

impl Family {
    /// Returns whether this is Brian Silverman's rule, from the built-in file or from any other.
    pub fn is_wireworld(self) -> bool {
        let Self::File(file) = self else { return false };
        // Each state is tried beside each number of heads, with the other neighbours all in one state.
        let agrees = |(state, heads, others): (u8, usize, u8)| {
            let mut square = [others; 9];
            square
                .iter_mut()
                .enumerate()
                .filter(|&(place, _)| place != 4)
                .take(heads)
                .for_each(|(_, cell)| *cell = 1);
            square[4] = state;
            file.tree.next(square)
                == [0, 2, 3, if matches!(heads, 1 | 2) { 1 } else { 3 }][usize::from(state)]
        };
        let mut cases = (0..4)
            .flat_map(|state| (0..=8).flat_map(move |heads| [0, 2, 3].map(|others| (state, heads, others))));
        file.name.eq_ignore_ascii_case("WireWorld") && file.tree.states == 4 && cases.all(agrees)
    }

    pub fn in_words(self) -> Vec<String> {
        let mut sentences = match self {
            _ if self.is_wireworld() => WIREWORLD.map(String::from).into(),
            Self::File(_) => {
                vec![format!("A rule file gives the next of a cell's {} states.", self.state_count())]
            }
            Self::Larger(larger) => range_in_words(larger, self.lattice()),
            _ if self.table() == Table::conway() && !self.has_decay() => CONWAY.map(String::from).into(),
            _ => table_in_words(self.table()),
        };
        let dying = counted((self.state_count() - 2).into(), "generation");
        let extras = [
            (
                self.table().has_b0(),
                "Empty space comes to life under this rule, so whenever it is alive the cells are shown inverted.",
            ),
            (
                self.has_marks(),
                "The odd states are alive. The others mark cells, and show where life has been.",
            ),
            (
                matches!(self, Self::Investigator(_)),
                "The states above 1 stay in place, and act on the cells beside them.",
            ),
            (
                self.has_decay() && self.state_count() > 2,
                &format!(
                    "A cell that does not live on takes {dying} to die. Meanwhile it is no neighbour, and nothing is born there."
                ),
            ),
        ];
        sentences.extend(
            extras.into_iter().filter(|&(applies, _)| applies).map(|(_, sentence)| sentence.to_owned()),
        );
        sentences
    }
}

fn table_in_words(table: Table) -> Vec<String> {
    let (neighbours, mut sentences) = (neighbours_of(table), Vec::new());
    match neighbours.count_ones() {
        4 => sentences.push("A cell's neighbours are the four that share its sides.".to_owned()),
        6 => sentences.push("The cells are hexagons, and each has six neighbours.".to_owned()),
        _ => {}
    }
    let mut has_shapes = false;
    for (centre, is_alive) in [(0, false), (super::CENTRE, true)] {
        let counts = (0..=neighbours.count_ones()).filter_map(|count| {
            let squares = || {
                (0..512_u16).filter(|square| {
                    square & !neighbours == centre && (square & neighbours).count_ones() == count
                })
            };
            let is_partly = !squares().all(|square| table.is_alive_next(square));
            squares().any(|square| table.is_alive_next(square)).then(|| {
                has_shapes |= is_partly;
                format!("{count}{}", if is_partly { "*" } else { "" })
            })
        });
        sentences.push(fate_in_words(is_alive, &counts.collect::<Vec<_>>()));
    }
    sentences.extend(has_shapes.then(|| "* Only if they lie in certain arrangements.".to_owned()));
    sentences
}

fn range_in_words(larger: &Larger, lattice: Lattice) -> Vec<String> {
    let cells = ["cells", "hexagons", "triangles"][lattice as usize];
    let scope = format!("A cell's neighbours are {cells} within a range of {}.", larger.neighbourhood.range);
    let weights =
        larger.neighbourhood.is_weighted().then(|| "Some count for more or less than one.".to_owned());
    let fates = [(false, &larger.birth), (true, &larger.survival)].map(|(is_alive, counts)| {
        let spans = counts.iter().map(|span| match (span.start(), span.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first} to {last}"),
        });
        fate_in_words(is_alive, &spans.collect::<Vec<_>>())
    });
    [scope].into_iter().chain(weights).chain(fates).collect()
}

/// Says with which `counts` of live neighbours a dead cell is born, or a live one survives.
fn fate_in_words(is_alive: bool, counts: &[String]) -> String {
    let (cell, fate) = if is_alive { ("live", "lives on") } else { ("dead", "comes to life") };
    match counts.split_last() {
        None => format!("No {cell} cell {fate}."),
        Some((only, [])) if only == "1" => format!("A {cell} cell {fate} with 1 live neighbour."),
        Some((only, [])) => format!("A {cell} cell {fate} with {only} live neighbours."),
        Some((last, rest)) => {
            format!("A {cell} cell {fate} with {} or {last} live neighbours.", rest.join(", "))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::life::Rule;

    #[test]
    fn each_family_is_put_in_words() {
        for (rule, words) in [
            ("WireWorld", "Wire becomes a head"),
            (
                "345/2/4",
                "with 2 live neighbours. A live cell lives on with 3, 4 or 5 live neighbours. A cell that does not live on takes 2",
            ),
            ("B2o/S2m34H", "six neighbours. A dead cell comes to life with 2* live"),
            (
                "R1,C2,S4-5,B4,6,NL",
                "triangles within a range of 1. A dead cell comes to life with 4 or 6 live",
            ),
            ("LifeHistory", "exactly three comes to life. The odd states"),
        ] {
            let said = rule.parse::<Rule>().unwrap().family.in_words().join(" ");
            assert!(said.contains(words), "{said}");
        }
    }
}
