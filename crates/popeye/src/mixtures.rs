//! Rules that would combine here, but not to the same effect as in Popeye.

use crate::problem::{Mistake, Twin};
use crate::{Keywords, Language, Row, definition};

/// A row's `refuses` names conditions, modifiers, attributes, piece codes and `Neutral`.
pub(crate) fn refuse(twin: &Twin, keywords: &'static Keywords) -> Result<(), Mistake> {
    let setting = &twin.setting;
    let clauses = setting.conditions.iter().flat_map(|condition| &condition.clauses);
    let mut rows: Vec<&Row> = clauses.map(|clause| clause.row).collect();
    rows.extend(
        definition::attributes(setting, keywords).chain(definition::implied(setting, keywords)),
    );
    for row in rows.clone() {
        let mut words = row.words("short_for");
        rows.extend(words.next().and_then(|name| keywords.condition(name)));
        rows.extend(words.filter_map(|name| keywords.modifier(row, name)));
    }
    let is_present = |name: &str| {
        rows.iter().any(|row| row.english() == name)
            || setting
                .all_men()
                .any(|man| man.walk.is(name) || man.colour.name(Language::English) == name)
    };
    for row in &rows {
        if let Some(other) = row.words("refuses").find(|other| is_present(other)) {
            let span = setting.conditions.last().map_or(&twin.span, |condition| &condition.span);
            let message = format!("{} is not supported together with {other}", row.english());
            return Err(Mistake::new(span.clone(), message));
        }
    }
    Ok(())
}
