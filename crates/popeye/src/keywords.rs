//! The tables in `keywords/`, which say what each condition, attribute and piece stands for.

use std::sync::OnceLock;

use toml::de::{DeTable, DeValue};

use crate::language::{BEGIN, Colour, Command, Language, Names, OptionWord, TwinWord};

/// What follows a keyword in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    Squares,
    Pieces,
    Number,
}

/// One keyword. `docs/popeye.md` explains the keys.
#[derive(Debug)]
pub struct Row {
    pub names: Names,
    /// Of a modifier: the family of conditions that it may follow.
    pub family: &'static str,
    fields: Vec<(&'static str, &'static str)>,
}

impl PartialEq for Row {
    fn eq(&self, other: &Row) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Row {
    pub fn english(&self) -> &'static str {
        self.names[0]
    }

    pub fn get(&self, key: &str) -> Option<&'static str> {
        self.fields.iter().find(|field| field.0 == key).map(|field| field.1)
    }

    pub fn words(&self, key: &str) -> impl Iterator<Item = &'static str> + use<> {
        self.get(key).unwrap_or_default().split_whitespace()
    }

    pub fn is_supported(&self) -> bool {
        ["game", "rules", "piece", "sign"].iter().any(|key| self.get(key).is_some())
    }

    pub fn takes(&self) -> Takes {
        match self.get("takes") {
            Some("squares") => Takes::Squares,
            Some("pieces") => Takes::Pieces,
            Some("number") => Takes::Number,
            _ => Takes::Nothing,
        }
    }

    /// Of a piece: its symbol in a definition.
    pub(crate) fn symbol(&self) -> &'static str {
        self.get("symbol").unwrap_or(self.english())
    }
}

#[derive(Debug)]
pub struct Keywords {
    pub conditions: Vec<Row>,
    pub modifiers: Vec<Row>,
    pub attributes: Vec<Row>,
    pub pieces: Vec<Row>,
    unsupported: Vec<Row>,
}

impl Keywords {
    /// The files that [`Keywords::parse`] takes, in order.
    pub const FILES: [&str; 5] = ["conditions", "modifiers", "attributes", "pieces", "unsupported"];

    pub fn built_in() -> &'static Keywords {
        static TABLES: OnceLock<Keywords> = OnceLock::new();
        TABLES.get_or_init(|| {
            let texts = [
                include_str!("../keywords/conditions.toml"),
                include_str!("../keywords/modifiers.toml"),
                include_str!("../keywords/attributes.toml"),
                include_str!("../keywords/pieces.toml"),
                include_str!("../keywords/unsupported.toml"),
            ];
            Keywords::parse(texts).expect("the built-in tables are tested")
        })
    }

    /// Tables are made once and last as long as the program.
    pub fn parse(texts: [&'static str; 5]) -> Result<Keywords, String> {
        let table = |index: usize| {
            let table = DeTable::parse(texts[index])
                .map_err(|error| format!("{}.toml: {error}", Self::FILES[index]))?;
            let mut rows = Vec::new();
            read_rows(Box::leak(Box::new(table.into_inner())), "", &mut rows);
            Ok::<_, String>(rows)
        };
        Ok(Keywords {
            conditions: table(0)?,
            modifiers: table(1)?,
            attributes: table(2)?,
            pieces: table(3)?,
            unsupported: table(4)?,
        })
    }

    /// The words that stand for no rule, under the names of their kinds.
    pub fn grammar() -> [(&'static str, Vec<Names>); 4] {
        fn names<T>(words: &[(Names, T)]) -> Vec<Names> {
            words.iter().map(|word| word.0).collect()
        }
        [
            ("Commands", [vec![BEGIN], names(Command::ALL)].concat()),
            ("Colours", names(Colour::ALL)),
            ("Options", names(OptionWord::ALL)),
            ("Twins", names(TwinWord::ALL)),
        ]
    }

    /// The words of one section of `unsupported.toml`.
    pub(crate) fn unsupported(
        &self,
        section: &str,
        language: Language,
    ) -> impl Iterator<Item = &'static str> {
        let rows = self.unsupported.iter().filter(move |row| row.english() == section);
        rows.flat_map(move |row| row.words(language.of(["en", "de", "fr"])))
    }

    /// By its English code.
    pub(crate) fn piece(&self, code: &str) -> Option<&Row> {
        self.pieces.iter().find(|row| row.english() == code)
    }

    pub(crate) fn condition(&self, name: &str) -> Option<&Row> {
        self.conditions.iter().find(|row| row.english() == name)
    }

    /// One of those that may follow `condition`.
    pub(crate) fn modifier(&self, condition: &Row, name: &str) -> Option<&Row> {
        let family = condition.get("modifiers")?;
        self.modifiers.iter().find(|row| row.family == family && row.english() == name)
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&Row> {
        self.attributes.iter().find(|row| row.english() == name)
    }
}

/// A table of tables is a family of rows.
fn read_rows(table: &'static DeTable<'static>, family: &'static str, rows: &mut Vec<Row>) {
    for (name, value) in table {
        let (name, DeValue::Table(body)) = (&**name.get_ref(), value.get_ref()) else { continue };
        let text = |value: &'static DeValue| match value {
            DeValue::String(text) => Some(&**text),
            DeValue::Boolean(flag) => Some(if *flag { "true" } else { "false" }),
            _ => None,
        };
        let fields =
            body.iter().filter_map(|(key, value)| Some((&**key.get_ref(), text(value.get_ref())?)));
        let mut row = Row { names: [name; 3], family, fields: fields.collect() };
        if row.fields.is_empty() {
            read_rows(body, name, rows);
        } else {
            row.names = [name, row.get("de").unwrap_or(name), row.get("fr").unwrap_or(name)];
            rows.push(row);
        }
    }
}
