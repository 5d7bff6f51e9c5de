//! The other side of the race: `peers/pytorch.py`.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use numeracy_lm::{ModelFile, evaluate};
use serde::Deserialize;
use serde_json::json;
use tempfile::TempDir;

use super::workload::Workload;
use crate::study::TOKENIZER;

const SCRIPT: &str = include_str!("../../peers/pytorch.py");

pub(super) struct PyTorch<'a> {
    python: &'a Path,
    folder: TempDir,
    pub(super) version: String,
    /// Our loss on the first batch, from the weights that PyTorch is given.
    loss: f64,
}

#[derive(Deserialize)]
struct Reply {
    loss: f64,
    tokens_per_s: f64,
}

impl<'a> PyTorch<'a> {
    pub(super) fn prepare(python: &'a Path, workload: &Workload) -> Result<Self> {
        let version = output_of(Command::new(python).args(["-c", "import numpy, torch; print(torch.__version__)"])).with_context(|| {
            format!(
                "{} cannot import PyTorch and NumPy. Install them (`pip install torch numpy`, or conda-forge's \
                 `pytorch-cpu`), or name another Python with --python",
                python.display()
            )
        })?;

        let (folder, (model, _)) = (tempfile::tempdir()?, workload.train()?);
        let mut file = ModelFile::new();
        model.save(&mut file);
        file.write(&folder.path().join("model.numeracy"))?;
        let ids = |document: &numeracy_data::Document| {
            document
                .tokenize(&TOKENIZER)
                .tokens
                .iter()
                .map(|token| workload.vocabulary.id(token))
                .collect()
        };
        let sequences: Vec<Vec<u32>> = workload.documents.iter().map(ids).collect();
        let job = json!({"sequences": sequences, "training": workload.training, "threads": rayon::current_num_threads()});
        fs::write(folder.path().join("job.json"), job.to_string())?;

        let first_batch = &workload.documents[..workload.training.batch_size];
        let loss = evaluate(&model, first_batch)
            .all
            .cross_entropy()
            .context("the first batch is empty")?;
        Ok(Self {
            python,
            folder,
            version,
            loss,
        })
    }

    pub(super) fn tokens_per_second(&self) -> Result<f64> {
        let reply = output_of(
            Command::new(self.python)
                .args(["-c", SCRIPT])
                .arg(self.folder.path()),
        );
        let Reply { loss, tokens_per_s } = serde_json::from_str(&reply.context("PyTorch failed")?)?;
        ensure!(
            (loss - self.loss).abs() < 1e-4,
            "the race is void: PyTorch's loss is {loss} where ours is {}",
            self.loss
        );
        Ok(tokens_per_s)
    }
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8(output.stdout)?.trim().into())
}
