//! Rules as they are stored, and for `#[serde(with)]`.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Rules;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StoredRules {
    rows: u8,
    columns: u8,
    k: u8,
    misere: bool,
    ultimate: bool,
}

impl StoredRules {
    pub fn new(rules: Rules) -> Self {
        Self {
            rows: rules.rows(),
            columns: rules.columns(),
            k: rules.k(),
            misere: rules.is_misere(),
            ultimate: rules.is_ultimate(),
        }
    }

    pub fn restore(self) -> Option<Rules> {
        let rules = Rules::new(self.rows, self.columns, self.k).ok()?.with_misere(self.misere);
        Some(if self.ultimate { Rules::ULTIMATE } else { rules })
    }
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
pub fn serialize<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    StoredRules::new(*rules).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
    StoredRules::deserialize(deserializer)?
        .restore()
        .ok_or_else(|| de::Error::custom("there is no such game"))
}
