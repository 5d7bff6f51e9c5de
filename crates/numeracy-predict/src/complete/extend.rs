//! Going on with the best suggestion while it stays likely.

use numeracy_lm::{LanguageModel, Privacy};
use numeracy_text::Token;

use super::{Completer, forecast::Forecast, prefix::Prefix, rank::Cursor};
use crate::{CompleteOptions, writer::Writer};

/// A suggestion grows only while all of it is at least this likely.
const CONFIDENT: f64 = 0.5;

/// The forecasts along the last suggestion from one place, which the next character often keeps.
pub(super) type Trail<'a, M> = Vec<(Token, Forecast<'a, M>)>;

impl<'a, M: LanguageModel> Completer<'a, M> {
    /// The text that starts with `first`, and its probability.
    pub(super) fn extend(
        &self,
        (first, mut probability): (Token, f64),
        (root, trail): (&Forecast<'a, M>, &mut Trail<'a, M>),
        writer: &Writer,
        cursor: &Cursor,
        options: &CompleteOptions,
    ) -> (String, f64) {
        let write = |tokens: &[Token]| writer.pen.write(&cursor.place, cursor.prefix.typed, tokens);
        let least = options.least_probability.max(CONFIDENT);
        let mut tokens = vec![first];
        while tokens.len() < options.most_tokens.min(Privacy::MAX_PHRASE) && probability >= least {
            let step = tokens.len() - 1;
            if trail
                .get(step)
                .is_none_or(|(token, _)| *token != tokens[step])
            {
                trail.truncate(step);
                let from = trail.last().map_or(root, |(_, forecast)| forecast);
                trail.push((tokens[step].clone(), from.after(&tokens[step])));
            }
            // Each token is judged as it would be once those before it were accepted.
            let text = cursor.followed_by(&write(&tokens));
            let before: Vec<_> = self.model.tokenizer().spans(&text).collect();
            let next = Cursor::new(&text, &before, text.len(), Prefix::default());
            let ranking = self.rank(&trail[step].1, writer, &next, (1, least / probability));
            let Some((token, likelihood)) = ranking.best.into_iter().next() else {
                break;
            };
            let ends_sentence = matches!(tokens[step].text(), "." | "!" | "?")
                && !writer.pen.glues(&next.place, &token);
            tokens.push(token);
            if ends_sentence || !writer.permitted.allows(&tokens) {
                tokens.pop();
                break;
            }
            probability *= likelihood;
        }
        (write(&tokens), probability)
    }
}
