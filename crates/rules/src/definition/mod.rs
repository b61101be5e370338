//! A game's definition as a tree of values that remember where they were written.
//!
//! Every reader of game files builds this tree, and each rule reads its own part of it.

mod digest;
mod fault;
mod section;

pub use digest::Digest;
pub use fault::{Fault, Origin, closest, excerpt};
pub use section::Section;

#[derive(Clone, Debug)]
pub struct Value {
    pub data: Data,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Data {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    List(Vec<Value>),
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub origin: Origin,
    pub value: Value,
}

/// Keys and keywords match whatever their letter case, and `-`, `_` and a space are alike.
pub fn same_word(a: &str, b: &str) -> bool {
    let fold = |byte: u8| if b"-_".contains(&byte) { b' ' } else { byte.to_ascii_lowercase() };
    a.bytes().map(fold).eq(b.bytes().map(fold))
}

impl Value {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.origin, message)
    }

    /// `false` switches off a rule, inherited or not.
    pub fn is_off(&self) -> bool {
        matches!(self.data, Data::Bool(false))
    }

    pub fn is_table(&self) -> bool {
        matches!(self.data, Data::Table(_))
    }

    /// The value under `key`, if this is a table that has it.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let Data::Table(entries) = &self.data else { return None };
        entries.iter().find(|entry| same_word(&entry.key, key)).map(|entry| &entry.value)
    }

    pub fn bool(&self) -> Result<bool, Fault> {
        match self.data {
            Data::Bool(value) => Ok(value),
            _ => Err(self.expected("`true` or `false`")),
        }
    }

    pub fn integer(&self, low: i64, high: i64) -> Result<i64, Fault> {
        let number = match &self.data {
            Data::Integer(number) => Some(*number),
            Data::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        match number.ok_or_else(|| self.expected("a whole number"))? {
            number if (low..=high).contains(&number) => Ok(number),
            number => Err(self.fault(format!("{number} is not between {low} and {high}"))),
        }
    }

    pub fn text(&self) -> Result<&str, Fault> {
        match &self.data {
            Data::Text(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    pub fn entries(&self) -> Result<&[Entry], Fault> {
        match &self.data {
            Data::Table(entries) => Ok(entries),
            _ => Err(self.expected("a table")),
        }
    }

    /// The items of a list. A lone value is a list of one.
    pub fn items(&self) -> &[Value] {
        match &self.data {
            Data::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// One value for both sides, or a table with `white` and `black`.
    pub fn by_side<T>(&self, read: impl Fn(&Value) -> Result<T, Fault>) -> Result<[T; 2], Fault> {
        if !self.is_table() {
            return Ok([read(self)?, read(self)?]);
        }
        let section = Section::new(self, &["white", "black"])?;
        Ok([read(section.required("white")?)?, read(section.required("black")?)?])
    }

    /// The meaning of the keyword that this value is.
    pub fn keyword<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Fault> {
        let text = self.text()?.trim();
        let found = choices.iter().find(|(word, _)| same_word(word, text));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            Fault::unknown(self.origin, "value", text, choices.iter().map(|&(word, _)| word))
        })
    }

    /// `loss`, `draw`, `win` or a number from 0 to 1.
    pub fn score(&self) -> Result<f32, Fault> {
        let number = match &self.data {
            Data::Float(number) => Some(*number),
            Data::Integer(number) => Some(*number as f64),
            _ => self.text()?.trim().parse().ok(),
        };
        match number {
            Some(score) if (0.0..=1.0).contains(&score) => Ok(score as f32),
            Some(_) => Err(self.fault("a score is between 0 and 1")),
            None => self.keyword(&[("loss", 0.0), ("draw", 0.5), ("win", 1.0)]),
        }
    }

    fn expected(&self, wanted: &str) -> Fault {
        let found = match self.data {
            Data::Bool(_) => "true or false",
            Data::Integer(_) => "a whole number",
            Data::Float(_) => "a fraction",
            Data::Text(_) => "text",
            Data::List(_) => "a list",
            Data::Table(_) => "a table",
        };
        self.fault(format!("expected {wanted}, found {found}"))
    }
}
