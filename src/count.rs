//! Parsing and scaling counts, such as numbers of generations, which can need all 128 bits.

/// Parses a whole number written as `1000`, `1,000`, `1e9`, `2.5e6` or `2^40`.
///
/// # Errors
///
/// Returns a clause for the user if the text is malformed or the number is too large.
pub fn parse(text: &str) -> Result<u128, &'static str> {
    const MALFORMED: &str = "write a whole number such as 1000, 1,000, 1e9 or 2^40";
    const TOO_LARGE: &str = "the limit is 2^128 - 1";

    let whole = |digits: &str| {
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(MALFORMED);
        }
        digits.parse::<u128>().map_err(|_| TOO_LARGE)
    };
    let power = |base: u128, exponent: u128| {
        u32::try_from(exponent).ok().and_then(|exponent| base.checked_pow(exponent)).ok_or(TOO_LARGE)
    };

    let text = text.trim();
    if let Some((base, exponent)) = text.split_once('^') {
        power(whole(base)?, whole(exponent)?)
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent = whole(exponent.strip_prefix('+').unwrap_or(exponent))?;
        let zeros = exponent.checked_sub(fraction.len() as u128).ok_or(MALFORMED)?;
        whole(&format!("{units}{fraction}"))?.checked_mul(power(10, zeros)?).ok_or(TOO_LARGE)
    } else {
        // In much of the world `1,5` is one and a half, so commas count only between thousands.
        let mut groups = text.split([',', '_']);
        if groups.next() == Some("") || groups.any(|group| group.len() != 3) {
            return Err(MALFORMED);
        }
        whole(&text.replace([',', '_'], ""))
    }
}

/// Returns `number * parts / whole`, rounded down, without overflowing however large `number` is.
pub fn share(number: u128, parts: u128, whole: u128) -> u128 {
    number / whole * parts + number % whole * parts / whole
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn each_spelling_gives_its_number() {
        for (text, number) in [
            ("0", 0),
            ("1000", 1000),
            ("12,345,678", 12_345_678),
            ("1e9", 1_000_000_000),
            ("2.5E3", 2500),
            ("2^40", 1 << 40),
        ] {
            assert_eq!(parse(text), Ok(number), "{text}");
        }
    }

    #[test]
    fn anything_unclear_or_too_large_is_refused() {
        for text in ["", "-1", "1,5", ",100", "1.000", "1.25e1", "e3", "2^", "2^128", "1e39", "ten"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
