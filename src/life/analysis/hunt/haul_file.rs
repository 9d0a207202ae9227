//! The text of a haul file: apgsearch's format, with the extra sections `@LONGEST_LIVED` and `@SET_ASIDE`. A
//! file may hold several hauls, one after another.
//!
//! The format has no end marker, so the reader checks everything that could show a file to be truncated.

use std::io::{self, Read, Write};

use super::{
    haul::{Find, Haul, MAX_LISTED_ASIDE},
    soups::Recipe,
    symmetry::Symmetry,
};
use crate::{
    life::{Rule, format::apgcode},
    wording,
};

/// The two differ only in the meaning of one symmetry: see [`Symmetry::upgraded`].
const VERSIONS: [&str; 2] = ["ninefold-1", "ninefold-2"];
const MAX_BYTES: u64 = 64 << 20;

/// Writes the hauls, unless the text could not be read back.
pub(super) fn write_hauls(hauls: &[(Recipe, Haul)], file: &mut dyn Write) -> io::Result<()> {
    let mut output = Vec::new();
    for (Recipe { seed, rule, symmetry }, haul) in hauls {
        if seed.contains(['\n', '\r']) || seed != seed.trim() {
            return Err(io::Error::other("a haul's seed must be one line, with no space at either end"));
        }
        // Only a haul that the first version would misread has the second, so that older programs read the
        // rest.
        let version = VERSIONS[usize::from(symmetry.upgraded(*rule) != *symmetry)];
        let rule = apgcode::spell_rule(*rule);
        writeln!(output, "@VERSION {version}\n@MD5 {:x}\n@ROOT {seed}\n@RULE {rule}", md5::compute(seed))?;
        let (soups, objects) = (haul.soups, haul.object_count());
        writeln!(output, "@SYMMETRY {symmetry}\n@NUM_SOUPS {soups}\n@NUM_OBJECTS {objects}")?;
        let finds = haul.by_count();
        writeln!(output, "\n@CENSUS TABLE")?;
        finds.iter().try_for_each(|(apgcode, find)| writeln!(output, "{apgcode} {}", find.count))?;
        writeln!(output, "\n@SAMPLE_SOUPIDS")?;
        for (apgcode, soup) in finds.iter().filter_map(|(apgcode, find)| Some((apgcode, find.soup?))) {
            writeln!(output, "{apgcode} {soup}")?;
        }
        writeln!(output, "\n@LONGEST_LIVED")?;
        haul.longest_lived.iter().try_for_each(|(lifespan, soup)| writeln!(output, "{lifespan} {soup}"))?;
        writeln!(output, "\n@SET_ASIDE {}", haul.set_aside)?;
        haul.first_set_aside.iter().try_for_each(|soup| writeln!(output, "{soup}"))?;
        writeln!(output)?;
    }
    if output.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("it would be longer than a haul's limit of 64 MiB"));
    }
    file.write_all(&output)
}

/// Reads every haul in a file. The error is a clause for the user, with the line if there is one.
pub(super) fn read_hauls(input: impl Read) -> Result<Vec<(Recipe, Haul)>, String> {
    let mut bytes = Vec::new();
    crate::platform::as_utf8(input)
        .and_then(|text| text.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| wording::io_error(&error))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err("it is longer than a haul's limit of 64 MiB".to_owned());
    }
    let (text, mut parts) = (String::from_utf8_lossy(&bytes), Vec::<PartialHaul>::new());
    let lines =
        (1..).zip(text.lines()).flat_map(|(number, line)| line.split('\r').map(move |line| (number, line)));
    let lines = lines.map(|(number, line)| (number, line.trim_start_matches('\u{feff}').trim()));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
    while let Some((number, line)) = lines.next() {
        if line.starts_with("@VERSION") {
            parts.push(PartialHaul::default());
        }
        // apgsearch writes the user's key on the line above each haul.
        let is_key = lines.peek().is_some_and(|(_, next)| next.starts_with("@VERSION"))
            && !line.starts_with('@')
            && parts.last().is_none_or(|part| part.is_past_last_line(line));
        let is_cut = lines.peek().is_none() && !text.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
        match parts.last_mut() {
            _ if is_key => {}
            Some(part) if is_cut && !part.is_whole_without_line_end(line) => {
                return Err(format!("line {number} has no end, so the haul may be cut off"));
            }
            Some(part) => part.line(line).map_err(|cause| format!("line {number}: {cause}"))?,
            None => return Err("it is not a haul, which begins with @VERSION".to_owned()),
        }
    }
    if parts.is_empty() {
        return Err("it is empty".to_owned());
    }
    parts.into_iter().map(PartialHaul::finish).collect()
}

