//! Converts a [`Link`] to and from a URL fragment, which is the part of an address after the `#`.
//!
//! ```text
//! learn                  a screen
//! learn/two-is-company   a screen, and an item of its course
//! life/1/H4sIA…          a screen, a format version, and its state (gzip, then URL-safe Base64)
//! play/k3v9x2abq0zt      an invitation or a move from a friend, in the forms of `online::link`
//! ```

use std::io::{Read, Write};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use bevy::prelude::Message;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use crate::{
    app::Screen,
    online::link::{FriendLink, ParseLinkError},
    wording::grouped,
};

const VERSION: u32 = 1;
/// The longest fragment, chosen to stay within what browsers accept in an address.
const MAX_CHARACTERS: usize = 60_000;
/// The largest state, before compression. This also limits what a malicious link can unpack to.
pub const MAX_BYTES: usize = 1 << 20;

/// The name of each screen in a link. They must be in the order in which [`Screen`] declares them.
const SCREENS: [(Screen, &str); 8] = [
    (Screen::Menu, ""),
    (Screen::Life, "life"),
    (Screen::TicTacToe, "tictactoe"),
    (Screen::Learn, "learn"),
    (Screen::Challenges, "challenges"),
    (Screen::Puzzles, "puzzles"),
    (Screen::Duel, "duel"),
    (Screen::Friends, "play"),
];

#[derive(Message, Clone, Debug, PartialEq)]
pub struct Link {
    pub screen: Screen,
    pub detail: Option<LinkDetail>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LinkDetail {
    /// The name of a lesson, a challenge or a puzzle.
    Item(String),
    /// A pattern or a game, in a format that its screen chooses.
    State(Vec<u8>),
    Friend(FriendLink),
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("it leads to nothing in Ninefold")]
    Unknown,
    #[error("it is damaged, or part of it is missing")]
    Damaged,
    #[error("it is from a newer version of Ninefold")]
    Newer,
    #[error("a link holds at most {} characters, or {} MB unpacked", grouped(MAX_CHARACTERS), MAX_BYTES >> 20)]
    TooLarge,
}

impl From<ParseLinkError> for LinkError {
    fn from(error: ParseLinkError) -> Self {
        match error {
            ParseLinkError::Damaged => Self::Damaged,
            ParseLinkError::Newer => Self::Newer,
        }
    }
}

/// Returns the fragment if pasted `text` is a link to Ninefold, and not a pattern. Telling them apart takes
/// care: a pattern's comments also begin with `#`, and a forum post with a pattern in it may begin with the
/// address of another page.
pub fn find_in(text: &str) -> Option<&str> {
    let (address, fragment) = text.trim().trim_matches(['<', '>']).split_once('#')?;
    let is_address = ["http://", "https://"].iter().any(|scheme| address.starts_with(scheme))
        && !address.contains(char::is_whitespace);
    if !is_address && !address.is_empty() {
        return None;
    }
    let first_word = fragment.split([' ', '\t', '\r', '\n', '>']).next()?;
    // If the first word passes its checksum or has a game's whole id, it is a complete link, whatever follows.
    let detail = Link::parse(first_word).ok().and_then(|link| link.detail);
    let is_whole = matches!(detail, Some(LinkDetail::State(_) | LinkDetail::Friend(_)));
    if is_whole || (is_address && first_word == fragment) {
        return Some(first_word);
    }
    // The link may have been cut short or broken into lines. Accept it only if all of it looks like one of
    // ours.
    let place = fragment.split('/').next()?.chars().filter(|c| !c.is_whitespace());
    let names_screen = SCREENS[1..].iter().any(|(_, name)| name.chars().eq(place.clone()));
    let is_of_link = |c: char| c.is_ascii_alphanumeric() || c.is_whitespace() || "/-_.,)".contains(c);
    (names_screen && fragment.chars().all(is_of_link)).then_some(fragment)
}

impl Link {
    pub fn parse(fragment: &str) -> Result<Self, LinkError> {
        // Ignore whitespace, since email breaks long lines, and the punctuation of a sentence that ends in
        // a link.
        let text: String = fragment.chars().filter(|c| !c.is_whitespace()).take(MAX_CHARACTERS + 1).collect();
        if text.len() > MAX_CHARACTERS {
            return Err(LinkError::TooLarge);
        }
        let parts: Vec<&str> = text.trim_end_matches(['/', '.', ',', ')']).split('/').collect();
        let is_named = |(_, name): &(Screen, &str)| name.eq_ignore_ascii_case(parts[0]);
        let (screen, _) = SCREENS.into_iter().find(is_named).ok_or(LinkError::Unknown)?;
        let has_state = matches!(screen, Screen::Life | Screen::TicTacToe | Screen::Duel);
        let detail = match (has_state, &parts[1..]) {
            (_, []) => None,
            (_, rest) if screen == Screen::Friends => Some(LinkDetail::Friend(rest.join("/").parse()?)),
            (false, [name]) if screen != Screen::Menu => Some(LinkDetail::Item(name.to_lowercase())),
            (false, _) => return Err(LinkError::Unknown),
            (true, [version, packed]) => match version.parse() {
                Ok(VERSION) => Some(LinkDetail::State(unpack(packed)?)),
                Ok(VERSION..) => return Err(LinkError::Newer),
                _ => return Err(LinkError::Damaged),
            },
            (true, _) => return Err(LinkError::Damaged),
        };
        Ok(Self { screen, detail })
    }

