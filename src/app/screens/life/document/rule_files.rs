//! Where the window looks for Golly's `.rule` files, and where it installs those that the player opens.

use std::{io, path::Path};

use crate::{
    app::runtime::storage::Storage,
    life::{
        Rule,
        format::rule_files::{self, RuleSources},
        rule::{Family, RuleFile},
    },
    platform::{self, files},
};

/// Returns the places to look for a rule. They include the file of the rule `in_use`, which may have come
/// from beside a pattern and not be in the user's folder.
pub fn rule_sources(storage: &Storage, in_use: Rule) -> RuleSources {
    let preloaded = if let Family::File(file) = in_use.family { Some(file) } else { None };
    let folders = storage.folders.iter().map(|folders| RuleSources::user_folder(&folders.data)).collect();
    RuleSources { preloaded, folders, ..RuleSources::new() }
}

/// Writes `file` to the user's `folder` of rules. A different file of the same name is renamed, not replaced.
pub fn install_rule(file: &'static RuleFile, folder: &Path) -> io::Result<()> {
    let path = folder.join(format!("{}.rule", file.name));
    if let Ok((earlier, _)) = files::open(&path) {
        if rule_files::read(earlier).is_ok_and(|earlier| earlier == file) {
            return Ok(());
        }
        let aside = platform::unused_path(|number| path.with_extension(format!("rule.{number}")));
        files::rename(&path, &aside)?;
    }
    files::create_dir_all(folder)?;
    files::replace(&path, |output| io::Write::write_all(output, file.text.as_bytes()))
}