/// A haul that is being read.
#[derive(Default)]
struct PartialHaul<'a> {
    /// Whether this program wrote the haul, in which case it must have every section.
    is_own: bool,
    is_first_version: bool,
    /// The heading of each section so far.
    sections: Vec<&'a str>,
    seed: Option<&'a str>,
    rule: Option<Rule>,
    symmetry: Symmetry,
    soups: Option<u64>,
    stated_objects: Option<u64>,
    haul: Haul,
}

impl<'a> PartialHaul<'a> {
    fn section(&self) -> &'a str {
        self.sections.last().copied().unwrap_or_default()
    }

    /// Returns whether `line` cannot belong to the section that is being read.
    fn is_past_last_line(&self, line: &str) -> bool {
        match self.section() {
            "@SET_ASIDE" => self.haul.first_set_aside.len() as u64 >= self.listed_aside(),
            _ => line.split_whitespace().nth(1).is_none_or(|count| count.parse::<u64>().is_err()),
        }
    }

    /// Returns whether `line`, which ends the text without a line ending, is known to be complete. An editor
    /// or a clipboard may have dropped just the line ending, but a number may equally have lost its last
    /// digits.
    fn is_whole_without_line_end(&self, line: &str) -> bool {
        if self.is_own {
            return line == "@SET_ASIDE 0";
        }
        // `@NUM_OBJECTS` vouches for the last count, and only the first of an object's sample soups is used.
        match self.section() {
            "@CENSUS" => self.stated_objects.is_some(),
            _ => !line.starts_with('@') && line.split_whitespace().count() > 2,
        }
    }

    /// Returns how many soups the `@SET_ASIDE` section should list.
    fn listed_aside(&self) -> u64 {
        self.haul.set_aside.min(MAX_LISTED_ASIDE as u64)
    }

    fn line(&mut self, line: &'a str) -> Result<(), String> {
        let (first, rest) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(first, rest)| (first, rest.trim()));
        let number = |text: &str| {
            let word = text.split_whitespace().next().unwrap_or_default();
            word.parse::<u64>().map_err(|_| format!("{:?} is not a whole number", format!("{word:.40}")))
        };
        if first.starts_with('@') {
            self.sections.push(first);
        }
        match (first, self.section()) {
            ("@VERSION", _) if rest.starts_with("ninefold") && !VERSIONS.contains(&rest) => {
                return Err("it is from a newer version".to_owned());
            }
            ("@VERSION", _) => {
                (self.is_own, self.is_first_version) = (VERSIONS.contains(&rest), rest == VERSIONS[0])
            }
            ("@ROOT", _) => self.seed = Some(rest),
            ("@RULE", _) => self.rule = Some(rest.parse().map_err(|error| format!("{error}"))?),
            ("@SYMMETRY", _) => self.symmetry = rest.parse().map_err(|error| format!("{error}"))?,
            ("@NUM_SOUPS", _) => self.soups = Some(number(rest)?),
            ("@NUM_OBJECTS", _) => self.stated_objects = Some(number(rest)?),
            ("@SET_ASIDE", _) => self.haul.set_aside = number(rest)?,
            _ if first.starts_with('@') => {}
            (apgcode, "@CENSUS") => self.haul.add_find(apgcode, Find { count: number(rest)?, soup: None }),
            (apgcode, "@SAMPLE_SOUPIDS") => {
                self.haul.add_find(apgcode, Find { count: 0, soup: Some(number(rest)?) })
            }
            (lifespan, "@LONGEST_LIVED") => self.haul.add_lifespan(number(lifespan)?, number(rest)?),
            (soup, "@SET_ASIDE") => self.haul.first_set_aside.push(number(soup)?),
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Result<(Recipe, Haul), String> {
        let last_section = if self.is_own { "@SET_ASIDE" } else { "@CENSUS" };
        if !self.sections.contains(&last_section) {
            return Err(format!("it has no {last_section}, so it may be cut off"));
        }
        if (self.haul.first_set_aside.len() as u64) < self.listed_aside() {
            return Err("it lists fewer soups than @SET_ASIDE says, so it may be cut off".to_owned());
        }
        let (Some(seed), Some(rule), Some(soups)) = (self.seed, self.rule, self.soups) else {
            return Err("a haul needs @ROOT, @RULE and @NUM_SOUPS".to_owned());
        };
        if self.stated_objects.is_some_and(|stated| stated > self.haul.object_count()) {
            return Err(
                "its census has fewer objects than @NUM_OBJECTS says, so it may be cut off".to_owned()
            );
        }
        self.haul.canonicalise(rule);
        let symmetry = if self.is_first_version { self.symmetry.upgraded(rule) } else { self.symmetry };
        Ok((Recipe { seed: seed.to_owned(), rule, symmetry }, Haul { soups, ..self.haul }))
    }
}
