//! Tokenising a corpus a part at a time.

use numeracy_data::{Document, TokenizedDocument};
use numeracy_text::Tokenizer;

/// Enough to fill a model's batches, and little enough that memory does not grow with the corpus.
const CHUNK_TOKENS: usize = 50_000;

/// Tokenises `documents` in order, about 50,000 tokens at a time. No document is split.
pub fn tokenize_in_chunks<'a>(
    documents: &'a [Document],
    tokenizer: &'a Tokenizer,
) -> impl Iterator<Item = Vec<TokenizedDocument>> + 'a {
    let mut documents = documents.iter();
    std::iter::from_fn(move || {
        let (mut chunk, mut tokens) = (Vec::new(), 0);
        while tokens < CHUNK_TOKENS
            && let Some(document) = documents.next()
        {
            let document = document.tokenize(tokenizer);
            tokens += document.tokens.len();
            chunk.push(document);
        }
        (!chunk.is_empty()).then_some(chunk)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_are_bounded_and_keep_documents_whole() {
        let documents = [30_000, 30_000, 70_000, 0].map(|n| Document::new("a ".repeat(n)));
        let lengths: Vec<Vec<_>> = tokenize_in_chunks(&documents, &Tokenizer::Thesis)
            .map(|chunk| chunk.iter().map(|d| d.tokens.len()).collect())
            .collect();
        assert_eq!(lengths, [vec![30_001, 30_001], vec![70_001], vec![1]]);
    }
}
