//! Table 5.8: each model's suggestions at one place in one document.

use numeracy_lm::LanguageModel;
use numeracy_model::NeuralModel;
use numeracy_predict::WordPredictor;
use numeracy_report::{Cell, Table};
use numeracy_text::Token;

use super::{example::Example, graded};
use crate::{output::Output, study::Study};

const TOP: usize = 5;

pub(super) fn report(
    study: &Study,
    example: &Example,
    models: &[(&str, NeuralModel)],
    output: &mut Output,
) {
    if models.is_empty() {
        return;
    }
    let mut prefix = [example.mention.document.clone()];
    prefix[0]
        .tokens
        .splice(example.mention.span.start.., [Token::END]);
    let words = study
        .corpus
        .card
        .probe
        .as_ref()
        .map_or(Vec::new(), graded::first_tokens);

    let title = format!(
        "Table 5.8. Word prediction for one document, {}",
        study.label()
    );
    let mut table = Table::new(&format!("table-5.8-{}", study.corpus.name), &title).column("", "");
    let headings = (1..=TOP).map(|rank| format!("suggestion {rank}"));
    let headings = headings.chain(words.iter().map(|word| format!("rank of “{word}”")));
    let mut rows: Vec<Vec<Cell>> = headings.map(|heading| vec![heading.into()]).collect();
    for (name, model) in models {
        table = table.column("", name);
        let predictor = WordPredictor::new(model);
        let list = predictor
            .next_words(&model.states_before(&prefix, &Token::is_end).concat())
            .remove(0);
        let top = list.top("", TOP);
        let top = (0..TOP).map(|index| {
            top.get(index)
                .map(|suggestion| suggestion.token.to_string())
        });
        let ranks = words
            .iter()
            .map(|word| list.position(word).map(|at| (at + 1).to_string()));
        for (row, text) in rows.iter_mut().zip(top.chain(ranks)) {
            row.push(text.map_or(Cell::empty(), Cell::from));
        }
    }
    output.report.table(
        rows.into_iter()
            .fold(table, Table::row)
            .note(&example.describe()),
    );
}
