//! Hauls as text, in apgsearch's form with two more sections. A file may hold several, one after another.

use std::io::{self, Read, Write};

use encoding_rs_io::DecodeReaderBytes;

use super::{
    haul::{Find, Haul},
    soups::{Recipe, Symmetry},
};
use crate::{life::Rule, wording};

const VERSION: &str = "ninefold-1";
const MOST_BYTES: u64 = 64 << 20;

pub(crate) fn write_hauls(hauls: &[(Recipe, Haul)], output: &mut dyn Write) -> io::Result<()> {
    let mut output = io::BufWriter::new(output);
    for (Recipe { seed, rule, symmetry }, haul) in hauls {
        let objects = haul.objects.values().fold(0, |all: u64, find| all.saturating_add(find.count));
        // Catagolue's spelling, where that can say it.
        let plain = rule.to_string().to_lowercase().replace('/', "");
        let rule = if plain.parse() == Ok(*rule) { plain } else { rule.to_string() };
        writeln!(output, "@VERSION {VERSION}\n@MD5 {:x}\n@ROOT {seed}\n@RULE {rule}", md5::compute(seed))?;
        writeln!(output, "@SYMMETRY {symmetry}\n@NUM_SOUPS {}\n@NUM_OBJECTS {objects}", haul.soups)?;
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
    output.flush()
}

/// The error is a clause, with the line if there is one.
pub(crate) fn read_hauls(input: impl Read) -> Result<Vec<(Recipe, Haul)>, String> {
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(input)
        .take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| wording::io_error(&error))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err("it is longer than a haul's limit of 64 MiB".to_owned());
    }
    let (text, mut parts) = (String::from_utf8_lossy(&bytes), Vec::<Part>::new());
    let lines =
        (1..).zip(text.lines()).flat_map(|(number, line)| line.split('\r').map(move |line| (number, line)));
    for (number, line) in lines.map(|(number, line)| (number, line.trim_start_matches('\u{feff}').trim())) {
        if line.starts_with("@VERSION") {
            parts.push(Part::default());
        }
        match parts.last_mut() {
            _ if line.is_empty() => {}
            Some(part) => part.line(line).map_err(|cause| format!("line {number}: {cause}"))?,
            None => return Err("it is not a haul, which begins with @VERSION".to_owned()),
        }
    }
    if parts.is_empty() {
        return Err("it is empty".to_owned());
    }
    parts.into_iter().map(Part::finish).collect()
}

/// A haul that is being read.
#[derive(Default)]
struct Part<'a> {
    section: &'a str,
    seed: Option<&'a str>,
    rule: Option<Rule>,
    symmetry: Symmetry,
    soups: Option<u64>,
    stated_objects: Option<u64>,
    haul: Haul,
}

impl<'a> Part<'a> {
    fn line(&mut self, line: &'a str) -> Result<(), String> {
        let (first, rest) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(first, rest)| (first, rest.trim()));
        let number = |text: &str| {
            let word = text.split_whitespace().next().unwrap_or_default();
            word.parse::<u64>().map_err(|_| format!("{:?} is not a whole number", format!("{word:.40}")))
        };
        if first.starts_with('@') {
            self.section = first;
        }
        match (first, self.section) {
            ("@VERSION", _) if rest.starts_with("ninefold") && rest != VERSION => {
                return Err("it is from a newer version".to_owned());
            }
            ("@ROOT", _) => self.seed = Some(rest),
            ("@RULE", _) => self.rule = Some(rest.parse().map_err(|error| format!("{error}"))?),
            ("@SYMMETRY", _) => self.symmetry = rest.parse()?,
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

    fn finish(self) -> Result<(Recipe, Haul), String> {
        let (Some(seed), Some(rule), Some(soups)) = (self.seed, self.rule, self.soups) else {
            return Err("a haul needs @ROOT, @RULE and @NUM_SOUPS".to_owned());
        };
        let objects = self.haul.objects.values().fold(0, |all: u64, find| all.saturating_add(find.count));
        if self.stated_objects.is_some_and(|stated| stated > objects) {
            return Err(
                "its census has fewer objects than @NUM_OBJECTS says, so it may be cut off".to_owned()
            );
        }
        Ok((Recipe { seed: seed.to_owned(), rule, symmetry: self.symmetry }, Haul { soups, ..self.haul }))
    }
}
