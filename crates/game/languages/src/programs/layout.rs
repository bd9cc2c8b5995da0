//! Breaks a term into lines.

/// The longest line, where the term allows.
pub(crate) const WIDTH: usize = 100;
/// Past this column, a group's items would have too little room beside its opening.
const FARTHEST_ALIGNMENT: usize = 50;

/// Text that stays on one line if it fits, and else has each item on a line of its own.
pub(crate) struct Layout {
    open: String,
    items: Vec<Layout>,
    /// What follows each item but the last, before a space or a new line.
    separator: &'static str,
    close: &'static str,
    /// Its length on one line.
    length: usize,
}

impl Layout {
    pub fn word(text: impl Into<String>) -> Self {
        Self::group(text, Vec::new(), "", "")
    }

    pub fn group(
        open: impl Into<String>,
        items: Vec<Self>,
        separator: &'static str,
        close: &'static str,
    ) -> Self {
        let (open, gaps) = (open.into(), items.len().saturating_sub(1) * (separator.len() + 1));
        let within: usize = items.iter().map(|item| item.length).sum();
        let length = open.chars().count() + within + gaps + close.len();
        Self { open, items, separator, close, length }
    }

    /// Its length on one line.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Its text, when it begins at `column` and `after` more characters follow on its last line.
    pub fn text(&self, column: usize, after: usize) -> String {
        let mut text = String::new();
        self.write(column, after, &mut text);
        text
    }

    fn write(&self, column: usize, after: usize, text: &mut String) {
        let fits = column + self.length + after <= WIDTH;
        let mut inner = column + self.open.chars().count();
        text.push_str(&self.open);
        if !fits && self.items.len() > 1 && inner > FARTHEST_ALIGNMENT.max(column + 2) {
            inner = column + 2;
            text.truncate(text.trim_end().len());
            text.extend(["\n", &" ".repeat(inner)]);
        }
        let gap = if fits { " ".into() } else { format!("\n{}", " ".repeat(inner)) };
        for (index, item) in self.items.iter().enumerate() {
            let is_last = index + 1 == self.items.len();
            let follows = if is_last { self.close.len() + after } else { self.separator.len() };
            item.write(inner, follows, text);
            if !is_last {
                text.extend([self.separator, &gap]);
            }
        }
        text.push_str(self.close);
    }
}
