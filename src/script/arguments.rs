//! Reading a command's arguments from JSON, and writing its result.

use std::{path::PathBuf, vec};

use serde::Serialize;
use serde_json::Value;

use super::error::{Error, Result};
use crate::life::{Bounds, Cell};

/// A command's result, as JSON.
pub(super) type Reply = Result<String>;

/// Converts `value` to a reply, in which `()` becomes Python's `None`.
pub(super) fn reply(value: impl Serialize) -> Reply {
    serde_json::to_string(&value).map_err(Error::refused)
}

/// Replies with a rectangle as `[x, y, width, height]`, or with `[]` for none.
pub(super) fn reply_rectangle(area: Option<Bounds>) -> Reply {
    area.map_or(reply([(); 0]), |Bounds { x, y, width, height }| reply((x, y, width, height)))
}

/// A type that an argument can have.
pub(super) trait Argument: Sized {
    fn from_json(value: Value) -> Result<Self>;
}

/// The arguments that a command has not read yet.
pub(super) struct Arguments(pub vec::IntoIter<Value>);

impl Arguments {
    pub fn next<T: Argument>(&mut self) -> Result<T> {
        self.optional()?.ok_or_else(|| Error::Argument("an argument is missing".to_owned()))
    }

    pub fn or<T: Argument>(&mut self, default: impl Into<T>) -> Result<T> {
        Ok(self.optional()?.unwrap_or_else(|| default.into()))
    }

    pub fn optional<T: Argument>(&mut self) -> Result<Option<T>> {
        self.0.next().map(T::from_json).transpose()
    }

    pub fn cell(&mut self) -> Result<Cell> {
        Ok(Cell::new(self.next()?, self.next()?))
    }

    /// Reads an argument that is 0 or 1, and returns whether it is 1.
    pub fn either(&mut self) -> Result<bool> {
        match self.next::<i64>()? {
            choice @ (0 | 1) => Ok(choice == 1),
            other => Err(Error::refused(format_args!("the argument is 0 or 1, not {other}"))),
        }
    }

    /// Reads one of `names` in any case, and returns its index.
    pub fn name(&mut self, what: &str, names: &[&str]) -> Result<usize> {
        let given: String = self.next()?;
        names.iter().position(|name| name.eq_ignore_ascii_case(&given)).ok_or_else(|| {
            Error::refused(format_args!("there is no {what} {given:.60?}, only {}", names.join(", ")))
        })
    }

    /// Reads an index below `count`, or else takes `default`.
    pub fn index(&mut self, what: &str, count: usize, default: Option<usize>) -> Result<usize> {
        let index: i64 = if let Some(default) = default { self.or(default as i64)? } else { self.next()? };
        let is_valid = |index: &usize| *index < count;
        usize::try_from(index).ok().filter(is_valid).ok_or_else(|| {
            Error::refused(format_args!("there is no {what} {index}, only 0 to {}", count - 1))
        })
    }

    /// Reads an optional character, and returns a function that puts it between each three digits of a number.
    pub fn separator(&mut self) -> Result<impl Fn(&dyn ToString) -> String + use<>> {
        let separator = self.or::<String>("")?.replace('\0', "");
        Ok(move |number: &dyn ToString| crate::wording::grouped(number.to_string()).replace(',', &separator))
    }
}

fn expected(what: &str, value: &Value) -> Error {
    Error::Argument(format!("{what} was expected, not {:.60}", value.to_string()))
}

/// A fraction is cut off, since scripts that began in Python 2 divide with `/` and expect a whole number.
impl Argument for i128 {
    fn from_json(value: Value) -> Result<Self> {
        let whole = value.as_number().and_then(serde_json::Number::as_i128);
        let number =
            whole.or_else(|| Some(value.as_f64()? as Self)).or_else(|| value.as_bool().map(Self::from));
        number.ok_or_else(|| expected("a number", &value))
    }
}

macro_rules! narrower_integers {
    ($($integer:ty),+) => {$(
        impl Argument for $integer {
            fn from_json(value: Value) -> Result<Self> {
                let number = i128::from_json(value)?;
                let range = || format!("{number} is not from {} to {}", Self::MIN, Self::MAX);
                number.try_into().map_err(|_| Error::Refused(range()))
            }
        }
    )+};
}
narrower_integers!(i64, u8);

impl Argument for bool {
    fn from_json(value: Value) -> Result<Self> {
        Ok(i128::from_json(value)? != 0)
    }
}

impl Argument for String {
    fn from_json(value: Value) -> Result<Self> {
        match value {
            Value::String(text) => Ok(text),
            Value::Number(number) => Ok(number.to_string()),
            other => Err(expected("a string", &other)),
        }
    }
}

impl Argument for PathBuf {
    fn from_json(value: Value) -> Result<Self> {
        String::from_json(value).map(Self::from)
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn from_json(value: Value) -> Result<Self> {
        let Value::Array(items) = value else { return Err(expected("a list", &value)) };
        items.into_iter().map(T::from_json).collect()
    }
}

/// A rectangle is `[x, y, width, height]`, and `[]` is none.
impl Argument for Option<Bounds> {
    fn from_json(value: Value) -> Result<Self> {
        match Vec::<i64>::from_json(value)?[..] {
            [] => Ok(None),
            [x, y, width, height] if width > 0 && height > 0 => {
                let area = Bounds { x, y, width: width as u64, height: height as u64 };
                let is_valid = area.top_left().is_within_limit() && area.bottom_right().is_within_limit();
                Ok(Some(is_valid.then_some(area).ok_or(crate::life::LimitError::Coordinates)?))
            }
            _ => Err(Error::refused("a rectangle is [] or [x, y, width, height], with sides of 1 or more")),
        }
    }
}

/// Reads a number that Golly takes as a string, in which any punctuation but a leading minus is for the eye.
pub(super) fn number_in(text: &str) -> Result<i128> {
    let digits: String = text.chars().filter(|symbol| symbol.is_alphanumeric()).collect();
    let size: i128 =
        digits.parse().map_err(|_| Error::refused(format_args!("{text:.60?} is not a number")))?;
    Ok(if text.trim_start().starts_with('-') { -size } else { size })
}
