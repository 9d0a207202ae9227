//! The well-known names of rules, such as `HighLife` for `B36/S23`.

/// A rule that the program offers by name.
pub(crate) struct NamedRule {
    pub name: &'static str,
    /// The canonical notation, exactly as the rule is displayed.
    pub notation: &'static str,
    /// A one-line description of how the rule behaves.
    pub character: &'static str,
}

const fn named(name: &'static str, notation: &'static str, character: &'static str) -> NamedRule {
    NamedRule { name, notation, character }
}

pub(crate) const NAMED_RULES: [NamedRule; 30] = [
    named("Life", "B3/S23", "Conway's own, poised between dying out and boiling over"),
    named("HighLife", "B36/S23", "Like Life, with a small pattern that copies itself"),
    named("Day & Night", "B3678/S34678", "Live and dead cells behave alike"),
    named("Seeds", "B2/S", "Nothing survives, yet nearly everything explodes"),
    named("Maze", "B3/S12345", "Grows into corridors"),
    named("Mazectric", "B3/S1234", "Grows into long, straight corridors"),
    named("Coral", "B3/S45678", "Grows slowly, with a rough surface"),
    named("Diamoeba", "B35678/S5678", "Large diamonds with restless edges"),
    named("Anneal", "B4678/S35678", "Cells side with the majority, and borders straighten"),
    named("Replicator", "B1357/S1357", "Every pattern makes copies of itself"),
    named("Life without Death", "B3/S012345678", "Ink spreads, and sends out ladders"),
    named("2x2", "B36/S125", "Patterns made of 2x2 blocks stay that way"),
    named("Morley", "B368/S245", "Rich in slow spaceships"),
    named("34 Life", "B34/S34", "Small oscillators, and soups that never settle"),
    named("DryLife", "B37/S23", "Like Life, but large soups keep growing"),
    named("Pedestrian Life", "B38/S23", "Like Life, with guns that arise by themselves"),
    named("Serviettes", "B234/S", "A block unfolds into lace"),
    named("LongLife", "B345/S5", "Small oscillators with very long periods"),
    named("tlife", "B3/S2-i34q", "Life with two shapes changed, and a T that flies"),
    named("Just Friends", "B2-a/S12", "Birth from two neighbours that do not touch"),
    named("Brian's Brain", "/2/3", "Cells fire, rest and recover, and nearly everything flies"),
    named("Star Wars", "345/2/4", "Fortresses that fire on each other"),
    named("WireWorld", "WireWorld", "Electrons run along wires, through diodes and gates"),
    named("Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM", "Each cell sees 120 others, and soft bugs crawl"),
    named("Langton's ant", "Langtons-Ant", "One ant wanders, and at last builds a highway"),
    named("Immigration", "Immigration", "Life in two colours"),
    named("Hexagonal Life", "B2/S34H", "On hexagons, soups soon shrink to a few small spinners"),
    named("Hexagonal Ships", "B2o/S2m34H", "Birth from two hexagons that touch, and small ships fly"),
    named("Triangular Life", "R1,C2,S4-5,B4-6,NL", "Each triangle sees twelve others, and gliders tumble"),
    named(
        "Triangular Wildfire",
        "R1,C2,S2-3,B3,NL",
        "Conway's numbers on triangles, where a spark can spread",
    ),
];

/// Further names that are accepted as input, but not offered in lists.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("Amoeba", "B357/S1358"),
    ("AntiLife", "B0123478/S01234678"),
    ("Assimilation", "B345/S4567"),
    ("ATPP", "B3-ckq4z/S2-c3-a4iq5k6k"),
    ("Bacteria", "B34/S456"),
    ("Banks-I", "B3e4ejr5cinqy6-ei78/S012-e3-ajk4-akqw5-ajk6-e78"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Coagulations", "B378/S235678"),
    ("Conway", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("DotLife", "B3/S023"),
    ("DrighLife", "B367/S23"),
    ("DryFlock", "B37/S12"),
    ("EightLife", "B3/S238"),
    ("Flakes", "B3/S012345678"),
    ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"),
    ("Game of Life", "B3/S23"),
    ("Gems", "B3457/S4568"),
    ("Geology", "B3578/S24678"),
    ("Glimmering Garden", "B3-jknr4ity5ijk6i8/S23-a4city6c7c"),
    ("Gnarl", "B1/S1"),
    ("Goat Flock", "B2in3/S123a"),
    ("Grounded Life", "B35/S23"),
    ("H-Trees", "B1/S012345678"),
    ("HighFlock", "B36/S12"),
    ("Holstein", "B35678/S4678"),
    ("HoneyLife", "B38/S238"),
    ("Iceballs", "B25678/S5678"),
    ("IronLife", "B36/S238"),
    ("klife", "B34n/S23"),
    ("Land Rush", "B36/S234578"),
    ("LeapLife", "B2n3/S23-q"),
    ("Live Free or Die", "B2/S0"),
    ("LowDeath", "B368/S238"),
    ("LowLife", "B3/S13"),
    ("Maze with Mice", "B37/S12345"),
    ("Mazectric with Mice", "B37/S1234"),
    ("Move", "B368/S245"),
    ("Omosso", "B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n"),
    ("Persian Rug", "B234/S"),
    ("Pseudo Life", "B357/S238"),
    ("Pulsar Life", "B3/S238"),
    ("Salad", "B2i34c/S2-i3"),
    ("SlugWorld", "B2e3ai4arw5678/S3-an4ar5i678"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("SnowLife", "B3/S1237"),
    ("StateInvestigator", "LifeInvestigator"),
    ("Stains", "B3678/S235678"),
    ("Star Trek", "B3/S0248"),
    ("tDryLife", "B37/S2-i34q"),
    ("tHighLife", "B36/S2-i34q"),
    ("Turro", "B2-a3c/S12-i"),
    ("Vote", "B5678/S45678"),
    ("Walled Cities", "B45678/S2345"),
    ("Wild Seas", "B2c3-cekq4ikt5i8/S2-in3-acky4aijry5eiky6i"),
];

impl super::Rule {
    /// Returns a one-line description of how the rule behaves, if it is a well-known one.
    pub fn description(self) -> Option<&'static str> {
        self.named().map(|named| named.character)
    }

    /// Returns what a cell's `state` means, such as `dying` or `wire`, if the rule names it.
    pub fn state_name(self, state: u8) -> Option<&'static str> {
        self.family.state_name(state)
    }
}

/// Compares two names, ignoring case, spaces and punctuation.
pub(super) fn is_same_name(a: &str, b: &str) -> bool {
    let letters =
        |name| str::bytes(name).filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
    letters(a).eq(letters(b))
}

pub(super) fn notation_of(name: &str) -> Option<&'static str> {
    let mut names =
        NAMED_RULES.iter().map(|named| (named.name, named.notation)).chain(OTHER_NAMES.iter().copied());
    names.find(|(known, _)| is_same_name(known, name)).map(|(_, notation)| notation)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Rule;

    #[test]
    fn a_rule_describes_itself_and_its_states() {
        let rule: Rule = "WireWorld".parse().unwrap();
        assert!(rule.description().unwrap().contains("wires"));
        assert_eq!((rule.state_name(3), rule.state_name(4)), (Some("wire"), None));
    }

    #[test]
    fn each_name_gives_its_rule() {
        for (name, notation) in OTHER_NAMES {
            assert_eq!(name.parse::<Rule>().unwrap(), notation.parse().unwrap(), "{name}");
        }
    }
}
