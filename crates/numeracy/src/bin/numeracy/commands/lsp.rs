//! `numeracy lsp`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use numeracy_lsp::Options;

use crate::arguments::Alerts;

/// Run a language server on standard input and output, for Neovim, Helix or VS Code
#[derive(Args)]
#[command(after_help = "\
Example, as your editor's command for text and Markdown files:
  numeracy lsp --model echo.numeracy")]
pub(crate) struct Lsp {
    /// A model from `numeracy train`
    #[arg(long)]
    model: PathBuf,
    #[command(flatten)]
    alerts: Alerts,
    /// Some editors add this flag. It is the only transport.
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub(crate) fn run(self) -> Result<()> {
        let (model, mut options) = (numeracy::open(&self.model)?, Options::default());
        options.false_alerts = self.alerts.rate(&model);
        options.dismissals = Some(self.alerts.dismissals(&self.model));
        Ok(numeracy_lsp::serve_stdio(
            model.assistant().clone(),
            options,
        )?)
    }
}
