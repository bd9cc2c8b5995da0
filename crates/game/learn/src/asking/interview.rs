//! Puts questions to a teacher until no doubt is left.

use anyhow::Result;
use kibitz_records::{Answer, Reply};
use kibitz_rules::Setting;

use super::{Curiosity, Inquiry, contradicts, words};
use crate::task::{Progress, Tell};
use crate::{About, Question};

/// A teacher may decline for reasons of its own, such as a limit on a game's length. So after so many
/// searches of a history that changed nothing, no more are made.
const FRUITLESS_SEARCHES: usize = 2;

/// Someone who knows the rules.
pub trait Teacher {
    /// `None` ends the interview.
    fn reply(&mut self, question: &Question, setting: &Setting) -> Result<Option<Reply>>;

    /// Whether it goes through a question's whole history, and declines if that breaks the rules. A person
    /// looks at only the last turn.
    fn checks_history(&self) -> bool;

    /// Is told of each answer that is kept as evidence.
    fn note(&mut self, _: &Answer) -> Result<()> {
        Ok(())
    }
}

struct Interview<'a> {
    inquiry: &'a mut Inquiry,
    teacher: &'a mut dyn Teacher,
    tell: Tell<'a>,
    /// How many more questions it may ask.
    left: usize,
    fruitless: usize,
}

impl Inquiry {
    /// Asks at `most` so many questions.
    pub fn interview(&mut self, teacher: &mut dyn Teacher, most: usize, tell: Tell) -> Result<()> {
        let mut interview = Interview { inquiry: self, teacher, tell, left: most, fruitless: 0 };
        let mut level = 0;
        while interview.left > 0
            && let Some(&curiosity) = Curiosity::ALL.get(level)
        {
            tell(Progress::Wondering(most - interview.left));
            let mut has_changed = false;
            for question in interview.inquiry.questions(curiosity)? {
                has_changed = has_changed || interview.settle(&question)?;
            }
            level = if has_changed { 0 } else { level + 1 };
        }
        Ok(())
    }
}

impl Interview<'_> {
    /// Whether the answer has changed the rules.
    fn settle(&mut self, question: &Question) -> Result<bool> {
        let Some(reply) = self.ask(question)? else { return Ok(false) };
        let (answer, last) = (question.answered(reply), question.asked.boards.len() - 1);
        if self.teacher.checks_history() {
            if reply == Reply::Declined {
                return self.search_history(question);
            }
            // A move is also refused if the game was already over.
            let Inquiry { game, theory, .. } = &*self.inquiry;
            if reply == Reply::Refused
                && question.known + 1 < last
                && contradicts(game, &theory.setting, &answer)
            {
                let before = self.earlier(question, last - 1);
                if let Some(reply @ (Reply::GoesOn | Reply::Ends(_))) = self.ask(&before)?
                    && self.hear(before.answered(reply))?
                {
                    return self.hear(answer).map(|_| true);
                }
            }
        }
        self.hear(answer)
    }

    /// Bisects the turns that only its own rules vouch for, to find one at which the teacher differs.
    fn search_history(&mut self, question: &Question) -> Result<bool> {
        let (mut legal, mut declined) = (question.known, question.asked.boards.len() - 1);
        if legal + 1 >= declined || self.fruitless >= FRUITLESS_SEARCHES {
            return Ok(false);
        }
        let mut has_changed = false;
        while legal + 1 < declined && !has_changed {
            let middle = legal.midpoint(declined);
            let earlier = self.earlier(question, middle);
            match self.ask(&earlier)? {
                None => break,
                Some(Reply::Declined) => declined = middle,
                Some(Reply::Refused) if legal + 1 < middle => {
                    let before = self.earlier(question, middle - 1);
                    if let Some(reply @ Reply::Ends(_)) = self.ask(&before)? {
                        has_changed = self.hear(before.answered(reply))?;
                    }
                    has_changed |= self.hear(earlier.answered(Reply::Refused))?;
                    break;
                }
                Some(reply) => (has_changed, legal) = (self.hear(earlier.answered(reply))?, middle),
            }
        }
        self.fruitless += usize::from(!has_changed);
        Ok(has_changed)
    }

    fn earlier(&self, question: &Question, board: usize) -> Question {
        let asked = question.asked.up_to(board);
        words::question(&self.inquiry.rules.setting, asked, About::Move, question.known, "")
    }

    fn ask(&mut self, question: &Question) -> Result<Option<Reply>> {
        if self.left == 0 {
            return Ok(None);
        }
        let reply = self.teacher.reply(question, &self.inquiry.rules.setting)?;
        self.left = if reply.is_some() { self.left - 1 } else { 0 };
        Ok(reply)
    }

    fn hear(&mut self, answer: Answer) -> Result<bool> {
        self.teacher.note(&answer)?;
        Ok(self.inquiry.hear_aloud(answer, self.tell)?)
    }
}
