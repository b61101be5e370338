//! Markup in which text is always escaped.

use std::fmt;

#[derive(Clone, Default)]
pub struct Html(String);

impl Html {
    /// Markup that this program wrote, with no user's text in it but what is escaped.
    pub fn trusted(markup: String) -> Html {
        Html(markup)
    }
}

impl fmt::Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromIterator<Html> for Html {
    fn from_iter<I: IntoIterator<Item = Html>>(parts: I) -> Html {
        Html(parts.into_iter().map(|part| part.0).collect())
    }
}

impl std::ops::Add for Html {
    type Output = Html;

    fn add(self, next: Html) -> Html {
        Html(self.0 + &next.0)
    }
}

pub fn text(text: &str) -> Html {
    Html(
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;"),
    )
}

/// An element such as `p`, or with classes, `p.faint small`.
pub fn tag(name: &str, content: Html) -> Html {
    let Html(content) = content;
    Html(match name.split_once('.') {
        Some((name, class)) => format!(r#"<{name} class="{class}">{content}</{name}>"#),
        None => format!("<{name}>{content}</{name}>"),
    })
}

/// An element that holds only text.
pub fn say(name: &str, words: &str) -> Html {
    tag(name, text(words))
}

/// The first cell of each row is its heading.
pub fn table(heads: &[&str], rows: Vec<Vec<Html>>) -> Html {
    let row = |cells: Vec<Html>| {
        let cell = |(index, cell)| tag(if index == 0 { "th" } else { "td" }, cell);
        tag("tr", cells.into_iter().enumerate().map(cell).collect())
    };
    if rows.is_empty() {
        return say("p.faint", "Nothing to show.");
    }
    let head = tag("thead", tag("tr", heads.iter().map(|head| say("th", head)).collect()));
    tag("div.scroll", tag("table", head + tag("tbody", rows.into_iter().map(row).collect())))
}
