//! Mends what editors and habits do to TOML: curly quotes, odd spaces, `True`, Markdown fences.

use crate::files::with_plain_line_ends;

/// Lines stay where they were, and properly quoted text and comments stay as they are.
pub(super) fn repair(text: &str) -> String {
    let text = with_plain_line_ends(text.trim_start_matches('\u{feff}'));
    let (mut repaired, mut rest) = (String::with_capacity(text.len()), text.as_str());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' | '\'' => quoted_length(rest, first),
            '`' if rest.starts_with("```") => rest.find('\n').unwrap_or(rest.len()),
            '#' => rest.find('\n').unwrap_or(rest.len()),
            '“' | '”' | '„' | '‘' | '’' => curly_length(rest, first),
            _ if first.is_ascii_alphabetic() => {
                rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len())
            }
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        match first {
            '“' | '”' | '„' | '‘' | '’' => {
                let inside = &token[first.len_utf8()..];
                let inside = inside.strip_suffix(['“', '”', '‘', '’', '"', '\'']).unwrap_or(inside);
                repaired.extend(["\"", inside, "\""]);
            }
            '`' if token.starts_with("```") => {}
            '\u{200b}' | '\u{feff}' => repaired.push(' '),
            _ if first.is_whitespace() && !first.is_ascii() => repaired.push(' '),
            _ if is_boolean(token) && is_value(&repaired) => {
                repaired.push_str(&token.to_ascii_lowercase());
            }
            _ => repaired.push_str(token),
        }
        rest = after;
    }
    repaired
}

fn is_boolean(word: &str) -> bool {
    word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false")
}

fn is_value(before: &str) -> bool {
    before.trim_end_matches([' ', '\t']).ends_with('=')
}

/// The length of the string that `text` starts with. An unclosed one ends with its line.
fn quoted_length(text: &str, quote: char) -> usize {
    let triple = quote.to_string().repeat(3);
    let closer = if text.starts_with(&triple) { &triple[..] } else { &triple[..1] };
    let mut chars = text.char_indices().skip(closer.len());
    while let Some((at, c)) = chars.next() {
        if text[at..].starts_with(closer) {
            return at + closer.len();
        } else if c == '\n' && closer.len() == 1 {
            return at;
        } else if c == '\\' && quote == '"' {
            chars.next();
        }
    }
    text.len()
}

fn curly_length(text: &str, opener: char) -> usize {
    let closers: &[char] =
        if "‘’".contains(opener) { &['’', '\''] } else { &['”', '“', '"'] };
    for (at, c) in text.char_indices().skip(1) {
        // An apostrophe within a word closes nothing.
        if closers.contains(&c) && !text[at + c.len_utf8()..].starts_with(char::is_alphabetic) {
            return at + c.len_utf8();
        } else if c == '\n' {
            return at;
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::repair;

    #[test]
    fn only_the_syntax_is_touched() {
        assert_eq!(
            repair("a\u{a0}= “Bird’s”\r\nb = True # “True”"),
            "a = \"Bird’s\"\nb = true # “True”"
        );
        assert_eq!(repair("a = ‘Bird’s’"), "a = \"Bird’s\"");
        assert_eq!(repair("a\u{202f}= 1\r\u{feff}b = 2"), "a = 1\n b = 2");
        let proper = "a = \"the “True” \\\" = True\"\nb = '''\n= True '''";
        assert_eq!(repair(proper), proper);
    }
}
