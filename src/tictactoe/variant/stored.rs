//! How files and links name a variant: by a flag among the other fields, such as `"misere": true`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Variant;

/// Earlier releases cannot read rules that lack these flags, so they are written even when false.
const ALWAYS_WRITTEN: [&str; 2] = ["misere", "ultimate"];

/// A variant as flags, for use with `#[serde(flatten)]`. The default variant has no flag.
#[derive(Serialize, Deserialize)]
pub struct StoredVariant {
    #[serde(flatten)]
    flags: BTreeMap<String, serde_json::Value>,
}

impl StoredVariant {
    pub fn new(variant: Variant) -> Self {
        let own = (variant != Variant::default()).then(|| variant.name());
        let names = ALWAYS_WRITTEN.into_iter().chain(own);
        Self { flags: names.map(|name| (name.to_owned(), (Some(name) == own).into())).collect() }
    }

    /// Ignores unknown fields, as the other stored types do.
    pub fn restore(&self) -> Variant {
        let is_set = |variant: &Variant| self.flags.get(variant.name()).is_some_and(|flag| *flag == true);
        Variant::ALL.iter().copied().rfind(is_set).unwrap_or_default()
    }
}
