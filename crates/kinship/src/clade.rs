//! A rooted tree, as Newick, text and SVG.

use crate::nexus::quoted;

const ROW: usize = 24;
const LEVEL: usize = 28;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clade {
    Taxon(String),
    Group(Vec<Clade>),
}

impl Clade {
    pub(crate) fn group(mut members: Vec<Clade>) -> Clade {
        members.sort();
        Clade::Group(members)
    }

    pub fn newick(&self) -> String {
        self.nested() + ";"
    }

    fn nested(&self) -> String {
        match self {
            Clade::Taxon(name) => quoted(name),
            Clade::Group(members) => {
                format!("({})", members.iter().map(Clade::nested).collect::<Vec<_>>().join(","))
            }
        }
    }

    /// One line for each taxon.
    pub fn lines(&self) -> Vec<String> {
        let members = match self {
            Clade::Taxon(name) => return vec![format!(" {name}")],
            Clade::Group(members) => members,
        };
        let mut lines = Vec::new();
        for (index, member) in members.iter().enumerate() {
            let (fork, stem) = match index {
                0 => ("┬─", "│ "),
                _ if index + 1 < members.len() => ("├─", "│ "),
                _ => ("└─", "  "),
            };
            let margins = std::iter::once(fork).chain(std::iter::repeat(stem));
            lines.extend(
                margins.zip(member.lines()).map(|(margin, line)| margin.to_owned() + &line),
            );
        }
        lines
    }

    pub fn svg(&self) -> String {
        let mut drawing = Drawing::default();
        drawing.add(self, 16);
        let Drawing { rows, width, lines, names } = drawing;
        let (height, lines, names) = ((rows + 1) * ROW, lines.concat(), names.concat());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"15\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fbf8f2\"/>\n\
             <path d=\"{lines}\" fill=\"none\" stroke=\"#1f3a5f\" stroke-width=\"2\" \
             stroke-linecap=\"round\"/>\n{names}</svg>\n"
        )
    }
}

#[derive(Default)]
struct Drawing {
    rows: usize,
    width: usize,
    lines: Vec<String>,
    names: Vec<String>,
}

impl Drawing {
    /// Draws a clade whose stem begins at `x`, and returns the height of that stem.
    fn add(&mut self, clade: &Clade, x: usize) -> usize {
        let fork = x + LEVEL;
        let y = match clade {
            Clade::Taxon(name) => {
                self.rows += 1;
                let width: usize = name.chars().map(|c| if c.is_ascii() { 10 } else { 15 }).sum();
                self.width = self.width.max(fork + width + 24);
                let name = name.replace(char::is_control, "").replace('&', "&amp;");
                let name = name.replace('<', "&lt;").replace('>', "&gt;");
                let y = self.rows * ROW;
                self.names.push(format!(
                    "<text x=\"{}\" y=\"{}\">{name}</text>\n",
                    fork + 6,
                    y + 5
                ));
                y
            }
            Clade::Group(members) => {
                let stems: Vec<usize> = members.iter().map(|it| self.add(it, fork)).collect();
                let (top, bottom) = (stems[0], stems[stems.len() - 1]);
                self.lines.push(format!("M{fork} {top}V{bottom}"));
                top.midpoint(bottom)
            }
        };
        self.lines.push(format!("M{x} {y}H{fork}"));
        y
    }
}