    /// Completes an invitation that was found in pasted `text`. Its server is the address before the `#`, unless
    /// it names one.
    pub fn pasted_in(mut self, text: &str) -> Self {
        if let Some(LinkDetail::Friend(FriendLink::Invitation { server: server @ None, .. })) =
            &mut self.detail
        {
            *server = text.trim().trim_start_matches('<').parse().ok();
        }
        self
    }

    pub fn fragment(&self) -> Result<String, LinkError> {
        let (_, screen) = SCREENS[self.screen as usize];
        let fragment = match &self.detail {
            None => screen.to_owned(),
            Some(LinkDetail::Item(name)) => format!("{screen}/{name}"),
            Some(LinkDetail::Friend(link)) => format!("{screen}/{link}"),
            Some(LinkDetail::State(bytes)) if bytes.len() > MAX_BYTES => return Err(LinkError::TooLarge),
            Some(LinkDetail::State(bytes)) => format!("{screen}/{VERSION}/{}", pack(bytes)),
        };
        if fragment.len() > MAX_CHARACTERS { Err(LinkError::TooLarge) } else { Ok(fragment) }
    }
}

fn pack(bytes: &[u8]) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
    BASE64_URL_SAFE_NO_PAD.encode(packed.expect("memory takes any write"))
}

/// Reverses [`pack`]. The checksum in the gzip format detects a link that has been altered.
fn unpack(text: &str) -> Result<Vec<u8>, LinkError> {
    let (packed, mut bytes) =
        (BASE64_URL_SAFE_NO_PAD.decode(text).map_err(|_| LinkError::Damaged)?, Vec::new());
    match GzDecoder::new(&packed[..]).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes) {
        Ok(1..=MAX_BYTES) => Ok(bytes),
        Ok(0) | Err(_) => Err(LinkError::Damaged),
        Ok(_) => Err(LinkError::TooLarge),
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    fn with_state(bytes: Vec<u8>) -> Link {
        Link { screen: Screen::Life, detail: Some(LinkDetail::State(bytes)) }
    }

    #[test]
    fn every_screen_has_a_link_that_leads_to_it() {
        for (screen, name) in SCREENS {
            let link = Link::parse(name).unwrap();
            assert_eq!((link.screen, link.fragment().unwrap()), (screen, name.to_owned()));
        }
    }

    #[test]
    fn a_link_that_is_cut_or_changed_never_gives_other_contents() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..300 {
            let link =
                with_state((0..rng.random_range(1..200)).map(|_| rng.random_range(b'a'..b'e')).collect());
            let mut text = link.fragment().unwrap();
            assert_eq!(Link::parse(&text), Ok(link.clone()));
            let place = rng.random_range("life/".len() + 1..text.len());
            assert_eq!(Link::parse(&text[..place]), Err(LinkError::Damaged));
            text.replace_range(place..=place, &rng.random_range('!'..'~').to_string());
            assert_eq!(Link::parse(&text).unwrap_or(link.clone()), link);
        }
    }

    #[test]
    fn a_link_is_found_as_mail_leaves_it() {
        let link = with_state(b"bo$2bo$3o!".to_vec());
        let fragment = link.fragment().unwrap();
        let (first, second) = fragment.split_at(20);
        for text in [
            format!("#{fragment}"),
            format!(" <https://example.org/a/b/?c#{fragment}>\r\n"),
            format!("http://example.org/#{first}\r\n{second}."),
            format!("<http://example.org/#{fragment}>\nHave a look!"),
        ] {
            assert_eq!(Link::parse(find_in(&text).unwrap()), Ok(link.clone()), "{text}");
        }
    }

    #[test]
    fn a_pattern_is_not_taken_for_a_link() {
        for text in [
            "#N Glider\n3o!",
            "#Life 1.06\n0 0",
            "#life 1.06\n0 0",
            "https://example.org/\n#C a\no!",
            "#\no!",
            "https://example.org/forums/viewtopic.php?p=12#p12\nx = 3, y = 1, rule = B3/S23\n3o!",
            "https://example.org/wiki/Glider#History has this:\n.O\n..O\nOOO",
            "https://example.org/#life\nx = 3, y = 1, rule = B3/S23\n3o!",
            "https://example.org/#life/glider\nbo$2bo$3o!",
        ] {
            assert_eq!(find_in(text), None, "{text}");
        }
    }

    #[test]
    fn what_is_too_large_or_too_new_is_refused_by_name() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
        assert_eq!(
            with_state((0..50_000).map(|_| rng.random()).collect()).fragment(),
            Err(LinkError::TooLarge)
        );
        assert_eq!(
            Link::parse(&format!("life/1/{}", pack(&vec![0; 8 * MAX_BYTES]))),
            Err(LinkError::TooLarge)
        );
        assert_eq!(Link::parse(&"a".repeat(MAX_CHARACTERS + 1)), Err(LinkError::TooLarge));
        assert_eq!(Link::parse("life/2/abc"), Err(LinkError::Newer));
    }
}
